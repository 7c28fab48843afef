"""A person's costliest decisions, each beside what the admiral would have done."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from game.ai.advice import Advice, better_order, judge_order
from game.ai.reasons import reason_for
from game.battle.forecast import after_courses, best_chance, worst_threat
from game.battle.history import Entry, standing
from game.battle.orders import EndTurn, Fire, Move, Order, Refused
from game.battle.snapshot import Snapshot
from game.explain.words import STANCES, percent
from game.records.seats import HUMAN, Seats

SHOWN = 3
# Of a fleet's value. A smaller difference is within the admiral's own doubt.
LEAST_COST = 0.005


class Decision(NamedTuple):
    place: int  # in the history
    snapshot: Snapshot
    order: Order


class Mistake(NamedTuple):
    decision: Decision
    said: str  # the order that was given, in a sentence
    better: Advice
    cost: float  # the admiral's estimate, as a share of a fleet's value


def decisions_of(history: Sequence[Entry], seats: Seats, side: int) -> list[Decision]:
    return [
        Decision(place, entry.before, entry.order)
        for place in standing(history)
        if isinstance((entry := history[place]).order, Move | Fire | EndTurn)
        and (group := entry.before.acting)
        and group.side == side
        and seats.player_of(group) == HUMAN
    ]


def costliest(decisions: Sequence[Decision]) -> Generator[float, None, list[Mistake]]:
    """It yields the share judged so far. No two of those it returns are from one turn of one group."""
    worst: dict[object, Mistake] = {}
    for number, decision in enumerate(decisions, 1):
        turn = decision.snapshot.turn
        key = turn.round, turn.phase, turn.queue[0]
        if (mistake := _judged(decision)) and (key not in worst or mistake.cost > worst[key].cost):
            worst[key] = mistake
        yield number / len(decisions)
    return sorted(worst.values(), key=lambda mistake: -mistake.cost)[:SHOWN]


def _judged(decision: Decision) -> Mistake | None:
    _, snapshot, order = decision
    try:
        better = better_order(snapshot, order)
        cost = 0 if better.order == order else judge_order(snapshot, better.order) - judge_order(snapshot, order)
        return Mistake(decision, _said(snapshot, order, better.order), better, cost) if cost >= LEAST_COST else None
    except Refused:  # it was given under rules that have since been tuned
        return None


def _said(snapshot: Snapshot, order: Order, better: Order) -> str:
    """Of a move, it speaks for the same ship as the admiral's reason does."""
    if isinstance(order, Fire):
        return reason_for(snapshot, order)
    if not isinstance(order, Move) or not isinstance(better, Move):
        return "End the turn, with a shot still to take."
    course = next(course for course in order.courses if course.ship == better.courses[0].ship)
    after = after_courses(snapshot, order.courses)
    ship = after.ships[course.ship]
    way = f"Turn {ship.name} {abs(course.turn)}° {'left' if course.turn < 0 else 'right'}"
    shot, threat = (
        percent(forecast.chance if forecast else 0, 0)
        for forecast in (best_chance(after, ship), worst_threat(after, ship))
    )
    return (
        f"{way if course.turn else f'Keep {ship.name} on its heading'} at speed {course.speed}, "
        f"{STANCES[course.stance].lower()}: with the enemy where it is now, its best shot would do harm {shot} "
        f"of the time, and the worst shot at it {threat}."
    )
