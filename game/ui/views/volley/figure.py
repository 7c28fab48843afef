"""What the pictures of a volley share: their base, brackets, and laying out things to be counted."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.ui.kit import theme
from game.ui.kit.draw import XY, Painter, text_width
from game.ui.kit.theme import Colour
from game.ui.kit.widgets import Canvas, Size

LABEL = theme.SMALL.medium
BRACKET = 24  # the height of a bracket and its label
HULL = theme.rgb(0x97A6C0)
HARM = theme.OUTCOME_COLOURS["heavy"]
DIM = theme.rgb(0x6B7A96)

_LARGEST = 30
_BETWEEN = 18


class VolleyFigure(Canvas):
    """A picture as wide as its room, centred in its height. It may draw on to its `overhang` above and below."""

    def __init__(self) -> None:
        super().__init__(self._draw_centred, tip_at=self._tip_for, grow=1)
        self.overhang = 0.0
        self._tips: list[tuple[FRect, str]] = []

    def height_at(self, width: float) -> float:
        """The picture's height at this width."""
        raise NotImplementedError

    def draw(self, painter: Painter, width: float) -> None:
        """Draw the picture, with its top at 0."""
        raise NotImplementedError

    def explain(self, area: FRect, tip: str) -> None:
        """Give a part of the picture a tooltip. Call it while drawing."""
        self._tips.append((area.move(0, self.overhang), tip))

    def measure_height(self, width: float) -> tuple[float, float]:
        height = self.height_at(width) + 12
        return height, height

    def _draw_centred(self, painter: Painter, size: Size) -> None:
        width, height = size
        self._tips = []
        self.overhang = (height - self.height_at(width)) / 2
        self.draw(painter.moved(0, self.overhang), width)

    def _tip_for(self, point: XY) -> str | None:
        return next((tip for area, tip in self._tips if area.collidepoint(point)), None)


class Block(NamedTuple):
    """Like things, side by side under one bracket."""

    area: FRect
    cells: list[FRect]
    label: str


def lay_out(groups: Sequence[tuple[int, str]], width: float, least: float, headroom: float = 0) -> list[Block]:
    """A block for each group of (count, label), in the fewest rows that keep each thing `least` wide.

    `headroom` is left above each row. An empty group has a block with no cells.
    """
    rows, size = _fewest_rows(groups, width, least)
    gap = _gap(size)
    step = size + gap
    blocks = []
    left = 0.0
    for count, label in groups:
        span = _span(count, label, rows, size)
        columns = max(1, math.ceil(count / rows))
        inset = (span - columns * step + gap) / 2
        cells = []
        for place in range(count):
            row, column = divmod(place, columns)
            cells.append(FRect(left + inset + column * step, headroom + row * (step + headroom), size, size))
        blocks.append(Block(FRect(left, 0, span, rows * (step + headroom) - gap), cells, label))
        if count:
            left += span + _BETWEEN
    return blocks


def _fewest_rows(groups: Sequence[tuple[int, str]], width: float, least: float) -> tuple[int, float]:
    """The fewest rows in which the groups fit side by side, and the largest that each thing can then be."""
    counts = [count for count, _ in groups if count]
    room = width - _BETWEEN * (len(counts) - 1)
    most = max(counts, default=1)
    for rows in range(1, most + 1):
        for size in range(_LARGEST, int(least) - 1, -1):
            if sum(_span(count, label, rows, size) for count, label in groups) <= room:
                return rows, size
    return most, least


def _span(count: int, label: str, rows: int, size: float) -> float:
    """The width of one group, which is at least that of its label."""
    if not count:
        return 0
    return max(math.ceil(count / rows) * (size + _gap(size)) - _gap(size), text_width(label, LABEL) + 8)


def _gap(size: float) -> float:
    return 3 if size > 14 else 2


def height_of(blocks: Sequence[Block]) -> float:
    """The height of a row of blocks, with their brackets."""
    return blocks[0].area.height + BRACKET


def draw_bracket(
    painter: Painter, left: float, right: float, top: float, label: str, colour: Colour = theme.SECONDARY
) -> None:
    """A labelled bracket under whatever ends at `top`."""
    middle = (left + right) / 2
    y = top + 16
    half = text_width(label, LABEL) / 2 + 8
    if right - left > 2 * half + 8:
        for end, inner in ((left + 0.5, middle - half), (right - 0.5, middle + half)):
            painter.line((end, y - 5), (end, y), DIM)
            painter.line((end, y), (inner, y), DIM)
    painter.text(label, (middle, y), LABEL.tint(colour), "center")


def draw_brackets(painter: Painter, blocks: Sequence[Block]) -> None:
    """A bracket under each block that is not empty."""
    for area, cells, label in blocks:
        if cells:
            draw_bracket(painter, area.left, area.right, area.bottom, label)


def draw_fitted(painter: Painter, choices: Sequence[str], area: FRect, style: theme.Style, glyph: str = "") -> None:
    """Draw the first of these texts that fits, centred, after the glyph if there is room for that too."""
    for text in choices:
        for glyph_width in (18, 0) if glyph else (0,):
            width = text_width(text, style) + glyph_width
            if width <= area.width - 6:
                if glyph_width:
                    painter.glyph(glyph, (area.centerx - width / 2 + 7, area.centery), 13, style.colour)
                painter.text(text, (area.centerx - width / 2 + glyph_width, area.centery), style)
                return
