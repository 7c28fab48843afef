"""A second window, which shows one scene and takes no orders."""

from collections.abc import Callable
from dataclasses import replace

import pygame
from pygame import Rect, Surface

from game.ui.kit.draw import XY
from game.ui.shell.app import REDRAW_EVENTS, App
from game.ui.shell.inputs import DOUBLE_CLICK_SECONDS
from game.ui.shell.layer import Layer
from game.ui.shell.window import SMALLEST, game_icon

_LEAST_SIZE = (480, 270)
# While both windows move, this one is drawn half as often, which is smooth enough from across a room.
_FRAME_SECONDS = 1 / 32


def displays() -> list[tuple[int, int]]:
    """The size of each display. SDL lists the main one first."""
    return pygame.display.get_desktop_sizes()


class _SecondWindow:
    """A `Display` with no cursor and no keyboard of its own. It opens on the display of this number."""

    def __init__(self, title: str, display: int, full: bool) -> None:
        # SDL takes the display's number in the low bits of a centred position.
        place = pygame.WINDOWPOS_CENTERED | display
        self.full = full
        self.window = pygame.Window(
            title, SMALLEST, (place, place), resizable=True, allow_high_dpi=True, fullscreen_desktop=self.full
        )
        self.window.minimum_size = _LEAST_SIZE
        self.window.set_icon(game_icon())

    @property
    def surface(self) -> Surface:
        return self.window.get_surface()

    def fill_its_display(self, full: bool) -> None:
        self.full = full
        # A full screen at the desktop's own size, unlike another, is not minimized when the other window is used.
        if full:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def pixel(self, mouse: XY) -> XY:
        return mouse

    def set_full_screen(self, full: bool) -> None:
        """The player's setting is for the main window."""

    def set_cursor(self, cursor: int) -> None:
        """The windows share one cursor, which the main one sets."""

    def take_text(self, caret: Rect | None) -> None:
        """Nothing is typed here."""

    def focus(self) -> None:
        """The keyboard belongs to the main window."""

    def show(self) -> None:
        self.window.flip()


class SecondScreen:
    """Opens the window, with a scene that `make` builds on an app of its own. Raises `pygame.error`.

    It fills the `display` of this number. With None it is a plain window, on the last display.
    """

    def __init__(self, main: App, title: str, display: int | None, make: Callable[[App], Layer]) -> None:
        self._main = main
        number = len(displays()) - 1 if display is None else display
        self.display = _SecondWindow(title, number, full=display is not None)
        self.app = main.twin(self.display)
        self._settings = main.settings
        self._follow_settings()
        self.app.push(make(self.app))
        self._waited = _FRAME_SECONDS
        self._last_press = -1.0
        # Moving a full screen to another display is unreliable in SDL, so each place gets a new window.
        if main.second:
            main.second.close()
        main.second = self
        # On the main display, that would bury the new window.
        if number:
            main.display.focus()
        # A television may go untouched for an hour.
        pygame.display.set_allow_screensaver(False)

    def _follow_settings(self) -> None:
        self._settings = self._main.settings
        self.app.settings = replace(self._settings, mute=True, camera_follows=True)

    def close(self) -> None:
        if self._main.second is self:
            self._main.second = None
            self.app.shut_down()
            self.display.window.destroy()
            pygame.display.set_allow_screensaver(True)

    def frame(self, events: list[pygame.Event], dt: float) -> list[pygame.Event]:
        """Take this window's events, draw it if anything has changed, and return the main window's events."""
        window = self.display.window
        own = [event for event in events if getattr(event, "window", None) is window]
        others = [self._for_main(event) for event in events if getattr(event, "window", None) is not window]
        if any(event.type == pygame.WINDOWCLOSE for event in own):
            self.close()
        else:
            for event in own:
                self._take(event)
            self._run(dt)
        return [event for event in others if event is not None]

    def _for_main(self, event: pygame.Event) -> pygame.Event | None:
        # SDL turns a window's close button into QUIT only when it is the last window.
        if event.type == pygame.WINDOWCLOSE:
            return pygame.Event(pygame.QUIT)
        # On a Mac, Cmd+Q is a QUIT whichever window it is pressed in.
        if event.type == pygame.QUIT and self.display.window.focused:
            self._main.confirm("Quit the game?", "Battles are saved as you play.", "Quit", self._main.ask_to_quit)
            return None
        return event

    def _take(self, event: pygame.Event) -> None:
        """All that input can do here: a double click switches to full screen and back, and Esc leaves it."""
        display = self.display
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            is_double = self._main.now - self._last_press <= DOUBLE_CLICK_SECONDS
            self._last_press = -1.0 if is_double else self._main.now
            if is_double:
                display.fill_its_display(not display.full)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE and display.full:
            display.fill_its_display(False)
        elif event.type in REDRAW_EVENTS:
            self.app.redraw()

    def _run(self, dt: float) -> None:
        if self._settings is not self._main.settings:
            self._follow_settings()
        self._waited += dt
        if self._waited >= _FRAME_SECONDS:
            self.app.frame([], self._waited)
            self._waited = 0.0
