"""Sorting a page's lines by ship, and each ship's into its own and each weapon's."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from game.content.statblock.figures import DIE_CODE, is_nothing, plain, with_digits
from game.content.statblock.labels import MISSPELLED, WEAPON_WORDS, BlockLine, FieldLabel
from game.content.statblock.notes import Notebook

_WEAPON_ONLY = {
    FieldLabel.ARC,
    FieldLabel.FIRE_CONTROL,
    FieldLabel.RANGE,
    FieldLabel.AIR_RANGE,
    FieldLabel.DAMAGE,
    FieldLabel.AMMO,
}
_SHIP_OR_WEAPON = {FieldLabel.SCALE, FieldLabel.SKILL, FieldLabel.CREW, FieldLabel.GUNNERS}
_ONCE_A_SHIP = {
    FieldLabel.CRAFT,
    FieldLabel.LENGTH,
    FieldLabel.HULL,
    FieldLabel.SHIELDS,
    FieldLabel.MANEUVERABILITY,
    FieldLabel.HYPERDRIVE,
}
_ABOVE_THE_FIGURES = {FieldLabel.UNUSED, FieldLabel.NAME, FieldLabel.CREW_SKILL, FieldLabel.SPACE, *_SHIP_OR_WEAPON}
_LINES_OF_A_SHIP = 24  # from its first field to its hull, at most

_TITLE_WORDS = 12
_HEADING_WORDS = 10
# Scores of `_heading_score`.
_COULD_BE_A_HEADING = 1
_LIKE_A_HEADING = 2
_SURELY_A_HEADING = 6

_NOT_A_TITLE = re.compile(r"^[{}!]|\b\d+px\b|\bthumb\||\.(?:jpe?g|png|gif|webp)\b|^\W*\d*\W*$", re.IGNORECASE)
_SENSOR_FIGURES = re.compile(r"\d ?[/,(] ?\+?\w?\d ?d")
_FURTHER_WEAPONS = re.compile(
    r"second|addition|other|auxil|defen[sc]|point|scale|light|heavy|minor|anti|hidden|conceal"
)
_ANOTHER_FIT = re.compile(
    r"refit|variant|version|\bmodels?\b|option|replace|instead|alternat|upgrade|config|except|as above|^\W*or\W*$"
)


@dataclass
class WeaponEntry:
    heading: BlockLine | None
    fields: dict[FieldLabel, BlockLine] = field(default_factory=dict)
    asides: list[BlockLine] = field(
        default_factory=list
    )  # other text that may bear on it: among its fields, or just after


@dataclass
class Outline:
    """The lines of one ship."""

    titles: list[BlockLine] = field(default_factory=list)  # the lines above the first field
    fields: dict[FieldLabel, BlockLine] = field(default_factory=dict)
    weapons: list[WeaponEntry] = field(default_factory=list)
    prose: list[BlockLine] = field(default_factory=list)
    unused: list[BlockLine] = field(default_factory=list)
    notebook: Notebook = field(default_factory=Notebook)


def outlines_of(lines: list[BlockLine]) -> list[Outline]:
    """An outline for each ship on a page."""
    outlines = []
    for start, end in pairwise([0, *_starts_of_later_ships(lines), len(lines)]):
        sorter = _Sorter()
        for line in lines[start:end]:
            sorter.take(line)
        outline = sorter.finished()
        if start > 0 and lines[start].label is FieldLabel.NEW_SHIP:
            _doubt_weapons_below_table(outline, lines[start], lines[start - 1])
        outlines.append(outline)
    return outlines


def _doubt_weapons_below_table(outline: Outline, row: BlockLine, above: BlockLine) -> None:
    """Weapons under a table of several ships go to its last row, but may be any ship's."""
    below = [weapon.heading for weapon in outline.weapons if weapon.heading and weapon.heading.number > row.number]
    if below and above.label is not FieldLabel.TEXT:
        outline.notebook.guess("batteries", below[0], "took the weapons below the table as this ship's.")


