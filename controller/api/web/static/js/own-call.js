// The coach's own call against Bumpboard, on the simulated board.

import { h } from "./dom.js";
import { get, send } from "./link.js";
import { playOptions } from "./panels/playbook.js";

/** @param {"offense" | "defense"} unit @param {string | null} chosen */
export function ownCall(unit, chosen) {
  const onchange = () => send({ do: "call_play", unit, play: list.value || null });
  const list = h("select", { name: "call", onchange, "aria-label": `Your ${unit}` }, h("option", { value: "" }, `Your ${unit}: by hand`));
  get("/api/playbook").then(
    (/** @type {import("server/saved").PlaybookPage} */ { plays }) =>
      list.append(...playOptions(plays.filter(({ drawing }) => drawing.unit === unit), ({ key }) => key, chosen)),
    () => {}, // the health row says why
  );
  return list;
}
