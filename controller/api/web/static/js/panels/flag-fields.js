// A flag that has been thrown, and a team's answer to it, as parts of a form that corrects them.

import { checked } from "../checking.js";
import { choice, h, labelled, select } from "../dom.js";
import { fields, jerseyField, spotField } from "../forms.js";
import { otherSide, teamOptions } from "../words.js";

/** @typedef {import("../view.js").Game} Game */
/** @typedef {import("../view.js").Side} Side */
/** @typedef {import("server/game").Flag} Flag */
/** @typedef {import("../game-rules.js").RuleSet["fouls"]} Fouls */
/** @typedef {Record<string, string | number | boolean | undefined>} Values */

const AS_THROWN = "as thrown"; // a chart's foul, or one that was named in other words

export const RETURN_OPTIONS = [
  ["", "As usual for this foul"],
  ["before", "Before the ball changed hands"],
  ["after", "During the return"],
];

/** @param {Fouls} fouls */
export const foulOptions = (fouls) =>
  Object.entries(fouls)
    .map(([key, { name, yards }]) => [key, `${name} (${yards} yd)`])
    .sort(([, a], [, b]) => a.localeCompare(b));

/** The fields of one flag on a down by `offense`, named after `key`, and a function that reads them back.
 * @param {string} key @param {{ game: Game, fouls: Fouls, offense: Side }} down @param {Flag} [flag] */
export function flagFields(key, { game, fouls, offense }, flag) {
  const thrown = flag?.foul ?? "";
  const listed = typeof thrown === "string" && (!thrown || Object.hasOwn(fouls, thrown));
  const own = listed ? [] : [[AS_THROWN, typeof thrown === "string" ? thrown : `${thrown.name} (${thrown.yards} yd)`]];
  const foul = select(`${key}.foul`, [["", "No flag"], ...own, ...foulOptions(fouls)], listed ? thrown : AS_THROWN);
  const sides = { offense, defense: otherSide(offense), home: "home", away: "away" };
  const team = select(`${key}.on`, teamOptions(game), sides[flag?.on ?? "offense"]);
  function fault() {
    const { by, name } = fouls[foul.value] ?? {};
    return by && sides[by] !== team.value ? `${name} is a foul by the ${by}.` : "";
  }
  const change = flag?.after_change == null ? "" : flag.after_change ? "after" : "before";
  const element = fields(
    labelled("Foul", foul),
    labelled("On", checked(team, { fault })),
    jerseyField(`${key}.player`, "Jersey", flag?.player),
    spotField(`${key}.spot`, "Where", game, offense, flag?.spot),
    labelled("On a return", select(`${key}.change`, RETURN_OPTIONS, change)),
  );
  /** @param {Values} values */
  const read = ({ [`${key}.player`]: player, [`${key}.spot`]: spot, [`${key}.change`]: when }) =>
    foul.value && {
      foul: foul.value === AS_THROWN ? thrown : foul.value,
      on: team.value,
      player,
      spot,
      after_change: when && when === "after",
    };
  return { element, read };
}

/** The answers to a down's choices. They go once one of `flags` changes, since the question is then another.
 * @param {Game} game @param {Game["choices"]} choices @param {HTMLElement[]} flags */
export function choiceFields(game, choices, flags) {
  const answers = choices.map(({ question, team, text, options, chosen }) => {
    const labels = options.map(({ key, label }) => [key, label]);
    return choice(`chosen.${question}`, `${text}: ${game.teams[team].name} choose`, labels, chosen);
  });
  const element = h("fieldset", { hidden: choices.length === 0 }, answers);
  /** @param {Event} event */
  function dropAnswers({ target }) {
    if (target instanceof HTMLSelectElement && !target.name.endsWith("_half")) element.hidden = element.disabled = true;
  }
  for (const flag of flags) flag.addEventListener("change", dropAnswers);
  /** @param {Values} values */
  const read = (values) => Object.fromEntries(choices.map(({ question }) => [question, values[`chosen.${question}`]]));
  return { element, read };
}
