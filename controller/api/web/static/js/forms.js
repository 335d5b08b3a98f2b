// Controls that several of the game's forms share.

import { h, labelled, numberInput, select } from "./dom.js";
import { send } from "./link.js";
import { complain } from "./toast.js";
import { nameOf, otherSide } from "./words.js";

const BUMP_LENGTHS = {
  snap_s: "Snap",
  read_s: "Read",
  run_s: "Longest run",
  kickoff_run_up_s: "Kickoff run-up",
  loose_ball_s: "Loose ball",
  loose_ball_after_kick_s: "After a kick",
  szp_s: "Zone pass",
  jog_s: "Jog",
};

export const named = (keys) => keys.map((key) => [key, nameOf(key)]);
export const fields = (...children) => h("div", { class: "fields" }, children);
export const jerseyField = (name, label, value) => labelled(label, numberInput(name, value, { min: 0, max: 999 }));
export const neededJersey = () => labelled("Jersey", numberInput("number", null, { min: 0, max: 999, required: true }));

/** The whole numbers in a list typed with commas or spaces, or null after a complaint. */
export function numbersIn(text, what) {
  const words = text.split(/[\s,;#]+/).filter(Boolean);
  if (words.every((word) => /^\d{1,3}$/.test(word))) return words.map(Number);
  complain(`Type ${what} as numbers, with spaces or commas between them.`);
  return null;
}

export async function sendAndClose(command, close) {
  if ((await send(command)).ok) close();
}

/** The values that differ from `before`. */
export const changes = (values, before) =>
  Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== before[name]));

/** A spot as coaches say it, "HOM 34". `yard` and `readSpot` count from the goal line of `offense`.
 * An empty one starts in the half of `near`. */
export function spotField(name, label, game, offense, yard, { near = game.spot, min = -10 } = {}) {
  const far = (yard ?? near) > 50;
  const halves = [
    ["own", offense],
    ["far", otherSide(offense)],
  ].map(([half, side]) => [half, game.teams[side].abbreviation]);
  return h(
    "fieldset",
    { class: "spot" },
    h("legend", {}, label),
    select(`${name}_half`, halves, far ? "far" : "own", { "aria-label": `${label}: whose half` }),
    numberInput(name, far && yard != null ? 100 - yard : yard, { min, max: 50, "aria-label": `${label}: yard line` }),
  );
}

/** A form's values, with each spot field's two parts made into one number. */
export function readSpots(values) {
  const whole = Object.entries(values).filter(([name]) => !name.endsWith("_half"));
  return Object.fromEntries(
    whole.map(([name, value]) => [name, values[`${name}_half`] === "far" ? 100 - value : value]),
  );
}

export const bumpFields = (bumps) =>
  fields(
    Object.entries(BUMP_LENGTHS).map(([name, label]) =>
      labelled(`${label} (s)`, numberInput(name, bumps[name], { min: 0.05, max: 30, step: "any", required: true })),
    ),
    labelled("Stoppages", numberInput("stoppages", bumps.stoppages, { min: 0, max: 9, required: true })),
  );
