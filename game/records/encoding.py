"""Values into plain data: a record is the list of its fields, led by its tag where several kinds may stand."""

import json
from collections.abc import Callable, Iterable
from enum import Enum
from functools import cache
from typing import Any, get_args, get_origin

from game.records.shapes import SHARED_TAGS, choices_of, fields_of, is_record, item_of, range_of

SharedValues = dict[str, dict[object, int]]  # the shared values of this line so far, by tag
Writer = Callable[[Any, SharedValues], Any]

_PLAIN: dict[object, Writer] = {
    int: lambda value, _: int(value),
    bool: lambda value, _: bool(value),
    float: lambda value, _: value,
    str: lambda value, _: value,
}
_JSON = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def json_line(data: object) -> bytes:
    return _JSON.encode(data).encode() + b"\n"


def encode(record: object) -> bytes:
    """A record as one line of JSON."""
    kind: type = type(record)
    return json_line(_writer(kind)(record, {tag: {} for tag in SHARED_TAGS}))


@cache
def _writer(hint: object) -> Writer:
    if number := range_of(hint):
        return _PLAIN[number[0]]
    if hint in (str, bool):
        return _PLAIN[hint]
    if isinstance(hint, type) and issubclass(hint, Enum):
        return _PLAIN[int if issubclass(hint, int) else str]
    if isinstance(hint, type) and is_record(hint):
        return _shared(hint.__name__, _record(hint)) if hint.__name__ in SHARED_TAGS else _record(hint)
    if union := choices_of(hint):
        members, optional = union
        write = _writer(members[0]) if len(members) == 1 else _tagged(members)
        return _or_none(write) if optional else write
    if item := item_of(hint):
        return _many(item, in_order=get_origin(hint) is tuple)
    if get_origin(hint) is tuple:
        parts = [_writer(part) for part in get_args(hint)]
        return lambda value, written: [write(part, written) for write, part in zip(parts, value, strict=True)]
    raise TypeError(f"A save cannot hold {hint}. A number needs its range: see game/rules/ranges.py.")


def _or_none(write: Writer) -> Writer:
    return lambda value, written: None if value is None else write(value, written)


def _record(record: type) -> Writer:
    fields = [(field.name, _writer(field.hint)) for field in fields_of(record)]
    return lambda value, written: [write(getattr(value, name), written) for name, write in fields]


def _shared(tag: str, write: Writer) -> Writer:
    """A writer that gives a value whole once in a line, and after that as its number."""

    def write_once(value: object, written: SharedValues) -> object:
        earlier = written[tag]
        if (number := earlier.get(value)) is not None:
            return number
        earlier[value] = len(earlier)
        return write(value, written)

    return write_once


def _tagged(members: list[type]) -> Writer:
    """A writer for a union of records, which leads each with its tag."""
    writers = {member: _record(member) for member in members}
    return lambda value, written: [type(value).__name__, *writers[type(value)](value, written)]


def _many(item: object, in_order: bool) -> Writer:
    write = _writer(item)
    whole_numbers = write is _PLAIN[int]

    def write_all(value: Iterable[int], written: SharedValues) -> object:
        items = value if in_order else sorted(value)
        return list(map(int, items)) if whole_numbers else [write(each, written) for each in items]

    return write_all
