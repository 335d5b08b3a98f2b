// Saved teams: their names, colours and rosters.

import { checked } from "../checking.js";
import { freeColour } from "../colours.js";
import { button, fill, form, h, hint, labelled, row, section, table, textInput, warning, wide } from "../dom.js";
import { fields } from "../forms.js";
import { bringIntoView } from "../guard.js";
import { get, post, request, view } from "../link.js";
import { announce } from "../news.js";
import { FIELDS } from "../schema.js";
import { complain } from "../toast.js";

export const title = "Teams and rosters";

const deleted = new Map(); // until the page is closed

/** Saves the team, with the players of a roster file if one is given. Resolves to the roster's warnings. */
async function save(team, file) {
  const roster = file && (await post(`/api/rosters?name=${encodeURIComponent(team.name)}`, file));
  await request("PUT", "/api/teams", { ...team, players: roster?.team.players ?? team.players });
  return roster?.warnings ?? [];
}

const remove = (name) => request("DELETE", `/api/teams?name=${encodeURIComponent(name)}`);

const isSaved = async (name) =>
  (await get("/api/teams")).some((team) => team.name.toLowerCase() === name.trim().toLowerCase());

function roster(players) {
  const rows = players.map(({ number, name, position, weight_g }) => [number, name, position, weight_g]);
  return h(
    "details",
    {},
    h("summary", {}, players.length === 1 ? "1 player" : `${players.length} players`),
    table(["#", "Name", "Position", "Grams"], rows),
  );
}

const attempt = (work) => work().catch((error) => complain(error.message));

function teamCard(team, warnings, reload) {
  const file = h("input", { type: "file", accept: ".csv,.tsv,.txt" });
  const isNew = !team.name;
  const submit = ({ name, abbreviation = "", colour }) =>
    attempt(async () => {
      if (isNew && (await isSaved(name))) throw new Error(`${name} is saved already. Change it on its own card.`);
      const found = await save({ ...team, name, abbreviation, colour }, file.files[0]);
      const playing = Object.values(view.game?.teams ?? {}).some((each) => each.name.toLowerCase() === name.trim().toLowerCase());
      announce(`${name} saved.`, () => attempt(() => (isNew ? remove(name) : save(team)).then(() => reload())));
      await reload(name.trim(), [playing && "The open game keeps the roster that it began with. This one is for the next.", ...found].filter(Boolean));
    });
  const discard = () =>
    attempt(async () => {
      await remove(team.name);
      deleted.set(team.name, team);
      announce(`${team.name} deleted.`, () => restore(team, reload));
      await reload();
    });
  // Not confirm(): that would freeze the page, and Stop with it.
  const ask = ({ target }) => target.parentElement.replaceChildren(button("Keep it", () => reload()), button("Really delete", discard, { class: "danger" }));
  const name = textInput("name", team.name, { required: true, readonly: !isNew, ...FIELDS.Team.name });
  return section(
    isNew ? "Add a team" : team.name,
    warnings.map(warning),
    form(
      isNew ? "Add" : "Save",
      submit,
      fields(
        labelled("Name", checked(name, { fault: () => (name.value.trim() ? "" : "Fill this in.") })),
        labelled("Short name", textInput("abbreviation", team.abbreviation, FIELDS.Team.abbreviation)),
        labelled("Colour", textInput("colour", team.colour ?? freeColour([]), { type: "color" })),
      ),
      labelled("Roster from a spreadsheet (CSV)", file),
      isNew && hint("Columns: number, name, and if you like position and weight."),
    ),
    team.players.length > 0 && roster(team.players),
    !isNew && row(button("Delete", ask)),
  );
}

const restore = (team, reload) => attempt(() => save(team).then(() => reload(team.name)));

export async function open(body) {
  /** `shown` is brought into view, with its warnings. */
  async function reload(shown, warnings = []) {
    const teams = await get("/api/teams");
    for (const { name } of teams) deleted.delete(name);
    const cards = teams.map((team) => teamCard(team, team.name === shown ? warnings : [], reload));
    const gone = [...deleted.values()].map((team) => button(`Bring back ${team.name}`, () => restore(team, reload)));
    const blank = { name: "", abbreviation: "", colour: freeColour(teams), players: [] };
    fill(body, gone.length > 0 && wide(section("Deleted", row(gone))), teamCard(blank, [], reload), cards);
    const card = cards[teams.findIndex(({ name }) => name === shown)];
    if (card) for (const part of [card, card.firstChild]) bringIntoView(part);
  }
  await reload();
}
