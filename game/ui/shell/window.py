"""The surface that the game draws on: a real window, or one that nobody sees."""

import os
from typing import Protocol

import pygame
from pygame import Rect, Surface

from game.content.errors import BadInput
from game.ui.kit import theme
from game.ui.kit.draw import XY, Painter

SMALLEST = (960, 540)
_UNSEEN_DRIVERS = ("offscreen", "dummy")


class NoDisplay(BadInput):
    """There is nowhere to open a window."""


class Display(Protocol):
    """What the shell needs from whatever it draws on."""

    @property
    def surface(self) -> Surface: ...

    def pixel(self, mouse: XY) -> XY:
        """The pixel of the surface at a position that the mouse reports."""

    def set_full_screen(self, full: bool) -> None: ...

    def set_cursor(self, cursor: int) -> None: ...

    def take_text(self, caret: Rect | None) -> None:
        """Have the system turn keys into text, with an input method's choices beside these pixels. None stops it."""

    def focus(self) -> None:
        """Come to the front, and take the keyboard."""

    def show(self) -> None:
        """Show what has been drawn."""


class Companion(Protocol):
    """What the shell needs from a second window."""

    def frame(self, events: list[pygame.Event], dt: float) -> list[pygame.Event]:
        """Let time pass, take the events that are its own, and return the rest."""

    def close(self) -> None: ...


class Offscreen:
    """A display that nobody sees, for screenshots and tests."""

    def __init__(self, size: tuple[int, int] = theme.DESIGN_SIZE) -> None:
        if not pygame.display.get_init():
            os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
            # SDL would turn a request to stop into an event that nobody here reads.
            os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
            pygame.display.init()
            pygame.display.set_mode((1, 1))
        self.resize(size)

    def resize(self, size: tuple[int, int]) -> None:
        self.surface = Surface(size, depth=32)

    def pixel(self, mouse: XY) -> XY:
        return mouse

    def set_full_screen(self, full: bool) -> None:
        """There is no screen to fill."""

    def set_cursor(self, cursor: int) -> None:
        """There is no cursor to see."""

    def take_text(self, caret: Rect | None) -> None:
        """There is no keyboard."""

    def focus(self) -> None:
        """There is no other window."""

    def show(self) -> None:
        """There is nobody to show it to."""


class Window:
    """The game's window on the desktop. Raises NoDisplay."""

    def __init__(self) -> None:
        # Without this, Windows draws the window small and stretches it, blurred, on a dense screen.
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        # Without this, Windows hides an input method's list of choices.
        os.environ.setdefault("SDL_IME_SHOW_UI", "1")
        try:
            pygame.display.init()
            driver = pygame.display.get_driver()
            # With no display, SDL quietly falls back on a driver that shows nothing.
            if driver in _UNSEEN_DRIVERS and os.environ.get("SDL_VIDEODRIVER") != driver:
                raise pygame.error("no screen was found")
            self._window = pygame.Window("Capital Combat", _first_size(), resizable=True, allow_high_dpi=True)
        except pygame.error as error:
            raise NoDisplay(
                f"There is no display to open a window on ({error}). Start the game from a desktop. "
                "The commands list, check, resolve, simulate and screenshot work without one."
            ) from error
        self._window.minimum_size = SMALLEST
        self._window.set_icon(game_icon())
        self._cursor = pygame.SYSTEM_CURSOR_ARROW
        self._has_cursors = driver not in _UNSEEN_DRIVERS
        self._caret: Rect | None = None
        pygame.key.stop_text_input()
        pygame.key.set_repeat(400, 40)
        # SDL keeps the display awake unless it is told otherwise.
        pygame.display.set_allow_screensaver(True)

    @property
    def surface(self) -> Surface:
        return self._window.get_surface()

    @property
    def _density(self) -> float:
        """Pixels to a point. On a dense Mac or Wayland screen, the system counts in points that span several."""
        return self.surface.width / self._window.size[0]

    def pixel(self, mouse: XY) -> XY:
        return mouse[0] * self._density, mouse[1] * self._density

    def set_full_screen(self, full: bool) -> None:
        if full:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()

    def set_cursor(self, cursor: int) -> None:
        if cursor != self._cursor and self._has_cursors:
            self._cursor = cursor
            pygame.mouse.set_cursor(cursor)

    def take_text(self, caret: Rect | None) -> None:
        if caret == self._caret:
            return
        if caret is None:
            pygame.key.stop_text_input()
        else:
            if self._caret is None:
                pygame.key.start_text_input()
            pygame.key.set_text_input_rect(Rect([side / self._density for side in caret]))
        self._caret = caret

    def focus(self) -> None:
        self._window.focus()

    def show(self) -> None:
        self._window.flip()


def _first_size() -> tuple[int, int]:
    """Most of the desktop, in the shape that the screens were designed for."""
    across, down = pygame.display.get_desktop_sizes()[0]
    width, height = theme.DESIGN_SIZE
    filling = min(across / width, down / height)
    # A margin is left, unless the desktop is so small that the text would be hard to read.
    share = max(filling * 5 / 6, min(0.8, filling))
    return max(SMALLEST[0], round(width * share)), max(SMALLEST[1], round(height * share))


def game_icon() -> Surface:
    painter = Painter(Surface((64, 64), pygame.SRCALPHA))
    painter.box((0, 0, 64, 64), theme.PANEL, theme.HAIRLINE, 14, 2)
    painter.emblem(1, (40, 40), 40)
    painter.emblem(0, (25, 25), 42)
    return painter.surface
