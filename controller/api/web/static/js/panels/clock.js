// Time-outs, the clocks, and ending a period or the game.

import { button, h, hint, redraw, section } from "../dom.js";
import { sendAndClose } from "../forms.js";
import { sendAnnounced } from "../news.js";
import { SIDES } from "../words.js";

export const title = "Time-outs and clock";

export const fits = ({ game }) => game && game.phase !== "final";

export function open(body, { close }) {
  function cards({ commands, teams, timeouts, running }) {
    const action = (label, command, attributes) =>
      commands.includes(command.do) && button(label, () => sendAndClose(command, close), attributes);
    const clock = (label, action, text, opposite) =>
      commands.includes("clock") &&
      button(label, async () => (await sendAnnounced({ do: "clock", action }, text, { do: "clock", action: opposite })).ok && close());
    const card = (name, ...actions) =>
      actions.flat().some(Boolean) && section(name, h("div", { class: "stack" }, actions));
    const timeout = (team) =>
      action(`${teams[team].name} (${timeouts[team]} left)`, { do: "timeout", team }, { disabled: !timeouts[team] });
    return [
      card(
        "Time-out",
        SIDES.map(timeout),
        SIDES.map((team) => action(`Injury: ${teams[team].name}`, { do: "timeout", team, injury: true })),
      ),
      card(
        "Clock",
        running
          ? clock("Stop the clock", "stop", "The clock is stopped.", "start")
          : clock("Start the clock", "start", "The clock is running.", "stop"),
        clock("Figures collected: start the play clock", "ready", "The play clock is running.", "stop"),
        action("End the period", { do: "end_period" }),
      ),
      card(
        "Game",
        action("Suspend", { do: "end_game", how: "suspended" }),
        action("Play on", { do: "resume_game" }),
        action("End it with this score", { do: "end_game", how: "final" }),
        action("No contest", { do: "end_game", how: "no_contest" }),
        SIDES.map((team) => action(`${teams[team].name} forfeit`, { do: "end_game", how: "forfeit", team })),
      ),
      hint("Undo takes any of these back."),
    ];
  }

  return ({ state, game: { commands, live, teams, timeouts, clock } }) => {
    // To the scorekeeper, a down that lacks its spot is still live. These publish it as pending.
    const unspotted = live && state.moment === "dead" ? ["timeout", "end_period"] : [];
    redraw(body, { commands: [...commands, ...unspotted], teams, timeouts, running: clock?.running }, cards);
  };
}
