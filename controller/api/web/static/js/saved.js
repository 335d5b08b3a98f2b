// Changing a saved team or league. Each change is announced, with its opposite beside it as Undo.

import { request } from "./link.js";
import { announce } from "./news.js";
import { complain } from "./toast.js";

/** @typedef {[method: string, path: string, body?: unknown]} Call */
/** @typedef {import("server/saved").Team} Team */

/** Resolves to the answer, or to nothing after showing the refusal.
 * @param {Call} call @returns {Promise<any>} */
export async function attempt([method, path, body]) {
  try {
    return (await (await request(method, path, body)).json()) ?? {};
  } catch (error) {
    complain(/** @type {Error} */ (error).message);
  }
}

/** @param {string} text @param {Call} call @param {(answer: any) => Call} opposite */
export async function change(text, call, opposite) {
  const answer = await attempt(call);
  if (answer) announce(text, () => attempt(opposite(answer)));
  return answer;
}

/** @param {Team} team @param {Partial<Team>} changes @param {string} text */
export const changeTeam = (team, changes, text) =>
  change(text, ["PUT", `/api/teams/${team.id}`, { ...team, ...changes }], () => ["PUT", `/api/teams/${team.id}`, team]);

/** @param {string} name @returns {Call} */
export const deletingTeam = (name) => ["DELETE", `/api/teams?name=${encodeURIComponent(name)}`];

/** For matching, as the service does it.
 * @param {string} name */
export const plainName = (name) => name.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().trim();

/** @param {number} count @param {string} thing */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** @param {{ number: number | null, name: string }} player */
export const playerText = ({ number, name }) => `#${number} ${name}`.trim();
