"""Every course from which a ship could fire this round, and where each would end, as arrays.

This is `game.battle.courses` for all of a ship's courses at once, and a test holds the two equal.
"""

import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.battle.courses import speeds, turn_limit
from game.battle.ship import Ship
from game.battle.steering import DEGREES_A_SPEED
from game.content.specs import MapSpec
from game.rules.clearance import MOST_PUSHES, SPARE, Flight
from game.rules.geometry import DEGREES_A_LEG, distance
from game.rules.movement import Stance
from game.rules.terrain import Terrain, TerrainKind
from game.tactics.poses import Flags, Poses, Whole, lines_crossing, poses_of

Places = NDArray[np.complex128]  # x + iy


class Flights:
    """A ship's steady courses that end on the map and miss every planet, the gentlest first.

    Evading adds no course and only costs it dice, and it cannot fire if it flies flat out.
    """

    def __init__(self, spec: MapSpec, ship: Ship) -> None:
        self.spec = spec
        self.ship = ship
        limit = turn_limit(ship, Stance.STEADY)
        allowed = speeds(ship, Stance.STEADY)
        turn, speed = (axis.ravel() for axis in np.meshgrid(np.arange(-limit, limit + 1), np.array(allowed)))
        change = np.abs(turn) + DEGREES_A_SPEED * np.abs(speed - ship.velocity.speed)
        order = np.argsort(change, kind="stable")
        order = order[survives(spec, ship, turn[order], speed[order])]
        self.turn: Whole = turn[order]
        self.speed: Whole = speed[order]
        self.ends = _start_of(ship).flown(self.turn, self.speed)


def _start_of(ship: Ship) -> Poses:
    return poses_of([ship]).each(np.ravel)


def survives(spec: MapSpec, ship: Ship, turn: Whole, speed: Whole) -> Flags:
    """Whether each course ends on the map, and enters no planet on its way."""
    start = _start_of(ship)
    end = start.flown(turn, speed)
    safe = _has_room(spec, end.x + 1j * end.y)
    for planet in _planets(spec):
        if distance(planet.position, ship.position) <= planet.radius + speed.max():
            legs = np.abs(turn[:, None]) // DEGREES_A_LEG + 1
            shares = np.minimum(1, np.arange(legs.max() + 1) / legs)
            path = start.flown(turn[:, None] * shares, speed[:, None] * shares)
            corners = path.each(lambda array: array[:, :-1])
            safe &= ~lines_crossing(planet, corners, np.diff(path.x), np.diff(path.y)).any(axis=1)
    return safe


def _planets(spec: MapSpec) -> list[Terrain]:
    return [circle for circle in spec.terrain if circle.kind is TerrainKind.PLANET]


def _has_room(spec: MapSpec, at: Places) -> Flags:
    """Whether each place is on the map, and on no planet."""
    room = (at.real >= 0) & (at.real <= spec.size[0]) & (at.imag >= 0) & (at.imag <= spec.size[1])
    for planet in _planets(spec):
        room &= np.abs(at - complex(*planet.position)).round(2) >= planet.radius
    return np.asarray(room)


def kept_clear(flights: Flights, capitals: Mapping[int, Flight]) -> dict[int, Places]:
    """Where capital ships end for each of one ship's courses, once all have sheered off (16.3), by id.

    `capitals` are the moves as they were ordered. Ships that this one's course cannot affect are left out.
    """
    ship = flights.ship
    clearance = flights.ship.rules.clearance
    if not clearance or not ship.capital:
        return {}
    others = {other: flight for other, flight in capitals.items() if other != ship.id}
    # A push is never longer than the clearance, so only ships linked by short gaps are taken to matter.
    near = 2 * clearance
    linked = [other for other, flight in others.items() if flights.ends.apart(*flight.end).min() < near]
    for link in linked:
        end = others[link].end
        linked += [other for other in others if other not in linked and math.dist(end, others[other].end) < near]
    if not linked:
        return {}
    return dict(zip((ship.id, *linked), _pushed_apart(flights, tuple(others[link] for link in linked)).T, strict=True))


@lru_cache(maxsize=32)
def _pushed_apart(flights: Flights, others: tuple[Flight, ...]) -> Places:
    """`ends_kept_clear` for every course, as [course, ship]. The ship whose courses they are is the first."""
    clearance = flights.ship.rules.clearance
    starts = np.array([complex(*point) for point in (flights.ship.position, *(flight.start for flight in others))])
    ends = np.tile([0j, *(complex(*flight.end) for flight in others)], (len(flights.turn), 1))
    ends[:, 0] = flights.ends.x + 1j * flights.ends.y
    moving = (ends != starts).astype(int)
    shares = moving[:, :, None] / np.maximum(1, moving[:, :, None] + moving[:, None, :])
    unsettled = np.arange(len(ends))
    for _ in range(MOST_PUSHES):
        at = ends[unsettled]
        share = shares[unsettled]
        away = at[:, :, None] - at[:, None, :]
        apart = np.abs(away)
        lengths = np.where((apart.round(2) < clearance) & (share > 0), (clearance - apart) * share + SPARE, 0)
        away = np.where(apart > 0, away, starts[:, None] - starts)
        pushed = (at + (lengths * away / np.maximum(np.abs(away), 1e-9)).sum(axis=2)).round(2)
        pushed = np.where(_has_room(flights.spec, pushed), pushed, at)
        ends[unsettled] = pushed
        unsettled = unsettled[(pushed != at).any(axis=1)]
        if not unsettled.size:
            break
    return ends
