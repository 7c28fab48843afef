"""What floats over every screen: the marks of hover and focus, tooltips and toasts."""

import math
from collections.abc import Hashable
from dataclasses import dataclass

from pygame import FRect

from game.ui.kit import theme
from game.ui.kit.draw import XY, Painter, text_width, wrap
from game.ui.kit.theme import Style
from game.ui.kit.widgets import Widget
from game.ui.kit.widgets.buttons import Clickable
from game.ui.kit.widgets.mouse import local
from game.ui.kit.widgets.text import key_cap_width, paint_key_cap
from game.ui.kit.widgets.tree import lineage
from game.ui.shell.layer import Layer

TOOLTIP_DELAY = 0.5
_TALL_WIDGET = 120  # its tip stands at the mouse, not under its far edge
_TIP_WIDTH = 340
_AT_REST = 8  # a mouse that strays no further has not moved
_TOAST_WIDTH = 640
_MOST_TOASTS = 3
_MOST_LINES = 16
_MOST_LETTERS = 2000
# A toast stays long enough to be read.
_LEAST_TOAST_SECONDS = 2.5
_MOST_TOAST_SECONDS = 12
_LETTERS_READ_A_SECOND = 25


def paint_marks(painter: Painter, layer: Layer) -> None:
    """Light the control under the mouse, and ring the one that has the keyboard."""
    control = layer.mouse.control
    focus = layer.tree.focus
    if control and control.highlights:
        pressed = control is layer.mouse.held
        with painter.clipped(control.seen):
            tint = theme.fade(theme.INK, 0.25) if pressed else theme.fade(theme.TEXT, 0.07)
            painter.box(control.rect, tint, radius=control.radius)
    if focus and focus.seen and layer.tree.focus_shows:
        ring = focus.seen.inflate(8, 8).clip(FRect((0, 0), layer.size))
        painter.box(ring, None, theme.TEXT, focus.radius + 4, 2)


def _lines(text: str, style: Style, width: float) -> list[tuple[str, Style]]:
    return [(line, style) for line in wrap(text[:_MOST_LETTERS], style, width)[:_MOST_LINES]] if text else []


def _paint_lines(painter: Painter, lines: list[tuple[str, Style]], left: float, top: float) -> None:
    for index, (line, style) in enumerate(lines):
        painter.text(line, (left, top + (index + 0.5) * style.line_height), style)


def _size(lines: list[tuple[str, Style]]) -> tuple[float, float]:
    return max(text_width(line, style) for line, style in lines), sum(style.line_height for _, style in lines)


