"""Smooth shapes, text and glyphs. `Painter` draws them all, in design units."""

from game.ui.kit.draw.cache import SurfaceCache
from game.ui.kit.draw.painter import Painter
from game.ui.kit.draw.shapes import XY, arc_points
from game.ui.kit.draw.text import ellipsis, text_width, wrap

__all__ = ["XY", "Painter", "SurfaceCache", "arc_points", "ellipsis", "text_width", "wrap"]
