"""A mistaken order beside the better one, in words and with the figures that a picture of each needs."""

from typing import NamedTuple

from game.ai.coach.course_reasons import CourseProspect, outlook_of, reason_between
from game.ai.coach.course_words import course_words, difference_words
from game.ai.coach.gun_use import best_use, gunner_for
from game.ai.coach.judging import Lapse
from game.ai.coach.volley_reasons import reason_to_hold, volley_reason, volley_words
from game.ai.coach.weighing import Weighing, divisions
from game.battle.course import Course
from game.battle.orders import Fire, Move, Order, Plot
from game.battle.planning import plan_shot
from game.battle.snapshot import Snapshot
from game.explain.words import capitalised, count
from game.rules.odds import Odds, outcome_odds


class Telling(NamedTuple):
    """One of the two orders."""

    order: Order
    sentence: str
    outlook: CourseProspect | None = None  # of the ship whose course fell shortest
    odds: Odds | None = None  # of a volley


class Comparison(NamedTuple):
    """An order that was given beside a better one, and why that is better."""

    snapshot: Snapshot  # as the side knew it
    ships: tuple[int, ...]  # whose orders differ, the worst first
    given: Telling
    better: Telling
    why: str  # what differs, and why that matters
    quarry: int | None = None  # the enemy that the ship should have been after


def comparison_of(snapshot: Snapshot, order: Order, lapse: Lapse) -> Comparison:
    snapshot = snapshot.as_known_to(snapshot.ships[lapse.ships[0]].side)
    if isinstance(order, Move | Plot) and isinstance(lapse.better, Move | Plot):
        return _of_courses(snapshot, lapse.ships, order, lapse.better)
    if not isinstance(lapse.better, Fire):
        why = reason_to_hold(snapshot)
    elif isinstance(order, Fire):
        why = volley_reason(snapshot, lapse.better)
    else:
        more = len(best_use(gunner_for(snapshot))) - 1
        unfired = f"this volley and {more} more" if more else "this volley"
        why = f"The turn was ended with {unfired} still to fire."
    return Comparison(snapshot, lapse.ships, _of_fire(snapshot, order), _of_fire(snapshot, lapse.better), why)


def _of_fire(snapshot: Snapshot, order: Order) -> Telling:
    if not isinstance(order, Fire):
        return Telling(order, "Hold fire.")
    return Telling(order, volley_words(snapshot, order), odds=outcome_odds(plan_shot(snapshot, order.shot)))


def course_of(order: Move | Plot, ship: int) -> Course:
    return next(course for course in order.courses if course.ship == ship)


def _of_courses(
    snapshot: Snapshot, ships: tuple[int, ...], order: Move | Plot, better_order: Move | Plot
) -> Comparison:
    name = snapshot.ships[ships[0]].name
    given, better = (outlook_of(snapshot, course_of(each, ships[0]), each.courses) for each in (order, better_order))
    division = next(each for each in divisions(order.courses) if given.course in each)
    weighing = Weighing(snapshot, division, [better.course])
    reason = reason_between(weighing, better, given, "on your course")
    quarry = weighing.errand(ships[0]).quarry
    others = f" {capitalised(count(len(ships) - 1, 'other ship'))} could have done better too." if ships[1:] else ""
    return Comparison(
        snapshot,
        ships,
        Telling(order, f"{name}: {course_words(snapshot, given.course)}.", given),
        Telling(better_order, f"{name}: {course_words(snapshot, better.course)}.", better),
        f"Better: {difference_words(snapshot, better.course, given.course)}. {reason}{others}",
        quarry.id if quarry else None,
    )
