"""What another ship could do this round: where it can end its move, its arcs and its ranges."""

import math
from functools import lru_cache, partial

import pygame
from pygame import Rect, Surface

from game.battle.attack import range_against, ready_guns
from game.content.specs import Battery
from game.explain import words
from game.rules.geometry import ARC_BEARING, ARCS, HALF_ARC, Arc
from game.rules.weapons import Band, Kind, Range
from game.ui.kit import theme
from game.ui.kit.draw import XY, arc_points
from game.ui.views.mapview.camera import Lens, toward
from game.ui.views.mapview.map_frame import MapFrame
from game.ui.views.mapview.move_overlays import curve_of, outline_of
from game.ui.views.mapview.overlays import EnemyReach, Survey
from game.ui.views.mapview.strokes import hairline
from game.ui.views.mapview.tags import legend, legend_size

_BLACK = (0, 0, 0)
_RIM = 2  # design units
# A band is named only if it is at least this deep in the view.
_FLAK = "flak"
_ROOM_FOR_A_NAME = 36


@lru_cache(maxsize=1)
def _baked(enemy: EnemyReach, lens: Lens, scale: float, size: XY) -> tuple[Surface, XY]:
    """All the fans as one shape with one rim, in light on black, and its corner in pixels from the view's."""
    outlines = [[(x * scale, y * scale) for x, y in outline_of(lens, reach)] for reach in enemy.reaches]
    xs, ys = zip(*(point for outline in outlines for point in outline), strict=True)
    rim = round(_RIM * scale)
    area = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(4 * rim, 4 * rim)
    area = area.clip(0, 0, size[0] * scale, size[1] * scale)
    picture = Surface(area.size, depth=32)
    outlines = [[(x - area.x, y - area.y) for x, y in outline] for outline in outlines]
    colour = theme.SIDE_COLOURS[enemy.reaches[0].ship.side]
    for outline in outlines:
        pygame.draw.lines(picture, theme.mix(_BLACK, colour, 0.7), True, outline, 2 * rim)
    for outline in outlines:
        pygame.draw.polygon(picture, theme.mix(_BLACK, colour, 0.13), outline)
    return picture, area.topleft


def draw_enemy_reach(frame: MapFrame, enemy: EnemyReach) -> None:
    painter = frame.painter
    picture, (left, top) = _baked(enemy, frame.lens, painter.scale, frame.area.size)
    corner = painter.origin[0] + left, painter.origin[1] + top
    painter.surface.blit(picture, corner, special_flags=pygame.BLEND_RGB_ADD)


def _span(survey: Survey, arc: Arc) -> tuple[float, float]:
    middle = survey.ship.velocity.heading + ARC_BEARING[arc]
    return middle - HALF_ARC, middle + HALF_ARC


def _guns_in(survey: Survey, arc: Arc) -> list[tuple[int, int]]:
    """The place and the working guns of each battery that bears on an arc, the one whose ranges are drawn first."""
    ship = survey.ship
    guns = [(place, len(ready_guns(ship, place, arc))) for place in survey.batteries]
    return [(place, count) for place, count in guns if count]


def _rings(survey: Survey, arc: Arc) -> list[tuple[int, str]]:
    """The ranges to draw in an arc, each with its name: the first battery's bands, and how far the others reach."""
    batteries = [survey.ship.ship_class.batteries[place] for place, _ in _guns_in(survey, arc)]
    if not batteries:
        return []
    first, *others = batteries
    rings = {_range(survey, each).long: each.name for each in reversed(others) if each.kind is not Kind.TRACTOR}
    if (bands := _range(survey, first)) == first.range:
        rings |= dict(zip(bands[1:], list(Band)[1:], strict=True))
    else:
        rings[bands.long] = _FLAK
    return sorted(rings.items())


def _range(survey: Survey, battery: Battery) -> Range:
    return range_against(battery, survey.against, survey.ship.rules) if survey.against else battery.range


def draw_survey(frame: MapFrame, survey: Survey) -> None:
    painter, lens = frame.painter, frame.lens
    colour = theme.SIDE_COLOURS[survey.ship.side]
    line = theme.mix(theme.SPACE, colour, 0.75)
    centre = lens.point(survey.ship.position)
    horizon = frame.farthest_corner(centre)
    for arc in ARCS:
        start, end = _span(survey, arc)
        rings = _rings(survey, arc)
        for reach, name in rings:
            if reach * lens.zoom < horizon:
                tint = line if isinstance(name, Band) or name == _FLAK else theme.mix(theme.SPACE, colour, 0.4)
                hairline(painter, arc_points(centre, reach * lens.zoom, start, end), tint)
        inner = lens.ring(survey.ship)
        outer = min(horizon, max(inner + 40, rings[-1][0] * lens.zoom if rings else 0))
        for bearing in (start, end):
            hairline(painter, [toward(centre, bearing, inner), toward(centre, bearing, outer)], line)
    if survey.flat_out:
        painter.dashes(curve_of(lens, survey.flat_out, survey.flat_out.speeds[-1]), colour, 1.3, 4, 5)
    if survey.reach:
        outline = outline_of(lens, survey.reach)
        painter.polygon(outline, theme.fade(colour, 0.5 if survey.ship.capital else 0.22))
        painter.lines([*outline, outline[0]], theme.mix(colour, theme.TEXT, 0.6), 1.3)


def label_survey(frame: MapFrame, survey: Survey) -> None:
    ship, lens = survey.ship, frame.lens
    colour = theme.SIDE_COLOURS[ship.side]
    centre, ring = lens.point(ship.position), lens.ring(ship)
    for arc in ARCS:
        guns = [
            f"{ship.ship_class.batteries[place].name} {words.TIMES}{count}" for place, count in _guns_in(survey, arc)
        ]
        if guns or ship.capital:
            lines = f"{arc}: {guns[0] if guns else 'no guns'}", ", ".join(guns[1:3])
            middle = sum(_span(survey, arc)) / 2
            places = [
                toward(centre, middle + off, ring + out) for out in range(60, 400, 35) for off in (0, 15, -15, 30, -30)
            ]
            paint = partial(legend, frame.painter, *lines, colour, backed=True)
            frame.labels.place(("guns", arc), legend_size(*lines), places, paint, cross_lines=True)
    _label_rings(frame, survey)
    if survey.flat_out:
        size, rim = legend_size("flat out", ""), curve_of(lens, survey.flat_out, survey.flat_out.speeds[-1])
        places = [(x, y + up) for x, y in rim[len(rim) // 2 :: 2] for up in (-12, 12)]
        frame.labels.place("flat out", size, places, partial(legend, frame.painter, "flat out", "", colour), True)


def _label_rings(frame: MapFrame, survey: Survey) -> None:
    """Name each range once, wherever on it there is room."""
    centre, zoom = frame.lens.point(survey.ship.position), frame.lens.zoom
    places: dict[tuple[int, str], list[XY]] = {}
    for arc in ARCS:
        start, end = _span(survey, arc)
        for reach, name in _rings(survey, arc):
            if reach * zoom > _ROOM_FOR_A_NAME:
                spots = (toward(centre, start + off, reach * zoom) for off in range(8, round(end - start), 12))
                places.setdefault((reach, name), []).extend(spots)
    for (reach, name), along in places.items():
        text = f"{name} {reach}"
        along.sort(key=partial(math.dist, frame.labels.bounds.center))
        paint = partial(legend, frame.painter, text, "", theme.SIDE_COLOURS[survey.ship.side], backed=True)
        frame.labels.place(("range", reach, name), legend_size(text, ""), along, paint, cross_lines=True)
