// The open game's rule set, which never changes.

import { get } from "./link.js";

/** @typedef {import("server/rules").RuleSet} RuleSet */

/** @type {{ id: number, rules: RuleSet } | undefined} */
let known;

/** @param {import("./view.js").Game} game */
export async function rulesOf({ id }) {
  if (known?.id !== id) known = { id, rules: await get(`/api/games/${id}/rules`) };
  return known.rules;
}
