"""The shape of the tables in `config/charts/`, whose comments say what each value means."""

from typing import Literal, NamedTuple

from controller.core.game.sideline_terms import Measure, Mistake, Rating
from controller.core.model import Model
from controller.core.rules.solitaire_options import Edition
from vision.poses import Unit

Severity = Literal["shaken_up", "mild", "bad", "season_ending"]
Priority = Literal["add", "off", "def", "inc", "trapped", "shorter", "at-def", "end-zone"]
Thresholds = dict[Rating, tuple[int, int, int, int, int]]
Cells = dict[int, tuple[str, str, str, str]]


class Span(NamedTuple):
    """How long a player is out."""

    length: int
    unit: Measure


class ChartFile(Model):
    format: Literal[1]


class MasterFoul(Model):
    on: Unit | Literal["return_team", "both"]
    name: str
    yards: int
    yards_before_1975: int | None = None
    first_down: bool = False
    personal: bool = False
    enforced: Literal["previous", "dead_ball", "succeeding"] = "previous"


class PenaltyTables(ChartFile):
    threshold: dict[Literal["pass", "run"], Thresholds]
    foul: Cells
    master: dict[str, MasterFoul]
    player: dict[str, str]


class FumbleTables(ChartFile):
    threshold: Thresholds
    recovery: Cells
    player: dict[str, str]


class PriorityTable(Model):
    columns: tuple[str, ...]
    printed_against_incomplete: tuple[str, ...]
    rows: dict[str, tuple[Priority, ...]]
    editions: dict[Edition, dict[str, dict[str, Priority]]]


class OnsideTable(Model):
    kick_yards: int
    kickers_recover_from: int
    kickers_recover_to: int


class SquibTable(Model):
    kick_yards: int
    returns: dict[int, str]


class BowlBoundTables(ChartFile):
    priority: PriorityTable
    timing: dict[str, int]
    onside: OnsideTable
    squib: SquibTable


class Ailment(Model):
    name: str
    out: tuple[int | Literal["roll"], Measure]


class InjuryTables(Model):
    hurt_on: int
    trainer_succeeds_to: int
    trainer_out: Span
    severity: dict[int, Severity]
    basic: dict[Severity, Ailment]
    advanced: dict[Severity, dict[int, Ailment]]


class FlagrantTable(Model):
    flagrant_on: int
    suspended_at: int


class Reaction(Model):
    name: str
    leadership: int = 0
    yards: int = 0
    outburst: bool = False


class LeadershipTables(Model):
    assistant: int
    cost: int
    inspired_morale: int
    reward: int
    pressure: int
    reaction: dict[int, Reaction]


class Extreme(Model):
    name: str
    out: Span | None = None
    demoted: bool = False
    leadership: int = 0


class MoraleTables(Model):
    player: int
    captain: int
    team: int
    benched_from: dict[Mistake, int]
    extreme: dict[int, Extreme]


class HomeFieldTable(Model):
    home_wins: int
    home_losses: int
    away_wins: int
    two_score_lead: int


class Fat8Tables(ChartFile):
    injury: InjuryTables
    flagrant: FlagrantTable
    leadership: LeadershipTables
    morale: MoraleTables
    home_field: HomeFieldTable


class Charts(Model):
    penalty: PenaltyTables
    fumble: FumbleTables
    bowl_bound: BowlBoundTables
    fat8: Fat8Tables
