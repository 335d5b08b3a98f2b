// A league's standings, games and bracket, as the console and the overlay draw them.

import { h, hint, table } from "./dom.js";

/** @typedef {import("server/saved").StandingsView} Standings */
/** @typedef {import("server/saved").FixtureView} Fixture */

/** A table of figures, which line up on the right.
 * @param {unknown[]} headings @param {unknown[][]} rows */
export const figuresTable = (headings, rows) => Object.assign(table(headings, rows), { className: "figures" });

/** A line marks the last place in the playoffs.
 * @param {Standings} league */
export function standingsTable({ standings, playoff_teams }) {
  const rows = standings.map((row) => [row.team, row.wins, row.losses, row.ties, row.points_for, row.points_against]);
  const drawn = figuresTable(["Team", "W", "L", "T", "For", "Against"], rows);
  if (playoff_teams < rows.length) drawn.tBodies[0].rows[playoff_teams - 1]?.classList.add("cut");
  return drawn;
}

/** @param {Fixture} fixture */
export function fixtureLines({ teams, score, status, over }) {
  /** @param {"home" | "away"} side @param {"home" | "away"} other @param {string} name */
  function line(side, other, name) {
    const won = { class: over && score && score[side] > score[other] && "won" };
    return [h("span", won, name), h("span", won, score?.[side])];
  }
  return [line("away", "home", teams.away), line("home", "away", `at ${teams.home}`), status && h("small", {}, status)];
}

/** @param {Fixture} fixture */
export const plainFixture = (fixture) => h("div", { class: "fixture" }, fixtureLines(fixture));

/** @param {Standings} league @param {(fixture: Fixture) => HTMLElement} draw */
export const bracket = ({ playoffs }, draw = plainFixture) =>
  h("div", { class: "bracket" }, playoffs.map(({ name, games }) => h("div", { class: "stack" }, hint(name), games.map((game) => draw(game)))));
