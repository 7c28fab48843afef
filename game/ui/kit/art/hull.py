"""The one painter of hulls: stacked plates with shadows, lit edges, seams and fittings."""

import math
from collections.abc import Sequence
from itertools import pairwise, product
from random import Random

import pygame
from pygame import Rect, Surface

from game.ui.kit.art.drawings import Drawing, Piece
from game.ui.kit.draw import XY
from game.ui.kit.theme import Colour, fade, mix

# The picture is a square this many of the drawing's units across.
SPAN = 108
_BLACK = 5, 7, 14
_WHITE = 255, 255, 255
_WINDOW = (255, 232, 170)
_COIL = (150, 136, 240)
_LENS = (140, 214, 130)
_WARHEAD = (236, 120, 120)


def _steel(lightness: float) -> Colour:
    return mix((14, 18, 30), (236, 241, 252), min(1, lightness / 100))


def _rounded(points: Sequence[XY]) -> list[XY]:
    """Cut every corner, three times over."""
    for _ in range(3):
        edges = pairwise([*points, points[0]])
        points = [(x1 + (x2 - x1) * t, y1 + (y2 - y1) * t) for (x1, y1), (x2, y2) in edges for t in (0.25, 0.75)]
    return list(points)


def paint_hull(drawing: Drawing, colour: Colour, unit: float) -> Surface:
    """The hull, bow up and with jagged edges, at `unit` pixels to the drawing's unit. Reduce it before use."""
    hull = _Hull(unit, colour, Random(drawing.name))
    for piece in drawing.pieces:
        for points in piece.copies:
            hull.paint(piece, [((x + SPAN / 2) * unit, (SPAN / 2 - y) * unit) for x, y in points])
    hull.shade()
    return hull.surface


