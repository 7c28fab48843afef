"""Damage and defence on one scale, and the excess split between shields and hull."""

from pygame import FRect

from game.explain import words
from game.explain.volleys.account import VolleyAccount
from game.ui.kit import theme
from game.ui.kit.draw import XY, Painter, text_width
from game.ui.kit.theme import Colour
from game.ui.views.volley.figure import BRACKET, DIM, HARM, HULL, LABEL, VolleyFigure, draw_bracket, draw_fitted

_BAR = 28
_LOWER = _BAR + 4
_STRONG = LABEL.bold.sized(14)
_LEAST_COUNTER = 6
_SWEEP_STEPS = 12


def _bar(
    painter: Painter, area: FRect, fill: Colour, texts: list[str], ink: Colour = theme.INK, glyph: str = ""
) -> None:
    """A bar with the first of these texts that fits in it."""
    if area.width > 0:
        painter.box((area.x, area.y, max(1, area.width - 2), area.height), fill, radius=4)
        draw_fitted(painter, texts, area, _STRONG.tint(ink), glyph)


def _unit(volley: VolleyAccount, width: float) -> float:
    """The width of one point in the comparison."""
    return width / max(1, volley.damage, volley.resistance)


def _wash(colour: Colour) -> Colour:
    return theme.fade(colour, 0.22)


class CompareFigure(VolleyFigure):
    """The damage over what resists it. With `joined`, the excess runs on down into a `SplitFigure`."""

    def __init__(self, volley: VolleyAccount, colour: Colour, joined: bool) -> None:
        super().__init__()
        self.volley = volley
        self.colour = colour
        self.joined = joined

    def height_at(self, width: float) -> float:
        return _LOWER + _BAR

    def draw(self, painter: Painter, width: float) -> None:
        unit = _unit(self.volley, width)
        edge = max(0, self.volley.resistance) * unit  # where the excess begins
        self._draw_damage(painter, edge, unit)
        self._draw_resistance(painter, unit)
        if self.joined:
            self._draw_shares(painter, edge, unit)
        painter.box((min(edge, width) - 2, -4, 2, _LOWER + _BAR + 8), theme.TEXT)

    def _draw_damage(self, painter: Painter, edge: float, unit: float) -> None:
        volley = self.volley
        excess = self.volley.verdict.excess
        reach = max(0, volley.damage) * unit
        names = [f"Damage {volley.damage}", str(volley.damage)]
        dull = theme.mix(theme.SPACE, self.colour, 0.28)
        pale = theme.mix(self.colour, theme.TEXT, 0.45)
        _bar(painter, FRect(0, 0, min(edge, reach), _BAR), dull, names, pale)
        if excess > 0:
            beyond = f"{excess} excess" if volley.by_points else f"Margin {excess}"
            _bar(painter, FRect(edge + 2, 0, reach - edge, _BAR), self.colour, [beyond, str(excess)])
        elif excess:
            gap = FRect(reach, 0, edge - reach - 2, _BAR)
            painter.box(gap, None, DIM, 4)
            draw_fitted(painter, [f"{-excess} short", words.number(excess)], gap, LABEL)

    def _draw_resistance(self, painter: Painter, unit: float) -> None:
        volley = self.volley
        shields = volley.plan.defence.shields if volley.by_points else 0
        hull = volley.resistance - shields
        names = [f"{shields} shields", str(shields)]
        _bar(painter, FRect(0, _LOWER, shields * unit, _BAR), theme.SHIELDS, names, glyph="shields")
        names = [f"{hull} hull" if volley.by_points else f"Hull roll {hull}", str(hull)]
        _bar(painter, FRect(shields * unit, _LOWER, hull * unit, _BAR), HULL, names)

    def _draw_shares(self, painter: Painter, left: float, unit: float) -> None:
        verdict = self.volley.verdict
        for points, name, colour in (
            (verdict.shields_lost, "shields", theme.SHIELDS),
            (verdict.hull_damage, "hull", HARM),
        ):
            if points:
                area = FRect(left, _LOWER, points * unit, _BAR)
                painter.box((left, _BAR, area.width, _LOWER + self.overhang), _wash(colour))
                draw_fitted(painter, [f"{points} to {name}", str(points)], area, LABEL.bold.tint(colour))
                left = area.right


def _sweep(start: XY, end: XY) -> list[XY]:
    """An S-shaped curve from one point down to another."""
    points = []
    for step in range(_SWEEP_STEPS + 1):
        down = step / _SWEEP_STEPS
        across = down * down * (3 - 2 * down)
        points.append((start[0] + (end[0] - start[0]) * across, start[1] + (end[1] - start[1]) * down))
    return points


class SplitFigure(VolleyFigure):
    """A counter for each point of the excess: round for the shields, square for the hull."""

    def __init__(self, volley: VolleyAccount, joined: bool) -> None:
        super().__init__()
        self.volley = volley
        self.joined = joined

    def height_at(self, width: float) -> float:
        return 34 + BRACKET

    def draw(self, painter: Painter, width: float) -> None:
        verdict = self.volley.verdict
        lost, through = verdict.shields_lost, verdict.hull_damage
        step = min(24, width / verdict.excess)
        shields = max(lost * step, 0 if step > _LEAST_COUNTER else width * 0.15)
        left = width - step * verdict.excess if self.joined else 0
        parts = FRect(left, 14, shields, 20), FRect(left + shields, 14, step * verdict.excess - shields, 20)
        source = max(0, self.volley.resistance) * _unit(self.volley, width)
        for area, points, colour in zip(parts, (lost, through), (theme.SHIELDS, HARM), strict=True):
            if points:
                self._draw_counters(painter, area, points, colour)
            if points and self.joined:
                top = -self.overhang
                end = source + points * _unit(self.volley, width)
                sides = _sweep((source, top), (area.left, 12)) + _sweep((area.right, 12), (end, top))
                painter.polygon(sides, _wash(colour))
                source = end
        self._draw_labels(painter, width, parts, self._labels())

    def _labels(self) -> tuple[str, str]:
        volley = self.volley
        lost, through = volley.verdict.shields_lost, volley.verdict.hull_damage
        left = volley.shields_after(with_effect=False).at(volley.plan.struck_arc)
        # Shields that had more to give, and still let damage through, were stopped by their limit.
        limit = " (the limit)" if through and lost < volley.plan.defence.shields else ""
        return f"{lost}{limit} drain the shields to {left}", f"{through} reach the hull" if through else ""

    def _draw_counters(self, painter: Painter, area: FRect, points: int, colour: Colour) -> None:
        step = area.width / points
        if step < _LEAST_COUNTER:
            _bar(painter, area, colour, [str(points)])
            return
        size = min(20, step - 2)
        for place in range(points):
            cell = area.x + place * step + 1, area.centery - size / 2, size, size
            painter.box(cell, colour, radius=size if colour is theme.SHIELDS else 2)

    def _draw_labels(self, painter: Painter, width: float, parts: tuple[FRect, FRect], labels: tuple[str, str]) -> None:
        """Each label under its own counters, giving way where those are too few."""
        first, second = (text_width(label, LABEL) + 10 if label else 0 for label in labels)
        edge = max(first, min(parts[0].right, width - second))
        draw_bracket(painter, min(parts[0].left, edge - first), edge - 2, 34, labels[0], theme.SHIELDS)
        if labels[1]:
            draw_bracket(painter, edge + 2, min(width, max(parts[1].right, edge + second)), 34, labels[1], HARM)
