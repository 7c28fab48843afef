"""Steering a ghost with the mouse and the arrow keys, whether it is the player's own or a guess at an enemy's."""

import math
from collections.abc import Callable
from functools import partial

from game.battle import courses
from game.battle.course import Course
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.battle.steering import course_to, nearest_course
from game.rules.geometry import ARCS, Point
from game.rules.movement import Stance
from game.rules.shields import Split, spread
from game.rules.terrain import TerrainKind
from game.ui.kit.actions import Action
from game.ui.views.cycling import next_after
from game.ui.views.mapview import Ghost, MapView, Reach
from game.ui.views.mapview.camera import Lens
from game.ui.views.mapview.tiller import Tiller, tiller_of

_KEY_TURN = 5
# How far outside the reachable area, in design units, a press still takes hold of the ghost.
_GRIP = 30
_HANDLE = 12
# Speeds are whole, so a point in the reach may be this far from the end of any course, in the map's units.
_HALF_A_SPEED = 0.55


def reach_of(ship: Ship, stance: Stance) -> Reach:
    return Reach(ship, courses.turn_limit(ship, stance), courses.speeds(ship, stance))


def next_stance(ship: Ship, stance: Stance) -> Stance:
    able = [each for each in Stance if courses.speeds(ship, each)]
    return next_after(able, stance)


def next_split(ship: Ship, split: Split | None) -> Split | None:
    """All the shields on the next arc, or after the last arc no choice."""
    splits = [None, *(spread(ship.shields.split.total, [arc]) for arc in ARCS)]
    return next_after(splits, split)


def steered(snapshot: Snapshot, flight: Course, turn: int | None, speed: int | None, stance: Stance | None) -> Course:
    """The nearest course that can be flown to a flight with these changes. None leaves a part as it is."""
    ship = snapshot.ships[flight.ship]
    turn = flight.turn if turn is None else turn
    # At an ordinary speed, flat out would cost the ship its guns and gain it nothing.
    if speed is None and stance is Stance.FLAT_OUT and flight.stance is not stance:
        speed = max(courses.speeds(ship, stance), default=None)
    speed = flight.speed if speed is None else speed
    return nearest_course(snapshot, ship, turn, speed, stance or flight.stance)


def arrow_actions(flight: Course, steer: Callable[..., object]) -> list[Action]:
    steps = (
        ("turn_left", "Turn left", partial(steer, turn=flight.turn - _KEY_TURN)),
        ("turn_right", "Turn right", partial(steer, turn=flight.turn + _KEY_TURN)),
        ("faster", "Faster", partial(steer, speed=flight.speed + 1)),
        ("slower", "Slower", partial(steer, speed=flight.speed - 1)),
    )
    return [Action(name, label, "Or drag the ghost ship.", run, repeats=True) for name, label, run in steps]


def ghost_of(snapshot: Snapshot, after: Snapshot, flight: Course, split: Split | None = None) -> Ghost:
    """A flight's ghost, where it is `after` all have moved."""
    ship = snapshot.ships[flight.ship]
    end = after.ships[flight.ship]
    if not end.present:
        return Ghost(ship, flight.turn, flight.speed, "leaves the map", split, warns=True)
    if end.position != courses.flown(ship, flight).position:
        return Ghost(ship, flight.turn, flight.speed, "sheers off", split, sheers_to=end.position)
    return Ghost(ship, flight.turn, flight.speed, split=split)


class Steering:
    """Turns points of the map into courses, for one turn."""

    def __init__(self, view: MapView, snapshot: Snapshot) -> None:
        self._view = view
        self._snapshot = snapshot
        self._reaches: dict[tuple[int, Stance], Reach] = {}
        self._tiller: Tiller | None = None  # while it is being dragged

    @property
    def _lens(self) -> Lens:
        return self._view.camera.lens

    def reach(self, flight: Course) -> Reach:
        """The reach of a flight's ship in its stance, with the courses that a planet bars."""
        ship = self._snapshot.ships[flight.ship]
        stance = flight.stance
        if (ship.id, stance) not in self._reaches:
            limit = courses.turn_limit(ship, stance)
            speeds = courses.speeds(ship, stance)
            turns = [turn for turn in range(-limit, limit + 1) if turn % _KEY_TURN == 0]
            flights = (Course(ship.id, turn, speed) for turn in turns for speed in speeds)
            crashes = (each for each in flights if courses.flown_into(self._snapshot, ship, each, TerrainKind.PLANET))
            barred = frozenset((each.turn, each.speed) for each in crashes)
            self._reaches[ship.id, stance] = Reach(ship, limit, speeds, barred)
        return self._reaches[ship.id, stance]

    def is_on(self, ghost: Ship, point: Point) -> bool:
        """Whether a point is on the handle at the end of a ship's move."""
        return math.dist(ghost.position, point) * self._lens.zoom <= _HANDLE

    def tiller_at(self, flight: Course, point: Point) -> Tiller | None:
        lens = self._lens
        tiller = tiller_of(lens, self.reach(flight))
        return tiller if tiller and tiller.covers(lens.point(point)) else None

    def in_fan(self, flight: Course, point: Point) -> bool:
        """Whether a point is in a ship's fan as that is drawn: on its tiller if it has one, or else in its reach."""
        if tiller_of(self._lens, self.reach(flight)):
            return self.tiller_at(flight, point) is not None
        ship = self._snapshot.ships[flight.ship]
        end = courses.flown(ship, course_to(self._snapshot, ship, point, flight.stance)).position
        return math.dist(end, point) <= _HALF_A_SPEED

    def is_near(self, ship: Ship, stance: Stance, point: Point) -> bool:
        """Whether a point is close to all that a ship's ghost could cover."""
        lens = self._lens
        fastest = max(courses.speeds(ship, stance), default=0)
        return (math.dist(ship.position, point) - fastest) * lens.zoom <= lens.length(ship) / 2 + _GRIP

    def take_hold(self, flight: Course, point: Point) -> bool:
        """Begin to steer from a point. True if that is on the tiller, which then does the steering."""
        self._tiller = self.tiller_at(flight, point)
        return self._tiller is not None

    def let_go(self) -> None:
        self._tiller = None

    def toward(self, flight: Course, point: Point) -> Course:
        """The flight, changed to follow the mouse."""
        ship = self._snapshot.ships[flight.ship]
        if self._tiller is None:
            return course_to(self._snapshot, ship, point, flight.stance)
        turn, speed = self._tiller.setting(self._lens.point(point))
        return nearest_course(self._snapshot, ship, turn, speed, flight.stance)
