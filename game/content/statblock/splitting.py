"""Cutting a row into its fields, when it holds several or a whole block."""

import re
from collections.abc import Iterator
from itertools import pairwise

from game.content.statblock.labelling import (
    A_SKILL,
    DIE,
    LONGEST_FIELD,
    LONGEST_LABEL,
    SEPARATOR,
    WORDS_IN_A_LABEL,
    labelled_line,
)
from game.content.statblock.labels import WEAPON_WORDS, FieldLabel, exact_label, label_of
from game.content.statblock.markup import TextRow

_ROWS_OF_A_PARAGRAPH = 2
_CLOSED_BRACKET = re.compile(r"\([^()]*\)")
# In the midst of a row these are more often the end of a name, as in "Craft: Heron Assault Ship: Mark 2".
_NOT_LABELS_WITHIN_A_ROW = {"ship", "vessel", "starship", "model", "class", "name", "size", "strength", "transports"}
_WITHIN_ONE_LINE_WEAPON = re.compile(
    r"[(,;:] ?(?=(?:fire arc|arc|scale|skill|crew|fire control|fc|space range|atmosphere range|range|damage|dmg)\b)",
    re.IGNORECASE,
)
_DAMAGE_IN_A_LIST = re.compile(rf"[(,;] ?(?:damage|dmg):? {DIE}", re.IGNORECASE)
_HEADING_AFTER_DAMAGE = re.compile(rf"((?i:damage: ?{DIE})(?: ?\+ ?\d)?(?: \([^()]*\))?)[.,;]? ((?:\d+ )?[A-Z].{{3,}})")
_IN_BRIEF = {FieldLabel.MANEUVERABILITY, FieldLabel.SPACE, FieldLabel.HULL, FieldLabel.SHIELDS}


def reflowed(rows: list[TextRow]) -> list[TextRow]:
    """The rows, with a block that was set as one paragraph joined again. Its rows begin in the midst of a field."""
    labelled = [place for place, row in enumerate(rows) if ":" in row.text]
    broken = [place for place in labelled if _begins_mid_field(rows[place])]
    if len(broken) < max(_ROWS_OF_A_PARAGRAPH, len(labelled) / 4):
        return rows
    first = labelled[0]
    last = labelled[-1]
    if rows[last].text.endswith(":"):
        last += 1
    paragraph = TextRow(rows[first].number, " ".join(row.text for row in rows[first : last + 1]))
    return [*rows[:first], paragraph, *rows[last + 1 :]]


def _begins_mid_field(row: TextRow) -> bool:
    colon = row.text.find(":")
    if not 0 < colon < LONGEST_FIELD or not _start_of_label(row.text, colon):
        return False
    head = row.text[:colon]
    is_a_longer_label = re.fullmatch(r"[A-Z][a-z'-]+( [A-Za-z]+){1,3}", head.strip())
    return not (
        is_a_longer_label or WEAPON_WORDS.search(head) or "(" in head or label_of(head)[0] is not FieldLabel.TEXT
    )


def fields_in_row(text: str) -> Iterator[str]:
    """The fields in one row, which may hold a whole block."""
    if labelled_line(text).label is FieldLabel.NOTE:
        yield text
        return
    for piece in _one_line_weapons_apart(text):
        for field in _apart_at_labels(piece):
            run_on = _HEADING_AFTER_DAMAGE.fullmatch(field)
            if run_on and WEAPON_WORDS.search(run_on[2]):
                yield from run_on.groups()
            elif field:
                yield from _listed_fields(field)


def _one_line_weapons_apart(text: str) -> Iterator[str]:
    """The heading and the fields of "2 Lasers (arc front, damage 4D)". Any other text is left whole."""
    if not _DAMAGE_IN_A_LIST.search(text):
        yield text
        return
    for weapon in re.split(r"(?<=[\dD]\))[,;] (?:and )?(?=[\w -]{3,50}\()", text):
        *pieces, last = _WITHIN_ONE_LINE_WEAPON.split(weapon)
        yield from pieces
        yield last if "(" in last else last.rstrip(".").removesuffix(")")


