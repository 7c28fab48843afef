"""The map's plane: distances, bearings, arcs and curved flight (section 2, 4.3)."""

import math
from enum import StrEnum

from game.rules.ranges import Coordinate

Point = tuple[Coordinate, Coordinate]


class Arc(StrEnum):
    FRONT = "front"
    LEFT = "left"
    RIGHT = "right"
    BACK = "back"


class Edge(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"


ARCS = tuple(Arc)
HEADING_TO = {Edge.NORTH: 0, Edge.EAST: 90, Edge.SOUTH: 180, Edge.WEST: 270}
HALF_ARC = 45
# Bearings and distances have two decimals, so half of the last one absorbs floating-point error on a boundary.
SLACK = 0.005
# A curved move is followed as straight legs, one for so many degrees of turn.
DEGREES_A_LEG = 5
ARC_BEARING = {Arc.FRONT: 0, Arc.LEFT: -90, Arc.RIGHT: 90, Arc.BACK: 180}


def distance(a: Point, b: Point) -> float:
    """The distance as the rules measure it, to two decimals."""
    return round(math.dist(a, b), 2)


def bearing(origin: Point, to: Point) -> float:
    """Degrees clockwise from north."""
    return round(math.degrees(math.atan2(to[0] - origin[0], to[1] - origin[1])) % 360, 2)


def turn_between(heading: float, other: float) -> float:
    """The shortest turn from one heading to another; negative is left."""
    return (other - heading + 180) % 360 - 180


def arc_toward(origin: Point, heading: int, to: Point) -> Arc:
    """The arc of a ship at `origin` in which `to` lies (2.2)."""
    if origin[0] == to[0] and origin[1] == to[1]:
        return Arc.FRONT
    off_the_bow = turn_between(heading, bearing(origin, to))
    if abs(off_the_bow) < HALF_ARC + SLACK:
        return Arc.FRONT
    if abs(off_the_bow) > 180 - HALF_ARC - SLACK:
        return Arc.BACK
    return Arc.RIGHT if off_the_bow > 0 else Arc.LEFT


def ahead(origin: Point, heading: float, length: float) -> Point:
    angle = math.radians(heading)
    return origin[0] + length * math.sin(angle), origin[1] + length * math.cos(angle)


def along_arc(origin: Point, heading: float, turn: float, length: float) -> Point:
    """The end of a circular arc of this length that turns by `turn` degrees."""
    half = math.radians(turn) / 2
    return ahead(origin, heading + turn / 2, length * math.sin(half) / half if half else length)


def rounded(point: Point) -> Point:
    # Adding 0.0 turns a negative zero into zero.
    return round(point[0], 2) + 0.0, round(point[1], 2) + 0.0


def fly(origin: Point, heading: int, turn: int, speed: int) -> Point:
    """Where a move ends (4.3)."""
    return rounded(along_arc(origin, heading, turn, speed))


def flight_path(origin: Point, heading: int, turn: int, speed: int) -> list[Point]:
    """A move as a line of points, one for every five degrees of turn."""
    legs = abs(turn) // DEGREES_A_LEG + 1
    between = [along_arc(origin, heading, turn * leg / legs, speed * leg / legs) for leg in range(1, legs)]
    return [origin, *between, fly(origin, heading, turn, speed)]


def distance_to_segment(point: Point, a: Point, b: Point) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    length_squared = dx * dx + dy * dy
    share = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / length_squared if length_squared else 0.0
    share = min(1.0, max(0.0, share))
    return distance(point, (a[0] + share * dx, a[1] + share * dy))


def edge_crossed(point: Point, size: Point) -> Edge | None:
    """The edge that a point lies furthest beyond, or None on the map."""
    x, y = point
    if 0 <= x <= size[0] and 0 <= y <= size[1]:
        return None
    beyond = {Edge.NORTH: y - size[1], Edge.EAST: x - size[0], Edge.SOUTH: -y, Edge.WEST: -x}
    return max(beyond, key=beyond.__getitem__)
