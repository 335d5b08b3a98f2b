// One line of news that goes away by itself. It lies over the score, where there is nothing to tap.

import { byId, fill, h } from "./dom.js";

const GLANCE_MS = 2000;
const LETTER_MS = 45;
const FITS_LETTERS = 130;
let timer;

export function toast(text, kind = "news") {
  const node = byId("toast");
  node.className = kind;
  node.onclick = () => fill(node);
  fill(node, text);
  clearTimeout(timer);
  timer = setTimeout(() => fill(node), GLANCE_MS * (kind === "news" ? 1 : 2) + LETTER_MS * text.length);
}

export const withdrawComplaint = () => byId("toast").matches(".refusal") && fill(byId("toast"));

/** A long refusal of a form stays with the form, where it can be read at leisure. */
export function complain(text) {
  const sender = document.querySelector(".submit > [data-waiting]");
  if (!sender || text.length <= FITS_LETTERS) return toast(text, "refusal");
  const words = h("p", { class: "warning refusal", role: "alert" }, text);
  addEventListener("submit", () => words.remove(), { once: true });
  sender.parentElement.before(words);
}
