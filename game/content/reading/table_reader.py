"""Reading the tables of one file, gathering every mistake with its place."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from game.content import limits
from game.content.errors import BadInput
from game.content.reading.spelling import MISSPELT, choose, nearest, printable, quoted, suggestion, word_key


class Table(BaseModel):
    """The keys of one table. A key that holds further tables is typed `object`, and is read through `FilePlace`."""

    model_config = ConfigDict(frozen=True, defer_build=True)


T = TypeVar("T")
TableT = TypeVar("TableT", bound=Table)


@cache
def _keys(model: type[Table]) -> dict[str, str]:
    """A table's keys, by the form that all their spellings share."""
    names = (info.alias or name for name, info in model.model_fields.items())
    return {word_key(name): name for name in names}


@dataclass(frozen=True)
class FilePlace:
    """A value in a file, and the way to it. All the places of one file share their list of mistakes."""

    value: object
    file: str
    path: str = ""
    mistakes: list[str] = field(default_factory=list)

    def __getitem__(self, key: str) -> "FilePlace":
        """The value under a key, however it is spelled; None if it is absent."""
        return self._inner(key, self._spelled(key))

    def _inner(self, key: str, value: object) -> "FilePlace":
        key = printable(key[: limits.NAME_LENGTH])
        return FilePlace(value, self.file, f"{self.path}.{key}" if self.path else key, self.mistakes)

    def _spelled(self, key: str) -> object:
        if not isinstance(self.value, dict):
            return None
        if key in self.value:
            return self.value[key]
        wanted = word_key(key)
        return next((value for typed, value in self.value.items() if word_key(typed) == wanted), None)

    def mistake(self, sentence: str) -> None:
        """Note a mistake at this place. Reading goes on, until there are too many to be of use."""
        self.mistakes.append(": ".join(filter(None, (self.file, self.path, sentence))))
        if len(self.mistakes) >= limits.MISTAKES:
            raise BadInput(*self.mistakes, f"{self.file}: stopped after {limits.MISTAKES} mistakes. Mend these first.")

    def sound(self, result: T | None) -> T:
        """The result of reading the whole file, or BadInput with all its mistakes."""
        if self.mistakes or result is None:
            raise BadInput(*self.mistakes)
        return result

    def attempt(self, read: Callable[[object], T]) -> T | None:
        """The value as `read` takes it, or None if that raises a ValueError, which is noted as a mistake here."""
        try:
            return read(self.value)
        except ValueError as error:
            self.mistake(str(error))
            return None

    def named(self, name: str, choices: Mapping[str, T], what: str) -> T | None:
        """The choice that a name stands for, or None after noting a mistake here."""
        return self.attempt(lambda _: choose(name, choices, what))

    def entries(self) -> Iterator[tuple[str, "FilePlace"]]:
        """The keys of a table, as typed, each with its value."""
        if self.value is None:
            return
        if not isinstance(self.value, dict):
            self.mistake(f"{quoted(self.value)} is not a table. Write it like {{ key = value }}.")
            return
        seen: dict[str, str] = {}
        for key, value in self.value.items():
            inner = self._inner(key, value)
            first = seen.setdefault(word_key(key), key)
            if first == key:
                yield key, inner
            else:
                inner.mistake(f"this is the same key as {quoted(first)}. Give it once.")

    def items(self, most: int) -> list["FilePlace"]:
        """The tables of a list, which messages count from 1."""
        if self.value is None:
            return []
        listed = [self.value] if isinstance(self.value, dict) else self.value
        if not isinstance(listed, list):
            self.mistake(f"{quoted(self.value)} is not a list of tables. Head each one with its name in [[ ]].")
            return []
        if len(listed) > most:
            self.mistake(f"there are {len(listed):,}, which is past the limit. Use at most {most:,}.")
            raise BadInput(*self.mistakes)
        return [FilePlace(item, self.file, f"{self.path}[{n}]", self.mistakes) for n, item in enumerate(listed, 1)]

    def read(self, model: type[TableT]) -> TableT | None:
        """This table, less any optional key that has a mistake; None if it lacks what it cannot do without."""
        keys = _keys(model)
        given: dict[str, object] = {}
        misspelled = set()  # keys that are missing only because of a mistake that is already noted
        for typed, inner in self.entries():
            if key := keys.get(word_key(typed)):
                given[key] = inner.value
            else:
                inner.mistake(f"unknown key. {suggestion(typed, keys.values())}")
                misspelled.add(nearest(typed, keys.values(), likeness=MISSPELT))
        if self.value is not None and not isinstance(self.value, dict):
            return None
        try:
            return model.model_validate(given)
        except ValidationError as errors:
            for error in errors.errors():
                key = str(error["loc"][0])
                if error["type"] != "missing":
                    self[key].mistake(error["msg"].removeprefix("Value error, "))
                elif key not in misspelled:
                    self[key].mistake(f"this key is missing. Add {key} = …")
                given.pop(key, None)
        # What is left may still be enough to find the mistakes in the tables that depend on this one.
        try:
            return model.model_validate(given)
        except ValidationError:
            return None
