"""Finding die codes, ranges and numbers in the midst of other words."""

import re
import unicodedata
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from game.content import limits
from game.content.reading.notation import parse_range
from game.rules.dice import NO_DICE, Dice
from game.rules.weapons import Range

T = TypeVar("T")

# These patterns are for `plain` text. A die code is not the end of a model number, such as KT-9D.
DIE_CODE = re.compile(
    r"(?<![\w.])(?<!\b[a-z]-)(?<!\b[a-z]{2}-)(?<!\b[a-z]{3}-)"
    r"(\d{1,6}) ?d6?(?: ?\+ ?(\d{1,6})(?! ?d\b|\d))?(?![a-z\d])"
)
COUNT = r"\d{1,3}(?:,\d{3})+(?!\d)|\d{1,9}"

MORE_SAID = "the line says more than that"
MISTYPED = "it is not written in the usual way"
IMPLAUSIBLE = "it is far from what ships usually have"

_MOST_PIPS = 2
_LONGEST_USUAL_RANGE = 200
_METRES_A_FOOT = 0.3048

_NOTHING = re.compile(r"(?:none|no|nil|n/?a|not applicable|immobile|stationary|unshielded|0+(?![\d.]| ?[d+]))\b|-+$")
_SCANNED_CODE = re.compile(r"(?<![a-z])[\dlio]{1,2} ?d(?: ?\+ ?[\dli])?(?![a-z])")
_SCANNING_ERRORS = str.maketrans("lio", "110")
# A scanner reads the D of "4D+2" as a nought, and a typist drops the D or the plus.
_SLIPPED_CODE = re.compile(r"([1-9])(?:0? ?\+ ?| ?d[ =]?)([12])(?![\d/]| ?d)")
_NAMED_BANDS = re.compile(r"short:? ([\d-]+)\W+medium:? ([\d-]+)\W+long:? ([\d-]+)\.?")
_LENGTH = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?:[, ']\d{3})+|\d{1,9}|(?<!\w)(?=\.\d))(?:[.,](?P<part>\d{1,6}))? ?(?P<unit>[a-z]*)"
)

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = {
    **{word: value for value, word in enumerate([*_UNITS.split(), "eighteen", "nineteen"], 1)},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
}
_SPELLED = re.compile(rf"\b(?:({'|'.join(_TENS.split())})[ -](?=\w))?({'|'.join(_NUMBER_WORDS)})\b", re.IGNORECASE)


class ReadFigure(NamedTuple, Generic[T]):
    """A value from a stat block. It is only a guess if it has a `doubt`, which is a clause to follow "but"."""

    value: T
    doubt: str = ""

    def doubted(self, doubt: str) -> "ReadFigure[T]":
        """The same value with this doubt, unless it has one already."""
        return ReadFigure(self.value, self.doubt or doubt)


def plain(text: str) -> str:
    """Text in lower case, with one kind of dash and of digit."""
    return re.sub("[‐-―−]", "-", unicodedata.normalize("NFKC", text).lower()).strip()


def with_digits(text: str) -> str:
    """Text with its spelled numbers in digits: "Twenty-four lasers" is "24 lasers"."""

    def digits(found: re.Match[str]) -> str:
        return str(sum(_NUMBER_WORDS.get(word.casefold(), 0) for word in found.groups() if word))

    return _SPELLED.sub(digits, text)


def count_in(found: re.Match[str]) -> int:
    """The number in whichever of a pattern's `COUNT` groups matched."""
    digits = next(group for group in found.groups() if group)
    return int(digits.replace(",", ""))


def code_in(found: re.Match[str]) -> Dice:
    """The die code in a match whose first two groups are its dice and its pips."""
    return Dice(int(found[1]), int(found[2] or 0))


def is_nothing(text: str) -> bool:
    """Whether a value begins "None", "N/A", "0" or the like."""
    return bool(_NOTHING.match(plain(text)))


def doubt_of_rest(text: str, understood: str) -> str:
    """The doubt, if any, that is left when the understood part is taken out of a value. A footnote's mark is one."""
    return MORE_SAID if text.replace(understood, "", 1).strip(" .,;") else ""


