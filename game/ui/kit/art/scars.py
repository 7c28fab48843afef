"""Damage, painted onto a hull: scorch marks anywhere, and wreckage where a system or a gun was."""

from functools import lru_cache
from itertools import islice
from random import Random
from typing import NamedTuple

import pygame
from pygame import Surface

from game.rules.damage import Level
from game.rules.targeting import SYSTEMS, Aim
from game.ui.kit.art.drawings import Drawing
from game.ui.kit.art.glow import WHITE, spot
from game.ui.kit.art.hull import SPAN
from game.ui.kit.art.sites import Site, system_sites
from game.ui.kit.draw import XY

FIRE = (255, 128, 48)
_HEART_OF_FIRE = (255, 236, 170)
_CHAR = (8, 6, 8)
_SCORCHES = {"intact": 0, "light": 4, "heavy": 8, "severe": 14, "destroyed": 14}
_UNBURNT_SCORCHES = 4


class VisibleDamage(NamedTuple):
    """What shows of the damage to a ship's parts."""

    systems: tuple[Level, ...] = (Level.INTACT,) * len(SYSTEMS)
    dark_engines: tuple[Site, ...] = ()
    dead_guns: tuple[Site, ...] = ()


UNHARMED = VisibleDamage()


def scar(hull: Surface, drawing: Drawing, condition: str, harm: VisibleDamage) -> None:
    """Paint damage on a hull from `paint_hull`. A wreck is cold: nothing on it burns."""
    burning = condition != "destroyed"
    _scorch(hull, Random(drawing.name), _SCORCHES[condition], burning)
    unit = hull.width / SPAN

    def centre_of(site: Site) -> XY:
        return (site.x + SPAN / 2) * unit, (SPAN / 2 - site.y) * unit

    for site in harm.dark_engines:
        _blacken(hull, centre_of(site), site.radius * 5 * unit)
    for site in harm.dead_guns:
        _blacken(hull, centre_of(site), (site.radius * 3.6 + 5) * unit)
        _tear(hull, centre_of(site), site.radius * 1.2 * unit, Random(repr(site)))
        if burning:
            _light(hull, centre_of(site), (site.radius + 1.5) * unit, (230, 70, 30))
    for system, level in zip(SYSTEMS, harm.systems, strict=True):
        for site in system_sites(drawing, system) if level else ():
            _blacken(hull, centre_of(site), (site.radius * 2 + 3 + 3 * level) * unit)
            if level >= Level.HEAVY:
                _tear(hull, centre_of(site), site.radius * 0.28 * level * unit, Random(repr(site)))
            if burning and system is Aim.COMMAND:
                _burn(hull, centre_of(site), (5 + 4 * level) * unit, Random(drawing.name))
            elif burning and system is not Aim.ENGINES:
                _burn(hull, centre_of(site), (3 + 1.7 * level) * unit, Random(repr(site)))


def _scorch(hull: Surface, chance: Random, count: int, burning: bool) -> None:
    """Scorch the hull at random. Worse damage adds to the same marks, and the later ones burn."""
    unit = hull.width / SPAN
    tries = ((chance.randrange(hull.width), chance.randrange(hull.height)) for _ in range(900))
    for index, centre in enumerate(islice((point for point in tries if hull.get_at(point).a == 255), count)):
        size = chance.choice((16, 20, 25)) * unit
        _blacken(hull, centre, size)
        _tear(hull, centre, 2.4 * unit, chance)
        if burning and index >= _UNBURNT_SCORCHES:
            _light(hull, centre, size * 0.4, FIRE)
            _light(hull, centre, size * 0.15, _HEART_OF_FIRE)


@lru_cache(maxsize=24)
def _soot(size: int) -> Surface:
    soot = Surface((size, size))
    soot.fill(WHITE)
    soot.blit(spot(soot.size, (22, 14, 12)))
    return soot


def _blacken(hull: Surface, centre: XY, size: float) -> None:
    soot = _soot(round(size))
    hull.blit(soot, soot.get_rect(center=centre), special_flags=pygame.BLEND_RGB_MULT)


def _tear(hull: Surface, centre: XY, radius: float, chance: Random) -> None:
    edge = [pygame.Vector2(chance.uniform(0.45, 1.15) * radius, 0).rotate(turn) + centre for turn in range(0, 360, 40)]
    pygame.draw.polygon(hull, _CHAR, edge)


def _light(hull: Surface, centre: XY, size: float, colour: tuple[int, int, int]) -> None:
    light = spot((size, size), colour)
    hull.blit(light, light.get_rect(center=centre))


def _burn(hull: Surface, centre: XY, size: float, chance: Random) -> None:
    """A fire that trails astern."""
    _light(hull, centre, size * 1.4, (190, 50, 16))
    for share, colour in ((0.62, FIRE), (0.3, _HEART_OF_FIRE)):
        for step in range(6):
            flame = centre[0] + chance.uniform(-0.17, 0.17) * size, centre[1] + (step - 1.5) * size * share * 0.17
            _light(hull, flame, size * share * (1.1 - step * 0.11), colour)
