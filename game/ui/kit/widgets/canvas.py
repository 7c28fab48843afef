"""Room for painting of one's own."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Unpack

import pygame
from pygame import Surface

from game.ui.kit.draw import XY, Painter, SurfaceCache
from game.ui.kit.widgets.base import Common, Pointer, Widget

Size = tuple[float, float]

_fitted = SurfaceCache(megabytes=16)


@dataclass
class _Kept:
    """A canvas's picture, and the version that it shows."""

    version: Hashable = None
    picture: Surface | None = None


class Canvas(Widget):
    """Room that calls `paint(painter, (width, height))`, with (0, 0) at its top left. Give it a size or `grow`.

    A `live` one is painted at every frame. Any other is painted at each rebuild or, given a hashable `version`,
    only when that changes. The scene is rebuilt after each callback unless the callback returns False, which is
    the cheap way to pan a live map. `on_key` returns whether it used the key. `tip_at` gives the tooltip for a point.
    An `opaque` one paints all of its pixels, so nothing need be cleared under it.
    """

    stretches = True

    def __init__(
        self,
        paint: Callable[[Painter, Size], object],
        *,
        live: bool = False,
        opaque: bool = False,
        version: Hashable = None,
        on_pointer: Callable[[Pointer], object] | None = None,
        on_wheel: Callable[[Pointer], object] | None = None,
        on_hover: Callable[[XY | None], object] | None = None,
        on_key: Callable[[str], bool] | None = None,
        tip_at: Callable[[XY], str | None] | None = None,
        **common: Unpack[Common],
    ) -> None:
        super().__init__(**common)
        self._paint = paint
        self.live = live
        self._version = version
        self._on_pointer = on_pointer
        self._on_wheel = on_wheel
        self._on_hover = on_hover
        self.opaque = opaque
        self._on_key = on_key
        self._tip_at = tip_at
        self.interactive = bool(on_pointer or on_hover)
        self.solid = bool(on_wheel or tip_at)
        self.focusable = self.keeps_focus = on_key is not None

    def paint(self, painter: Painter) -> None:
        size = self.rect.width, self.rect.height
        if min(size) < 1:
            return
        if self._version is None:
            with painter.clipped(self.rect):
                self._paint(painter.moved(*self.rect.topleft), size)
            return
        kept = self.remember(_Kept)
        area = painter.pixels(self.rect)
        version = self._version, size, painter.scale
        if kept.picture is None or kept.version != version:
            kept.picture = Surface(area.size, pygame.SRCALPHA)
            kept.version = version
            self._paint(Painter(kept.picture, painter.scale), size)
        painter.surface.blit(kept.picture, area)

    def _after(self, result: object) -> None:
        if result is False:
            self.tree.host.redraw()
        else:
            self.tree.host.refresh()

    def tooltip(self, pos: XY | None) -> str | None:
        return self._tip_at(pos) if self._tip_at and pos else self.tip

    def pointer(self, event: Pointer) -> None:
        if self._on_pointer:
            self._after(self._on_pointer(event))

    def hover(self, pos: XY | None) -> None:
        if self._on_hover:
            self._after(self._on_hover(pos))

    def wheel(self, event: Pointer) -> bool:
        if self._on_wheel:
            self._after(self._on_wheel(event))
        return self._on_wheel is not None

    def press_key(self, key: str, repeated: bool) -> bool:
        if repeated and key.endswith(("Enter", "Space")):
            return False
        used = self._on_key is not None and self._on_key(key)
        if used:
            self.tree.host.refresh()
        return used


class Picture(Widget):
    """A surface, fitted into its room and centred. Pass the same surface at each rebuild."""

    def __init__(self, image: Surface, **common: Unpack[Common]) -> None:
        super().__init__(**common)
        self.image = image

    def measure_width(self) -> tuple[float, float]:
        return 0, self.image.width * (self.height / max(1, self.image.height) if self.height else 1)

    def measure_height(self, width: float) -> tuple[float, float]:
        return 0, self.image.height * min(1, width / max(1, self.image.width))

    def paint(self, painter: Painter) -> None:
        size = self.image.get_rect().fit(painter.pixels(self.rect)).size
        if min(size) > 0:
            fitted = _fitted.get((self.image, size), lambda: pygame.transform.smoothscale(self.image, size))
            painter.picture(fitted, self.rect.center)
