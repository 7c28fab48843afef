"""The kinds of value that a key may hold, as pydantic types whose errors say how to mend them."""

import math
import unicodedata
from collections.abc import Callable, Iterable
from enum import Enum
from typing import Annotated

from pydantic import PlainValidator

from game.content import limits
from game.content.reading.notation import parse_dice, parse_range
from game.content.reading.spelling import choose, is_control, quoted, word_key
from game.rules.damage import Level
from game.rules.dice import SIDES, Dice
from game.rules.geometry import Arc, Point
from game.rules.targeting import SYSTEMS, Aim
from game.rules.weapons import Range

_TRUTHS = {"true": True, "false": False, "yes": True, "no": False}


def read_number(value: object, least: float, most: float) -> float:
    """A number within bounds, which may be in quotes. Like every reader here, it raises a ValueError with the mend."""
    figure = math.nan
    try:
        if isinstance(value, int | float | str) and not isinstance(value, bool):
            figure = float(value)
    except ValueError:
        pass
    except OverflowError:
        raise ValueError(f"the number has too many digits. Use one from {least:,} to {most:,}.") from None
    if math.isnan(figure):
        raise ValueError(f"{quoted(value)} is not a number. Use one from {least:,} to {most:,}.")
    if not least <= figure <= most:
        fault = "too small" if figure < least else "past the limit"
        raise ValueError(f"{quoted(value)} is {fault}. Use a number from {least:,} to {most:,}.")
    return figure


def read_truth(value: object) -> bool:
    return choose(str(value), _TRUTHS, "true or false")


def read_whole(value: object, least: int, most: int) -> int:
    figure = read_number(value, least, most)
    if not figure.is_integer():
        raise ValueError(f"{quoted(value)} is not a whole number. Use {round(figure)}.")
    return int(figure)


def read_words(value: object, most: int, lines: bool = False) -> str:
    """Text of at most so many characters, on one line unless it may have `lines`."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError(f"{quoted(value)} is not text. Put the words in quotes.")
    text = unicodedata.normalize("NFC", str(value)).strip()
    if len(text) > most:
        raise ValueError(f"the text is past the limit of {most:,} characters. Shorten it.")
    text = text.replace("\t", " ")
    checked = text.replace("\n", "") if lines else text
    if not checked.isprintable() and any(map(is_control, checked)):
        raise ValueError(f"{quoted(text)} has a line break or a control character in it. Take that out.")
    return text


def read_name(value: object) -> str:
    if name := read_words(value, limits.NAME_LENGTH):
        return name
    raise ValueError("the name is empty. Give it one.")


def _names(value: object) -> tuple[str, ...]:
    """One name or a list of them."""
    listed = value if isinstance(value, list | tuple) else [value]
    if not 1 <= len(listed) <= limits.SHIPS:
        raise ValueError(f"the list has {len(listed):,} names. Give from 1 to {limits.SHIPS:,}.")
    return tuple(map(read_name, listed))


def _total_or_faces(value: object) -> int | tuple[int, ...]:
    """A roll, as its total or as the faces of its dice."""
    if isinstance(value, list | tuple):
        return tuple(read_whole(face, 1, SIDES) for face in value)
    return read_whole(value, 0, limits.ROLL)


def _count_or_totals(value: object) -> int | tuple[int, ...]:
    """A volley's hits, as their number or as each gun's total."""
    if isinstance(value, list | tuple):
        return tuple(read_whole(total, 0, limits.ROLL) for total in value)
    return read_whole(value, 0, limits.ROLL)


def _repair_skill(value: object) -> Dice | None:
    return None if word_key(str(value)) == "none" else parse_dice(value)


def _wounds(value: object) -> int:
    """The dice that a character's wounds cost, as 1, "1D" or "-1D"."""
    dice = word_key(str(value)).removeprefix("-").removesuffix("d")
    if not dice.isdecimal() and dice != "none":
        raise ValueError(f'{quoted(value)} is not a penalty. Give the dice that the wounds cost, like "1D".')
    return 0 if dice == "none" else read_whole(dice, 0, limits.WOUNDS)


def whole(least: int, most: int) -> PlainValidator:
    """The validator of a whole number within bounds."""
    return PlainValidator(lambda value: read_whole(value, least, most))


def number(least: float, most: float) -> PlainValidator:
    """The validator of any number within bounds."""
    return PlainValidator(lambda value: read_number(value, least, most))


def pair(least: float, most: float) -> PlainValidator:
    """The validator of a point or a size, rounded to hundredths."""

    def read(value: object) -> Point:
        if not isinstance(value, list | tuple) or len(value) != 2:
            raise ValueError("it needs two numbers in brackets. Write it like [40, 60].")
        return round(read_number(value[0], least, most), 2), round(read_number(value[1], least, most), 2)

    return PlainValidator(read)


def one_of(members: Iterable[Enum], what: str) -> PlainValidator:
    """The validator of a word that names one of these. `what` is what they are, as in "an arc"."""
    choices = {str(member): member for member in members}
    return read_by(lambda value: choose(value, choices, what))


def read_by(read: Callable[[object], object]) -> PlainValidator:
    """The validator that hands a value to a reader, in place of pydantic's own conversions."""
    return PlainValidator(read)


NameKey = Annotated[str, read_by(read_name)]
Names = Annotated[tuple[str, ...], read_by(_names)]
LabelKey = Annotated[str, read_by(lambda value: read_words(value, limits.NAME_LENGTH))]
Prose = Annotated[str, read_by(lambda value: read_words(value, limits.PROSE_LENGTH, lines=True))]
Truth = Annotated[bool, read_by(read_truth)]
DieCode = Annotated[Dice, read_by(parse_dice)]
RepairSkill = Annotated[Dice | None, read_by(_repair_skill)]
RangeKey = Annotated[Range, read_by(parse_range)]
PositionKey = Annotated[Point, pair(-limits.MAP_SIZE, 2 * limits.MAP_SIZE)]
SpeedKey = Annotated[int, whole(0, 2 * limits.SPACE)]
PointsHeld = Annotated[int, whole(0, limits.POINTS)]
Wounds = Annotated[int, read_by(_wounds)]
ArcWord = Annotated[Arc, one_of(Arc, "an arc")]
LevelWord = Annotated[Level, one_of(Level, "a level of damage")]
SystemWord = Annotated[Aim, one_of(SYSTEMS, "a system")]
Thrown = Annotated[int | tuple[int, ...], read_by(_total_or_faces)]
HitsKey = Annotated[int | tuple[int, ...], read_by(_count_or_totals)]
