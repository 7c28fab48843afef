"""Where a volley's roll fell on the exact curve of all that it could have rolled."""

import math
from functools import lru_cache
from typing import NamedTuple

from game.explain import words
from game.explain.bands import brief_outcome
from game.explain.score_curve import scores_from
from game.explain.volleys.account import VolleyAccount
from game.rules.characters import points_worth
from game.rules.damage import Outcome
from game.rules.distributions import complement, totals, uncertain
from game.rules.odds import hit_odds, outcome_bands, volley_odds
from game.rules.rolls import Roll

# A roll is called lucky, or unlucky, if so good or so bad a one comes less often than this.
_NOTABLE = 0.25


class CurveStretch(NamedTuple):
    """A stretch of the curve, which lasts until the next begins."""

    least: float
    name: str
    outcome: Outcome | None  # None for a hit, whatever it then does
    chance: float


class Luck(NamedTuple):
    """The curve of one roll, and the value that came up."""

    axis: str  # what the values are
    chances: dict[int, float]  # of each value that can come up, rising
    zones: list[CurveStretch]  # the first is of what does nothing
    rolled: int
    each_bar: str  # "total of 19D"

    @property
    def or_more(self) -> float:
        """The chance of what was rolled, or more."""
        return self._total([chance for value, chance in self.chances.items() if value >= self.rolled])

    @property
    def or_less(self) -> float:
        """The chance of what was rolled, or less."""
        return self._total([chance for value, chance in self.chances.items() if value <= self.rolled])

    def _total(self, chances: list[float]) -> float:
        """The sum of some of the curve's chances, which is exactly 0 or 1 only for none or all of them."""
        if not chances:
            return 0.0
        return 1.0 if len(chances) == len(self.chances) else uncertain(sum(chances))

    @property
    def question(self) -> str:
        return f"Was {words.number(self.rolled)} lucky?"

    @property
    def answer(self) -> str:
        if self.rolled not in self.chances:
            return "These dice cannot give it."
        if self.zones[0].chance == 1:
            return "It does not matter: no roll was enough."
        if len(self.chances) == 1:
            return "No: it was certain."
        if self.or_more < _NOTABLE:
            return "High, but not enough." if self.rolled < self.zones[1].least else "Yes."
        return "No, unlucky." if self.or_less < _NOTABLE else "No, it is usual."

    @property
    def rarity(self) -> tuple[str, str]:
        """The chance of the nearer tail, and that tail in words, as in ("4.1%", "80 or more")."""
        if self.or_more <= self.or_less:
            return words.percent(self.or_more), f"{words.number(self.rolled)} or more"
        return words.percent(self.or_less), f"{words.number(self.rolled)} or less"


@lru_cache(maxsize=8)
def luck_of(volley: VolleyAccount) -> Luck:
    """The luck of a volley's damage roll or, where there is none to show, of its rolls to hit."""
    if volley.fired.damage and not volley.dice_are_private:
        return _luck_of_damage(volley, volley.fired.damage)
    return _luck_of_hitting(volley)


def _bought(roll: Roll) -> int:
    """What Character Points added to a roll, which is no luck of its own dice."""
    return points_worth(roll.answer.point_faces, roll.request.cap)


def _luck_of_hitting(volley: VolleyAccount) -> Luck:
    counts = hit_odds(volley.plan)
    all_miss = 1.0
    if any(counts[1:]):
        all_miss = uncertain(counts[0]) if counts[0] else 0.0
    miss = CurveStretch(-math.inf, "Miss", Outcome.NONE, all_miss)
    hit = CurveStretch(1, "Hit", None, complement(all_miss))
    roll = volley.fired.hit_rolls[0]
    request = roll.request
    # Where the number of hits says little, one gun's dice say more.
    if (volley.plan.guns == 1 or all_miss == 1) and roll.answer.throws:
        return Luck(
            "roll to hit",
            dict(totals(request.code, request.cap, request.wild)),
            [miss, hit._replace(least=request.difficulty or 0)],
            max(throw.total for throw in roll.answer.throws) - _bought(roll),
            f"total of {words.code(request.code)}",
        )
    chances = {hits: chance for hits, chance in enumerate(counts) if chance}
    return Luck("hits", chances, [miss, hit], volley.fired.hits, "number of hits")


def _luck_of_damage(volley: VolleyAccount, damage: Roll) -> Luck:
    plan = volley.plan
    defence = plan.defence
    pool = damage.request.code
    certain_hits = ((volley.fired.hits, 1.0),)
    odds = volley_odds(certain_hits, None, plan.blow)
    starts = [(-math.inf, Outcome.NONE), *outcome_bands(defence)]
    zones = [CurveStretch(least, brief_outcome(outcome), outcome, odds.get(outcome, 0.0)) for least, outcome in starts]
    dice = f"{words.code(pool)} and its bonus" if plan.bonus else words.code(pool)
    chances = scores_from(plan, totals(pool, plan.caps.damage, plan.wild_die))
    if defence.hull_roll is None:
        return Luck("damage", chances, zones, volley.damage - _bought(damage), f"total of {dice}")
    each_bar = f"margin of {dice} over {words.code(defence.hull_roll)}"
    return Luck("margin", chances, zones, volley.verdict.excess - _bought(damage), each_bar)
