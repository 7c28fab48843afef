"""The targeting chart, damaged systems and counter-battery fire (section 9)."""

from collections.abc import Sequence
from enum import StrEnum

from game.rules.damage import Level
from game.rules.dice import NO_DICE, Dice
from game.rules.movement import MOVES
from game.rules.rule_set import ChartRow, RuleSet
from game.rules.weapons import GUN_DESTROYED, GUN_INOPERABLE, Kind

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


_PLAIN_SHOT = ChartRow()


def chart_row(aim: Aim, rules: RuleSet, battery_aimed_at: Kind | None = None) -> ChartRow:
    """An aim's row of the targeting chart. For guns, it depends on the kind of battery that is aimed at."""
    match aim:
        case Aim.HULL:
            return _PLAIN_SHOT
        case Aim.ENGINES:
            return rules.aim_engines
        case Aim.MANEUVER:
            return rules.aim_maneuver
        case Aim.FIRE_CONTROL:
            return rules.aim_fire_control
        case Aim.WEAPONS:
            return rules.aim_missiles if battery_aimed_at is Kind.MISSILE else rules.aim_beams
        case Aim.COMMAND:
            return rules.aim_command


def _loss(level: Level, losses: Sequence[int]) -> int:
    """What a level of damage costs, from a rule set's figures for light, heavy and severe."""
    return losses[min(level, Level.SEVERE) - 1] if level else 0


def system_code(listed: Dice, level: Level, losses: Sequence[int]) -> Dice:
    """Maneuverability or fire control, once its system is damaged (9.5)."""
    return NO_DICE if level is Level.DESTROYED else listed.less(_loss(level, losses))


def engine_quarters_lost(level: Level, rules: RuleSet) -> int:
    """The quarters of its Space that engine damage costs a ship (9.5)."""
    return MOVES if level is Level.DESTROYED else _loss(level, rules.engines_loss)


def command_code(listed: Dice, level: Level, rules: RuleSet) -> Dice:
    """Command, once the command centre is damaged. A destroyed one costs as much as a severely damaged one (9.5)."""
    return listed.less(_loss(level, rules.command_loss))


def can_aim(command: Level) -> bool:
    """Whether a ship may take aimed and vital shots, with its command centre at this level (9.5)."""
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
