"""Ship sprites, portraits and wreckage, baked when first asked for. Sizes here are pixels."""

import math
from functools import lru_cache
from random import Random
from typing import NamedTuple

import pygame
from pygame import Surface

from game.content.specs import ShipClass
from game.rules.scale import Scale
from game.rules.targeting import SYSTEMS, Aim
from game.ui.kit import theme
from game.ui.kit.art.drawings import Drawing, bundled_drawings
from game.ui.kit.art.generated import generated_drawing
from game.ui.kit.art.glow import WHITE, spot
from game.ui.kit.art.hull import SPAN, paint_hull
from game.ui.kit.art.scars import UNHARMED, VisibleDamage, scar
from game.ui.kit.art.sites import system_sites
from game.ui.kit.draw import XY, Painter, SurfaceCache

FRAGMENTS = 4
LENGTH_STEP = 1.09
# Room astern for the exhaust, in the drawing's units; as much is left ahead, so that a sprite turns on its middle.
_PLUME = 22
_IDLING_PLUME = 6
_SMALL = 100  # the longest sprite that is made from a hull of half the size
_FALTERING = 0.17  # the share of its exhaust that each level of damage takes from an engine

_hulls = SurfaceCache(megabytes=18)
_uprights = SurfaceCache(megabytes=8)
_sprites = SurfaceCache(megabytes=18)


class Look(NamedTuple):
    """All that a ship's picture depends on, but for its size and heading."""

    drawing: Drawing
    side: int
    condition: str = "intact"
    under_way: bool = True
    harm: VisibleDamage = UNHARMED


def drawing_of(ship_class: ShipClass) -> Drawing:
    return bundled_drawings().get(ship_class.art) or generated_drawing(ship_class)


def beam_of(ship_class: ShipClass) -> float:
    """The width of a class's drawing, as a share of its length."""
    return max(abs(x) for piece in drawing_of(ship_class).pieces for x, _ in piece.points) / 50 + 0.04


def symbol_length(ship_class: ShipClass) -> float:
    """A class's length on the map at close zoom, in design units. Ships are symbols, not to scale."""
    return _symbol_length(ship_class.scale, ship_class.metres)


@lru_cache(maxsize=512)
def _symbol_length(scale: Scale, metres: float | None) -> float:
    if scale is Scale.CAPITAL:
        return min(165, max(84, 92 + 19 * math.log((metres or 400) / 90)))
    return min(50, max(36, 31 + 0.6 * (metres or 12)))


def _hull(look: Look, length: int) -> Surface:
    """The hull, painted at least twice as long as it will be seen."""
    unit = 4 if length <= 260 else 8
    whole = Look(look.drawing, look.side)

    def painted() -> Surface:
        return _hulls.get((whole, unit), lambda: paint_hull(look.drawing, theme.SIDE_COLOURS[look.side], unit))

    def scarred() -> Surface:
        hull = painted().copy()
        scar(hull, look.drawing, look.condition, look.harm)
        return hull

    look = look._replace(under_way=True)
    bake = painted if look == whole else scarred
    if length <= _SMALL:
        # A fleet has scores of looks, and a quarter of the pixels will do for most of them.
        return _hulls.get((look, "small"), lambda: pygame.transform.smoothscale_by(bake(), 0.5))
    return painted() if look == whole else _hulls.get((look, unit), scarred)


def _upright(look: Look, length: int) -> Surface:
    """The ship and its exhaust, bow up, at twice `length`."""

    def bake() -> Surface:
        unit = length / 50
        colour = theme.SIDE_COLOURS[look.side]
        whole = Surface((round(SPAN * unit / 2) * 2, round((SPAN / 2 + _PLUME) * unit) * 2), pygame.SRCALPHA)
        engines = system_sites(look.drawing, Aim.ENGINES)
        lit = [site for site in engines if site not in look.harm.dark_engines and look.condition != "destroyed"]
        faltering = look.harm.systems[SYSTEMS.index(Aim.ENGINES)] * _FALTERING
        plume = _PLUME * (1 - faltering) if look.under_way else _IDLING_PLUME
        for x, y, radius in lit:
            mouth = whole.width / 2 + x * unit, whole.height / 2 - (y - radius / 2) * unit
            _exhaust(whole, mouth, radius * unit, plume * unit, colour)
        hull = pygame.transform.smoothscale(_hull(look, length), (whole.width, whole.width))
        whole.blit(hull, hull.get_rect(center=whole.get_rect().center))
        return _trimmed(whole)

    return _uprights.get((look, length), bake)


def _exhaust(surface: Surface, nozzle: XY, radius: float, length: float, colour: theme.Colour) -> None:
    layers = (6.5, 2.1, theme.fade(colour, 0.5)), (2.9, 2.1, colour), (2.4, 1.3, colour), (1.9, 1.0, WHITE)
    for across, along, tint in layers:
        flame = spot((radius * across, length * along), tint)
        surface.blit(flame, flame.get_rect(center=(nozzle[0], nozzle[1] + length * 0.12)))


def _trimmed(surface: Surface) -> Surface:
    """A picture without its clear margins, but with the same middle."""
    ink = surface.get_bounding_rect(3)
    across = max(0, min(ink.left, surface.width - ink.right) - 1)
    down = max(0, min(ink.top, surface.height - ink.bottom) - 1)
    return surface.subsurface(surface.get_rect().inflate(-2 * across, -2 * down)).copy() if ink else surface


