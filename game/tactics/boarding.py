"""The chance that a capital ship would be captured if ion fire froze it this round (12.3)."""

import math

from game.battle.components import Ionization
from game.battle.courses import flown
from game.battle.ship import Ship
from game.battle.snapshot import Phase, Snapshot
from game.battle.steering import course_to
from game.rules.effects import FROZEN_ROUNDS
from game.rules.geometry import ahead
from game.rules.movement import Stance

# The chance, by the moves that a heavier enemy needs to come alongside: none, one and two.
_BY_MOVES_NEEDED = (0.97, 0.8, 0.5)
# Before the moves it is not known where either will be. This is for an enemy within so many moves.
_BEFORE_MOVING = 0.5
_NEAR_MOVES = 2.5


def boarding_chance(snapshot: Snapshot, ship: Ship) -> float:
    """It is 0 before the moves for a ship that is frozen already, since each course to it is then weighed by itself."""
    if not ship.capital:
        return 0.0
    frozen = ship._replace(ionization=Ionization(frozen=ship.ionization.frozen or FROZEN_ROUNDS))
    boarders = [enemy for enemy in snapshot.enemies(ship.side) if enemy.can_capture(frozen)]
    if snapshot.turn.phase is not Phase.FIRE:
        near = any(math.dist(enemy.position, ship.position) < _NEAR_MOVES * enemy.top_speed for enemy in boarders)
        return _BEFORE_MOVING if near and not ship.frozen else 0.0
    return max((_chance_for(snapshot, enemy, frozen) for enemy in boarders), default=0.0)


def _chance_for(snapshot: Snapshot, boarder: Ship, frozen: Ship) -> float:
    """A frozen ship flies straight on, so the boarder steers for where it will be."""
    heading, speed = frozen.velocity
    moves_left = min(frozen.ionization.frozen - 1, snapshot.map.rounds - snapshot.turn.round)
    for moves, chance in enumerate(_BY_MOVES_NEEDED[: moves_left + 1]):
        meeting = ahead(frozen.position, heading, moves * speed)
        arriving = boarder
        for _ in range(moves):
            arriving = flown(arriving, course_to(snapshot, arriving, meeting, Stance.STEADY))
        if math.dist(arriving.position, meeting) <= snapshot.rules.capture_range:
            return chance
    return 0.0
