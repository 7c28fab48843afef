"""The overlays of firing: range bands, the line of fire and marks on targets."""

import math
from functools import lru_cache, partial

import pygame
from pygame import FRect, Rect, Surface

from game.explain.words import signed, speed_case_name
from game.rules import geometry
from game.rules.geometry import ARC_BEARING, ARCS, HALF_ARC, Arc
from game.rules.relative_speed import RelativeSpeed
from game.rules.terrain import TerrainKind
from game.rules.weapons import RANGE_NUMBER, Band
from game.ui.kit import theme
from game.ui.kit.art.glow import glow
from game.ui.kit.draw import XY, Painter, SurfaceCache, arc_points, text_width
from game.ui.kit.draw.shapes import clear
from game.ui.views.mapview.camera import bearing_in_view, toward
from game.ui.views.mapview.labels import around
from game.ui.views.mapview.map_frame import MapFrame
from game.ui.views.mapview.overlays import Emphasis, FiringArc, LineOfFire, TargetMark
from game.ui.views.mapview.strokes import hairline, wash
from game.ui.views.mapview.tags import BACKING, badge, badge_size, legend, legend_size

_WASH = {Band.POINT_BLANK: 0.17, Band.SHORT: 0.13, Band.MEDIUM: 0.06, Band.LONG: 0.025}
_BLACK = (0, 0, 0)
_brackets = SurfaceCache(megabytes=4)


def _bands(arc: FiringArc) -> list[tuple[Band, int, int]]:
    """Each band with its inner and outer reach, the nearest first."""
    bands = zip(Band, (0, *arc.range[:3]), arc.range, strict=True)
    return [(band, inner, outer) for band, inner, outer in bands if outer > inner]


def _spans(arc: FiringArc) -> list[tuple[float, float]]:
    """The bearings covered, with neighbouring arcs joined."""
    middles = {ARC_BEARING[each] % 360 for each in arc.arcs}
    if len(middles) == len(ARCS):
        return [(0, 360)]
    spans: list[tuple[float, float]] = []
    for first in sorted(middle for middle in middles if (middle - 90) % 360 not in middles):
        last = first
        while (last + 90) % 360 in middles:
            last += 90
        spans.append((arc.ship.velocity.heading + first - HALF_ARC, arc.ship.velocity.heading + last + HALF_ARC))
    return spans


def _shadows(frame: MapFrame, centre: XY, reach: float) -> list[list[XY]]:
    """The outline of each planet with all that it hides from `centre`."""
    outlines = []
    for planet in frame.snapshot.map.terrain:
        middle = frame.lens.point(planet.position)
        radius = planet.radius * frame.lens.zoom
        if planet.kind is TerrainKind.PLANET and radius < (away := math.dist(centre, middle)) < reach + radius:
            bearing = bearing_in_view(centre, middle)
            half = math.degrees(math.asin(radius / away))
            near_side = arc_points(middle, radius, bearing + 90 + half, bearing + 270 - half)
            outlines.append(near_side + arc_points(centre, max(reach, away) + 20, bearing - half, bearing + half))
    return outlines


@lru_cache(maxsize=1)
def _scratch(size: tuple[int, int]) -> Surface:
    return Surface(size, depth=32)


def draw_firing_arc(frame: MapFrame, arc: FiringArc) -> None:
    """Draw the range bands as light on black and add that to the picture, which is quicker than blending."""
    painter = frame.painter
    zoom = frame.lens.zoom
    colour = theme.SIDE_COLOURS[arc.ship.side]
    centre = frame.lens.point(arc.ship.position)
    horizon = frame.farthest_corner(centre) + 20
    reach = min(horizon, arc.range.long * zoom)
    rim = [painter.pixel(point) for span in _spans(arc) for point in arc_points(centre, reach + 4, *span)]
    xs, ys = zip(painter.pixel(centre), *rim, strict=True)
    area = Rect(min(xs) - 4, min(ys) - 4, max(xs) - min(xs) + 8, max(ys) - min(ys) + 8).clip(painter.surface.get_clip())
    if not area:
        return
    light = Painter(_scratch(painter.surface.size), painter.scale, painter.origin)
    light.surface.set_clip(area)
    light.surface.fill(_BLACK)
    line = theme.mix(_BLACK, colour, 0.72)
    for start, end in _spans(arc):
        for band, inner, outer in _bands(arc):
            if inner * zoom < horizon:
                outside = arc_points(centre, min(horizon, outer * zoom), start, end)
                wash(
                    light,
                    outside + arc_points(centre, inner * zoom, end, start),
                    theme.mix(_BLACK, colour, _WASH[band]),
                )
        for band, _, outer in _bands(arc):
            if outer * zoom < horizon:
                dim = band is Band.POINT_BLANK
                _rim(light, centre, outer * zoom, start, end, theme.mix(_BLACK, line, 0.5) if dim else line)
        for bearing in (start, end) if end - start < 360 else ():
            light.lines(
                [toward(centre, bearing, min(reach, frame.lens.ring(arc.ship))), toward(centre, bearing, reach)],
                line,
                1.3,
            )
    for shadow in _shadows(frame, centre, reach):
        wash(light, shadow, _BLACK)
    painter.surface.blit(light.surface, area, area, special_flags=pygame.BLEND_RGB_ADD)


