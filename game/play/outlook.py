"""What a player's courses would lead to, ship by ship: the shot that each gains, and the fire that it invites.

A crowd's figures take longer than a frame, so they are worked out a little at a time, the most wanted first.
"""

import math
import time
from collections.abc import Generator, Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from game.battle.components import Helm, Tasks
from game.battle.course import Course
from game.battle.courses import flown
from game.battle.orders import Refused
from game.battle.ship import Ship
from game.battle.snapshot import Phase, Snapshot
from game.battle.steering import held_course
from game.play.plot_preview import after_plot, with_plotted_upkeep
from game.rules.clearance import Flight
from game.rules.odds import shown_percent
from game.rules.shields import Split
from game.rules.weapons import Kind
from game.tactics.best_shots import group_mates
from game.tactics.flights import Flights
from game.tactics.forecast import Forecast, at_action_stations, best_chance, forecast_where_allowed
from game.tactics.openings import FiringOpening, Quarry
from game.tactics.stakes import Stakes
from game.tactics.threats import Threat, threats_to

_DAMAGING = (Kind.BEAM, Kind.MISSILE)


class Figure(Enum):
    GIVE = auto()  # the ship's best shot, if the enemy holds course or flies as is guessed
    TAKE = auto()  # the enemy's likeliest volley in that case
    WORST = auto()  # the enemy's likeliest volley from any course that it can fly


class Asked(NamedTuple):
    """One figure that is wanted for one ship."""

    figure: Figure
    ship: int
    enemy: int | None = None  # the only one that is looked at, though its group may join its fire


class Foreseen(NamedTuple):
    """A volley with its exact odds, and the moment in which it would be fired."""

    forecast: Forecast
    after: Snapshot
    courses: tuple[Course, ...] = ()  # that the enemy must fly for it


# The likeliest volley first. A threat is given for weapons that damage, and for those that disable.
Likeliest = tuple[Foreseen, ...]
Steps = Generator[None, None, Likeliest]


def may_be_fired(answer: Likeliest) -> bool:
    """Whether there is a volley, and some fall of the dice that would leave it no long shot (16.7)."""
    return bool(answer) and answer[0].forecast.long_shot is None


class _Unfinished(NamedTuple):
    """A figure whose work was put off to the next frame."""

    asked: Asked
    steps: Steps


class Supposed:
    """One side's flights, the shield orders that its player has chosen, and their guesses at the enemy's courses."""

    def __init__(
        self, snapshot: Snapshot, flights: Sequence[Course], splits: Mapping[int, Split], guesses: Sequence[Course] = ()
    ) -> None:
        self.snapshot = snapshot
        self.flights = {flight.ship: flight for flight in flights}
        self.splits = splits
        self.guesses = tuple(guesses)
        self.held = after_plot(snapshot, flights)
        self.guessed = self.after(guesses) if guesses else self.held
        self._upkept: dict[int, Course] = {}

    def after(self, guesses: Sequence[Course]) -> Snapshot:
        return after_plot(self.snapshot, list(self.flights.values()), guesses)

    def upkept(self, ship_id: int) -> Course:
        """A ship's flight with the usual upkeep. It ignores the guesses, since a guess must change no order."""
        if ship_id not in self._upkept:
            self._upkept[ship_id] = with_plotted_upkeep(self.snapshot, self.held, self.flights[ship_id])
        return self._upkept[ship_id]

    def under_fire(self, after: Snapshot, ship_id: int) -> Snapshot:
        """A moment with a ship's shield order still to be rolled, and the enemy's unmoved ships steady."""
        ship = after.ships[ship_id]
        split = self.splits.get(ship_id) or self.upkept(ship_id).split
        ship = ship._replace(tasks=Tasks(None if split == ship.shields.split else split))
        return at_action_stations(after.with_ship(ship), 1 - ship.side)

    def steered_since(self, earlier: "Supposed") -> set[int]:
        """The ships whose orders differ, with the rest of their groups, who may join their fire."""
        ships = self.snapshot.ships
        steered = [
            ships[ship]
            for ship in self.flights.keys() | earlier.flights.keys()
            if (self.flights.get(ship), self.splits.get(ship)) != (earlier.flights.get(ship), earlier.splits.get(ship))
        ]
        groups = {ship.identity.group or ship.id for ship in steered}
        return {ship.id for ship in ships if (ship.identity.group or ship.id) in groups}

    def capitals(self) -> dict[int, Flight]:
        """The moves of the capital ships that an enemy must keep clear of, before any has sheered off (16.3)."""
        if self.snapshot.turn.phase is not Phase.PLOT:
            return {ship.id: Flight(ship.position, ship.position) for ship in self.held.present if ship.capital}
        moves = {}
        for ship in self.snapshot.present:
            if ship.capital:
                course = self.flights.get(ship.id) or held_course(self.snapshot, ship)
                moves[ship.id] = Flight(ship.position, flown(ship, course).position)
        return moves


