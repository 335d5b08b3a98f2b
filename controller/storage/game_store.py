"""Starts, opens and saves games. A disk that refuses loses nothing: records wait until it takes them."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO, Self

from filelock import FileLock, Timeout

from config.errors import UserError
from config.files import write_whole
from controller.core.game.book import Book, Record
from controller.core.game.entries import NewGame
from controller.core.game.sideline import Sideline
from controller.core.game.state import Setup
from controller.core.game.teams import Team, id_from
from controller.core.model import SIDES, Pair
from controller.core.rules.rule_set import RuleSet
from controller.core.solitaire.words import counted
from controller.storage import journal
from controller.storage.data_folder import DataFolder
from controller.storage.journal import JournalError
from controller.storage.rule_sets import STANDARD, load_rules, rule_files

_NO_GAME = 0


@dataclass(slots=True)
class _Unsaved:
    """What one game's file still lacks."""

    opening: Book | None = None
    records: list[tuple[datetime, Record]] = field(default_factory=list)

    @property
    def entries(self) -> int:
        return sum(record.move not in ("clock", "down") for _, record in self.records) or 1


class GameStore(DataFolder):
    """The one writer of a data folder. Every call blocks on the disk: make them from one thread, in order."""

    def __init__(self, data_dir: Path, default_rules: str | Path = STANDARD) -> None:
        super().__init__(data_dir)
        self.trouble: str | None = None  # why something is still unsaved
        self._default_rules = default_rules
        self._lock = FileLock(data_dir / "service.lock", thread_local=False)
        self._current_file = data_dir / "games" / "current"
        self._unsaved: defaultdict[int, _Unsaved] = defaultdict(_Unsaved)
        self._last_id = 0
        self._lock_id: int | None = None
        self._in_play: tuple[int, BinaryIO] | None = None  # an open file outlasts its deletion

    def __enter__(self) -> Self:
        try:
            self.data_dir.mkdir(parents=True, exist_ok=True)
            self._take_lock()
        except Timeout:
            raise UserError(
                f"Bumpboard is already running on {self.data_dir}. Stop it, or give this one its own --data-dir."
            ) from None
        except OSError as error:
            # The pedal has to work on a full or read-only disk. The lock is asked for again before any write.
            self.trouble = f"Games cannot be saved in {self.data_dir} ({error.strerror}). Check the disk and folder."
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        with suppress(JournalError):
            self.flush()
        self._hold_open(_NO_GAME)
        self._lock.release()
        if self._unsaved and kind is None:
            lost = ", ".join(
                f"{counted(each.entries, 'change')} to game {game}" for game, each in self._unsaved.items()
            )
            raise UserError(f"Lost on quitting: {lost}. {(self.trouble or '').partition(' Free some')[0]}")

    def resume(self) -> Book | None:
        """The game that was being played."""
        game = self._last_played()
        self._hold_open(game)
        return self.read(game) if game else None

    def _last_played(self) -> int:
        games = self.game_ids()
        with suppress(OSError, ValueError):
            current, newest = map(int, self._current_file.read_text().split())
            if current in (_NO_GAME, *games) and newest == max(games, default=0):
                return current
        return max(games, default=_NO_GAME)

    def open_game(self, game: int) -> Book:
        try:
            self.flush()
        except JournalError:
            if game in self._unsaved:  # its file is behind, and playing on from there would fork the game
                raise
        book = self.read(game)
        self._note_current(game)
        self._hold_open(game)
        return book

    def close_game(self) -> None:
        """Until a game is started or opened, there is none to resume."""
        self._note_current(_NO_GAME)
        self._hold_open(_NO_GAME)

    def new_game(self, command: NewGame, sideline: Callable[[Pair[Team], RuleSet], Sideline] | None = None) -> Book:
        """The game starts even if it cannot be saved yet. Then `trouble` says why."""
        folder = self.data_dir / "rules"
        if command.rules and command.rules.lower() not in (names := rule_files(folder)):
            raise UserError(f'There is no rule set called "{command.rules}". Use one of: {", ".join(names)}.')
        rules = load_rules(command.rules or self._default_rules, command.overrides, folder)
        teams = Pair[Team](home=self._named(command.home), away=self._named(command.away))
        if id_from(teams.home.name) == id_from(teams.away.name):
            raise UserError(f'Both teams are called "{teams.home.name}". Give one another name.')
        if teams.home.short == teams.away.short:
            teams = Pair[Team](**{side: teams[side].but(abbreviation=side[:4].upper()) for side in SIDES})
        self._last_id = max(self._last_id, *self.game_ids(), 0) + 1
        bench = sideline(teams, rules) if sideline else Sideline()
        setup = Setup(id=self._last_id, started=datetime.now(UTC), teams=teams, rules=rules, sideline=bench)
        book = Book.new(setup.but(exhibition=command.exhibition, coached=command.coached))
        self._unsaved[book.setup.id].opening = book
        with suppress(JournalError):
            self.flush()
        return book

    def take_in(self, checked: Path, in_place_of: int | None) -> int:
        """Moves a game that was imported to its number: a free one, or that of its own earlier copy."""
        self._hold_lock()
        self._current_file.parent.mkdir(exist_ok=True)
        if in_place_of in self._unsaved or (self._in_play and self._in_play[0] == in_place_of):
            raise UserError("That is a newer copy of the game that is open. Put the game away, and import it again.")
        self._last_id = max(self._last_id, *self.game_ids(), 0) + (in_place_of is None)
        game = in_place_of or self._last_id
        try:
            checked.replace(self.game_file(game))
        except OSError as error:
            raise UserError(f"The game cannot be saved ({error.strerror}). Check the disk and the folder.") from error
        self._note_current(self._in_play[0] if self._in_play else _NO_GAME)
        return game

    def append(self, record: Record) -> None:
        """Returns after the commit. On a JournalError the record is held, and written by a later call."""
        self._unsaved[record.game].records.append((datetime.now(UTC), record))
        self.flush()

    def flush(self) -> None:
        """A file that cannot be written holds up no other game's."""
        if self._in_play and not self.game_file(self._in_play[0]).exists():
            self._unsaved.setdefault(self._in_play[0], _Unsaved())
        if not self._unsaved:
            return
        trouble = None
        for game in list(self._unsaved):
            try:
                self._write(game)
            except JournalError as error:
                trouble = error
        self.trouble = str(trouble) if trouble else None
        if trouble:
            raise trouble

    def _note_current(self, game: int) -> None:
        """The note names the newest game too, so that starting another outdates it with no second write."""
        with suppress(UserError):
            write_whole(self._current_file, f"{game} {max(self._last_id, *self.game_ids(), 0)}\n".encode())

    def _write(self, game: int) -> None:
        self._hold_lock()
        unsaved, path = self._unsaved[game], self.game_file(game)
        if unsaved.opening:
            journal.create(path, unsaved.opening)
            unsaved.opening = None
            self._hold_open(game)
        elif self._in_play and self._in_play[0] == game and not path.exists():
            self._in_play[1].seek(0)
            try:
                write_whole(path, self._in_play[1].read())
            except UserError as error:
                raise JournalError(str(error)) from error
            self._hold_open(game)
        journal.append(path, unsaved.records)
        del self._unsaved[game]

    def _hold_open(self, game: int) -> None:
        if self._in_play:
            self._in_play[1].close()
        self._in_play = None
        with suppress(OSError):
            self._in_play = game, self.game_file(game).open("rb")

    def _take_lock(self) -> None:
        """Anew, if the lock's file has been deleted."""
        path = Path(self._lock.lock_file)
        if not (self._lock.is_locked and path.exists() and path.stat().st_ino == self._lock_id):
            self._lock = FileLock(path, thread_local=False, blocking=False)
            self._lock.acquire()
            self._lock_id = path.stat().st_ino

    def _hold_lock(self) -> None:
        try:
            self._take_lock()
        except OSError as error:
            cause = error.strerror or "another Bumpboard is using it"
            raise JournalError(
                f"Games cannot be saved in {self.data_dir} ({cause}). Check the disk and folder."
            ) from error

    def _named(self, given: str | Team) -> Team:
        saved = None if isinstance(given, Team) else self.teams.named(given)
        team = saved or self.teams.identified(given.but(id=None) if isinstance(given, Team) else Team(name=given))
        return team.without_details()
