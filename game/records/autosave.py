"""The save that follows a battle as it is played, an appended line at a time."""

import os

from game.battle.battle import Battle
from game.content.writing import write_atomically
from game.records import results, saves
from game.records.journal import Journal
from game.records.save_file import Saved, reason_of
from game.records.seats import Seats


class Autosave:
    """It only ever writes a file of its own, so no other battle and no other copy of the game can be overwritten.

    `continues` is the save that the battle was opened from. If that is an autosave, this one takes its place.
    """

    def __init__(self, battle: Battle, continues: Saved | None = None) -> None:
        self.path = saves.new_path(saves.autosave_folder(), battle.start.map.name)
        self._battle = battle
        self._journal = Journal(battle)
        self._replaces = continues if continues and saves.is_autosave(continues.path) else None
        self._lines = 0  # of the journal's that are safely in the file
        self._size = 0
        self._counted = battle.snapshot.turn.result is not None

    def record(self, seats: Seats) -> str | None:
        """Bring the file up to date. If that fails it says why, and the next call tries again with nothing lost."""
        self._journal.catch_up(seats)
        try:
            if not self._append():
                self._write_whole()
            if self._battle.snapshot.turn.result and not self._counted:
                results.remember(self._battle, seats)
                self._counted = True
        except OSError as error:
            kept = "The last good save is kept, and it" if self._lines or self._replaces else "It"
            return (
                f"The autosave could not be written to {self.path.parent} ({reason_of(error)}). "
                f"{kept} will be tried again after each order."
            )
        return None

    def _append(self) -> bool:
        """False if there is no file to add to: it is not yet written, or was deleted or cut while in use."""
        if not self._lines:
            return False
        fresh = b"".join(self._journal.lines[self._lines :])
        try:
            with self.path.open("r+b") as file:
                size = file.seek(0, os.SEEK_END)
                if size < self._size:
                    return False
                if size > self._size:  # the stump of a write that failed
                    file.truncate(file.seek(self._size))
                file.write(fresh)
        except FileNotFoundError:
            return False
        self._lines, self._size = len(self._journal.lines), self._size + len(fresh)
        return True

    def _write_whole(self) -> None:
        whole = self._journal.whole("")
        write_atomically(self.path, whole.decode())
        self._lines, self._size = len(self._journal.lines), len(whole)
        if self._replaces:
            saves.retire(self._replaces)
            self._replaces = None
        saves.tidy_autosaves()
