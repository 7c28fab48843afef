"""Sorting a page's lines into the ship's own and each weapon's."""

import re
from dataclasses import dataclass, field

from game.content.statblock.figures import DIE_CODE, find_dice, is_nothing, plain, with_digits
from game.content.statblock.labels import WEAPON_WORDS, Label
from game.content.statblock.lines import Line
from game.content.statblock.notes import Notes

_WEAPON_ONLY = {Label.ARC, Label.FIRE_CONTROL, Label.RANGE, Label.AIR_RANGE, Label.DAMAGE, Label.AMMO}
_EITHER = {Label.SCALE, Label.SKILL, Label.CREW, Label.GUNNERS}
_ONCE_A_SHIP = {Label.CRAFT, Label.LENGTH, Label.HULL, Label.SHIELDS, Label.MANEUVERABILITY, Label.HYPERDRIVE}
_HEADING_WORDS = 10


@dataclass
class Weapon:
    heading: Line | None
    fields: dict[Label, Line] = field(default_factory=dict)


@dataclass
class Outline:
    titles: list[Line] = field(default_factory=list)  # the lines above the first field
    fields: dict[Label, Line] = field(default_factory=dict)
    weapons: list[Weapon] = field(default_factory=list)
    prose: list[Line] = field(default_factory=list)


def outline_of(lines: list[Line], notes: Notes) -> Outline:
    sorter = _Sorter(notes)
    for place, line in enumerate(lines):
        if sorter.begins_another_ship(line, lines[place + 1 : place + 8]):
            notes.skip(line, "seems to begin another ship or a variant, so the reading stops there")
            break
        sorter.take(line)
    sorter.outline.prose += sorter.waiting
    return sorter.outline


def _heading_score(line: Line) -> int:
    """How like a weapon's heading a line is; 0 for prose."""
    name = re.sub(r"(\(| \[\w+ ).*", "", line.value).strip()
    named, counted = WEAPON_WORDS.search(name), re.match(r"\d", with_digits(name))
    if not re.search(r"[^\W\d]", name) or (len(name.split()) > _HEADING_WORDS and not (named and counted)):
        return 0
    labelled = re.search(r": *\w", name) and not counted
    sentence = re.search(r"\b(can|may|is|are|has|have|will|if|when)\b", name, re.IGNORECASE)
    return max(
        0, 2 + 2 * bool(named) + 2 * bool(counted) - name.endswith(".") - 2 * bool(labelled) - 3 * bool(sentence)
    )


class _Sorter:
    def __init__(self, notes: Notes) -> None:
        self.outline = Outline()
        self.waiting: list[Line] = []  # unlabelled lines since the last field, one of which may head a weapon
        self._notes = notes
        self._started = False
        self._in_weapons = False

    def begins_another_ship(self, line: Line, following: list[Line]) -> bool:
        fields = self.outline.fields
        if Label.HULL not in fields:
            return False
        if line.label is Label.WEAPONS:
            armed = any(Label.DAMAGE in weapon.fields for weapon in self.outline.weapons)
            return armed and bool(self.waiting) and line.typed_label.lower() == "weapons"
        again = {each.label for each in (line, *following) if each.label in _ONCE_A_SHIP and each.label in fields}
        return line.label in again and len(again) > 1

    def take(self, line: Line) -> None:
        if line.label is Label.TEXT:
            (self.waiting if self._started else self.outline.titles).append(line)
            return
        self._started = True
        line = self._relabelled(line)
        if line.label is Label.NOTE:
            self.outline.prose.append(line)
        elif line.label is Label.UNUSED or (line.label is Label.BACKUP and not DIE_CODE.search(plain(line.value))):
            self._notes.unused(line)
        elif line.label is Label.WEAPONS:
            self._begin_weapons(line)
        elif self._is_a_weapons(line):
            self._take_for_weapon(line)
        else:
            self._take_for_ship(line)

    def _relabelled(self, line: Line) -> Line:
        """A weapon's range may be called Space, and a ship's Space its range, speed or move."""
        if self._in_weapons or self.outline.weapons:
            return line._replace(label=Label.RANGE) if line.label is Label.SPACE and "/" in line.value else line
        if re.fullmatch(r"(space range|speed): \d\d?|(speed|move): \d\d? \(?(in )?space.*", plain(line.text)):
            return line._replace(label=Label.SPACE, misspelled=True)
        return line

    def _begin_weapons(self, line: Line) -> None:
        self._in_weapons = True
        self.outline.prose += self.waiting
        self.waiting = [Line(line.number, Label.TEXT, line.value)] if line.value and not is_nothing(line.value) else []

    def _is_a_weapons(self, line: Line) -> bool:
        if line.label not in _EITHER:
            return line.label in _WEAPON_ONLY
        headed = any(WEAPON_WORDS.search(text.value) for text in self.waiting)
        return self._in_weapons or bool(self.outline.weapons) or (headed and Label.HULL in self.outline.fields)

    def _take_for_ship(self, line: Line) -> None:
        self.outline.prose += self.waiting
        self.waiting = []
        if line.label is Label.SKILL and find_dice(line.value) and not is_nothing(line.value):
            line = line._replace(label=Label.CREW_SKILL)
        self._keep(self.outline.fields, line)

    def _take_for_weapon(self, line: Line) -> None:
        weapons = self.outline.weapons
        heading = max(reversed(self.waiting), key=_heading_score, default=None)
        score = _heading_score(heading) if heading else 0
        fields = weapons[-1].fields if weapons else {}
        finished = Label.DAMAGE in fields
        # A line in the midst of a weapon's fields is a remark, unless it is very like a heading.
        headed = score >= 6 or (score > 0 and (not weapons or line.label in fields))
        headed = headed or (score >= 2 and finished and line.label not in (Label.AMMO, Label.AIR_RANGE))
        if headed or not weapons or (finished and line.label is Label.ARC and line.label in fields):
            weapons.append(Weapon(heading if headed else None))
        self.outline.prose += [text for text in self.waiting if not (headed and text is heading)]
        self.waiting = []
        self._keep(weapons[-1].fields, line)

    def _keep(self, fields: dict[Label, Line], line: Line) -> None:
        first = fields.get(line.label)
        if not line.value:
            return
        if first is None or (line.bare, line.misspelled) < (first.bare, first.misspelled):
            fields[line.label], line = line, first or line
        if first is not None:
            self._notes.skip(line, f"repeats line {fields[line.label].number}, which stands")
