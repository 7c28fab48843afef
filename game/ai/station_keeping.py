"""How well a ship could keep to a piece of ground. A capital ship turns so wide that it must plan rounds ahead.

The best that it can do depends only on its handling and on how it lies to the middle, so that is worked out once, from
the last round back.
"""

from functools import lru_cache

import numpy as np

from game.ai.handling import Handling
from game.ai.navigation import spaced
from game.rules.scoring import Ground
from game.tactics.dice_tables import Floats
from game.tactics.poses import Poses, Reals, Whole

_ROUNDS_AHEAD = 10
# Each round counts for this much of the one before, since the fight may change the plan.
_FADING = 0.93
# A ship this far inside the rim counts as wholly in, and this far outside as wholly out.
_RIM = 1.0
# The tables reach this far to each side of the rim, in steps of distance and of bearing.
_BAND = 16
_UNITS_A_STEP = 0.5
_DEGREES_A_STEP = 7.5
# So many turns and speeds are tried.
_TURNS = 5
_SPEEDS = 6


def share_outside(apart: Reals, radius: float) -> Reals:
    """From 0 for a ship that is well inside a ground to 1 for one that is well outside."""
    return np.asarray((0.5 + (apart - radius) / (2 * _RIM)).clip(0, 1))


def rounds_outside(handling: Handling, poses: Poses, ground: Ground, rounds_left: int) -> Reals:
    """For each pose, the fewest of the next rounds that a ship need spend off the ground."""
    keeping = _station_keeping(handling, ground.radius)
    table = keeping.tables[min(_ROUNDS_AHEAD, rounds_left)]
    level = np.minimum(np.searchsorted(keeping.speeds, poses.speed), len(keeping.speeds) - 1)
    return keeping.read(table, level, poses.apart(*ground.position), poses.off_the_bow(*ground.position))


class StationKeeping:
    """The least time off a ground of one radius, for a ship of one handling.

    `tables` has, for each number of rounds left, the rounds spent outside as [speed, distance, bearing].
    """

    def __init__(self, handling: Handling, radius: float) -> None:
        self._nearest = max(0.0, radius - _BAND)
        self.speeds = np.array(spaced(handling.least_speed, handling.top_speed, _SPEEDS))
        distances = np.arange(self._nearest, radius + _BAND, _UNITS_A_STEP)
        apart, off = np.meshgrid(distances, np.arange(0, 181, _DEGREES_A_STEP), indexing="ij")

        # Every move from every pose, as [speed, turn, distance, bearing], with the middle of the ground at the origin.
        turns = np.linspace(-handling.turn_limit, handling.turn_limit, _TURNS).astype(np.intp)
        levels = np.arange(len(self.speeds))[:, None, None, None]
        ends = Poses(0 * apart, -apart, off, levels).flown(turns[:, None, None], self.speeds[levels])
        end_apart = ends.apart(0, 0)
        end_off = ends.off_the_bow(0, 0)
        within_reach = np.abs(self.speeds[:, None] - self.speeds) <= handling.speed_change

        self.tables: list[Floats] = [np.zeros((len(self.speeds), *apart.shape), np.float32)]
        for _ in range(_ROUNDS_AHEAD):
            later = self.read(self.tables[-1], levels, end_apart, end_off)
            by_speed = (share_outside(end_apart, radius) + _FADING * later).min(axis=1)
            self.tables.append(np.array([by_speed[speeds].min(axis=0) for speeds in within_reach], np.float32))

    def read(self, table: Floats, level: Whole, apart: Reals, off_the_bow: Reals) -> Reals:
        """A table's figures, blended between its steps."""
        row, past_row = _step((apart - self._nearest) / _UNITS_A_STEP, table.shape[1])
        column, past_column = _step(np.abs(off_the_bow) / _DEGREES_A_STEP, table.shape[2])
        nearer, further = (
            table[level, each, column] * (1 - past_column) + table[level, each, column + 1] * past_column
            for each in (row, row + 1)
        )
        return np.asarray(nearer * (1 - past_row) + further * past_row)


def _step(place: Reals, steps: int) -> tuple[Whole, Reals]:
    """The step of a table at or before each place, and how far past it the place is."""
    place = place.clip(0, steps - 1.001)
    step = place.astype(np.intp)
    return step, place - step


_station_keeping = lru_cache(maxsize=32)(StationKeeping)
