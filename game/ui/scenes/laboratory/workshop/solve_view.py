"""Solving for a number: the question, its answer, and the chance at each value."""

from functools import partial

from game.battle.snapshot import Snapshot
from game.explain import words
from game.explain.laboratory.barrage import HARM_WORDS, LeastHarm
from game.explain.laboratory.rule_keys import RuleNumber, numbers_of
from game.explain.laboratory.solving import Problem, Solution, Sweep, answer, sweep
from game.rules.plan import Plan
from game.rules.rule_set import DamageRule
from game.ui.kit import theme
from game.ui.kit.draw import XY, Painter
from game.ui.kit.widgets import (
    Button,
    Canvas,
    Column,
    Dropdown,
    Flow,
    Label,
    Panel,
    Pointer,
    Row,
    Size,
    Stepper,
    Widget,
)
from game.ui.scenes.laboratory.background_figures import LatestResult
from game.ui.scenes.laboratory.bench import Bench
from game.ui.scenes.laboratory.charts import Axes, view_frame, working
from game.ui.scenes.laboratory.workshop.barrage_choice import BarrageChoice
from game.ui.scenes.laboratory.workshop.rule_pair import SET_COLOURS, RulePair, paint_line_of
from game.ui.scenes.laboratory.workshop.shot_view import SINGLY_NOTE
from game.ui.shell.scene import Scene

_VALUES_EACH_SIDE = 7  # of those that matter, on the chart
_ROOM_FOR_A_FIGURE = 44


