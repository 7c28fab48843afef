"""Planets and asteroid fields."""

import math
from functools import cache, lru_cache, partial
from random import Random

import pygame
from pygame import Rect, Surface, Vector2

from game.content.paths import ASSETS
from game.ui.kit.draw import XY, Painter, SurfaceCache
from game.ui.kit.theme import Colour, mix

_TINTS = ((128, 182, 224), (226, 170, 122), (138, 204, 180), (186, 160, 224))
# The globe's picture reaches this far past the planet's rim, for the atmosphere.
_AIR = 1.07
_LARGEST_WHOLE = 1300
_pictures = SurfaceCache(megabytes=16)


@cache
def _globe(tint: Colour) -> Surface:
    grey = pygame.image.load(ASSETS / "art" / "planet.jpg")
    ground = Surface(grey.size, pygame.SRCALPHA)
    ground.blit(grey)
    ground.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
    radius = ground.width / 2
    mask = Surface(ground.size, pygame.SRCALPHA)
    mask.fill((255, 255, 255, 0))
    pygame.draw.aacircle(mask, "white", (radius, radius), radius - 1)
    ground.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
    globe = Surface((round(ground.width * _AIR),) * 2, pygame.SRCALPHA)
    middle = Vector2(globe.size) / 2
    for step in range(1, 17):
        thinness = 1 - step / 16
        centre = middle - Vector2(5, 6) * (0.5 + thinness / 2)
        pygame.draw.circle(globe, (*tint[:3], round(110 * (1 - thinness) ** 3)), centre, radius - 3 + 28 * thinness)
    globe.blit(ground, ground.get_rect(center=middle))
    return globe


def draw_planet(painter: Painter, centre: XY, radius: float, seed: int) -> None:
    """A lit globe, whose colour `seed` picks."""
    tint = _TINTS[seed % len(_TINTS)]
    size = max(2, round(2 * radius * painter.scale * _AIR))
    whole = Rect(0, 0, size, size).move_to(center=painter.pixel(centre))
    seen = whole.clip(painter.surface.get_clip())
    if not seen:
        return
    globe = _globe(tint)
    if size <= _LARGEST_WHOLE:
        # Scaling without smoothing is several times quicker, and the globe is too soft to show it.
        resize = pygame.transform.smoothscale if size < 200 else pygame.transform.scale
        painter.surface.blit(_pictures.get((tint, size), lambda: resize(globe, (size, size))), whole)
    else:
        shrink = globe.width / size
        corner = (Vector2(seen.topleft) - whole.topleft) * shrink
        part = Rect(corner, Vector2(seen.size) * shrink + (2, 2)).clip(globe.get_rect())
        enlarged = pygame.transform.scale_by(globe.subsurface(part), 1 / shrink)
        painter.surface.blit(enlarged, Vector2(part.topleft) / shrink + whole.topleft)
    painter.arc(centre, radius, 0, 360, mix((6, 10, 20), tint, 0.45), 1.5)


def _rock(shape: int, size: int) -> Surface:
    chance = Random(shape)
    middle = Vector2(size * 2, size * 2)
    large = Surface((size * 4, size * 4), pygame.SRCALPHA)
    rim = [middle + Vector2(size * chance.uniform(1.25, 1.95), 0).rotate(turn) for turn in range(0, 360, 36)]
    crown = [middle.lerp(corner, chance.uniform(0.45, 0.7)) - (size * 0.15, size * 0.15) for corner in rim]
    stone = mix((132, 120, 110), (110, 116, 132), chance.random())
    for index, corner in enumerate(rim):
        light = 0.52 - 0.44 * math.sin(math.radians(index * 36 + 27))
        facet = [corner, rim[index - 1], crown[index - 1], crown[index]]
        pygame.draw.polygon(large, mix((14, 16, 24), stone, light), facet)
    pygame.draw.polygon(large, mix((14, 16, 24), stone, 0.66), crown)
    for corner in chance.sample(crown, 2):
        pygame.draw.circle(
            large, mix((14, 16, 24), stone, 0.44), middle.lerp(corner, 0.5), size * chance.uniform(0.12, 0.3)
        )
    return pygame.transform.smoothscale(large, (size, size))


@lru_cache(maxsize=64)
def _scatter(seed: int, count: int) -> list[tuple[Vector2, float, int]]:
    """Rocks in a circle of radius 1: place, size and shape."""
    chance = Random(seed)
    return [
        (
            Vector2(0.94 * math.sqrt((index + 0.5) / count), 0).rotate(index * 137.5 + chance.uniform(-14, 14)),
            (0.3 + chance.random() ** 4) / math.sqrt(count) * 1.8,
            chance.randrange(8),
        )
        for index in range(count)
    ]


def draw_asteroids(painter: Painter, centre: XY, radius: float, seed: int, count: int) -> None:
    """Strew `count` rocks over a circle."""
    middle = Vector2(painter.pixel(centre))
    reach = radius * painter.scale
    clip = painter.surface.get_clip()
    for place, share, shape in _scatter(seed, count):
        size = min(160, round(1.2 ** round(math.log(max(2, share * reach), 1.2))))
        area = Rect(0, 0, size, size).move_to(center=middle + place * reach)
        if clip.colliderect(area):
            painter.surface.blit(_pictures.get((shape, size), partial(_rock, shape, size)), area)
