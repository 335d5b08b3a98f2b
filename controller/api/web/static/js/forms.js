// Controls that several of the game's forms share.

import { checked } from "./checking.js";
import { h, labelled, numberInput, select, textInput } from "./dom.js";
import { needed, numberField } from "./fields.js";
import { send } from "./link.js";
import { FIELDS } from "./schema.js";
import { nameOf, otherSide } from "./words.js";

const BUMP_LENGTHS = {
  run_s: "Longest run",
  kickoff_run_up_s: "Kickoff run-up",
  loose_ball_after_kick_s: "After a kick",
};

export const named = (keys) => keys.map((key) => [key, nameOf(key)]);
export const fields = (...children) => h("div", { class: "fields" }, children);
export const jerseyField = (name, label, value) => numberField(name, label, value, FIELDS.Play.carrier);
export const neededJersey = () => numberField("number", "Jersey", null, needed(FIELDS.Play.carrier));

/** The whole numbers in a list typed with commas, points or spaces. */
export const numbersIn = (text) => text.split(/[\s,;#.]+/).filter(Boolean).map(Number);

export function numbersField(name, label, value, attributes) {
  const input = textInput(name, value, attributes);
  const whole = () => numbersIn(input.value).every((number) => Number.isInteger(number) && number >= 0 && number < 1000);
  return labelled(label, checked(input, { fault: () => (whole() ? "" : "Type numbers, with spaces between them.") }));
}

export async function sendAndClose(command, close) {
  if ((await send(command)).ok) close();
}

/** The values that differ from `before`. */
export const changes = (values, before) =>
  Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== before[name]));

/** A spot as coaches say it, "HOM 34". `yard` and `readSpot` count from the goal line of `offense`.
 * An empty one starts in the half of `near`. */
export function spotField(name, label, game, offense, yard, { near = game.spot, min = -10, required = false } = {}) {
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
    numberInput(name, far && yard != null ? 100 - yard : yard, { min, max: 50, required, "aria-label": `${label}: yard line` }),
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
    Object.entries(FIELDS.Bumps).map(([name, limits]) => {
      const label = name.endsWith("_s") ? `${BUMP_LENGTHS[name] ?? nameOf(name.slice(0, -2))} (s)` : nameOf(name);
      return numberField(name, label, bumps[name], needed(limits));
    }),
  );