class Outlook:
    """The figures of one turn to move, worked out a little at a time.

    Call `suppose` with the player's courses, then `work` in each frame, and read those that are `known`.
    """

    def __init__(self, supposed: Supposed) -> None:
        self.stakes = Stakes(supposed.snapshot)
        self._snapshot = supposed.snapshot
        self._supposed = supposed
        self._flights: dict[int, Flights] = {}
        self._known: dict[Asked, Likeliest] = {}
        self._doubted: set[Asked] = set()  # known, but to be checked
        self._working: _Unfinished | None = None

    def suppose(self, supposed: Supposed) -> bool:
        """Go on to other courses or guesses, and forget the figures that they change. False if they are the same."""
        earlier = self._supposed
        self._supposed = supposed
        if supposed is earlier:
            return False
        steered = supposed.steered_since(earlier)
        same_guesses = supposed.guesses == earlier.guesses
        self._known = {
            asked: answer
            for asked, answer in self._known.items()
            if asked.ship not in steered and (same_guesses or asked.figure is Figure.WORST)
        }
        # One capital ship's course matters to other groups only where it pushes a ship aside, which is rare.
        if self._snapshot.rules.clearance and any(self._snapshot.ships[ship].capital for ship in steered):
            self._doubted = set(self._known)
        self._working = None
        return True

    def known(self, asked: Asked) -> Likeliest | None:
        return self._known.get(asked)

    def knows(self, wanted: Sequence[Asked]) -> bool:
        return all(asked in self._known and asked not in self._doubted for asked in wanted)

    def work(self, wanted: Sequence[Asked], seconds: float = math.inf) -> bool:
        """Work on these figures in order, for about so long at most. True if any has become known."""
        ends = time.perf_counter() + seconds
        learnt = False
        for asked in wanted:
            while not self.knows([asked]):
                if self._working is None or self._working.asked != asked:
                    self._working = _Unfinished(asked, self._steps(asked))
                try:
                    next(self._working.steps)
                except StopIteration as done:
                    self._known[asked] = done.value
                    self._working = None
                    learnt = True
                    self._doubted.discard(asked)
                if time.perf_counter() > ends:
                    return learnt
        return learnt

    def _steps(self, asked: Asked) -> Steps:
        """A generator that works out one figure. It yields wherever the work may be put off to the next frame."""
        supposed = self._supposed
        if asked.figure is Figure.GIVE:
            after = supposed.guessed
            targets = None if asked.enemy is None else [after.ships[asked.enemy]]
            best = best_chance(after, after.ships[asked.ship], targets)
            return (Foreseen(best, after),) if best else ()
        searching = asked.figure is Figure.WORST
        after = supposed.under_fire(supposed.held if searching else supposed.guessed, asked.ship)
        quarry = Quarry(after, after.ships[asked.ship])
        capitals = supposed.capitals() if searching and after.rules.clearance else {}
        yield
        openings: list[FiringOpening] = []
        for enemy in self._enemies(asked):
            if searching and not enemy.helm.moved:
                openings += quarry.openings_in_reach(self._flights_of(enemy.id), capitals)
            else:
                openings += quarry.openings_now(after.ships[enemy.id])
            yield
        threats = []
        for threat in threats_to(self.stakes, quarry, openings):
            if asked.enemy is None or asked.enemy in threat.shot.attackers:
                threats.append(threat)
            yield
        threats.sort(key=lambda threat: threat.danger, reverse=True)
        return (yield from self._likeliest(after, threats))

    def _enemies(self, asked: Asked) -> list[Ship]:
        """The enemies whose fire is asked about. A named one comes first, since it then wins any tie for a shot."""
        snapshot = self._snapshot
        if asked.enemy is None:
            return snapshot.enemies(snapshot.ships[asked.ship].side)
        return sorted(group_mates(snapshot, snapshot.ships[asked.enemy]), key=lambda ship: ship.id != asked.enemy)

    def _flights_of(self, ship_id: int) -> Flights:
        if ship_id not in self._flights:
            self._flights[ship_id] = Flights(self._snapshot.map, self._snapshot.ships[ship_id]._replace(helm=Helm()))
        return self._flights[ship_id]

    def _likeliest(self, after: Snapshot, threats: Sequence[Threat]) -> Steps:
        """The first threat that damages and the first that disables, each flown and planned by the rules.

        Ships that combine may push each other aside, and then a later threat can prove the likelier.
        """
        supposed = self._supposed
        found: dict[bool, Foreseen] = {}  # by whether it damages
        for threat in threats:
            damages = threat.kind in _DAMAGING
            if damages in found and _percent(found[damages]) >= threat.danger.percent:
                continue
            moment = after
            if threat.courses:
                moment = supposed.under_fire(supposed.after(threat.courses), threat.shot.target)
            with suppress(Refused):
                foreseen = Foreseen(forecast_where_allowed(moment, threat.shot), moment, threat.courses)
                if damages not in found or _percent(foreseen) > _percent(found[damages]):
                    found[damages] = foreseen
            yield
        return tuple(sorted(found.values(), key=_percent, reverse=True))


def _percent(foreseen: Foreseen) -> int:
    return shown_percent(foreseen.forecast.chance)