def _turned(upright: Surface, heading: float) -> Surface:
    large = pygame.transform.rotozoom(upright, -heading, 1)
    return _trimmed(pygame.transform.smoothscale(large, (max(1, large.width // 2), max(1, large.height // 2))))


def _steps(length: float, heading: float) -> tuple[int, int]:
    """The nearest length and heading at which sprites are baked."""
    stepped = round(LENGTH_STEP ** round(math.log(max(4, length), LENGTH_STEP)))
    turn = 2 if stepped > 60 else 5
    return stepped, round(heading / turn) * turn % 360


def sprite(look: Look, length: float, heading: float) -> Surface:
    """The ship, about `length` long, centred on the picture. Never draw on the result."""
    long, turn = _steps(length, heading)
    return _sprites.get((look, long, turn), lambda: _turned(_upright(look, long), turn))


def close_up(look: Look, length: int) -> Surface:
    """The ship bow up and exactly `length` long, centred on the picture."""
    return _sprites.get((look, length), lambda: pygame.transform.smoothscale_by(_upright(look, length), 0.5))


def ghost(look: Look, length: float, heading: float, colour: theme.Colour) -> Surface:
    """A see-through ship with a bright outline: where one would be."""

    def bake() -> Surface:
        hull = sprite(look._replace(under_way=False), length, heading).copy()
        edge = 1 + int(length / 130)
        picture = Surface((hull.width + 2 * edge, hull.height + 2 * edge), pygame.SRCALPHA)
        picture.blits([(hull, (edge + x, edge + y)) for x, y in ((edge, 0), (-edge, 0), (0, edge), (0, -edge))])
        picture.blit(hull, (edge, edge), special_flags=pygame.BLEND_RGBA_SUB)
        picture.fill((0, 0, 0), special_flags=pygame.BLEND_RGB_MULT)
        picture.fill(theme.mix(colour, WHITE, 0.25), special_flags=pygame.BLEND_RGB_ADD)
        hull.fill(theme.fade(theme.mix(colour, WHITE, 0.75), 0.62), special_flags=pygame.BLEND_RGBA_MULT)
        picture.blit(hull, (edge, edge))
        return picture

    return _sprites.get((look, _steps(length, heading), colour), bake)


def fragment(look: Look, length: float, heading: float, index: int) -> Surface:
    """One of the `FRAGMENTS` burnt pieces of a hull, bow first, where it lies in the whole sprite."""
    long, turn = _steps(length, heading)

    def cut() -> Surface:
        piece = _upright(Look(look.drawing, look.side, "destroyed"), long).copy()
        mask = Surface(piece.size, pygame.SRCALPHA)
        tears = [_tear(look.drawing.name, number, piece.size) for number in (index, index + 1)]
        pygame.draw.polygon(mask, (176, 168, 170), tears[0] + tears[1][::-1])
        piece.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
        return piece

    upright = _uprights.get((look[:2], long, index), cut)
    return _sprites.get((look[:2], long, turn, "fragment", index), lambda: _turned(upright, turn))


def wreck(look: Look, length: float, heading: float, seed: int, parted: float = 1) -> Surface:
    """A hull in pieces; `parted` runs from 0, as it breaks, to 1, where they come to rest."""
    picture = Surface((round(length * 1.6),) * 2, pygame.SRCALPHA)
    chance = Random(seed)
    for index in range(FRAGMENTS):
        drift = pygame.Vector2(chance.uniform(-0.09, 0.09), (index - (FRAGMENTS - 1) / 2) * 0.1).rotate(heading)
        piece = fragment(look, length, heading + chance.uniform(-16, 16) * parted, index)
        picture.blit(piece, piece.get_rect(center=drift * length * parted + picture.get_rect().center))
    # It dims as it cools, so that it is never taken for a ship.
    picture.fill(theme.fade(WHITE, 1 - 0.4 * parted), special_flags=pygame.BLEND_RGBA_MULT)
    return _trimmed(picture)


def _tear(name: str, number: int, size: tuple[int, int]) -> list[XY]:
    """The ragged line across a hull at which one fragment ends and the next begins."""
    chance = Random(f"{name} {number}")
    rough, slope = (0.035, chance.uniform(-0.2, 0.2)) if 0 < number < FRAGMENTS else (0, 0)
    shares = (number / FRAGMENTS + slope * (step / 10 - 0.5) + chance.uniform(-rough, rough) for step in range(11))
    return [(size[0] * step / 10, size[1] * share) for step, share in enumerate(shares)]


def _portrait_heading(width: int, height: int) -> int:
    if height > width * 1.15:
        return 0
    return 90 if width > height * 2.2 else 62


def draw_portrait(
    painter: Painter,
    area: tuple[float, float, float, float] | pygame.FRect,
    ship_class: ShipClass,
    side: int,
    condition: str = "intact",
    harm: VisibleDamage = UNHARMED,
) -> None:
    """Fit a ship into `area`, for a card or a chip: bow up in a tall one, slanting in any other."""
    frame = painter.pixels(area)
    look = Look(drawing_of(ship_class), side, condition, harm=harm)

    def bake() -> Surface:
        heading = _portrait_heading(*frame.size)
        large = pygame.transform.rotozoom(_upright(look, max(16, min(420, max(frame.size)))), -heading, 1)
        large = large.subsurface(large.get_bounding_rect(12))
        return pygame.transform.smoothscale(large, large.get_rect().fit(frame).size)

    if min(frame.size) > 1:
        picture = _sprites.get((look, frame.size), bake)
        painter.surface.blit(picture, picture.get_rect(center=frame.center))
