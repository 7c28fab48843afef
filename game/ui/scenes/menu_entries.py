"""Where the main menu leads. A screen is imported when it is opened, so that the menu itself opens quickly."""

from collections.abc import Callable
from typing import NamedTuple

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


def _rulebook(app: App) -> None:
    from game.ui.scenes.rulebook import RulebookScreen

    app.push(RulebookScreen(app))


def open_settings(app: App) -> None:
    from game.ui.scenes.settings import SettingsScreen

    app.push(SettingsScreen(app))


PLAY = (
    Entry("Two players", "people", "Take turns at one screen.", _two_players),
    Entry("Solo practice", "computer", "Fight a scenario against the computer.", _solo_practice),
)
LEARN = (Entry("Rulebook", "book", "Read or search every rule.", _rulebook),)
MAKE: tuple[Entry, ...] = ()
