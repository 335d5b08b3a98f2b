"""The routes' jobs that take more than one call. They run in a worker, which is spared importing the web server."""

import json

from config.errors import UserError
from config.validation import Model, check
from controller.api.envelope import TOO_MANY_VALUES, has_too_many_values
from controller.core.reports.export import Format, export
from controller.core.reports.report import Report, report
from controller.core.reports.tables import TableName
from controller.storage.data_folder import DataFolder
from controller.storage.rosters.spreadsheet import Roster, read_roster


class BodyError(UserError):
    """A request's body does not fit its route."""


def checked_body(model: type[Model], body: bytes, what: str) -> Model:
    try:
        values = json.loads(body)
        if has_too_many_values(values):
            raise UserError(f"{what} {TOO_MANY_VALUES}")
        return check(model, values, what)
    except (ValueError, RecursionError):
        raise BodyError(f"{what} must be sent as JSON.") from None
    except UserError as error:
        raise BodyError(str(error)) from None


def import_roster(folder: DataFolder, spreadsheet: bytes, name: str, rules: str) -> Roster:
    known = folder.rule_sets()
    if rules not in known:
        raise UserError(f"The rule sets are: {', '.join(known)}.")
    roster = read_roster(spreadsheet, name, known[rules])
    folder.save_team(roster.team)
    return roster


def game_report(folder: DataFolder, game: int) -> Report:
    return report(folder.read(game))


def game_export(folder: DataFolder, game: int, form: Format, table: TableName) -> bytes:
    return export(folder.read(game), form, table).encode()
