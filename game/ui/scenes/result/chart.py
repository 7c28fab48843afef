"""A side's chance of winning, from the opening to the result. Each part of a swing has its cause's colour."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise

from game.ai.coach.debrief import Debrief, SwingCause
from game.explain.words import percent
from game.rules.geometry import Point
from game.ui.kit import theme
from game.ui.kit.draw import Painter
from game.ui.kit.widgets import Canvas, Size, Widget
from game.ui.scenes.result.swings import Viewpoint, points

_LEFT, _TOP, _RIGHT, _BOTTOM = 48, 14, 16, 26
_MARK = 16
_FRAME = _MARK + 4
_PIN = 11  # its radius
_LABEL_ROOM = 30
_BLOWS_TOLD = 3


class Chart:
    """The chart. `pins` has a label for some places in the history, and `chosen` is the one that is on show."""

    def __init__(self, debrief: Debrief, view: Viewpoint, pins: Mapping[int, str], chosen: int | None) -> None:
        self._steps = debrief.steps
        self._view = view
        self._pins = pins
        self._chosen = chosen
        self._looks = view.looks()
        self._size: Size = (1, 1)

    def widget(self) -> Widget:
        return Canvas(self._paint, tip_at=self._tip, version=(self._view.side, self._chosen), key="chart", grow=1)

    def _x(self, time: float) -> float:
        first = self._steps[0].time
        last = self._steps[-1].time
        return _LEFT + (self._size[0] - _LEFT - _RIGHT) * (time - first) / max(1, last - first)

    def _y(self, chance: float) -> float:
        return _TOP + (self._size[1] - _TOP - _BOTTOM) * (1 - min(1.0, max(0.0, chance)))

    def _tip(self, pos: Point) -> str | None:
        pairs = list(pairwise(self._steps))
        if not pairs:
            return None
        before, step = next((pair for pair in pairs if self._x(pair[1].time) >= pos[0]), pairs[-1])
        start, end = (percent(self._view.chance(each.chance), 0) for each in (before, step))
        parts = [f"{self._looks[cause].name}: {points(self._view.change(part))}." for cause, part in step.swing.items()]
        blows = [blow.text for blow in step.blows[:_BLOWS_TOLD]]
        return " ".join([f"Round {step.round}: from {start} to {end}.", *parts, *blows])

    def _stretches(self) -> Iterator[tuple[Point, Point, SwingCause]]:
        """The line, in a stretch for each part of each swing."""
        for before, step in pairwise(self._steps):
            chance = self._view.chance(before.chance)
            left = self._x(before.time)
            width = (self._x(step.time) - left) / len(step.swing)
            for cause, part in step.swing.items():
                reached = chance + self._view.change(part)
                yield (left, self._y(chance)), (left + width, self._y(reached)), cause
                chance = reached
                left += width

    def _paint(self, painter: Painter, size: Size) -> None:
        self._size = size
        self._paint_axes(painter)
        for start, end, cause in self._stretches():
            painter.line(start, end, self._looks[cause].colour, 3)
        self._paint_blows(painter)
        self._paint_pins(painter)

    def _paint_axes(self, painter: Painter) -> None:
        first = self._steps[0].round
        last = self._steps[-1].round + 1
        style = theme.KEY.tint(theme.MUTED)
        right = self._size[0] - _RIGHT
        for top, side in ((1, self._view.side), (0.5, 1 - self._view.side)):
            half = (_LEFT, self._y(top), right - _LEFT, self._y(0) - self._y(0.5))
            painter.box(half, theme.fade(theme.SIDE_COLOURS[side], 0.06))
        for chance in (0, 0.25, 0.5, 0.75, 1):
            y = self._y(chance)
            painter.line((_LEFT, y), (right, y), theme.MUTED if chance == 0.5 else theme.HAIRLINE)
            painter.text(f"{chance:.0%}", (_LEFT - 8, y), style, "right")
        every = math.ceil(_LABEL_ROOM / max(0.01, self._x(first + 1) - _LEFT))
        for number in range(first, last, every):
            painter.line((self._x(number), self._y(0)), (self._x(number), self._y(0) + 5), theme.HAIRLINE)
            painter.text(str(number), (self._x(number + 0.5), self._y(0) + 16), style, "center")
        painter.text("round", (_LEFT - 8, self._y(0) + 18), style, "right")

    def _paint_blows(self, painter: Painter) -> None:
        """Mark harm done along the top, and harm taken along the bottom: the worst first, and none on another."""
        marks = [(blow, step) for step in self._steps for blow in step.blows]
        taken: list[Point] = []
        for blow, step in sorted(marks, key=lambda mark: -mark[0].level):
            x = self._x(step.time)
            y = self._y(0) - _FRAME / 2 if blow.side == self._view.side else self._y(1) + _FRAME / 2
            if all(other_y != y or abs(x - other_x) > _FRAME for other_x, other_y in taken):
                painter.box((x - _FRAME / 2, y - _FRAME / 2, _FRAME, _FRAME), theme.SIDE_COLOURS[blow.side], radius=5)
                painter.outcome(blow.outcome, (x, y), _MARK)
                taken.append((x, y))

    def _paint_pins(self, painter: Painter) -> None:
        for place, label in sorted(self._pins.items(), key=lambda pin: pin[0] == self._chosen):
            before, _ = next(pair for pair in pairwise(self._steps) if place in pair[1].places)
            x, y = self._x(before.time), self._y(self._view.chance(before.chance))
            centre = x, y + (2 if y < self._y(0.7) else -2) * _PIN
            fill = theme.TEXT if place == self._chosen else theme.RAISED
            painter.line((x, y), centre, theme.SECONDARY)
            painter.circle(centre, _PIN, fill, theme.SECONDARY)
            painter.text(label, centre, theme.STRONG.tint(theme.ink_on(fill)), "center")
