// The fouls that the camera saw in the last down, and the tick boxes that choose which it looks for.

import { button, checkbox, folded, h, row } from "./dom.js";
import { send } from "./link.js";
import { openPanel } from "./panel.js";
import * as replay from "./panels/replay.js";
import { POSSIBLE_FLAGS } from "./schema.js";
import { nameOf } from "./words.js";

/** @param {import("./view.js").State["possible_flags"][number]} flag */
export const possibleFlag = ({ label, frame, figures, command }) =>
  h(
    "div",
    { class: "question" },
    h("p", {}, `Possible flag. ${label}`),
    row(
      button("Watch", () => openPanel(replay, { frame, figures, foul: label }), { "aria-label": `Watch: ${label}` }),
      button("Throw it", () => send(command), { class: "flag", "aria-label": `Throw it: ${label}` }),
    ),
  );

/** @param {(foul: string) => boolean} isOn */
export function flagTicks(isOn) {
  const ticks = POSSIBLE_FLAGS.map((foul) => ({ foul, box: checkbox(`flag.${foul}`, nameOf(foul), isOn(foul)) }));
  return {
    element: folded("Flags that the camera offers", h("div", { class: "fields" }, ticks.map(({ box }) => box))),
    value: () => Object.fromEntries(ticks.map(({ foul, box }) => [foul, box.control.checked])),
  };
}
