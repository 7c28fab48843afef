"""The random numbers of playouts, which every position shares."""

from enum import IntEnum, auto
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from game.tactics.dice_tables import Floats
from game.tactics.poses import Whole

_ROWS = 2003


class Draw(IntEnum):
    """What a number is drawn for."""

    FORM = auto()
    COMMAND = auto()
    STANCE = auto()
    SPEED = auto()
    STRAYING = auto()
    DODGE = auto()
    SHIELDS = auto()
    HITS = auto()
    ODD_HIT = auto()
    RESULT = auto()
    EFFECT = auto()
    DETAIL = auto()
    FLANKING = auto()
    TRACTOR = auto()
    REPAIR = auto()
    BACKUP = auto()


@lru_cache(maxsize=4)
def _tables(samples: int) -> tuple[Floats, Floats]:
    """Rows of uniform numbers and of normal ones. Each row is spread evenly, which lessens the noise."""
    even = (np.arange(samples) + 0.5) / samples
    normal = np.array([NormalDist().inv_cdf(share) for share in even])
    shuffled = np.random.default_rng(0).random((_ROWS, samples)).argsort(axis=1)
    return even[shuffled].astype(np.float32), normal[shuffled].astype(np.float32)


class Lots:
    """One round's numbers. Playout n of every position draws the same for the same purpose and ship.

    So two positions that are compared meet the same luck, and their difference is far less noisy than either.
    """

    def __init__(self, samples: int, round_number: int, sample: Whole) -> None:
        self._uniform, self._normal = _tables(samples)
        self.round = round_number
        self._sample = sample

    def _row(self, draw: Draw, key: tuple[int, ...]) -> int:
        # The hash of whole numbers is the same in every run.
        return hash((self.round, int(draw), *key)) % _ROWS

    def uniform(self, playouts: Whole, draw: Draw, *key: int) -> Floats:
        return np.asarray(self._uniform[self._row(draw, key), self._sample[playouts]])

    def normal(self, playouts: Whole, draw: Draw, *key: int) -> Floats:
        return np.asarray(self._normal[self._row(draw, key), self._sample[playouts]])

    def uniforms(self, draw: Draw, count: int) -> Floats:
        """A number for each of so many ships, as [s, playout]."""
        return self._for_each(self._uniform, draw, count)

    def normals(self, draw: Draw, count: int) -> Floats:
        return self._for_each(self._normal, draw, count)

    def _for_each(self, table: Floats, draw: Draw, count: int) -> Floats:
        return np.asarray(table[[self._row(draw, (each,)) for each in range(count)]].take(self._sample, axis=1))
