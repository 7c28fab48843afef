"""A stat block as the tables of a ship file, with a note on everything that was read, guessed or skipped."""

import re
from typing import NamedTuple

from game.content import limits
from game.content.errors import BadInput
from game.content.statblock.crew import read_crew
from game.content.statblock.figures import (
    DIE_CODE,
    code_of,
    find_dice,
    find_metres,
    is_blank,
    is_nothing,
    plain,
    with_digits,
)
from game.content.statblock.labels import WEAPON_WORDS, Label
from game.content.statblock.lines import Line, read_lines
from game.content.statblock.notes import Note, Notes
from game.content.statblock.outline import Outline, outline_of
from game.content.statblock.scales import read_scale
from game.content.statblock.weapons import read_battery
from game.rules.dice import NO_DICE, Dice
from game.rules.scale import Scale

_CAPITAL_METRES = 100
_TITLE_WORDS = 12
_BACKUP = r"(?:back[ -]?ups?(?! to)|reserves?|redundant)"
_BACKUP_CODES = (
    re.compile(rf"{DIE_CODE.pattern}\)? (?:(?:of|in|worth|dice|extra|additional|shields?) ){{0,3}}\(?{_BACKUP}"),
    re.compile(rf"{_BACKUP}[^.\d]{{0,40}}?(?<! to ){DIE_CODE.pattern}"),
)


class Reading(NamedTuple):
    tables: dict[str, object]  # for `parse_class`, which finds any figure that is missing or past a limit
    notes: list[Note]


def read_stat_block(page: str) -> Reading:
    if len(page) > limits.STAT_BLOCK_LENGTH or len(page.splitlines()) > limits.STAT_BLOCK_LINES:
        most = f"{limits.STAT_BLOCK_LENGTH:,} characters or {limits.STAT_BLOCK_LINES:,} lines"
        raise BadInput(f"The text is past the limit of {most}. Give one ship's stat block at a time.")
    notes = Notes([])
    outline = outline_of(read_lines(page), notes)
    fields = outline.fields
    if not fields.keys() & {Label.HULL, Label.SHIELDS, Label.SPACE, Label.MANEUVERABILITY}:
        raise BadInput('This is not a stat block: it has no line like "Hull: 4D" or "Space: 6". Give the whole block.')
    metres = find_metres(fields[Label.LENGTH].value) if Label.LENGTH in fields else None
    scale = _scale(fields, metres, notes)
    tables: dict[str, object] = {
        "name": _name(outline, notes),
        "scale": str(scale),
        "space": _space(fields.get(Label.SPACE), notes),
        "maneuverability": str(_code("maneuverability", fields.get(Label.MANEUVERABILITY), notes)),
        **_hull(fields.get(Label.HULL), notes),
        **_shields(outline, notes),
        "hyperdrive": _hyperdrive(fields.get(Label.HYPERDRIVE), notes),
        "gunners": _gunners(fields, notes) if scale is Scale.STARFIGHTER else 0,
        "crew": read_crew(fields.get(Label.CREW_SKILL), scale, notes),
        "batteries": _batteries(outline, scale, notes),
    }
    if metres and 0.1 <= metres <= limits.METRES:
        tables["metres"] = metres
        notes.took("metres", fields[Label.LENGTH], f"{metres:,g}", sure=True)
    for line in outline.prose:
        armed = WEAPON_WORDS.search(line.value) and line.label is Label.TEXT and len(line.value.split()) <= _TITLE_WORDS
        notes.skip(line, "may be a weapon, but has no figures under it" if armed else "is not a figure of the game")
    return Reading(tables, sorted(notes.all, key=lambda note: note.line))


def _name(outline: Outline, notes: Notes) -> str:
    """A page may have several lines above its block; the title is the one most like the "Craft" line."""
    craft = outline.fields.get(Label.CRAFT)
    craft_words = set(re.findall(r"\w+", plain(craft.value))) if craft else set()
    titles = [line for line in outline.titles if len(line.value.split()) <= _TITLE_WORDS and not is_blank(line.value)]
    titles = [line for line in titles if not line.value.startswith("{")]  # the head of a wiki's table or template
    titles = [line for line in titles if not line.value.endswith(".")] or titles
    title = max(
        reversed(titles), key=lambda t: len(craft_words & set(re.findall(r"\w+", plain(t.value)))), default=None
    )
    line = outline.fields.get(Label.NAME) or title or craft
    outline.prose += [other for other in outline.titles if other is not line]
    name = line.value[: limits.NAME_LENGTH].strip() if line else "Unnamed ship"
    notes.took("name", line, name, sure=line is not title or len(titles) == 1)
    return name


