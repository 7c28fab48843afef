"""How the computer allows for ships that have yet to arrive, as far as it knows of them (17.1)."""

import math

import numpy as np

from game.ai.navigation import Navigator, fears_freezing
from game.ai.upkeep import with_standing_orders
from game.battle.course import Course
from game.battle.score import ground_in_play
from game.battle.ship import Ship
from game.rules.geometry import arc_toward, fly
from game.tactics.poses import Poses, Reals
from game.tactics.stakes import Stakes

# An arrival further off than this many rounds changes nothing yet.
_FORESIGHT = 3
# An enemy's arrival is dangerous within this distance, and at its very place costs this share of a ship's stake.
_DANGER_RADIUS = 25
_DANGER = 0.15


def _rounds_until(stakes: Stakes, ship: Ship) -> int:
    return max(1, (ship.arrival.round or 0) - stakes.snapshot.turn.round)


def help_coming(stakes: Stakes, side: int) -> float:
    """The stake that will soon join a side, less the enemy's. With help near it should wait, and otherwise press."""

    def soon(whose: int) -> float:
        waits = [(stakes.points[ship.id], _rounds_until(stakes, ship)) for ship in stakes.snapshot.arriving(whose)]
        return sum(points for points, rounds in waits if rounds <= min(_FORESIGHT, stakes.rounds_left))

    return soon(side) - soon(1 - side)


def danger_of_arrivals(stakes: Stakes, ship: Ship, poses: Poses) -> Reals:
    """What it costs to end a move where stronger enemies are about to drop out of hyperspace."""
    own = stakes.points[ship.id]
    danger = np.zeros(len(poses.x))
    for enemy in stakes.snapshot.arriving(1 - ship.side):
        rounds = _rounds_until(stakes, enemy)
        if rounds <= min(_FORESIGHT, stakes.rounds_left):
            nearness = np.maximum(0, 1 - poses.apart(*enemy.position) / _DANGER_RADIUS)
            danger += _DANGER * min(own, stakes.points[enemy.id]) * nearness / rounds
    return danger


def course_with_no_enemy(stakes: Stakes, ship: Ship) -> Course:
    """With no enemy on the map, a ship makes for ground or else for the middle, with its shields to any arrival."""
    snapshot = stakes.snapshot
    middle = (snapshot.map.size[0] / 2, snapshot.map.size[1] / 2)
    grounds = [ground.position for ground in ground_in_play(snapshot.map, snapshot.rules)]
    goal = min(grounds, key=lambda place: math.dist(place, ship.position), default=middle)
    navigator = Navigator(snapshot, ship, fears_freezing(snapshot, ship.side))
    course = navigator.safest(navigator.waypoint(goal))
    end = fly(ship.position, ship.velocity.heading, course.turn, course.speed)
    expected = [enemy.position for enemy in snapshot.arriving(1 - ship.side)]
    threat = min(expected, key=lambda place: math.dist(place, end), default=end)
    return with_standing_orders(stakes, course, arc_toward(end, ship.velocity.heading + course.turn, threat))
