"""The main menu."""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.ui.kit import theme
from game.ui.kit.draw import Painter
from game.ui.kit.widgets import Action, Canvas, Card, Column, Grid, Icon, Label, Row, Size, Spacer, Stack, Widget
from game.ui.scenes.menu import entries
from game.ui.scenes.menu.backdrop import paint_backdrop
from game.ui.scenes.menu.entries import MenuEntry
from game.ui.shell.app import App
from game.ui.shell.scene import Scene

CREDIT = (
    "The capital-combat house rule is by Michael R. Fryda. "
    "This is an unofficial fan work, not endorsed by any publisher or rights holder."
)
_WIDTH = 600
_MARGIN = 72
# The battle behind the menu slows to a stop when nobody is there, so that the window can rest.
_AWAKE_SECONDS = 12
_GLASS = theme.fade(theme.PANEL, 0.9)
_SLOWING_SECONDS = 3


class MainMenu(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._time = 0.0
        self._lean = 0.0, 0.0
        self._unfinished: MenuEntry | None = None

    def enter(self) -> None:
        self._unfinished = entries.unfinished_battle()

    def drop_file(self, path: Path) -> None:
        entries.open_screen_for(path, self.app.screens)
        self.app.scene.drop_file(path)

    @property
    def _pace(self) -> float:
        """How fast the backdrop moves, from 0 to 1."""
        if self.app.settings.reduced_motion:
            return 0
        return max(0, min(1, (_AWAKE_SECONDS - self.app.idle_seconds) / _SLOWING_SECONDS))

    @property
    def animating(self) -> bool:
        return self._pace > 0 and not self.dialogs

    def update(self, dt: float) -> None:
        if not self.animating:
            return
        self._time += dt * self._pace
        if self.mouse.pos:
            x, y = self.mouse.pos
            across, down = self._lean
            share = 1 - math.exp(-3 * dt)
            across += (2 * x / self.size[0] - 1 - across) * share
            down += (2 * y / self.size[1] - 1 - down) * share
            self._lean = across, down

    def actions(self) -> list[Action]:
        app = self.app
        ask = partial(app.confirm, "Quit the game?", "Battles are saved as you play.", "Quit", app.quit)
        return [
            Action("settings", "Settings", "Display, sound, rules and keys.", app.screens.settings),
            Action("quit", "Quit", "Close the game.", app.quit),
            Action("back", "Quit", "Close the game.", ask),
        ]

    def build(self) -> Widget:
        menu = Column(
            Spacer(),
            self._title(),
            Spacer(14),
            self._large_card(self._unfinished, main=True) if self._unfinished else None,
            *map(self._large_card, entries.PLAY),
            self._group("Learn the rules", entries.LEARN),
            self._group("Your own", entries.MAKE),
            Spacer(6),
            Row(
                self.button("settings", glyph="sliders", height=34),
                self.button("help", height=34),
                Spacer(),
                self.button("quit", height=34, width=88),
                gap=8,
            ),
            Spacer(),
            width=_WIDTH,
            padding=(_MARGIN, 16, 0, 16),
            gap=8,
        )
        credit = Row(Label(CREDIT, theme.NOTE, wrap=True, align="right", grow=1), padding=(24, 16))
        return Stack(Canvas(self._paint_backdrop, live=True, opaque=True), Row(menu, Column(Spacer(), credit, grow=1)))

    def _paint_backdrop(self, painter: Painter, size: Size) -> None:
        paint_backdrop(painter, size, _WIDTH, self._time, self._lean)

    def _title(self) -> Widget:
        return Column(
            Row(Icon.side(0), Icon.side(1), Spacer(2), Label("A tabletop space battle", theme.CAPS), gap=6),
            Label("Capital Combat", theme.RESULT.sized(64), height=78),
            Label("Every number is exact, and says where it came from.", theme.BODY.sized(18)),
        )

    def _large_card(self, entry: MenuEntry, main: bool = False) -> Widget:
        ink, accent = (theme.INK, theme.INK) if main else (theme.TEXT, theme.AMBER)
        words = Column(
            Label(entry.label, theme.HEADING.tint(ink)),
            Label(entry.summary, theme.BODY.medium.tint(ink) if main else theme.BODY, elide=main),
            grow=1,
        )
        arrow = Icon("chevron-right", ink if main else theme.MUTED)
        return Card(
            Row(Icon(entry.glyph, accent, 26), words, arrow, gap=18),
            on_click=partial(entry.open, self.app.screens),
            tip=entry.tip,
            fill=theme.AMBER if main else _GLASS,
            border=None if main else theme.HAIRLINE,
            padding=(20, 10),
            key=entry.label,
        )

    def _group(self, title: str, group: Sequence[MenuEntry]) -> Widget:
        cards = (
            Card(
                Row(Icon(entry.glyph, theme.BLUE, 18), Label(entry.label, theme.NAME.sized(15)), gap=10, height=32),
                on_click=partial(entry.open, self.app.screens),
                tip=entry.tip,
                fill=_GLASS,
                key=entry.label,
            )
            for entry in group
        )
        return Column(
            Label(title, theme.CAPS),
            Grid(*cards, columns=2 if len(group) == 4 else 3, gap=8),
            gap=6,
            padding=(0, 10, 0, 0),
        )
