"""Reading one ship's outline as the tables of a ship file."""

import re

from game.content import limits
from game.content.errors import BadInput
from game.content.ships.reader import FEWEST_METRES
from game.content.specs import FREIGHTER_ART
from game.content.statblock.complement import read_hangar
from game.content.statblock.crew import read_crew
from game.content.statblock.figures import (
    DIE_CODE,
    IMPLAUSIBLE,
    MORE_SAID,
    ReadFigure,
    code_in,
    count_in,
    doubt_of_rest,
    find_dice,
    find_metres,
    is_nothing,
    plain,
    plausible,
    with_digits,
)
from game.content.statblock.labels import WEAPON_WORDS, BlockLine, FieldLabel
from game.content.statblock.notes import ShipReading
from game.content.statblock.outline import Outline, could_be_a_title
from game.content.statblock.projectors import names_projectors, projectors_with_no_figures, read_projectors
from game.content.statblock.scales import find_scale
from game.content.statblock.weapons import read_battery
from game.rules.dice import NO_DICE, Dice
from game.rules.scale import Scale

# A figure above these is more often a slip than a very great ship.
_MOST_HULL_DICE = 15
_MOST_SHIELD_DICE = 12
_MOST_MANEUVERABILITY_DICE = 6
_MOST_SPACE = 16
_MOST_GUNNERS = 20

_SMALLEST_CAPITAL_METRES = 100
_SPACE_A_DIE = 2  # the first edition gave speed in dice

_A_FREIGHTER = re.compile(r"freight|\btransport\b|\bcargo\b|hauler|tanker|\bbarge\b|container|merchant")
_BACKUP = r"(?:back[ -]?ups?(?! to)|reserves?|redundant)"
_BACKUP_CODES = (
    re.compile(rf"{DIE_CODE.pattern}\)? (?:(?:of|in|worth|dice|extra|additional|shields?) ){{0,3}}\(?{_BACKUP}"),
    re.compile(rf"{_BACKUP}[^.\d]{{0,40}}?(?<! to ){DIE_CODE.pattern}"),
)
_WORDS_OF_BACKUPS = re.compile(rf"{DIE_CODE.pattern}|{_BACKUP}|\b(?:shields?|of|in|with)\b|[\s(),;:.+]")
# A short line that was not read, and has a die code and one of these words, may change that field.
_MENTIONS = {
    FieldLabel.HULL: r"hull|armou?r",
    FieldLabel.SHIELDS: r"shield",
    FieldLabel.MANEUVERABILITY: r"man\w+bility",
}


def read_outline(outline: Outline) -> ShipReading:
    """A ship's tables, with a note on everything that was read, guessed or skipped."""
    fields, notebook = outline.fields, outline.notebook
    _doubt_mentioned_fields(outline)
    metres = _read_metres(outline)
    scale = notebook.take("scale", fields.get(FieldLabel.SCALE), _find_scale(fields, metres))
    maneuverability = _read_code("maneuverability", FieldLabel.MANEUVERABILITY, _MOST_MANEUVERABILITY_DICE, outline)
    tables: dict[str, object] = {
        "name": _read_name(outline),
        "scale": str(scale),
        "space": notebook.take("space", fields.get(FieldLabel.SPACE), _find_space(fields.get(FieldLabel.SPACE))),
        "maneuverability": str(maneuverability),
        "hull": _read_hull(outline),
        **_read_shields(outline),
        "hyperdrive": _read_hyperdrive(outline),
        "gunners": _read_gunners(outline) if scale is Scale.STARFIGHTER else 0,
        "hangar": read_hangar(outline),
        "metres": metres,
        "art": _read_art(outline),
        "crew": read_crew(fields.get(FieldLabel.CREW_SKILL), scale, notebook),
        "batteries": _read_batteries(outline, scale),
    }
    for line in outline.unused:
        notebook.unused(line)
    for line in outline.prose:
        if could_be_a_title(line) and WEAPON_WORDS.search(line.value):
            notebook.skip(line, "may be a weapon, but has no figures under it")
        elif DIE_CODE.search(plain(line.value)):
            notebook.skip(line, "has a die code that was not used")
        else:
            notebook.skip(line, "is not a figure of the game")
    given = {key: value for key, value in tables.items() if value is not None}
    return ShipReading(given, sorted(notebook.notes, key=lambda note: note.line))


