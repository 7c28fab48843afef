"""Fine lines, of which a large battle has hundreds in a frame."""

from collections.abc import Iterable

import pygame

from game.ui.draw import Painter, Point
from game.ui.theme import Colour


def hairline(painter: Painter, points: Iterable[Point], colour: Colour) -> None:
    """A solid line about a unit wide. It is many times quicker than `Painter.lines`, and a little less even."""
    (left, top), scale = painter.origin, painter.scale
    line = [(left + x * scale, top + y * scale) for x, y in points]
    pygame.draw.aalines(painter.surface, colour, False, line)
    for right, down in ((1, 0), (0, 1), (1, 1)) if scale > 1.7 else ():
        pygame.draw.aalines(painter.surface, colour, False, [(x + right, y + down) for x, y in line])
