"""Outcome against the number of guns, by the house rule and by the book."""

from collections.abc import Callable, Sequence
from functools import partial

from game.battle.snapshot import Snapshot
from game.explain import words
from game.explain.laboratory.gun_curves import AS_GOOD_AS_CERTAIN, MOST_GUNS, Curves, GunCurves, gun_curves
from game.rules.damage import Outcome
from game.rules.odds import Odds, chance_of_effect
from game.rules.plan import Plan
from game.ui.kit import theme
from game.ui.kit.draw import Painter, text_width
from game.ui.kit.widgets import (
    Canvas,
    Choice,
    Column,
    Dropdown,
    Grid,
    Label,
    Option,
    Panel,
    Pointer,
    Row,
    Size,
    Slider,
    Widget,
)
from game.ui.scenes.laboratory.background_figures import LatestResult
from game.ui.scenes.laboratory.charts import Axes, notice, outcome_key, view_frame, working
from game.ui.shell.scene import Scene
from game.ui.views.panels.side_panel import heading

_HOUSE = theme.AMBER
_BOOK = theme.BLUE


class GunsView:
    """Charts of the present weapon as its guns grow in number, on a shielded arc and on a bare one."""

    def __init__(self, scene: Scene) -> None:
        self._curves: LatestResult[GunCurves] = LatestResult(scene)
        self.all_hit = True
        self.guns = 20  # where the charts are read
        self.shielded = True  # the one arc that a television has room for

    def build(self, snapshot: Snapshot, plan: Plan, compact: bool) -> Widget:
        curves = self._curves.of(partial(gun_curves, snapshot, plan, self.all_hit))
        if curves is None:
            return working()
        plan = curves.plan
        ways = [
            Option(True, "Every gun hits", "Compare only the two damage rules."),
            Option(False, "Roll to hit", "Each gun has the present shot's chance to hit."),
        ]
        slider = Slider(self.guns, self._read_at, 1, MOST_GUNS, tip="Read the charts at so many guns.", grow=1)
        if compact:
            return self._compact(curves, ways, slider)
        both = [side for side in (curves.shielded, curves.bare) if side]
        shieldless = Panel(notice("No shields", "Give the target some, to compare."), grow=1)
        return view_frame(
            f"1 to {MOST_GUNS} guns, by the house rule and by the book",
            f"Guns of {words.code(plan.damage)}, {curves.guns_in_words}. "
            "The house rule pools them; the book rolls each alone.",
            Row(
                Choice(ways, self.all_hit, partial(setattr, self, "all_hit"), width=260),
                slider,
                Label(words.count(self.guns, "gun"), theme.HEADING, align="right", width=72),
                gap=16,
            ),
            Row(self._arc(curves.shielded) if curves.shielded else shieldless, self._arc(curves.bare), gap=12, grow=1),
            outcome_key(outcome for side in both for odds in (*side.house, *side.book) for outcome in odds),
        )

    def _compact(self, curves: GunCurves, ways: list[Option[bool]], slider: Widget) -> Widget:
        shown = curves.shielded if curves.shielded and self.shielded else curves.bare
        arcs = [
            Option(True, "Shielded", disabled=None if curves.shielded else "The target has no shields."),
            Option(False, "Bare arc"),
        ]
        controls = Row(
            Dropdown(ways, self.all_hit, partial(setattr, self, "all_hit"), tip="Whether the guns must roll to hit."),
            Dropdown(
                arcs, bool(shown.shields), partial(setattr, self, "shielded"), tip="Whether shields are in the way."
            ),
            slider,
            Label(words.count(self.guns, "gun"), theme.NAME, align="right", width=62),
            gap=4,
        )
        chart = self._chart(partial(_paint_chances, shown, self.guns), shown.house + shown.book, grow=1)
        return view_frame(
            "The chance to do something",
            f"Guns of {words.code(curves.plan.damage)}, {curves.guns_in_words}.",
            controls,
            Panel(self._readings(shown), chart, gap=0, padding=(10, 4), grow=1),
            compact=True,
        )

    def _read_at(self, guns: int) -> None:
        self.guns = max(1, min(MOST_GUNS, guns))

    def _readings(self, curves: Curves) -> Widget:
        def reading(name: str, series: Sequence[Odds], colour: theme.Colour) -> Widget:
            chance = words.percent(chance_of_effect(series[self.guns - 1]))
            return Column(Label(chance, theme.RESULT.sized(30).tint(colour)), Label(name), padding=(0, 0, 0, 8))

        house, book = (
            reading("House rule (solid)", curves.house, _HOUSE),
            reading("By the book (dashed)", curves.book, _BOOK),
        )
        return Grid(house, book, columns=2)

    def _arc(self, curves: Curves) -> Widget:
        return Panel(
            Label(f"Shielded arc: {curves.shields} points" if curves.shields else "Bare arc", theme.HEADING),
            self._readings(curves),
            heading("Chance to do something"),
            self._chart(partial(_paint_chances, curves, self.guns), curves.house + curves.book, grow=2.4),
            heading("House rule", "outcome of the volley"),
            self._chart(partial(_paint_outcomes, curves.house), curves.house, grow=1),
            heading("By the book", "worst shot, before compounding"),
            self._chart(partial(_paint_outcomes, curves.book), curves.book, grow=1),
            gap=4,
            padding=(14, 12),
            grow=1,
        )

    def _chart(self, paint_series: Callable[[Painter, Axes], None], shown: Sequence[Odds], grow: float) -> Widget:
        """A chart, which is painted again only when the odds that it shows or the guns change."""

        def paint(painter: Painter, size: Size) -> None:
            axes = Axes(size, 1, MOST_GUNS)
            axes.paint(painter)
            painter.line(axes.point(self.guns, 0), axes.point(self.guns, 1), theme.fade(theme.TEXT, 0.3))
            paint_series(painter, axes)

        def point(pointer: Pointer) -> None:
            self._read_at(Axes(canvas.rect.size, 1, MOST_GUNS).value_at(pointer.pos[0]))

        version = self.guns, tuple(tuple(odds.items()) for odds in shown)
        canvas = Canvas(
            paint,
            version=version,
            on_pointer=point,
            grow=grow,
            tip="Guns run along the bottom. Click to read a number.",
        )
        return canvas


