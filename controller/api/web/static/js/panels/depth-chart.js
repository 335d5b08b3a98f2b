// A team's units: who starts in each slot, and who stands in for him.

import { checked } from "../checking.js";
import { button, folded, form, h, hint, select, textInput } from "../dom.js";
import { changeTeam, playerText } from "../saved.js";
import { nameOf } from "../words.js";

/** @typedef {import("server/saved").Team} Team */
/** @typedef {import("server/saved").Slot} Slot */

const DEPTHS = ["starter", "second", "third"];
const KICKERS = ["K", "P"];

/** Choosing a player who is in the slot already changes places with him.
 * @param {HTMLSelectElement[]} places */
function swapOnRepeat(places) {
  let before = places.map(({ value }) => value);
  for (const [index, place] of places.entries()) {
    place.addEventListener("input", () => {
      const twin = places.find((other) => other !== place && place.value && other.value === place.value);
      if (twin) twin.value = before[index];
      before = places.map(({ value }) => value);
    });
  }
}

/** @param {Team} team @param {string} unit @param {Slot[]} slots */
function unitForm(team, unit, slots) {
  const players = [["", "—"], ...team.players.map((each) => [String(each.number), `${playerText(each)} ${each.position}`])];
  const nameAt = (/** @type {number} */ slot, /** @type {string} */ part) => `${unit}.${slot}.${part}`;

  /** @param {number} index */
  function startsTwice(index) {
    const valueAt = (/** @type {number} */ slot, /** @type {string} */ part) => entry.elements[nameAt(slot, part)].value;
    const kicks = (/** @type {number} */ slot) => KICKERS.includes(valueAt(slot, "position"));
    const starter = valueAt(index, "starter");
    const twice = starter && !kicks(index) && slots.some((_, other) => other !== index && !kicks(other) && valueAt(other, "starter") === starter);
    return twice ? `#${starter} starts in two places.` : "";
  }
  const rows = slots.map(({ position, depth }, index) => {
    const [starter, ...backups] = DEPTHS.map((part, place) =>
      select(nameAt(index, part), players, String(depth[place] ?? ""), { "aria-label": `${position} ${part}` }),
    );
    swapOnRepeat([starter, ...backups]);
    const label = textInput(nameAt(index, "position"), position, { maxlength: 8, "aria-label": `Position ${index + 1}` });
    return h("div", { class: "labelled" }, h("div", { class: "slot" }, label, checked(starter, { fault: () => startsTwice(index) }), backups));
  });

  /** @param {Record<string, string>} values */
  function save(values) {
    const chosen = slots.map((_, index) => ({
      position: (values[nameAt(index, "position")] ?? "").toUpperCase(),
      depth: [...new Set(DEPTHS.map((part) => values[nameAt(index, part)]).filter(Boolean))].map(Number),
    }));
    return changeTeam(team, { units: { ...team.units, [unit]: chosen } }, `${team.name}: ${unit} saved.`);
  }
  const entry = form(`Save the ${unit === "kicking" ? "kicking unit" : unit}`, save, hint("Position, starter, second and third."), rows);
  const others = Object.fromEntries(Object.entries(team.units).filter(([name]) => name !== unit));
  const drawUp = () => changeTeam(team, { units: others }, `${team.name}: ${unit} drawn up from the positions.`);
  return folded(nameOf(unit), entry, unit in team.units && button("Draw it up from the positions", drawUp));
}

/** @param {Team} team @param {Record<string, Slot[]>} chart */
export const unitForms = (team, chart) => [
  hint("The QB passes, and the K and P kick, unless you name another. A player who is out is replaced from here."),
  Object.entries(chart).map(([unit, slots]) => unitForm(team, unit, slots)),
];
