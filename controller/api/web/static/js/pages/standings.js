// The standings, or once they have begun the playoffs, for a stream.

import { byId, h, redraw } from "../dom.js";
import { bracket, plainFixture, standingsTable } from "../league-tables.js";
import { connect, onView } from "../link.js";
import { view } from "../view.js";

const ROWS_AT_FULL_SIZE = 14;

function draw() {
  const league = view.standings;
  if (!league) return [];
  const inPlayoffs = league.playoffs_begun && league.playoffs.length > 0;
  const rows = inPlayoffs ? 3 * league.playoffs[0].games.length : league.standings.length;
  const size = `font-size:${3.4 * Math.min(1, ROWS_AT_FULL_SIZE / rows)}vh`;
  const champion = league.champion && h("p", {}, `Champions: ${league.champion}`);
  return h("div", { class: "card", style: size }, h("h1", {}, league.name), inPlayoffs ? bracket(league, (game) => plainFixture(game.over ? { ...game, status: "" } : game)) : standingsTable(league), champion);
}

onView(() => redraw(byId("standings"), view.standings, draw));
connect({ watchOnly: true });
