"""Many battles on one map, and how they came out."""

import math
import multiprocessing
import random
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple, TypeVar

from game.ai.matches import play
from game.battle.battle import Battle
from game.battle.events import VolleyFired
from game.battle.snapshot import Ending, Result
from game.content.specs import Goal, MapSpec

Record = Callable[[Battle, int], None]  # given each battle and its number, from 1
Task = TypeVar("Task")
Answer = TypeVar("Answer")

_Z_95 = 1.96


class Bout(NamedTuple):
    """One battle in brief."""

    result: Result
    rounds: int
    ran_out: bool  # it lasted to the round limit, and was settled there by value or by surviving
    volleys: int
    first_volley: int | None  # its round


class Tally(NamedTuple):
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

    def interval(self, side: int) -> tuple[float, float]:
        """For the share of all battles that a side wins."""
        return interval(self.wins[side], self.battles)


def interval(wins: int, battles: int) -> tuple[float, float]:
    """Wilson's 95% interval for a rate."""
    if not battles:
        return 0.0, 1.0
    middle = wins + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(wins * (battles - wins) / battles + _Z_95**2 / 4)
    whole = battles + _Z_95**2
    return max(0.0, (middle - spread) / whole), min(1.0, (middle + spread) / whole)


def seed_of(seed: int, number: int) -> int:
    """The seed of one battle of a run. Runs with neighbouring seeds share no battles."""
    return random.Random(f"{seed}/{number}").getrandbits(31)


def bout_of(battle: Battle) -> Bout:
    turn = battle.snapshot.turn
    assert turn.result is not None
    rounds = [e.before.turn.round for e in battle.history for event in e.events if isinstance(event, VolleyFired)]
    return Bout(turn.result, turn.round, _ran_out(battle), len(rounds), rounds[0] if rounds else None)


def _ran_out(battle: Battle) -> bool:
    snapshot = battle.snapshot
    result = snapshot.turn.result
    if result is None or result.ending is not Ending.OBJECTIVE or result.winner is None:
        return result is not None and result.ending is Ending.ROUND_LIMIT
    objective = snapshot.map.sides[result.winner].objective
    return objective is not None and objective.goal is Goal.SURVIVE


def _fight(spec: MapSpec, players: Sequence[str], seed: int, record: Record | None, number: int) -> Bout:
    battle = play(spec, players, seed_of(seed, number))
    if record:
        record(battle, number)
    return bout_of(battle)


def in_processes(work: Callable[[Task], Answer], tasks: Iterable[Task], jobs: int) -> Iterator[Answer]:
    """The answers in the tasks' order. One job starts no process."""
    if jobs == 1:
        yield from map(work, tasks)
        return
    # The workers ignore Ctrl+C, so that only the command itself answers it.
    pool = ProcessPoolExecutor(
        jobs, multiprocessing.get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN)
    )
    try:
        yield from pool.map(work, tasks)
    finally:
        pool.shutdown(cancel_futures=True)


def simulate(
    spec: MapSpec,
    players: Sequence[str],
    battles: int,
    seed: int,
    jobs: int = 1,
    progress: Callable[[int], None] | None = None,
    record: Record | None = None,
) -> Tally:
    """The same for any number of jobs. `progress` is told how many battles are done; `record` must be picklable."""
    bouts = []
    fight = partial(_fight, spec, tuple(players), seed, record)
    for bout in in_processes(fight, range(1, battles + 1), min(jobs, battles)):
        bouts.append(bout)
        if progress:
            progress(len(bouts))
    return Tally(tuple(bouts))
