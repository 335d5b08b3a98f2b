// Saved teams: their names, colours and rosters.

import { button, fill, form, h, hint, labelled, row, section, table, textInput, warning } from "../dom.js";
import { fields } from "../forms.js";
import { get, post, request } from "../link.js";
import { complain, toast } from "../toast.js";

export const title = "Teams and rosters";

const NEW_TEAM = { name: "", abbreviation: "", colour: "#1d5fd1", players: [] };

/** Saves the team, with the players of a roster file if one is given. Resolves to the roster's warnings. */
async function save(team, file) {
  const roster = file && (await post(`/api/rosters?name=${encodeURIComponent(team.name)}`, file));
  await request("PUT", "/api/teams", { ...team, players: roster?.team.players ?? team.players });
  return roster?.warnings ?? [];
}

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

function teamCard(team, warnings, reload) {
  const file = h("input", { type: "file", accept: ".csv,.tsv,.txt" });
  const isNew = team === NEW_TEAM;
  const attempt = (work) => work().catch((error) => complain(error.message));
  const submit = ({ name, abbreviation = "", colour }) =>
    attempt(async () => {
      if (isNew && (await isSaved(name))) throw new Error(`${name} is saved already. Change it on its own card.`);
      const found = await save({ ...team, name, abbreviation, colour }, file.files[0]);
      toast(`${name} saved.`);
      await reload({ [name.trim()]: found });
    });
  const remove = () =>
    attempt(async () => {
      await request("DELETE", `/api/teams?name=${encodeURIComponent(team.name)}`);
      await reload();
    });
  // Not confirm(): that would freeze the page, and Stop with it.
  const ask = ({ target }) => target.replaceWith(button("Really delete", remove, { class: "danger" }));
  return section(
    isNew ? "Add a team" : team.name,
    form(
      isNew ? "Add" : "Save",
      submit,
      fields(
        labelled("Name", textInput("name", team.name, { required: true, maxlength: 60, readonly: !isNew })),
        labelled("Short name", textInput("abbreviation", team.abbreviation, { maxlength: 5 })),
        labelled("Colour", textInput("colour", team.colour ?? NEW_TEAM.colour, { type: "color" })),
      ),
      labelled("Roster from a spreadsheet (CSV)", file),
      isNew && hint("Columns: number, name, and if you like position and weight."),
    ),
    warnings.map(warning),
    team.players.length > 0 && roster(team.players),
    !isNew && row(button("Delete", ask)),
  );
}

export async function open(body) {
  async function reload(warnings = {}) {
    const teams = [NEW_TEAM, ...(await get("/api/teams"))];
    const warningsOf = ({ name }) => (Object.hasOwn(warnings, name) ? warnings[name] : []);
    fill(
      body,
      teams.map((team) => teamCard(team, warningsOf(team), reload)),
    );
  }
  await reload();
}
