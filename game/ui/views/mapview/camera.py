"""Which part of the map is on show, and how large its ships are drawn."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.battle.ship import Ship
from game.rules.geometry import Point
from game.ui.kit.art.ships import LENGTH_STEP, symbol_length

# Zoom is design units to one unit of the map.
CLOSEST = 90.0
_FULL_SIZE_ZOOM = 18.0
_EASING = 7.5


class Insets(NamedTuple):
    """How much of each edge of the view lies under panels."""

    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0


class Footprint(NamedTuple):
    """How a ship's hull is drawn so that it covers no other."""

    position: Point  # the ship's true place on the map, for which this holds
    aside: Point  # from there to the hull, in the view's units
    size: float  # as a share of its full length


class Lens(NamedTuple):
    """Turns the map's units into the view's, for one frame."""

    origin: Point  # where the map's (0, 0) is in the view
    zoom: float
    capital_size: float
    starfighter_size: float
    footprints: tuple[Footprint | None, ...] = ()  # by ship id

    def point(self, at: Point) -> Point:
        return self.origin[0] + at[0] * self.zoom, self.origin[1] - at[1] * self.zoom

    def on_map(self, point: Point) -> Point:
        return (point[0] - self.origin[0]) / self.zoom, (self.origin[1] - point[1]) / self.zoom

    def footprint(self, ship_id: int) -> Footprint | None:
        return self.footprints[ship_id] if ship_id < len(self.footprints) else None

    def centre(self, ship: Ship, position: Point | None = None) -> Point:
        """Where a ship's hull is drawn, which in a press may be beside its true place. `position` is one in flight."""
        position = position or ship.position
        x, y = self.point(position)
        footprint = self.footprint(ship.id)
        if footprint is None or footprint.position != position:
            return x, y
        return x + footprint.aside[0], y + footprint.aside[1]

    def full_length(self, ship: Ship) -> float:
        return symbol_length(ship.ship_class) * (self.capital_size if ship.capital else self.starfighter_size)

    def length(self, ship: Ship) -> float:
        """How long a ship's hull is drawn."""
        footprint = self.footprint(ship.id)
        return self.full_length(ship) * (footprint.size if footprint else 1)

    def ring(self, ship: Ship) -> float:
        """The radius of a ship's shield ring."""
        return ring_radius(self.length(ship), ship.capital)


def ring_radius(length: float, capital: bool) -> float:
    return length * (0.64 if capital else 0.72) + 4


def toward(point: Point, bearing: float, length: float) -> Point:
    """The point that lies `length` along a bearing, in the view, where y grows downward."""
    angle = math.radians(bearing)
    return point[0] + length * math.sin(angle), point[1] - length * math.cos(angle)


def bearing_in_view(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))


def _stepped(size: float) -> float:
    """The nearest size at which sprites are baked."""
    return LENGTH_STEP ** round(math.log(size, LENGTH_STEP))


