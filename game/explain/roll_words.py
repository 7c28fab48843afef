"""A roll in full: its terms, every face, and how they come to its total."""

from typing import NamedTuple

from game.explain import words
from game.rules.characters import points_worth
from game.rules.dice import SIDES, counted_faces
from game.rules.rolls import Purpose, Roll, RollRequest, Throw


class ThrownDie(NamedTuple):
    """One die of a throw."""

    shown: int
    counts: int  # after the cap; 0 if the wild die's 1 took it away
    wild: bool  # the wild die, or a further throw of it
    bought: bool = False  # with a Character Point


class RollDetail(NamedTuple):
    """A roll in words, for the full log and the report."""

    roll: Roll
    heading: str  # "Damage: 19D rolls 80"
    terms: str  # "Weapon 5D, Further hits +14D"
    throws: tuple[str, ...]  # "4 + 2 + 5 = 11", one for each handful whose faces are known
    notes: tuple[str, ...]  # caps, the wild die, sampling, and whether it was typed in

    @property
    def lines(self) -> list[str]:
        return [line for line in (self.heading, self.terms, *self.throws, *self.notes) if line]


class Sample(NamedTuple):
    """The guns that were rolled for a whole lot (14.3), and how many of them hit."""

    hits: int
    rolled: int


def is_hit(request: RollRequest, throw: Throw) -> bool:
    """Whether one gun's throw met its difficulty."""
    return throw.total >= (request.difficulty or 0)


def sample_of(roll: Roll) -> Sample | None:
    """The guns that stood for the rest, if only some were rolled."""
    request, answer = roll.request, roll.answer
    if answer.sample_hits is not None:
        return Sample(answer.sample_hits, answer.sample_size)
    if 0 < len(answer.throws) < request.guns:
        return Sample(sum(is_hit(request, throw) for throw in answer.throws), len(answer.throws))
    return None


def first_throw(roll: Roll) -> Throw:
    """A roll's first handful of dice, which has no faces if only a total was given."""
    return roll.answer.throws[0] if roll.answer.throws else Throw(roll.total)


def faces_of(request: RollRequest, throw: Throw) -> list[ThrownDie]:
    """Each die of a throw, with what it counts."""
    counted = counted_faces(throw.faces, request.cap, request.wild)
    rolled = [
        ThrownDie(face, counted[place], request.wild and (place == 0 or place >= request.code.dice))
        for place, face in enumerate(throw.faces)
    ]
    return rolled + _bought_faces(request, throw) if rolled else []


def _bought_faces(request: RollRequest, throw: Throw) -> list[ThrownDie]:
    return [ThrownDie(face, min(face, request.cap), wild=False, bought=True) for face in throw.points]


def _face_in_words(face: ThrownDie) -> str:
    shown = f"{face.shown}*" if face.wild else str(face.shown)
    if face.bought:
        shown += "†"
    return shown if face.counts == face.shown else f"{shown}→{face.counts}"


def throw_in_words(request: RollRequest, throw: Throw) -> str:
    """A throw added up, as in "6* + 5→3 + 1 pip = 10". A star marks the wild die, and an arrow what a die counts."""
    total = words.number(throw.total)
    if not throw.faces and throw.points:
        rolled = words.number(throw.total - points_worth(throw.points, request.cap))
        return f"{' + '.join([rolled, *map(_face_in_words, _bought_faces(request, throw))])} = {total}"
    if not throw.faces:
        return total
    addition = " + ".join(_face_in_words(face) for face in faces_of(request, throw))
    if pips := request.code.pips:
        sign = "+" if pips > 0 else words.MINUS
        addition += f" {sign} {words.count(abs(pips), 'pip')}"
    return f"{addition} = {total}"


def roll_heading(roll: Roll) -> str:
    """A roll in one line, as in "Damage: 19D rolls 80"."""
    request = roll.request
    name = words.PURPOSES[request.purpose]
    dice = words.code(request.code)
    if request.purpose is Purpose.PICK:
        return f"{name}: {roll.total} of {request.choices}"
    if request.purpose is Purpose.TO_HIT:
        return f"{name}: {dice} against {request.difficulty}, {roll.total} of {words.count(request.guns, 'gun')} hit"
    heading = f"{name}: {dice} rolls {words.number(roll.total)}"
    if request.difficulty is None:
        return heading
    return f"{heading} against {request.difficulty}, {'a success' if roll.succeeded else 'a failure'}"


def _notes(roll: Roll) -> list[str]:
    request, answer = roll.request, roll.answer
    notes = []
    if request.cap < SIDES:
        notes.append(f"Each die counts {request.cap} at most.")
    if answer.second_total is not None and request.second_cap != request.cap:
        notes.append(f"Against starfighter guns each die counts {request.second_cap} at most: {answer.second_total}.")
    if request.wild and any(throw.faces for throw in answer.throws):
        acted = any(throw.faces[:1] in ((1,), (SIDES,)) for throw in answer.throws)
        how = ": a 6 rolls again, and a first 1 takes away itself and the highest other die"
        notes.append(f"* is the wild die{how if acted else ''}.")
    if answer.points_spent:
        notes.append("† is the die of a Character Point, which is thrown again on a 6.")
    if sample := sample_of(roll):
        notes.append(f"Sampled: {sample.hits} of {sample.rolled} scales to {roll.total} of {request.guns}.")
    if roll.given:
        notes.append("Typed in.")
    return notes


def detail_of(roll: Roll) -> RollDetail:
    """A roll in full."""
    request = roll.request
    throws = [throw for throw in roll.answer.throws if throw.faces or throw.points or request.purpose is Purpose.TO_HIT]
    shown = []
    for throw in throws:
        text = throw_in_words(request, throw)
        if request.purpose is Purpose.TO_HIT:
            text += ", hit" if is_hit(request, throw) else ", miss"
        shown.append(text)
    return RollDetail(roll, roll_heading(roll), words.sum_in_words(request.terms), tuple(shown), tuple(_notes(roll)))
