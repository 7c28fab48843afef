"""Where a volley's roll fell on the exact curve of all that it could have rolled."""

from functools import lru_cache
from typing import NamedTuple

from game.explain import words
from game.explain.bands import short_name
from game.explain.chances import scores_from
from game.explain.volleys.volley import Volley
from game.rules.damage import Outcome
from game.rules.distributions import totals, uncertain
from game.rules.odds import hit_odds, outcome_bands, volley_odds
from game.rules.rolls import Roll

# A roll is called lucky, or unlucky, if so good or so bad a one comes less often than this.
_NOTABLE = 0.25


class Zone(NamedTuple):
    """A stretch of the curve, which lasts until the next begins."""

    least: float
    name: str
    outcome: Outcome | None  # None for a hit, whatever it then does
    chance: float


class Luck(NamedTuple):
    axis: str
    chances: dict[int, float]  # of each value that can come up, rising
    zones: list[Zone]
    rolled: int
    bars: str  # a sentence on what each bar is

    @property
    def or_more(self) -> float:
        return self._share([chance for value, chance in self.chances.items() if value >= self.rolled])

    @property
    def or_less(self) -> float:
        return self._share([chance for value, chance in self.chances.items() if value <= self.rolled])

    def _share(self, chances: list[float]) -> float:
        return float(bool(chances)) if len(chances) in (0, len(self.chances)) else uncertain(sum(chances))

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
        if self.or_more < _NOTABLE and self.rolled < self.zones[1].least:
            return "High, but not enough."
        return "Yes." if self.or_more < _NOTABLE else "No, unlucky." if self.or_less < _NOTABLE else "No, it is usual."

    @property
    def rarity(self) -> tuple[str, str]:
        """The chance of the nearer tail, and its words."""
        chance, side = (self.or_more, "more") if self.or_more <= self.or_less else (self.or_less, "less")
        return words.percent(chance), f"{words.number(self.rolled)} or {side}"


@lru_cache(maxsize=8)
def luck_of(volley: Volley) -> Luck:
    return _of_damage(volley, volley.fired.damage) if volley.fired.damage else _of_a_miss(volley)


def _of_a_miss(volley: Volley) -> Luck:
    hits, (roll, *_) = hit_odds(volley.plan), volley.fired.hit_rolls
    request, misses = roll.request, hits[0] if hits[0] in (0, 1) and not any(hits[1:]) else uncertain(hits[0])
    zones = [Zone(-float("inf"), "Miss", Outcome.NONE, misses), Zone(1, "Hit", None, 1 - misses)]
    if (volley.plan.guns == 1 or misses == 1) and roll.answer.throws:
        zones[1] = zones[1]._replace(least=request.difficulty or 0)
        chances, bars = (
            dict(totals(request.code, request.cap, request.wild)),
            _bars(f"total of {words.code(request.code)}"),
        )
        return Luck("roll to hit", chances, zones, max(throw.total for throw in roll.answer.throws), bars)
    return Luck("hits", {n: chance for n, chance in enumerate(hits) if chance}, zones, 0, _bars("number of hits"))


def _bars(what: str) -> str:
    return f"Each bar is the exact chance of one {what}."


def _of_damage(volley: Volley, damage: Roll) -> Luck:
    plan, hits, pool = volley.plan, volley.fired.hits, damage.request.code
    defence, caps, wild = plan.defence, plan.caps, plan.wild_die
    odds = volley_odds(((hits, 1.0),), False, plan.damage, plan.bonus, defence, caps, wild)
    starts = [(-float("inf"), Outcome.NONE), *outcome_bands(defence)]
    zones = [Zone(least, short_name(outcome), outcome, odds.get(outcome, 0.0)) for least, outcome in starts]
    rolls = f"{words.code(pool)}{' and its bonus' if plan.bonus else ''}"
    chances = scores_from(plan, totals(pool, caps.damage, wild))
    if defence.hull_roll is None:
        return Luck("damage", chances, zones, volley.damage, _bars(f"total of {rolls}"))
    bars = _bars(f"margin of {rolls} over {words.code(defence.hull_roll)}")
    return Luck("margin", chances, zones, volley.verdict.excess, bars)