class Camera:
    """Looks at `centre` from the middle of the part of the view that no panel covers."""

    def __init__(self) -> None:
        self.size: Point = (1600, 900)
        self.insets = Insets()
        self.map_size: Point = (100, 100)
        self.footprints: tuple[Footprint | None, ...] = ()
        self.centre: Point = (50, 50)
        self.zoom = 10.0
        self._goal: tuple[Point, float] | None = None

    @property
    def free(self) -> FRect:
        """The part of the view that no panel covers."""
        left, top, right, bottom = self.insets
        return FRect(left, top, max(40, self.size[0] - left - right), max(40, self.size[1] - top - bottom))

    @property
    def moving(self) -> bool:
        return self._goal is not None

    @property
    def lens(self) -> Lens:
        x, y = self.free.center
        zoom = self.zoom
        capital = min(1.1, (zoom / _FULL_SIZE_ZOOM) ** 0.7)
        starfighter = min(1.2, (zoom / _FULL_SIZE_ZOOM) ** 0.55)
        origin = x - self.centre[0] * zoom, y + self.centre[1] * zoom
        return Lens(origin, zoom, _stepped(max(0.2, capital)), _stepped(max(0.4, starfighter)), self.footprints)

    def set_insets(self, insets: Insets) -> None:
        """Change the insets without moving the picture."""
        lens = self.lens
        self.insets = insets
        self.centre = lens.on_map(self.free.center)

    def pan(self, right: float, down: float) -> None:
        """Slide the map across the view."""
        self._goal = None
        self._place((self.centre[0] - right / self.zoom, self.centre[1] + down / self.zoom), self.zoom)

    def zoom_by(self, factor: float, about: Point | None = None) -> None:
        """Zoom so that what is under the view's point `about` stays there."""
        self._goal = None
        anchor = self.lens.on_map(about) if about else self.centre
        zoom = self._allowed(self.zoom * factor)
        x, y = (held + (middle - held) * self.zoom / zoom for held, middle in zip(anchor, self.centre, strict=True))
        self._place((x, y), zoom)

    def zoom_to_fit(self, points: Sequence[Point]) -> float:
        """The closest zoom that shows all these points of the map."""
        xs, ys = [x for x, _ in points], [y for _, y in points]
        room = self._room(len(points))
        return min(room.width / max(1, max(xs) - min(xs)), room.height / max(1, max(ys) - min(ys)))

    def frame(self, points: Sequence[Point], closest: float) -> None:
        """Set off to show these points of the map as large as they fit."""
        if points:
            xs, ys = [x for x, _ in points], [y for _, y in points]
            zoom = self._allowed(min(closest, self.zoom_to_fit(points)))
            self._goal = ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2), zoom

    def shows(self, points: Sequence[Point]) -> bool:
        """Whether these points are well inside the view, once any easing has ended."""
        centre, zoom = self._goal or (self.centre, self.zoom)
        room = self._room(len(points))
        loose = room.inflate((self.free.width - room.width) / 2, (self.free.height - room.height) / 2)
        reach = loose.width / 2 / zoom, loose.height / 2 / zoom
        return all(abs(point[axis] - centre[axis]) <= reach[axis] for point in points for axis in (0, 1))

    def reveal(self, points: Sequence[Point]) -> None:
        """Move no more than it takes to bring these points into view. If all are out of sight, centre on them."""
        if self.shows(points):
            return
        centre, zoom = self._goal or (self.centre, self.zoom)
        room = self._room(len(points))
        in_sight = FRect(0, 0, self.free.width / zoom, self.free.height / zoom).move_to(center=centre)
        self.frame(points, closest=zoom)
        # The least move to another fight would leave it at the rim, beside a view of nothing.
        if not any(in_sight.collidepoint(point) for point in points):
            return
        zoom = self._goal[1] if self._goal else zoom
        x, y = (
            min(max(centre[axis], max(p[axis] for p in points) - half), min(p[axis] for p in points) + half)
            for axis, half in enumerate((room.width / 2 / zoom, room.height / 2 / zoom))
        )
        self._goal = (x, y), zoom

    def close_in(self, points: Sequence[Point], closest: float, worth: float) -> None:
        """Frame these points if that would enlarge them `worth` times. Otherwise just bring them into view."""
        zoom = self._goal[1] if self._goal else self.zoom
        if min(closest, self.zoom_to_fit(points)) >= zoom * worth:
            self.frame(points, closest)
        else:
            self.reveal(points)

    def update(self, seconds: float) -> None:
        share = 1 - math.exp(-_EASING * seconds)
        if not self._goal:
            return
        (x, y), zoom = self._goal
        if math.dist((x, y), self.centre) * zoom < 1.5 and abs(zoom / self.zoom - 1) < 0.004:
            self.arrive()
            return
        self.centre = self.centre[0] + (x - self.centre[0]) * share, self.centre[1] + (y - self.centre[1]) * share
        self.zoom *= (zoom / self.zoom) ** share

    def arrive(self) -> None:
        """End any easing at once."""
        if self._goal:
            self.centre, self.zoom = self._goal
            self._goal = None

    def _room(self, ships: int) -> FRect:
        """Where ships' centres may be, leaving space for their rings and plates. A crowd is drawn smaller."""
        free = self.free
        margin = 130 if ships <= 12 else 70
        return free.inflate(-min(2.4 * margin, free.width * 0.45), -min(2 * margin, free.height * 0.42))

    def _allowed(self, zoom: float) -> float:
        """The nearest zoom that is within the limits."""
        whole_map = min(self.free.width / self.map_size[0], self.free.height / self.map_size[1])
        return min(CLOSEST, max(zoom, min(whole_map * 0.5, 4)))

    def _place(self, centre: Point, zoom: float) -> None:
        self.centre = min(max(centre[0], 0), self.map_size[0]), min(max(centre[1], 0), self.map_size[1])
        self.zoom = zoom
