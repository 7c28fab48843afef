"""Speed, turning and stances (section 4)."""

from enum import StrEnum

from game.rules.dice import Dice
from game.rules.scale import Scale

MOVES = 4
EVASION_PENALTY = 1


class Stance(StrEnum):
    STEADY = "steady"
    EVASIVE = "evasive"
    FULL_EVASIVE = "full-evasive"
    FLAT_OUT = "flat-out"


EVADING = frozenset({Stance.EVASIVE, Stance.FULL_EVASIVE})
FIRING = frozenset({Stance.STEADY, Stance.EVASIVE})


def top_speed(space: int, quarters_lost: int) -> int:
    """4.1: what is left of a ship's Space, rounded down, but at least 1 until all four quarters are gone."""
    if quarters_lost >= MOVES or not space:
        return 0
    return max(1, space * (MOVES - quarters_lost) // MOVES)


def speed_limit(top: int, stance: Stance) -> int:
    """The greatest speed in a stance: flat out, it is twice the top speed."""
    return 2 * top if stance is Stance.FLAT_OUT else top


def speed_change(space: int, scale: Scale) -> int:
    """4.2: the most that a ship changes its speed by in a round."""
    return space if scale is Scale.STARFIGHTER else (space + 1) // 2


def speeds_allowed(speed: int, limit: int, space: int, scale: Scale) -> range:
    """4.2: the speeds that the next move may have."""
    change = speed_change(space, scale)
    return range(min(limit, max(0, speed - change)), min(limit, speed + change) + 1)


def keeping_way_on(speeds: range, least_speed: int) -> range:
    """16.3: those of these speeds that are not below the least, or the fastest if all are."""
    return range(min(max(speeds.start, least_speed), speeds[-1]), speeds.stop)


def turn_limit(maneuverability: Dice, scale: Scale, stance: Stance) -> int:
    """4.3: the most degrees a ship turns in a round."""
    base, a_die, a_pip = (45, 30, 10) if scale is Scale.STARFIGHTER else (15, 15, 5)
    limit = min(180, base + a_die * maneuverability.dice + a_pip * maneuverability.pips)
    return limit // 2 if stance is Stance.FLAT_OUT else limit
