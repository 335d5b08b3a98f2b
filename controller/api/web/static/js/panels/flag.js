// Throwing a flag. Accept or decline is then asked under the field, with both outcomes.

import { button, choice, form, h, hint, labelled, section, select, valuesOf } from "../dom.js";
import { fields, jerseyField, readSpots, sendAndClose, spotField } from "../forms.js";
import { get, view } from "../link.js";
import { teamOptions } from "../words.js";

export const title = "Flag";

const WHEN = [
  ["", "As usual for this foul"],
  ["last_play", "During the last play"],
  ["dead_ball", "After the play"],
  ["no_play", "Before the snap: no play"],
];

const CHANGE = [
  ["", "As usual for this foul"],
  ["before", "Before the ball changed hands"],
  ["after", "During the return"],
];
const RETURNS = ["kickoff", "punt", "field_goal", "interception", "fumble_lost"];

const COMMON = ["offside", "false_start", "holding", "illegal_formation", "delay_of_game", "defensive_pass_interference"];

export async function open(body, { close }) {
  const { game } = view;
  const { fouls } = await get(`/api/games/${game.id}/rules`);
  const options = Object.entries(fouls)
    .map(([key, { name, yards }]) => [key, `${name} (${yards} yd)`])
    .sort(([, a], [, b]) => a.localeCompare(b));
  const offense = game.live ? game.possession : (game.last_down?.team ?? game.possession);
  const flag = ({ change, ...values }) =>
    sendAndClose({ do: "flag", after_change: change && change === "after", ...readSpots(values) }, close);
  const mayBeOnReturn = game.live || RETURNS.includes(game.last_down?.entry.kind);
  // A foul that only one side can commit needs no team.
  const common = (foul) =>
    button(fouls[foul].name, () => flag({ ...valuesOf(entry), foul, ...(fouls[foul].by && { on: fouls[foul].by }) }));
  const entry = form(
    "Throw the flag",
    flag,
    choice("on", "On", teamOptions(game), offense),
    h("div", { class: "tiles" }, COMMON.filter((foul) => foul in fouls).map(common)),
    fields(
      labelled("Another foul", select("foul", [["", "Choose…"], ...options], "", { required: true })),
      !game.live && labelled("When", select("when", WHEN)),
      mayBeOnReturn && labelled("On a kick or turnover", select("change", CHANGE)),
      jerseyField("player", "Jersey"),
      spotField("spot", "Where", game, offense),
    ),
    hint("Jersey and place may be left empty. For offsetting fouls, throw a flag on each team."),
  );
  body.append(section("The foul", entry));
}
