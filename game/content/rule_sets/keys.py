"""Reading and writing the keys of a rule set. Their names, kinds and ranges are the fields of `RuleSet`."""

from collections.abc import Iterable, Iterator
from enum import Enum
from functools import partial
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from game.content.reading.fields import read_truth, read_whole
from game.content.reading.spelling import choose, suggestion, word_key
from game.content.reading.table_reader import FilePlace
from game.rules.rule_set import KEYS, ChartRow, DamageRule, RuleSet, ScaleRule, SpeedAdds

KINDS = get_type_hints(RuleSet, include_extras=True)
ROW_KINDS = get_type_hints(ChartRow, include_extras=True)

_KINDS_OF_WORD = {DamageRule: "a damage rule", ScaleRule: "a rule for scale", SpeedAdds: "what a speed case can add"}


def read_keys(place: FilePlace, start: RuleSet, other_keys: tuple[str, ...] = ("set",)) -> RuleSet:
    """`start`, with the keys that a table changes. The table may also hold `other_keys`, which the caller reads."""
    changes: dict[str, Any] = {}
    for key, entry in _known_entries(place, (*other_keys, *KEYS)):
        if key in other_keys:
            continue
        if KINDS[key] is ChartRow:
            changes[key] = _read_row(entry, getattr(start, key))
        elif (value := entry.attempt(partial(_read_value, KINDS[key]))) is not None:
            changes[key] = value
    rules = start._replace(**changes)
    if contradiction := rules.contradiction():
        key, how_to_mend = contradiction
        place[key].mistake(how_to_mend)
        return start
    return rules


def as_written(value: object) -> object:
    """The value of one key, as plain data for a file."""
    if isinstance(value, ChartRow):
        return value._asdict()
    if isinstance(value, tuple):
        return list(value)
    return value.value if isinstance(value, Enum) else value


def written_changes(rules: RuleSet, start: RuleSet) -> dict[str, object]:
    """The table that names `start` and turns it into these rules."""
    return {"set": start.id} | {key: as_written(value) for key, value in rules.changes_from(start).items()}


def _known_entries(place: FilePlace, keys: Iterable[str]) -> Iterator[tuple[str, FilePlace]]:
    """Each entry of a table under its proper key, however it was spelled. Any other key is a mistake."""
    spellings = {word_key(key): key for key in keys}
    for typed, entry in place.entries():
        if key := spellings.get(word_key(typed)):
            yield key, entry
        else:
            entry.mistake(f"unknown key. {suggestion(typed, spellings.values())}")


def _read_row(place: FilePlace, row: ChartRow) -> ChartRow:
    """A row of the targeting chart, with the columns that the table changes."""
    for column, entry in _known_entries(place, ROW_KINDS):
        dice = entry.attempt(partial(_read_number, ROW_KINDS[column]))
        if dice is not None:
            row = row._replace(**{column: dice})
    return row


def _read_value(kind: Any, value: object) -> object:
    if kind is bool:
        return read_truth(value)
    if get_origin(kind) is Annotated:
        return _read_number(kind, value)
    if get_origin(kind) is tuple:
        parts = get_args(kind)
        if not isinstance(value, list) or len(value) != len(parts):
            raise ValueError(f"it needs {len(parts)} numbers. Write them in brackets, with commas between.")
        return tuple(map(_read_number, parts, value))
    return choose(value, {str(member): member for member in kind}, _KINDS_OF_WORD.get(kind, "a choice here"))


def _read_number(kind: object, value: object) -> int:
    _, within = get_args(kind)
    return read_whole(value, within.least, within.most)