def _scale(fields: dict[Label, Line], metres: float | None, notes: Notes) -> Scale:
    line = fields.get(Label.SCALE)
    skills = plain(" ".join(fields[label].value for label in (Label.SKILL, Label.CREW_SKILL) if label in fields))
    large = "capital" in skills or (metres or 0) >= _CAPITAL_METRES
    scale, sure = (line and read_scale(line.value)) or (Scale.CAPITAL if large else Scale.STARFIGHTER, False)
    notes.took("scale", line, scale, sure)
    return scale


def _space(line: Line | None, notes: Notes) -> int:
    text = plain(line.value) if line else ""
    if code := DIE_CODE.match(text):
        # The first edition gave speed in dice, each worth two units.
        space, sure = 2 * code_of(code).dice + min(1, code_of(code).pips), False
    elif not is_nothing(text) and (found := re.search(r"\d{1,9}", text)):
        space, sure = int(found[0]), is_blank(text.replace(found[0], "", 1))
    else:
        space, sure = 0, text == "0"
    notes.took("space", line, space, sure)
    return space


def _code(key: str, line: Line | None, notes: Notes) -> Dice:
    code, sure = (line and find_dice(line.value)) or (NO_DICE, False)
    notes.took(key, line, code, sure)
    return code


def _hull(line: Line | None, notes: Notes) -> dict[str, str]:
    """A hull is never made up."""
    if line and find_dice(line.value):
        return {"hull": str(_code("hull", line, notes))}
    if line:
        notes.skip(line, "has no die code")
    return {}


def _shields(outline: Outline, notes: Notes) -> dict[str, str]:
    line = outline.fields.get(Label.SHIELDS)
    text = plain(line.value) if line else ""
    own = DIE_CODE.search(text)
    if line and own and (backup := _backup_in(text[own.end() :])):
        only_these = len(DIE_CODE.findall(text)) == 2
        notes.took("shields", line, code_of(own), sure=only_these)
        notes.took("backup_shields", line, backup, sure=only_these)
        return {"shields": str(code_of(own)), "backup_shields": str(backup)}
    shields = {"shields": str(_code("shields", line, notes))}
    if Label.BACKUP in outline.fields:
        return shields | {"backup_shields": str(_code("backup_shields", outline.fields[Label.BACKUP], notes))}
    for place, footnote in enumerate(outline.prose):
        if not re.search(_BACKUP, plain(footnote.value)):
            continue
        # A footnote may have been broken over several lines.
        text = plain(" ".join(each.value for each in outline.prose[max(0, place - 1) : place + 2]))
        if "shield" in text and (backup := _backup_in(plain(footnote.value)) or _backup_in(text)):
            notes.took("backup_shields", outline.prose.pop(place), backup)
            return shields | {"backup_shields": str(backup)}
    return shields


def _backup_in(text: str) -> Dice | None:
    found = [match for pattern in _BACKUP_CODES if (match := pattern.search(text))]
    return code_of(found[0]) if found else None


def _hyperdrive(line: Line | None, notes: Notes) -> bool:
    if line is None:
        return False
    text = plain(line.value)
    fitted = not is_nothing(text.lstrip("x× ")) and bool(re.search(r"[1-9]|yes", text))
    notes.took("hyperdrive", line, "yes" if fitted else "no", sure=fitted or is_nothing(text))
    return fitted


def _gunners(fields: dict[Label, Line], notes: Notes) -> int:
    line = fields.get(Label.GUNNERS) or fields.get(Label.CREW)
    found = line and re.search(r"gunners?:? ?(\d{1,3})\b|(\d{1,3}) gunners?", with_digits(plain(line.text)))
    if not line or not found:
        return 0
    gunners = int(found[1] or found[2])
    notes.read("gunners", line, gunners)
    return gunners


def _batteries(outline: Outline, scale: Scale, notes: Notes) -> list[dict[str, object]]:
    batteries: list[dict[str, object]] = []
    for weapon in outline.weapons:
        if len(batteries) > limits.BATTERIES:
            raise BadInput(f"The ship is past the limit of {limits.BATTERIES} batteries. Take some weapons out.")
        if battery := read_battery(weapon, scale, [str(each["name"]) for each in batteries], notes):
            batteries.append(battery)
    return batteries
