// The latest message on each topic. Nothing is drawn before `hello` and `state` have come.

/** @typedef {import("server/state").BumpboardState} State */
/** @typedef {import("server/game").GameView} Game */
/** @typedef {keyof Game["teams"] & ("home" | "away")} Side */

/**
 * @typedef {object} View
 * @property {boolean} live
 * @property {{ board: string, paired: boolean, own_computer: boolean, lan: boolean }} hello
 * @property {State} state
 * @property {Game | null} game
 * @property {import("server/saved").StandingsView | null} standings
 * @property {number} saved counts the changes to saved teams, leagues and games
 * @property {number} gameAt when `game` came, which its running clocks count from
 */

export const view = /** @type {View} */ (
  /** @type {unknown} */ ({ live: false, hello: null, state: null, game: null, standings: null, saved: 0, gameAt: 0 })
);
