"""Finding the label at the start of one field, even if it has lost its colon."""

import re

from game.content.statblock.labels import QUALIFIED, WEAPON_WORDS, BlockLine, FieldLabel, label_of

LONGEST_FIELD = 600  # characters, so that prose cannot slow the patterns that read a value
LONGEST_LABEL = 40  # characters
WORDS_IN_A_LABEL = 3

DIE = r"[\dlI]+ ?D"
SEPARATOR = re.compile(r"[:=|\t]")
A_SKILL = re.compile(rf"(gunnery|pilot|shields|transports|astrogation|sensors|command|repair).*{DIE}", re.IGNORECASE)
_GAP_AFTER_BARE_LABEL = re.compile(r"[ .;,]+(?:[-–—]+ +)?|[-–—]+ *")
_LIST_OF_WEAPONS = re.compile(r"(?:[a-z-]+ ){0,2}(?:weapons|armament)\b.{0,40}", re.IGNORECASE)

_A_CODE = re.compile(rf"{DIE}|none\b|0\b", re.IGNORECASE)
_A_NUMBER = re.compile(r"\d")
# How the value of a label begins. A label that has lost its colon is only prose unless such a value follows.
_VALUES = {
    **dict.fromkeys((FieldLabel.HULL, FieldLabel.SHIELDS, FieldLabel.BACKUP, FieldLabel.MANEUVERABILITY), _A_CODE),
    **dict.fromkeys((FieldLabel.FIRE_CONTROL, FieldLabel.DAMAGE), _A_CODE),
    **dict.fromkeys(
        (FieldLabel.SPACE, FieldLabel.RANGE, FieldLabel.AIR_RANGE, FieldLabel.LENGTH, FieldLabel.AMMO), _A_NUMBER
    ),
    **dict.fromkeys((FieldLabel.CREW, FieldLabel.GUNNERS), _A_NUMBER),
    FieldLabel.UNUSED: re.compile(r"x?\d|(yes|no|none)$", re.IGNORECASE),
    FieldLabel.HYPERDRIVE: re.compile(r"[x×]? ?\.?\d|(yes|no|none)$", re.IGNORECASE),
    FieldLabel.SCALE: re.compile(r"(cap|star|fighter|death|walker|speeder|character)\w*( \w+)?$", re.IGNORECASE),
    FieldLabel.SKILL: re.compile(r".{0,30}(gunnery|piloting|transports)", re.IGNORECASE),
    FieldLabel.CREW_SKILL: re.compile(r"."),
    FieldLabel.ARC: re.compile(r"(\d+ )?(front|forward|left|right|back|rear|aft|turret)", re.IGNORECASE),
}


def labelled_line(field: str, number: int = 0) -> BlockLine:
    """One field as a line, which is TEXT if it begins with no label."""
    text = field[:LONGEST_FIELD].strip()
    head, *rest = (part.strip() for part in SEPARATOR.split(text, maxsplit=1))
    value = "".join(rest).replace("\t", " ").strip(" :|")
    label, doubt = label_of(head)
    if label is FieldLabel.TEXT and rest and _LIST_OF_WEAPONS.fullmatch(head) and not WEAPON_WORDS.search(head):
        label = FieldLabel.WEAPONS
        doubt = QUALIFIED
    if label is not FieldLabel.TEXT and (rest or not doubt or label is FieldLabel.WEAPONS):
        return BlockLine(number, label, value, head, doubt, bare=not rest)
    return _without_colon(number, text) or BlockLine(number, FieldLabel.TEXT, text.replace("\t", " "))


def _without_colon(number: int, text: str) -> BlockLine | None:
    """The longest label that the text begins with, if a fitting value follows. One spelled right comes first."""
    if WEAPON_WORDS.search(text) and text.lower().startswith(("type", "class")):
        return None
    readings = []
    for gap in list(_GAP_AFTER_BARE_LABEL.finditer(text[:LONGEST_LABEL]))[:WORDS_IN_A_LABEL]:
        head = text[: gap.start()]
        value = text[gap.end() :]
        if re.search(r"\d", head[1:]):
            break
        label, doubt = label_of(head)
        if label in _VALUES and _VALUES[label].match(value):
            readings.append(BlockLine(number, label, value, head, doubt, bare=True))
    return min(reversed(readings), key=lambda line: bool(line.doubt), default=None)


def is_value_of(label: FieldLabel, text: str) -> bool:
    """Whether the text under a label that stands alone is its value."""
    if label not in _VALUES:
        return label in (FieldLabel.CRAFT, FieldLabel.NAME)
    if _VALUES[label] is _A_CODE and re.search(rf": ?{DIE}", text):
        return True  # as in "Rating: 2D"
    if label is FieldLabel.UNUSED and WEAPON_WORDS.search(text):
        return False
    return bool(_VALUES[label].match(text))
