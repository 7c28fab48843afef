"""Answering the battle's requests for rolls from the figures that a step gives."""

from collections.abc import Iterator

from game.battle.battle import Battle
from game.battle.dice_cup import seeded_answer
from game.battle.history import Entry
from game.battle.orders import Order, Refused
from game.content.maps.steps import (
    Rolled,
    StepFigure,
)
from game.rules.dice import SIDES, faces_fit
from game.rules.plan import Plan
from game.rules.rolls import Answer, Purpose, RollRequest, Throw, answer_from_faces, answer_from_throws

# How many dice may be thrown in search of a staged total.
_DICE_TO_STAGE = 400_000
_KEYS = {
    Purpose.TO_HIT: "hits",
    Purpose.DAMAGE: "damage",
    Purpose.BONUS: "bonus",
    Purpose.HULL: "hull",
    Purpose.EFFECT: "effect",
    Purpose.COUNTDOWN: "countdown",
    Purpose.REPAIR: "check",
    Purpose.BACKUP: "check",
}


class BadStep(Exception):
    """A step's figures cannot be used. `key` is the one to mend."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(key, problem)
        self.key = key
        self.problem = problem


def submit_rolled(battle: Battle, order: Order, rolled: Rolled, plan: Plan | None = None) -> Entry:
    """Carry out an order with a step's figures for its rolls. Raises `Refused` or `BadStep`."""
    hits = iter(_share_hits(plan, rolled.hits) if plan else ())
    given: dict[int, Answer] = {}

    def asks(request: RollRequest) -> bool:
        # Most steps run no timer, so a countdown need not be given.
        return request.purpose is not Purpose.COUNTDOWN or rolled.countdown is not None

    while isinstance(reply := battle.submit(order, given, asks), RollRequest):
        if reply.purpose is Purpose.PICK:
            given[reply.number] = Answer(1)
        elif reply.purpose is Purpose.TO_HIT:
            share = next(hits)
            given[reply.number] = Answer(share) if isinstance(share, int) else answer_from_throws(reply, share)
        else:
            key = _KEYS[reply.purpose]
            given[reply.number] = answer_of(reply, getattr(rolled, key), f"rolled.{key}")
        if rolled.staged and reply.purpose is not Purpose.PICK and not given[reply.number].throws:
            given[reply.number] = _staged(reply, given[reply.number].total)
    if isinstance(reply, Refused):
        raise reply
    return reply


def _staged(request: RollRequest, total: int) -> Answer:
    """Seeded dice that come to this total, so that a lesson has faces to show."""
    tries = _DICE_TO_STAGE // (request.code.dice * request.throws + 10)
    # Numbered by its ship, so that a step's faces do not change when an earlier step is edited.
    answers = (seeded_answer(seed, request._replace(number=request.ship)) for seed in range(total, total + tries))
    if answer := next((answer for answer in answers if answer.total == total), None):
        return answer
    problem = f"{request.code} gives {total} too rarely to stage; give a likelier figure, or the dice themselves"
    raise BadStep(f"rolled.{_KEYS[request.purpose]}", problem)


def _share_hits(plan: Plan, hits: StepFigure | None) -> Iterator[int | tuple[Throw, ...]]:
    """The whole count, or the list of each gun's total, dealt out to the volley's lots in order."""
    if hits is None:
        raise BadStep("rolled.hits", f"it is needed: give how many of the {plan.guns} guns hit")
    if isinstance(hits, int) and not 0 <= hits <= plan.guns:
        raise BadStep("rolled.hits", f"{hits} hits from {plan.guns} guns; give a number from 0 to {plan.guns}")
    if not isinstance(hits, int) and len(hits) != plan.guns:
        raise BadStep("rolled.hits", f"a list needs one total for each of the {plan.guns} guns; or give the count")
    for guns in (len(lot.guns) for attack in plan.attacks for lot in attack.lots):
        if isinstance(hits, int):
            yield min(hits, guns)
            hits = max(0, hits - guns)
        else:
            yield tuple(map(Throw, hits[:guns]))
            hits = hits[guns:]


def answer_of(request: RollRequest, figure: StepFigure | None, key: str) -> Answer:
    """A step's total, or its faces, as the answer to a request. Raises `BadStep`, which names `key`."""
    code = request.code
    if figure is None:
        raise BadStep(key, f"it is needed: give the total of {code}")
    if isinstance(figure, int):
        if request.purpose in (Purpose.EFFECT, Purpose.COUNTDOWN) and not 1 <= figure <= SIDES:
            raise BadStep(key, f"one die cannot show {figure}; give a number from 1 to {SIDES}")
        return Answer(figure)
    if not faces_fit(figure, code.dice, request.wild):
        wild = ", the wild die first and its further throws last" if request.wild else ""
        raise BadStep(key, f"{code} needs {code.dice} faces from 1 to {SIDES}{wild}; or give the total")
    return answer_from_faces(request, [figure])
