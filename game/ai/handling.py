"""The limits within which a ship flies steady, for planning moves beyond the next."""

from typing import NamedTuple

import numpy as np

from game.battle.courses import turn_limit
from game.battle.ship import Ship
from game.rules.movement import Stance, speed_change
from game.tactics.poses import Poses, Reals


class Handling(NamedTuple):
    """How fast a ship may turn, speed up and slow down, and between which speeds it flies."""

    turn_limit: int
    speed_change: int
    least_speed: int  # at which it holds ground
    top_speed: int

    def steered(self, poses: Poses, turn: Reals, speed: Reals) -> Poses:
        """The ends of the moves that come nearest to these turns and speeds."""
        speed = np.clip(speed, poses.speed - self.speed_change, poses.speed + self.speed_change)
        speed = np.clip(speed, self.least_speed, self.top_speed)
        turn = np.clip(turn, -self.turn_limit, self.turn_limit)
        return poses.flown(turn.astype(np.intp), speed.astype(np.intp))


def handling_of(ship: Ship) -> Handling:
    change = speed_change(ship.ship_class.space, ship.ship_class.scale)
    top_speed = 0 if ship.held else ship.top_speed
    return Handling(turn_limit(ship, Stance.STEADY), change, min(top_speed, max(1, ship.least_speed)), top_speed)
