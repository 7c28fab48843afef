"""Staying on the map and off the planets, this round and in those to come."""

import math
from enum import IntEnum

from game.battle.course import Course
from game.battle.courses import flown_into, speeds, turn_limit, way_past_planets
from game.battle.ship import Ship
from game.battle.skills import piloting_terms
from game.battle.snapshot import Snapshot
from game.rules import movement
from game.rules.dice import NO_DICE
from game.rules.distributions import chance
from game.rules.effects import DEAD_ROUNDS, FROZEN_ROUNDS
from game.rules.geometry import (
    Edge,
    Point,
    ahead,
    along_arc,
    bearing,
    distance_to_segment,
    edge_crossed,
    fly,
    turn_between,
)
from game.rules.modifiers import code_of
from game.rules.movement import Stance
from game.rules.terrain import Terrain, TerrainKind
from game.rules.weapons import Kind

# How wide of a planet or a field a ship steers.
_BERTH = 3
# A later move that would pass this near a planet is taken to hit it.
_GRAZING = 0.5
# The most rounds that stopping or turning about may take.
_LOOK_AHEAD = 12
# An asteroid field is flown round by a ship that would strike something in it more often than this.
_RISKY = 0.3


class Hazard(IntEnum):
    """How near a course comes to losing its ship, the least first."""

    NONE = 0
    DRIFT = 1  # it would be lost if it were frozen now
    CORNERED = 2  # it could neither stop nor turn in time
    EDGE = 3
    PLANET = 4


def fears_freezing(snapshot: Snapshot, side: int) -> bool:
    """Whether the enemy has ion cannons."""
    classes = {id(ship.identity.ship_class): ship.identity.ship_class for ship in snapshot.enemies(side)}
    return any(battery.kind is Kind.ION for each in classes.values() for battery in each.batteries)


def chance_of_striking(ship: Ship, field: Terrain) -> float:
    """The chance that a ship hits something, in each round that it moves among these asteroids."""
    return 1 - chance(code_of(piloting_terms(ship)), field.difficulty, wild=ship.rules.wild_die)


def _rounds_adrift(snapshot: Snapshot, ship: Ship, fears_ion: bool) -> int:
    """How many moves a ship would fly straight on for, if it were frozen this round."""
    rounds = FROZEN_ROUNDS if ship.capital else 2
    if fears_ion:
        rounds = DEAD_ROUNDS
    return min(rounds - 1, max(0, snapshot.map.rounds - snapshot.turn.round))


def _just_beyond(ship: Ship, course: Course) -> Point:
    """A point just past the end of a course, which tells apart the headings of a ship at rest."""
    heading = ship.velocity.heading
    return ahead(fly(ship.position, heading, course.turn, course.speed), heading + course.turn, 1)


def spaced(low: int, high: int, most: int) -> list[int]:
    """Up to so many whole numbers, evenly from one to the other."""
    return sorted({round(low + (high - low) * step / (most - 1)) for step in range(most)})


