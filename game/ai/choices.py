"""The moves that a fleet's ships are weighed in: a grid of each one's turns and speeds, as arrays."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from game.ai.navigation import Hazard, Navigator, chance_of_striking, fears_freezing, spaced
from game.battle.course import Course
from game.battle.courses import flown, flown_into, speeds, split_chance, turn_limit
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.battle.steering import course_to, held_course, nearest_course
from game.content.specs import Goal
from game.rules.damage import Outcome
from game.rules.geometry import ARCS, HEADING_TO, Edge, bearing, turn_between
from game.rules.movement import EVADING, Stance
from game.rules.shields import Split
from game.rules.targeting import Aim
from game.rules.terrain import TerrainKind
from game.tactics.best_shots import nearest
from game.tactics.firepower import STANCES
from game.tactics.poses import Flags, Reals, Whole, poses_of
from game.tactics.stakes import Stakes
from game.tactics.worth import harm_of_outcome

# What each hazard costs, in shares of the ship's stake.
_HAZARD_COST = {Hazard.NONE: 0.0, Hazard.DRIFT: 0.08, Hazard.CORNERED: 1.5, Hazard.EDGE: 3.0, Hazard.PLANET: 6.0}
# A failed roll among asteroids, in light hits: some are heavy, and the ship must still fly out.
_ASTEROID_HITS = 2.5
_LEAST_HIT = 0.1  # the least share of its stake that one of those is taken to cost
# Other things being equal, a ship keeps way on and flies straight.
_AT_REST = 2e-3
_A_DEGREE = 1e-7


class PathGrid(NamedTuple):
    """How many turns and speeds are tried, for a capital ship and for a starfighter."""

    capital: tuple[int, int]
    starfighter: tuple[int, int]


class PathChoices:
    """Each ship's paths. Arrays are [ship, path], and a ship with fewer paths than the others repeats its first.

    A ship's first path is the one that it is expected to take: the one that it is `fixed` to, or else straight on.
    Its second, if it has a choice, closes on the nearest enemy, and its third slows down and turns toward it.
    """

    def __init__(
        self,
        stakes: Stakes,
        ships: Sequence[Ship],
        fixed: Mapping[int, Course],
        grid: PathGrid | None,
        also: Sequence[Course] = (),
    ) -> None:
        """With no `grid`, each ship has only its first two paths. The courses in `also` are weighed as well."""
        snapshot = stakes.snapshot
        self.ships = ships
        fears_ion = fears_freezing(snapshot, ships[0].side)
        self.navigators = [Navigator(snapshot, ship, fears_ion, way_out(stakes, ship)) for ship in ships]
        self.settled = np.array([ship.helm.moved or ship.id in fixed for ship in ships])
        self.paths = [_paths(snapshot, ship, fixed.get(ship.id), grid) for ship in ships]
        for ship, paths in zip(ships, self.paths, strict=True):
            paths += [course for course in also if course.ship == ship.id]
        width = max(map(len, self.paths))
        padded = [paths + paths[:1] * (width - len(paths)) for paths in self.paths]
        turns = np.array([[path.turn for path in paths] for paths in padded])
        speeds = np.array([[path.speed for path in paths] for paths in padded])

        moved = np.array([[ship.helm.moved] for ship in ships])
        self.poses = poses_of(ships).flown(turns, np.where(moved, 0, speeds))._replace(speed=speeds)
        self.flat_out = np.array([[path.stance is Stance.FLAT_OUT for path in paths] for paths in padded])
        self.first_stance = np.array([_stance_place(paths[0]) for paths in self.paths])
        self.allowed = self._allowed(speeds)  # as [stance, ship, path]
        self.armed = np.array([not ship.frozen and bool(ship.working_guns) for ship in ships])
        self.stakes = np.array([stakes.points[ship.id] for ship in ships], np.float32)
        # The share of its shields that a ship can expect on each arc, as [ship, arc ordered, arc struck].
        self.cover = np.array([_cover(ship, fixed.get(ship.id)) for ship in ships], np.float32)
        self.risks = self.stakes[:, None] * (np.where(speeds == 0, _AT_REST, 0) + _A_DEGREE * np.abs(turns))
        for row, (ship, paths) in enumerate(zip(ships, self.paths, strict=True)):
            if len(paths) > 1:
                navigator = self.navigators[row]
                self.risks[row, : len(paths)] += [self._risk(stakes, ship, navigator, path) for path in paths]

    def _allowed(self, speeds: Whole) -> Flags:
        real = np.arange(speeds.shape[1]) < np.array([[len(paths)] for paths in self.paths])
        free = np.array([[not ship.frozen] for ship in self.ships])
        may_evade = real & free & (speeds > 0) & ~self.flat_out
        allowed = np.array([real, may_evade, may_evade])
        own_stance = np.arange(len(STANCES))[:, None] == self.first_stance
        return np.asarray(allowed & (own_stance | ~self.settled)[:, :, None])

    def _risk(self, stakes: Stakes, ship: Ship, navigator: Navigator, path: Course) -> float:
        """What edges, planets and asteroids make a path cost, in points."""
        target = stakes.target(ship)
        share = _HAZARD_COST[navigator.hazard(path)] * (1 + target.plight.objective_worth)
        if fields := flown_into(stakes.snapshot, ship, path, TerrainKind.ASTEROIDS):
            failing = max(chance_of_striking(ship, field) for field in fields)
            share += failing * _ASTEROID_HITS * max(_LEAST_HIT, harm_of_outcome(target.plight, Aim.HULL, Outcome.LIGHT))
        return share * stakes.points[ship.id]

    def place_of(self, course: Course) -> tuple[int, int, int]:
        """The stance, the ship and the path of a course that was among `also`."""
        row = [ship.id for ship in self.ships].index(course.ship)
        return _stance_place(course), row, self.paths[row].index(course)

    def course(self, row: int, path: int, stance: int) -> Course:
        """The course of the ship in this row, on one of its paths and in the stance at this place in STANCES."""
        course = self.paths[row][path]
        return course if course.stance is Stance.FLAT_OUT else course._replace(stance=STANCES[stance])


def way_out(stakes: Stakes, ship: Ship) -> Edge | None:
    """The edge by which a ship must escape, if there is one. It runs on though another that had to has been lost."""
    objective = None if stakes.plain else stakes.snapshot.map.sides[ship.side].objective
    return objective.edge if objective and objective.goal is Goal.ESCAPE and ship.name in objective.ships else None


def heading_out(stakes: Stakes, ship: Ship) -> int | None:
    """The heading on which a ship that must escape by an edge can be expected to run."""
    edge = way_out(stakes, ship)
    return HEADING_TO[edge] if edge else None


def _stance_place(course: Course) -> int:
    return STANCES.index(course.stance) if course.stance in EVADING and course.speed else 0


def _paths(snapshot: Snapshot, ship: Ship, fixed: Course | None, grid: PathGrid | None) -> list[Course]:
    """The turns and speeds that a ship is weighed in, in the order that `PathChoices` describes."""
    if ship.helm.moved:
        return [Course(ship.id, 0, ship.velocity.speed, ship.helm.stance)]
    if fixed:
        return [fixed]
    # One that could not fire last round is expected to make ready to.
    stance = Stance.EVASIVE if ship.helm.stance in EVADING else Stance.STEADY
    first = nearest_course(snapshot, ship, 0, ship.velocity.speed, stance)
    if ship.frozen or ship.held:
        return [first]
    (enemy,) = nearest(ship, snapshot.enemies(ship.side), 1)
    closing = course_to(snapshot, ship, enemy.position, Stance.STEADY)
    if grid is None:
        return [first, closing]
    turns, speed_count = grid.capital if ship.capital else grid.starfighter
    limit = turn_limit(ship, Stance.STEADY)
    allowed = speeds(ship, Stance.STEADY)
    under_way = spaced(min(max(1, allowed[0]), allowed[-1]), allowed[-1], speed_count)
    # At rest too it has every turn, or a bearing between two of them would seem safe from its guns.
    tried = {(turn, speed) for speed in {allowed[0], *under_way} for turn in spaced(-limit, limit, turns)}
    tried |= {(course.turn, course.speed) for course in _boarding(snapshot, ship)}
    off_the_bow = round(turn_between(ship.velocity.heading, bearing(ship.position, enemy.position)))
    paths = [first, closing, nearest_course(snapshot, ship, off_the_bow, 1, Stance.STEADY)]
    tried -= {(path.turn, path.speed) for path in paths}
    paths += [Course(ship.id, turn, speed) for turn, speed in sorted(tried)]
    if (dash := speeds(ship, Stance.FLAT_OUT)[-1]) > allowed[-1]:
        limit = turn_limit(ship, Stance.FLAT_OUT)
        paths += [Course(ship.id, turn, dash, Stance.FLAT_OUT) for turn in spaced(-limit, limit, 3)]
    return paths


def _boarding(snapshot: Snapshot, ship: Ship) -> list[Course]:
    """A course to come alongside the nearest enemy that it could capture, since a grid would often miss that."""
    if not ship.capital:
        return []
    captives = [enemy for enemy in snapshot.enemies(ship.side) if enemy.helpless and ship.can_capture(enemy)]
    courses = []
    for enemy in nearest(ship, captives, 1):
        end = enemy.position if enemy.helm.moved else flown(enemy, held_course(snapshot, enemy)).position
        courses.append(course_to(snapshot, ship, end, Stance.STEADY))
    return courses


def _cover(ship: Ship, fixed: Course | None) -> Reals:
    """The share of its shields that a ship can expect on each arc, as [arc ordered, arc struck]."""
    total = max(1, ship.shields.split.total)
    now = np.array(ship.shields.split) / total
    if ship.helm.moved or fixed:
        ordered = (fixed.split if fixed else ship.tasks.split) or ship.shields.split
        return np.tile(now + split_chance(ship, ordered) * (np.array(ordered) / total - now), (len(ARCS), 1))
    # A split that it does not have now gives the chance of any change to one arc.
    obeyed = 0.0 if ship.frozen else split_chance(ship, Split(total + 1))
    return np.asarray(now + obeyed * (np.eye(len(ARCS)) - now))
