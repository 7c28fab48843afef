"""Smooth shapes, text and glyphs. `Painter` draws them all, in design units."""

from game.ui.draw.cache import SurfaceCache
from game.ui.draw.painter import Painter
from game.ui.draw.shapes import Point, arc_points
from game.ui.draw.text import ellipsis, text_width, wrap

__all__ = ["Painter", "Point", "SurfaceCache", "arc_points", "ellipsis", "text_width", "wrap"]
