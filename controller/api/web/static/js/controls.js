// The buttons that never move: the pedal's face, overrule, resume, undo, and the ways into the panels.

import { button, byId, h, redraw } from "./dom.js";
import { onEvent, onView, send } from "./link.js";
import { closePanel, openPanel } from "./panel.js";
import * as clock from "./panels/clock.js";
import * as flag from "./panels/flag.js";
import * as menu from "./panels/menu.js";
import * as newGame from "./panels/new-game.js";
import * as overrule from "./panels/overrule.js";
import * as replay from "./panels/replay.js";
import * as solitaire from "./panels/solitaire.js";
import { toast } from "./toast.js";
import { nameOf, secondsText } from "./words.js";

const LONG_WORDS = 10; // letters that fit the pedal at full size

function pedalFace({ motor, next_ms, running, running_ms, press }) {
  if (!motor) {
    const length = next_ms ? secondsText(next_ms) : "until the ball is dead";
    return [
      h("small", {}, "Next press"),
      h("b", { class: press.length > LONG_WORDS ? "long" : null }, press),
      h("span", {}, length),
    ];
  }
  const fuse = running_ms && h("i", { class: "fuse", style: `animation-duration:${running_ms}ms` });
  return [h("small", {}, "Motor on"), h("b", {}, nameOf(running)), h("span", {}, running === "run" ? "Press to end the down" : "Press to stop"), fuse];
}

function shortcuts({ playing, paired, filmed, canRedo, dice }) {
  const to = (label, panel, attributes) => button(label, () => openPanel(panel), attributes);
  return [
    dice && to("Dice", solitaire),
    paired && canRedo && button("Redo", () => send({ do: "redo" })),
    filmed && to("Replay", replay),
    paired && (playing ? [to("Flag", flag, { class: "flag" }), to("Time", clock)] : to("New game", newGame)),
    to("Menu", menu),
  ];
}

export function startControls() {
  byId("overrule").addEventListener("click", () => openPanel(overrule));
  byId("resume").addEventListener("click", async () => (await send({ do: "resume" })).ok && closePanel());
  byId("undo").addEventListener("click", () => send({ do: "undo" }));
  onEvent(({ type, action, text }) => type === "correction" && ["undo", "redo"].includes(action) && toast(text));

  onView(({ state, game, hello }) => {
    const { ready, motor, next_ms, running, running_ms, press } = state;
    redraw(byId("pedal"), { motor, next_ms, running, running_ms, press }, pedalFace);
    byId("pedal").classList.toggle("waiting", !ready && !motor);
    byId("overrule").disabled = state.motor || !(overrule.isRuled(state) || game?.last_down);
    byId("resume").disabled = !state.can_resume;
    byId("undo").disabled = !state.can_undo;
    const playing = Boolean(game) && game.phase !== "final";
    const filmed = state.camera?.last_clip != null;
    const dice = playing && hello.paired && Boolean(state.solitaire);
    redraw(byId("shortcuts"), { playing, paired: hello.paired, filmed, canRedo: state.can_redo, dice }, shortcuts);
  });
}
