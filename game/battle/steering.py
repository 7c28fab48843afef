"""Turning a wish into a legal course: the nearest one, holding course, and flying in formation."""

import math
from collections.abc import Sequence

from game.battle.course import Course
from game.battle.courses import flown_into, speeds, turn_limit, way_past_planets
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.rules.geometry import Point, bearing, fly, turn_between
from game.rules.movement import Stance
from game.rules.terrain import TerrainKind

# In judging how near two courses are, a point of speed counts as much as this many degrees of turn.
DEGREES_A_SPEED = 15


def nearest_course(snapshot: Snapshot, ship: Ship, turn: int, speed: int, stance: Stance) -> Course:
    """The legal course nearest to the one wished for. It may leave the map, but it misses planets if any can."""
    allowed = speeds(ship, stance)
    if not allowed:
        stance = Stance.STEADY
        allowed = speeds(ship, Stance.STEADY)
    limit = turn_limit(ship, stance)
    wish = Course(ship.id, max(-limit, min(limit, turn)), max(allowed[0], min(allowed[-1], speed)), stance)
    if not flown_into(snapshot, ship, wish, TerrainKind.PLANET):
        return wish
    others = [Course(ship.id, turn, speed, stance) for speed in allowed for turn in (*range(-limit, limit, 5), limit)]
    others.sort(key=lambda other: abs(other.turn - wish.turn) + DEGREES_A_SPEED * abs(other.speed - wish.speed))
    clear = (other for other in others if not flown_into(snapshot, ship, other, TerrainKind.PLANET))
    return next(clear, None) or way_past_planets(snapshot, ship) or wish


def held_course(snapshot: Snapshot, ship: Ship) -> Course:
    """The course straight on, at the same speed and in the same stance, as far as the rules allow."""
    return nearest_course(snapshot, ship, 0, ship.velocity.speed, ship.helm.stance)


def course_to(snapshot: Snapshot, ship: Ship, point: Point, stance: Stance) -> Course:
    """The legal course that ends nearest a point. A ship that cannot move turns toward it."""
    heading = ship.velocity.heading
    off_the_bow = turn_between(heading, bearing(ship.position, point))
    limit = turn_limit(ship, stance)
    # An arc's end lies at half its turn off the bow.
    turn = max(-limit, min(limit, round(2 * off_the_bow)))
    allowed = speeds(ship, stance) or speeds(ship, Stance.STEADY)
    speed = min(allowed, key=lambda speed: math.dist(point, fly(ship.position, heading, turn, speed)))
    return nearest_course(snapshot, ship, turn if speed else round(off_the_bow), speed, stance)


def in_formation(snapshot: Snapshot, ships: Sequence[Ship], lead: Course) -> list[Course]:
    """The courses by which each ship takes the lead's new heading, speed and stance, as far as it can."""
    heading = snapshot.ships[lead.ship].velocity.heading + lead.turn
    return [
        lead
        if ship.id == lead.ship
        else nearest_course(snapshot, ship, _turn_with(ship, heading, lead.turn), lead.speed, lead.stance)
        for ship in ships
    ]


def _turn_with(ship: Ship, heading: int, leads_turn: int) -> int:
    """The turn to a heading; a half circle goes the way that the lead goes."""
    turn = int(turn_between(ship.velocity.heading, heading))
    return 180 if turn == -180 and leads_turn > 0 else turn
