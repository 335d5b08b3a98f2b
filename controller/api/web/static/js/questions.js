// What is waiting for the coach's answer. None of it holds up the next snap.

import { button, h, redraw, row } from "./dom.js";
import { send, view } from "./link.js";
import { openPanel } from "./panel.js";
import * as setup from "./panels/setup.js";
import * as solitaire from "./panels/solitaire.js";
import * as toss from "./panels/toss.js";

const question = (text, ...answers) => h("div", { class: "question" }, h("p", {}, text), row(answers));
const opens = (label, panel) => button(label, () => openPanel(panel), { class: "primary" });
const sends = (label, command, attributes) => button(label, () => send(command), attributes);

/** A team's decision, with what each option leads to. The game already stands as if the ticked one were taken. */
function decision({ text, team, options, chosen }) {
  const answer = ({ key, label, outcome }) =>
    sends(
      [h("b", {}, key === chosen && "✓ ", label), h("span", {}, outcome)],
      { do: "choose", option: key },
      { class: "option", "aria-pressed": String(key === chosen) },
    );
  return question(`${text}: ${view.game.teams[team].name} choose.`, options.map(answer));
}

function drillQuestion({ agreed, judged, length, asking, passed }) {
  const tally = `You agreed with ${agreed} of ${judged} calls.`;
  const end = sends("End the drill", { do: "drill", on: false });
  if (asking) {
    const verdicts = [
      sends("Yes", { do: "verdict", agree: true }, { class: "primary" }),
      sends("No", { do: "verdict", agree: false }),
    ];
    return question(`Drill, play ${judged + 1} of ${length}: did the referee have it right?`, verdicts);
  }
  if (passed) {
    const trust = async () =>
      (await send({ do: "set_referee", mode: "auto_stop" })).ok && send({ do: "drill", on: false });
    return question(
      `${tally} Let the referee stop the motor?`,
      button("Turn on auto-stop", trust, { class: "primary" }),
      end,
    );
  }
  if (judged >= length) {
    return question(
      `${tally} Keep to advice: check the light and the corners.`,
      sends("Try again", { do: "drill" }),
      end,
    );
  }
  return question(`Drill, play ${judged + 1} of ${length}: run it, and stop it with your foot.`, end);
}

export function drawQuestions(node) {
  const { state, game } = view;
  const waiting = {
    unset: state.camera?.state === "needs_setup",
    drill: state.drill,
    tossing: game?.phase === "toss" && (game.option ? "Choose" : "Toss the coin"),
    suspended: game?.suspended,
    choices: game?.choices.filter(({ answered }) => !answered) ?? [],
    rolling: state.solitaire?.offers.length > 0,
  };
  redraw(node, waiting, ({ unset, drill, tossing, suspended, choices, rolling }) => [
    unset && question("The camera does not know this board yet.", opens("Set up the camera", setup)),
    drill && drillQuestion(drill),
    tossing && question("Who gets the ball?", opens(tossing, toss)),
    suspended && question("The game is suspended.", sends("Play on", { do: "resume_game" }, { class: "primary" })),
    choices.map(decision),
    rolling && question("A roll is waiting.", opens("Dice", solitaire)),
  ]);
}
