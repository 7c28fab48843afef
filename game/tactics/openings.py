"""The ways in which a ship's batteries could come to bear on a target: as it stands, or from any of its courses."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.battle.attack import check_can_fire, range_against
from game.battle.course import Course
from game.battle.orders import refusal
from game.battle.planning import check_attacker
from game.battle.ship import Ship
from game.battle.sighting import sight, speed_case
from game.battle.skills import dodge_totals
from game.battle.snapshot import Snapshot
from game.rules.clearance import Flight
from game.rules.difficulty import difficulty_of
from game.rules.geometry import ARCS, Arc, distance
from game.rules.modifiers import number_of
from game.rules.movement import Stance
from game.rules.plan import Shot
from game.rules.scale import Scale
from game.rules.weapons import Band, Kind, Range
from game.tactics.dice_tables import DIFFICULTIES
from game.tactics.flights import Flights, kept_clear
from game.tactics.gun_crews import Crews, crews_of, guns_in
from game.tactics.poses import Sightings, band_of, poses_of, sightings

Dodges = tuple[tuple[int | None, float], ...]

_BANDS = tuple(Band)
_NEVER = np.iinfo(np.intp).max


class FiringOpening(NamedTuple):
    """One battery's guns, bearing on one arc of a target."""

    ship: Ship
    place: int  # of the battery
    crews: Crews
    struck: Arc
    difficulties: tuple[int, ...]  # against each of the target's `dodges_of`
    course: Course | None = None  # that gives it, unless the ship has it as it stands

    def is_no_better_than(self, other: "FiringOpening") -> bool:
        """Whether the other has these guns, or more of the same, and a shot that is never harder."""
        crew, guns = self.crews[0]
        other_crew, other_guns = other.crews[0]
        alike = self.crews == other.crews or (len(self.crews) == 1 and crew == other_crew)
        easier = all(map(int.__le__, other.difficulties, self.difficulties))
        return self.struck is other.struck and alike and guns <= other_guns and easier


def dodges_of(target: Ship, weapon: Scale) -> Dodges:
    """Each dodge that a target may yet roll, with its chance."""
    return dodge_totals(target, weapon) if target.evading else ((None, 1.0),)


@lru_cache(maxsize=4096)
def _difficulties(kind: Kind, band: Band, stance: Stance, speed: int, dodges: Dodges, extra: int) -> tuple[int, ...]:
    """A shot's difficulty against each dodge. `extra` is what relative speed and cover add."""
    numbers = (number_of(difficulty_of(kind, band, stance, dodge, None, speed, extra)) for dodge, _ in dodges)
    return tuple([min(number, DIFFICULTIES - 1) for number in numbers])


class Quarry:
    """A target at the end of its move, with its dodge still to be rolled."""

    def __init__(self, snapshot: Snapshot, target: Ship) -> None:
        self._terrain = snapshot.map.terrain
        self.target = target
        self.dodges = {scale: dodges_of(target, scale) for scale in Scale}

    def _range(self, ship: Ship, place: int) -> Range:
        return range_against(ship.ship_class.batteries[place], self.target.ship_class, ship.rules)

    def _batteries(self, ship: Ship, nearest: float) -> list[int]:
        """The places of those batteries that could fire at it, from so near."""
        plain = Shot((ship.id,), self.target.id, "")
        return [
            place
            for place, battery in enumerate(ship.ship_class.batteries)
            if nearest <= self._range(ship, place).long
            and refusal(check_can_fire, ship, place) is None
            and refusal(check_attacker, ship, self.target, battery, plain) is None
        ]

    def _difficulties(self, ship: Ship, place: int, band: Band, extra: int) -> tuple[int, ...]:
        battery = ship.ship_class.batteries[place]
        target = self.target
        dodges = self.dodges[battery.scale]
        return _difficulties(battery.kind, band, target.helm.stance, target.velocity.speed, dodges, extra)

    def openings_now(self, ship: Ship) -> list[FiringOpening]:
        """A ship's openings from where it is."""
        places = self._batteries(ship, distance(ship.position, self.target.position))
        if not places:
            return []
        seen = sight(ship, self.target, self._terrain, speed_case(ship, self.target))
        if seen.blocked:
            return []
        extra = seen.speed.modifier if seen.speed else 0
        if seen.covered:
            extra += ship.rules.cover
        found = []
        for place in places:
            band = self._range(ship, place).band(seen.distance)
            crews = crews_of(ship, place, seen.arc)
            if band and crews:
                difficulties = self._difficulties(ship, place, band, extra)
                found.append(FiringOpening(ship, place, crews, seen.struck, difficulties))
        return found

    def openings_in_reach(self, flights: Flights, capitals: Mapping[int, Flight]) -> list[FiringOpening]:
        """A ship's openings from all its courses, less those that another betters.

        `capitals` are the flights of the capital ships by id, as they were ordered, since they push each other aside.
        """
        ship = flights.ship
        target = self.target
        if not flights.turn.size:
            return []
        closing = int(flights.speed.max()) + 2 * ship.rules.clearance + 1
        places = self._batteries(ship, distance(ship.position, target.position) - closing)
        if not places:
            return []
        seen = self._seen_from(flights, capitals)
        kept: list[FiringOpening] = []
        for place in places:
            found = list(self._easiest(flights, place, seen))
            found.sort(key=lambda opening: (-guns_in(opening.crews), sum(opening.difficulties)))
            best: list[FiringOpening] = []
            for opening in found:
                if not any(map(opening.is_no_better_than, best)):
                    best.append(opening)
            kept += best
        return kept

    def _seen_from(self, flights: Flights, capitals: Mapping[int, Flight]) -> Sightings:
        """How the target lies to the end of each course."""
        ship = flights.ship
        target = self.target
        sheered = kept_clear(flights, capitals)
        ours, theirs = flights.ends, poses_of([target])
        if ship.id in sheered:
            ours = ours._replace(x=sheered[ship.id].real, y=sheered[ship.id].imag)
        if target.id in sheered:
            theirs = theirs._replace(x=sheered[target.id].real[None], y=sheered[target.id].imag[None])
        # Our courses lie along the axis of their poses, so that each meets only the pose that goes with it.
        ours = ours.each(lambda array: array[None, :, None, None])
        return sightings(ours, theirs, np.array([[ship.capital == target.capital]]), self._terrain, ship.rules)

    def _easiest(self, flights: Flights, place: int, seen: Sightings) -> Iterator[FiringOpening]:
        """For each band, own arc and struck arc, the course with the easiest shot: of equals, the gentlest."""
        ship = flights.ship
        apart = seen.distance.ravel()
        band = band_of(apart, *self._range(ship, place))
        kinds = (band * len(ARCS) + seen.our_arc.ravel()) * len(ARCS) + seen.their_arc.ravel()
        least = np.full((len(_BANDS) + 1, len(ARCS), len(ARCS)), _NEVER)
        # One number ranks the courses: first by what they add to the difficulty, then by their own order.
        ranks = seen.our_extra.ravel() * len(flights.turn) + np.arange(len(flights.turn))
        np.minimum.at(least.reshape(-1), kinds, ranks)
        for own, arc in enumerate(ARCS):
            if crews := crews_of(ship, place, arc):
                for within, struck in zip(*np.nonzero(least[:-1, own] < _NEVER), strict=True):
                    extra, chosen = divmod(int(least[within, own, struck]), len(flights.turn))
                    course = Course(ship.id, int(flights.turn[chosen]), int(flights.speed[chosen]))
                    difficulties = self._difficulties(ship, place, _BANDS[within], extra)
                    yield FiringOpening(ship, place, crews, ARCS[struck], difficulties, course)
