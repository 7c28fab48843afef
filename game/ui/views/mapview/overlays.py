"""What a screen asks the map to show besides the ships. Each is a plain value: set `MapView.overlays` to a tuple."""

from dataclasses import dataclass
from enum import IntEnum

from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.content.specs import ShipClass
from game.rules.geometry import Arc, Point
from game.rules.relative_speed import RelativeSpeed
from game.rules.shields import Split
from game.rules.weapons import Range


class Emphasis(IntEnum):
    """The higher a ship's emphasis, the sooner its labels are given room."""

    PLAIN = 0
    SELECTED = 1
    TARGET = 2
    ACTING = 3


@dataclass(frozen=True)
class Plate:
    """How a ship's name plate looks, and a word or two for its second line, such as "has fired"."""

    ship: Ship
    emphasis: Emphasis = Emphasis.PLAIN
    status: str = ""


@dataclass(frozen=True)
class FiringArc:
    """Where a battery reaches, in labelled range bands, less what planets hide. The ship may be a what-if."""

    ship: Ship
    arcs: tuple[Arc, ...]
    range: Range


@dataclass(frozen=True)
class LineOfFire:
    """An arrow to the arc that it strikes. Its badge gives the relative speed, with a dial, or else `label`."""

    attacker: Ship
    target: Ship
    relative_speed: RelativeSpeed | None = None
    label: str = ""
    blocked: bool = False  # the shot cannot be taken: the line is dashed and grey


@dataclass(frozen=True)
class TargetMark:
    """Corner brackets on a ship that can be fired on."""

    ship: Ship


@dataclass(frozen=True)
class Reach:
    """Everywhere that a move can end. `refused` holds any (turn, speed) within the limits that is not allowed."""

    ship: Ship
    turn_limit: int
    speeds: range
    refused: frozenset[tuple[int, int]] = frozenset()


@dataclass(frozen=True, eq=False)
class Shading:
    """The levels of harm that a ship could give and take over its reach, as [speed][turn]. None cannot be flown."""

    reach: Reach
    turns: tuple[int, ...]
    speeds: tuple[int, ...]
    give: tuple[tuple[int | None, ...], ...]
    take: tuple[tuple[int | None, ...], ...]
    best: tuple[int, int] | None  # the turn and speed of the best trade


@dataclass(frozen=True, eq=False)
class EnemyReach:
    """Everywhere that any of these ships can end its move, as one shape."""

    reaches: tuple[Reach, ...]


@dataclass(frozen=True)
class Survey:
    """A ship's arcs and ranges from where it is supposed to end its move, and where else it could end."""

    ship: Ship
    batteries: tuple[int, ...]  # their places. In each arc, the first that bears has its range bands drawn.
    reach: Reach | None = None
    flat_out: Reach | None = None
    against: ShipClass | None = None  # the ranges are those against this class, if it is given


@dataclass(frozen=True)
class Peril:
    """The worst that the enemy can reach against a ship where it will end its move."""

    ship: Ship
    chance: float
    attacker: str
    in_hand: bool  # it is the ship that is being steered


@dataclass(frozen=True)
class Ghost:
    """Where a move would leave a ship, and the path there. With a `split` it wears those shields."""

    ship: Ship
    turn: int
    speed: int
    label: str = ""
    split: Split | None = None
    advice: bool = False
    warns: bool = False  # its label is of a danger
    sheers_to: Point | None = None  # where it ends, if it must keep clear of another ship


@dataclass(frozen=True)
class HeldCourse:
    """Where a ship whose plot is unknown would be if it held its course."""

    ship: Ship
    turn: int
    flown: Ship


@dataclass(frozen=True)
class Projection:
    """The moment by which ground and prizes are judged, in place of the one on show."""

    snapshot: Snapshot


@dataclass(frozen=True)
class Note:
    """A few words pinned to a ship."""

    ship: Ship
    text: str


@dataclass(frozen=True)
class Area:
    """A rectangle of the map in a side's colour, such as the zone in which it deploys."""

    corners: tuple[Point, Point]  # south-west and north-east
    side: int
    title: str
    detail: str = ""


Overlay = (
    Area
    | Shading
    | EnemyReach
    | Survey
    | Peril
    | Plate
    | FiringArc
    | LineOfFire
    | TargetMark
    | Reach
    | Ghost
    | HeldCourse
    | Projection
    | Note
)
