"""The computer's orders to launch and to land, which it adds to the courses that it has chosen (17.2)."""

from collections.abc import Sequence

from game.ai.homing import home_of, is_spent, must_escape, rounds_until_it_escapes, uses_hangars
from game.ai.navigation import Hazard, Navigator
from game.battle.course import Course, Jump
from game.battle.courses import check_jump, flown
from game.battle.hangars import check_hangar_open, flights_aboard
from game.battle.orders import refusal
from game.battle.score import ground_in_play
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.battle.steering import course_to, held_course, nearest_course
from game.rules.damage import Level
from game.rules.geometry import distance
from game.rules.movement import EVADING, FIRING, Stance
from game.tactics.charges import needs_a_lift
from game.tactics.firepower import Firepower
from game.tactics.stakes import Stakes

# A flight that can take less than this share of any enemy in a typical round would only give points away.
_USEFUL = 0.002


def with_hangar_orders(
    snapshot: Snapshot, courses: Sequence[Course], given: Sequence[Course] = (), plain: bool = False
) -> list[Course]:
    """One side's courses, with its launches and landings. A `plain` player launches all it can and recovers nothing."""
    side = snapshot.ships[courses[0].ship].side
    carriers = [ship for ship in snapshot.fleet(side) if ship.ship_class.hangar]
    if not carriers:
        return list(courses)
    stakes = Stakes(snapshot, plain)
    if not uses_hangars(stakes, side):
        return list(courses)
    deck = _Deck(stakes, courses, given)
    if not plain:
        for course in courses:
            deck.land(snapshot.ships[course.ship])
    for carrier in carriers:
        if carrier.id in deck.courses:
            deck.launch_from(carrier)
            deck.ferry_with(carrier)
    return [deck.courses[course.ship] for course in courses]


class _Deck:
    """One side's `courses` while launches and landings are added to them. Those that are `given` cannot change."""

    def __init__(self, stakes: Stakes, courses: Sequence[Course], given: Sequence[Course]) -> None:
        self.courses = {course.ship: course for course in courses}
        self._stakes = stakes
        self._snapshot = stakes.snapshot
        self._given = {course.ship: course for course in given}

    def _course_of(self, ship: Ship) -> Course | None:
        return self.courses.get(ship.id) or self._given.get(ship.id)

    def _is_landing(self, ship: Ship) -> bool:
        course = self._course_of(ship)
        return (course.land if course else ship.tasks.land) is not None

    def _is_safe(self, ship: Ship, course: Course) -> bool:
        return Navigator(self._snapshot, ship, fears_ion=False).hazard(course) <= Hazard.DRIFT

    def _with_hangar_open(self, carrier: Ship) -> Course | None:
        """A carrier's course in a stance in which its hangar works, if it can safely take one."""
        course = self.courses[carrier.id]
        if course.stance not in FIRING:
            stance = Stance.EVASIVE if course.stance is Stance.FULL_EVASIVE else Stance.STEADY
            slower = nearest_course(self._snapshot, carrier, course.turn, course.speed, stance)
            if not self._is_safe(carrier, slower):
                return None
            course = course._replace(turn=slower.turn, speed=slower.speed, stance=slower.stance)
        return course if refusal(check_hangar_open, carrier, course.stance) is None else None

    def launch_from(self, carrier: Ship) -> None:
        """Launch whole flights, as many as the round allows, the most useful first."""
        worths = [(self._worth(carrier, flight), flight) for flight in flights_aboard(self._snapshot, carrier.id)]
        doomed = carrier.damage.condition is Level.SEVERE or carrier.damage.countdown or carrier.crippled
        chosen: list[int] = []
        for worth, flight in sorted(worths, key=lambda pair: -pair[0]):
            fit = [ship.id for ship in flight if doomed or not (is_spent(ship) or must_escape(self._stakes, ship))]
            if (worth or doomed) and len(chosen) + len(fit) <= self._snapshot.rules.launch_rate:
                chosen += fit
        if chosen and (course := self._with_hangar_open(carrier)):
            self.courses[carrier.id] = course._replace(launch=tuple(chosen))

    def _worth(self, carrier: Ship, flight: list[Ship]) -> float:
        """The points that a flight could take in a round. It is 0 if the flight is better kept aboard."""
        snapshot = self._snapshot
        enemies = self._snapshot.enemies(carrier.side)
        if self._stakes.plain:
            return 1.0
        if rounds_until_it_escapes(self._stakes, carrier) <= 2:
            return 0.0
        # Any ship with a gun can hold ground.
        least = 1.0 if ground_in_play(snapshot.map, snapshot.rules) else 0.0
        if not enemies:
            return least
        one_of_each_class = {enemy.ship_class: enemy for enemy in enemies}
        power = Firepower(self._stakes, flight, list(one_of_each_class.values()))
        harm = power.typical.max(axis=2).sum(axis=0)
        return max(least, float(harm.max()) if (harm > _USEFUL * power.stakes).any() else 0.0)

    def land(self, ship: Ship) -> None:
        """A ship that is making for a carrier lands, if some course would bring it near enough."""
        snapshot = self._snapshot
        carrier = home_of(self._stakes, ship)
        if carrier is None:
            return
        its_course = self._course_of(carrier) or held_course(snapshot, carrier)
        if carrier.id in self.courses:
            its_course = self._with_hangar_open(carrier) or its_course
        goal = carrier.position if carrier.helm.moved else flown(carrier, its_course).position
        own = self.courses[ship.id]
        for stance in (own.stance if own.stance in EVADING else Stance.EVASIVE, Stance.FLAT_OUT):
            home = course_to(snapshot, ship, goal, stance)
            near_enough = distance(flown(ship, home).position, goal) <= snapshot.rules.recovery_range
            if near_enough and self._is_safe(ship, home):
                self.courses[ship.id] = own._replace(
                    turn=home.turn, speed=home.speed, stance=home.stance, land=carrier.id
                )
                if carrier.id in self.courses:
                    self.courses[carrier.id] = its_course
                return

    def ferry_with(self, carrier: Ship) -> None:
        """A carrier plots a jump for the ships that must escape in its hangar, and holds it until they are aboard."""
        snapshot, stakes = self._snapshot, self._stakes
        waiting = [ship for ship in snapshot.fleet(carrier.side) if needs_a_lift(snapshot, ship)]
        passengers = any(must_escape(stakes, ship) for ship in snapshot.aboard(carrier.id))
        if not (waiting or passengers) or refusal(check_jump, carrier) is not None:
            return
        course = self.courses[carrier.id]
        if not all(map(self._is_landing, waiting)):
            self.courses[carrier.id] = course._replace(jump=Jump.PLOT)
        elif course.jump is not Jump.HASTY:
            self.courses[carrier.id] = course._replace(jump=Jump.LEAVE)
