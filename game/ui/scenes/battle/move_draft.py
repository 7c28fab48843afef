"""A move that is being drawn up, for one ship or for several in formation."""

from collections.abc import Sequence
from typing import NamedTuple

from game.battle.course import Course, Jump
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.battle.steering import held_course, in_formation
from game.play.outlook import Supposed
from game.rules.geometry import ARCS, Arc
from game.rules.movement import FIRING, Stance
from game.rules.repairs import Job, JobKind
from game.rules.shields import Split
from game.ui.scenes.battle.steering import steered


class UpkeepChoices(NamedTuple):
    """What a player has chosen for one ship, in place of the usual upkeep."""

    split: Split | None = None
    picks_repair: bool = False
    repair: Job | None = None
    backs_up: bool = True
    jump: Jump | None = None
    picks_jump: bool = False
    yields: bool | None = None
    release: tuple[int, ...] = ()
    launch: tuple[int, ...] = ()
    land: int | None = None


def shifted(split: Split, arc: Arc, points: int) -> Split:
    """A split with so many points in one arc. They come from the fullest of the others, or go to it."""
    while wanted := points - split.at(arc):
        other = max((other for other in ARCS if other is not arc), key=split.at)
        moved = min(wanted, split.at(other))
        if not moved:
            break
        split = split.plus(arc, moved).plus(other, -moved)
    return split


def in_stance(ship: Ship, stance: Stance) -> Ship:
    return ship._replace(helm=ship.helm._replace(stance=stance))


def steerable_first(ships: Sequence[Ship]) -> list[Ship]:
    """The ships with the frozen and the held last, since one that cannot be steered makes a poor leader."""
    return sorted(ships, key=lambda ship: ship.frozen or ship.held)


