// The saved games: to look at, or to play on.

import { button, fill, hint, row, section, warning } from "../dom.js";
import { sendAndClose } from "../forms.js";
import { get, view } from "../link.js";
import { openPanel } from "../panel.js";
import * as report from "./report.js";

export const title = "Saved games";

export const follows = ({ game }) => game?.revision;

function gameCard({ id, started, teams, score, status, ending, error }, close) {
  if (error) return section(`Game ${id}`, warning(error));
  const [label, command] =
    id === view.game?.id
      ? ["Put away and practise", { do: "close_game" }]
      : [ending ? "Open" : "Play on", { do: "open_game", game: id }];
  return section(
    `${teams.away} ${score.away}, ${teams.home} ${score.home}`,
    hint([status, started && new Date(started).toLocaleDateString()].filter(Boolean).join(" · ")),
    row(
      button("Box score", () => openPanel(report, { id })),
      view.hello.paired && button(label, () => sendAndClose(command, close)),
    ),
  );
}

export async function open(body, { close }) {
  const games = (await get("/api/games")).sort((a, b) => b.id - a.id);
  fill(body, games.length > 0 ? games.map((game) => gameCard(game, close)) : hint("No game has been played yet."));
}