class _Hull:
    def __init__(self, unit: float, colour: Colour, chance: Random) -> None:
        self.unit = unit
        self.colour = colour
        self.chance = chance
        self.surface = Surface((round(SPAN * unit),) * 2, pygame.SRCALPHA)

    def paint(self, piece: Piece, points: list[XY]) -> None:
        if piece.kind in ("shell", "band", "glass"):
            points = _rounded(points)
        match piece.kind:
            case "plate" | "shell":
                self._plate(points, piece.amount)
            case "stripe" | "band":
                pygame.draw.polygon(self.surface, mix(_BLACK, self.colour, piece.amount / 90 * 0.94), points)
            case "recess" | "glass":
                pygame.draw.polygon(self.surface, mix(_BLACK, (30, 62, 110), piece.amount / 60), points)
            case "vents":
                self._vents(points, round(piece.amount))
            case "windows":
                self._windows(points[0], points[1], round(piece.amount))
            case _:
                for point in points:
                    self._fitting(piece.kind, point, piece.amount * self.unit)

    def shade(self) -> None:
        """Darken the starboard flank."""
        light = Surface((8, 1))
        for x, level in enumerate((255, 255, 255, 255, 214, 204, 200, 196)):
            light.set_at((x, 0), (level, level, min(255, level + 8)))
        self.surface.blit(pygame.transform.scale(light, self.surface.size), special_flags=pygame.BLEND_RGB_MULT)

    def _layer(self, points: Sequence[XY]) -> tuple[Surface, Rect, list[XY]]:
        """A clear surface round an outline, where it goes, and the outline on it."""
        xs, ys = [x for x, _ in points], [y for _, y in points]
        area = Rect(min(xs), min(ys), max(xs) - min(xs) + 2, max(ys) - min(ys) + 2)
        return Surface(area.size, pygame.SRCALPHA), area, [(x - area.x, y - area.y) for x, y in points]

    def _plate(self, points: list[XY], lightness: float) -> None:
        layer, area, outline = self._layer(points)
        pygame.draw.polygon(layer, fade(_BLACK, 0.3), outline)
        for drop in (0.5, 1.1):
            self.surface.blit(layer, area.move(drop * self.unit, drop * self.unit))
        self._seams(layer, lightness, area)
        self._edges(layer, outline, lightness)
        self._cut(layer, outline, area)

    def _cut(self, layer: Surface, outline: list[XY], area: Rect) -> None:
        mask = Surface(layer.size, pygame.SRCALPHA)
        pygame.draw.polygon(mask, _WHITE, outline)
        layer.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
        self.surface.blit(layer, area)

    def _seams(self, layer: Surface, lightness: float, area: Rect) -> None:
        layer.fill(_steel(lightness * (0.76 if lightness < 75 else 0.9)))
        seam = max(1, round(self.unit * 0.22))
        y = 0.0
        while y < area.height:
            height = self.chance.uniform(3, 6.5) * self.unit
            x = -self.chance.uniform(0, 3) * self.unit
            while x < area.width:
                width = self.chance.uniform(2.4, 5) * self.unit
                panel = Rect(x, y, width - seam, height - seam).clip(layer.get_rect())
                layer.fill(_steel(lightness + self.chance.uniform(-3, 4)), panel)
                x += width
            y += height

    def _edges(self, layer: Surface, outline: list[XY], lightness: float) -> None:
        edges = list(pairwise([*outline, outline[0]]))
        winding = math.copysign(1, sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in edges))
        for (x1, y1), (x2, y2) in edges:
            # How squarely the edge faces a light off the port bow, from -1 to 1.
            facing = winding * (0.7 * (x2 - x1) - 0.7 * (y2 - y1)) / (math.hypot(x2 - x1, y2 - y1) or 1)
            edge = _steel(max(4, lightness + 30 * facing + (10 if facing > 0 else -10)))
            pygame.draw.line(layer, edge, (x1, y1), (x2, y2), max(2, round(self.unit * 1.2)))

    def _vents(self, points: list[XY], count: int) -> None:
        layer, area, outline = self._layer(points)
        layer.fill(_steel(9))
        for slat in range(count):
            y = area.height * (slat + 0.5) / count
            pygame.draw.line(layer, _steel(50), (0, y), (area.width, y), max(1, round(self.unit * 0.7)))
        self._cut(layer, outline, area)

    def _windows(self, start: XY, end: XY, count: int) -> None:
        for index in range(count):
            x, y = pygame.Vector2(start).lerp(end, index / (count - 1))
            frame = Rect(0, 0, self.unit * 1.5, self.unit * 1.9).move_to(center=(x, y))
            self.surface.fill(_steel(14), frame)
            if self.chance.random() < 0.85:
                self.surface.fill(_WINDOW, frame.scale_by(0.62))

    def _fitting(self, kind: str, centre: XY, radius: float) -> None:
        fittings = {
            "engines": self._engine,
            "thrusters": self._thruster,
            "dishes": self._dish,
            "discs": self._disc,
            "domes": self._dome,
            "turrets": self._turret,
            "barrels": self._barrel,
            "launchers": self._launcher,
            "coils": self._coil,
            "emitters": self._emitter,
            "projectors": self._projector,
        }
        fittings[kind](*centre, radius)

    def _block(self, area: Rect, lightness: float) -> None:
        """A small raised box, with its shadow."""
        drop = self.unit * 0.35
        self.surface.fill(_steel(12), area.inflate(drop * 2, drop * 2).move(drop, drop))
        self.surface.fill(_steel(lightness), area)

    def _engine(self, x: float, y: float, radius: float) -> None:
        throat = y - radius * 2
        bell = [(x - radius * 0.8, throat), (x + radius * 0.8, throat), (x + radius, y), (x - radius, y)]
        pygame.draw.polygon(self.surface, _steel(24), bell)
        pygame.draw.line(self.surface, mix(self.colour, _WHITE, 0.5), bell[2], bell[3], round(self.unit * 0.7))

    def _thruster(self, x: float, y: float, radius: float) -> None:
        """A block with two nozzles that point outboard."""
        outboard = radius if x > self.surface.width / 2 else -radius
        for along in (y - radius * 0.55, y + radius * 0.55):
            mouth = [(x + outboard * 1.3, along + radius * share) for share in (-0.45, 0.45)]
            pygame.draw.polygon(self.surface, _steel(40), [(x - outboard * 0.4, along), *mouth])
            pygame.draw.line(self.surface, mix(self.colour, _WHITE, 0.6), mouth[0], mouth[1], round(self.unit * 0.6))
        self._block(Rect(0, 0, radius, radius * 2.1).move_to(center=(x, y)), 78)

    def _dish(self, x: float, y: float, radius: float) -> None:
        """A bowl, which is lit on the side where a dome is dark, with its feed on an arm."""
        pygame.draw.circle(self.surface, _steel(12), (x + self.unit * 0.4, y + self.unit * 0.4), radius * 1.15)
        pygame.draw.circle(self.surface, _steel(96), (x, y), radius)
        for step in range(4):
            shift = radius * step * 0.09
            bowl = radius * (0.82 - step * 0.14)
            pygame.draw.circle(self.surface, _steel(30 + step * 12), (x + shift, y + shift), bowl)
        feed = x, y - radius * 0.9
        pygame.draw.line(self.surface, _steel(92), (x, y), feed, max(1, round(radius * 0.2)))
        pygame.draw.circle(self.surface, self.colour, (x, y), radius * 0.26)

    def _disc(self, x: float, y: float, radius: float) -> None:
        turns = (step * math.tau / 40 for step in range(40))
        self._plate([(x + radius * math.sin(turn), y + radius * math.cos(turn)) for turn in turns], 62)

    def _dome(self, x: float, y: float, radius: float) -> None:
        drop = self.unit * 0.3
        pygame.draw.circle(self.surface, _steel(12), (x + drop, y + drop), radius + self.unit * 0.5)
        for step in range(5):
            shift = radius * step * 0.07
            pygame.draw.circle(self.surface, _steel(58 + step * 10), (x - shift, y - shift), radius * (1 - step * 0.15))

    def _turret(self, x: float, y: float, radius: float) -> None:
        self._dome(x, y, radius)
        for offset in (-0.36, 0.36):
            barrel = Rect(0, 0, max(2, radius * 0.34), radius * 1.7)
            barrel.midbottom = round(x + offset * radius), round(y - radius * 0.3)
            self.surface.fill(_steel(14), barrel.move(barrel.width * 0.6, 0))
            self.surface.fill(_steel(92), barrel)

    def _barrel(self, x: float, y: float, radius: float) -> None:
        self._block(Rect(0, 0, radius * 0.6, radius * 3.4).move_to(midbottom=(x, y)), 90)
        self._block(Rect(0, 0, radius * 1.3, radius * 2).move_to(center=(x, y)), 66)

    def _launcher(self, x: float, y: float, radius: float) -> None:
        self._block(Rect(0, 0, radius * 1.8, radius * 1.8).move_to(center=(x, y)), 30)
        for across, along in product((-0.42, 0.42), repeat=2):
            pygame.draw.circle(self.surface, _WARHEAD, (x + across * radius, y + along * radius), radius * 0.28)

    def _coil(self, x: float, y: float, radius: float) -> None:
        self._dome(x, y, radius)
        self._block(Rect(0, 0, radius * 0.6, radius * 1.8).move_to(midbottom=(x, y)), 84)
        pygame.draw.circle(self.surface, _COIL, (x, y), radius * 0.55)

    def _emitter(self, x: float, y: float, radius: float) -> None:
        self._dome(x, y, radius)
        pygame.draw.circle(self.surface, _steel(10), (x, y), radius * 0.7)
        pygame.draw.circle(self.surface, _LENS, (x, y), radius * 0.42)

    def _projector(self, x: float, y: float, radius: float) -> None:
        """A great globe, sunk in a collar."""
        pygame.draw.circle(self.surface, _steel(12), (x + self.unit * 0.6, y + self.unit * 0.6), radius * 1.14)
        pygame.draw.circle(self.surface, mix(_BLACK, self.colour, 0.8), (x, y), radius * 1.08)
        for step in range(14):
            shift = radius * step * 0.026
            globe = radius * (1 - step * 0.062)
            pygame.draw.circle(self.surface, _steel(36 + step * 4.6), (x - shift, y - shift), globe)
        pygame.draw.circle(self.surface, _steel(34), (x, y), radius * 0.62, max(1, round(self.unit * 0.25)))
