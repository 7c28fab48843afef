"""Plain data into values, checking every type and range. Only the types that annotations name are ever made."""

import inspect
import json
from collections.abc import Callable, Iterable
from enum import Enum
from functools import partial
from operator import call
from typing import TypeVar, cast, get_args, get_origin

from game.content import limits
from game.content.reading.spelling import printable
from game.records.changes import Changes
from game.records.shapes import REQUIRED, SHARED_TAGS, FieldNames, choices_of, fields_of, is_record, item_of, range_of
from game.rules.ranges import Within

Decoded = TypeVar("Decoded")
Reader = Callable[[object], object]
Collect = Callable[[Iterable[object]], object]  # makes one value of its parts
Place = tuple[str, str]  # a tag, and one of its fields

_WHOLE = frozenset({int})


class DamagedSave(Exception):
    """Data that no battle could have left. Its message completes "The save is damaged: …"."""


def json_of(line: bytes) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        raise DamagedSave("it is not JSON") from error


def _wrong(place: Place, fault: str) -> DamagedSave:
    return DamagedSave(f"{'.'.join(filter(None, place))} is {fault}")


class Decoder:
    """Reads the lines of one file, whose records have the fields that its first line names."""

    def __init__(self, names: FieldNames, changes: Changes, is_current: bool) -> None:
        self.is_current = is_current  # the file is in the format that is written today
        self._names = names
        self._changes = changes
        self._records: dict[type, Reader] = {}
        self._shared: dict[str, list[object]] = {tag: [] for tag in SHARED_TAGS}
        self.last_ship = -1  # the highest id that the last line named

    def decode(self, record: type[Decoded], line: bytes) -> Decoded:
        """The record that a line holds. Raises `DamagedSave`."""
        self.last_ship = -1
        for earlier in self._shared.values():
            earlier.clear()
        return cast(Decoded, self._record(record)(json_of(line)))

    def all_of(self, shared: type[Decoded]) -> list[Decoded]:
        """Every value of a shared type in the last line, wherever it stood."""
        return cast(list[Decoded], self._shared[shared.__name__])

    def _reader(self, hint: object, place: Place) -> Reader:
        if number := range_of(hint):
            kind, within = number
            return self._number(place, within, whole=kind is int)
        if hint in (str, bool):
            return _text(place) if hint is str else _truth(place)
        if isinstance(hint, type) and issubclass(hint, Enum):
            return _member(hint, place)
        if isinstance(hint, type) and is_record(hint):
            return self._once(hint) if hint.__name__ in SHARED_TAGS else self._record(hint)
        if union := choices_of(hint):
            members, optional = union
            read = self._reader(members[0], place) if len(members) == 1 else self._tagged(members, place)
            return _or_none(read) if optional else read
        if item := item_of(hint):
            return self._many(item, place, tuple if get_origin(hint) is tuple else frozenset)
        return _fixed([self._reader(part, place) for part in get_args(hint)], place, tuple)

    def _number(self, place: Place, within: Within, whole: bool) -> Reader:
        least, most, is_ship = within

        def read(data: object) -> object:
            if not (type(data) is int or (type(data) is float and not whole)):
                raise _wrong(place, "not a whole number" if whole else "not a number")
            if not least <= data <= most:
                raise _wrong(place, f"outside the limits of {least:,} to {most:,}")
            if is_ship and data > self.last_ship:
                self.last_ship = int(data)
            return data

        return read

    def _many(self, item: object, place: Place, collect: Collect) -> Reader:
        read_item = self._reader(item, place)
        numbers = range_of(item) is not None
        nothing = collect(())

        def read(data: object) -> object:
            if type(data) is not list:
                raise _wrong(place, "not a list")
            if not data:
                return nothing
            # Faces and guns are most of a save, so a list of numbers is judged by its ends.
            if numbers and _WHOLE.issuperset(map(type, data)):
                in_order = sorted(data)
                read_item(in_order[0])
                read_item(in_order[-1])
                return collect(data)
            return collect(map(read_item, data))

        return read

    def _record(self, record: type) -> Reader:
        if record not in self._records:
            self._records[record] = self._new_record(record)
        return self._records[record]

    def _new_record(self, record: type) -> Reader:
        if upgrade := self._changes.upgrades.get(record):
            read_older = self._as_stored(upgrade.older)
            convert = upgrade.convert
            return lambda data: convert(read_older(data))
        return self._as_stored(record)

    def _as_stored(self, record: type) -> Reader:
        """A reader for a record with the fields that this file has. Those that it lacks take their defaults."""
        tag = record.__name__
        fields = {field.name: field for field in fields_of(record)}
        stored = self._names.get(tag, [])
        readers = [self._reader(fields[name].hint, (tag, name)) for name in stored]
        lacking = [name for name, field in fields.items() if name not in stored and field.default is REQUIRED]
        # Nearly every record has all its fields in order, and is quickest made without their names.
        if stored == list(inspect.signature(record).parameters):
            if issubclass(record, tuple):
                return _fixed(readers, (tag, ""), partial(tuple.__new__, record))
            return _fixed(readers, (tag, ""), lambda values: record(*values))

        def by_name(values: Iterable[object]) -> object:
            if lacking:
                raise _wrong((tag, lacking[0]), "missing")
            return record(**dict(zip(stored, values, strict=True)))

        return _fixed(readers, (tag, ""), by_name)

    def _once(self, record: type) -> Reader:
        """A reader for a shared type, whose value is given whole once in a line and after that by its number."""
        read_whole = self._record(record)
        earlier = self._shared[record.__name__]

        def read(data: object) -> object:
            if type(data) is int and 0 <= data < len(earlier):
                return earlier[data]
            earlier.append(read_whole(data))
            return earlier[-1]

        return read

    def _tagged(self, members: list[type], place: Place) -> Reader:
        """A reader for a union of records, each led by its tag."""
        readers = {member.__name__: self._record(member) for member in members}
        readers |= {old: readers[tag] for old, tag in self._changes.tags.items() if tag in readers}

        def read(data: object) -> object:
            if type(data) is not list or not data or type(data[0]) is not str or data[0] not in readers:
                raise _wrong(place, "of no known kind")
            return readers[data[0]](data[1:])

        return read


def _fixed(readers: list[Reader], place: Place, make: Collect) -> Reader:
    """A reader for a list with one item for each of these readers."""
    parts = len(readers)

    def read(data: object) -> object:
        if type(data) is not list or len(data) != parts:
            raise _wrong(place, f"not a list of {parts}")
        return make(map(call, readers, data))

    return read


def _or_none(read_value: Reader) -> Reader:
    return lambda data: None if data is None else read_value(data)


def _text(place: Place) -> Reader:
    def read(data: object) -> object:
        if type(data) is not str:
            raise _wrong(place, "not text")
        if len(data) > limits.PROSE_LENGTH:
            raise _wrong(place, f"past the limit of {limits.PROSE_LENGTH:,} characters")
        return data if data.isprintable() else printable(data)

    return read


def _truth(place: Place) -> Reader:
    def read(data: object) -> object:
        if type(data) is not bool:
            raise _wrong(place, "neither true nor false")
        return data

    return read


def _member(kind: type[Enum], place: Place) -> Reader:
    members = {member.value: member for member in kind}

    def read(data: object) -> object:
        if type(data) not in (str, int) or data not in members:
            raise _wrong(place, "of no known kind")
        return members[data]

    return read
