"""Where the main menu leads. A screen is imported when it is opened, so that the menu itself opens quickly."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.content.errors import BadInput
from game.content.specs import MapSpec
from game.records.save_file import SUFFIX
from game.records.saves import latest_unfinished
from game.ui.app import App


class Entry(NamedTuple):
    label: str
    glyph: str
    summary: str
    open: Callable[[App], object]


def _two_players(app: App) -> None:
    from game.ui.scenes.picker import MapPicker

    app.push(MapPicker(app, solo=False))


def _solo_practice(app: App) -> None:
    from game.ui.scenes.picker import MapPicker

    app.push(MapPicker(app, solo=True))


def _quick_skirmish(app: App) -> None:
    from game.ui.scenes.skirmish import SkirmishScene

    app.push(SkirmishScene(app))


def _lessons(app: App) -> None:
    from game.ui.scenes.lessons import LessonsScene

    app.push(LessonsScene(app))


def _laboratory(app: App) -> None:
    from game.ui.scenes.laboratory import Laboratory

    app.push(Laboratory(app))


def _rulebook(app: App) -> None:
    from game.ui.scenes.rulebook import RulebookScreen

    app.push(RulebookScreen(app))


def _shipyard(app: App) -> None:
    from game.ui.scenes.shipyard import Shipyard

    app.push(Shipyard(app))


def _builder(app: App) -> None:
    from game.ui.scenes.builder import Builder

    app.push(Builder(app))


def _saves(app: App) -> None:
    from game.ui.scenes.saves import SavesScene

    app.push(SavesScene(app))


def open_settings(app: App) -> None:
    from game.ui.scenes.settings import SettingsScreen

    app.push(SettingsScreen(app))


def _continue(app: App) -> None:
    from game.ui.scenes.saves import continue_battle

    continue_battle(app)


def screen_for(path: Path) -> Callable[[App], None]:
    """What opens the screen that can use a dropped file."""
    from game.content.library import load_file

    if path.suffix.lower() == SUFFIX:
        return _saves
    with suppress(BadInput):
        if isinstance(load_file(path), MapSpec):
            return _two_players
    return _shipyard


def unfinished_battle() -> Entry | None:
    latest = latest_unfinished()
    return latest and Entry("Continue", "play", f"{latest.name}, round {latest.progress.round}", _continue)


PLAY = (
    Entry("Two players", "people", "Take turns at one screen.", _two_players),
    Entry("Solo practice", "computer", "Fight a scenario against the computer.", _solo_practice),
    Entry("Quick skirmish", "pips-5", "A fair fight, made up on the spot.", _quick_skirmish),
)
LEARN = (
    Entry("Lessons", "stairs", "Learn the controls and both house rules, a few minutes each.", _lessons),
    Entry("Laboratory", "flask", "Move two ships about and watch the exact odds follow.", _laboratory),
    Entry("Rulebook", "book", "Read or search every rule.", _rulebook),
)
MAKE = (
    Entry("Shipyard", "ship", "Paste in a stat block, or design a ship of your own.", _shipyard),
    Entry("Skirmish builder", "flag", "Set up a battle: fleets, terrain, objectives and rules.", _builder),
    Entry("Saved battles", "folder", "Carry on with a battle, or watch one again.", _saves),
)