def _doubt_scale_between(weapon: WeaponEntry, following: WeaponEntry) -> None:
    """A scale under one weapon's damage may head the weapons below it."""
    scale, damage = weapon.fields.get(FieldLabel.SCALE), weapon.fields.get(FieldLabel.DAMAGE)
    if scale and damage and scale.number > damage.number and FieldLabel.SCALE not in following.fields:
        weapon.fields[FieldLabel.SCALE] = scale.doubted("it may be the next weapon's")


def could_be_a_title(line: BlockLine) -> bool:
    """Whether a line is short, and is neither a picture's nor a page's number."""
    is_short = len(line.value.split()) <= _TITLE_WORDS
    return line.label is FieldLabel.TEXT and is_short and not _NOT_A_TITLE.search(line.value)


def _starts_of_later_ships(lines: list[BlockLine]) -> list[int]:
    """Another ship begins at a row of a table of ships, or where fields that a ship has once come again."""
    starts = []
    seen: set[FieldLabel] = set()
    for place, line in enumerate(lines):
        if line.label is FieldLabel.NEW_SHIP:
            starts.append(place)
            seen = set()
        elif FieldLabel.HULL in seen and line.label in seen and _comes_once(line):
            coming = {each.label for each in lines[place : place + _LINES_OF_A_SHIP] if _comes_once(each)}
            if len(coming & seen) > 1 and not _is_prose_like(line):
                starts.append(_start_of_ship(lines, place))
                seen = set()
        if _comes_once(line) and line.value:
            seen.add(line.label)
    return starts


def _comes_once(line: BlockLine) -> bool:
    """Whether a ship has only one such field. "Space" may also label a weapon's range, but not one of one number."""
    return line.label in _ONCE_A_SHIP or (line.label is FieldLabel.SPACE and line.value.isdigit())


def _is_prose_like(line: BlockLine) -> bool:
    return line.bare and len(line.value.split()) > 3


def _start_of_ship(lines: list[BlockLine], repeated: int) -> int:
    """The place of a ship's title or first field, given that of the first field that repeats the last ship's."""
    first_field = repeated
    while lines[repeated].label is not FieldLabel.CRAFT and lines[first_field - 1].label in _ABOVE_THE_FIGURES:
        first_field -= 1
    if lines[first_field - 1].label is FieldLabel.NAME:
        first_field -= 1
    text_start = first_field
    while lines[text_start - 1].label in (FieldLabel.TEXT, FieldLabel.NOTE):
        text_start -= 1
    titles = [place for place in range(text_start, first_field) if _is_like_a_name(lines[place])]
    start = titles.pop() if titles else first_field
    # Of several such lines together any may be the name, so they all go with the ship.
    while titles and titles[-1] == start - 1 and not WEAPON_WORDS.search(lines[start - 1].value):
        start = titles.pop()
    return start


def _is_like_a_name(line: BlockLine) -> bool:
    return could_be_a_title(line) and not re.search(r"[.:]$|\b\d+D\b", line.value)


def _heading_score(line: BlockLine) -> int:
    """How like a weapon's heading a line is; 0 for prose."""
    name = re.sub(r"(?<=.)(\(| \[\w+ ).*", "", re.sub(r"^\([^()]{4,}\) ", "", line.value)).strip()
    names_a_weapon = WEAPON_WORDS.search(name)
    has_count = re.match(r"\(?\d", with_digits(name))
    is_long = len(name.split()) > _HEADING_WORDS
    if not re.search(r"[^\W\d]", name) or (is_long and not (names_a_weapon and has_count)):
        return 0
    signs = (
        (names_a_weapon, 2),
        (has_count, 2),
        (name.endswith("."), -1),
        (re.search(r": *\w", name) and not has_count, -2),
        (re.search(r"\b(can|may|is|are|has|have|will|if|when)\b", name, re.IGNORECASE), -3),
    )
    return max(0, _LIKE_A_HEADING + sum(points for sign, points in signs if sign))


