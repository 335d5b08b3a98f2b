// One line of news that goes away by itself. It lies over the score, where there is nothing to tap.

import { byId, fill } from "./dom.js";

const SHOWN_MS = 6000;
let timer;

export function toast(text, kind = "news") {
  const node = byId("toast");
  node.className = kind;
  node.onclick = () => fill(node);
  fill(node, text);
  clearTimeout(timer);
  timer = setTimeout(() => fill(node), SHOWN_MS);
}

export const complain = (text) => toast(text, "refusal");