def find_dice(text: str, most_dice: int) -> ReadFigure[Dice] | None:
    """The first die code in a value, mended if it was mistyped. One of more than `most_dice` is implausible."""
    text = plain(text)
    if nothing := _NOTHING.match(text):
        return ReadFigure(NO_DICE, doubt_of_rest(text, nothing[0]))
    if re.match(r"-\d", text):
        return ReadFigure(NO_DICE, "the game has no code below 0D")
    mended = _SCANNED_CODE.sub(lambda found: found[0].translate(_SCANNING_ERRORS), text)
    if slipped := _SLIPPED_CODE.match(mended):
        return ReadFigure(code_in(slipped), MISTYPED)
    if found := DIE_CODE.search(mended):
        doubt = doubt_of_rest(text, found[0]) if mended == text else MISTYPED
        return plausible(ReadFigure(code_in(found), doubt), most_dice)
    if pips := re.match(r"\+ ?([12])\b", text):
        return ReadFigure(Dice(0, int(pips[1])), MISTYPED)
    if bare := re.fullmatch(r"([2-9])0|(\d{1,2})", text.rstrip(".* ")):
        return ReadFigure(Dice(count_in(bare)), MISTYPED)
    return None


def plausible(code: ReadFigure[Dice], most_dice: int) -> ReadFigure[Dice]:
    """A die code, doubted if it has more dice than this or more pips than the books ever give."""
    if code.value.dice > most_dice or code.value.pips > _MOST_PIPS:
        return code.doubted(IMPLAUSIBLE)
    return code


def find_range(text: str, usual: Range) -> ReadFigure[Range] | None:
    """The range bands in a value. A lone figure is the long range, with the bands in the `usual` proportions."""
    text = re.sub(r"(?<=\d),(?=\d{3})", "", plain(text).replace("\\", "/"))
    text = re.sub(r"(?<=\d) to (?=\d)", "-", text)
    if named := _NAMED_BANDS.fullmatch(text):
        text = "/".join(named.groups())
    run = re.search(r"\d[\d /,.-]*", text)
    if not run:
        return None
    with suppress(ValueError):
        bands = parse_range(run[0].strip(" ,."))
        if bands.long > _LONGEST_USUAL_RANGE:
            return ReadFigure(bands, IMPLAUSIBLE)
        return ReadFigure(bands, doubt_of_rest(re.sub(r"(space )?units?", "", text), run[0]))
    ends = [int(float(number)) for number in re.findall(r"\d{1,9}(?:\.\d+)?", run[0])][:4]
    if ends != sorted(ends) or not 0 < ends[-1] <= limits.RANGE:
        return None
    if len(ends) == 1:
        scaled = (max(1, round(end * ends[0] / usual.long)) if end else 0 for end in usual)
        return ReadFigure(Range(*scaled), "only the longest range is given")
    has_point_blank = len(ends) == 4 or re.match(r"\d+ ?-", run[0])
    point_blank = ends.pop(0) if has_point_blank else 0
    short, medium, long = [*ends, ends[-1], ends[-1]][:3]
    return ReadFigure(Range(point_blank, short, medium, long), MISTYPED)


def find_metres(text: str) -> ReadFigure[float] | None:
    """The first length in a value, in metres."""
    text = plain(text)
    found = _LENGTH.search(text)
    if not found:
        return None
    whole = re.sub("[, ']", "", found["whole"])
    part = found["part"] or ""
    unit = found["unit"]
    length = float(f"{whole}.{part}")
    doubt = doubt_of_rest(re.sub(r"\b(long|in|length|diameter)\b|[()]", "", text), found[0])
    if re.fullmatch(r"km|kilomet\w+", unit):
        length *= 1000
        doubt = "the comma may mark a fraction" if "," in found["whole"] else doubt
    elif unit in ("ft", "feet"):
        length *= _METRES_A_FOOT
    elif not re.fullmatch(r"m?|met(er|re)s?", unit):
        doubt = "its unit is not known"
    elif len(part) == 3:
        length = float(whole + part)
        doubt = "the full stop seems to mark the thousands"
    return ReadFigure(round(length, 2), doubt)
