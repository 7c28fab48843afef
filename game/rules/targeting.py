"""The targeting chart, damaged systems and counter-battery fire (section 9)."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from game.rules.damage import Level
from game.rules.dice import NO_DICE, Dice
from game.rules.weapons import GUN_DESTROYED, GUN_INOPERABLE, Kind

VITAL_PENALTY = 2
AIMING_KINDS = frozenset({Kind.BEAM, Kind.MISSILE})


class Aim(StrEnum):
    HULL = "hull"
    ENGINES = "engines"
    MANEUVER = "maneuver"
    FIRE_CONTROL = "fire-control"
    WEAPONS = "weapons"
    COMMAND = "command"


# The aims that name a system with a level of its own.
SYSTEMS = (Aim.ENGINES, Aim.MANEUVER, Aim.FIRE_CONTROL, Aim.COMMAND)


class ChartRow(NamedTuple):
    """All three are numbers of dice."""

    penalty: int = 0
    bonus: int = 0  # if the hit penetrates
    damage_penalty: int = 0


_CHART = {
    Aim.HULL: ChartRow(),
    Aim.ENGINES: ChartRow(2),
    Aim.MANEUVER: ChartRow(3, bonus=1),
    Aim.FIRE_CONTROL: ChartRow(4, bonus=2),
    Aim.WEAPONS: ChartRow(3),
    Aim.COMMAND: ChartRow(4),
}
_AT_MISSILES = ChartRow(2, damage_penalty=1)


def chart_row(aim: Aim, battery_aimed_at: Kind | None = None) -> ChartRow:
    return _AT_MISSILES if aim is Aim.WEAPONS and battery_aimed_at is Kind.MISSILE else _CHART[aim]


def system_code(listed: Dice, level: Level) -> Dice:
    """Maneuverability or fire control, once its system is damaged (9.5)."""
    return NO_DICE if level is Level.DESTROYED else listed.less(level)


def command_code(listed: Dice, level: Level) -> Dice:
    return listed.less(min(level, Level.SEVERE))


def can_aim(command: Level) -> bool:
    return command < Level.SEVERE


def guns_named(damage: Sequence[int], bearing: Sequence[int]) -> list[int]:
    """A battery's working guns, in the order that counter-battery fire names them (9.6)."""
    facing = set(bearing)
    working = (gun for gun, points in enumerate(damage) if points < GUN_INOPERABLE)
    return sorted(working, key=lambda gun: (gun not in facing, damage[gun]))


def deal_points(damage: Sequence[int], named: Sequence[int], points: int) -> tuple[int, ...]:
    """The battery's damage after points are dealt to the named guns, one at a time in turn (9.6)."""
    after = list(damage)
    for _ in range(GUN_DESTROYED):
        for gun in named:
            if points and after[gun] < GUN_DESTROYED:
                after[gun] += 1
                points -= 1
    return tuple(after)
