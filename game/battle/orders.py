"""All that people, the computer, lessons and a referee may ask of a battle."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ParamSpec

from game.battle.components import Boost, Component
from game.battle.course import Course
from game.battle.snapshot import Phase
from game.content.specs import ShipSpec
from game.rules.damage import Outcome
from game.rules.geometry import Arc
from game.rules.plan import Shot
from game.rules.ranges import Serial, ShipId, Side, Total
from game.rules.repairs import Job
from game.rules.rule_set import RuleSet

Arguments = ParamSpec("Arguments")


class Refused(Exception):
    """The rules forbid an order. `reason` is a sentence for the player, and `rule` a section of the rulebook."""

    def __init__(self, reason: str, rule: str = "") -> None:
        super().__init__(reason, rule)
        self.reason = reason
        self.rule = rule

    def __str__(self) -> str:
        return self.reason


def refusal(check: Callable[Arguments, object], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Refused | None:
    """Why a check refuses, or None if it passes."""
    try:
        check(*args, **kwargs)
    except Refused as refused:
        return refused
    return None


@dataclass(frozen=True, slots=True)
class Advance:
    """Make the rolls between phases and begin the next."""


@dataclass(frozen=True, slots=True)
class Move:
    """Courses that are flown at once, where groups move in turn."""

    courses: tuple[Course, ...]  # for any of the acting group's ships; its turn ends when all have moved


@dataclass(frozen=True, slots=True)
class Plot:
    """A side's courses for the round, one for each of its ships, where orders are together (16.1)."""

    side: Side
    courses: tuple[Course, ...]


@dataclass(frozen=True, slots=True)
class Fire:
    """A shot by ships of the acting group."""

    shot: Shot
    volleys: Serial = 1  # for guns that fire singly; it stops early when the shot can no longer be taken
    at_worst: Outcome | None = None  # a referee's mercy: a worse level is lowered to this outcome
    at_any_odds: bool = False  # it is fired even if it is a long shot (16.7)


@dataclass(frozen=True, slots=True)
class EndTurn:
    """The acting group fires no more this round."""


@dataclass(frozen=True, slots=True)
class Concede:
    side: Side


@dataclass(frozen=True, slots=True)
class AgreeDraw:
    """Both sides end the battle as a draw."""


@dataclass(frozen=True, slots=True)
class SpendForcePoint:
    """A character's own codes are doubled for the rest of the round (15.5)."""

    ship: ShipId
    character: str


@dataclass(frozen=True, slots=True)
class SetBoosts:
    """Replace a ship's named modifiers."""

    ship: ShipId
    boosts: tuple[Boost, ...]


@dataclass(frozen=True, slots=True)
class GiveTurn:
    """A ship's group acts now, in this phase, as if it had not yet moved or fired."""

    ship: ShipId
    phase: Phase
    command_roll: Total | None = None  # None keeps the group's own


@dataclass(frozen=True, slots=True)
class EditShip:
    """Replace components. With `Presence`, this removes a ship or brings in a reserve."""

    ship: ShipId
    components: tuple[Component, ...]


@dataclass(frozen=True, slots=True)
class AddShip:
    side: Side
    spec: ShipSpec


@dataclass(frozen=True, slots=True)
class RepairNow:
    """Try a repair or a backup shield without waiting for the round's end."""

    ship: ShipId
    repair: Job | None = None
    backup: Arc | None = None


@dataclass(frozen=True, slots=True)
class SetRules:
    """Play on under other rules."""

    rules: RuleSet


@dataclass(frozen=True, slots=True)
class TakeBack:
    """Return to just before an earlier order. The dice go on, so what is rolled again is rolled afresh."""

    entry: Serial  # its place in the history


@dataclass(frozen=True, slots=True)
class Reroll:
    """One roll of the next order, which would have harmed this ship, is thrown afresh. The others stand."""

    ship: ShipId
    roll: Serial  # its number


RefereeOrder = SetBoosts | GiveTurn | EditShip | AddShip | RepairNow | SetRules | TakeBack | Reroll
Order = Advance | Move | Plot | Fire | EndTurn | Concede | AgreeDraw | SpendForcePoint | RefereeOrder
