"""Small drawn marks, for what the typeface lacks. Each is described on a 16 by 16 grid."""

from typing import NamedTuple

import pygame
from pygame import Surface

from game.ui.kit.draw.cache import SurfaceCache
from game.ui.kit.draw.shapes import OVERSAMPLE, XY, arc_points, clear, ribbon
from game.ui.kit.theme import Colour


class Mark(NamedTuple):
    """A filled outline or, given a width, a line with round ends. One that erases cuts a hole."""

    points: list[XY]
    width: float = 0
    erases: bool = False


def _fill(*numbers: float) -> Mark:
    return Mark(list(zip(numbers[::2], numbers[1::2], strict=True)))


def _line(*numbers: float, width: float = 1.8) -> Mark:
    return Mark(_fill(*numbers).points, width)


def _disc(x: float, y: float, radius: float) -> Mark:
    return Mark([(x, y)], 2 * radius)


def _ring(x: float, y: float, radius: float, width: float = 1.6, start: float = 0, end: float = 360) -> Mark:
    return Mark(arc_points((x, y), radius, start, end), width)


def _hole(mark: Mark) -> Mark:
    return mark._replace(erases=True)


def _slashes(count: int) -> list[Mark]:
    lefts = (4.6 + 4.4 * (index - (count - 1) / 2) for index in range(count))
    return [_fill(x + 4, 2, x + 6.8, 2, x + 2.8, 14, x, 14) for x in lefts]


def _mirrored(marks: list[Mark]) -> list[Mark]:
    return [mark._replace(points=[(16 - x, y) for x, y in mark.points]) for mark in marks]


def _four_ways(name: str, right: list[Mark]) -> dict[str, list[Mark]]:
    return {
        f"{name}-right": right,
        f"{name}-left": _mirrored(right),
        f"{name}-down": [mark._replace(points=[(y, x) for x, y in mark.points]) for mark in right],
        f"{name}-up": [mark._replace(points=[(y, 16 - x) for x, y in mark.points]) for mark in right],
    }


_BOLT = _fill(10.5, 0.8, 3, 9.2, 7.2, 9.2, 5.5, 15.2, 13, 6.6, 8.8, 6.6)
_LEFT_BOLT = Mark([(x - 2.6, y) for x, y in _BOLT.points])
_STEP = [_fill(3, 3, 11, 8, 3, 13), _line(12.5, 3.6, 12.5, 12.4)]
_UNDO = [_line(6, 2.5, 2.5, 6, 6, 9.5), _line(3, 6, 10, 6), _ring(10, 9.7, 3.7, 1.8, 0, 180), _line(10, 13.4, 7, 13.4)]