def _doubt_mentioned_fields(outline: Outline) -> None:
    for line in outline.prose:
        text = plain(line.text)
        if could_be_a_title(line) and DIE_CODE.search(text) and not re.search(_BACKUP, text):
            for label, words in _MENTIONS.items():
                if label in outline.fields and re.search(words, text):
                    outline.fields[label] = outline.fields[label].doubted(f"line {line.number} may change it")


def _read_name(outline: Outline) -> str:
    """A page may have several lines above its block; the title is the one most like the "Craft" line."""
    craft = outline.fields.get(FieldLabel.CRAFT)

    def words_shared_with_craft(title: BlockLine) -> int:
        craft_words = re.findall(r"\w+", plain(craft.value)) if craft else []
        return len(set(craft_words) & set(re.findall(r"\w+", plain(title.value))))

    titles = [line for line in outline.titles if could_be_a_title(line)]
    likely = [line for line in titles if not re.search(r"[.:]$|: ", line.value)]
    title = max(reversed(likely or ([] if craft else titles)), key=words_shared_with_craft, default=None)
    line = outline.fields.get(FieldLabel.NAME) or title or craft
    outline.prose += [other for other in outline.titles if other is not line]
    name = ReadFigure(line.value[: limits.NAME_LENGTH].strip() if line else "Unnamed ship")
    if title and line is title and (len(likely) != 1 or (craft and not words_shared_with_craft(title))):
        name = name.doubted("that may not be the title")
    return outline.notebook.take("name", line, name)


def _read_art(outline: Outline) -> str | None:
    """A ship whose type or make is a freighter's is drawn as one."""
    kinds = [line for line in outline.unused if plain(line.typed_label) in ("type", "class")]
    for line in (*kinds, outline.fields.get(FieldLabel.CRAFT)):
        if line and _A_FREIGHTER.search(plain(line.value)):
            return FREIGHTER_ART
    return None


def _read_metres(outline: Outline) -> float | None:
    line = outline.fields.get(FieldLabel.LENGTH)
    if line is None:
        return None
    metres = find_metres(line.value)
    if metres is None or not FEWEST_METRES <= metres.value <= limits.METRES:
        outline.notebook.skip(line, "gives no length that the game can use")
        return None
    return outline.notebook.take("metres", line, metres)


def _find_scale(fields: dict[FieldLabel, BlockLine], metres: float | None) -> ReadFigure[Scale]:
    if FieldLabel.SCALE in fields and (scale := find_scale(fields[FieldLabel.SCALE].value)):
        return scale
    skills = " ".join(fields[label].value for label in (FieldLabel.SKILL, FieldLabel.CREW_SKILL) if label in fields)
    is_large = "capital" in plain(skills) or (metres or 0) >= _SMALLEST_CAPITAL_METRES
    return ReadFigure(Scale.CAPITAL if is_large else Scale.STARFIGHTER, "it names no scale")


def _find_space(line: BlockLine | None) -> ReadFigure[int]:
    text = re.sub(r" ?(space )?units?\b", "", plain(line.value)) if line else ""
    if found := DIE_CODE.match(text):
        code = code_in(found)
        return ReadFigure(_SPACE_A_DIE * code.dice + min(1, code.pips), "it is given in dice, as in the first edition")
    found = re.search(r"\d{1,9}", text)
    if found is None or (is_nothing(text) and found[0] != "0"):
        return ReadFigure(0, "it gives no speed")
    space = ReadFigure(int(found[0]), doubt_of_rest(text, found[0]))
    return space.doubted(IMPLAUSIBLE) if space.value > _MOST_SPACE else space


def _read_code(key: str, label: FieldLabel, most_dice: int, outline: Outline) -> Dice:
    """The die code of a field that is 0D unless it is given."""
    line = outline.fields.get(label)
    code = find_dice(line.value, most_dice) if line else None
    return outline.notebook.take(key, line, code or ReadFigure(NO_DICE, "it has no die code"))


def _read_hull(outline: Outline) -> str | None:
    """The hull's code, which is never made up."""
    line = outline.fields.get(FieldLabel.HULL)
    if line is None:
        return None
    if code := find_dice(line.value, _MOST_HULL_DICE):
        return str(outline.notebook.take("hull", line, code))
    outline.notebook.skip(line, "has no die code")
    return None


