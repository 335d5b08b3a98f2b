// Setting any value of the game by hand. Only what the coach changes is sent.

import { choice, form, labelled, numberInput, section, select, textInput, valuesOf, wide } from "../dom.js";
import { changes, fields, named, readSpots, sendAndClose, spotField } from "../forms.js";
import { view } from "../link.js";
import { SIDES, clockText, teamOptions } from "../words.js";

export const title = "Edit the scoreboard";

const PHASES = ["kickoff", "scrimmage", "try", "free_kick"];
const BY_TEAM = { score: "points", timeouts: "time-outs", challenges: "challenges" };

const count = (name, label, value, min = 0) => labelled(label, numberInput(name, value, { min }));

function command(before, values) {
  const { clock, ...changed } = changes(values, before);
  if (changed.possession) {
    // The spot field names the halves as they were when the form opened; the service counts from the new offense.
    const ball_on = 100 - values.ball_on;
    Object.assign(changed, { ball_on, direction: values.direction, down: values.down, distance: values.distance });
  }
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
  const other = (control) => (control.selectedIndex = 1 - control.selectedIndex);

  /** A kickoff or a try goes to the other end with the ball. A scrimmage stays where it is, and starts a series. */
  function changeHands() {
    const { phase, direction, ball_on_half, down, distance } = editor.elements;
    other(direction);
    if ((phase.value || game.phase) !== "scrimmage") return other(ball_on_half);
    [down.value, distance.value] = [1, 10];
  }

  function showDown() {
    const { phase, down, distance } = editor.elements;
    down.disabled = distance.disabled = (phase.value || game.phase) !== "scrimmage";
  }

  const clockPattern = { pattern: "\\d+:[0-5]\\d", title: "Minutes and seconds, such as 4:05" };
  const editor = form(
    "Set it",
    (values) => sendAndClose(command(before, readSpots(values)), close),
    choice("possession", "Ball", teamOptions(game), game.possession, changeHands),
    fields(
      labelled("Next", select("phase", [["", "—"], ...named(PHASES)], game.phase, { onchange: showDown })),
      labelled("Down", numberInput("down", game.down, { min: 1, max: 4 })),
      count("distance", "To go", game.distance, 1),
      spotField("ball_on", "Ball on", game, game.possession, game.spot, { min: 1 }),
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
  showDown();
  const before = readSpots(valuesOf(editor));
  const card = section(`${game.down_text} at ${game.spot_text}`, editor);
  body.append(wide(card));
}
