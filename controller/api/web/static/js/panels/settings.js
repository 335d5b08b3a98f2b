// How the referee, the pedal and the bumps behave.

import { button, choice, form, h, hint, redraw, row, section, warning, wide } from "../dom.js";
import { bumpFields, sendAndClose } from "../forms.js";
import { get, send, view } from "../link.js";
import { nameOf } from "../words.js";

export const title = "Referee and pedal";

const REFEREE = [
  ["off", "Off"],
  ["advise", "Advise"],
  ["auto_stop", "Auto-stop"],
];
const PEDAL = [
  ["timed", "Timed"],
  ["hold", "Hold to run"],
  ["toggle", "Toggle"],
];

function refereeCard({ referee, camera }, close) {
  if (!camera) return section("Camera referee", hint("There is no camera. The manual's camera page says how to add one."));
  return section(
    "Camera referee",
    choice("referee", "Referee mode", REFEREE, referee, (mode) => send({ do: "set_referee", mode })),
    hint("Advise shows each call and leaves the motor to your foot. Auto-stop stops it for you."),
    row(button("Practice drill", () => sendAndClose({ do: "drill" }, close))),
    hint("The drill counts how often you agree with the referee, before you trust it."),
  );
}

function healthCard({ health, camera, guarantee }) {
  const lines = Object.entries(health).map(([part, { ok, text }]) => `${ok ? "✓" : "✕"} ${nameOf(part)}: ${text}`);
  if (camera?.error_mm != null) lines.push(`The printed lines fit to ${camera.error_mm.toFixed(1)} mm.`);
  const safety = `${guarantee.promise} ${guarantee.limit}`;
  return [
    lines.map((line) => h("p", {}, line)),
    guarantee.fail_safe ? hint(safety) : warning(`The motor's switch is not fail-safe. ${safety}`),
    camera?.warnings.map(warning),
  ];
}

export async function open(body, { close }) {
  const usual = await get("/api/rules/usual");
  const { state, game } = view;
  const health = h("div", { class: "stack" });
  const setBumps = (bumps) => sendAndClose({ do: "set_rules", bumps }, close);
  body.append(
    refereeCard(state, close),
    section(
      "Pedal",
      choice("pedal", "Pedal mode", PEDAL, state.pedal, (mode) => send({ do: "set_pedal", mode })),
      hint("Timed: a press runs one bump. Hold: it runs while your foot is down. Toggle: one press on, the next off."),
    ),
    section("Health", health),
    wide(
      section(
        "Bump lengths",
        game && hint("For practice and new games. The open game keeps the lengths that it began with."),
        form("Save", setBumps, bumpFields(usual.bumps)),
      ),
    ),
  );
  return ({ state: { health: parts, camera, guarantee } }) => redraw(health, { health: parts, camera, guarantee }, healthCard);
}
