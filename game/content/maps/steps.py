"""The steps with which a map works through an example. Names in them are spelled as the map spells them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from game.rules.damage import Outcome
from game.rules.geometry import Arc, Point
from game.rules.movement import Stance
from game.rules.repairs import Job
from game.rules.targeting import Aim

# A total, after caps and with pips, or the faces as they fell.
StepFigure = int | tuple[int, ...]


class Rolled(NamedTuple):
    hits: StepFigure | None = None  # the whole count, or the total that each gun rolled
    damage: StepFigure | None = None
    bonus: StepFigure | None = None
    hull: StepFigure | None = None
    effect: StepFigure | None = None
    countdown: StepFigure | None = None
    check: StepFigure | None = None
    staged: bool = False  # dice are thrown until they give each total, so that there are faces to show


class Topic(StrEnum):
    """The stages in which a volley is explained."""

    HIT = "hit"
    POOL = "pool"
    ROLL = "roll"
    HULL = "hull"
    BONUS = "bonus"
    COMPARE = "compare"
    SPLIT = "split"
    SCALE = "scale"
    GUNS = "guns"
    COMPOUND = "compound"
    SYSTEM = "system"
    EFFECT = "effect"
    IONIZED = "ionized"


class Show(StrEnum):
    """What can go with a step's narration. The first three are about a ship, and the rest about a shot."""

    POINTS = "points"
    LEVELS = "levels"
    REPAIRS = "repairs"
    ODDS = "odds"
    SCALE = "scale"
    ARCS = "arcs"
    GUNS = "guns"
    SPEEDS = "speeds"
    CAPS = "caps"
    CHART = "chart"
    VITALS = "vitals"
    BOOK = "book"
    SIDE_BY_SIDE = "side-by-side"
    VECTORS = "vectors"
    STRIKE = "strike"


SHIP_SHOWS = (Show.POINTS, Show.LEVELS, Show.REPAIRS)
BOOK_SHOWS = (Show.BOOK, Show.SIDE_BY_SIDE, Show.VECTORS)  # which set the shot beside the book's
MOVING_SHOWS = (*BOOK_SHOWS, Show.STRIKE)  # which fill the page with a moving picture; the others are tables


class Control(StrEnum):
    """What an exercise may let the player change."""

    POSITION = "position"
    HEADING = "heading"
    SPEED = "speed"
    BATTERY = "battery"
    GUNS = "guns"
    AIM = "aim"
    VITAL = "vital"
    SHIELDS = "shields"
    STANCE = "stance"


class Moment(StrEnum):
    """When a hint is shown in a battle. A turn to plot is a turn to move."""

    MOVE = "move"
    FIRE = "fire"


class Fact(StrEnum):
    """What a hint can ask of one of the learner's ships, of its enemy, or of the order being drawn up."""

    STEERED = "steered"
    GUESSED = "guessed"
    EVADING = "evading"
    STRAINED = "strained"
    BARE_ARC = "bare-arc"
    AT_ENGINES = "at-engines"
    SLOWED = "slowed"
    CRIPPLED = "crippled"  # and no hulk, so that it would strike
    HULK = "hulk"
    NEAR = "near"


@dataclass(frozen=True, kw_only=True)
class Told:
    """What a lesson makes of a step. One that says nothing only sets the scene."""

    title: str = ""
    say: str = ""  # with placeholders in braces, which the battle fills
    show: Show | None = None


@dataclass(frozen=True)
class FireStep(Told):
    attackers: tuple[str, ...]
    target: str
    battery: str
    guns: int | None = None
    aim: Aim = Aim.HULL
    aim_battery: str = ""
    aim_guns: int = 1
    vital: int = 0
    dodge: StepFigure | None = None
    rolled: Rolled | None = None
    stops: tuple[Topic, ...] = ()  # the stages that a lesson stops at; by default, all


@dataclass(frozen=True)
class TryStep(FireStep):
    """An exercise: change this shot until it meets every condition that is given."""

    may_change: tuple[Control, ...] = ()
    difficulty_under: int | None = None
    guns_at_most: int | None = None
    chance_over: int | None = None  # per cent
    chance_under: int | None = None
    of: tuple[Outcome, ...] = ()  # the outcomes whose chance counts; by default, any harm
    on: Aim | None = None  # the aim that the shot must have
    hint: str = ""


@dataclass(frozen=True)
class MoveStep(Told):
    ship: str
    turn: int = 0
    speed: int | None = None  # None keeps the present one, as for the stance
    stance: Stance | None = None


@dataclass(frozen=True)
class RepairStep(Told):
    ship: str
    job: Job
    rolled: Rolled | None = None


@dataclass(frozen=True)
class BackupStep(Told):
    ship: str
    arc: Arc = Arc.FRONT
    rolled: Rolled | None = None


@dataclass(frozen=True)
class PlaceStep(Told):
    """The referee puts a ship somewhere. What is None stays as it is."""

    ship: str
    position: Point | None = None
    heading: int | None = None
    speed: int | None = None
    stance: Stance | None = None


@dataclass(frozen=True)
class EndStep(Told):
    """The round's end, seen from one ship. Every tractor contest in it has the same rolls."""

    ship: str
    yields: bool = False
    rolled: Rolled | None = None


@dataclass(frozen=True)
class SayStep(Told):
    ship: str


@dataclass(frozen=True)
class DrillStep(SayStep):
    """An exercise: bring a ship's shields back to their limit within so many rounds."""

    rounds: int = 1


@dataclass(frozen=True)
class HintStep(SayStep):
    """A hint for a guided battle. Each of the player's turns brings the next hint of its kind that suits it."""

    when: Moment = Moment.MOVE
    given: tuple[Fact, ...] = ()  # as the turn begins
    repeats: bool = False
    ask: str = ""  # what to do
    until: tuple[Fact, ...] = ()  # of the order being drawn up
    then: str = ""  # takes the place of `ask` while those facts hold


Step = FireStep | MoveStep | RepairStep | BackupStep | PlaceStep | EndStep | SayStep
