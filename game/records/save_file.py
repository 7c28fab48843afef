"""Writing a battle to a file, and reading it back without running any rule."""

import codecs
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from game.battle.history import Entry
from game.battle.snapshot import Snapshot
from game.content.atomic_write import write_atomically
from game.content.errors import BadInput
from game.content.garbage_collection import collector_paused
from game.records import bounds, version_1
from game.records.changes import Changes
from game.records.decoding import DamagedSave, Decoder, json_of
from game.records.journal import FIELDS, FORMAT, HEAD_LINES, VERSION, Journal, Written
from game.records.lines import Cover, Line, Opening, Progress, entry_of, with_rules_shared
from game.records.seats import Seats
from game.records.soundness import check_entry, check_parts, check_seats, check_start

if TYPE_CHECKING:
    from game.battle.battle import Battle

SUFFIX = ".battle"
_HEAD_BYTES = 200_000  # the most in the first line, or in the cover
_TAIL_BYTES = 16_384

Stamp = tuple[int, int]  # a file's size, and when it was last written


class Saved(NamedTuple):
    """A loaded save. It is plain values, so another process can do the loading."""

    path: Path
    stamp: Stamp
    name: str
    start: Snapshot
    seed: int
    history: list[Entry]
    seats: Seats
    torn: bool  # its end is missing: part of a line, or whole lines of an autosave
    written: Written | None = None  # None unless the file is in today's format

    @property
    def unchanged(self) -> bool:
        """Whether the file is still there, as it was when it was loaded."""
        try:
            return stamp_of(self.path.stat()) == self.stamp
        except OSError:
            return False

    def battle(self) -> "Battle":
        # The menu lists saves, and opens sooner without the systems.
        from game.battle.battle import Battle

        return Battle(self.start, self.seed, self.history)


class _Unreadable(Exception):
    """A file that cannot be opened as a save. Its message says why."""


_CUT_OFF = "This save is cut off: its end is missing. Copy it again from where it came."


def stamp_of(status: os.stat_result) -> Stamp:
    return status.st_size, status.st_mtime_ns


def reason_of(error: OSError) -> str:
    return (error.strerror or type(error).__name__).lower()


def write_save(path: Path, battle: "Battle", seats: Seats, name: str) -> None:
    """Write the file whole, or raise BadInput and leave what was there."""
    journal = Journal(battle)
    journal.catch_up(seats)
    whole = journal.whole(name)
    if len(whole) > bounds.FILE_BYTES:
        raise BadInput(f"The battle is too long to save: it is past the limit of {bounds.FILE_BYTES:,} bytes.")
    try:
        write_atomically(path, whole.decode())
    except OSError as error:
        raise BadInput(f"The battle could not be saved in {path.parent} ({reason_of(error)}).") from error


def load_save(path: Path, offset: int = 0) -> Saved:
    """Read and check a save, or raise BadInput.

    `offset` is where the save begins, in a file that holds something else before it.
    """
    with _opened(path) as file:
        file.seek(offset)
        stamp = stamp_of(os.fstat(file.fileno()))
        decoder, cover = _read_head(file)
        *lines, torn = file.read().split(b"\n")
        lines = [line for line in lines if line.strip()]
        if torn.strip() and _is_json(torn):
            lines = [*lines, torn]
            torn = b""
        short = len(lines) < cover.lines - HEAD_LINES + 1
        # An autosave has no other copy, so what is left of it is opened.
        automatic = not cover.name and not offset
        if len(lines) < 2 or (short and not automatic):
            raise _Unreadable(_CUT_OFF)
        with collector_paused():
            start, seed, history, seats, progress = _read_battle(decoder, lines)
        reusable = decoder.is_current and all(map(bytes.isascii, lines))
        written = Written([line + b"\n" for line in lines[1:]], progress.touched) if reusable else None
        return Saved(path, stamp, cover.name, start, seed, history, seats, short or bool(torn.strip()), written)


def history_in(whole: bytes) -> list[Entry]:
    """The history of a save that is held in memory. Raises BadInput."""
    file = io.BytesIO(whole)
    try:
        decoder, _ = _read_head(file)
        lines = file.read().splitlines()
        if len(lines) < 2:
            raise _Unreadable(_CUT_OFF)
        _, _, history, _, _ = _read_battle(decoder, lines)
        return history
    except _Unreadable as error:
        raise BadInput(str(error)) from error
    except DamagedSave as error:
        raise BadInput(f"it is damaged: {error}.") from error


