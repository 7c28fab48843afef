"""Volleys really rolled, set against the exact curve."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from itertools import groupby

from game.battle.snapshot import Snapshot
from game.explain import words
from game.explain.bands import brief_outcome
from game.explain.laboratory.trials import Exact, TrialCounts, exact_curves, roll_many
from game.play.seeds import fresh_seed
from game.rules.damage import Outcome, judge
from game.rules.plan import Plan
from game.ui.kit import theme
from game.ui.kit.draw import XY, Painter
from game.ui.kit.widgets import Canvas, Column, Grid, Icon, Label, Panel, Row, Scroll, Size, Spacer, Widget
from game.ui.scenes.laboratory.background_figures import LatestResult
from game.ui.scenes.laboratory.charts import Axes, notice, view_frame, working
from game.ui.shell.scene import Scene
from game.ui.shell.work import BackgroundJob
from game.ui.views.panels.side_panel import heading

VOLLEYS = 1000
_TOO_RARE_TO_DRAW = 0.002  # of the curve's peak
_WORTH_A_NOTE = 0.001  # the chance that every gun misses
_ROLLED = "The line is exact. The bars are volleys rolled by the battle itself, each at the target as it stands now."
_NOT_ROLLED = "Nothing is rolled yet, so the bars show the exact chances. Roll 1,000 to set dice against them."


class RollsView:
    """The exact curves of the present shot, and a count of rolled volleys that lasts until the shot changes."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._exact: LatestResult[Exact] = LatestResult(scene)
        self._plan: Plan | None = None
        self._job: BackgroundJob | None = None
        self.tally = TrialCounts()

    @property
    def rolling(self) -> bool:
        return self._job is not None and self._job.running

    def follow(self, plan: Plan | None) -> None:
        """Start the count afresh if this is another shot."""
        if plan != self._plan:
            self._plan = plan
            self.tally = TrialCounts()
            if self._job:
                self._job.cancel()

    def roll(self, snapshot: Snapshot, plan: Plan) -> None:
        task = partial(roll_many, snapshot, plan.shot, fresh_seed(), VOLLEYS)
        self._job = self._scene.work_in_steps(task, self.tally.merge, lambda _: None)

    def build(self, plan: Plan, compact: bool) -> Widget:
        exact = self._exact.of(partial(exact_curves, plan))
        if exact is None:
            return working()
        tally = self.tally if exact.plan == plan else TrialCounts()
        plan = exact.plan
        opposed = plan.defence.hull_roll is not None
        what = "Margin: damage less the hull roll" if opposed else "Damage roll"
        scores = _histogram(
            exact.scores,
            tally.scores,
            tally.volleys,
            lambda score: judge(plan.defence, score).outcome,
        )
        hits = _histogram(exact.hits, tally.hits, tally.volleys, lambda _: None)
        title = f"{what}{', with any bonus' if plan.bonus else ''}"
        missed = f"{words.percent(exact.hits[0])} of volleys hit nothing" if exact.hits[0] >= _WORTH_A_NOTE else ""
        curve = scores if exact.scores else notice("No gun can hit", "")
        if compact:
            tables = Scroll(
                Panel(heading(title, missed), curve, gap=0, padding=(8, 4), height=200),
                Panel(_outcomes(exact, tally, row_gap=3), padding=(10, 6)),
                Panel(heading("Guns that hit"), hits, gap=0, padding=(8, 4), height=170),
                gap=5,
                grow=1,
            )
            rolled = Label(f"{tally.volleys:,} rolled", theme.HEADING)
            return view_frame("The dice against the exact curve", "", tables, tool=rolled, compact=True)
        outcomes = Panel(_outcomes(exact, tally, row_gap=8), Spacer(), width=410)
        count = Column(Label(f"{tally.volleys:,}", theme.RESULT, align="right"), Label("rolled", align="right"))
        return view_frame(
            "The dice against the exact curve",
            _ROLLED if tally.volleys else _NOT_ROLLED,
            Panel(heading(title, missed), curve, grow=1),
            Row(Panel(heading("Guns that hit"), hits, grow=1), outcomes, gap=12, height=262),
            tool=count,
        )


