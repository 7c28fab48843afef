"""A roll is a request, answered by a seed, a script or a person."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from game.rules.dice import SIDES, Dice, greatest_total, least_total, total_of
from game.rules.grouped_fire import scaled_hits
from game.rules.modifiers import SumTerms, code_of
from game.rules.ranges import Count, Face, GunCount, Serial, ShipId, Total, Within
from game.rules.rule_set import TABLE


class Purpose(StrEnum):
    COMMAND = "command"
    DODGE = "dodge"
    SHIELDS = "shields"
    PILOTING = "piloting"
    TO_HIT = "to-hit"
    DAMAGE = "damage"
    BONUS = "bonus"
    HULL = "hull"
    EFFECT = "effect"
    COUNTDOWN = "countdown"
    REPAIR = "repair"
    BACKUP = "backup"
    ASTROGATION = "astrogation"
    PICK = "pick"  # an even draw, for a random gun or a tie


# These are never wild (14).
PLAIN_PURPOSES = frozenset({Purpose.EFFECT, Purpose.COUNTDOWN, Purpose.BONUS, Purpose.PICK})


class RollRequest(NamedTuple):
    """A roll that the battle needs: its dice, its caps and what it is for."""

    number: Serial  # of this roll in its battle
    purpose: Purpose
    ship: ShipId
    terms: SumTerms
    cap: Face = SIDES
    wild: bool = False
    difficulty: Total | None = None
    guns: GunCount = 1  # to hit: how many guns share this pool
    throws: GunCount = 1  # to hit: how many of them are rolled, which is five when sampling
    choices: Annotated[int, Within(0, 250_000)] = 0  # a pick is answered with a number from 1 to this
    second_cap: Face | None = None  # a capital ship's dodge also counts at this cap, against starfighter weapons
    character: str = ""  # the one whose roll it is
    points_allowed: Count = 0  # the most Character Points that they may spend on it

    @property
    def code(self) -> Dice:
        return code_of(self.terms)

    @property
    def answer_range(self) -> tuple[int, float]:
        """The least and the greatest total that real dice could give."""
        if self.purpose is Purpose.TO_HIT:
            return 0, self.guns
        if self.purpose is Purpose.PICK:
            return 1, self.choices
        return least_total(self.code, self.wild), greatest_total(self.code, self.cap, self.wild)


class Throw(NamedTuple):
    """One handful of dice."""

    total: Total
    faces: tuple[Face, ...] = ()  # before caps, in the order that `counted_faces` takes; empty when not known
    points: tuple[Face, ...] = ()  # the faces of Character Points' dice, which the total includes (15.5)


class Answer(NamedTuple):
    """How a requested roll fell."""

    total: Total  # to hit: the number of guns that hit
    throws: tuple[Throw, ...] = ()  # when known; to hit, one for each gun rolled
    second_total: Total | None = None  # at the request's second cap
    sample_hits: GunCount | None = None  # to hit: so many of a sample, where a person gave only that
    sample_size: Annotated[int, Within(1, 20)] = TABLE.sample_size

    @property
    def point_faces(self) -> tuple[int, ...]:
        return self.throws[0].points if self.throws else ()

    @property
    def points_spent(self) -> int:
        """How many Character Points went on it. The throws of each one's die end with the first that is no 6."""
        return len(self.point_faces) - self.point_faces.count(SIDES)


class Roll(NamedTuple):
    request: RollRequest
    answer: Answer
    given: bool = False  # by a person or a script, not by the seed

    @property
    def total(self) -> int:
        return self.answer.total

    @property
    def succeeded(self) -> bool:
        """1.3: a roll succeeds when it equals or beats its difficulty."""
        return self.request.difficulty is not None and self.total >= self.request.difficulty


def answer_from_throws(request: RollRequest, throws: tuple[Throw, ...]) -> Answer:
    """The answer that these throws give: for a roll to hit, the number of guns that hit."""
    if request.purpose is Purpose.TO_HIT:
        difficulty = request.difficulty or 0
        hits = sum(throw.total >= difficulty for throw in throws)
        return Answer(scaled_hits(hits, len(throws), request.guns), throws)
    (throw,) = throws
    if request.second_cap is None or not throw.faces:
        return Answer(throw.total, throws)
    return Answer(throw.total, throws, total_of(throw.faces, request.code.pips, request.second_cap, request.wild))


def answer_from_faces(request: RollRequest, handfuls: list[tuple[int, ...]]) -> Answer:
    """The answer that these faces give, with one handful for each throw."""
    pips = request.code.pips
    cap = request.cap
    wild = request.wild
    return answer_from_throws(request, tuple([Throw(total_of(faces, pips, cap, wild), faces) for faces in handfuls]))
