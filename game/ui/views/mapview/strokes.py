"""Quick, plain drawing for what a large battle has much of: fine lines and wide washes."""

from collections.abc import Iterable
from itertools import pairwise

import pygame

from game.ui.kit.draw import XY, Painter
from game.ui.kit.draw.shapes import thin_line
from game.ui.kit.theme import Colour


def hairline(painter: Painter, points: Iterable[XY], colour: Colour) -> None:
    """A solid line about a unit wide. It is many times quicker than `Painter.lines`, and a little less even."""
    left, top = painter.origin
    scale = painter.scale
    line = [(left + x * scale, top + y * scale) for x, y in points]
    thin_line(painter.surface, line, colour)
    for right, down in ((1, 0), (0, 1), (1, 1)) if scale > 1.7 else ():
        thin_line(painter.surface, [(x + right, y + down) for x, y in line], colour)


def wash(painter: Painter, outline: Iterable[XY], colour: Colour) -> None:
    """Fill an outline of any size, with hard edges."""
    points = [painter.pixel(point) for point in outline]
    clip = painter.surface.get_clip()
    # pygame visits every row of a polygon, seen or not.
    points = _cut_at(_cut_at(points, clip.top - 2, 1), clip.bottom + 2, -1)
    if len(points) > 2:
        pygame.draw.polygon(painter.surface, colour, points)


def _cut_at(points: list[XY], level: float, keep: int) -> list[XY]:
    """The part of an outline below a level, or with a `keep` of -1 above it."""
    kept = []
    for (x1, y1), (x2, y2) in pairwise(points + points[:1]):
        if (y1 - level) * keep >= 0:
            kept.append((x1, y1))
        if (y1 - level) * (y2 - level) < 0:
            kept.append((x1 + (x2 - x1) * (level - y1) / (y2 - y1), level))
    return kept
