"""Opening, placing and feeding the players' screen."""

from collections.abc import Callable
from functools import partial

import pygame

from game.play.players_view import PlayersFeed
from game.play.sitting import Sitting
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Button, Column, Label, Widget
from game.ui.scenes.battle.table.parts import side_or_neither
from game.ui.scenes.battle.table.players_screen import PlayersScreen
from game.ui.shell.app import App
from game.ui.shell.dialogs import Dialog
from game.ui.shell.second_screen import SecondScreen, displays

_TITLE = "Capital Combat: the players' screen"
_ABOUT = (
    "A second window shows the players the map, the volleys and the dice asked of them. "
    "It shows none of your panels, questions, reserves or surprises, and takes no orders."
)


class Television:
    """One battle's hold on the players' screen. The window outlasts the battle, showing how it was left."""

    def __init__(self, app: App, sitting: Sitting) -> None:
        self._app = app
        self._sitting = sitting
        self._feed: PlayersFeed | None = None
        self._screen: SecondScreen | None = None

    @property
    def hidden_side(self) -> int | None:
        """The side that is hidden from the players, on every screen or on theirs alone."""
        everywhere = self._sitting.seats.hidden_side
        return self._feed.hidden_side if everywhere is None and self._feed else everywhere

    def _open(self, feed: PlayersFeed, display: int | None) -> None:
        view = feed.first_view()
        try:
            self._screen = SecondScreen(self._app, _TITLE, display, lambda app: PlayersScreen(app, view))
        except pygame.error as error:
            self._app.message("The players' screen could not be opened", str(error))

    def update(self) -> None:
        screen = self._screen
        if self._feed and screen and screen is self._app.second and (view := self._feed.next_view()):
            assert isinstance(screen.app.scene, PlayersScreen)
            screen.app.scene.show(view)

    def _ask_where(self) -> None:
        feed = self._feed = self._feed or PlayersFeed(self._sitting)
        self._app.open(_Placing(self._app, self._sitting, feed, partial(self._open, feed)))

    def action(self) -> Action:
        tip = "Show the players' view in a second window, or on a television."
        return Action("players_screen", "Players' screen…", tip, self._ask_where)


class _Placing(Dialog):
    """The dialog that places the players' screen. `show` is given the display to fill, or None for a window."""

    def __init__(self, app: App, sitting: Sitting, feed: PlayersFeed, show: Callable[[int | None], object]) -> None:
        super().__init__(app, "The players' screen", 560, "Back")
        self._sitting = sitting
        self._feed = feed
        self._show = show

    def actions(self) -> list[Action]:
        second = self.app.second
        return [Action("close_second", "Close it", "Nothing is lost.", self.closing(second.close))] if second else []

    def _place(self, label: str, display: int | None, tip: str) -> Widget:
        return Button(label, self.closing(partial(self._show, display)), height=36, tip=tip)

    def _hiding(self) -> Widget:
        snapshot = self._sitting.chronicle.snapshot
        everywhere = self._sitting.seats.hidden_side
        if everywhere is not None:
            return Label(f"The figures and dice of {snapshot.map.sides[everywhere].name} are hidden.", wrap=True)
        tip = "This window still shows them to you."
        hide = partial(setattr, self._feed, "hidden_side")
        return Column(
            Label("Hide from it the figures and dice of", theme.CAPS, height=28),
            side_or_neither(snapshot, "hide", self._feed.hidden_side, hide, tip),
        )

    def body(self) -> Widget:
        whole = [
            self._place(
                f"Full screen on display {number + 1} ({width} × {height}{'' if number else ', the main one'})",
                number,
                "Esc or a double click there puts it back in a window.",
            )
            for number, (width, height) in enumerate(displays())
        ]
        return Column(
            Label(_ABOUT, wrap=True),
            self._hiding(),
            Label("Show it", theme.CAPS, height=28),
            self._place("In a window", None, "Drag it to any display. A double click there fills that display."),
            *whole,
            gap=6,
        )