def read_summary(path: Path) -> tuple[Cover, Progress]:
    """What a list shows of a save. It reads only the file's two ends."""
    with _opened(path) as file:
        decoder, cover = _read_head(file)
        last = _last_line(file)
        if last is None:
            raise _Unreadable(_CUT_OFF)
        line = decoder.decode(Line, last)
        if cover.name and line.number < cover.lines:
            raise _Unreadable(_CUT_OFF)
        return cover, line.progress


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    """The open file. Whatever goes wrong with it comes out as BadInput."""
    try:
        if path.exists() and not path.is_file():
            raise _Unreadable("This is not a file. Choose a saved battle.")
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > bounds.FILE_BYTES:
                raise _Unreadable(f"This file is past the limit of {bounds.FILE_BYTES:,} bytes for a save.")
            yield file
    except OSError as error:
        raise BadInput(f"{path}: This file cannot be read ({reason_of(error)}).") from error
    except _Unreadable as error:
        raise BadInput(f"{path}: {error}") from error
    except DamagedSave as error:
        raise BadInput(f"{path}: This save is damaged: {error}.") from error


def _is_json(line: bytes) -> bool:
    try:
        json_of(line)
    except DamagedSave:
        return False
    return True


def _read_head(file: BinaryIO) -> tuple[Decoder, Cover]:
    first = file.readline(_HEAD_BYTES).removeprefix(codecs.BOM_UTF8)
    header = json_of(first) if _is_json(first) else None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        begins_well = f'{{"format":"{FORMAT}"'.encode().startswith(first[:30]) and not first.endswith(b"\n")
        raise _Unreadable(_CUT_OFF if begins_well else "This is not a Capital Combat save.")
    decoder = _decoder(header.get("version"), header.get("fields"))
    second = file.readline(_HEAD_BYTES)
    if not second.endswith(b"\n"):
        raise _Unreadable(_CUT_OFF)
    return decoder, decoder.decode(Cover, second)


def _is_list_of_names(data: object) -> bool:
    return isinstance(data, list) and all(isinstance(name, str) for name in data)


def _decoder(version: object, fields: object) -> Decoder:
    newer = _Unreadable("This save is from a newer version of Capital Combat. Update the game to open it.")
    if type(version) is not int or version < 1:
        raise DamagedSave("its version is not a whole number from 1")
    if version > VERSION:
        raise newer
    if not isinstance(fields, dict) or not all(map(_is_list_of_names, fields.values())):
        raise DamagedSave("its table of fields is missing")
    changes = version_1.CHANGES if version == 1 else Changes()
    fields = changes.renamed(fields)
    known = FIELDS | changes.older_fields
    if not all(tag in known and set(names) <= set(known[tag]) for tag, names in fields.items()):
        raise newer
    return Decoder(fields, changes, is_current=version == VERSION and fields == FIELDS)


def _last_line(file: BinaryIO) -> bytes | None:
    """The last whole line after the opening, which begins where the file now stands."""
    opening = file.tell()
    end = file.seek(0, os.SEEK_END)
    span = _TAIL_BYTES
    while True:
        start = file.seek(max(opening, end - span))
        lines = [line for line in file.read(end - start).split(b"\n")[1:] if line.strip()]
        if whole := next((line for line in reversed(lines[-2:]) if _is_json(line)), None):
            return whole
        if len(lines) > 1:
            raise DamagedSave("its last lines are not JSON")
        if start == opening:
            return None
        span *= 8


def _read_battle(decoder: Decoder, lines: list[bytes]) -> tuple[Snapshot, int, list[Entry], Seats, Progress]:
    """The opening, the seed, the history, the seats and the progress, from the lines after the cover."""
    number = HEAD_LINES
    seats = Seats()
    history: list[Entry] = []
    try:
        seed, start = decoder.decode(Opening, lines[0])
        start = with_rules_shared(start)
        check_parts(decoder)
        check_start(start)
        for number, text in enumerate(lines[1:], HEAD_LINES + 1):
            line = decoder.decode(Line, text)
            check_parts(decoder)
            if line.number != number or line.kept > len(history):
                raise DamagedSave("a line before it is missing")
            del history[line.kept :]
            now = history[-1].after if history else start
            entry = entry_of(line.deed, now) if line.deed else None
            if decoder.last_ship >= max(len(now.ships), len(entry.after.ships) if entry else 0):
                raise DamagedSave("it names a ship that is not there")
            if entry:
                check_entry(entry, len(history))
                history.append(entry)
            seats = line.seats or seats
            check_seats(seats)
    except DamagedSave as error:
        raise DamagedSave(f"in line {number}, {error}") from error
    return start, seed, history, seats, line.progress
