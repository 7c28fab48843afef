"""Reading what somebody typed as the answer to a roll."""

import re
from typing import NamedTuple

from game.content import limits
from game.explain import words
from game.rules.dice import SIDES, faces_fit
from game.rules.grouped_fire import scaled_hits
from game.rules.rolls import Answer, Purpose, RollRequest, Throw, answer_from_faces, answer_from_throws

_NUMBERS = re.compile(r"[0-9]{1,9}(?:[\s,;+]+[0-9]{1,9})*")
_SHARE = re.compile(r"([0-9]{1,9})\s*(?:/|of|out of)\s*([0-9]{1,9}|five)")
_TABLE_ROLLS = (Purpose.EFFECT, Purpose.COUNTDOWN)


class Reading(NamedTuple):
    """What a typed text was taken to mean."""

    answer: Answer
    doubt: str = ""  # why real dice could not have given it


def counts_hits(request: RollRequest) -> bool:
    """Whether a roll is answered with how many guns hit. One gun alone gives its total, like any other roll."""
    return request.purpose is Purpose.TO_HIT and request.guns > 1


def totals_possible(request: RollRequest) -> tuple[int, float]:
    """The least and the greatest total of one handful of the request's dice."""
    return request._replace(purpose=Purpose.DAMAGE).answer_range


def range_in_words(request: RollRequest) -> str:
    least, greatest = totals_possible(request)
    return f"{least} or more" if greatest == float("inf") else f"{least} to {greatest:.0f}"


def read(request: RollRequest, text: str, in_parts: bool, sample: int) -> Reading:
    """The answer that a text gives. Raises `ValueError` with a sentence for the player.

    `in_parts` says how to take one bare number: as faces rather than a total, or as the hits of a `sample` of the guns
    rather than of all.
    """
    text = text.casefold().strip().strip(",;").strip()
    if counts_hits(request):
        return _hits(request, text, in_parts, sample)
    if in_parts:
        text = " ".join(re.sub(r"[\s,;+]", "", text))
    numbers = _numbers(text, "Type the total, or each face with spaces between.")
    if in_parts or len(numbers) > 1:
        return _faces(request, numbers)
    if request.purpose in _TABLE_ROLLS and not 1 <= numbers[0] <= SIDES:
        raise ValueError(f"One die shows 1 to {SIDES}.")
    reading = _totals(request, numbers)
    return reading if request.purpose is Purpose.TO_HIT else reading._replace(answer=Answer(numbers[0]))


def faces_so_far(request: RollRequest, text: str, in_parts: bool) -> tuple[int, ...]:
    """The faces in a text that is still being typed."""
    figures = re.findall("[0-9]" if in_parts else "[0-9]{1,9}", text)
    are_faces = in_parts or len(figures) > 1
    if counts_hits(request) or not are_faces:
        return ()
    faces = tuple(map(int, figures))
    return faces if all(1 <= face <= SIDES for face in faces) else ()


def _numbers(text: str, mend: str) -> tuple[int, ...]:
    if not _NUMBERS.fullmatch(text):
        raise ValueError(mend)
    numbers = tuple(map(int, re.findall(r"[0-9]+", text)))
    if max(numbers) > limits.ROLL:
        raise ValueError(f"A roll can be {limits.ROLL:,} at most.")
    return numbers


def _totals(request: RollRequest, totals: tuple[int, ...]) -> Reading:
    least, greatest = totals_possible(request)
    odd = [total for total in totals if not least <= total <= greatest]
    doubt = f"{words.code(request.code)} gives {range_in_words(request)}, not {odd[0]}." if odd else ""
    return Reading(answer_from_throws(request, tuple(map(Throw, totals))), doubt)


def _faces(request: RollRequest, faces: tuple[int, ...]) -> Reading:
    dice = request.code.dice
    if faces_fit(faces, dice, request.wild):
        return Reading(answer_from_faces(request, [faces]))
    if not all(1 <= face <= SIDES for face in faces):
        raise ValueError(f"A face is from 1 to {SIDES}.")
    if request.wild and faces[0] == SIDES and len(faces) >= dice:
        raise ValueError(f"The wild die showed {SIDES}: add its further throws, up to the first that is no {SIDES}.")
    raise ValueError(f"That is {words.count(len(faces), 'face')} of {dice}.")


def _hits(request: RollRequest, text: str, of_a_sample: bool, sample: int) -> Reading:
    if share := _SHARE.fullmatch(text):
        hits = int(share[1])
        rolled = 5 if share[2] == "five" else int(share[2])
    else:
        numbers = _numbers(text, "Type how many guns hit.")
        if len(numbers) > 1:
            if len(numbers) != request.throws:
                raise ValueError(f"That is the totals of {len(numbers)} guns, and {request.throws} are rolled.")
            return _totals(request, numbers)
        hits = numbers[0]
        rolled = sample if of_a_sample else request.guns
    if rolled not in (request.guns, min(sample, request.guns)):
        sampled = f", or of {sample}" if request.guns > sample else ""
        raise ValueError(f"Give the hits of all {request.guns} guns{sampled}.")
    if hits > rolled:
        raise ValueError(f"Of {rolled} guns, {hits} cannot hit.")
    if rolled == request.guns:
        return Reading(Answer(hits))
    return Reading(Answer(scaled_hits(hits, rolled, request.guns), sample_hits=hits, sample_size=rolled))
