"""Turning and scaling the map into a picture of a shot."""

import cmath
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from game.battle.ship import Ship
from game.ui.kit.draw import XY, Painter
from game.ui.kit.widgets import Size
from game.ui.views.mapview.camera import toward

_TOUCHING = 0.01  # a distance too small to have a bearing


class MapInPicture(Protocol):
    """How a picture shows the map."""

    def point(self, at: XY) -> XY: ...
    def on_map(self, point: XY) -> XY: ...


class Framing(NamedTuple):
    """The map, turned and scaled into a picture. Points are complex numbers, so `factor` does both."""

    origin: complex
    factor: complex

    def point(self, at: XY) -> XY:
        point = self.origin + self.factor * complex(at[0], -at[1])
        return point.real, point.imag

    def on_map(self, point: XY) -> XY:
        at = (complex(*point) - self.origin) / self.factor
        return at.real, -at.imag

    @property
    def turn(self) -> float:
        """The bearing in the picture of the map's north."""
        return math.degrees(cmath.phase(self.factor))

    @classmethod
    def between(cls, attackers: Sequence[Ship], target: Ship, first: XY, second: XY) -> "Framing":
        """The framing that puts the middle of the attackers at one point, and the target at another."""
        start = sum(complex(ship.position.x, -ship.position.y) for ship in attackers) / len(attackers)
        apart = complex(target.position.x, -target.position.y) - start
        if abs(apart) < _TOUCHING:
            apart = complex(*toward((0, 0), attackers[0].velocity.heading, 1))
        factor = (complex(*second) - complex(*first)) / apart
        return cls(complex(*first) - factor * start, factor)


def magnified(paint: Callable[[Painter, Size], object], zoom: float) -> Callable[[Painter, Size], object]:
    """The same painting, `zoom` times as large, in the same room."""
    return lambda painter, size: paint(
        Painter(painter.surface, painter.scale * zoom, painter.origin), (size[0] / zoom, size[1] / zoom)
    )
