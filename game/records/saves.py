"""The player's folder of saves: naming, listing, renaming and tidying them."""

import os
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from game.content import limits
from game.content.errors import BadInput
from game.content.file_names import file_stem
from game.content.paths import player_saves
from game.content.reading.spelling import printable, unused_name
from game.records.lines import Cover, Progress
from game.records.save_file import SUFFIX, Saved, load_save, read_summary, reason_of, write_save
from game.records.seats import Seats

if TYPE_CHECKING:
    from game.battle.battle import Battle

FINISHED_KEPT = 20
UNTOUCHED_KEPT = 3
_DRAFT_SECONDS = 24 * 60 * 60


class Summary(NamedTuple):
    """What a list shows of a save, read from the two ends of its file."""

    path: Path
    written: float  # seconds since the epoch
    cover: Cover
    progress: Progress

    @property
    def automatic(self) -> bool:
        return is_autosave(self.path)

    @property
    def name(self) -> str:
        return self.cover.name or self.cover.map_name


class Broken(NamedTuple):
    """A file among the saves that cannot be opened."""

    path: Path
    written: float
    problem: str


def autosave_folder() -> Path:
    return player_saves() / "auto"


def is_autosave(path: Path) -> bool:
    return path.parent == autosave_folder()


def new_path(folder: Path, name: str) -> Path:
    """A file that no other battle, and no other copy of the game, will choose."""
    return folder / f"{file_stem(name)}-{secrets.token_hex(5)}{SUFFIX}"


def list_saves() -> list[Summary | Broken]:
    """Every named save and autosave, the latest first."""
    found = [*_list(player_saves()), *_list(autosave_folder())]
    return sorted(found, key=lambda save: -save.written)


def latest_unfinished() -> Summary | None:
    """The battle that "Continue" opens. Only the files back to that one are read."""
    for written, path in sorted([*_files(player_saves()), *_files(autosave_folder())], reverse=True):
        save = summary_of(path, written)
        if isinstance(save, Summary) and not save.progress.result:
            return save
    return None


def torn_note(saved: Saved) -> str:
    """What to tell a player of a save whose end is missing."""
    last = saved.history[-1].after if saved.history else saved.start
    orders = len(saved.history)
    return (
        f"This save is cut off in round {last.turn.round}, after {orders:,} {'order' if orders == 1 else 'orders'}. "
        "Whatever was played after that is missing."
    )


def save_as(battle: "Battle", seats: Seats, name: str) -> Summary:
    """A new named save. A name that is in use gets a number, so nothing is overwritten."""
    name = " ".join(printable(name).split())[: limits.NAME_LENGTH] or battle.start.map.name
    name = unused_name(name, [save.name for save in _list(player_saves()) if isinstance(save, Summary)])
    path = new_path(player_saves(), name)
    write_save(path, battle, seats, name)
    return Summary(path, time.time(), *read_summary(path))


def rename(save: Summary, name: str) -> Summary:
    """Give a save a name. An autosave so becomes a named save, and a file from elsewhere is copied in."""
    if name.strip() == save.cover.name:
        return save
    saved = load_save(save.path)
    renamed = save_as(saved.battle(), saved.seats, name)
    with suppress(OSError):
        os.utime(renamed.path, (save.written, save.written))  # so that it keeps its place in the list
    if save.path.is_relative_to(player_saves()):
        retire(saved)
    return renamed


def retire(saved: Saved) -> None:
    """Delete a file whose battle is now held elsewhere, unless another copy of the game has added to it."""
    with suppress(OSError):
        if saved.unchanged:
            saved.path.unlink()


def retire_autosaves_of(named: Saved) -> None:
    """Delete the autosaves that hold just what a named save does, so that its battle is listed once."""
    with suppress(BadInput):
        _, progress = read_summary(named.path)
        for save in _list(autosave_folder()):
            if isinstance(save, Summary) and save.progress == progress:
                twin = load_save(save.path)
                if (twin.start, twin.seed, twin.history) == (named.start, named.seed, named.history):
                    retire(twin)


def delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"{path} could not be deleted ({reason_of(error)}).") from error


def tidy_autosaves() -> None:
    """Delete all but the latest finished and untouched autosaves. One that cannot be read is left alone."""
    saves = [save for save in _list(autosave_folder()) if isinstance(save, Summary)]
    finished = [save for save in saves if save.progress.result]
    untouched = [save for save in saves if not save.progress.result and not save.progress.touched]
    with suppress(OSError):
        for save in finished[FINISHED_KEPT:] + untouched[UNTOUCHED_KEPT:]:
            if save.path.stat().st_mtime == save.written:
                save.path.unlink()
        for draft in autosave_folder().glob(".*.tmp"):  # left by a game that was killed while writing
            if time.time() - draft.stat().st_mtime > _DRAFT_SECONDS:
                draft.unlink()


def _files(folder: Path) -> list[tuple[float, Path]]:
    """A folder's saves, each after the time that it was written, the latest first."""
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(OSError):
                if path.suffix.lower() == SUFFIX:
                    found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)


def _list(folder: Path) -> list[Summary | Broken]:
    return [summary_of(path, written) for written, path in _files(folder)]


def summary_of(path: Path, written: float) -> Summary | Broken:
    """What a list shows of a file: its summary, or why it cannot be opened."""
    try:
        return Summary(path, written, *read_summary(path))
    except BadInput as error:
        return Broken(path, written, str(error).removeprefix(f"{path}: "))
