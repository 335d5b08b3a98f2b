"""A sheet of results, however a person typed or saved it."""

from config.errors import UserError
from controller.core.game.teams import folded
from controller.core.league.standings import Score
from controller.storage.sheets import ROWS_ABOVE_HEADER, Row, Sheet, is_blank, read_sheets, whole_number, words_of

_COLUMNS = ("home", "away", "home_score", "away_score")
_WORDS = {
    **dict.fromkeys(("home", "host", "hosts"), "home"),
    **dict.fromkeys(("away", "visitor", "visitors", "visiting", "road", "guest", "guests"), "away"),
    **dict.fromkeys(("score", "scores", "points", "pts", "final"), "score"),
    **dict.fromkeys(("team", "name", "side", "s"), ""),
}
_JOINED = {"homescore": "home score", "awayscore": "away score", "hometeam": "home", "awayteam": "away"}


def read_results(data: bytes, what: str) -> tuple[list[str], list[Score]]:
    """The teams, each as it was first spelt, and the games that have been played."""
    teams: dict[str, str] = {}
    scores = []
    tables = [(sheet, start) for sheet in read_sheets(data, what, _known) if (start := _header(sheet)) is not None]
    if not tables:
        raise UserError(f"{what} needs a row of headings with home, away, home_score and away_score.")
    for sheet, start in tables:
        header = sheet.rows[start]
        for row in sheet.rows[start:]:
            if _known(row.cells) == len(_COLUMNS):
                header, columns = row, _columns(row.cells)
                if twice := next((name for name in _COLUMNS if columns.count(name) > 1), None):
                    raise UserError(f"{what}, line {row.line}: two columns are headed {twice}. Keep one.")
                continue
            where = f"{what}{', ' + sheet.name if len(tables) > 1 else ''}, line {row.line}"
            if any(row.cells[len(header.cells) :]):
                raise UserError(
                    f'{where}: it has more cells than there are headings. Put "quotes" round a name with a comma.'
                )
            names, points = _game(row, columns, where)
            names = [teams.setdefault(_team_key(name), name) for name in names]
            if points:
                scores.append(Score(names[0], names[1], *points))
    return sorted(teams.values(), key=folded), scores


def _team_key(name: str) -> str:
    """St. Louis and St Louis are one team."""
    return folded(name.replace(".", " "))


def _header(sheet: Sheet) -> int | None:
    top = enumerate(sheet.rows[:ROWS_ABOVE_HEADER])
    return next((index for index, row in top if _known(row.cells) == len(_COLUMNS)), None)


def _known(cells: list[str]) -> int:
    return len(set(_columns(cells)) & set(_COLUMNS))


def _columns(cells: list[str]) -> list[str]:
    """In "Home, Score, Away, Score" and "Home, Score, Score, Away", a bare "Score" is that of the team beside it."""
    columns = []
    for cell in cells:
        words = " ".join(_JOINED.get(word, word) for word in words_of(cell)).split()
        columns.append("_".join(sorted({_WORDS.get(word, "?") for word in words} - {""})))
    sides = [name for name in columns if name in ("home", "away")]
    bare = [place for place, name in enumerate(columns) if name == "score"]
    if len(sides) == len(bare) == 2:
        for place, side in zip(bare, sides, strict=True):
            columns[place] = f"{side}_score"
    return columns


def _game(row: Row, columns: list[str], where: str) -> tuple[list[str], tuple[int, int] | None]:
    cells = dict(zip(columns, row.cells, strict=False))
    home, away, *typed = (cells.get(name, "") for name in _COLUMNS)
    names = [name.removeprefix("'") if name[1:2] in tuple("=+-@") else name for name in (home, away)]
    names = [name for name in names if name and folded(name) != "bye"]
    if all(map(is_blank, typed)):
        return names if home and away else [], None  # not yet played, a bye, or a line such as "Week 2"
    if len(names) < 2:
        raise UserError(f"{where}: it has a score, but not two teams. Name both, or take the line out.")
    if _team_key(home) == _team_key(away):
        raise UserError(f'{where}: "{home}" cannot play itself.')
    home_score, away_score = map(whole_number, typed)
    if home_score is None or away_score is None:
        fault = typed[home_score is not None]
        cause = "only one score is given" if is_blank(fault) else f'"{fault[:30]}" is not a score'
        raise UserError(f"{where}: {cause}. Give two whole numbers, or neither if the game is still to be played.")
    return names, (home_score, away_score)
