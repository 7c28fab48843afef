"""Turning pygame's events into what the scene or dialog in front does about them."""

import math
from typing import NamedTuple

import pygame

from game.ui.kit.draw import XY
from game.ui.kit.widgets import Pointer, Widget
from game.ui.kit.widgets.focus import navigate
from game.ui.kit.widgets.scroll import Scroller
from game.ui.kit.widgets.tree import lineage
from game.ui.shell import keys
from game.ui.shell.layer import Layer
from game.ui.shell.notices import Tooltip
from game.ui.shell.window import Display

DOUBLE_CLICK_SECONDS = 0.4
_DOUBLE_CLICK_PIXELS = 6
_BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)
# Shift and AltGr, with which a layout types its signs.
_SIGN_MODIFIERS = pygame.KMOD_SHIFT | pygame.KMOD_RALT | pygame.KMOD_MODE


class _Click(NamedTuple):
    time: float
    pixel: XY
    button: int
    layer: Layer


def _focused_field(layer: Layer) -> Widget | None:
    focus = layer.tree.focus
    return focus if focus and focus.types else None


class Inputs:
    """The state of the keyboard and the mouse, and the way from their events to widgets and actions."""

    def __init__(self, display: Display, tooltip: Tooltip) -> None:
        self._display = display
        self._tooltip = tooltip
        self.by_keyboard = False  # the keyboard was used more lately than the mouse
        self.last_used = 0.0
        self.blocked_for = 0.0  # seconds
        self._block_length = 0.0
        self._pixel: XY | None = None  # where the mouse is, if it is in the window
        self._modifiers = 0
        self._held: dict[int, bool] = {}  # each key that is down, and whether its repeats count
        self._left_acts_as = pygame.BUTTON_LEFT  # for the latest press of the left button
        self._last_click: _Click | None = None
        self._typing_in: Layer | None = None
        self._has_input_method = False

    def block(self, seconds: float) -> None:
        """Ignore presses until there has been none for this long."""
        self.blocked_for = max(self.blocked_for, seconds)
        self._block_length = self.blocked_for

    def _prolong_block(self) -> None:
        """Start a block again at each press during it, so that steady tapping never gets through."""
        if self.blocked_for:
            self.blocked_for = self._block_length

    def forget_presses(self) -> None:
        """Make the keys that are held down do nothing more, and the next click a single one."""
        self._held = dict.fromkeys(self._held, False)
        self._last_click = None

    def point_at(self, layer: Layer) -> None:
        """Tell a layer where the mouse is."""
        layer.mouse.move(self._pixel and (self._pixel[0] / layer.scale, self._pixel[1] / layer.scale))

    def handle(self, event: pygame.Event, front: Layer, now: float) -> None:
        match event.type:
            case pygame.KEYDOWN:
                self.last_used = now
                self._key_down(event, front)
            case pygame.KEYUP:
                self._modifiers = event.mod
                self._held.pop(event.scancode or event.key, None)
            case pygame.TEXTINPUT:
                self._text(event.text, front)
            case pygame.TEXTEDITING:
                if event.text:
                    self._has_input_method = True
                if field := _focused_field(front):
                    field.compose(event.text)
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP | pygame.MOUSEWHEEL:
                self.last_used = now
                self._mouse(event, front)
            case pygame.WINDOWLEAVE:
                self._pixel = None
                self.point_at(front)
            case pygame.WINDOWFOCUSLOST:
                self._lose_focus(front)

    def _lose_focus(self, front: Layer) -> None:
        self._held = {}
        self._modifiers = 0
        self._last_click = None
        front.mouse.let_go()
        if field := _focused_field(front):
            field.compose("")

    def _text(self, text: str, front: Layer) -> None:
        if field := _focused_field(front):
            field.compose("")
            if self._typing_in is front and not self.blocked_for:
                field.type_text(text)

    def follow_focus(self, front: Layer) -> None:
        """Ask the system for text only where it is wanted, since an input method swallows the letter keys."""
        if not self._held:
            # Text may come with no key before it, from an input method or a keyboard on the screen.
            self._typing_in = front
        if field := _focused_field(front):
            self._display.take_text(pygame.Rect([side * front.scale for side in field.caret()]))
        elif self._modifiers & _SIGN_MODIFIERS and not self._has_input_method:
            # Only the text of a key tells which sign this layout puts on it.
            self._display.take_text(pygame.Rect())
        else:
            self._display.take_text(None)

    def _key_down(self, event: pygame.Event, front: Layer) -> None:
        self._modifiers = event.mod
        # pygame does not mark a repeat, but a repeat has no release before it.
        code = event.scancode or event.key
        repeated = code in self._held
        if not repeated:
            self._prolong_block()
        counts = self._held.get(code, True) and not self.blocked_for
        self._held[code] = counts
        field = _focused_field(front)
        # The text of a key that opens a field arrives after the key, and must not be typed into that field.
        self._typing_in = front if counts and field else None
        if field and field.composing():
            return  # Enter, Backspace and the arrows are the input method's
        key = keys.name_of(event)
        if counts and key:
            self.by_keyboard = True
            _route(key, repeated, front)

    def _mouse(self, event: pygame.Event, front: Layer) -> None:
        self.by_keyboard = False
        if event.type != pygame.MOUSEWHEEL:
            self._pixel = self._display.pixel(event.pos)
        if self._pixel is None:
            return
        pos = self._pixel[0] / front.scale, self._pixel[1] / front.scale
        shift = bool(self._modifiers & pygame.KMOD_SHIFT)
        if event.type == pygame.MOUSEMOTION:
            front.mouse.move(pos)
        elif event.type == pygame.MOUSEWHEEL:
            # SDL adds a trackpad's fractions up into `y`, and pygame drops the events between, with their `precise_y`.
            front.mouse.wheel(Pointer("wheel", pos, wheel=event.y, shift=shift))
        elif event.type == pygame.MOUSEBUTTONUP:
            front.mouse.release(pos, self._button(event))
        elif self.blocked_for:
            self._prolong_block()
        elif event.button in _BUTTONS:
            self._tooltip.dismiss(pos)
            button = self._button(event)
            double = self._is_double(_Click(self.last_used, self._pixel, button, front))
            front.mouse.press(Pointer("press", pos, button=button, double=double, shift=shift))

    def _button(self, event: pygame.Event) -> int:
        """The button that a press or a release stands for: Ctrl and a click is a right click, as on a Mac."""
        if event.button != pygame.BUTTON_LEFT:
            return int(event.button)
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._left_acts_as = pygame.BUTTON_RIGHT if self._modifiers & pygame.KMOD_CTRL else pygame.BUTTON_LEFT
        return self._left_acts_as

    def _is_double(self, click: _Click) -> bool:
        last = self._last_click
        double = (
            last is not None
            and (last.button, last.layer) == (click.button, click.layer)
            and click.time - last.time <= DOUBLE_CLICK_SECONDS
            and math.dist(click.pixel, last.pixel) <= _DOUBLE_CLICK_PIXELS
        )
        self._last_click = None if double else click
        return double


def _route(key: str, repeated: bool, front: Layer) -> None:
    """Offer a key to the focused widget, then to the actions, then to moving the focus, and last to scrolling."""
    tree = front.tree
    if key == "Enter" and front.enter_confirms and not _focused_field(front) and front.press_key(key, repeated):
        return
    if any(widget.press_key(key, repeated) for widget in lineage(tree.focus)):
        return
    if field := _focused_field(front):
        if key == "Esc" and not front.is_dialog:
            tree.set_focus(None, by_keyboard=False)
            return
        # An action such as Save must see what has just been typed.
        field.blur()
        front.prepare()
    if front.press_key(key, repeated) or navigate(tree, key):
        return
    scrollers = [widget for widget in tree.widgets if isinstance(widget, Scroller) and widget.focusable]
    if scrollers:
        largest = max(scrollers, key=lambda widget: widget.rect.width * widget.rect.height)
        largest.press_key(key, repeated)
