"""One soft round spot, tinted and stretched into every light in the game."""

import math
from functools import cache

import pygame
from pygame import Surface

from game.ui.kit.draw import XY, Painter, SurfaceCache
from game.ui.kit.theme import Colour, mix

WHITE = (255, 255, 255)
_SPOT = 64
_STRENGTHS = 10
_lights = SurfaceCache(megabytes=12)


@cache
def _spot() -> Surface:
    middle = (_SPOT - 1) / 2
    reaches = (math.hypot(x - middle, y - middle) / middle for y in range(_SPOT) for x in range(_SPOT))
    levels = (round(255 * max(0, 1 - reach**2) ** 2 * math.exp(-2.2 * reach**2)) for reach in reaches)
    return pygame.image.frombytes(b"".join(bytes((255, 255, 255, level)) for level in levels), (_SPOT, _SPOT), "BGRA")


def spot(size: tuple[float, float], colour: Colour) -> Surface:
    """A see-through patch of `colour` that fades from its middle."""
    tinted = _spot().copy()
    tinted.fill(colour, special_flags=pygame.BLEND_RGBA_MULT)
    return pygame.transform.smoothscale(tinted, (max(1, round(size[0])), max(1, round(size[1]))))


def _stepped(pixels: float) -> int:
    """The nearest of the sizes at which lights are baked."""
    return round(1.12 ** round(math.log(max(2, pixels), 1.12)))


def _add(painter: Painter, light: Surface, centre: XY) -> None:
    x, y = painter.pixel(centre)
    painter.surface.blit(light, (x - light.width / 2, y - light.height / 2), special_flags=pygame.BLEND_RGB_ADD)


def glow(painter: Painter, centre: XY, radius: float, colour: Colour, strength: float = 1) -> None:
    """Add a round light to the picture."""
    size = _stepped(2 * radius * painter.scale)
    level = round(min(1, strength) * _STRENGTHS)
    if level <= 0:
        return

    def bake() -> Surface:
        light = Surface((size, size))
        light.blit(spot((size, size), mix((0, 0, 0), colour, level / _STRENGTHS)))
        return light

    _add(painter, _lights.get((size, colour, level), bake), centre)


def bolt(painter: Painter, centre: XY, bearing: float, length: float, width: float, colour: Colour) -> None:
    """Add a streak of light with a white head, flying toward `bearing`."""
    long = _stepped(length * painter.scale)
    wide = _stepped(width * painter.scale)
    turn = round(bearing / 2) * 2 % 360

    def bake() -> Surface:
        light = Surface((wide * 4, long))
        for across, along, tint in ((4, 1, mix((0, 0, 0), colour, 0.55)), (1.6, 1, colour), (1.1, 0.55, WHITE)):
            patch = spot((wide * across, long * along), tint)
            light.blit(patch, patch.get_rect(midtop=(wide * 2, 0)))
        return pygame.transform.rotozoom(light, -turn, 1)

    _add(painter, _lights.get((long, wide, turn, colour), bake), centre)
