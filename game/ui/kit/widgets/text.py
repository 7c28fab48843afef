"""Widgets that show words and glyphs."""

import math
from typing import Unpack

from pygame import FRect

from game.ui.kit import theme
from game.ui.kit.draw import Painter, text_width, wrap
from game.ui.kit.draw.painter import TextAlign
from game.ui.kit.theme import Colour, Style
from game.ui.kit.widgets.base import Common, Widget

# Text this short is never squeezed to make room for a neighbour.
LEAST_TEXT_WIDTH = 48
KEY_CAP_HEIGHT = 20
_KEY_SIGNS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "-": "−", "PageUp": "PgUp", "PageDown": "PgDn"}


class Label(Widget):
    """Text. One line that does not fit ends in "…" and has the whole as its tooltip.

    With `wrap` it takes the lines that it needs, up to `lines`.
    """

    def __init__(
        self,
        text: str,
        style: Style = theme.BODY,
        *,
        wrap: bool = False,
        lines: int | None = None,
        align: TextAlign = "left",
        **common: Unpack[Common],
    ) -> None:
        super().__init__(**common)
        self.words = text
        self.style = style
        self.align = align
        self.wrap = wrap or lines is not None
        self.most_lines = lines
        self._shown = [text]

    def measure_width(self) -> tuple[float, float]:
        parts = self.words.splitlines()[:100] if self.wrap else [self.words]
        natural = math.ceil(max((text_width(part, self.style) for part in parts), default=0))
        return min(natural, LEAST_TEXT_WIDTH), natural

    def _lines(self, width: float) -> list[str]:
        if not self.wrap:
            return [self.words]
        lines = list(wrap(self.words, self.style, max(width, self.style.size)))
        most = self.most_lines
        if not most or len(lines) <= most:
            return lines
        # The last line is made too long, so that it ends in "…".
        return [*lines[: most - 1], " ".join(lines[most - 1 : most + 1])]

    def measure_height(self, width: float) -> tuple[float, float]:
        height = len(self._lines(width)) * self.style.line_height
        return height, height

    def arrange(self, x: float, y: float, width: float, height: float) -> None:
        self._shown = self._lines(width)
        self.cut = text_width(self._shown[-1], self.style) > width + 1

    def paint(self, painter: Painter) -> None:
        rect = self.rect
        step = self.style.line_height
        x = {"left": rect.left, "center": rect.centerx, "right": rect.right}[self.align]
        top = rect.centery - step * (len(self._shown) - 1) / 2
        for index, line in enumerate(self._shown):
            y = top + index * step
            if self.seen.top - step < y < self.seen.bottom + step:
                painter.text(line, (x, y), self.style, self.align, rect.width if self.cut else None)


class Icon(Widget):
    """A glyph by name. `Icon.side(0)` is a side's emblem and `Icon.outcome("heavy")` an outcome on its tile."""

    def __init__(self, glyph: str, colour: Colour = theme.TEXT, size: float = 14, **common: Unpack[Common]) -> None:
        super().__init__(**common)
        self.glyph = glyph
        self.colour = colour
        self.size = size
        self.tiled = False

    @classmethod
    def side(cls, side: int, size: float = 14, **common: Unpack[Common]) -> "Icon":
        return cls(theme.SIDE_EMBLEMS[side], theme.SIDE_COLOURS[side], size, **common)

    @classmethod
    def outcome(cls, outcome: str, size: float = 18, **common: Unpack[Common]) -> "Icon":
        icon = cls(outcome, size=size, **common)
        icon.tiled = True
        return icon

    def measure_width(self) -> tuple[float, float]:
        width = self.size * (1.1 if self.tiled else 1)
        return width, width

    def measure_height(self, width: float) -> tuple[float, float]:
        return self.size, self.size

    def paint(self, painter: Painter) -> None:
        if self.tiled:
            painter.outcome(self.glyph, self.rect.center, self.size)
        else:
            painter.glyph(self.glyph, self.rect.center, self.size, self.colour)


def _key_sign(key: str) -> str:
    """A key's name as its cap shows it. The key itself may be "+", as in "Ctrl++"."""
    held, _, last = key[:-1].rpartition("+")
    last += key[-1:]
    return (f"{held}+" if held else "") + _KEY_SIGNS.get(last, last)


def key_cap_width(key: str) -> float:
    return max(KEY_CAP_HEIGHT, math.ceil(text_width(_key_sign(key), theme.KEY)) + 12)


def paint_key_cap(painter: Painter, key: str, right: float, middle: float, colour: Colour) -> None:
    width = key_cap_width(key)
    cap = FRect(right - width, middle - KEY_CAP_HEIGHT / 2, width, KEY_CAP_HEIGHT)
    painter.box(cap, None, theme.fade(colour, 0.75), 4)
    painter.text(_key_sign(key), cap.center, theme.KEY.tint(colour), "center")


class KeyCap(Widget):
    """A key's name in an outline."""

    def __init__(self, key_name: str, colour: Colour = theme.SECONDARY, **common: Unpack[Common]) -> None:
        super().__init__(**common)
        self.words = key_name
        self.colour = colour

    def measure_width(self) -> tuple[float, float]:
        width = key_cap_width(self.words) if self.words else 0
        return width, width

    def measure_height(self, width: float) -> tuple[float, float]:
        return KEY_CAP_HEIGHT, KEY_CAP_HEIGHT

    def paint(self, painter: Painter) -> None:
        if self.words:
            paint_key_cap(painter, self.words, self.rect.x + self.widths()[1], self.rect.centery, self.colour)
