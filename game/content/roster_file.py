"""The roster's file, cut into its entries, so that each is read and changed by itself."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import tomlkit
from tomlkit.exceptions import TOMLKitError

from game.content import limits, paths
from game.content.atomic_write import write_atomically
from game.content.errors import BadInput
from game.content.reading.files import parse_toml, read_text
from game.content.reading.spelling import word_key

FILE_NAME = "characters.toml"
HEADING = "[[characters]]"
_ANY_HEADING = re.compile(r"\s*\[.*\]\s*(#.*)?")
_OUR_HEADING = re.compile(r"\s*\[\[\s*characters?\s*\]\]\s*(#.*)?", re.IGNORECASE)


class RosterEntry(NamedTuple):
    """One character's lines of the file. The lines above the first heading are an entry with no heading."""

    line: int  # the number of the line before its keys
    above: str  # the comments that lead up to its heading
    heading: str
    keys: str

    def tables(self, file: str) -> dict[str, object]:
        """Its keys and values. Raises BadInput."""
        if self.heading and not _OUR_HEADING.fullmatch(self.heading.rstrip()):
            raise BadInput(f"{file}: line {self.line}: head each character with {HEADING}, and give a name under it.")
        # The empty lines keep the numbers in a message true.
        return parse_toml("\n" * self.line + self.keys, file)

    def with_values(self, values: Mapping[str, object]) -> "RosterEntry":
        """The entry with these keys set, and its comments, order and spelling kept. Raises BadInput."""
        keys = self.keys.rstrip()
        try:
            # The game reads no-break spaces, though they are not TOML.
            document = tomlkit.parse(f"{keys}\n".lstrip("\n").replace("\xa0", " "))
        except TOMLKitError as error:
            raise BadInput(
                f"{roster_path()}: line {self.line} cannot be changed ({error}). Edit it by hand."
            ) from error
        for key, value in values.items():
            typed = next((typed for typed in document if word_key(typed) == word_key(key)), key)
            document[typed] = _as_written(value)
        gap = self.keys[len(keys) :].partition("\n")[2]
        return self._replace(keys=tomlkit.dumps(document) + gap)


def _as_written(value: object) -> object:
    """A value, with a list of tables set out a table a line."""
    if not (isinstance(value, list) and value and isinstance(value[0], dict)):
        return value
    rows = tomlkit.array()
    for table in value:
        row = tomlkit.inline_table()
        row.update(table)
        rows.append(row)
    return rows.multiline(True)


def roster_path() -> Path:
    return paths.player_home() / FILE_NAME


class RosterFile:
    """The file as it is now. Change `entries`, then `write`. Both reading and writing raise BadInput."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or roster_path()
        text = read_text(self.path) if os.path.exists(self.path) else ""
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        self.entries = _entries(re.sub("\r\n?", "\n", text).split("\n"))
        if len(self.entries) > limits.CHARACTERS + 1:
            raise BadInput(f"{self.path}: it is past the limit of {limits.CHARACTERS} characters. Take some out.")

    def add(self, values: Mapping[str, object]) -> None:
        if len(self.entries) > limits.CHARACTERS:
            raise BadInput(f"The roster is at its limit of {limits.CHARACTERS} characters. Remove one first.")
        before = self._text()
        gap = "\n" if before.strip() and not before.endswith("\n\n") else ""
        self.entries.append(RosterEntry(0, gap, f"{HEADING}\n", "").with_values(values))

    def _text(self) -> str:
        return "".join(entry.above + entry.heading + entry.keys for entry in self.entries)

    def write(self) -> None:
        text = self._text().replace("\n", self._line_end)
        if len(text.encode()) > limits.FILE_BYTES:
            raise BadInput(f"{self.path}: it would be past the limit of {limits.FILE_BYTES:,} bytes. Make it smaller.")
        try:
            write_atomically(self.path.resolve(), text)
        except OSError as error:
            raise BadInput(f"{self.path}: cannot be written ({error.strerror}).") from error


def _entries(lines: Sequence[str]) -> list[RosterEntry]:
    def text(start: int, end: int) -> str:
        return "".join(f"{line}\n" for line in lines[start:end])

    def start_of_comments(heading: int) -> int:
        while heading and lines[heading - 1].lstrip().startswith("#"):
            heading -= 1
        return heading

    headings = [place for place, line in enumerate(lines) if _ANY_HEADING.fullmatch(line)]
    starts = [*map(start_of_comments, headings), len(lines) if lines[-1] else len(lines) - 1]
    entries = [RosterEntry(0, "", "", text(0, starts[0]))]
    for heading, start, end in zip(headings, starts, starts[1:], strict=False):
        entries.append(
            RosterEntry(heading + 1, text(start, heading), text(heading, heading + 1), text(heading + 1, end))
        )
    return entries
