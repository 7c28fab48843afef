"""Many places where ships might end their moves, and how each lies to each of the enemy's, as arrays.

This is `game.battle.sighting` for thousands of pairs at once, and a test holds the two equal.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.battle.ship import Ship
from game.rules.geometry import ARCS, HALF_ARC, SLACK
from game.rules.relative_speed import relative_speed
from game.rules.rule_set import RuleSet
from game.rules.terrain import Terrain, TerrainKind

Reals = NDArray[np.float64]
Whole = NDArray[np.intp]
Flags = NDArray[np.bool_]

_FRONT, _LEFT, _RIGHT, _BACK = range(len(ARCS))


class Poses(NamedTuple):
    """Places, headings and speeds that ships might have. Arrays of one shape, usually [ship, pose]."""

    x: Reals
    y: Reals
    heading: Whole
    speed: Whole

    def flown(self, turn: Whole, speed: Whole) -> "Poses":
        """The ends of these moves (4.3)."""
        chord = speed * np.sinc(turn / 360)
        direction = np.radians(self.heading + turn / 2)
        x, y = self.x + chord * np.sin(direction), self.y + chord * np.cos(direction)
        return Poses(*np.broadcast_arrays(x.round(2), y.round(2), (self.heading + turn) % 360, speed))

    def straight_on(self, speed: Whole) -> "Poses":
        """The ends of moves at these speeds with no turn."""
        return self.flown(np.zeros_like(self.heading), speed)

    def each(self, change: Callable[[NDArray[Any]], NDArray[Any]]) -> "Poses":
        """The same poses with every array reshaped or picked from."""
        return Poses(*map(change, self))

    def apart(self, x: Reals | float, y: Reals | float) -> Reals:
        """The distance from each pose to a point."""
        return np.asarray(np.hypot(x - self.x, y - self.y))

    def off_the_bow(self, x: Reals | float, y: Reals | float) -> Reals:
        """The turn toward a point; negative is left."""
        bearing = np.degrees(np.arctan2(x - self.x, y - self.y))
        return np.asarray((bearing - self.heading + 180) % 360 - 180)


def poses_of(ships: Sequence[Ship]) -> Poses:
    """Where ships are now, as [ship, 1]."""
    x, y = np.array([ship.position for ship in ships], float).T[:, :, None]
    heading, speed = np.array([ship.velocity for ship in ships]).T[:, :, None]
    return Poses(x, y, heading, speed)


class Sightings(NamedTuple):
    """How each of their poses lies to each of ours, as [their ship, their pose, our ship, our pose].

    Arcs are given by their places in ARCS.
    """

    distance: Reals  # infinite where a planet lies between
    our_arc: Whole
    their_arc: Whole
    # What relative speed and cover add to the difficulty of each side's shots.
    our_extra: Whole
    their_extra: Whole

    def mirrored(self) -> "Sightings":
        """The same pairs, as the other side sees them."""
        return Sightings(self.distance, self.their_arc, self.our_arc, self.their_extra, self.our_extra)

    def reversed(self) -> "Sightings":
        """The same as the other side sees it, with its axes as that side has them."""
        arrays: tuple[NDArray[Any], ...] = self.mirrored()
        return Sightings(*(np.ascontiguousarray(array.transpose(2, 3, 0, 1)) for array in arrays))


def clearances(ours: Sequence[Ship], theirs: Sequence[Ship]) -> Reals | None:
    """How far apart each pair must end (16.3), as [their ship, our ship], if any must keep clear."""
    least = ours[0].rules.clearance * np.outer([ship.capital for ship in theirs], [ship.capital for ship in ours])
    return least.astype(float) if least.any() else None


def sightings(
    ours: Poses,
    theirs: Poses,
    same_scale: Flags,
    terrain: Sequence[Terrain],
    rules: RuleSet,
    least_apart: Reals | None = None,
) -> Sightings:
    """How each of their poses lies to each of ours.

    `same_scale` and `least_apart` are as [their ship, our ship]. Pairs sheer off as if no third ship were near.
    """
    theirs = theirs.each(lambda array: array[:, :, None, None])
    least = 0 if least_apart is None else least_apart[:, None, :, None]
    return paired_sightings(ours, theirs, same_scale[:, None, :, None], terrain, rules, least)


def paired_sightings(
    ours: Poses,
    theirs: Poses,
    same_scale: Flags | np.bool_,
    terrain: Sequence[Terrain],
    rules: RuleSet,
    least_apart: Reals | int,
) -> Sightings:
    """How each of their poses lies to the one of ours that it is broadcast against."""
    east, north = theirs.x - ours.x, theirs.y - ours.y
    distance = np.maximum(np.sqrt(east * east + north * north).round(2), least_apart)
    bearing = np.degrees(np.arctan2(east, north))
    our_arc = np.where(distance > 0, arc_of(bearing - ours.heading), _FRONT)
    their_arc = np.where(distance > 0, arc_of(bearing + 180 - theirs.heading), _FRONT)

    our_extra = their_extra = np.zeros(distance.shape, np.intp)
    if rules.relative_speed and same_scale.any():
        fastest = int(max(ours.speed.max(), theirs.speed.max()))
        cases, modifiers = _speed_tables(rules, max(32, 1 << fastest.bit_length()))
        case = cases[np.abs(ours.heading - theirs.heading)]
        our_extra = np.where(same_scale, modifiers[case, ours.speed, theirs.speed], 0)
        their_extra = np.where(same_scale, modifiers[case, theirs.speed, ours.speed], 0)

    covered = np.zeros(distance.shape, bool)
    for circle in _among(terrain, ours, theirs):
        crossed = lines_crossing(circle, ours, east, north)
        if circle.kind is TerrainKind.PLANET:
            distance[crossed] = np.inf
        else:
            covered |= crossed
    if covered.any():
        cover = np.where(covered, rules.cover, 0)
        our_extra, their_extra = our_extra + cover, their_extra + cover
    return Sightings(distance, our_arc, their_arc, our_extra, their_extra)


def arc_of(off_the_bow: Reals) -> Whole:
    """The arc of each bearing (2.2)."""
    off = off_the_bow - 360 * np.rint(off_the_bow / 360)
    wide = np.abs(off)
    abeam = np.where(off > 0, _RIGHT, _LEFT)
    astern_or_abeam = np.where(wide > 180 - HALF_ARC - SLACK, _BACK, abeam)
    return np.where(wide < HALF_ARC + SLACK, _FRONT, astern_or_abeam)


def band_of(distance: NDArray[np.floating], point_blank: Reals | int, *edges: Reals | int) -> Whole:
    """The place in `Band` of each distance (6.2), given a `Range`'s numbers. Past the last edge it is one more."""
    band = (distance >= point_blank).astype(np.intp)
    for edge in edges:
        band += distance > edge
    return band


