"""The rule that keeps labels off each other and off the ships: each takes the first free place it is offered."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain, islice
from math import ceil, cos, dist, radians, sin

from pygame import FRect

from game.ui.kit.draw import XY

_GAP = 3
# Below first, then above, the sides and the corners.
_BEARINGS = (180, 0, 90, 270, 135, 225, 45, 315, 157, 203, 112, 248, 68, 292, 23, 337)
_DIRECTIONS = [(sin(radians(bearing)), -cos(radians(bearing))) for bearing in _BEARINGS]
# For each direction, how much of a label's width and height lies between its middle and its nearest point.
_STAND_OFF = [(max(-0.5, min(0.5, 0.75 * across)), max(-0.5, min(0.5, 0.75 * down))) for across, down in _DIRECTIONS]


class Labels:
    """The space that is taken in one picture of the map, and the labels to be drawn on top of it."""

    def __init__(self, bounds: FRect, earlier: "Labels | None" = None) -> None:
        self.bounds = bounds
        self.hulls: list[FRect] = []
        self.placed: dict[Hashable, FRect] = {}
        self._taken: list[FRect] = []
        self._lines: list[FRect] = []
        self._painting: list[tuple[Callable[[FRect], object], FRect]] = []
        self._choices: dict[Hashable, int] = {}
        self._earlier_choices: dict[Hashable, int] = earlier._choices if earlier else {}

    def keep_off_hull(self, centre: XY, width: float, height: float) -> None:
        area = FRect(centre[0] - width / 2, centre[1] - height / 2, width, height)
        self.hulls.append(area)
        self._taken.append(area)

    def keep_off(self, area: FRect) -> None:
        self._taken.append(area)

    def avoid_ring(self, centre: XY, radius: float) -> None:
        """Have labels avoid a ring. Unlike a hull, a ring or a line may be crossed by a label that must be shown."""
        for across, down in ((1, 0.45), (0.78, 0.78), (0.45, 1)):
            self._lines.append(FRect(0, 0, 2 * radius * across, 2 * radius * down).move_to(center=centre))

    def avoid_line(self, start: XY, end: XY) -> None:
        if seen := self.bounds.clipline(start, end):
            (x1, y1), (x2, y2) = seen
            steps = max(1, ceil(dist(*seen) / 16))
            self._lines += [
                FRect(x1 + (x2 - x1) * step / steps - 4, y1 + (y2 - y1) * step / steps - 4, 8, 8)
                for step in range(steps + 1)
            ]

    def place(
        self,
        key: Hashable,
        size: XY,
        centres: Iterable[XY],
        paint: Callable[[FRect], object] | None,
        cross_lines: bool = False,
    ) -> FRect | None:
        """Give a label the first free one of `centres`, or its last one if that is still free. None: it is left out."""
        offers: Iterator[tuple[int, XY]] = enumerate(centres)
        # Staying put stops labels hopping about while ships and camera move.
        if 0 < (last := self._earlier_choices.get(key, 0)) < len(_BEARINGS):
            nearer = list(islice(offers, last + 1))
            offers = chain(nearer[last:], nearer, offers)
        padded = FRect(0, 0, size[0] + 2 * _GAP, size[1] + 2 * _GAP)
        for choice, centre in offers:
            padded.center = centre
            if not self.bounds.contains(padded) or padded.collidelist(self._taken) >= 0:
                continue
            if cross_lines or padded.collidelist(self._lines) < 0:
                area = self.placed[key] = padded.inflate(-2 * _GAP, -2 * _GAP)
                self._choices[key] = choice
                self._taken.append(area)
                if paint:
                    self._painting.append((paint, area))
                return area
        return None

    def paint(self) -> None:
        for paint, area in self._painting:
            paint(area)
        self._painting.clear()


def around(centre: XY, radius: float, size: XY, gaps: Iterable[float] = (8,), ways: int = 16) -> Iterator[XY]:
    """Places for a label just outside a circle, the nearest first."""
    return around_several([(centre, radius)], size, gaps, ways)


def around_several(circles: Sequence[tuple[XY, float]], size: XY, gaps: Iterable[float], ways: int) -> Iterator[XY]:
    """Places for a label round a cluster: in each direction, outside the circle that reaches furthest that way."""
    (x, y), radius = circles[0]
    for gap in gaps:
        for (across, down), (wide, high) in zip(_DIRECTIONS[:ways], _STAND_OFF, strict=False):
            if len(circles) > 1:
                _, x, y, radius = max((x * across + y * down + radius, x, y, radius) for (x, y), radius in circles)
            yield x + across * (radius + gap) + wide * size[0], y + down * (radius + gap) + high * size[1]
