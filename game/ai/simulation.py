"""Many battles on one map, and how they came out."""

import math
import random
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from game.ai.matches import play
from game.ai.processes import in_processes
from game.battle.battle import Battle
from game.battle.components import Fate
from game.battle.events import VolleyFired
from game.battle.score import score
from game.battle.snapshot import Ending, Result
from game.content.specs import Goal, MapSpec

Recorder = Callable[[Battle, int], None]  # given each battle and its number, from 1

Z_95 = 1.96  # standard errors either side of a 95% interval


class Bout(NamedTuple):
    """One battle in brief."""

    result: Result
    rounds: int
    ran_out: bool  # it lasted to the round limit, and was settled there by value or by surviving
    volleys: int
    scores: tuple[int, int] = (0, 0)  # where the rules keep them
    prizes: int = 0  # taken by either side


class Tally(NamedTuple):
    """A run of battles, and the figures that sum it up."""

    bouts: tuple[Bout, ...]

    @property
    def battles(self) -> int:
        return len(self.bouts)

    @property
    def wins(self) -> tuple[int, int]:
        winners = [bout.result.winner for bout in self.bouts]
        return winners.count(0), winners.count(1)

    @property
    def draws(self) -> int:
        return self.battles - sum(self.wins)

    @property
    def rounds_mean(self) -> float:
        return sum(bout.rounds for bout in self.bouts) / self.battles

    @property
    def round_limit_share(self) -> float:
        return sum(bout.ran_out for bout in self.bouts) / self.battles

    @property
    def volleys(self) -> int:
        return sum(bout.volleys for bout in self.bouts)

    @property
    def prizes(self) -> int:
        return sum(bout.prizes for bout in self.bouts)

    def score_mean(self, side: int) -> float:
        return sum(bout.scores[side] for bout in self.bouts) / self.battles

    def interval(self, side: int) -> tuple[float, float]:
        """The 95% interval for the share of all battles that a side wins."""
        return interval(self.wins[side], self.battles)


def interval(wins: int, battles: int) -> tuple[float, float]:
    """Wilson's 95% interval for a rate."""
    if not battles:
        return 0.0, 1.0
    middle = wins + Z_95**2 / 2
    spread = Z_95 * math.sqrt(wins * (battles - wins) / battles + Z_95**2 / 4)
    whole = battles + Z_95**2
    return max(0.0, (middle - spread) / whole), min(1.0, (middle + spread) / whole)


def seed_of(seed: int, number: int) -> int:
    """The seed of one battle of a run. Runs with neighbouring seeds share no battles."""
    return random.Random(f"{seed}/{number}").getrandbits(31)


def bout_of(battle: Battle) -> Bout:
    """A finished battle in brief."""
    turn = battle.snapshot.turn
    assert turn.result is not None
    volleys = sum(isinstance(event, VolleyFired) for entry in battle.history for event in entry.events)
    ran_out = _ran_out(turn.result, battle.start.map)
    scores = score(battle.snapshot, 0), score(battle.snapshot, 1)
    prizes = sum(ship.presence.fate is Fate.CAPTURED for ship in battle.snapshot.ships)
    return Bout(turn.result, turn.round, ran_out, volleys, scores, prizes)


def _ran_out(result: Result, spec: MapSpec) -> bool:
    if result.ending is Ending.OBJECTIVE and result.winner is not None:
        objective = spec.sides[result.winner].objective
        return objective is not None and objective.goal is Goal.SURVIVE
    return result.ending is Ending.ROUND_LIMIT


def _fight(spec: MapSpec, players: Sequence[str], seed: int, record: Recorder | None, number: int) -> Bout:
    battle = play(spec, players, seed_of(seed, number))
    if record:
        record(battle, number)
    return bout_of(battle)


def simulate(
    spec: MapSpec,
    players: Sequence[str],
    battles: int,
    seed: int,
    jobs: int = 1,
    progress: Callable[[int], None] | None = None,
    record: Recorder | None = None,
) -> Tally:
    """Play a map many times. The tally is the same for any number of jobs.

    `progress` is told how many battles are done. `record` must be picklable. Raises WorkerDied.
    """
    bouts = []
    fight = partial(_fight, spec, tuple(players), seed, record)
    with closing(in_processes(fight, range(1, battles + 1), min(jobs, battles))) as fought:
        for bout in fought:
            bouts.append(bout)
            if progress:
                progress(len(bouts))
    return Tally(tuple(bouts))