class Navigator:
    """Judges one ship's courses. It may leave by `way_out`."""

    def __init__(self, snapshot: Snapshot, ship: Ship, fears_ion: bool, way_out: Edge | None = None) -> None:
        self._snapshot = snapshot
        self._ship = ship
        self._way_out = way_out
        self._drift = _rounds_adrift(snapshot, ship, fears_ion)
        self._rounds_left = min(_LOOK_AHEAD, snapshot.map.rounds - snapshot.turn.round)
        self._planets = [circle for circle in snapshot.map.terrain if circle.kind is TerrainKind.PLANET]
        (x, y) = ship.position
        (width, height) = snapshot.map.size
        to_planets = [math.dist(planet.position, ship.position) - planet.radius for planet in self._planets]
        # A ship that may not stop needs room to turn about in.
        least_turn = math.radians(movement.turn_limit(NO_DICE, ship.ship_class.scale, Stance.STEADY))
        self._turning_room = 2 * ship.least_speed / least_turn
        self._room = min(x, y, width - x, height - y, *to_planets)

    def hazard(self, course: Course) -> Hazard:
        """The worst that edges and planets could do to a ship on this course, in this round or later."""
        ship = self._ship
        if course.speed + max(course.speed * self._drift, self._turning_room) < self._room:
            return Hazard.NONE
        if self._planets and flown_into(self._snapshot, ship, course, TerrainKind.PLANET):
            return Hazard.PLANET
        end = fly(ship.position, ship.velocity.heading, course.turn, course.speed)
        if edge := edge_crossed(end, self._snapshot.map.size):
            return Hazard.NONE if edge is self._way_out else Hazard.EDGE
        heading = ship.velocity.heading + course.turn
        adrift = self._lost(end, ahead(end, heading, course.speed * self._drift))
        if not adrift and not self._lost(end, ahead(end, heading, self._turning_room)):
            return Hazard.NONE
        # A hit may cost it all its maneuverability before it moves again.
        turn = movement.turn_limit(NO_DICE, ship.ship_class.scale, Stance.STEADY)
        can_keep_off = any(self._can_keep_off(end, heading, course.speed, way) for way in (0, -turn, turn))
        if not can_keep_off:
            return Hazard.CORNERED
        return Hazard.DRIFT if adrift else Hazard.NONE

    def _lost(self, start: Point, end: Point) -> bool:
        """Whether a straight line ends off the map, or grazes a planet."""
        edge = edge_crossed(end, self._snapshot.map.size)
        if edge and edge is not self._way_out:
            return True
        return any(distance_to_segment(each.position, start, end) < each.radius + _GRAZING for each in self._planets)

    def _can_keep_off(self, point: Point, heading: int, speed: int, turn: int) -> bool:
        """Whether it stays on the map and off the planets, slowing and turning until it has stopped or come about."""
        ship_class, top = self._ship.ship_class, self._ship.top_speed
        least = self._ship.least_speed
        turned = 0
        for _ in range(self._rounds_left):
            allowed = movement.speeds_allowed(speed, top, ship_class.space, ship_class.scale)
            speed = movement.keeping_way_on(allowed, least).start
            if not speed or turned >= 180:
                return True
            start = point
            point = along_arc(point, heading, turn, speed)
            heading = heading + turn
            turned = turned + abs(turn)
            if self._lost(start, point):
                return False
        return True

    def safest(self, goal: Point) -> Course:
        """A legal course of the least hazard, and of those the one that ends nearest a point."""
        ship = self._ship
        limit = turn_limit(ship, Stance.STEADY)
        allowed = speeds(ship, Stance.STEADY)
        courses = [
            Course(ship.id, turn, speed)
            for speed in spaced(allowed[0], allowed[-1], 5)
            for turn in spaced(-limit, limit, 9)
        ]
        courses.sort(key=lambda course: math.dist(goal, _just_beyond(ship, course)))
        safest = next((course for course in courses if not self.hazard(course)), None) or min(courses, key=self.hazard)
        if self.hazard(safest) is Hazard.PLANET:
            return way_past_planets(self._snapshot, ship) or safest
        return safest

    def waypoint(self, goal: Point) -> Point:
        """The goal, or the point to make for first if a planet or a risky field lies in the way."""
        start = self._ship.position
        in_the_way = [circle for circle in self._snapshot.map.terrain if self._blocks(circle, goal)]
        if not in_the_way:
            return goal
        circle = min(in_the_way, key=lambda circle: math.dist(circle.position, start))
        to_middle = bearing(start, circle.position)
        apart = math.dist(start, circle.position)
        wide = math.degrees(math.asin(min(1, (circle.radius + _BERTH) / max(apart, 0.01))))
        # Two ships dead opposite each other must pick the same side, or they would circle for ever.
        lean = turn_between(to_middle, bearing(start, goal)) or to_middle - 179.99
        ways = [ahead(start, to_middle + math.copysign(wide, side), apart) for side in (lean, -lean)]
        return next((way for way in ways if not edge_crossed(way, self._snapshot.map.size)), ways[0])

    def _blocks(self, circle: Terrain, goal: Point) -> bool:
        ship = self._ship
        if distance_to_segment(circle.position, ship.position, goal) >= circle.radius:
            return False
        if circle.kind is TerrainKind.PLANET:
            return True
        outside = min(math.dist(circle.position, end) for end in (ship.position, goal)) > circle.radius
        return outside and chance_of_striking(ship, circle) > _RISKY