class Tooltip:
    """The tip that shows once the mouse or the keyboard's focus has rested on something."""

    def __init__(self) -> None:
        self._subject: Hashable = None
        self._waited = 0.0
        self._text = ""
        self._reason = ""  # why the control is disabled
        self._key = ""
        self._beside = FRect()
        self._pressed_at: XY | None = None

    @property
    def words(self) -> str:
        """What it shows now."""
        return " ".join(filter(None, (self._text, self._reason))) if self._waited >= TOOLTIP_DELAY else ""

    def dismiss(self, pos: XY) -> None:
        """Hide it until the mouse leaves the place of a press, so that it does not cover what the press brings up."""
        self._pressed_at = pos

    def update(self, layer: Layer, by_keyboard: bool, dt: float) -> bool:
        """Follow the mouse or the focus, and return whether the words on show have changed."""
        before = self.words
        widget, self._text = self._find(layer, by_keyboard)
        if self._pressed_at and math.dist(self._pressed_at, layer.mouse.pos or self._pressed_at) > _AT_REST:
            self._pressed_at = None
        if self._pressed_at and not by_keyboard and not (widget and widget.disabled):
            widget, self._text = None, ""
        self._reason = (widget.disabled or "") if widget else ""
        self._key = widget.hotkey if widget else ""
        if by_keyboard and isinstance(widget, Clickable) and not widget.disabled:
            self._key = self._key or "Space"
        subject = (widget.id, self._text) if widget else None
        if subject != self._subject:
            self._subject = subject
            # From one tooltip straight on to the next there is no wait.
            self._waited = TOOLTIP_DELAY if before and not by_keyboard else 0
            if widget:
                self._beside = widget.seen
                if widget.seen.height > _TALL_WIDGET and layer.mouse.pos and not by_keyboard:
                    self._beside = FRect(layer.mouse.pos, (0, 16))
        else:
            self._waited += dt
        return before != self.words

    @staticmethod
    def _find(layer: Layer, by_keyboard: bool) -> tuple[Widget | None, str]:
        """The innermost widget under the mouse or the focus that has something to say, and its tip."""
        if layer.mouse.held or (by_keyboard and not layer.tree.focus_shows):
            return None, ""
        pos = None if by_keyboard else layer.mouse.pos
        for widget in lineage(layer.tree.focus if by_keyboard else layer.mouse.under):
            text = widget.tooltip(local(widget, pos) if pos else None)
            if text or widget.disabled:
                return widget, text or ""
        return None, ""

    def paint(self, painter: Painter, window: FRect) -> None:
        if not self.words:
            return
        lines = _lines(self._text, theme.NOTE.tint(theme.TEXT), _TIP_WIDTH)
        lines += _lines(self._reason, theme.NOTE.medium.tint(theme.WARNING), _TIP_WIDTH)
        width, height = _size(lines)
        box = FRect(0, 0, width + 20 + (key_cap_width(self._key) + 10 if self._key else 0), height + 14)
        box.midtop = self._beside.centerx, self._beside.bottom + 8
        if box.bottom > window.bottom - 4:
            box.bottom = self._beside.top - 8
        box.clamp_ip(window.inflate(-12, -12))
        painter.box(box, theme.SPACE, theme.OUTCOME_COLOURS["none"], theme.RADIUS)
        _paint_lines(painter, lines, box.x + 10, box.y + 7)
        if self._key:
            paint_key_cap(painter, self._key, box.right - 8, box.y + 16, theme.SECONDARY)


@dataclass
class Toast:
    text: str
    warning: bool
    seconds: float
    seen: bool = False


class Toasts:
    """Short messages that go away by themselves."""

    def __init__(self) -> None:
        self.showing: list[Toast] = []

    def add(self, text: str, warning: bool) -> None:
        if text:
            others = [toast for toast in self.showing if toast.text != text]
            seconds_to_read = min(_MOST_TOAST_SECONDS, _LEAST_TOAST_SECONDS + len(text) / _LETTERS_READ_A_SECOND)
            self.showing = [*others, Toast(text, warning, seconds_to_read)][-_MOST_TOASTS:]

    def clear(self) -> None:
        self.showing = []

    def drop_old_warnings(self) -> None:
        """Take away the warnings that were about a screen that has gone."""
        self.showing = [toast for toast in self.showing if not (toast.warning and toast.seen)]

    def update(self, dt: float) -> bool:
        """Let `dt` seconds pass, and return whether any toast has gone."""
        for toast in self.showing:
            toast.seconds -= dt
            toast.seen = True
        count = len(self.showing)
        self.showing = [toast for toast in self.showing if toast.seconds > 0]
        return count != len(self.showing)

    def paint(self, painter: Painter, window: FRect) -> None:
        # Below the row of tools that some screens have over their map.
        top = theme.TOP_BAR + 54.0
        for toast in self.showing:
            lines = _lines(toast.text, theme.BODY.tint(theme.TEXT), _TOAST_WIDTH)
            width, height = _size(lines)
            box = FRect(window.centerx - width / 2 - 30, top, width + 60, height + 20)
            glyph, colour = ("warning", theme.WARNING) if toast.warning else ("info", theme.BLUE)
            painter.box(box, theme.RAISED, colour, 8)
            painter.glyph(glyph, (box.x + 24, box.y + 20), 16, colour)
            _paint_lines(painter, lines, box.x + 42, box.y + 10)
            top = box.bottom + 8