def _apart_at_labels(text: str) -> list[str]:
    """A row, cut before each label that has a colon and is not in brackets."""
    unbracketed = _CLOSED_BRACKET.sub(lambda bracket: "_" * len(bracket[0]), text)
    colons = [colon.start() for colon in re.finditer(":", unbracketed)]
    starts = [0]
    for colon in colons:
        start = _start_of_label(unbracketed, colon)
        if start is None or start <= starts[-1]:
            continue
        field = text[max(starts[-1], start - LONGEST_FIELD) : start]
        if _ends_before(field, text[start:colon], is_whole_block=len(colons) > 3):
            starts.append(start)
    return [text[start:end].strip(" ,;|\t") for start, end in pairwise([*starts, len(text)])]


def _start_of_label(text: str, colon: int) -> int | None:
    """Where the longest label that ends at this colon begins."""
    words = list(re.compile(r"[^\s,;:|.]+").finditer(text, max(0, colon - LONGEST_LABEL), colon))
    for word in words[-WORDS_IN_A_LABEL:]:
        typed = text[word.start() : colon].strip()
        is_words = re.fullmatch(r"[^\W\d_]+(?:[ /-][^\W\d_]+)*", typed)
        if is_words and exact_label(typed) and typed.lower() not in _NOT_LABELS_WITHIN_A_ROW:
            return word.start()
    return None


def _ends_before(field: str, next_label: str, is_whole_block: bool) -> bool:
    """Whether a field ends where a label seems to begin."""
    is_skill_too = next_label.lower().startswith(("shields", "sensors"))
    if is_skill_too and (labelled_line(field).label is FieldLabel.CREW_SKILL or _is_start_of_skill(field)):
        return False
    if field.lower().endswith("missile "):
        return False  # the skill, as in "Missile weapons: torpedoes"
    if SEPARATOR.search(field) or re.search(r"\dD\b", field) or labelled_line(field).bare:
        return True
    # With no colon yet, the field is a title, a heading or only the start of a longer label.
    if WEAPON_WORDS.search(field):
        return exact_label(next_label) in (
            FieldLabel.ARC,
            FieldLabel.FIRE_CONTROL,
            FieldLabel.SCALE,
            FieldLabel.SKILL,
            FieldLabel.CREW,
        )
    return is_whole_block and label_of(field + next_label)[0] is FieldLabel.TEXT


def _is_start_of_skill(text: str) -> bool:
    return text.lower().endswith(("capital ship ", "starship ", "starfighter "))


def _listed_fields(text: str) -> list[str]:
    """The fields in "Hull 4D, Shields 2D", "Hull | 4D | Shields | 2D" or "Hull/Shields: 4D/2D"; or else the text."""
    cells = re.split(r" ?[|\t]+ ?", text)
    if len(cells) > 2 and len(cells) % 2 == 0 and all(map(exact_label, cells[::2])):
        return [f"{label.rstrip(':')}: {value}" for label, value in zip(cells[::2], cells[1::2], strict=True)]
    head, _, value = text.partition(":")
    labels = head.split("/")
    values = value.split("/")
    has_several_labels = len(labels) > 1 and all(map(exact_label, labels)) and not exact_label(head)
    pieces = re.split(r"[.,;] ", (value if has_several_labels else text).strip())
    found = [labelled_line(piece).label for piece in pieces]
    if len(pieces) > 1 and not {FieldLabel.TEXT, FieldLabel.CREW_SKILL, FieldLabel.SKILL, FieldLabel.NOTE} & set(found):
        return pieces
    if FieldLabel.TEXT in found[:2] and len(_IN_BRIEF & set(found)) > 1 and ":" not in text:
        return _fields_in_brief(pieces)
    if has_several_labels and len(labels) == len(values):
        return [f"{label} (in order): {each}" for label, each in zip(labels, values, strict=True)]
    return [text]


def _fields_in_brief(pieces: list[str]) -> list[str]:
    """The fields of a ship as adventures give one: "Wren. Starfighter, starship gunnery 4D, space 6, hull 4D"."""
    skills = [piece for piece in pieces if not piece.lower().startswith("shields") and A_SKILL.search(piece)]
    fields = [
        f"Scale: {piece}" if piece.lower() in ("starfighter", "capital") else piece
        for piece in pieces
        if piece not in skills
    ]
    return [*fields, f"Crew Skill: {', '.join(skills)}"] if skills else fields
