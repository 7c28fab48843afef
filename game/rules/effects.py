"""What breaks on a damaged ship, and ionization (10.2 to 10.5)."""

from enum import StrEnum
from typing import NamedTuple

from game.rules.damage import Level, compound
from game.rules.dice import SIDES, Dice
from game.rules.ranges import Count

# How long each lasts, counted in ends of rounds, this one included.
IONIZED_ROUNDS = 2
FROZEN_ROUNDS = 3
DEAD_ROUNDS = 5


class Breakage(StrEnum):
    MANEUVERABILITY = "maneuverability"
    MOVES = "moves"
    ADRIFT = "adrift"
    GUN_DESTROYED = "gun-destroyed"
    GUN_INOPERABLE = "gun-inoperable"
    ARC_DESTROYED = "arc-destroyed"
    ARC_INOPERABLE = "arc-inoperable"
    ALL_INOPERABLE = "all-inoperable"
    HYPERDRIVE_DAMAGED = "hyperdrive-damaged"
    HYPERDRIVE_OUT = "hyperdrive-out"
    SHIELDS = "shields"
    IONIZED = "ionized"
    EXPLODES = "explodes"
    BREAKS_UP = "breaks-up"
    DESTROYED = "destroyed"


class Effect(NamedTuple):
    breakage: Breakage
    amount: Count = 0  # dice, Moves or ionized results


EFFECTS = {
    Level.LIGHT: (
        Effect(Breakage.MANEUVERABILITY, 1),
        Effect(Breakage.GUN_DESTROYED),
        Effect(Breakage.GUN_INOPERABLE),
        Effect(Breakage.HYPERDRIVE_DAMAGED),
        Effect(Breakage.SHIELDS, 1),
        Effect(Breakage.MOVES, 1),
    ),
    Level.HEAVY: (
        Effect(Breakage.MANEUVERABILITY, 2),
        Effect(Breakage.ARC_INOPERABLE),
        Effect(Breakage.ARC_DESTROYED),
        Effect(Breakage.HYPERDRIVE_DAMAGED),
        Effect(Breakage.SHIELDS, 2),
        Effect(Breakage.MOVES, 2),
    ),
    Level.SEVERE: (
        Effect(Breakage.ADRIFT),
        Effect(Breakage.EXPLODES),
        Effect(Breakage.HYPERDRIVE_OUT),
        Effect(Breakage.ALL_INOPERABLE),
        Effect(Breakage.BREAKS_UP),
        Effect(Breakage.DESTROYED),
    ),
}


def effect_of(condition: Level, roll: int, has_maneuver_dice: bool, has_shields: bool) -> Effect:
    """What an effect roll breaks (10.2). Rows 1 and 5 have another result for a ship with nothing to lose."""
    effect = EFFECTS[condition][roll - 1]
    if effect.breakage is Breakage.MANEUVERABILITY and not has_maneuver_dice:
        return Effect(Breakage.MOVES, effect.amount)
    if effect.breakage is Breakage.SHIELDS and not has_shields:
        return Effect(Breakage.IONIZED, effect.amount)
    return effect


def chance_of_loss(condition: Level, hit: Level) -> float:
    """The chance that a hit of this level destroys the ship at once, by compounding or the effect roll."""
    after = compound(condition, hit)
    if after is Level.DESTROYED:
        return 1.0
    return EFFECTS[after].count(Effect(Breakage.DESTROYED)) / SIDES


def results_to_freeze(listed_maneuverability: Dice, freeze_at: int) -> int:
    """How many ionized results freeze a ship (10.5)."""
    return max(listed_maneuverability.dice, freeze_at)
