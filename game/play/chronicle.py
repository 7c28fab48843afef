"""The record of a sitting: its battle and seats, kept saved, and shown and logged as the onlookers may see them."""

from pathlib import Path
from typing import Protocol

from game.battle.battle import Battle
from game.battle.events import VolleyFired
from game.battle.history import Entry
from game.battle.snapshot import BOTH_SIDES, Phase, Snapshot
from game.play.audience import Audience
from game.play.viewer import Logged, Viewer
from game.play.write_back import WriteBack
from game.records.seats import Seats


class Saver(Protocol):
    """What keeps a battle on the disk: its own `Autosave`, or the file of its campaign."""

    @property
    def path(self) -> Path: ...

    def record(self, seats: Seats) -> str | None:
        """Bring the file up to date, or say why that failed."""


class Chronicle:
    """A sitting's battle, seats and log.

    Whatever the battle adds goes through `publish` to the disk and the audience.
    """

    def __init__(self, battle: Battle, seats: Seats, autosave: Saver | None) -> None:
        self.battle = battle
        self.seats = seats
        self.autosave = autosave
        self.audience = Audience()
        self._seat_the_viewers()
        self.log: list[Logged] = []
        self.save_problem: str | None = None
        self._write_back = WriteBack(battle)
        self._published = len(battle.history)  # the entries that the audience has been given
        self._log_starts: list[int] = []  # for each entry that has been logged, the place of its first line
        self._unasked: set[int] = set()  # the places of entries made for a person, who gave no such order
        self.catch_up()
        self.save()

    def _seat_the_viewers(self) -> None:
        hidden = self.seats.hidden_side
        self.onlookers = Viewer(hidden)
        self._commanders = [Viewer(None if side == hidden else hidden, side) for side in BOTH_SIDES]

    def seen_by(self, side: int) -> Snapshot:
        """The present moment, as whoever commands a side may see it."""
        return self._commanders[side].snapshot(self.battle.snapshot)

    @property
    def snapshot(self) -> Snapshot:
        """The present moment, as the onlookers may see it. The audience may still be showing an earlier one."""
        return self.onlookers.snapshot(self.battle.snapshot)

    @property
    def is_over(self) -> bool:
        return self.battle.snapshot.turn.result is not None

    def save(self) -> None:
        if self.autosave is None:
            return
        # A battle that was taken over from a replay is only a "what if".
        if not self.seats.retried:
            self.seats = self.seats._replace(written_back=self._write_back.catch_up(self.seats.written_back))
        self.save_problem = self.autosave.record(self.seats) or self._write_back.problem

    def change_seats(self, seats: Seats) -> None:
        hides_otherwise = seats.hidden_side != self.seats.hidden_side
        seats = seats._replace(written_back=self.seats.written_back)
        self.seats = self.seats.followed_by(seats, len(self.battle.history))
        if hides_otherwise:
            self._seat_the_viewers()
            self.log = []
            self._log_starts = []
            self.cut_to_present()
        self.save()

    def cut_to_present(self) -> None:
        self.audience.cut_to(self.snapshot)
        self.catch_up()

    def publish(self, unasked: bool = False) -> None:
        """Save and show whatever the battle has added to its history."""
        history = self.battle.history
        first = self._published
        if unasked:
            self._unasked.update(range(first, len(history)))
        self._published = len(history)
        self.save()
        self.audience.play([self.onlookers.entry(entry) for entry in history[first:]])

    def catch_up(self) -> list[Logged]:
        """Write into the log what the audience has been shown since last time, and return those lines."""
        first = len(self.log)
        for entry in self.battle.history[len(self._log_starts) : self._published - self.audience.backlog]:
            self._log_starts.append(len(self.log))
            self.log += self.onlookers.lines(entry)
        return self.log[first:]

    def last_volley(self, round_: int) -> list[Logged]:
        """The lines of a round's latest volley, and of what it did."""
        for place in reversed(range(len(self.log))):
            entry, line = self.log[place]
            if line.round != round_:
                break
            if isinstance(line.event, VolleyFired):
                return [item for item in self.log[place:] if item.entry is entry]
        return []

    def _undo_place(self) -> int | None:
        for place in reversed(range(len(self.battle.history))):
            entry = self.battle.history[place]
            # Once both plots are in they may have been seen, if only by a call for real dice.
            if entry.rolls or (entry.after.turn.phase is Phase.PLOT and not entry.after.turn.queue):
                break
            if place not in self._unasked and self.seats.by_a_person(entry, place):
                return place
        return None

    @property
    def undoable(self) -> Entry | None:
        """The last order that a person gave, unless a die has been rolled or the last plot given, by it or since."""
        place = self._undo_place()
        return None if place is None else self.battle.history[place]

    def undo(self) -> None:
        """Go back to just before `undoable`, if there is one."""
        place = self._undo_place()
        if place is None:
            return
        while len(self.battle.history) > place:
            self.battle.undo()
        self._unasked = {earlier for earlier in self._unasked if earlier < place}
        self._published = place
        if place < len(self._log_starts):
            del self.log[self._log_starts[place] :]
            del self._log_starts[place:]
        self.cut_to_present()
        # The seats forget who played the entries that are gone.
        self.change_seats(self.seats)