def _rim(painter: Painter, centre: XY, radius: float, start: float, end: float, colour: theme.Colour) -> None:
    painter.arc(centre, radius, start, end, colour, 1.3)
    for bearing in range(round(start) + 5, round(end), 5) if radius > 120 else ():
        hairline(painter, [toward(centre, bearing, radius - inward) for inward in (0, 7)], colour)


def label_bands(frame: MapFrame, arc: FiringArc) -> None:
    centre = frame.lens.point(arc.ship.position)
    zoom = frame.lens.zoom
    spans = _spans(arc)
    for band, inner, outer in _bands(arc):
        lines = f"{band} {'<' if band is Band.POINT_BLANK else '≤'} {outer}", f"difficulty {RANGE_NUMBER[band]}"
        size = legend_size(*lines)
        near = inner * zoom
        far = min(outer * zoom, frame.farthest_corner(centre))
        if far - near < 48:
            continue
        radii = [near + (far - near) * share for share in (0.62, 0.4, 0.8)]
        if far - near > 150:
            radii.append(near + 75)
        shares = (0.8, 0.2, 0.66, 0.34, 0.5, 0.9, 0.1)
        places = [toward(centre, a + (b - a) * share, radius) for a, b in spans for share in shares for radius in radii]
        paint = partial(legend, frame.painter, *lines, theme.SIDE_COLOURS[arc.ship.side])
        frame.labels.place(("band", arc.ship.id, band), size, places, paint)


def _bracket_radius(frame: MapFrame, line: LineOfFire) -> float:
    """How far from the target its struck arc is bracketed: outside the pills, which stand outside a small ring."""
    ring = frame.lens.ring(line.target)
    return ring + (15 if ring > 46 or not line.target.shields.split.total else 29)


def _ends(frame: MapFrame, line: LineOfFire) -> tuple[XY, XY]:
    """A line's ends: at the attacker's hull and the bracket, or at both centres when the ships are too close."""
    start, end = frame.lens.centre(line.attacker), frame.lens.centre(line.target)
    bearing = bearing_in_view(start, end)
    clear = frame.lens.length(line.attacker) * 0.3
    short = _bracket_radius(frame, line)
    if math.dist(start, end) < clear + short + 16:
        return start, end
    return toward(start, bearing, clear), toward(end, bearing, -short)


def _struck(line: LineOfFire) -> Arc:
    return line.target.arc_toward(line.attacker.position)


def _bake_bracket(radius: float, middle: float, scale: float) -> Surface:
    side = round(2 * (radius + 2) * scale)
    centre = radius + 2, radius + 2
    painter = Painter(clear((side, side), theme.TEXT), scale)
    first, last = middle - HALF_ARC + 2, middle + HALF_ARC - 2
    ends = toward(centre, first, radius - 9), toward(centre, last, radius - 9)
    painter.lines([ends[0], *arc_points(centre, radius, first, last), ends[1]], theme.TEXT, 2)
    return painter.surface


def draw_line_of_fire(frame: MapFrame, line: LineOfFire) -> None:
    painter = frame.painter
    start, end = _ends(frame, line)
    bearing = bearing_in_view(start, end)
    side = theme.SIDE_COLOURS[line.attacker.side]
    colour = theme.MUTED if line.blocked else theme.mix(side, theme.TEXT, 0.5)
    if seen := frame.area.clipline(start, toward(end, bearing, -8)):
        if line.blocked:
            painter.dashes(seen, colour, 1.5, 9, 7)
        else:
            halo = theme.mix(theme.SPACE, side, 0.22)
            pygame.draw.line(
                painter.surface, halo, painter.pixel(seen[0]), painter.pixel(seen[1]), round(5 * painter.scale)
            )
            painter.lines(seen, colour, 2)
    painter.arrowhead(end, bearing, colour, 17)
    frame.labels.avoid_line(start, end)
    if not line.blocked:
        centre = frame.lens.centre(line.target)
        radius = _bracket_radius(frame, line)
        key = radius, line.target.velocity.heading + ARC_BEARING[_struck(line)], painter.scale
        bake = partial(_brackets.get, key, partial(_bake_bracket, *key))
        painter.picture(frame.sprites.get(("bracket", line.target.id), key[1], radius * painter.scale, 0, bake), centre)
        glow(painter, end, 16, side, 0.4)


