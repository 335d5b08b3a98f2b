"""The service's part in a season: league games, the `standings` topic, and keeping the tuning bench's runs."""

import asyncio
import json
import logging
from datetime import UTC, datetime

from config.errors import UserError
from controller.api.envelope import Json
from controller.api.hub import Hub
from controller.api.messages import PlayLeagueGame
from controller.api.web import league_jobs
from controller.api.web.saved import Saved
from controller.app.games import Games
from controller.core.game.entries import OpenGame
from controller.core.league.league import Result
from controller.core.table.events import Tuned
from controller.core.table.inputs import Asked
from controller.storage import league_games
from controller.storage.leagues import Leagues
from controller.storage.tuning_runs import TuningRuns

_BACKLOG = 1000

log = logging.getLogger(__name__)


class SeasonKeeper:
    def __init__(self, hub: Hub, games: Games, saved: Saved) -> None:
        self._hub, self._games, self._saved = hub, games, saved
        self._leagues = Leagues(saved.data_dir)
        self._one_at_a_time = asyncio.Lock()

    async def play(self, asked: Asked[PlayLeagueGame]) -> Json | None:
        league, work = asked.command.league, self._saved.slow
        async with self._one_at_a_time:
            ready = await work.run(league_games.get_ready, self._leagues, league, asked.command.fixture)
            if ready.saved_game:
                return await self._games.open(Asked(OpenGame(game=ready.saved_game)))
            started = await self._games.start(ready.new_game, ready.last_games)
            assert started
            result = Result(game=started["game"])
            await self._saved.change(work, league_games.enter, self._leagues, league, ready.key, result)
            return started

    async def show_standings(self) -> None:
        """A board with no league starts no worker for this."""
        feed, shown_for = self._hub.feed, None
        with feed.follow(("game", "saved"), _BACKLOG) as news:
            while await news.next():
                game = feed.value("game") or {}
                now = feed.value("saved"), game.get("id"), game.get("score"), game.get("ending")
                if now != shown_for and ("standings" in feed.latest or await self._has_leagues()):
                    try:
                        shown = await self._saved.slow.json(league_jobs.current_standings, self._leagues, now[1])
                        feed.show("standings", json.loads(shown))
                    except Exception as error:  # no table of figures is worth stopping the game for
                        log.warning("The standings cannot be shown. %s", error)
                shown_for = now

    async def _has_leagues(self) -> bool:
        return len(await asyncio.to_thread(self._leagues.ids)) > 0

    async def keep_tuning_runs(self) -> None:
        runs, sitting = TuningRuns(self._saved.data_dir), datetime.now(UTC)
        with self._hub.feed.follow(("event",), _BACKLOG) as events:
            while True:
                event = json.loads((await events.next())[1])
                if event["type"] != "tuned":
                    continue
                now = datetime.now(UTC)
                sitting = now if event["run"] == 1 else sitting
                try:
                    await self._saved.change(self._saved.quick, runs.add, Tuned.model_validate(event), now, sitting)
                except UserError as error:
                    self._hub.report("journal", False, f"That run is not saved. {error}")
