"""Judging a damage roll by points or against a hull roll, and compounding levels (section 8, 10.1)."""

from bisect import bisect_right
from enum import IntEnum, StrEnum
from typing import Annotated, NamedTuple

from game.rules.dice import Dice
from game.rules.ranges import Percent, Points, Total, Within
from game.rules.rule_set import TABLE
from game.rules.weapons import Kind

# The least margin of each of the five bands of an opposed roll (8.2).
MARGIN_BANDS = (0, 4, 9, 13, 16)


class Level(IntEnum):
    """The condition of a ship or of one of its systems."""

    INTACT = 0
    LIGHT = 1
    HEAVY = 2
    SEVERE = 3
    DESTROYED = 4

    def __str__(self) -> str:
        return self.name.lower()


class Outcome(StrEnum):
    """What one volley did, before any compounding."""

    NONE = "none"
    SHIELDS = "shields"
    IONIZED = "ionized"
    LIGHT = "light"
    HEAVY = "heavy"
    SEVERE = "severe"
    DESTROYED = "destroyed"
    GUNS = "guns"
    HELD = "held"
    ION_1 = "ion-1"
    ION_2 = "ion-2"
    ION_3 = "ion-3"
    ION_4 = "ion-4"
    ION_DEAD = "ion-dead"


BAND_OUTCOMES = (Outcome.IONIZED, Outcome.LIGHT, Outcome.HEAVY, Outcome.SEVERE, Outcome.DESTROYED)
ION_OUTCOMES = (Outcome.ION_1, Outcome.ION_2, Outcome.ION_3, Outcome.ION_4, Outcome.ION_DEAD)
LEVEL_OF = {Outcome[level.name]: level for level in Level if level}
IONIZED_RESULTS = {Outcome.IONIZED: 1} | dict(zip(ION_OUTCOMES, (1, 2, 3, 4, 4), strict=True))


class Defence(NamedTuple):
    """All that a damage roll is judged against."""

    kind: Kind  # of the weapon
    shields: Points  # the struck arc's points that count: none that the weapon ignores, and none that are masked
    hull: Points  # the hull value in the comparison, after any vital location
    hull_value: Annotated[int, Within(1, 1_000_000)]  # the original, for percentages
    hull_roll: Dice | None  # None where damage is judged by points
    counter_battery: bool = False
    # The rule set's own numbers, so that a verdict and every cache of odds depend on nothing else.
    shield_limit: Points = TABLE.shield_limit
    hull_bands: tuple[Percent, Percent, Percent, Percent] = TABLE.hull_bands
    points_a_die: Annotated[int, Within(1, 100)] = TABLE.points_a_die
    damage_a_gun_point: Annotated[int, Within(1, 100)] = TABLE.damage_a_gun_point

    @property
    def percent_bands(self) -> tuple[int, ...]:
        """The least percentage of each of the five bands (8.1)."""
        return (1, *[top + 1 for top in self.hull_bands])


class Verdict(NamedTuple):
    """What a damage roll did, with the figures that led there."""

    outcome: Outcome
    excess: Total = 0  # over shields and hull (8.1), or the margin (8.2)
    shields_lost: Total = 0
    hull_damage: Total = 0
    hull_percent: Total = 0
    gun_points: Total = 0


def judge(defence: Defence, score: int) -> Verdict:
    """What a hit does. The score is the damage roll, less the hull roll if there is one."""
    return _by_points(defence, score) if defence.hull_roll is None else _opposed(defence, score)


def _by_points(defence: Defence, damage: int) -> Verdict:
    excess = damage - defence.shields - defence.hull
    if excess <= 0:
        return Verdict(Outcome.NONE, excess)
    shields_lost = min(excess, defence.shield_limit, defence.shields)
    hull_damage = excess - shields_lost
    # Rounded to the nearest whole number, halves up.
    percent = (200 * hull_damage + defence.hull_value) // (2 * defence.hull_value)
    band = bisect_right(defence.percent_bands, percent) - 1
    if defence.counter_battery and (gun_points := hull_damage // defence.damage_a_gun_point):
        return Verdict(Outcome.GUNS, excess, shields_lost, hull_damage, percent, gun_points)
    if band < 0 or defence.counter_battery:
        outcome = Outcome.SHIELDS if shields_lost else Outcome.NONE
    elif defence.kind is Kind.ION:
        outcome = ION_OUTCOMES[band]
    else:
        outcome = BAND_OUTCOMES[band]
    return Verdict(outcome, excess, shields_lost, hull_damage, percent)


def margin_band(margin: int) -> int:
    """The band that a margin falls in: 0 to 4, or -1 below the first."""
    return bisect_right(MARGIN_BANDS, margin) - 1


def _opposed(defence: Defence, margin: int) -> Verdict:
    band = margin_band(margin)
    if defence.counter_battery:
        gun_points = max(0, margin) // defence.damage_a_gun_point
        return Verdict(Outcome.GUNS if gun_points else Outcome.NONE, margin, gun_points=gun_points)
    if band < 0:
        return Verdict(Outcome.NONE, margin)
    if defence.kind is Kind.TRACTOR:
        return Verdict(Outcome.HELD, margin)
    if defence.kind is Kind.ION:
        return Verdict(ION_OUTCOMES[band], margin)
    if band == 0 and defence.shields:
        return Verdict(Outcome.SHIELDS, margin, defence.points_a_die)
    return Verdict(BAND_OUTCOMES[band], margin)


def penetrates(defence: Defence, score: int) -> bool:
    """Whether a hit earns its aim's bonus dice (9.2)."""
    if not defence.shields:
        return True
    if defence.hull_roll is None:
        return judge(defence, score).hull_damage > 0
    return margin_band(score) > 0


def compound(present: Level, hit: Level) -> Level:
    """10.1: the level after a further hit of light or worse."""
    if present is Level.SEVERE:
        return Level.DESTROYED
    if present is Level.HEAVY:
        return max(Level.SEVERE, hit)
    return max(present, hit)