class MoveDraft:
    """The selected ships of a group, their leader's flight, and each one's upkeep. The rest follow in formation."""

    def __init__(self, snapshot: Snapshot, ships: list[Ship], in_formation: bool) -> None:
        self.snapshot = snapshot
        self.waiting = ships  # those of the group that have yet to move
        self.touched = False  # the player has changed something
        self.selection = ships if in_formation else ships[:1]
        self.flight = held_course(snapshot, ships[0])
        self._steered = False
        self._own: dict[int, Course] = {}  # what a ship flies, until it is steered, in place of its held course
        self._choices: dict[int, UpkeepChoices] = {}
        self.guesses: tuple[Course, ...] = ()  # at the enemy's courses
        self._supposed: Supposed | None = None
        self._supposed_for: object = None

    @property
    def lead_after(self) -> Ship:
        """The leader where its move is supposed to leave it."""
        return self.supposed.guessed.ships[self.flight.ship]

    @property
    def lead(self) -> Ship:
        return self.snapshot.ships[self.flight.ship]

    @property
    def flying(self) -> Ship:
        """The leader in the stance that it is being given, which its characters' rolls depend on (15.3)."""
        return in_stance(self.lead, self.flight.stance)

    @property
    def choices(self) -> UpkeepChoices:
        return self._choices.get(self.flight.ship, UpkeepChoices())

    def choose(self, choices: UpkeepChoices) -> None:
        self._choices[self.flight.ship] = choices
        self.touched = True

    def order_jump(self, jump: Jump | None) -> None:
        self.choose(self.choices._replace(picks_jump=True, jump=jump))

    def select(self, ships: list[Ship], lead: Ship) -> None:
        """Choose the ships that the order is for. A new leader from within the formation keeps its course in it."""
        kept = next((flight for flight in self.flights if flight.ship == lead.id), None)
        self.flight = kept or self._own_course(lead)
        self.selection = ships
        self.touched = True
        self._steered = self._steered and kept is not None

    def adopt(self, courses: Sequence[Course]) -> None:
        """Take up an advised order. Each ship has its own course until the leader is steered."""
        self.selection = [self.snapshot.ships[course.ship] for course in courses]
        self._own = {}
        for course in courses:
            self._remember(course)
        self.flight = self._own[courses[0].ship]
        self._steered = False
        self.touched = True

    def _remember(self, course: Course) -> None:
        """Make a whole course its ship's own, with all its upkeep."""
        ship = self.snapshot.ships[course.ship]
        self._own[ship.id] = Course(course.ship, course.turn, course.speed, course.stance)
        self._choices[ship.id] = UpkeepChoices(
            split=course.split or ship.shields.split,
            picks_repair=True,
            repair=course.repair,
            backs_up=course.backup is not None,
            jump=course.jump,
            picks_jump=True,
            yields=course.yields,
            release=course.release,
            launch=course.launch,
            land=course.land,
        )

    def _own_course(self, ship: Ship) -> Course:
        return self._own.get(ship.id) or held_course(self.snapshot, ship)

    def fly(self, flight: Course) -> None:
        self.flight = flight
        self._steered = self.touched = True

    def steer(self, turn: int | None = None, speed: int | None = None, stance: Stance | None = None) -> None:
        self.fly(steered(self.snapshot, self.flight, turn, speed, stance))

    def hold(self) -> None:
        self._own = {}
        self.flight = held_course(self.snapshot, self.lead)
        self._steered = False

    @property
    def flights(self) -> list[Course]:
        """The selected ships' turns, speeds and stances. Until the leader is steered, each holds its own."""
        if self._steered:
            return in_formation(self.snapshot, self.selection, self.flight)
        return [self._own_course(ship) for ship in self.selection]

    @property
    def ordered(self) -> list[Ship]:
        """The ships that the order is for."""
        return self.selection

    def _with_choices(self, course: Course) -> Course:
        choices = self._choices.get(course.ship, UpkeepChoices())
        repair = choices.repair if choices.picks_repair else course.repair
        split = choices.split or course.split
        if split and split.total:
            arc = max(ARCS, key=split.at)  # points that come back go where the most are
        else:
            arc = course.backup or (course.repair.arc if course.repair else Arc.FRONT)
        return course._replace(
            split=split,
            repair=repair._replace(arc=arc) if repair and repair.kind is JobKind.SHIELDS else repair,
            backup=arc if course.backup and choices.backs_up else None,
            jump=choices.jump if choices.picks_jump else course.jump,
            yields=choices.yields,
            release=choices.release,
            launch=choices.launch if course.stance in FIRING else (),
            land=choices.land,
        )

    def _all_flights(self) -> list[Course]:
        """The flights of the ships that the order is for, and of the rest of the group."""
        selected = {flight.ship: flight for flight in self.flights}
        ships = {ship.id: ship for ship in (*self.ordered, *self.waiting)}
        return [selected.get(ship.id) or self._own_course(ship) for ship in ships.values()]

    @property
    def ordered_flights(self) -> list[Course]:
        flights = self.supposed.flights
        return [flights[ship.id] for ship in self.ordered]

    @property
    def supposed(self) -> Supposed:
        """The flights as they now are, with what would come of them. It is the same object until they change."""
        selected = [ship.id for ship in self.selection]
        splits = {ship: choices.split for ship, choices in self._choices.items() if choices.split}
        key = self.flight, self._steered, tuple(self._own.values()), selected, splits, self.guesses
        if self._supposed is None or self._supposed_for != key:
            self._supposed = Supposed(self.snapshot, self._all_flights(), splits, self.guesses)
            self._supposed_for = key
        return self._supposed

    @property
    def course(self) -> Course:
        """The leader's whole order."""
        return self._with_choices(self.supposed.upkept(self.flight.ship))

    @property
    def split(self) -> Split:
        """The leader's shields as they are ordered."""
        return self.course.split or self.lead.shields.split

    @property
    def courses(self) -> list[Course]:
        """The whole order of every ship that is being given one."""
        supposed = self.supposed
        return [self._with_choices(supposed.upkept(flight.ship)) for flight in self.ordered_flights]