GLYPHS: dict[str, list[Mark]] = {
    "diamond": [_fill(8, 1, 15, 8, 8, 15, 1, 8)],
    "ring": [_ring(8, 8, 4.9, 2.6)],
    "none": [_line(3.5, 8, 12.5, 8, width=2.2)],
    "shields": [_fill(8, 1.2, 13.8, 3.4, 13.6, 8.4, 12.4, 11.2, 8, 15, 3.6, 11.2, 2.4, 8.4, 2.2, 3.4)],
    "ionized": [_BOLT],
    "light": _slashes(1),
    "heavy": _slashes(2),
    "severe": _slashes(3),
    "destroyed": [_line(3.5, 3.5, 12.5, 12.5, width=2.6), _line(12.5, 3.5, 3.5, 12.5, width=2.6)],
    "guns": [_line(6, 2, 6, 8), _line(10, 2, 10, 8), _fill(4, 7, 12, 7, 13.5, 9, 13.5, 14.5, 2.5, 14.5, 2.5, 9)],
    "held": [_line(5, 2.5, 2, 2.5, 2, 13.5, 5, 13.5), _line(11, 2.5, 14, 2.5, 14, 13.5, 11, 13.5), _disc(8, 8, 2.8)],
    **{
        f"ion-{count}": [_LEFT_BOLT, *(_disc(13.5, 8 + 3.8 * (dot - (count - 1) / 2), 1.5) for dot in range(count))]
        for count in range(1, 5)
    },
    "ion-dead": [_BOLT, _hole(_line(2, 2, 14, 14, width=3.6)), _line(2, 2, 14, 14)],
    "tick": [_line(2.8, 8.6, 6.4, 12, 13.2, 4.2, width=2.2)],
    "close": [_line(4, 4, 12, 12), _line(12, 4, 4, 12)],
    "plus": [_line(3.5, 8, 12.5, 8), _line(8, 3.5, 8, 12.5)],
    "minus": [_line(3.5, 8, 12.5, 8)],
    "dot": [_disc(8, 8, 3.5)],
    **_four_ways("chevron", [_line(6, 3, 11, 8, 6, 13, width=2)]),
    **_four_ways("arrow", [_line(2, 8, 13.5, 8, width=1.6), _line(9.5, 4, 13.7, 8, 9.5, 12, width=1.6)]),
    **_four_ways("triangle", [_fill(4, 2, 14, 8, 4, 14)]),
    "menu": [_line(1.5, y, 14.5, y, width=1.5) for y in (3, 8, 13)],
    "play": [_fill(4, 2, 14, 8, 4, 14)],
    "pause": [_line(5, 3.5, 5, 12.5, width=3), _line(11, 3.5, 11, 12.5, width=3)],
    "step": _STEP,
    "step-back": _mirrored(_STEP),
    "undo": _UNDO,
    "redo": _mirrored(_UNDO),
    "warning": [_fill(8, 1, 15.6, 14.6, 0.4, 14.6), _hole(_line(8, 6, 8, 9.6)), _hole(_disc(8, 12.3, 1.1))],
    "info": [_disc(8, 8, 7), _hole(_line(8, 7.6, 8, 11.8)), _hole(_disc(8, 4.6, 1.1))],
    "search": [_ring(6.8, 6.8, 4.4), _line(10.2, 10.2, 14, 14)],
    "target": [
        _ring(8, 8, 5, 1.4),
        _line(8, 1, 8, 15, width=1.4),
        _line(1, 8, 15, 8, width=1.4),
        _hole(_disc(8, 8, 2)),
    ],
    "star": [Mark([arc_points((8, 8.6), 3.2 if n % 2 else 7.6, n * 36, n * 36)[0] for n in range(10)])],
    "person": [_disc(8, 4.6, 3.2), Mark(arc_points((8, 15), 6.2, -90, 90))],
    "people": [
        _disc(11.4, 5.4, 2.4),
        Mark(arc_points((11.4, 13.6), 4.6, -90, 90)),
        _hole(_disc(5.6, 14, 6.2)),
        _disc(5.4, 4.8, 2.8),
        Mark(arc_points((5.4, 14), 5.2, -90, 90)),
    ],
    "book": [
        _fill(1, 2.5, 4.5, 2.5, 7.3, 4, 7.3, 14, 4.5, 12.6, 1, 12.6),
        _fill(15, 2.5, 11.5, 2.5, 8.7, 4, 8.7, 14, 11.5, 12.6, 15, 12.6),
    ],
    "flask": [
        _line(5.5, 1.8, 10.5, 1.8, width=1.5),
        _fill(6.2, 2, 9.8, 2, 9.8, 6.4, 14.4, 13.6, 13.6, 15, 2.4, 15, 1.6, 13.6, 6.2, 6.4),
    ],
    "stairs": [_fill(1, 14.5, 1, 10.5, 5.6, 10.5, 5.6, 6.3, 10.2, 6.3, 10.2, 2, 15, 2, 15, 14.5)],
    "ship": [_fill(8, 0.6, 14, 15, 8, 12, 2, 15)],
    "flag": [_line(3, 1.8, 3, 14.4, width=1.6), _fill(3, 2, 14.5, 2, 11.5, 5.8, 14.5, 9.6, 3, 9.6)],
    "spanner": [_line(3, 13, 10, 6, width=3), _disc(11, 5, 4.2), _hole(_line(11.2, 4.8, 15, 1, width=3))],
    "jump": [_line(3, 8, 8, 3, 13, 8), _line(3, 13.5, 8, 8.5, 13, 13.5)],
    "weave": [_line(1.5, 11.5, 5.5, 4.5, 10.5, 11.5, 14.5, 4.5, width=2)],
    "folder": [_fill(1, 2.6, 6, 2.6, 7.8, 4.6, 15, 4.6, 15, 13.6, 1, 13.6)],
    "sliders": [
        *(_line(1.5, y, 14.5, y, width=1.4) for y in (3, 8, 13)),
        _disc(11, 3, 2),
        _disc(5, 8, 2),
        _disc(9.5, 13, 2),
    ],
    "computer": [_line(2, 3, 14, 3, 14, 11, 2, 11, 2, 3, width=1.6), _line(5, 14, 11, 14, width=1.6)],
}

_CORNERS = [(4.3, 4.3), (11.7, 11.7), (11.7, 4.3), (4.3, 11.7), (4.3, 8.0), (11.7, 8.0)]
GLYPHS |= {
    f"pips-{face}": [_disc(x, y, 1.5) for x, y in _CORNERS[: face // 2 * 2] + [(8.0, 8.0)] * (face % 2)]
    for face in range(1, 7)
}

_sprites = SurfaceCache(megabytes=4)


def glyph(name: str, pixels: int, colour: Colour) -> Surface:
    """The glyph as a cached square picture. Never draw on the result."""
    return _sprites.get((name, pixels, colour), lambda: _bake(GLYPHS[name], max(1, pixels), colour))


def _bake(marks: list[Mark], pixels: int, colour: Colour) -> Surface:
    large = clear((pixels * OVERSAMPLE, pixels * OVERSAMPLE), colour)
    unit = large.width / 16
    for mark in marks:
        ink = (*colour[:3], 0) if mark.erases else colour
        points = [(x * unit, y * unit) for x, y in mark.points]
        for outline in ribbon(points, mark.width * unit - 1) if mark.width else [points]:
            pygame.draw.polygon(large, ink, outline)
        if mark.width:
            for point in points:
                pygame.draw.circle(large, ink, point, mark.width * unit / 2)
    return pygame.transform.smoothscale(large, (pixels, pixels))