def label_line_of_fire(frame: MapFrame, index: int, line: LineOfFire) -> None:
    painter = frame.painter
    start, end = _ends(frame, line)
    speed = line.relative_speed
    if speed:
        words = f"{speed_case_name(speed, frame.snapshot.rules)} {signed(speed.modifier)}", f"{speed.angle}° apart"
        size = max(text_width(words[0], theme.NAME), text_width(words[1], theme.NOTE)) + 70, 54.0
        paint = partial(_dial_badge, painter, line, speed, words)
    else:
        size = badge_size(line.label)
        paint = partial(badge, painter, line.label, "", theme.MUTED if line.blocked else theme.TEXT)
    seen = frame.labels.bounds.clipline(start, end)
    if seen and (speed or line.label):
        along = [tuple(pygame.Vector2(seen[0]).lerp(seen[1], share)) for share in (0.55, 0.45, 0.65, 0.35, 0.75, 0.25)]
        on_line = [(x, y) for x, y in along] if math.dist(*seen) > size[0] + 90 else []
        beside = around((along[0][0], along[0][1]), 0, size, (14, 50, 90, 140))
        key = "line", index
        if not frame.labels.place(key, size, on_line, paint, cross_lines=True):
            frame.labels.place(key, size, beside, paint)


def label_struck_arc(frame: MapFrame, line: LineOfFire) -> None:
    centre = frame.lens.centre(line.target)
    radius = _bracket_radius(frame, line)
    middle = line.target.velocity.heading + ARC_BEARING[_struck(line)]
    size = legend_size("Struck arc", "")
    places = []
    for bearing in (middle + off for off in (36, -36, 22, -22, 0)):
        x, y = toward(centre, bearing, radius + 6)
        across, down = toward((0, 0), bearing, 1)
        places.append((x + across * size[0] / 2, y + down * size[1]))
    if not line.blocked and radius > 50:
        frame.labels.place(
            ("struck", line.target.id), size, places, partial(legend, frame.painter, "Struck arc", "", theme.TEXT)
        )


def _dial_badge(painter: Painter, line: LineOfFire, speed: RelativeSpeed, words: tuple[str, str], area: FRect) -> None:
    painter.box(area, BACKING, theme.SECONDARY, radius=7)
    painter.text(words[0], (area.left + 57, area.top + 18), theme.NAME.sized(15))
    painter.text(words[1], (area.left + 57, area.top + 38), theme.NOTE.tint(theme.SECONDARY))
    hub = area.left + 28, area.centery
    heading = line.attacker.velocity.heading
    if speed.angle:
        painter.arc(
            hub, 9, heading, heading + geometry.turn_between(heading, line.target.velocity.heading), theme.TEXT, 1.2
        )
    for ship, length in ((line.attacker, 22), (line.target, 22 if speed.angle > 20 else 14)):
        colour = theme.SIDE_COLOURS[ship.side]
        bearing = ship.velocity.heading
        painter.lines([hub, toward(hub, bearing, length - 5)], colour, 2)
        painter.arrowhead(toward(hub, bearing, length), bearing, colour, 9)


def draw_target_mark(frame: MapFrame, mark: TargetMark) -> None:
    marker = frame.markers.get(mark.ship.id)
    if not marker or marker.emphasis is Emphasis.TARGET:
        return
    painter = frame.painter
    half = round((marker.length * (0.42 if frame.crowded else 0.5) + 4) * painter.scale)
    arm = round(min(12 * painter.scale, half * 0.45))
    thick = round((2 if half > 30 * painter.scale else 1) * painter.scale)
    corners = Rect(0, 0, 2 * half, 2 * half).move_to(center=painter.pixel(marker.point))
    for width, height in ((arm, thick), (thick, arm)):
        for x in (corners.left, corners.right - width):
            for y in (corners.top, corners.bottom - height):
                pygame.draw.rect(painter.surface, theme.TEXT, (x, y, width, height))
