"""Shield rings with their numbers, and speed vectors."""

import math
from functools import cache, partial

import pygame
from pygame import FRect, Surface

from game.rules.geometry import ARC_BEARING, ARCS, HALF_ARC
from game.rules.shields import Split, unmasked
from game.ui.kit import theme
from game.ui.kit.draw import XY, Painter, SurfaceCache, arc_points, glyphs, text_width
from game.ui.views.mapview.camera import toward
from game.ui.views.mapview.map_frame import MapFrame, Marker
from game.ui.views.mapview.strokes import hairline
from game.ui.views.mapview.tags import BACKING

_SPREAD = HALF_ARC - 3
_FADE_STEPS = 7
_FAINT = theme.mix(theme.SPACE, theme.SHIELDS, 0.7)
_pictures = SurfaceCache(megabytes=6)


def _bake_ring(split: Split, radius: float, heading: int, scale: float) -> Surface:
    half = math.ceil((radius + 6) * scale)
    ring = Surface((2 * half, 2 * half), pygame.SRCALPHA)
    middle = half, half
    ring.fill(theme.fade(theme.SHIELDS, 0))
    dot = glyphs.glyph("dot", round(4.6 * scale), theme.fade(theme.MUTED, 0.8))
    for arc in ARCS:
        start, end = heading + ARC_BEARING[arc] - _SPREAD, heading + ARC_BEARING[arc] + _SPREAD
        if not split.at(arc):
            dots = max(4, round(radius / 5.5))
            for index in range(dots + 1):
                Painter(ring).picture(dot, toward(middle, start + (end - start) * index / dots, radius * scale))
            continue
        thickness = min(9, 2 + split.at(arc) * 0.24) * min(1, 0.35 + radius / 130) * scale
        rim = radius * scale
        depth = min(0.24, 0.1 + split.at(arc) * 0.006) * radius * scale
        outside = arc_points(middle, rim + thickness / 2, start, end)
        for step in range(_FADE_STEPS):
            inside = arc_points(middle, rim - depth * (1 - step / _FADE_STEPS), end, start)
            strength = 0.26 * ((step + 1) / _FADE_STEPS) ** 2
            pygame.draw.polygon(ring, theme.fade(theme.SHIELDS, strength), outside + inside)
        band = outside + arc_points(middle, rim - thickness / 2 + 1, end, start)
        pygame.draw.aalines(ring, theme.SHIELDS, True, band)
        pygame.draw.polygon(ring, theme.SHIELDS, [(round(x), round(y)) for x, y in band])
    return ring


def ring_picture(split: Split, radius: float, heading: float, scale: float) -> Surface:
    """Four arcs, thicker with more points; an empty one is dotted. Never draw on the result."""
    key = split, radius, round(heading), scale
    return _pictures.get(key, partial(_bake_ring, *key))


def draw_ring(frame: MapFrame, thing: object, centre: XY, radius: float, heading: float, split: Split) -> None:
    scale = frame.painter.scale
    bake = partial(ring_picture, split, radius, heading, scale)
    frame.painter.picture(frame.sprites.get(("ring", thing), split, radius * scale, round(heading), bake), centre)


@cache
def _unit_arc(middle: int) -> list[XY]:
    return [toward((0, 0), middle + _SPREAD * step / 4, 1) for step in range(-4, 5)]


def draw_thin_ring(painter: Painter, marker: Marker) -> None:
    """Draw only which arcs have shields, for a ship in a crowd."""
    x, y = marker.point
    radius = marker.ring * 0.9
    for arc, points in zip(ARCS, marker.ship.shields.split, strict=True):
        if points:
            middle = marker.heading + ARC_BEARING[arc]
            hairline(
                painter,
                [(x + across * radius, y + down * radius) for across, down in _unit_arc(round(middle) % 360)],
                _FAINT,
            )


def _pill(painter: Painter, words: str, colour: theme.Colour, area: FRect) -> None:
    def bake() -> Surface:
        pill = Painter(
            Surface((round(area.width * painter.scale), round(area.height * painter.scale)), pygame.SRCALPHA),
            painter.scale,
        )
        whole = FRect((0, 0), area.size)
        empty = colour == theme.MUTED
        pill.pill(whole, BACKING, theme.mix(theme.PANEL, colour, 0.45) if empty else colour, 1 if empty else 1.5)
        pill.text(words, whole.center, theme.STRONG.tint(colour).sized(13 if empty else 15), "center")
        return pill.surface

    painter.picture(_pictures.get((words, colour, painter.scale), bake), area.center)


def label_ring(
    frame: MapFrame, key: object, centre: XY, radius: float, heading: float, split: Split, ionized: int, zeros: bool
) -> None:
    """Label each arc with its points. Where ionization masks some, it reads "what counts/what there is"."""
    for arc in sorted(ARCS, key=split.at, reverse=True):
        points = split.at(arc)
        if not points and (radius < 46 or not zeros):
            continue
        words = f"{unmasked(points, ionized, frame.snapshot.rules)}/{points}" if ionized and points else str(points)
        colour = theme.ION if ionized else theme.SHIELDS
        if not points:
            colour = theme.MUTED
        size = (max(22, text_width(words, theme.STRONG) + 14), 22) if points else (20, 20)
        middle = heading + ARC_BEARING[arc]
        places = (toward(centre, middle + off, radius + out) for out in (0, 13, -9) for off in (0, 20, -20, 33, -33))
        frame.labels.place((key, arc), size, places, partial(_pill, frame.painter, words, colour), cross_lines=True)


def _bake_vector(speed: int, dash: float, heading: int, side: int, scale: float) -> Surface:
    length = speed * dash
    colour = theme.SIDE_COLOURS[side]
    upright = Surface((round(28 * scale), round(2 * (length + 8) * scale)), pygame.SRCALPHA)
    upright.fill(theme.fade(colour, 0))
    painter = Painter(upright, 2 * scale, (upright.width / 2, 8 * scale))
    head = min(15, dash + 4)
    for index in range(1, speed):
        painter.pill((-1.3, index * dash + dash * 0.32, 2.6, dash * 0.68), colour)
    painter.arrowhead((0, 0), 0, colour, head)
    large = pygame.transform.rotozoom(upright, -heading, 1)
    return pygame.transform.smoothscale(large, (large.width // 2, large.height // 2))


def draw_vector(frame: MapFrame, marker: Marker, clearance: float) -> None:
    """Draw one dash for each point of speed, counting the arrowhead, with the number at the tip."""
    painter = frame.painter
    speed = marker.ship.velocity.speed
    colour = theme.SIDE_COLOURS[marker.ship.side]
    dash = min(15, max(6, round(frame.lens.zoom / 3) * 3), max(4, round(120 / speed)), 240 / speed)
    start, tip = (toward(marker.point, marker.heading, clearance + along) for along in (0, speed * dash))
    key = speed, dash, round(marker.heading), marker.ship.side, painter.scale
    bake = partial(_pictures.get, key, partial(_bake_vector, *key))
    picture = frame.sprites.get(("vector", marker.ship.id), (speed, colour), dash * painter.scale, key[2], bake)
    painter.picture(picture, ((start[0] + tip[0]) / 2, (start[1] + tip[1]) / 2))
    frame.labels.avoid_line(start, tip)
    style = theme.STRONG.tint(colour).sized(15)
    frame.labels.place(
        ("speed", marker.ship.id),
        (text_width(str(speed), style), 13),
        (toward(tip, marker.heading + off, 13) for off in (0, 80, -80)),
        lambda area: painter.text(str(speed), area.center, style, "center"),
        cross_lines=True,
    )
