"""Whether an order fell short, judged only on what its side could know: never the enemy's plot, nor the dice."""

import math
from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from game.ai.coach.course_reasons import flying_straight_on
from game.ai.coach.gun_use import best_use, gunner_for, harm_in_all, needs_guns_of
from game.ai.coach.position import THROWS, BattlePosition, flown, in_the_air
from game.ai.coach.weighing import Weighing, divisions
from game.ai.fire_plan import next_volley
from game.ai.players import decide
from game.battle.battle import Battle
from game.battle.components import Plotted
from game.battle.course import Course
from game.battle.orders import EndTurn, Fire, Move, Order, Plot
from game.battle.snapshot import Snapshot
from game.tactics.usual_orders import with_usual_upkeep

# The admiral's own judgement is trusted only beyond this share of a ship's stake, and so many points for an order.
_LEAST_SHARE = 0.08
_LEAST_POINTS = 30
# A volley's odds are exact, so less is allowed for doubt.
_LEAST_OF_A_VOLLEY = 10
# How many forecasts of the enemy's plot a course must fall short against.
_FORECASTS = 4
# In how many of the throws of a plot the enemy flies straight on.
_STRAIGHT_ON = 3


class Lapse(NamedTuple):
    """An order that the admiral finds short of another. The playouts have yet to say what it cost."""

    better: Order
    ships: tuple[int, ...]  # whose orders differ, the worst first
    # Where each order leads.
    given_position: BattlePosition
    better_position: BattlePosition


def lapses_in(snapshot: Snapshot, side: int, order: Order) -> list[Lapse]:
    """The order beside each that the admiral finds better. `snapshot` is the moment at which the side gave it."""
    snapshot = snapshot.as_known_to(side)
    if not snapshot.enemies(side):
        return []
    if isinstance(order, Move | Plot):
        return _lapses_in_courses(snapshot, order)
    lapse = _lapse_in_fire(snapshot, order) if isinstance(order, Fire | EndTurn) else None
    return [lapse] if lapse else []


def _lapses_in_courses(snapshot: Snapshot, order: Move | Plot) -> list[Lapse]:
    """The lapses in a move or a plot.

    Better shields alone are tried as well as better courses, since the playouts can be surer of a small change.
    """
    courses: list[tuple[float, Course]] = []
    shields: list[tuple[float, Course]] = []
    weighings = [Weighing(snapshot, division) for division in divisions(order.courses)]
    for weighing, division in zip(weighings, divisions(order.courses), strict=True):
        found = _better_courses(weighing, division)
        at_fault = {course.ship for _, course in found}
        courses += found
        shields += [_better_shields(weighing, given) for given in division if given.ship in at_fault]
    remedies = [remedy for gains in (courses, shields) if (remedy := _remedy(gains))]
    if not remedies:
        return []
    enemy_plots = _enemy_plots(weighings[0]) if isinstance(order, Plot) else []

    def where_it_leads(order: Move | Plot) -> BattlePosition:
        if isinstance(order, Move):
            return _after_move(snapshot, order)
        return flown([_plotted(snapshot, [*order.courses, *theirs]) for theirs in enemy_plots])

    lapses = []
    given = where_it_leads(order)
    if remedies[0] == remedies[-1]:
        del remedies[1:]
    for changed in remedies:
        better = replace(order, courses=tuple(changed.get(course.ship, course) for course in order.courses))
        lapses.append(Lapse(better, tuple(changed), given, where_it_leads(better)))
    return lapses


def _remedy(gains: Sequence[tuple[float, Course]]) -> dict[int, Course]:
    """The courses that gain, by ship and the best first, if together they gain enough."""
    gaining = [(gain, course) for gain, course in gains if gain > 1]
    gaining.sort(key=itemgetter(0), reverse=True)
    if sum(gain for gain, _ in gaining) < _LEAST_POINTS:
        return {}
    return {course.ship: course for _, course in gaining}


def _better_shields(weighing: Weighing, given: Course) -> tuple[float, Course]:
    shielded = weighing.best_shielded(given)
    return weighing.worth(shielded) - weighing.worth(given), shielded


def _enemy_plots(weighing: Weighing) -> list[list[Course]]:
    """The admiral's forecasts, and a few in which the enemy flies straight on, as the panel supposes."""
    snapshot = weighing.snapshot
    straight_on = with_usual_upkeep(snapshot, flying_straight_on(snapshot, snapshot.enemies(weighing.side)))
    return [*weighing.likely_plots(THROWS - _STRAIGHT_ON), *[straight_on] * _STRAIGHT_ON]


def _better_courses(weighing: Weighing, plot: Sequence[Course]) -> list[tuple[float, Course]]:
    """Each course that clearly beats its ship's own against every forecast, after the least that it gains."""
    ships = weighing.snapshot.ships
    # The appraisal knows nothing of a landing.
    suspects = [given for given in plot if not ships[given.ship].frozen and given.land is None]
    found: dict[Course, tuple[float, Course]] = {}
    for forecast in range(_FORECASTS):
        if forecast:
            weighing.guess_again()
        for given in suspects:
            least_gain, better = found.pop(given) if forecast else (math.inf, weighing.ranked(given))
            gain = weighing.worth(better) - weighing.worth(given) if better != given else 0.0
            if gain > _LEAST_SHARE * weighing.stakes.points[given.ship]:
                found[given] = min(least_gain, gain), better
                # Or two ships might be sent to do one job.
                weighing.count_on(better)
        suspects = list(found)
        if sum(gain for gain, _ in found.values()) < _LEAST_POINTS:
            return []
    return list(found.values())


def _plotted(snapshot: Snapshot, courses: Sequence[Course]) -> Snapshot:
    """The moment at which both sides have plotted these courses. Any other ship holds its course."""
    for course in courses:
        snapshot = snapshot.with_ship(snapshot.ships[course.ship]._replace(plotted=Plotted(course)))
    return snapshot._replace(turn=snapshot.turn._replace(queue=()))


def _after_move(snapshot: Snapshot, order: Move) -> BattlePosition:
    """Where a move leads once the groups that move later have answered it, as a captain would."""
    battle = Battle(snapshot, 0)
    battle.do(order)
    while battle.snapshot.acting:
        battle.do(decide("captain", battle.snapshot))
    return flown([battle.snapshot])


def _after_fire(snapshot: Snapshot, order: Fire | EndTurn) -> BattlePosition:
    if isinstance(order, Fire):
        return in_the_air(snapshot, order)
    return BattlePosition((Battle(snapshot, 0).do(order).after,))


def _lapse_in_fire(snapshot: Snapshot, order: Fire | EndTurn) -> Lapse | None:
    """The lapse in an order, if it and the best use of the guns that it leaves do less than the best use of all."""
    gunner = gunner_for(snapshot)
    if order == (next_volley(gunner) or EndTurn()):
        return None
    given = _after_fire(snapshot, order)
    best = best_use(gunner)
    rest = best_use(gunner_for(given.snapshots[0])) if isinstance(order, Fire) else []
    if harm_in_all(gunner.stakes, best) - harm_in_all(gunner.stakes, rest, given.in_the_air) < _LEAST_OF_A_VOLLEY:
        return None
    # What the same guns should have done is the thing to show.
    same_guns = [volley for volley in best if any(needs_guns_of(volley, plan) for plan in given.in_the_air)]
    better = next(filter(None, map(gunner.order, [*same_guns, *best])), None) or EndTurn()
    aimed = better if isinstance(better, Fire) else order
    if better == order or not isinstance(aimed, Fire):
        return None
    return Lapse(better, aimed.shot.attackers, given, _after_fire(snapshot, better))