def _crossover_words(curves: Curves) -> str:
    if curves.crossover:
        return "House rule ahead throughout" if curves.crossover == 1 else f"Crossover: {curves.crossover} guns"
    if curves.both_sure:
        return f"Both over {AS_GOOD_AS_CERTAIN:.1%} from {words.count(curves.both_sure, 'gun')}"
    return "The rules agree" if curves.house == curves.book else f"No crossover by {MOST_GUNS} guns"


def _paint_chances(curves: Curves, guns: int, painter: Painter, axes: Axes) -> None:
    house, book = (
        [axes.point(count, chance_of_effect(odds)) for count, odds in enumerate(series, 1)]
        for series in (curves.house, curves.book)
    )
    painter.dashes(book, _BOOK, 2.5, 7, 5)
    painter.lines(house, _HOUSE, 2.5)
    for curve, colour in ((book, _BOOK), (house, _HOUSE)):
        painter.circle(curve[guns - 1], 5, colour, theme.PANEL)
    label = _crossover_words(curves)
    area = axes.area
    width = text_width(label, theme.STRONG) + 18
    left = area.right - width - 4
    middle = area.centery
    if curves.crossover and curves.crossover > 1:
        x, y = house[curves.crossover - 1]
        left = x + 44 if x + 44 + width < area.right else max(area.left, x - 44 - width)
        painter.line((x, y), (left if left > x else left + width, middle), theme.SECONDARY)
        painter.circle((x, y), 9, None, theme.TEXT, 2)
    painter.box((left, middle - 13, width, 26), theme.TEXT, radius=5)
    painter.text(label, (left + width / 2, middle), theme.STRONG.tint(theme.INK), "center")


def _paint_outcomes(series: Sequence[Odds], painter: Painter, axes: Axes) -> None:
    """Stack the outcomes, the worst at the bottom. Each layer is painted down to the axis, so that no seam shows."""
    ceiling = [chance_of_effect(odds) for odds in series]
    for outcome in list(Outcome)[1:]:
        shares = [odds.get(outcome, 0.0) for odds in series]
        colour = theme.OUTCOME_COLOURS[outcome]
        if max(shares) * axes.area.height > 0.1:
            edge = [axes.point(guns, chance) for guns, chance in enumerate(ceiling, 1)]
            painter.polygon([*edge, axes.area.bottomright, axes.area.bottomleft], colour)
        thickest = max(range(2, len(shares) - 2), key=lambda place: round(min(shares[place - 1 : place + 2]), 2))
        if shares[thickest] * axes.area.height > 14:
            centre = axes.point(thickest + 1, ceiling[thickest] - shares[thickest] / 2)
            painter.glyph(outcome, centre, 11, theme.ink_on(colour))
        ceiling = [above - share for above, share in zip(ceiling, shares, strict=True)]
