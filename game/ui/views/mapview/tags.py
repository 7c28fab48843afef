"""The small pieces of lettering that several layers use: legends and badges."""

import math
from functools import partial

from pygame import FRect

from game.ui.kit import theme
from game.ui.kit.draw import XY, Painter, text_width
from game.ui.kit.theme import Colour
from game.ui.views.mapview.camera import bearing_in_view, toward
from game.ui.views.mapview.labels import around
from game.ui.views.mapview.map_frame import MapFrame
from game.ui.views.mapview.strokes import hairline

BACKING = theme.mix(theme.SPACE, theme.PANEL, 0.5)
_WIDEST = 340


def legend_size(title: str, detail: str) -> XY:
    width = max(text_width(title, theme.CAPS), text_width(detail, theme.NOTE))
    return min(_WIDEST, width) + 10, 38 if detail else 18


def legend(painter: Painter, title: str, detail: str, colour: Colour, area: FRect, backed: bool = False) -> None:
    """Draw the name of a place or a band, in capitals over a quieter line."""
    if backed:
        painter.box(area, theme.fade(BACKING, 0.7), radius=5)
    painter.text(title, (area.centerx, area.top + 9), theme.CAPS.tint(colour), "center", _WIDEST)
    if detail:
        quiet = theme.NOTE.tint(theme.mix(colour, theme.SECONDARY, 0.55))
        painter.text(detail, (area.centerx, area.top + 28), quiet, "center", _WIDEST)


def badge_size(text: str, glyph: str = "") -> XY:
    return min(_WIDEST, text_width(text, theme.STRONG) + (19 if glyph else 0)) + 18, 25


def badge(painter: Painter, text: str, glyph: str, colour: Colour, area: FRect) -> None:
    """Draw a line of text on dark backing."""
    painter.box(area, BACKING, theme.mix(theme.PANEL, colour, 0.6), radius=6)
    indent = 19 if glyph else 0
    if glyph:
        painter.glyph(glyph, (area.left + 15, area.top + 12.5), 14, colour)
    painter.text(text, (area.left + 9 + indent, area.top + 12.5), theme.STRONG.tint(colour), fit=_WIDEST - indent)


def pin_badge(frame: MapFrame, key: object, centre: XY, radius: float, words: tuple[str, str], colour: Colour) -> None:
    """Put a badge of (text, glyph) beside a circle, with a leader line if it has to stand off."""
    size = badge_size(*words)
    paint = partial(badge, frame.painter, *words, colour)
    for cross_lines in (False, True):
        if area := frame.labels.place(key, size, around(centre, radius, size, (8, 34, 64)), paint, cross_lines):
            leader(frame.painter, centre, radius, area, colour)
            return


def nearest_in(area: FRect, point: XY) -> XY:
    return min(max(point[0], area.left), area.right), min(max(point[1], area.top), area.bottom)


def leader(painter: Painter, centre: XY, radius: float, area: FRect, colour: Colour, always: bool = False) -> None:
    """A thread from a circle to its label, if that stands well away from it."""
    nearest = nearest_in(area, centre)
    if always or math.dist(centre, nearest) > radius + 24:
        start = toward(centre, bearing_in_view(centre, nearest), radius)
        hairline(painter, (start, nearest), theme.mix(theme.SPACE, colour, 0.7))
