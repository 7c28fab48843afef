"""Opening a save without freezing the window, and playing on from it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.content.errors import BadInput
from game.content.garbage_collection import collector_paused
from game.records import saves
from game.records.autosave import Autosave
from game.records.save_file import Saved, load_save
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.shell.work import BackgroundJob

# A file this small loads sooner than another process could start.
_QUICK_BYTES = 600_000
# A player who is waiting for one battle is better off with a pause of a second than with three of a live window.
_AWAITED_BYTES = 8_000_000


def _try_loading(path: Path) -> Saved | str:
    try:
        return load_save(path)
    except BadInput as error:
        return str(error).removeprefix(f"{path}: ")


def load_for(
    scene: Scene, path: Path, done: Callable[[Saved | str], object], awaited: bool = False
) -> BackgroundJob | None:
    """Load a save and give `done` it, or what is wrong with it. A large file is loaded later, by the job returned."""
    try:
        large = path.stat().st_size > (_AWAITED_BYTES if awaited else _QUICK_BYTES)
    except OSError:
        large = False
    if large:
        return scene.work(partial(_try_loading, path), done)
    done(_try_loading(path))
    return None


def carry_on(app: App, saved: Saved) -> None:
    """Play on from a save or, if its battle is over, show the result."""
    battle = saved.battle()
    if battle.snapshot.turn.result:
        app.screens.result(battle, saved.seats)
        return
    with collector_paused():
        app.screens.resume_battle(battle, saved.seats, Autosave(battle, saved))
    if saved.torn:
        app.message("The end of this save is missing", saves.torn_note(saved))


def continue_battle(app: App) -> None:
    """Open the latest unfinished battle."""
    scene = app.scene
    assert isinstance(scene, Scene)

    def done(saved: Saved | str) -> None:
        if isinstance(saved, str):
            app.message("That battle cannot be opened", saved)
        elif app.scene is scene:
            carry_on(app, saved)

    if (latest := saves.latest_unfinished()) is None:
        app.refuse("There is no unfinished battle.")
    elif load_for(scene, latest.path, done, awaited=True):
        app.toast(f"Opening {latest.name}…")
