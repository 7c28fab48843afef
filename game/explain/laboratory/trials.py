"""One shot rolled again and again through the real battle, beside its exact curve."""

from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass, field
from typing import NamedTuple

from game.battle.battle import Battle
from game.battle.events import VolleyFired
from game.battle.history import Entry
from game.battle.orders import Fire
from game.battle.snapshot import Snapshot
from game.battle.steps.walkthrough import turn_to_fire
from game.explain.score_curve import scores_from
from game.rules.damage import Outcome
from game.rules.odds import Odds, damage_totals, hit_odds, outcome_odds
from game.rules.plan import Plan, Shot

_REPORT_EVERY = 20


class Exact(NamedTuple):
    """The exact chance of each number of hits, each score and each outcome of a shot."""

    plan: Plan
    hits: dict[int, float]
    scores: dict[int, float]  # they add up to the chance that something hits
    outcomes: Odds


def exact_curves(plan: Plan) -> Exact:
    hits = dict(enumerate(hit_odds(plan)))
    damage = ((total, (1 - hits[0]) * likelihood) for total, likelihood in damage_totals(plan).items())
    return Exact(plan, hits, scores_from(plan, damage), outcome_odds(plan))


class Trial(NamedTuple):
    """One volley that was really rolled."""

    entry: Entry
    fired: VolleyFired


@dataclass
class TrialCounts:
    """How often each number of hits, each score and each outcome came up."""

    volleys: int = 0
    hits: Counter[int] = field(default_factory=Counter)
    scores: Counter[int] = field(default_factory=Counter)
    outcomes: Counter[Outcome] = field(default_factory=Counter)

    def add(self, fired: VolleyFired) -> None:
        self.volleys += 1
        self.hits[fired.hits] += 1
        self.outcomes[fired.verdict.outcome] += 1
        if fired.damage:
            bonus = fired.bonus.total if fired.bonus else 0
            hull = fired.hull.total if fired.hull else 0
            self.scores[fired.damage.total + bonus - hull] += 1

    def merge(self, other: "TrialCounts") -> None:
        self.volleys += other.volleys
        self.hits += other.hits
        self.scores += other.scores
        self.outcomes += other.outcomes


def roll_once(snapshot: Snapshot, shot: Shot, seed: int) -> Trial:
    """Fire a shot in a battle of its own, so that the snapshot's ships come to no harm."""
    battle = Battle(snapshot, seed)
    battle.do(turn_to_fire(shot))
    entry = battle.do(Fire(shot, at_any_odds=True))
    return Trial(entry, next(event for event in entry.events if isinstance(event, VolleyFired)))


def roll_many(snapshot: Snapshot, shot: Shot, seed: int, volleys: int) -> Generator[TrialCounts, None, None]:
    """Counts of a few volleys each, to be merged as they come."""
    for first in range(0, volleys, _REPORT_EVERY):
        counts = TrialCounts()
        for number in range(first, min(volleys, first + _REPORT_EVERY)):
            counts.add(roll_once(snapshot, shot, seed + number).fired)
        yield counts
