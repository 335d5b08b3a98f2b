// Starting a game: the teams, the rule set, and any of its values.

import {
  choice,
  fill,
  form,
  h,
  hint,
  labelled,
  numberInput,
  section,
  select,
  textInput,
  valuesOf,
  wide,
} from "../dom.js";
import { bumpFields, changes, fields, sendAndClose } from "../forms.js";
import { get, view } from "../link.js";
import { solitaireOptions } from "./solitaire-options.js";

export const title = "New game";

const TIMING = [
  ["clock", "Game clock"],
  ["plays", "Count plays"],
  ["none", "No clock"],
];
const TACKLES = [
  ["front", "Front of base"],
  ["any_touch", "Any touch"],
];

const folded = (summary, ...children) => h("details", {}, h("summary", {}, summary), children);

/** The controls for a rule set's values, and a function that reads the coach's changes in the shape of a rule file. */
function ruleControls(ruleSet) {
  const { timing, contact, bumps } = ruleSet;
  const groups = {
    timing: h(
      "fieldset",
      {},
      choice("mode", "Timing", TIMING, timing.mode),
      fields(
        labelled(
          "Minutes a quarter",
          numberInput("quarter_minutes", timing.quarter_minutes, { min: 0.1, max: 120, step: "any" }),
        ),
        labelled(
          "Or plays a quarter",
          numberInput("plays_per_quarter", timing.plays_per_quarter, { min: 1, max: 999 }),
        ),
      ),
    ),
    contact: h("fieldset", {}, choice("tackle", "A tackle is", TACKLES, contact.tackle)),
    bumps: h("fieldset", {}, bumpFields(bumps)),
  };
  const solitaire = solitaireOptions(ruleSet.solitaire);
  return {
    elements: [
      groups.timing,
      groups.contact,
      folded("Bump lengths", groups.bumps),
      folded("Solitaire dice", solitaire.element),
    ],
    overrides: () => ({
      ...Object.fromEntries(
        Object.entries(groups).map(([name, group]) => [name, changes(valuesOf(group), ruleSet[name])]),
      ),
      solitaire: solitaire.value(),
    }),
  };
}

export async function open(body, { close }) {
  const [usual, named, teams] = await Promise.all(["rules/usual", "rules", "teams"].map((what) => get(`/api/${what}`)));
  // The settings' own choice comes first, under "", since it may be a file with no key.
  const ruleSets = new Map([["", usual], ...Object.entries(named).filter(([, { name }]) => name !== usual.name)]);
  const ruleValues = h("div", { class: "stack" });
  let controls;

  function showRules(key) {
    controls = ruleControls(ruleSets.get(key));
    fill(ruleValues, controls.elements);
  }

  const teamField = (side, label) =>
    labelled(
      label,
      textInput(side, view.game?.teams[side].name ?? label, { list: "teams", required: true, maxlength: 60 }),
    );
  const options = [...ruleSets].map(([key, { name }]) => [key, name]);
  const ruleSet = select("rules", options, "", { onchange: ({ target }) => showRules(target.value) });
  const start = ({ home, away, rules }) =>
    sendAndClose({ do: "new_game", home, away, rules, overrides: controls.overrides() }, close);
  const entry = form(
    "Start the game",
    start,
    fields(teamField("away", "Away"), teamField("home", "Home"), labelled("Rule set", ruleSet)),
    h(
      "datalist",
      { id: "teams" },
      teams.map(({ name }) => h("option", { value: name })),
    ),
    ruleValues,
    view.game && hint("The present game stays under Saved games."),
  );
  showRules("");
  body.append(wide(section("Teams and rules", entry)));
}
