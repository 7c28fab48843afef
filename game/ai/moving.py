"""The courses of the captain and the admiral: choosing who is weighed with whom, and making orders of the result."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from game.ai.arrivals import course_with_no_enemy
from game.ai.exchange import Guesses
from game.ai.navigation import Hazard
from game.ai.situation import Situation, Temperament
from game.ai.upkeep import with_standing_orders
from game.battle.course import Course
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.rules.geometry import ARCS
from game.rules.scoring import FLEET_STAKE
from game.tactics.best_shots import nearest
from game.tactics.stakes import Stakes

# One choice weighs no more ships a side than this. A larger fleet chooses in divisions.
DIVISION = 12
# In choosing which enemies are weighed: what is added to each distance, and the power of its worth that divides it.
_NEAR = 5
_WORTH_POWER = 0.4

Chooser = Callable[[Situation, np.random.Generator], Guesses]


class Thinker(NamedTuple):
    """A level of the computer: how it weighs moves, and how it chooses among them."""

    temperament: Temperament
    choose: Chooser


def courses_for(
    thinker: Thinker, snapshot: Snapshot, ships: Sequence[Ship], given: Sequence[Course], rng: np.random.Generator
) -> list[Course]:
    """A course for each of these ships, counting on the courses that others have been `given`."""
    if not snapshot.enemies(ships[0].side):
        return [course_with_no_enemy(Stakes(snapshot), ship) for ship in ships]
    stakes = Stakes(snapshot)
    chosen = {course.ship: course for course in given}
    waiting = list(ships)
    while waiting:
        division = nearest(waiting[0], waiting, DIVISION)
        situation = situation_of(stakes, division, chosen, thinker.temperament)
        plot = thinker.choose(situation, rng)
        for row, ship in enumerate(division):
            chosen[ship.id] = _as_order(situation, row, plot)
        waiting = [ship for ship in waiting if ship.id not in chosen]
    return [chosen[ship.id] for ship in ships]


def situation_of(
    stakes: Stakes,
    division: Sequence[Ship],
    fixed: Mapping[int, Course],
    temperament: Temperament,
    also: Sequence[Course] = (),
) -> Situation:
    """The situation of some ships, with the friends and enemies that matter most to them. They come first in it."""
    snapshot = stakes.snapshot
    side = division[0].side

    def gap(other: Ship) -> float:
        return min(math.dist(other.position, ship.position) for ship in division)

    moving = {ship.id for ship in division}
    friends = sorted((ship for ship in snapshot.fleet(side) if ship.id not in moving), key=gap)
    # A ship that matters much counts as nearer, so that a screen of starfighters does not hide it.
    enemies = sorted(
        snapshot.enemies(side), key=lambda enemy: (gap(enemy) + _NEAR) / _weight(stakes, enemy) ** _WORTH_POWER
    )
    ships = [*division, *friends[: DIVISION - len(division)]]
    return Situation(stakes, ships, enemies[:DIVISION], fixed, temperament, also)


def _weight(stakes: Stakes, ship: Ship) -> float:
    return stakes.points[ship.id] + (FLEET_STAKE if stakes.objective_on(ship) else 0)


def _as_order(situation: Situation, row: int, plot: Guesses) -> Course:
    """A ship's part of a plot as an order: clear of edges and planets if it can be, with shields and repairs."""
    path, stance, arc = (int(array[row, 0]) for array in plot)
    ours = situation.ours
    course = ours.course(row, path, stance)
    navigator = ours.navigators[row]
    if (hazard := navigator.hazard(course)) >= Hazard.CORNERED:
        safest = navigator.safest((ours.poses.x[row, path], ours.poses.y[row, path]))
        if hazard is Hazard.PLANET or navigator.hazard(safest) < hazard:
            course = safest
    return with_standing_orders(situation.stakes, course, ARCS[arc])
