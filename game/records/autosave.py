"""The save that follows a battle as it is played, an appended line at a time."""

import os
from pathlib import Path
from typing import BinaryIO

from game.battle.battle import Battle
from game.content.atomic_write import write_atomically
from game.records import bounds, results, saves
from game.records.journal import FIRST_LINE, Journal
from game.records.save_file import Saved, reason_of
from game.records.seats import Seats


class _TooLarge(Exception):
    """The save would be past the limit, so it could not be opened again."""


class Autosave:
    """One battle's autosave. It writes only a file of its own, so it overwrites no other battle or copy of the game.

    `continues` is the save that the battle was opened from, which serves until something changes. This one then
    takes the place of any autosave of that moment. A `copied` battle counts as untouched until it is played on.
    """

    def __init__(self, battle: Battle, continues: Saved | None = None, copied: bool = False) -> None:
        self._own = saves.new_path(saves.autosave_folder(), battle.start.map.name)
        self._battle = battle
        self._journal = Journal(battle, copied)
        if continues and continues.written:
            self._journal.go_on_from(continues.written, continues.history, continues.seats)
        self._continues = continues
        self._lines = 0  # of the journal's that are safely in the file
        self._size = 0
        self._flushed_round = 0  # the round in which the disk was last made to catch up
        self._counted = battle.snapshot.turn.result is not None

    @property
    def path(self) -> Path:
        """The file that holds the battle."""
        return self._continues.path if self._continues else self._own

    def record(self, seats: Seats) -> str | None:
        """Bring the file up to date. If that fails it says why, and the next call tries again with nothing lost."""
        self._journal.catch_up(seats)
        if self._is_as_opened(seats):
            return None
        try:
            if not self._append():
                self._write_whole()
            if self._battle.snapshot.turn.result and not self._counted:
                results.remember(self._battle, seats)
                self._counted = True
        except _TooLarge:
            return "This battle has grown too large for a save. The autosave keeps it only as far as it fitted."
        except OSError as error:
            kept = "The last good save is kept, and it" if self._lines or self._continues else "It"
            return (
                f"The autosave could not be written to {self._own.parent} ({reason_of(error)}). "
                f"{kept} will be tried again after each order."
            )
        return None

    def _is_as_opened(self, seats: Seats) -> bool:
        saved = self._continues
        if saved is None:
            return False
        return saved.history == self._battle.history and saved.seats == seats and saved.unchanged

    def _append(self) -> bool:
        """Add the new lines to the file. False if there is none: it is unwritten, or was deleted or cut in use."""
        if not self._lines:
            return False
        fresh = b"".join(self._journal.lines[self._lines :])
        self._check_size(self._size + len(fresh))
        try:
            with self._own.open("r+b") as file:
                size = file.seek(0, os.SEEK_END)
                if size < self._size:
                    return False
                if size > self._size:  # the stump of a write that failed
                    file.truncate(file.seek(self._size))
                file.write(fresh)
                # The count comes second, so a game that is killed between the two has promised no line that it lacks.
                file.seek(len(FIRST_LINE))
                file.write(self._journal.cover(""))
                self._flush_once_a_round(file)
        except FileNotFoundError:
            return False
        self._lines = len(self._journal.lines)
        self._size += len(fresh)
        return True

    def _check_size(self, size: int) -> None:
        if size > bounds.FILE_BYTES:
            raise _TooLarge

    def _flush_once_a_round(self, file: BinaryIO) -> None:
        """Wait for the disk as a round or the battle ends. Doing so after every order would be felt."""
        turn = self._battle.snapshot.turn
        if turn.round != self._flushed_round or turn.result:
            file.flush()
            os.fsync(file.fileno())
            self._flushed_round = turn.round

    def _write_whole(self) -> None:
        whole = self._journal.whole("")
        self._check_size(len(whole))
        write_atomically(self._own, whole.decode())
        self._lines = len(self._journal.lines)
        self._size = len(whole)
        self._flushed_round = self._battle.snapshot.turn.round
        if self._continues and saves.is_autosave(self._continues.path):
            saves.retire(self._continues)
        elif self._continues:
            saves.retire_autosaves_of(self._continues)
        self._continues = None
        saves.tidy_autosaves()
