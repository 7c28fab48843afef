"""The cadet's moves: it closes on the nearest enemy, with its shields toward it."""

import math
from collections.abc import Sequence

from game.ai.navigation import Navigator, fears_freezing
from game.battle.course import Course
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.battle.steering import course_to
from game.rules.geometry import Point, arc_toward, fly
from game.rules.movement import Stance
from game.rules.shields import spread


def courses_for(snapshot: Snapshot, ships: Sequence[Ship]) -> list[Course]:
    """A course for each of these ships of one side."""
    side = ships[0].side
    enemies = [enemy.position for enemy in snapshot.enemies(side)]
    fears_ion = fears_freezing(snapshot, side)
    return [_course(snapshot, ship, enemies, fears_ion) for ship in ships]


def _course(snapshot: Snapshot, ship: Ship, enemies: Sequence[Point], fears_ion: bool) -> Course:
    position = ship.position
    heading = ship.velocity.heading
    enemy = min(enemies, key=lambda enemy: math.dist(position, enemy), default=position)
    navigator = Navigator(snapshot, ship, fears_ion)
    goal = navigator.waypoint(enemy)
    course = course_to(snapshot, ship, goal, Stance.STEADY)
    if navigator.hazard(course):
        course = navigator.safest(goal)
    arc = arc_toward(fly(position, heading, course.turn, course.speed), heading + course.turn, enemy)
    split = spread(ship.shields.split.total, [arc])
    return course if ship.frozen or split == ship.shields.split else course._replace(split=split)