class SolveView:
    def __init__(self, scene: Scene, bench: Bench, pair: RulePair, choice: BarrageChoice) -> None:
        self._bench = bench
        self._pair = pair
        self._choice = choice
        self._sweep: LatestResult[Sweep] = LatestResult(scene)
        self.number = numbers_of("points_a_die")[0]
        self.goal = 50  # per cent

    def _use(self, number: RuleNumber, value: int) -> None:
        rules = number.put(self._bench.rules, value)
        if not rules.contradiction():  # the chart may be a moment older than the rules
            self._bench.set_rules(rules)

    def build(self, snapshot: Snapshot, plan: Plan, compact: bool) -> Widget:
        choice = self._choice
        problem = Problem(choice.follow(snapshot, plan), choice.guns, choice.harm, self.number)
        found = self._sweep.of(partial(sweep, problem, self._pair.other))
        body: list[Widget | None] = [working()]
        if found:
            solved = answer(found, self.goal / 100)
            singly = plan.singly or self._pair.other.damage is DamageRule.BOOK
            body = [
                self._answer(found, solved, compact),
                Panel(self._chart(found, solved), padding=(4, 4, 0, 0) if compact else 14, grow=1),
                Label(SINGLY_NOTE, theme.NOTE, wrap=True) if singly and choice.harm is not LeastHarm.ANY else None,
            ]
        question = (
            f"What must {self.number.title.lower()} be for {choice.in_words(snapshot, plan)} "
            f"to {HARM_WORDS[choice.harm]} {self.goal}% of the time?"
        )
        return view_frame(
            "Solve for a number",
            question,
            choice.controls(snapshot, plan, compact),
            self._question(found, plan, compact),
            *body,
            tool=self._pair.chooser(compact),
            compact=compact,
        )

    def _question(self, found: Sweep | None, plan: Plan, compact: bool) -> Widget:
        numbers = {number: number.title for number in (*(found.bearing if found else ()), self.number)}
        tip = "The numbers that bear on this shot."
        unknown = Dropdown(numbers, self.number, partial(setattr, self, "number"), tip=tip, elide=True, key="unknown")
        goal = Stepper(self.goal, partial(setattr, self, "goal"), 5, 95, 5, show="{}%".format, tip="The chance wanted.")
        harm = self._choice.harm_choice(plan)
        if compact:
            harm.elide = True
            return Row(unknown, harm, goal, gap=4)
        style = theme.BODY.tint(theme.TEXT)
        parts = Label("Change", style), unknown, Label("until they", style), harm, goal, Label("of the time", style)
        return Flow(*parts, gap=10)

    def _answer(self, found: Sweep, solved: Solution, compact: bool) -> Widget:
        number = found.problem.number
        colour = theme.GOOD if solved.reached else theme.WARNING
        uses = [
            Button(
                f"Try {value}",
                partial(self._use, number, value),
                detail="" if compact else words.percent(found.chances[value]),
                disabled="The rules on the bench have this value." if value == found.present else None,
                tip=f"Make {number.title.lower()} {value} in the rules on the bench.",
                height=None if compact else 44,
            )
            for value in solved.values
        ]
        headline = Label(solved.headline, (theme.TITLE if compact else theme.RESULT).tint(colour), elide=True, grow=1)
        reasons = solved.reasons
        if not compact and (now := found.chances.get(found.present)) is not None:
            reasons += f" On the bench it is {found.present}, which gives {words.percent(now)}."
        return Panel(
            Row(headline, *uses, gap=4 if compact else 8),
            Label(reasons, theme.BODY if compact else theme.BODY.sized(16), wrap=True),
            border=colour,
            gap=0 if compact else 4,
            padding=(10, 4) if compact else (18, 14),
        )

    def _chart(self, found: Sweep, solved: Solution) -> Widget:
        shown = _values_to_show(found, solved)
        goal = self.goal / 100
        number = found.problem.number

        def axes_in(size: Size) -> Axes:
            return Axes(size, shown[0] - 0.6, shown[-1] + 0.6, headroom=16)

        def paint(painter: Painter, size: Size) -> None:
            axes = axes_in(size)
            axes.paint(painter)
            pitch = axes.point(1, 0)[0] - axes.point(0, 0)[0]
            width = min(64, pitch - (6 if pitch > 20 else 1))
            for value in (each for each in shown if each in found.chances):
                chance = found.chances[value]
                x, y = axes.point(value, chance)
                colour = theme.GOOD if chance >= goal else theme.OUTCOME_COLOURS["none"]
                if value == found.present:
                    colour = SET_COLOURS[0]
                    painter.box((x - width / 2, axes.area.top, width, axes.area.height), theme.fade(colour, 0.13))
                if value not in (*solved.values, found.present):
                    colour = theme.mix(theme.PANEL, colour, 0.5)
                painter.box((x - width / 2, y, width, axes.area.bottom - y), colour, radius=2)
            self._paint_levels(painter, axes, found)
            for value in (each for each in shown if each in found.chances):
                if pitch >= _ROOM_FOR_A_FIGURE or value in solved.values[:1]:
                    x, y = axes.point(value, found.chances[value])
                    painter.text(
                        words.percent(found.chances[value], 0), (x, y - 11), theme.KEY.tint(theme.TEXT), "center"
                    )

        def value_at(pos: XY) -> int | None:
            value = axes_in(canvas.rect.size).value_at(pos[0])
            return value if value in shown and value in found.chances else None

        def tip_at(pos: XY) -> str | None:
            value = value_at(pos)
            if value is None:
                return None
            return f"{number.title} {value}: {words.percent(found.chances[value])}. Click to try it."

        def point(pointer: Pointer) -> None:
            if pointer.kind == "release" and (value := value_at(pointer.pos)) is not None:
                self._use(number, value)

        canvas = Canvas(paint, on_pointer=point, tip_at=tip_at, grow=1, key="chances")
        return Column(canvas, grow=1)

    def _paint_levels(self, painter: Painter, axes: Axes, found: Sweep) -> None:
        """The chance that is wanted, and the one that the other set gives."""
        area = axes.area
        y = axes.point(0, self.goal / 100)[1]
        painter.line((area.left, y), (area.right, y), theme.TEXT, 1.5)
        painter.text(f"Wanted {self.goal}%", (area.right - 4, y - 11), theme.STRONG, "right")
        if found.by_other_set is not None:
            other = axes.point(0, found.by_other_set)[1]
            paint_line_of(1, painter, [(area.left, other), (area.right, other)])
            label = f"{words.percent(found.by_other_set)} by {self._pair.name(1)}"
            # Its label keeps clear of the goal's.
            right = area.right - (110 if abs(other - y) < 20 else 4)
            painter.text(label, (right, other - 11), theme.STRONG.tint(SET_COLOURS[1]), "right", fit=area.width / 2)


def _values_to_show(found: Sweep, solved: Solution) -> range:
    """The stretch of values round the answer and the present value."""
    matter = [*solved.values, found.present]
    tried = [*found.chances, found.present]
    low = max(min(tried), min(matter) - _VALUES_EACH_SIDE)
    return range(low, min(max(tried), max(matter) + _VALUES_EACH_SIDE) + 1)
