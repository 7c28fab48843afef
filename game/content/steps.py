"""The steps with which a map works through an example. Names in them are spelled as the map spells them."""

from dataclasses import dataclass
from typing import NamedTuple

from game.rules.geometry import Arc
from game.rules.movement import Stance
from game.rules.repairs import Job
from game.rules.targeting import Aim

# A total, after caps and with pips, or the faces as they fell.
Figure = int | tuple[int, ...]


class Rolled(NamedTuple):
    hits: Figure | None = None  # the whole count, or the total that each gun rolled
    damage: Figure | None = None
    bonus: Figure | None = None
    hull: Figure | None = None
    effect: Figure | None = None
    countdown: Figure | None = None
    check: Figure | None = None


@dataclass(frozen=True)
class FireStep:
    attackers: tuple[str, ...]
    target: str
    battery: str
    guns: int | None = None
    aim: Aim = Aim.HULL
    aim_battery: str = ""
    aim_guns: int = 1
    vital: int = 0
    dodge: Figure | None = None
    rolled: Rolled | None = None


@dataclass(frozen=True)
class MoveStep:
    ship: str
    turn: int = 0
    speed: int | None = None  # None keeps the present one, as for the stance
    stance: Stance | None = None


@dataclass(frozen=True)
class RepairStep:
    ship: str
    job: Job
    rolled: Rolled | None = None


@dataclass(frozen=True)
class BackupStep:
    ship: str
    arc: Arc = Arc.FRONT
    rolled: Rolled | None = None


Step = FireStep | MoveStep | RepairStep | BackupStep
