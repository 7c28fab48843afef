"""What lies under the ships: sky, grid marks, the map's edge, terrain and the scale bar."""

import math
from functools import partial

from pygame import FRect

from game.content.specs import Goal
from game.explain.words import count
from game.rules.geometry import Edge
from game.rules.terrain import Terrain, TerrainKind
from game.ui.kit import theme
from game.ui.kit.art import draw_sky
from game.ui.kit.art.terrain import draw_asteroids, draw_planet
from game.ui.kit.draw import XY, glyphs, text_width
from game.ui.views.mapview.camera import toward
from game.ui.views.mapview.map_frame import MapFrame
from game.ui.views.mapview.tags import legend, legend_size

_GRID = (58, 70, 96)
_EDGE = (74, 92, 128)
_DUST = (150, 132, 112)


def round_units(at_least: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50... that is this large."""
    decade: int = 10 ** max(0, math.floor(math.log10(at_least)))
    return next(step * decade for step in (1, 2, 5, 10) if step * decade >= at_least)


def draw_ground(frame: MapFrame) -> None:
    lens = frame.lens
    x, y = lens.on_map(frame.area.center)
    draw_sky(frame.painter, frame.area, (x * 14, -y * 14))
    _grid(frame)
    for index, circle in enumerate(frame.snapshot.map.terrain):
        centre = lens.point(circle.position)
        radius = circle.radius * lens.zoom
        if not frame.area.inflate(2.2 * radius, 2.2 * radius).collidepoint(centre):
            continue
        if circle.kind is TerrainKind.PLANET:
            draw_planet(frame.painter, centre, radius, index + round(circle.radius))
        else:
            draw_asteroids(frame.painter, centre, radius, index, min(220, 24 + round(circle.radius**2 * 0.55)))
            _dotted_circle(frame, centre, radius)
    for edge, (start, end) in _edges(frame).items():
        sides = _escaping_by(frame, edge)
        if seen := frame.area.clipline(start, end):
            frame.painter.line(*seen, theme.SIDE_COLOURS[sides[0]] if sides else _EDGE, 3 if sides else 1)


def _grid(frame: MapFrame) -> None:
    lens = frame.lens
    painter = frame.painter
    width, height = frame.snapshot.map.size
    step = round_units(110 / lens.zoom)
    west, north = lens.on_map(frame.area.topleft)
    east, south = lens.on_map(frame.area.bottomright)
    cross = glyphs.glyph("plus", round(13 * painter.scale), _GRID)
    for x in range(max(1, math.ceil(west / step)) * step, math.ceil(min(width, east)), step):
        for y in range(max(1, math.ceil(south / step)) * step, math.ceil(min(height, north)), step):
            painter.picture(cross, lens.point((x, y)))


def _dotted_circle(frame: MapFrame, centre: XY, radius: float) -> None:
    dots = min(240, max(16, round(radius / 2)))
    dot = glyphs.glyph("dot", round(6 * frame.painter.scale), _DUST)
    for index in range(dots):
        frame.painter.picture(dot, toward(centre, 360 * index / dots, radius))


def _edges(frame: MapFrame) -> dict[Edge, tuple[XY, XY]]:
    left, bottom = frame.lens.point((0, 0))
    right, top = frame.lens.point(frame.snapshot.map.size)
    return {
        Edge.NORTH: ((left, top), (right, top)),
        Edge.EAST: ((right, top), (right, bottom)),
        Edge.SOUTH: ((left, bottom), (right, bottom)),
        Edge.WEST: ((left, top), (left, bottom)),
    }


def _escaping_by(frame: MapFrame, edge: Edge) -> list[int]:
    goals = enumerate(side.objective for side in frame.snapshot.map.sides)
    return [side for side, goal in goals if goal and goal.goal is Goal.ESCAPE and goal.edge is edge]


def label_scale(frame: MapFrame) -> None:
    units = round_units(55 / frame.lens.zoom)
    length = units * frame.lens.zoom
    words = count(units, "unit")
    painter = frame.painter

    def paint(area: FRect) -> None:
        left = area.left
        y = area.centery + 3
        painter.line((left, y), (left + length, y), theme.MUTED)
        for x in (left, left + length):
            painter.line((x, y - 6), (x, y + 0.5), theme.MUTED)
        painter.text(words, (left + length + 9, area.centery), theme.NOTE)

    width = length + 9 + text_width(words, theme.NOTE)
    corner = frame.labels.bounds.topleft
    places = [(corner[0] + 20 + width / 2, corner[1] + down) for down in (28, 70, 112)]
    frame.labels.place("scale", (width, 18), places, paint, cross_lines=True)


def label_ground(frame: MapFrame) -> None:
    for index, circle in enumerate(frame.snapshot.map.terrain):
        _label_terrain(frame, index, circle)
    for edge, ends in _edges(frame).items():
        if seen := frame.labels.bounds.clipline(*ends):
            _label_edge(frame, edge, *seen)


def _label_terrain(frame: MapFrame, index: int, circle: Terrain) -> None:
    if circle.kind is TerrainKind.PLANET:
        lines = circle.name or "Planet", "blocks shots"
    else:
        lines = circle.name or "Asteroids", f"piloting {circle.difficulty} · cover +{frame.snapshot.rules.cover}"
    centre = frame.lens.point(circle.position)
    radius = circle.radius * frame.lens.zoom
    size = legend_size(*lines)
    reaches = (0, radius * 0.5, radius * 0.78) if radius > 60 else (radius + 24,)
    places = [toward(centre, bearing, reach) for reach in reaches for bearing in range(180, 540, 45)]
    paint = partial(legend, frame.painter, *lines, theme.SECONDARY, backed=circle.kind is TerrainKind.ASTEROIDS)
    frame.labels.place(("terrain", index), size, places, paint)


def _label_edge(frame: MapFrame, edge: Edge, start: XY, end: XY) -> None:
    sides = _escaping_by(frame, edge)
    lines = ("Escape edge", f"for {frame.snapshot.map.sides[sides[0]].name}") if sides else ("Map edge", "")
    size = legend_size(*lines)
    across, down = {Edge.NORTH: (0, -1), Edge.EAST: (1, 0), Edge.SOUTH: (0, 1), Edge.WEST: (-1, 0)}[edge]
    places = [
        (
            start[0] + (end[0] - start[0]) * share + way * across * (size[0] / 2 + 8),
            start[1] + (end[1] - start[1]) * share + way * down * (size[1] / 2 + 5),
        )
        for way in (1, -1)
        for share in (0.5, 0.3, 0.7)
    ]
    colour = theme.SIDE_COLOURS[sides[0]] if sides else theme.mix(_EDGE, theme.MUTED, 0.6)
    frame.labels.place(edge, size, places, partial(legend, frame.painter, *lines, colour))
