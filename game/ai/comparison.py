"""One map fought under several rule sets with the same seeds, and what the battles say of each, with 95% intervals."""

import math
import statistics
from collections.abc import Generator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from game.ai.matches import play
from game.ai.processes import in_processes
from game.ai.simulation import Z_95, interval, seed_of
from game.battle.events import VolleyFired
from game.content.maps.other_rules import played_under
from game.content.specs import MapSpec
from game.rules.damage import Outcome
from game.rules.rule_set import RuleSet
from game.rules.targeting import AIMING_KINDS

# With fewer battles than this, an interval that rests on their spread cannot be trusted.
FEWEST_BATTLES = 10
_SEED = 1


class Fought(NamedTuple):
    """One battle in brief. Only the volleys of beams and missiles are counted."""

    winner: int | None
    rounds: int
    volleys: int
    idle_volleys: int
    rounds_of_fire: int
    idle_rounds: int  # those in which no volley did anything


class Measurement(NamedTuple):
    """A figure, and its 95% interval."""

    value: float
    low: float
    high: float

    def less(self, other: "Measurement") -> "Measurement":
        """The difference of two figures, with Newcombe's interval, which takes their battles to be independent."""
        difference = self.value - other.value
        below = math.hypot(self.value - self.low, other.high - other.value)
        above = math.hypot(self.high - self.value, other.value - other.low)
        return Measurement(difference, difference - below, difference + above)


def fight(spec: MapSpec, level: str, task: tuple[RuleSet, int]) -> Fought:
    """The battle of this number under these rules, with the computer at one level on both sides."""
    rules, number = task
    battle = play(played_under(spec, rules), (level, level), seed_of(_SEED, number))
    turn = battle.snapshot.turn
    assert turn.result is not None
    idle_by_round: dict[int, list[bool]] = {}
    for entry in battle.history:
        for event in entry.events:
            if isinstance(event, VolleyFired) and event.plan.defence.kind in AIMING_KINDS:
                idle_by_round.setdefault(entry.before.turn.round, []).append(event.verdict.outcome is Outcome.NONE)
    rounds = idle_by_round.values()
    return Fought(
        winner=turn.result.winner,
        rounds=turn.round,
        volleys=sum(map(len, rounds)),
        idle_volleys=sum(idle.count(True) for idle in rounds),
        rounds_of_fire=len(rounds),
        idle_rounds=len([idle for idle in rounds if all(idle)]),
    )


def fight_each(
    spec: MapSpec, level: str, tasks: Sequence[tuple[RuleSet, int]], jobs: int
) -> Generator[tuple[RuleSet, Fought], None, None]:
    """Play the battles, and yield each task's rules and its battle, in the tasks' order. Raises WorkerDied."""
    with closing(in_processes(partial(fight, spec, level), tasks, jobs)) as battles:
        for (rules, _), fought in zip(tasks, battles, strict=True):
            yield rules, fought


def length(battles: Sequence[Fought]) -> Measurement | None:
    """The mean number of rounds."""
    return _ratio([(battle.rounds, 1) for battle in battles], most=math.inf)


def wins(side: int | None, battles: Sequence[Fought]) -> Measurement:
    """The share of battles that a side won or, for None, that were drawn."""
    won = [battle.winner for battle in battles].count(side)
    return Measurement(won / len(battles), *interval(won, len(battles)))


def idle_volleys(battles: Sequence[Fought]) -> Measurement | None:
    """The share of volleys that did nothing."""
    return _share([(battle.idle_volleys, battle.volleys) for battle in battles])


def idle_rounds(battles: Sequence[Fought]) -> Measurement | None:
    """Of the rounds with any firing, the share in which it all did nothing."""
    return _share([(battle.idle_rounds, battle.rounds_of_fire) for battle in battles])


def _share(counts: Sequence[tuple[int, int]]) -> Measurement | None:
    """A share of many events. Its interval is never narrower than if each were independent of the others."""
    by_battle = _ratio(counts, most=1)
    if by_battle is None:
        return None
    low, high = interval(sum(part for part, _ in counts), sum(whole for _, whole in counts))
    return Measurement(by_battle.value, min(low, by_battle.low), max(high, by_battle.high))


def _ratio(counts: Sequence[tuple[int, int]], most: float) -> Measurement | None:
    """The sum of each battle's first count over the sum of its second; None if the second is always 0.

    The interval comes from the spread between battles, since the volleys of one battle are far from independent.
    """
    wholes = sum(whole for _, whole in counts)
    if not wholes:
        return None
    value = sum(part for part, _ in counts) / wholes
    spread = statistics.stdev(part - value * whole for part, whole in counts)
    margin = _t_95(len(counts) - 1) * spread * math.sqrt(len(counts)) / wholes
    return Measurement(value, max(0, value - margin), min(most, value + margin))


def _t_95(freedom: int) -> float:
    """Student's t for a 95% interval, by Fisher's expansion. From 9 degrees of freedom it is right to two decimals."""
    z = Z_95
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
