"""Volleys: a die for each further hit, combining ships, and sampling a few guns (section 7, 14)."""

import sys

from game.rules.dice import Dice

# The least Command roll for each greatest number of ships in a volley.
COMBINE_LIMITS = ((20, sys.maxsize), (15, 24), (10, 5))


def volley_damage(weapon: Dice, hits: int, further_hit_dice: int) -> Dice:
    """7.1: three hits at 4D roll 6D."""
    return Dice(weapon.dice + further_hit_dice * (hits - 1), weapon.pips)


def ships_combined(command_roll: int) -> int:
    """7.3: the most ships that one volley may have."""
    return next((ships for least, ships in COMBINE_LIMITS if command_roll >= least), 1)


def guns_rolled(guns: int, sample: int | None) -> int:
    """14.3: how many of a lot's guns roll to hit. With no `sample`, all do."""
    return min(guns, sample) if sample else guns


def scaled_hits(hits: int, rolled: int, guns: int) -> int:
    """14.3: the hits of a whole lot, from those of its sample. 3 of 5 is 12 of 20; halves round up."""
    return (2 * hits * guns + rolled) // (2 * rolled)
