"""Marks at the edge of the view for the ships that are out of sight. A click on one is a click on its ship."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

import pygame
from pygame import FRect, Surface

from game.battle.ship import Ship
from game.ui.kit import theme
from game.ui.kit.draw import XY, Painter, SurfaceCache, text_width
from game.ui.views.mapview.camera import bearing_in_view, toward
from game.ui.views.mapview.map_frame import MapFrame
from game.ui.views.mapview.plates import PlateKey
from game.ui.views.mapview.tags import BACKING

_HEIGHT = 22
_BARE_WIDTH = 38  # of a mark with only its arrow and emblem
_WIDEST_NAME = 120
_MOST_NAMED = 8
_MOST_MARKS = 20
_MARGIN = 5
_SLIDES = (0, 26, -26, 52, -52, 90, -90, 140, -140)
_INWARD = (0, 50, 120)
_ARROW_STEP = 15  # degrees
_pictures = SurfaceCache(megabytes=2)


def out_of_sight(frame: MapFrame, covered: Sequence[FRect]) -> list[list[Ship]]:
    """The ships that are off the view or under a panel, by group, the nearest first."""
    groups: dict[tuple[int, str | int], list[Ship]] = {}
    for ship in frame.snapshot.present:
        centre = frame.lens.centre(ship)
        if not frame.area.collidepoint(centre) or FRect(centre, (1, 1)).collidelist(covered) >= 0:
            groups.setdefault((ship.side, ship.identity.group or ship.id), []).append(ship)
    middle = frame.lens.on_map(frame.labels.bounds.center)
    return sorted(groups.values(), key=lambda ships: math.dist(ships[0].position, middle))


def label_the_edge(frame: MapFrame, groups: list[list[Ship]]) -> None:
    """Mark each group that is out of sight. The nearest are named, where there is room."""
    if frame.staging.poses:
        return
    middle = frame.labels.bounds.center
    for index, ships in enumerate(groups[:_MOST_MARKS]):
        first = ships[0]
        name = first.name if len(ships) == 1 else f"{first.identity.group} ×{len(ships)}"
        centre = frame.lens.centre(first)
        key = PlateKey(tuple(ship.id for ship in ships), at_the_edge=True)
        for words in (name, "") if index < _MOST_NAMED else ("",):
            size = _width(words), _HEIGHT
            room = frame.labels.bounds.inflate(-size[0] - 2 * _MARGIN, -size[1] - 2 * _MARGIN)
            crossing = room.clipline(middle, centre)
            if not crossing:
                break
            paint = partial(_paint, frame.painter, words, first.side, centre)
            if frame.labels.place(key, size, _along_the_edge(room, crossing[1]), paint, cross_lines=True):
                break


def _along_the_edge(room: FRect, start: XY) -> Iterator[XY]:
    """Places along the edge from a point of it, and then further in, past any panel that stands there."""
    on_a_side = min(start[0] - room.left, room.right - start[0]) < min(start[1] - room.top, room.bottom - start[1])
    for inward in _INWARD:
        x, y = toward(start, bearing_in_view(start, room.center), inward)
        for slide in _SLIDES:
            yield (x, y + slide) if on_a_side else (x + 2 * slide, y)


def _width(name: str) -> float:
    return _BARE_WIDTH + (min(_WIDEST_NAME, text_width(name, theme.SMALL)) + 5 if name else 0)


def _paint(painter: Painter, name: str, side: int, ship: XY, area: FRect) -> None:
    painter.picture(_pictures.get((name, side, painter.scale), partial(_bake, name, side, painter.scale)), area.center)
    bearing = round(bearing_in_view(area.center, ship) / _ARROW_STEP) * _ARROW_STEP
    painter.picture(_arrow(bearing, side, painter.scale), (area.left + 12, area.centery))


def _bake(name: str, side: int, scale: float) -> Surface:
    width, middle = _width(name), _HEIGHT / 2
    painter = Painter(Surface((round(width * scale), round(_HEIGHT * scale)), pygame.SRCALPHA), scale)
    painter.pill((0, 0, width, _HEIGHT), BACKING, theme.HAIRLINE)
    painter.emblem(side, (27, middle), 11)
    painter.text(name, (36, middle), theme.SMALL, fit=_WIDEST_NAME)
    return painter.surface


@lru_cache(maxsize=128)
def _arrow(bearing: int, side: int, scale: float) -> Surface:
    painter = Painter(Surface((round(_HEIGHT * scale),) * 2, pygame.SRCALPHA), scale)
    painter.arrowhead(toward((_HEIGHT / 2, _HEIGHT / 2), bearing, 7), bearing, theme.SIDE_COLOURS[side], 14)
    return painter.surface
