"""Firing again with the dice that an earlier order threw, to see what they would have done from elsewhere."""

from collections.abc import Sequence
from dataclasses import replace

from game.battle.battle import Battle
from game.battle.dice_cup import seeded_answer
from game.battle.history import Entry
from game.battle.orders import Fire, Refused
from game.battle.snapshot import Snapshot
from game.rules.dice import faces_fit
from game.rules.rolls import Answer, Purpose, Roll, RollRequest, answer_from_faces


def fired_again(snapshot: Snapshot, order: Fire, rolls: Sequence[Roll]) -> Entry:
    """Carry out an order with these rolls' faces, and further dice if it needs more. Raises `Refused`."""
    battle = Battle(snapshot, seed=0)
    order = replace(order, at_any_odds=True)
    unused = {purpose: iter([roll for roll in rolls if roll.request.purpose is purpose]) for purpose in Purpose}
    given: dict[int, Answer] = {}
    while isinstance(reply := battle.submit(order, given, lambda _: True), RollRequest):
        given[reply.number] = _answer(reply, next(unused[reply.purpose], None))
    if isinstance(reply, Refused):
        raise reply
    return reply


def _answer(request: RollRequest, earlier: Roll | None) -> Answer:
    if earlier and earlier.request._replace(number=request.number) == request:
        return earlier.answer
    fresh = seeded_answer(0, request)
    if earlier is None or request.purpose is Purpose.PICK:
        return fresh
    had, wanted = earlier.request.code.dice, request.code.dice
    handfuls = [throw.faces for throw in fresh.throws]
    for place, (old, new) in enumerate(zip(earlier.answer.throws, fresh.throws, strict=False)):
        # A wild die's further throws come last.
        faces = (*old.faces[: min(had, wanted)], *new.faces[had:wanted], *old.faces[had:])
        if faces_fit(faces, wanted, request.wild):
            handfuls[place] = faces
    return answer_from_faces(request, handfuls)