class _Sorter:
    """Sorts the lines of one ship, taken in order, into its outline."""

    def __init__(self) -> None:
        self._outline = Outline()
        self._notebook = self._outline.notebook
        self._waiting: list[BlockLine] = []  # unlabelled lines since the last field, one of which may head a weapon
        self._has_fields = False
        self._is_armed = False  # a weapon has had its damage
        self._sign_of_other_fit: BlockLine | None = None  # text since the last weapon that may bring in a variant
        self._weapons_label: BlockLine | None = None
        self._other_fit: list[WeaponEntry] | None = None  # gathers the weapons of a second list, which are left out

    def finished(self) -> Outline:
        self._set_aside_waiting()
        for weapon, following in pairwise(self._outline.weapons):
            _doubt_scale_between(weapon, following)
        for weapon in self._other_fit or []:
            if weapon.heading:
                self._notebook.skip(weapon.heading, "is in another list of weapons, so it is left out")
        return self._outline

    def take(self, line: BlockLine) -> None:
        line = self._relabelled(line)
        if line.label is FieldLabel.NEW_SHIP:
            return
        if line.label is FieldLabel.TEXT:
            (self._waiting if self._has_fields else self._outline.titles).append(line)
            return
        if line.label is FieldLabel.NOTE:
            self._set_aside(line)
            return
        self._has_fields = True
        if line.label is FieldLabel.UNUSED:
            self._outline.unused.append(line)
            if self._weapons and line.typed_label.lower() == "type":
                self._weapons[-1].asides.append(line)
        elif line.label is FieldLabel.WEAPONS:
            self._begin_weapons(line)
        elif self._is_a_weapons(line):
            self._take_for_weapon(line)
        else:
            self._set_aside_waiting()
            if self._is_armed and line.label in self._outline.fields:
                self._sign_of_other_fit = line
            self._keep(line, self._outline.fields)

    @property
    def _weapons(self) -> list[WeaponEntry]:
        return self._outline.weapons if self._other_fit is None else self._other_fit

    @property
    def _in_weapons(self) -> bool:
        has_hull = FieldLabel.HULL in self._outline.fields
        return self._weapons_label is not None or self._is_armed or (has_hull and bool(self._weapons))

    def _relabelled(self, line: BlockLine) -> BlockLine:
        """A line under the label that it has where it stands, which may not be the one that it was given."""
        text, value = plain(line.text), plain(line.value)
        has_code = bool(DIE_CODE.search(value))
        if line.label is FieldLabel.RANGE and "space" not in text and re.search(r"\d ?(k?m|meters|metres)\b", value):
            return line._replace(label=FieldLabel.AIR_RANGE)
        if line.label is FieldLabel.BACKUP and not has_code:
            return line._replace(label=FieldLabel.UNUSED)
        is_amid_a_weapon = bool(self._weapons) and FieldLabel.DAMAGE not in self._weapons[-1].fields
        if line.typed_label.lower() == "strength" and not is_amid_a_weapon:
            return line._replace(label=FieldLabel.NOTE)  # a character's, and not a tractor beam's
        if self._in_weapons:
            if line.label is FieldLabel.SPACE and ("/" in value or is_amid_a_weapon):
                return line._replace(label=FieldLabel.RANGE)
            if line.label is FieldLabel.NAME and WEAPON_WORDS.search(value):
                return BlockLine(line.number, FieldLabel.TEXT, line.value)
        elif re.fullmatch(r"(space range|speed): \d\d?|(speed|move): \d\d? \(?(in )?space.*", text):
            return line._replace(label=FieldLabel.SPACE, doubt=MISSPELLED)
        elif line.label is FieldLabel.SKILL and has_code:
            return line._replace(label=FieldLabel.CREW_SKILL, doubt="it is not labelled as the crew's")
        may_matter = has_code or line.doubt == MISSPELLED
        if line.label is FieldLabel.UNUSED and may_matter and not _SENSOR_FIGURES.search(value):
            return line._replace(label=FieldLabel.NOTE)
        return line

    def _begin_weapons(self, line: BlockLine) -> None:
        if self._is_armed and self._other_fit is None and self._begins_another_fit(line):
            first = f' under "{self._weapons_label.typed_label}"' if self._weapons_label else ""
            self._notebook.guess("batteries", line, f"there is more than one list of weapons; took the first{first}.")
            self._set_aside_waiting()
            self._other_fit = []
        self._set_aside_waiting()
        self._weapons_label = line._replace(value="")
        if line.value and not is_nothing(line.value):
            self._waiting.append(BlockLine(line.number, FieldLabel.TEXT, line.value))

    def _begins_another_fit(self, line: BlockLine) -> bool:
        """Whether a second list of weapons stands in place of the first, and does not add to it."""
        label = plain(line.typed_label)
        if _FURTHER_WEAPONS.search(label) or re.fullmatch(r"weapon ?#?\d*", label):
            return False
        return bool(self._waiting) or (bool(line.doubt) and line.doubt != MISSPELLED)

    def _is_a_weapons(self, line: BlockLine) -> bool:
        if line.label not in _SHIP_OR_WEAPON:
            return line.label in _WEAPON_ONLY
        follows_heading = any(WEAPON_WORDS.search(text.value) for text in self._waiting)
        return self._in_weapons or (follows_heading and FieldLabel.HULL in self._outline.fields)

    def _take_for_weapon(self, line: BlockLine) -> None:
        fields = self._weapons[-1].fields if self._weapons else {}
        heading = max(reversed(self._waiting), key=_heading_score, default=None)
        if heading and _heading_score(heading) >= self._score_to_head(line, fields):
            self._begin_weapon(heading)
        elif not self._weapons or (
            FieldLabel.DAMAGE in fields and line.label in fields and line.label is FieldLabel.ARC
        ):
            self._begin_weapon(None)
        self._set_aside_waiting()
        self._keep(line, self._weapons[-1].fields)
        if line.label is FieldLabel.DAMAGE and line.value:
            self._is_armed = True

    def _score_to_head(self, line: BlockLine, last_fields: dict[FieldLabel, BlockLine]) -> int:
        """How like a heading the text above this field must be, to begin a weapon and not be a remark on the last."""
        if not last_fields or line.label in last_fields:
            return _COULD_BE_A_HEADING
        if FieldLabel.DAMAGE in last_fields and line.label not in (FieldLabel.AMMO, FieldLabel.AIR_RANGE):
            return _LIKE_A_HEADING
        return _SURELY_A_HEADING

    def _begin_weapon(self, heading: BlockLine | None) -> None:
        """The waiting lines above the heading are the last weapon's, and those below it the new one's."""
        place = self._waiting.index(heading) if heading else len(self._waiting)
        above = self._waiting[:place]
        below = self._waiting[place + 1 :]
        for line in above:
            self._set_aside(line)
        if self._sign_of_other_fit and self._other_fit is None:
            sentence = "took the weapons below this as fitted with all the others."
            self._notebook.guess("batteries", self._sign_of_other_fit, sentence)
        self._sign_of_other_fit = None
        self._waiting = below
        self._weapons.append(WeaponEntry(heading, asides=[self._weapons_label] if self._weapons_label else []))

    def _set_aside_waiting(self) -> None:
        for line in self._waiting:
            self._set_aside(line)
        self._waiting = []

    def _set_aside(self, line: BlockLine) -> None:
        self._outline.prose.append(line)
        if self._in_weapons and _ANOTHER_FIT.search(plain(line.text)):
            self._sign_of_other_fit = line
        if self._weapons:
            self._weapons[-1].asides.append(line)

    def _keep(self, line: BlockLine, fields: dict[FieldLabel, BlockLine]) -> None:
        """Of two lines with one label the more plainly written is kept, as a guess if they differ."""
        if not line.value:
            return
        first = fields.setdefault(line.label, line)
        if first is line:
            return
        kept, dropped = sorted((first, line), key=lambda each: (each.bare, bool(each.doubt)))
        if plain(kept.value) != plain(dropped.value):
            self._notebook.skip(dropped, f"repeats line {kept.number}, which stands")
            if not _is_prose_like(dropped):
                kept = kept.doubted(f"line {dropped.number} gives another")
        fields[line.label] = kept
