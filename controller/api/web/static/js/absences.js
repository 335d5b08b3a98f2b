// Says who is out or back, and when a player who is out is given the ball.

import { onView } from "./link.js";
import { toast } from "./toast.js";
import { view } from "./view.js";
import { SIDES, otherSide } from "./words.js";

/** @typedef {import("./view.js").Side} Side */

function playersOut() {
  const { game, state } = view;
  return /** @type {Side[]} */ (SIDES).flatMap((side) =>
    (game && state.solitaire ? state.solitaire[side].out : []).map(({ number, name, until }) => ({
      side,
      number,
      until,
      name: `${game?.teams[side].abbreviation} ${name}`,
    })),
  );
}

/** Empty if he may play.
 * @param {Side} side @param {number | undefined} jersey */
export function absenceText(side, jersey) {
  const player = playersOut().find((each) => each.side === side && each.number === jersey);
  return player ? `${player.name} is out ${player.until}.` : "";
}

export function absenceRemark() {
  const { game, state } = view;
  const names = [...new Set(playersOut().map(({ name }) => name))];
  if (!game || names.length === 0) return "";
  const side = state.ball_with === "defense" ? otherSide(game.possession) : game.possession;
  const carrier = state.carrier === null ? "" : absenceText(side, state.tags[state.carrier]);
  return carrier ? `${carrier} He has the ball.` : `Out: ${names.join(", ")}.`;
}

export function startAbsences() {
  let before = { game: view.game?.id, names: /** @type {string[]} */ ([]) };
  onView(() => {
    if (view.game && view.game.revision !== view.state.revision) return; // the two messages come apart
    const out = playersOut();
    const now = { game: view.game?.id, names: out.map(({ name }) => name) };
    const known = now.game === before.game ? before.names : [];
    const news = [
      ...out.filter(({ name }) => !known.includes(name)).map(({ name, until }) => `${name} is out ${until}.`),
      ...known.filter((name) => !now.names.includes(name) && !view.game?.ending).map((name) => `${name} is back.`),
    ];
    if (news.length > 0) toast(news.join(" "));
    before = now;
  });
}
