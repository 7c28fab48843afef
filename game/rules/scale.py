"""The two scales, and the die caps between them (1.4)."""

from enum import StrEnum
from typing import NamedTuple

from game.rules.dice import SIDES


class Scale(StrEnum):
    CAPITAL = "capital"
    STARFIGHTER = "starfighter"


class Caps(NamedTuple):
    to_hit: int = SIDES
    dodge: int = SIDES
    damage: int = SIDES
    hull: int = SIDES


_UNCAPPED = Caps()
_CAPS = {
    (Scale.CAPITAL, Scale.STARFIGHTER): Caps(to_hit=3, hull=3),
    (Scale.STARFIGHTER, Scale.CAPITAL): Caps(dodge=2, damage=3),
}


def caps(weapon: Scale, target: Scale) -> Caps:
    return _CAPS.get((weapon, target), _UNCAPPED)
