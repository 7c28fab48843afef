"""Shapes with smooth edges, in pixels."""

import math
from collections.abc import Sequence
from itertools import pairwise

import pygame
from pygame import Rect, Surface

from game.ui.kit.draw.cache import SurfaceCache
from game.ui.kit.theme import Colour

XY = tuple[float, float]  # a place, an offset or a size in a picture

OVERSAMPLE = 4
# Above this area in pixels, supersampling costs more than a frame can spare.
_SMALL = 96 * 96
_sprites = SurfaceCache(megabytes=6)


def clear(size: tuple[int, int], colour: Colour) -> Surface:
    """A transparent surface of a shape's own colour, so that reducing it leaves no dark fringe."""
    surface = Surface(size, pygame.SRCALPHA)
    surface.fill((*colour[:3], 0))
    return surface


def arc_points(centre: XY, radius: float, start: float, end: float) -> list[XY]:
    """Points along a circle between two bearings: degrees clockwise from straight up."""
    steps = max(2, min(240, math.ceil(abs(end - start) / 360 * 7 * math.sqrt(abs(radius) + 9))))
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)) for angle in angles]


def _bounds(surface: Surface, points: Sequence[XY], margin: float) -> Rect:
    """The box round some points, cut to what may be drawn on."""
    xs, ys = [point[0] for point in points], [point[1] for point in points]
    clip = surface.get_clip()
    left = math.floor(max(min(xs) - margin, clip.left))
    top = math.floor(max(min(ys) - margin, clip.top))
    right = math.ceil(min(max(xs) + margin, clip.right))
    bottom = math.ceil(min(max(ys) + margin, clip.bottom))
    return Rect(left, top, right - left, bottom - top) if right > left and bottom > top else Rect(0, 0, 0, 0)


def _layer_for(surface: Surface, area: Rect, colour: Colour) -> tuple[Surface, XY]:
    """What to draw on, and its corner. pygame's own shapes do not blend, so a see-through one needs a layer."""
    if len(colour) == 3:
        return surface, (0, 0)
    return clear(area.size, colour), area.topleft


def polygons(surface: Surface, outlines: Sequence[Sequence[XY]], colour: Colour) -> None:
    """Fill outlines as one shape: where see-through ones overlap, they are no darker."""
    outlines = [outline for outline in outlines if len(outline) > 2]
    if not outlines:
        return
    area = _bounds(surface, [point for outline in outlines for point in outline], 1)
    if not area:
        return
    if area.width * area.height <= 12 * _SMALL:
        factor = OVERSAMPLE if area.width * area.height <= _SMALL else 2
        large = clear((area.width * factor, area.height * factor), colour)
        for outline in outlines:
            points = [((x - area.x) * factor, (y - area.y) * factor) for x, y in outline]
            pygame.draw.polygon(large, colour, points)
        surface.blit(pygame.transform.smoothscale(large, area.size), area)
        return
    layer, (left, top) = _layer_for(surface, area, colour)
    for outline in outlines:
        points = [(x - left - 0.5, y - top - 0.5) for x, y in outline]
        pygame.draw.aalines(layer, colour, True, points)
        pygame.draw.polygon(layer, colour, [(round(x), round(y)) for x, y in points])
    if layer is not surface:
        surface.blit(layer, area)


def ribbon(points: Sequence[XY], width: float) -> list[list[XY]]:
    """The outlines that together make a thick line through `points`."""
    outlines: list[list[XY]] = []
    for (x1, y1), (x2, y2) in pairwise(points):
        length = math.hypot(x2 - x1, y2 - y1)
        if length:
            dx, dy = (y1 - y2) * width / 2 / length, (x2 - x1) * width / 2 / length
            if outlines:
                outlines.append([outlines[-1][1], (x1 + dx, y1 + dy), outlines[-1][2], (x1 - dx, y1 - dy)])
            outlines.append([(x1 + dx, y1 + dy), (x2 + dx, y2 + dy), (x2 - dx, y2 - dy), (x1 - dx, y1 - dy)])
    return outlines


def thin_line(surface: Surface, points: Sequence[XY], colour: Colour) -> None:
    """A smooth line through `points`, one pixel wide."""
    if len(points) == 2:
        # `aalines` reads a third point whether or not there is one, and ends the line by what it finds there.
        pygame.draw.aaline(surface, colour, points[0], points[1])
    else:
        pygame.draw.aalines(surface, colour, False, points)


def lines(surface: Surface, points: Sequence[XY], colour: Colour, width: float) -> None:
    """A line through `points`."""
    area = _bounds(surface, points, width + 1) if len(points) > 1 else None
    if not area:
        return
    if area.width * area.height <= _SMALL:
        polygons(surface, ribbon(points, max(0.3, width - 1 / OVERSAMPLE)), colour)
        return
    # A long line is many hairlines side by side, which costs by its length and not by the area it spans.
    layer, (left, top) = _layer_for(surface, area, colour)
    strands = max(1, round(2 * width - 1))
    normals = _normals(points)
    for strand in range(strands):
        shift = (strand - (strands - 1) / 2) / 2
        path = [(x + dx * shift - left - 0.5, y + dy * shift - top - 0.5) for (x, y), (dx, dy) in normals]
        thin_line(layer, path, colour)
    if layer is not surface:
        surface.blit(layer, area)


