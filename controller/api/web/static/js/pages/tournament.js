// The score of every board on this board's broker.

import { byId, fill, h, hint, redraw } from "../dom.js";
import { drawScorebug, everyTick } from "../scorebug.js";
import { keepOpen } from "../socket.js";

const cards = new Map();
let connected = false;

function newCard(name) {
  const [status, bug, last] = [h("span"), h("div", { class: "scorebug" }), hint()];
  return { status, bug, last, element: h("article", {}, h("h2", {}, name, status), bug, last) };
}

function update(boards) {
  const names = Object.keys(boards).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  for (const name of cards.keys()) if (!names.includes(name)) cards.delete(name);
  for (const name of names) {
    const { online, game } = boards[name];
    const card = cards.get(name) ?? newCard(name);
    // Another board's news must not set this one's clocks back.
    if (JSON.stringify(game) !== JSON.stringify(card.game)) card.gameAt = performance.now();
    cards.set(name, Object.assign(card, { online, game }));
    fill(card.last, game?.last_text);
  }
  redraw(byId("boards"), names, () =>
    names.length ? names.map((name) => cards.get(name).element) : hint("No board has reported to this broker yet."),
  );
}

function draw() {
  for (const card of cards.values()) {
    const live = connected && card.online;
    card.element.className = live ? "" : "offline";
    redraw(card.status, live ? "● Live" : connected ? "✕ Offline" : "Unknown", String);
    drawScorebug(card.bug, { ...card, live }, "No game");
  }
}

function setConnected(now) {
  connected = now;
  byId("lost").hidden = now;
  draw();
}

keepOpen("/ws/tournament", {
  onlost: () => setConnected(false),
  onmessage({ topic, data }) {
    setConnected(true);
    if (topic === "boards") update(data);
  },
});
everyTick(draw);
