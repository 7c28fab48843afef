"""Where a battle's rolls come from: given answers first, else the seed."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, count, islice

from game.rules.characters import with_point
from game.rules.dice import SIDES, Dice
from game.rules.rolls import Answer, Purpose, Roll, RollRequest, answer_from_faces

Given = Mapping[int, Answer]  # by the number of the roll
Asks = Callable[[RollRequest], bool]  # which rolls a person makes

_FACE_OF_BYTE = bytes(byte % SIDES + 1 for byte in range(256))
_UNEVEN_BYTES = bytes(range(256 // SIDES * SIDES, 256))


def _faces(key: bytes, about: int) -> Iterator[int]:
    """Endless fair faces. A hash, unlike `random`, is the same in every version of Python."""
    blocks = (hashlib.shake_128(b"%s:%d" % (key, block)).digest(about + 8) for block in count())
    return chain.from_iterable(block.translate(_FACE_OF_BYTE, _UNEVEN_BYTES) for block in blocks)


def _handful(faces: Iterator[int], code: Dice, wild: bool) -> tuple[int, ...]:
    handful = tuple(islice(faces, code.dice))
    if wild and handful[:1] == (SIDES,):
        handful += (next(faces),)
        while handful[-1] == SIDES:
            handful += (next(faces),)
    return handful


def seeded_answer(seed: int, request: RollRequest, rerolls: int = 0) -> Answer:
    """Roll n follows from the seed and n alone, and from how often a referee has had it thrown again."""
    key = b"%d:%d" % (seed, request.number) + b"+" * rerolls
    if request.purpose is Purpose.PICK:
        return Answer(int.from_bytes(hashlib.shake_128(key).digest(8)) % request.choices + 1)
    code = request.code
    faces = _faces(key, code.dice * request.throws)
    return answer_from_faces(request, [_handful(faces, code, request.wild) for _ in range(request.throws)])


def seeded_points_die(seed: int, request: RollRequest, spent: int) -> tuple[int, ...]:
    """The throws of the die of a Character Point, on a roll that has taken so many already."""
    return _handful(_faces(b"%d:%d:point %d" % (seed, request.number, spent), 1), Dice(1), wild=True)


class RollWanted(Exception):
    """An order cannot go on until a person has answered this request."""

    def __init__(self, request: RollRequest) -> None:
        self.request = request


class ImpossibleAnswer(Exception):
    """A given answer that no dice could show.

    Unlike `Refused`, this comes in the middle of an order, so no part of the order may stand.
    """


class DiceCup:
    """The rolls of one order."""

    def __init__(self, seed: int, first: int, given: Given, asks: Asks | None, rerolled: Sequence[int]) -> None:
        self._seed = seed
        self._first = first
        self._given = given
        self._asks = asks
        self._rerolled = rerolled
        self.rolls: list[Roll] = []

    @property
    def next_number(self) -> int:
        return self._first + len(self.rolls)

    def roll(self, request: RollRequest) -> Roll:
        """The given answer to a request, or else the seed's. Raises `RollWanted` if a person has yet to give one."""
        answer = self._given.get(request.number)
        if answer is not None:
            _check(request, answer)
        elif self._asks and self._asks(request):
            raise RollWanted(request)
        rerolls = self._rerolled.count(request.number)
        if answer is None:
            roll = Roll(request, seeded_answer(self._seed, request, rerolls))
        else:
            roll = Roll(request, answer, given=not self._only_adds_points(request, answer, rerolls))
        self.rolls.append(roll)
        return roll

    def _only_adds_points(self, request: RollRequest, answer: Answer, rerolls: int) -> bool:
        """Whether an answer spends Character Points, and every die of it is the seed's."""
        if not answer.points_spent:
            return False
        seeded = seeded_answer(self._seed, request, rerolls)
        for spent in range(answer.points_spent):
            seeded = with_point(request, seeded, seeded_points_die(self._seed, request, spent))
        return answer == seeded


def _check(request: RollRequest, answer: Answer) -> None:
    """A table may insist on an unlikely total, but not on one that the rules have no row for."""
    if answer.points_spent > request.points_allowed:
        raise ImpossibleAnswer(
            f"This {request.purpose} roll can take {request.points_allowed} Character Points at most."
        )
    least, greatest = request.answer_range
    strict = request.purpose in (Purpose.TO_HIT, Purpose.PICK, Purpose.EFFECT, Purpose.COUNTDOWN)
    if strict and not least <= answer.total <= greatest:
        raise ImpossibleAnswer(f"The answer to this {request.purpose} roll must be from {least} to {greatest:.0f}.")
