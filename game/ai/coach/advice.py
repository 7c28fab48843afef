"""The order that the admiral would give in a person's place, with its reason for each ship."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.ai.coach.course_reasons import outlook_of, reason_between, reason_to_jump
from game.ai.coach.course_words import course_words
from game.ai.coach.volley_reasons import reason_to_hold, volley_reason, volley_words
from game.ai.coach.weighing import COACHS_WHIM, Weighing, divisions
from game.ai.players import courses, decide
from game.battle.course import Course
from game.battle.orders import Fire, Move, Order, Plot
from game.battle.snapshot import Group, Phase, Snapshot
from game.battle.steering import held_course
from game.explain.words import capitalised
from game.tactics.usual_orders import with_usual_upkeep

# A course that beats another by less than this share of its ship's stake is much the same.
_MUCH_THE_SAME = 0.01


class Counsel(NamedTuple):
    """The advice for one ship."""

    ship: int | None  # None where it is for the whole group
    what: str
    why: str
    points: float = 0.0  # the estimate of what a course gains


class Advice(NamedTuple):
    """The admiral's order, and its reasons."""

    order: Order
    counsels: tuple[Counsel, ...]  # those that matter most come first


def advise(snapshot: Snapshot, group: Group) -> Advice:
    """Advice for the acting group or, where orders are together, for any ships of a side that has yet to plot."""
    snapshot = snapshot.as_known_to(group.side)
    if snapshot.turn.phase is Phase.FIRE:
        order = decide("admiral", snapshot)
        if not isinstance(order, Fire):
            return Advice(order, (Counsel(None, "Hold fire.", reason_to_hold(snapshot)),))
        return Advice(order, (Counsel(None, volley_words(snapshot, order), volley_reason(snapshot, order)),))
    waiting = [ship for ship in snapshot.members(group) if not ship.helm.moved]
    plot = courses("admiral", snapshot, waiting, whim=COACHS_WHIM)
    counsels = sorted(_course_counsels(snapshot, plot), key=lambda counsel: -counsel.points)
    return Advice(Plot(group.side, plot) if snapshot.turn.phase is Phase.PLOT else Move(plot), tuple(counsels))


def _course_counsels(snapshot: Snapshot, plot: Sequence[Course]) -> Iterator[Counsel]:
    opposed = snapshot.enemies(snapshot.ships[plot[0].ship].side)
    for division in divisions(plot):
        held = with_usual_upkeep(snapshot, [held_course(snapshot, snapshot.ships[course.ship]) for course in division])
        weighing = Weighing(snapshot, division, held) if opposed else None
        for course, holding in zip(division, held, strict=True):
            ship = snapshot.ships[course.ship]
            what = capitalised(course_words(snapshot, course)) + "."
            if weighing is None:
                yield Counsel(ship.id, what, "No enemy is on the map.")
            elif ship.held or ship.frozen:
                yield Counsel(ship.id, what, f"It is {'held' if ship.held else 'frozen'}, and cannot steer.")
            else:
                why, gain = _why(weighing, plot, course, holding)
                yield Counsel(ship.id, what, f"{why} {reason_to_jump(snapshot, course)}".rstrip(), gain)


def _why(weighing: Weighing, plot: Sequence[Course], course: Course, holding: Course) -> tuple[str, float]:
    """What sets a course above the first plain alternative that is clearly worse, and its gain on holding course."""
    worth = weighing.worth(course)
    least = _MUCH_THE_SAME * weighing.stakes.points[course.ship]
    gain = worth - weighing.worth(holding)
    alternatives = {
        "holding course": holding,
        "with its shields as they are": course._replace(split=None),
        "on a middling course": weighing.ranked(course, 0.5),
    }
    for instead, other in alternatives.items():
        if worth - weighing.worth(other) >= least:
            ours, theirs = (outlook_of(weighing.snapshot, each, plot) for each in (course, other))
            return reason_between(weighing, ours, theirs, instead), gain
    return "Little hangs on its course this round.", gain