def _histogram(
    exact: Mapping[int, float], rolled: Counter[int], volleys: int, outcome_of: Callable[[int], Outcome | None]
) -> Widget:
    """Bars for the rolled values, or for the exact chances before any roll, under the exact curve."""
    peak = max(exact.values(), default=1)
    shares = {value: times / volleys for value, times in rolled.items()} if volleys else exact
    seen = [value for value, chance in exact.items() if chance > peak * _TOO_RARE_TO_DRAW] + list(rolled)
    values = range(min(seen, default=0), max(seen, default=0) + 1)
    top = min(1, 1.2 * max(1.15 * peak, *shares.values(), 0))

    def axes_in(size: Size) -> Axes:
        return Axes(size, values[0] - 0.6, values[-1] + 0.6, top)

    def paint(painter: Painter, size: Size) -> None:
        axes = axes_in(size)
        axes.paint(painter)
        pitch = axes.point(1, 0)[0] - axes.point(0, 0)[0]
        width = min(60, pitch - (2 if pitch > 6 else 0))
        for outcome, run in groupby(values, outcome_of):
            zone = list(run)
            colour = theme.OUTCOME_COLOURS[outcome] if outcome else theme.AMBER
            if outcome:
                _paint_zone(painter, axes, zone, outcome)
            for value in zone:
                x, y = axes.point(value, shares.get(value, 0))
                painter.box((x - width / 2, y, width, axes.area.bottom - y), theme.fade(colour, 1 if volleys else 0.45))
        curve = [axes.point(value, exact.get(value, 0)) for value in values]
        if len(curve) > 1:
            painter.lines(curve, theme.TEXT, 2)
        if pitch > 14:
            for point in curve:
                painter.circle(point, 3.5, theme.TEXT, theme.PANEL)

    def tip_at(pos: XY) -> str | None:
        value = axes_in(canvas.rect.size).value_at(pos[0])
        times = f"; rolled {rolled[value]} of {volleys:,}" if volleys else ""
        return f"{words.number(value)}: {words.percent(exact.get(value, 0), 2)}{times}" if value in values else None

    canvas = Canvas(paint, tip_at=tip_at, grow=1)
    return canvas


def _paint_zone(painter: Painter, axes: Axes, values: list[int], outcome: Outcome) -> None:
    """Shade and name the run of values that gives one outcome."""
    left, top = axes.point(values[0] - 0.5, axes.top)
    right, bottom = axes.point(values[-1] + 0.5, 0)
    colour = theme.OUTCOME_COLOURS[outcome]
    painter.box((left, top, right - left - 1, bottom - top), theme.fade(colour, 0.07))
    painter.box((left, top, right - left - 1, 3), colour)
    if right - left > 22:
        painter.outcome(outcome, ((left + right) / 2, top + 19))
    if right - left > 64:
        painter.text(brief_outcome(outcome), ((left + right) / 2, top + 41), theme.KEY, "center")


def _outcomes(exact: Exact, tally: TrialCounts, row_gap: float) -> Widget:
    def figure(text: str, style: theme.Style) -> Widget:
        return Label(text, style, align="right")

    cells = [Label("Outcome", theme.CAPS), *(figure(name, theme.CAPS) for name in ("Exact", "Rolled", "Times"))]
    for outcome, chance in exact.outcomes.items():
        times = tally.outcomes[outcome]
        cells += [
            Row(Icon.outcome(outcome), Label(words.outcome_name(outcome, exact.plan.shot.aim)), gap=8),
            figure(words.percent(chance), theme.STRONG),
            figure(words.percent(times / tally.volleys) if tally.volleys else words.DASH, theme.STRONG),
            figure(f"{times:,}" if tally.volleys else words.DASH, theme.BODY),
        ]
    return Grid(*cells, columns=["grow", 56, 60, 50], gap=6, row_gap=row_gap)
