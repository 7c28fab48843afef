"""A battle as the lines of its save, kept in step with it by adding lines and never by changing one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from game.battle.history import Entry
from game.records.encoding import encode, json_line
from game.records.lines import ROOTS, Cover, Line, Opening, Progress, deed_of
from game.records.seats import Seats
from game.records.shapes import field_names

if TYPE_CHECKING:
    from game.battle.battle import Battle

FORMAT = "capital-combat-save"
VERSION = 2
FIELDS = field_names(*ROOTS)
FIRST_LINE = json_line({"format": FORMAT, "version": VERSION, "fields": FIELDS})
HEAD_LINES = 3  # the format, the cover and the opening
_COUNT_DIGITS = 9


class Written(NamedTuple):
    """The lines after a loaded save's head, which a journal can go on from."""

    lines: list[bytes]
    touched: bool


class Journal:
    """The lines of one battle's save. A `copied` battle counts as untouched until it is played on."""

    def __init__(self, battle: "Battle", copied: bool = False) -> None:
        self._battle = battle
        self._opening = encode(Opening(battle.seed, battle.start))
        self._entries: list[Entry] = []
        self._seats: Seats | None = None
        self._touched = False
        # What it starts with that is also held elsewhere, and so is nothing to lose.
        self._copied = battle.history.copy() if copied else []
        self._first_round = battle.snapshot.turn.round if copied else 1
        self.lines: list[bytes] = []  # those after the head

    def go_on_from(self, written: Written, history: Sequence[Entry], seats: Seats) -> None:
        """Take over the lines that hold this history. Writing them again would hold up a long battle's opening."""
        self.lines = written.lines.copy()
        self._touched = written.touched
        self._entries = list(history)
        self._seats = seats

    def catch_up(self, seats: Seats) -> None:
        """Add the lines for what has been done, undone or reseated since the last call."""
        history = self._battle.history
        kept = min(len(history), len(self._entries))
        while kept and history[kept - 1] is not self._entries[kept - 1]:
            kept -= 1
        undone = kept < len(self._entries)
        del self._entries[kept:]
        if fresh := history[kept:]:
            for entry in fresh:
                self._add(entry, seats)
        elif undone or seats != self._seats:
            self._add(None, seats)

    def whole(self, name: str) -> bytes:
        """The file, with every line so far."""
        return b"".join([FIRST_LINE, self.cover(name), self._opening, *self.lines])

    def cover(self, name: str) -> bytes:
        """The second line. Spaces keep its length the same as its count grows, so it can be replaced where it is."""
        spec = self._battle.start.map
        count = HEAD_LINES + len(self.lines)
        line = encode(Cover(name, spec.name, (spec.sides[0].name, spec.sides[1].name), count))
        return line.rstrip() + b" " * (_COUNT_DIGITS - len(str(count))) + b"\n"

    def _add(self, entry: Entry | None, seats: Seats) -> None:
        """Add the line for an entry or, with None, one that only records an undo or a change of seats."""
        turn = (entry.after if entry else self._battle.snapshot).turn
        place = len(self._entries)
        if entry and not (place < len(self._copied) and entry is self._copied[place]):
            typed = any(roll.given for roll in entry.rolls)
            self._touched |= turn.round > self._first_round or typed or seats.by_a_person(entry, place)
        line = Line(
            HEAD_LINES + len(self.lines) + 1,
            Progress(turn.round, turn.result, seats.players, self._touched),
            len(self._entries),
            deed_of(entry) if entry else None,
            None if seats == self._seats else seats,
        )
        self.lines.append(encode(line))
        self._seats = seats
        if entry:
            self._entries.append(entry)
