// Setting any value of the game by hand. Only what the coach changes is sent.

import { choice, form, labelled, numberInput, section, select, textInput, valuesOf, wide } from "../dom.js";
import { changes, fields, named, readSpots, sendAndClose, spotField } from "../forms.js";
import { view } from "../link.js";
import { SIDES, clockText, teamOptions } from "../words.js";

export const title = "Edit the scoreboard";

const PHASES = ["kickoff", "scrimmage", "try", "free_kick"];
const BY_TEAM = { score: "points", timeouts: "time-outs", challenges: "challenges" };

const count = (name, label, value, min = 0) => labelled(label, numberInput(name, value, { min }));

function command(before, values, game) {
  const { clock, ...changed } = changes(values, before);
  // The spot field names the halves as they were when the form opened; the service counts from the new offense.
  if (values.possession !== game.possession) changed.ball_on = 100 - values.ball_on;
  const edit = { do: "edit" };
  if (clock) edit.clock_s = clock.split(":").reduce((seconds, part) => 60 * seconds + Number(part), 0);
  for (const [name, value] of Object.entries(changed)) {
    const [key, side] = name.split(".");
    edit[key] = side ? { ...edit[key], [side]: value } : value;
  }
  return edit;
}

export function open(body, { close }) {
  const { game } = view;
  const byTeam = Object.entries(BY_TEAM).map(([key, words]) =>
    SIDES.map((side) => count(`${key}.${side}`, `${game.teams[side].abbreviation} ${words}`, game[key][side])),
  );
  const clockPattern = { pattern: "\\d+:[0-5]\\d", title: "Minutes and seconds, such as 4:05" };
  const editor = form(
    "Set it",
    (values) => sendAndClose(command(before, readSpots(values), game), close),
    choice("possession", "Ball", teamOptions(game), game.possession),
    fields(
      labelled("Next", select("phase", [["", "—"], ...named(PHASES)], game.phase)),
      labelled("Down", numberInput("down", game.down, { min: 1, max: 4 })),
      count("distance", "To go", game.distance, 1),
      spotField("ball_on", "Ball on", game, game.possession, game.spot, 1),
      labelled("Attacking", select("direction", named(["left", "right"]), game.direction)),
      labelled("Yards from near sideline", numberInput("across_yd", game.across_yd, { step: "any" })),
    ),
    fields(
      count("period", "Period", game.period, 1),
      game.clock && labelled("Clock", textInput("clock", clockText(game.clock.seconds), clockPattern)),
      game.play_clock && count("play_clock_s", "Play clock", Math.ceil(game.play_clock.seconds)),
      game.plays_left != null && count("plays_left", "Plays left", game.plays_left, 1),
    ),
    fields(byTeam),
    labelled("Why (for the play-by-play)", textInput("note", "", { maxlength: 200 })),
  );
  const before = readSpots(valuesOf(editor));
  const card = section(`${game.down_text} at ${game.spot_text}`, editor);
  body.append(wide(card));
}
