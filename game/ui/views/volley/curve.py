"""The exact curve of a roll, coloured by what each total would have done."""

import math
from bisect import bisect_right
from itertools import count

from pygame import FRect

from game.explain import words
from game.explain.volleys.luck import CurveStretch, Luck
from game.ui.kit import theme
from game.ui.kit.draw import Painter, text_width
from game.ui.kit.theme import Colour
from game.ui.views.volley.figure import DIM, LABEL, VolleyFigure, draw_fitted

_HEAD = 44
# Totals rarer than this, beside the likeliest, are left off the ends.
_FAINTEST = 2e-4
_LEAST_NAMED = 0.0005  # a zone that is out of sight has a heading if its chance is at least this
_MOST_BARE_BARS = 28  # more bars than this are joined by a line


def _colour(zone: CurveStretch) -> Colour:
    return theme.OUTCOME_COLOURS[zone.outcome] if zone.outcome else theme.AMBER


class CurveFigure(VolleyFigure):
    """A bar for the chance of each value, under a heading for each outcome, with the value rolled marked."""

    def __init__(self, luck: Luck, height: float) -> None:
        super().__init__()
        self.luck = luck
        self.peak = max(luck.chances.values())
        self.floor = height - 20
        seen = [value for value, chance in luck.chances.items() if chance >= self.peak * _FAINTEST]
        # A total that was typed in can be far beyond anything that the dice could give.
        self.marked = min(max(luck.rolled, seen[0] - len(seen)), seen[-1] + len(seen))
        last = max(seen[-1], self.marked)
        # What would first have done something is worth showing, even if it is just out of reach.
        first_harm = luck.zones[1].least
        if seen[-1] < first_harm < seen[-1] + len(seen):
            last = max(last, int(first_harm) + 1)
        self.values = range(min(seen[0], self.marked) - 1, last + 2)

    def height_at(self, width: float) -> float:
        return self.floor + 20

    def _x(self, value: float, width: float) -> float:
        """Where the bar of a value begins."""
        return width * min(1, max(0, (value - self.values.start) / len(self.values)))

    def draw(self, painter: Painter, width: float) -> None:
        zones = self.luck.zones
        step = width / len(self.values)
        self._draw_zones(painter, width)
        starts = [zone.least for zone in zones]
        tops = []
        for value in self.values:
            chance = self.luck.chances.get(value, 0)
            zone = zones[bisect_right(starts, value) - 1]
            left = self._x(value, width)
            tall = (self.floor - _HEAD - 8) * chance / self.peak
            colour = theme.TEXT if value == self.luck.rolled else theme.mix(theme.PANEL, _colour(zone), 0.8)
            if tall > 0.3:
                painter.box((left, self.floor - tall, step - min(2, step // 4), tall), colour)
            tops.append((left + step / 2, self.floor - tall))
            tip = f"{words.number(value)}: {words.percent(chance, 2)}, {zone.name.lower()}"
            self.explain(FRect(left, _HEAD, step, self.floor - _HEAD), tip)
        if len(tops) > _MOST_BARE_BARS:
            painter.lines(tops, theme.fade(theme.TEXT, 0.8), 1.3)
        painter.line((0, self.floor), (width, self.floor), DIM)
        self._draw_marker(painter, width, tops[self.marked - self.values.start])

    def _draw_zones(self, painter: Painter, width: float) -> None:
        """Tint each zone, number where it begins, and give it a heading."""
        zones = self.luck.zones
        edges = [*(self._x(zone.least, width) for zone in zones), width]
        free = painter.text(self.luck.axis, (0, self.floor + 12), LABEL.tint(theme.MUTED)) + 8
        shown = []
        for zone, left, right in zip(zones, edges, edges[1:], strict=False):
            if right > left:
                painter.box((left, _HEAD, right - left - 1, self.floor - _HEAD), theme.fade(_colour(zone), 0.09))
                if math.isfinite(zone.least) and free <= left < width - 20:
                    free = left + painter.text(words.number(zone.least), (left, self.floor + 12), LABEL) + 8
            if right > left or zone.chance >= _LEAST_NAMED:
                shown.append((zone, left, right))
        if not any(0 < edge < width for edge in edges):
            self._draw_round_numbers(painter, width, free)
        self._draw_heads(painter, width, shown)

    def _draw_round_numbers(self, painter: Painter, width: float, free: float) -> None:
        """Number the axis, for a curve in which no zone begins within sight."""
        round_numbers = (digit * 10**power for power in count() for digit in (1, 2, 5))
        pitch = next(pitch for pitch in round_numbers if len(self.values) <= 9 * pitch)
        for value in self.values:
            if value % pitch == 0 and free + 12 <= (middle := self._x(value + 0.5, width)) < width - 16:
                painter.text(words.number(value), (middle, self.floor + 12), LABEL, "center")

    def _draw_heads(self, painter: Painter, width: float, shown: list[tuple[CurveStretch, float, float]]) -> None:
        """Name each zone. A narrow one borrows room from the wide ones, and a funnel ties it to its heading."""
        least = min(width / len(shown), max(text_width(zone.name, LABEL) + 8 for zone, _, _ in shown))
        spare = [max(0, right - left - least) for _, left, right in shown]
        share = (width - least * len(shown)) / (sum(spare) or 1)
        start = 0.0
        for (zone, left, right), extra in zip(shown, spare, strict=True):
            head = FRect(start, 0, least + extra * share - 1, _HEAD - 8)
            wash = theme.fade(_colour(zone), 0.09)
            painter.box(head, wash)
            painter.polygon([head.bottomleft, head.bottomright, (max(left, right - 1), _HEAD), (left, _HEAD)], wash)
            painter.box((head.x, 0, head.width, 3), _colour(zone))
            draw_fitted(painter, [zone.name], FRect(head.x - 3, 5, head.width + 6, 16), LABEL)
            painter.text(words.percent(zone.chance), (head.centerx, 29), LABEL.bold.tint(theme.TEXT), "center")
            self.explain(head, f"{zone.name}: {words.percent(zone.chance, 2)}")
            start = head.right + 1

    def _draw_marker(self, painter: Painter, width: float, top: tuple[float, float]) -> None:
        text = f"Rolled {words.number(self.luck.rolled)}"
        style = LABEL.bold.tint(theme.INK)
        tag = FRect(0, 0, text_width(text, style) + 22, 24)
        tag.midbottom = top[0], max(_HEAD + 30, min(top[1] - 14, self.floor - 56))
        tag = tag.clamp((0, 0, width, self.floor))
        painter.line((top[0], tag.bottom), (top[0], self.floor), theme.TEXT, 1.5)
        painter.box(tag, theme.TEXT, theme.SPACE, 5)
        painter.text(text, tag.center, style, "center")
