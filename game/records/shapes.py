"""What the annotations of a stored type say about how to store it."""

import dataclasses
import inspect
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, NamedTuple, Union, get_args, get_origin, get_type_hints

from game.rules.ranges import Within

# A lesson's steps are no part of a battle, and leaving them out keeps their kinds out of the format.
# A ship's rules are its battle's.
_LEFT_OUT = {("MapSpec", "steps"), ("Ship", "rules")}
# Within one line, such a value is written once, and after that as its number among those of its tag.
SHARED_TAGS = frozenset({"ShipClass", "Skills", "Roll", "Shot", "Modifier", "Defence", "RuleSet"})

FieldNames = dict[str, list[str]]  # by tag


class StoredField(NamedTuple):
    name: str
    hint: object
    default: object  # REQUIRED if it has none


REQUIRED = inspect.Parameter.empty


def is_record(hint: object) -> bool:
    """A record is a named tuple or a dataclass. Its tag is the name of its class."""
    return isinstance(hint, type) and (dataclasses.is_dataclass(hint) or hasattr(hint, "_fields"))


@cache
def fields_of(record: type) -> tuple[StoredField, ...]:
    hints = get_type_hints(record, include_extras=True)
    return tuple(
        StoredField(name, hints[name], parameter.default)
        for name, parameter in inspect.signature(record).parameters.items()
        if (record.__name__, name) not in _LEFT_OUT
    )


def range_of(hint: object) -> tuple[type, Within] | None:
    """For a number: whether it is an int or a float, and its range."""
    if get_origin(hint) is not Annotated:
        return None
    kind, within = get_args(hint)
    return kind, within


def choices_of(hint: object) -> tuple[list[type], bool] | None:
    """For a union: its members other than None, and whether None is one."""
    if get_origin(hint) not in (Union, UnionType):
        return None
    return [member for member in get_args(hint) if member is not NoneType], NoneType in get_args(hint)


def item_of(hint: object) -> object | None:
    """For a set, or a tuple of any length: the type of its items."""
    many = get_origin(hint) is frozenset or (get_origin(hint) is tuple and get_args(hint)[-1] is Ellipsis)
    return get_args(hint)[0] if many else None


def types_within(*roots: type) -> list[type]:
    """Every class that a value of these can hold."""
    found: dict[type, None] = {}
    waiting: list[object] = list(roots)
    while waiting:
        hint = waiting.pop()
        if range_of(hint):
            continue
        if arguments := get_args(hint):
            waiting += arguments
        elif isinstance(hint, type) and hint not in found:
            found[hint] = None
            if is_record(hint):
                waiting += [field.hint for field in fields_of(hint)]
    return sorted(found, key=lambda kind: kind.__name__)


def field_names(*roots: type) -> FieldNames:
    """The table of fields, for every record that a value of these can hold."""
    records = [kind for kind in types_within(*roots) if is_record(kind)]
    return {record.__name__: [field.name for field in fields_of(record)] for record in records}