def _normals(points: Sequence[XY]) -> list[tuple[XY, XY]]:
    """Each point with the direction that is square to the line there."""
    found = []
    for index, point in enumerate(points):
        x1, y1 = points[max(0, index - 1)]
        x2, y2 = points[min(len(points) - 1, index + 1)]
        length = math.hypot(x2 - x1, y2 - y1) or 1
        found.append((point, ((y1 - y2) / length, (x2 - x1) / length)))
    return found


def dashes(points: Sequence[XY], dash: float, gap: float) -> list[list[XY]]:
    """A line cut into dashes."""
    pieces: list[list[XY]] = [[points[0]]]
    inked = True
    left = dash
    for start, end in pairwise(points):
        length = math.dist(start, end)
        done = 0.0
        while length - done > left:
            done += left
            cut = start[0] + (end[0] - start[0]) * done / length, start[1] + (end[1] - start[1]) * done / length
            if inked:
                pieces[-1].append(cut)
            else:
                pieces.append([cut])
            inked = not inked
            left = dash if inked else gap
        left -= length - done
        if inked:
            pieces[-1].append(end)
    return pieces


def _bake_box(size: tuple[int, int], radius: int, fill: Colour | None, border: Colour | None, width: float) -> Surface:
    factor = OVERSAMPLE if max(size) < 200 else 2
    large = clear((size[0] * factor, size[1] * factor), border or fill or (0, 0, 0))
    whole = large.get_rect()
    edge = max(1, round(width * factor)) if border else 0
    if border:
        pygame.draw.rect(large, border, whole, border_radius=radius * factor)
    red, green, blue = (border or (0, 0, 0))[:3]
    inside = fill or (red, green, blue, 0)
    if min(whole.size) > 2 * edge:
        pygame.draw.rect(large, inside, whole.inflate(-2 * edge, -2 * edge), 0, max(0, radius * factor - edge))
    return pygame.transform.smoothscale(large, size)


def box(surface: Surface, rect: Rect, radius: int, fill: Colour | None, border: Colour | None, width: float) -> None:
    """A rounded box. A large one is its four baked corners with the edges stretched between them."""
    if rect.width <= 0 or rect.height <= 0 or not rect.colliderect(surface.get_clip()):
        return
    radius = min(radius, min(rect.size) // 2)
    corner = max(radius, math.ceil(width) if border else 0)
    if not corner and fill and len(fill) == 3:
        surface.fill(fill, rect.clip(surface.get_clip()))
        return
    size = min(rect.width, 2 * corner + 1), min(rect.height, 2 * corner + 1)
    look = radius, fill, border, width
    model = _sprites.get((size, look), lambda: _bake_box(size, *look))
    if size == rect.size:
        surface.blit(model, rect)
    elif rect.width * rect.height > 4 * _SMALL:
        _stretch(surface, rect, model, corner)
    else:
        blank = Rect((0, 0), rect.size)
        whole = _sprites.get(
            (rect.size, look), lambda: _stretch(Surface(rect.size, pygame.SRCALPHA), blank, model, corner)
        )
        surface.blit(whole, rect)


def _slices(start: int, length: int, model: int, corner: int) -> list[tuple[int, int, int, int]]:
    """Along one axis: where each slice starts in the model and its length, then the same in the box."""
    if length == model:
        return [(0, model, start, length)]
    middle = corner, 1, start + corner, length - 2 * corner
    return [(0, corner, start, corner), middle, (corner + 1, corner, start + length - corner, corner)]


def _stretch(surface: Surface, rect: Rect, model: Surface, corner: int) -> Surface:
    for from_x, from_width, x, width in _slices(rect.x, rect.width, model.width, corner):
        for from_y, from_height, y, height in _slices(rect.y, rect.height, model.height, corner):
            if not (from_width and from_height):
                continue
            piece = model.subsurface(from_x, from_y, from_width, from_height)
            if piece.size != (1, 1):
                surface.blit(pygame.transform.scale(piece, (width, height)), (x, y))
                continue
            colour = piece.get_at((0, 0))
            seen = surface.get_clip().clip(x, y, width, height)
            # Reducing a solid colour can leave it a shade short of opaque.
            if colour.a > 250:
                surface.fill(colour[:3], seen)
            elif colour.a:
                surface.blit(pygame.transform.scale(piece, seen.size), seen)
    return surface


def hatching(size: tuple[int, int], colour: Colour, spacing: int, radius: int) -> Surface:
    """Diagonal lines that fill a rounded box."""

    def bake() -> Surface:
        sprite = clear(size, colour)
        for x in range(-size[1], size[0], spacing):
            pygame.draw.line(sprite, colour, (x, size[1]), (x + size[1], 0), max(1, spacing // 5))
        mask = Surface(size, pygame.SRCALPHA)
        pygame.draw.rect(mask, "white", mask.get_rect(), border_radius=radius)
        sprite.blit(mask, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
        return sprite

    return _sprites.get((size, colour, spacing, radius), bake)
