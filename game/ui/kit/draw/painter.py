"""One object that draws everything, in design units, onto a surface of any scale."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from pygame import FRect, Rect, Surface

from game.ui.kit import theme
from game.ui.kit.draw import glyphs, shapes, text
from game.ui.kit.draw.shapes import XY
from game.ui.kit.theme import Colour, Style

AnyRect = FRect | Rect | tuple[float, float, float, float]
TextAlign = Literal["left", "center", "right"]

_LARGEST_BAKED_CIRCLE = 96  # pixels across
_HALF_CAP_HEIGHT = 0.35
_ALIGN_SHARE = {"left": 0.0, "center": 0.5, "right": 1.0}


class Painter:
    """Draws on `surface` at `scale` pixels a unit, with its (0, 0) at the pixel `origin`.

    Any colour may be see-through (`theme.fade`). Angles are bearings: degrees clockwise from straight up.
    """

    def __init__(self, surface: Surface, scale: float = 1.0, origin: XY = (0, 0)) -> None:
        self.surface = surface
        self.scale = scale
        self.origin = origin

    def moved(self, x: float, y: float) -> "Painter":
        """A painter whose (0, 0) is this one's (x, y)."""
        return Painter(self.surface, self.scale, self.pixel((x, y)))

    def pixel(self, point: XY) -> XY:
        """Where a point in design units lies on the surface."""
        return self.origin[0] + point[0] * self.scale, self.origin[1] + point[1] * self.scale

    def pixels(self, area: AnyRect) -> Rect:
        """The whole pixels that `area` covers; areas that touch still touch."""
        x, y, width, height = area
        left, top = self.origin[0] + x * self.scale, self.origin[1] + y * self.scale
        right = round(left + width * self.scale)
        bottom = round(top + height * self.scale)
        return Rect(round(left), round(top), right - round(left), bottom - round(top))

    @contextmanager
    def clipped(self, area: AnyRect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(before.clip(self.pixels(area)))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def box(
        self,
        area: AnyRect,
        fill: Colour | None = None,
        border: Colour | None = None,
        radius: float = 0,
        width: float = 1,
    ) -> None:
        """A box, filled, outlined or both. One thinner than a pixel is drawn a pixel thick."""
        rect = self.pixels(area)
        if (fill or border) and area[2] > 0 and area[3] > 0:
            rect.size = max(1, rect.width), max(1, rect.height)
            shapes.box(self.surface, rect, round(radius * self.scale), fill, border, max(1, width * self.scale))

    def pill(self, area: AnyRect, fill: Colour | None = None, border: Colour | None = None, width: float = 1) -> None:
        self.box(area, fill, border, min(area[2], area[3]), width)

    def circle(
        self, centre: XY, radius: float, fill: Colour | None = None, border: Colour | None = None, width: float = 1
    ) -> None:
        diameter = max(1, round(2 * radius * self.scale))
        if diameter <= _LARGEST_BAKED_CIRCLE:
            x, y = self.pixel(centre)
            rect = Rect(round(x - diameter / 2), round(y - diameter / 2), diameter, diameter)
            shapes.box(self.surface, rect, diameter, fill, border, max(1, width * self.scale))
            return
        if fill:
            shapes.polygons(self.surface, [self._arc(centre, radius, 0, 360)], fill)
        if border:
            self.arc(centre, radius - width / 2, 0, 360, border, width)

    def arc(self, centre: XY, radius: float, start: float, end: float, colour: Colour, width: float = 1) -> None:
        shapes.lines(self.surface, self._arc(centre, radius, start, end), colour, width * self.scale)

    def sector(self, centre: XY, inner: float, outer: float, start: float, end: float, colour: Colour) -> None:
        """The part of a ring between two radii and two bearings."""
        outline = self._arc(centre, outer, start, end) + self._arc(centre, inner, end, start)
        shapes.polygons(self.surface, [outline], colour)

    def polygon(self, points: Sequence[XY], colour: Colour) -> None:
        shapes.polygons(self.surface, [[self.pixel(point) for point in points]], colour)

    def line(self, start: XY, end: XY, colour: Colour, width: float = 1) -> None:
        """A straight line; a level or upright one is crisp."""
        x1, y1 = start
        x2, y2 = end
        thickness = max(1, round(width * self.scale)) / self.scale
        if y1 == y2:
            self.box((min(x1, x2), y1 - thickness / 2, abs(x2 - x1), thickness), colour)
        elif x1 == x2:
            self.box((x1 - thickness / 2, min(y1, y2), thickness, abs(y2 - y1)), colour)
        else:
            self.lines([start, end], colour, width)

    def lines(self, points: Sequence[XY], colour: Colour, width: float = 1) -> None:
        shapes.lines(self.surface, [self.pixel(point) for point in points], colour, width * self.scale)

    def dashes(self, points: Sequence[XY], colour: Colour, width: float = 1, dash: float = 6, gap: float = 4) -> None:
        for piece in shapes.dashes(points, dash, gap):
            self.lines(piece, colour, width)

    def arrowhead(self, tip: XY, bearing: float, colour: Colour, length: float = 12) -> None:
        left, right = (shapes.arc_points(tip, length, bearing + turn, bearing + turn)[0] for turn in (155, 205))
        notch = shapes.arc_points(tip, length * 0.7, bearing + 180, bearing + 180)[0]
        self.polygon([tip, left, notch, right], colour)

    def hatch(self, area: AnyRect, colour: Colour = theme.HAIRLINE, radius: float = 0) -> None:
        """The diagonal lines that mark something as unavailable."""
        rect = self.pixels(area)
        if rect.width > 0 and rect.height > 0:
            spacing = max(3, round(7 * self.scale))
            self.surface.blit(shapes.hatching(rect.size, colour, spacing, round(radius * self.scale)), rect)

    def text(
        self, words: str, at: XY, style: Style = theme.BODY, align: TextAlign = "left", fit: float | None = None
    ) -> float:
        """One line, centred on the height of `at` and cut short if wider than `fit`. Returns its width."""
        if fit is not None:
            words = text.ellipsis(words, style, fit)
        line = text.render(words, style, self.scale)
        x, y = self.pixel((at[0], at[1] + style.size * _HALF_CAP_HEIGHT))
        corner = round(x - line.width * _ALIGN_SHARE[align]), round(y) - text.baseline(style, self.scale)
        self.surface.blit(line, corner)
        return line.width / self.scale

    def glyph(self, name: str, centre: XY, size: float = 14, colour: Colour = theme.TEXT) -> None:
        """One of `glyphs.GLYPHS`."""
        self.picture(glyphs.glyph(name, round(size * self.scale), colour), centre)

    def emblem(self, side: int, centre: XY, size: float = 14, colour: Colour | None = None) -> None:
        self.glyph(theme.SIDE_EMBLEMS[side], centre, size, colour or theme.SIDE_COLOURS[side])

    def outcome(self, outcome: str, centre: XY, size: float = 18) -> None:
        """An outcome's glyph on a tile of its colour."""
        fill = theme.OUTCOME_COLOURS[outcome]
        self.box((centre[0] - size * 0.55, centre[1] - size / 2, size * 1.1, size), fill, radius=size / 5)
        self.glyph(outcome, centre, size * 0.75, theme.ink_on(fill))

    def die(self, face: int, centre: XY, size: float = 30, fill: Colour = theme.TEXT) -> None:
        """A die that shows `face`, from 1 to 6."""
        left, top = centre[0] - size / 2, centre[1] - size / 2
        self.box((left, top + size * 0.1, size, size), theme.mix(fill, theme.HAIRLINE, 0.5), radius=size / 5)
        self.box((left, top, size, size), fill, radius=size / 5)
        self.glyph(f"pips-{face}", centre, size, theme.ink_on(fill))

    def picture(self, image: Surface, centre: XY) -> None:
        """A picture that is already at this painter's scale."""
        x, y = self.pixel(centre)
        self.surface.blit(image, (round(x - image.width / 2), round(y - image.height / 2)))

    def _arc(self, centre: XY, radius: float, start: float, end: float) -> list[XY]:
        return shapes.arc_points(self.pixel(centre), radius * self.scale, start, end)
