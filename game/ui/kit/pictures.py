"""Screens and widgets as pictures to take away."""

from pathlib import Path

from pygame import Surface

from game.content.file_names import export_path, file_stem
from game.content.paths import real_path
from game.ui.kit import theme
from game.ui.kit.draw import Painter
from game.ui.kit.png import png_of
from game.ui.kit.widgets import Widget
from game.ui.kit.widgets.base import Host
from game.ui.kit.widgets.sheets import paint_all
from game.ui.kit.widgets.tree import Tree

EXPORT_SCALE = 1.5


def picture_of(root: Widget, host: Host, width: float, height: float | None = None) -> Surface:
    """Widgets on the game's ground, as tall as they like unless `height` says otherwise."""
    tree = Tree(host)
    tree.adopt([root], None, None)
    size = width, height or root.heights(width)[1]
    tree.show(root, size)
    surface = Surface((round(size[0] * EXPORT_SCALE), round(size[1] * EXPORT_SCALE)), depth=32)
    surface.fill(theme.SPACE)
    paint_all(root, Painter(surface, EXPORT_SCALE))
    return surface


def save_export(data: bytes, title: str, suffix: str) -> Path:
    """Write a picture's file among the player's exports, never over another. Raises OSError."""
    path = export_path(file_stem(title), suffix)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(data)
    return real_path(path)


def save_picture(picture: Surface, title: str) -> Path:
    """`save_export` for a picture, as a PNG."""
    return save_export(png_of(picture), title, ".png")
