"""The chance of winning. A draw counts as half a win."""

import math
from collections.abc import Generator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from game.ai.coach.playouts.rounds import Playouts, play_out
from game.ai.coach.position import BattlePosition
from game.rules.rule_set import RuleSet
from game.tactics.dice_tables import Floats

Returned = TypeVar("Returned")

# The playouts' log-odds are divided by 1, and by this times the square of the rounds that they still last, since
# their model is coarser than the game and its errors build on each other.
# `python -m tests.benchmarks.calibration fit` fits such a figure. docs/coach.md says how these two were set.
_DOUBT_IN_TURN = 0.005
_DOUBT_TOGETHER = 0.02


class WinChance(NamedTuple):
    """The chance of winning from one position, with the playouts that it came from."""

    chance: float  # the first side's
    won: Floats  # each playout's result, as [playout, snapshot of the position]; empty once the battle is over

    def of(self, side: int) -> float:
        return 1 - self.chance if side else self.chance


def doubt_under(rules: RuleSet) -> float:
    """Playouts are further from real play where each side must guess at the other's plot."""
    return _DOUBT_TOGETHER if rules.orders_together else _DOUBT_IN_TURN


def calibrated(playouts: Playouts, doubt: float) -> float:
    """The first side's chance, from the share of playouts that it won."""
    # Half a win and half a loss are added, since no number of playouts proves a result certain.
    wins, losses = float(playouts.won.sum()) + 0.5, float((1 - playouts.won).sum()) + 0.5
    return 1 / (1 + math.pow(losses / wins, 1 / (1 + doubt * float(playouts.rounds.mean()) ** 2)))


def estimates(positions: Sequence[BattlePosition]) -> Generator[float, None, list[WinChance]]:
    """Find the chance of winning from each position, yielding the share of the work that is done."""
    undecided = [each for each in positions if not each.snapshots[0].turn.result]
    played = iter((yield from play_out(undecided)))
    found = []
    for position in positions:
        if result := position.snapshots[0].turn.result:
            chance = 0.5 if result.winner is None else 1.0 - result.winner
            found.append(WinChance(chance, won=np.zeros((0, 1), np.float32)))
        else:
            playouts = next(played)
            chance = calibrated(playouts, doubt_under(position.snapshots[0].rules))
            found.append(WinChance(chance, playouts.won.reshape(-1, len(position.snapshots))))
    return found


def noise_between(first: WinChance, second: WinChance) -> float:
    """The standard error of the difference of two chances, whose playouts have met the same luck."""
    differences = first.won - second.won
    error = float(differences.std()) / math.sqrt(differences.size)
    # The playouts of one snapshot share its dice and its enemy plot, so the snapshots' own spread may be the greater.
    # Like plots are side by side, and were not drawn by lot, so it is taken between neighbours.
    by_snapshot = differences.mean(axis=0)
    if len(by_snapshot) > 1:
        error = max(error, math.sqrt(float(np.mean(np.diff(by_snapshot) ** 2)) / 2 / len(by_snapshot)))
    # Calibration has shrunk the difference, and its noise with it.
    raw = abs(float(differences.mean()))
    return error * min(1.0, abs(first.chance - second.chance) / raw) if raw else error


def finished(steps: Generator[float, None, Returned]) -> Returned:
    """Run work that reports its progress to its end, and return its result."""
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            result: Returned = stop.value
            return result
