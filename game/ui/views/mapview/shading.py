"""The shading of a fan: lighter where the ship would do more harm, and barred where it would take more."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

import pygame
from pygame import FRect, Rect, Surface

from game.rules import geometry
from game.ui.kit import theme
from game.ui.kit.draw import XY, Painter
from game.ui.views.mapview.camera import Lens
from game.ui.views.mapview.map_frame import MapFrame
from game.ui.views.mapview.overlays import Shading
from game.ui.views.mapview.tiller import tiller_of

# By level: how much of the side's colour a cell has, and how much of it the bars cover.
_LIGHT = (0.3, 0.48, 0.7, 0.96)
_BARRED = (0, 0.2, 0.45)
GIVE_LEVELS, TAKE_LEVELS = len(_LIGHT), len(_BARRED)
_BAR = theme.rgb(0x12020A)
_BAR_PITCH = 9
_OPACITY = 0.8
_OVER_HULLS = 0.5
_CLEAR = (0, 0, 0, 0)

Outlines = Sequence[Sequence[XY]]


def _paint(picture: Surface, side: int, give: Sequence[Outlines], take: Sequence[Outlines], scale: float) -> None:
    """Fill each level's outlines, which are in the picture's pixels."""
    for share, outlines in zip(_LIGHT, give, strict=True):
        colour = theme.fade(theme.mix(theme.SPACE, theme.SIDE_COLOURS[side], share), _OPACITY)
        for outline in outlines:
            pygame.draw.polygon(picture, colour, outline)
    pitch = round(_BAR_PITCH * scale)
    for share, outlines in zip(_BARRED, take, strict=True):
        if share and outlines:
            bars = Surface(picture.size, pygame.SRCALPHA)
            for outline in outlines:
                pygame.draw.polygon(bars, _BAR, outline)
            gap = pitch - round(pitch * share)
            for x in range(-bars.height, bars.width + pitch, pitch):
                pygame.draw.line(bars, _CLEAR, (x, bars.height + 1), (x + bars.height, -2), gap)
            picture.blit(bars)


def paint_swatch(painter: Painter, size: XY, side: int, give: int, take: int) -> None:
    """One cell's look, for a legend."""
    area = painter.pixels((0, 0, *size))
    picture = Surface(area.size, pygame.SRCALPHA)
    whole = [(0, 0), (area.width, 0), area.size, (0, area.height)]
    gives = [[whole] if level == give else [] for level in range(GIVE_LEVELS)]
    takes = [[whole] if level == take else [] for level in range(TAKE_LEVELS)]
    _paint(picture, side, gives, takes, painter.scale)
    painter.surface.blit(picture, area)


def _placer(lens: Lens, shading: Shading) -> Callable[[float, float], XY]:
    """What gives the point of the view for a turn and a speed: on the tiller if there is one, or else on the map."""
    ship = shading.reach.ship
    if tiller := tiller_of(lens, shading.reach):
        return tiller.handle
    return lambda turn, speed: lens.point(geometry.along_arc(ship.position, ship.velocity.heading, turn, speed))


def _edges(middles: Sequence[int], margin: float) -> list[float]:
    between = [(one + other) / 2 for one, other in pairwise(middles)]
    return [middles[0] - margin, *between, middles[-1] + margin]


def _outlines(corners: Sequence[Sequence[XY]], cells: Sequence[Sequence[int | None]], levels: int) -> list[Outlines]:
    """For each level, the outline of every run of cells that have it."""
    outlines: list[list[list[XY]]] = [[] for _ in range(levels)]
    for inner, outer, row in zip(corners, corners[1:], cells, strict=False):
        start = 0
        for level, run in groupby(row):
            end = start + len(list(run))
            if level is not None:
                outlines[level].append([*inner[start : end + 1], *reversed(outer[start : end + 1])])
            start = end
    return list(outlines)


@lru_cache(maxsize=1)
def _baked(shading: Shading, lens: Lens, scale: float, size: XY) -> tuple[Surface, XY]:
    """The part of the shading that is in a view of this size, and its corner in pixels from the view's."""
    place = _placer(lens, shading)
    turns = _edges(shading.turns, 0 if shading.reach.turn_limit else 2)
    points = [[place(turn, max(0, speed)) for turn in turns] for speed in _edges(shading.speeds, 0.5)]
    xs, ys = zip(*(point for row in points for point in row), strict=True)
    seen = FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).clip((0, 0), size)
    area = Rect([round(side * scale) for side in seen])
    corners = [[(x * scale - area.x, y * scale - area.y) for x, y in row] for row in points]
    picture = Surface(area.size, pygame.SRCALPHA)
    give, take = _outlines(corners, shading.give, GIVE_LEVELS), _outlines(corners, shading.take, TAKE_LEVELS)
    _paint(picture, shading.reach.ship.side, give, take, scale)
    return picture, area.topleft


def draw_shading(frame: MapFrame, shading: Shading, over_hulls: bool = False) -> None:
    """It is drawn under the hulls and again faintly over them, so that neither hides the other."""
    painter = frame.painter
    picture, (left, top) = _baked(shading, frame.lens, painter.scale, frame.area.size)
    picture.set_alpha(round(255 * _OVER_HULLS) if over_hulls else 255)
    painter.surface.blit(picture, (painter.origin[0] + left, painter.origin[1] + top))


def draw_star(frame: MapFrame, shading: Shading) -> None:
    if shading.best:
        point = _placer(frame.lens, shading)(*shading.best)
        frame.painter.circle(point, 10, theme.INK, theme.TEXT)
        frame.painter.glyph("star", point, 14, theme.TEXT)
        frame.labels.keep_off_hull(point, 20, 20)