@lru_cache(maxsize=8)
def _speed_tables(rules: RuleSet, speeds: int) -> tuple[Whole, Whole]:
    """The case for each difference of headings, and what each adds, as [case, our speed, their speed]."""
    motions = [relative_speed(0, 1, angle, 1, True, rules).motion for angle in range(360)]
    kinds = list(dict.fromkeys(motions))
    modifiers = [speed_modifiers(rules, motions.index(kind), speeds) for kind in kinds]
    return np.array([kinds.index(motion) for motion in motions]), np.array(modifiers)


def speed_modifiers(rules: RuleSet, angle: int, speeds: int) -> Whole:
    """What relative speed adds with so many degrees between the headings, as [our speed, their speed]."""
    pairs = product(range(speeds), repeat=2)
    added = [relative_speed(0, ours, angle, theirs, True, rules).modifier for ours, theirs in pairs]
    return np.array(added).reshape(speeds, speeds)


def _among(terrain: Sequence[Terrain], ours: Poses, theirs: Poses) -> list[Terrain]:
    """The circles that reach into the box round all the poses."""
    if not terrain:
        return []
    west = min(ours.x.min(), theirs.x.min())
    east = max(ours.x.max(), theirs.x.max())
    south = min(ours.y.min(), theirs.y.min())
    north = max(ours.y.max(), theirs.y.max())
    return [
        circle
        for circle in terrain
        if west - circle.radius < circle.position[0] < east + circle.radius
        and south - circle.radius < circle.position[1] < north + circle.radius
    ]


def lines_crossing(circle: Terrain, start: Poses, east: Reals, north: Reals) -> Flags:
    """Whether each line from our poses enters a circle."""
    to_x, to_y = circle.position[0] - start.x, circle.position[1] - start.y
    along = np.clip((to_x * east + to_y * north) / np.maximum(east * east + north * north, 1e-12), 0, 1)
    return (to_x - along * east) ** 2 + (to_y - along * north) ** 2 < (circle.radius - SLACK) ** 2