def _read_shields(outline: Outline) -> dict[str, str]:
    """The shields, and any backup shields, which may be on the same line, on their own or in a footnote."""
    notebook = outline.notebook
    line = outline.fields.get(FieldLabel.SHIELDS)
    text = plain(line.value) if line else ""
    own = DIE_CODE.search(text)
    if own and (backup := _backup_in(text[own.end() :])):
        says_more = len(DIE_CODE.findall(text)) > 2 or _WORDS_OF_BACKUPS.sub("", text)
        doubt = MORE_SAID if says_more else ""
        return {
            key: str(notebook.take(key, line, plausible(ReadFigure(code, doubt), _MOST_SHIELD_DICE)))
            for key, code in (("shields", code_in(own)), ("backup_shields", backup))
        }
    shields = {"shields": str(_read_code("shields", FieldLabel.SHIELDS, _MOST_SHIELD_DICE, outline))}
    if FieldLabel.BACKUP in outline.fields:
        shields["backup_shields"] = str(_read_code("backup_shields", FieldLabel.BACKUP, _MOST_SHIELD_DICE, outline))
    elif backup := _read_backup_in_prose(outline):
        shields["backup_shields"] = str(backup)
    return shields


def _read_backup_in_prose(outline: Outline) -> Dice | None:
    for place, footnote in enumerate(outline.prose):
        if not re.search(_BACKUP, plain(footnote.text)):
            continue
        # A footnote may have been broken over several lines.
        around = plain(" ".join(line.text for line in outline.prose[max(0, place - 1) : place + 2]))
        if "shield" in around and (backup := _backup_in(plain(footnote.text)) or _backup_in(around)):
            del outline.prose[place]
            return outline.notebook.take("backup_shields", footnote, ReadFigure(backup, "that is only a footnote"))
    return None


def _backup_in(text: str) -> Dice | None:
    for pattern in _BACKUP_CODES:
        if found := pattern.search(text):
            return code_in(found)
    return None


def _read_hyperdrive(outline: Outline) -> bool:
    """The books give no line to a hyperdrive that a ship lacks, so no line is a guess only if one is spoken of."""
    if line := outline.fields.get(FieldLabel.HYPERDRIVE):
        text = plain(line.value)
        is_fitted = not is_nothing(text.lstrip("x× ")) and bool(re.search(r"[1-9]|yes", text))
        unexplained = re.sub(r"^(none|no|yes|n/?a)\b|class|back-?up|[\dx×\s.,;:/()-]", "", text)
        return outline.notebook.take("hyperdrive", line, ReadFigure(is_fitted, MORE_SAID if unexplained else ""))
    for line in (*outline.unused, *outline.prose):
        text = plain(line.text)
        if re.search(r"hyper ?dr|\bftl\b|^[^:]+: ?[x×] ?[\d.]+$", text) and not is_nothing(line.value):
            is_fitted = bool(re.search(r"[x×] ?\.?\d|\d ?x\b|class \d", text))
            return outline.notebook.take("hyperdrive", line, ReadFigure(is_fitted, "it has no line for its multiplier"))
    return False


def _read_gunners(outline: Outline) -> int:
    line = outline.fields.get(FieldLabel.GUNNERS) or outline.fields.get(FieldLabel.CREW)
    text = with_digits(plain(line.text)) if line else ""
    if line is None or not re.search(r"gun+er", text):
        return 0
    found = re.search(r"gunners?:? ?(\d{1,3})\b|(\d{1,3}) gunners?", text)
    if found is None:
        is_none = line.label is FieldLabel.GUNNERS and is_nothing(line.value)
        gunners = ReadFigure(0) if is_none else ReadFigure(1, "it does not count them")
    elif count_in(found) > _MOST_GUNNERS:
        gunners = ReadFigure(count_in(found), IMPLAUSIBLE)
    else:
        stands_alone = re.search(rf"(^|[,;(+:] ?|and |plus ){found[0]} ?($|[,;.)]|skeleton)", text)
        gunners = ReadFigure(count_in(found), "" if stands_alone else MORE_SAID)
    return outline.notebook.take("gunners", line, gunners)


def _read_batteries(outline: Outline, scale: Scale) -> list[dict[str, object]]:
    batteries: list[dict[str, object]] = []
    for weapon in (*outline.weapons, *projectors_with_no_figures(outline)):
        taken = [str(battery["name"]) for battery in batteries]
        if names_projectors(weapon.heading):
            batteries.append(read_projectors(weapon, scale, taken, outline.notebook))
        elif battery := read_battery(weapon, scale, taken, outline.notebook):
            batteries.append(battery)
        if len(batteries) > limits.BATTERIES:
            raise BadInput(f"The ship is past the limit of {limits.BATTERIES} batteries. Take some weapons out.")
    return batteries
