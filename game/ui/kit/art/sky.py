"""The parallax sky: a tiling nebula with faint stars far off, and a few bright stars nearer."""

from functools import cache, lru_cache
from random import Random

import pygame
from pygame import Rect, Surface

from game.content.paths import ASSETS
from game.ui.kit.art.glow import WHITE, spot
from game.ui.kit.draw import XY, Painter
from game.ui.kit.draw.painter import AnyRect
from game.ui.kit.theme import mix

_TILE = (2400, 1500)
_FAR = 0.06
_STAR_COLOURS = ((200, 216, 255), (255, 236, 214), (226, 232, 246))


@cache
def _tile() -> Surface:
    nebula = pygame.image.load(ASSETS / "art" / "nebula.png")
    opaque = Surface(nebula.size, depth=32)
    opaque.blit(nebula)
    tile = pygame.transform.smoothscale(opaque, _TILE)
    chance = Random(7)
    for _ in range(2600):
        point = chance.randrange(_TILE[0]), chance.randrange(_TILE[1])
        red, green, blue, _ = tile.get_at(point)
        tile.set_at(point, mix((red, green, blue), chance.choice(_STAR_COLOURS), 0.1 + 0.55 * chance.random() ** 3))
    return tile


@lru_cache(maxsize=2)
def _near_stars(scale: float) -> list[tuple[Surface, float, float, float]]:
    """Each star's picture, its place in the tile, and how fast it drifts."""
    chance = Random(3)
    stars = []
    for _ in range(170):
        nearness = chance.random() ** 3
        size = max(5, round((7 + 15 * nearness) * scale))
        star = spot((size, size), (*chance.choice(_STAR_COLOURS), round(26 + 50 * nearness)))
        core = spot((max(3, size * 0.28),) * 2, (*WHITE, round(150 + 105 * nearness)))
        star.blit(core, core.get_rect(center=star.get_rect().center))
        star.set_alpha(255, pygame.RLEACCEL)
        stars.append((star, chance.uniform(0, _TILE[0]), chance.uniform(0, _TILE[1]), 0.12 + 0.16 * nearness))
    return stars


def draw_sky(painter: Painter, area: AnyRect, drift: XY = (0, 0)) -> None:
    """Fill `area` with sky. `drift` is how far the viewer has moved right and down, in design units."""
    frame = painter.pixels(area)
    scale = painter.scale
    with painter.clipped(area):
        left, top = (round(moved * scale * _FAR) % size for moved, size in zip(drift, _TILE, strict=True))
        for y in range(frame.top - top, frame.bottom, _TILE[1]):
            for x in range(frame.left - left, frame.right, _TILE[0]):
                painter.surface.blit(_tile(), Rect((x, y), _TILE))
        for star, star_x, star_y, pace in _near_stars(scale):
            across = (star_x - drift[0] * pace) % _TILE[0] * scale - 20
            if across < frame.width and (down := (star_y - drift[1] * pace) % _TILE[1] * scale - 20) < frame.height:
                painter.surface.blit(star, (frame.x + across, frame.y + down))
