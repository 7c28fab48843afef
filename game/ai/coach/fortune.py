"""Each side's dice beside the exact odds of its volleys."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.battle.events import VolleyFired
from game.battle.history import Entry, standing
from game.rules.damage import Outcome
from game.rules.distributions import totals
from game.rules.odds import chance_of_effect, hit_odds, outcome_odds


class RollTotals(NamedTuple):
    """A sum over many rolls, beside what the odds of those same rolls gave."""

    actual: int = 0
    expected: float = 0.0
    variance: float = 0.0

    def plus(self, actual: int, chances: Iterable[tuple[int, float]]) -> "RollTotals":
        """The totals with one more roll, given what it came to and the chance of each value."""
        chances = list(chances)
        mean = sum(value * chance for value, chance in chances)
        variance = sum((value - mean) ** 2 * chance for value, chance in chances)
        return RollTotals(self.actual + actual, self.expected + mean, self.variance + variance)

    @property
    def deviations(self) -> float:
        """How many standard deviations the dice were above the odds."""
        return (self.actual - self.expected) / math.sqrt(self.variance) if self.variance > 1e-9 else 0.0


class Fortune(NamedTuple):
    """How one side's dice fell over all its volleys."""

    volleys: int = 0
    hits: RollTotals = RollTotals()
    damage: RollTotals = RollTotals()  # the totals of the damage dice that were thrown
    harm: RollTotals = RollTotals()  # volleys that did anything


def volleys_of(history: Sequence[Entry]) -> list[tuple[int, VolleyFired]]:
    """Each volley that stands, after the side that fired it."""
    volleys = []
    for place in standing(history):
        entry = history[place]
        for event in entry.events:
            if isinstance(event, VolleyFired):
                lead = entry.before.ships[event.plan.attacks[0].ship]
                volleys.append((lead.side, event))
    return volleys


def fortunes(volleys: Iterable[tuple[int, VolleyFired]]) -> list[Fortune]:
    """Each side's fortune. Every expectation is exact, from the plan that the volley was rolled by."""
    sides = [Fortune(), Fortune()]
    for side, volley in volleys:
        count, hits, damage, harm = sides[side]
        # The dice behind a result that a referee lowered are not for the players to see.
        if (roll := volley.damage) and not volley.lowered_from:
            damage = damage.plus(roll.total, totals(roll.request.code, roll.request.cap, roll.request.wild))
        chance = chance_of_effect(outcome_odds(volley.plan))
        harmed = volley.verdict.outcome is not Outcome.NONE
        sides[side] = Fortune(
            count + 1,
            hits.plus(volley.hits, enumerate(hit_odds(volley.plan))),
            damage,
            harm.plus(harmed, [(0, 1 - chance), (1, chance)]),
        )
    return sides
