"""One shot under two rule sets."""

from functools import partial

from game.battle.snapshot import Snapshot
from game.content.rule_sets.files import starting_set
from game.explain import words
from game.explain.laboratory.barrage import HARM_WORDS, LeastHarm, SetCurve, chance_of_harm, set_curves
from game.explain.laboratory.gun_curves import MOST_GUNS, commonest_gun
from game.rules.damage import Outcome
from game.rules.plan import Plan
from game.ui.kit import theme
from game.ui.kit.draw import Painter
from game.ui.kit.widgets import Canvas, Divider, Grid, Icon, Label, Panel, Pointer, Row, Scroll, Size, Widget
from game.ui.kit.widgets.layout import Track
from game.ui.scenes.laboratory.background_figures import LatestResult
from game.ui.scenes.laboratory.charts import Axes, notice, view_frame, working
from game.ui.scenes.laboratory.workshop.barrage_choice import BarrageChoice
from game.ui.scenes.laboratory.workshop.rule_pair import SET_COLOURS, RulePair, paint_line_of
from game.ui.shell.scene import Scene
from game.ui.views.shot import outcome_bar

SINGLY_NOTE = (
    "Guns that fire singly count their worst shot, before compounding, which understates a long string of hits."
)
_WORTH_A_NOTE = 0.02  # a difference between two chances to hit
_MILESTONES = {"1 time in 10": 0.1, "Half the time": 0.5, "9 times in 10": 0.9}


class ShotView:
    """Each set's chance and outcomes, and their curves as the guns grow in number."""

    def __init__(self, scene: Scene, pair: RulePair, choice: BarrageChoice) -> None:
        self._pair = pair
        self._choice = choice
        self._curves: LatestResult[list[SetCurve] | str] = LatestResult(scene)

    def build(self, snapshot: Snapshot, plan: Plan, compact: bool) -> Widget:
        choice = self._choice
        sets = self._pair.sets
        # A third, faint curve shows where an amendment started from.
        start = starting_set(sets[0])
        before = [start] if all(start.changes_from(rules) for rules in sets) else []
        curves = self._curves.of(partial(set_curves, choice.follow(snapshot, plan), (*sets, *before)))
        if curves is None:
            body: list[Widget | None] = [working()]
        elif isinstance(curves, str):
            body = [notice("One of the sets has no such shot", curves)]
        else:
            cards = Grid(
                *(self._card(place, curves[place], compact) for place in (0, 1)), columns=2, gap=6 if compact else 12
            )
            chart = self._chart(curves, plan, compact)
            lower = chart if compact else Row(chart, self._outcomes(curves, plan), gap=12, grow=1)
            body = [cards, lower, self._caveat(curves, compact)]
        return view_frame(
            "One shot, two sets",
            f"{choice.in_words(snapshot, plan)}.",
            choice.controls(snapshot, plan, compact),
            *body,
            tool=self._pair.chooser(compact),
            compact=compact,
        )

    def _card(self, place: int, curve: SetCurve, compact: bool) -> Widget:
        odds = curve.odds[self._choice.guns - 1]
        chance = words.percent(chance_of_harm(odds, self._choice.harm))
        figure = Label(chance, theme.RESULT.sized(28 if compact else 44).tint(SET_COLOURS[place]))
        if compact:
            return Panel(
                self._pair.heading(place, theme.STRONG), figure, outcome_bar(odds, 12), gap=0, padding=(10, 5, 10, 8)
            )
        return Panel(
            self._pair.heading(place, theme.HEADING),
            Row(figure, Label(f"to {HARM_WORDS[self._choice.harm]}", theme.BODY.sized(16)), gap=12),
            Label(_how(curve, self._choice.guns), elide=True),
            outcome_bar(odds),
            gap=4,
            padding=(16, 12, 16, 16),
        )

    def _chart(self, curves: list[SetCurve], plan: Plan, compact: bool) -> Widget:
        choice = self._choice

        def paint(painter: Painter, size: Size) -> None:
            axes = Axes(size, 1, MOST_GUNS)
            axes.paint(painter)
            painter.line(axes.point(choice.guns, 0), axes.point(choice.guns, 1), theme.fade(theme.TEXT, 0.3))
            for place in reversed(range(len(curves))):
                series = enumerate(curves[place].odds, 1)
                points = [axes.point(guns, chance_of_harm(odds, choice.harm)) for guns, odds in series]
                if place < len(SET_COLOURS):
                    paint_line_of(place, painter, points)
                    painter.circle(points[choice.guns - 1], 5, SET_COLOURS[place], theme.PANEL)
                else:
                    painter.lines(points, theme.MUTED, 1.2)
                    painter.circle(points[choice.guns - 1], 3.5, theme.MUTED, theme.PANEL)

        def point(pointer: Pointer) -> None:
            choice.set_guns(Axes(canvas.rect.size, 1, MOST_GUNS).value_at(pointer.pos[0]))

        canvas = Canvas(paint, on_pointer=point, grow=1, tip="Guns run along the bottom. Click to read a number.")
        unamended = None
        if len(curves) > len(SET_COLOURS):
            chance = words.percent(chance_of_harm(curves[-1].odds[choice.guns - 1], choice.harm))
            said = f"Grey: {chance} before" if compact else f"Grey line: {chance} by {curves[-1].rules.name}, unamended"
            unamended = Label(said, theme.NOTE, align="right", grow=1, elide=True)
        top = Row(Label("Chance to", theme.CAPS), choice.harm_choice(plan), unamended, gap=8)
        return Panel(top, canvas, gap=2, padding=(8, 5, 8, 2) if compact else (14, 12), grow=1)

    def _outcomes(self, curves: list[SetCurve], plan: Plan) -> Widget:
        both = [curve.odds[self._choice.guns - 1] for curve in curves[:2]]
        cells: list[Widget] = [Label("Outcome", theme.CAPS)]
        for place, colour in enumerate(SET_COLOURS):
            cells.append(Label(self._pair.name(place), theme.STRONG.tint(colour), align="right", lines=2, elide=True))
        for outcome in (each for each in Outcome if any(each in odds for odds in both)):
            name = Label(words.outcome_name(outcome, plan.shot.aim), elide=True)
            cells.append(Row(Icon.outcome(outcome), name, gap=8))
            for odds in both:
                chance = words.percent(odds[outcome]) if outcome in odds else words.DASH
                cells.append(Label(chance, theme.STRONG, align="right"))
        needed: list[Widget] = []
        for often, wanted in _MILESTONES.items():
            needed += [
                Label(often),
                *(Label(self._guns_needed(curve, wanted), theme.STRONG, align="right") for curve in curves[:2]),
            ]
        columns: list[Track] = ["grow", 76, 76]
        return Panel(
            Scroll(
                Grid(*cells, columns=columns, gap=6, row_gap=9),
                Divider(),
                Label(f"Guns needed to {HARM_WORDS[self._choice.harm]}", theme.CAPS, wrap=True),
                Grid(*needed, columns=columns, gap=6, row_gap=9),
                gap=12,
                grow=1,
            ),
            width=360,
        )

    def _guns_needed(self, curve: SetCurve, wanted: float) -> str:
        chances = [chance_of_harm(odds, self._choice.harm) for odds in curve.odds]
        return next((str(guns) for guns, chance in enumerate(chances, 1) if chance >= wanted), f"over {MOST_GUNS}")

    def _caveat(self, curves: list[SetCurve], compact: bool) -> Widget | None:
        """What the figures leave out, where that matters."""
        notes = [
            f"{self._pair.name(place)} fires at the plain hull instead. {curve.why_unaimed}"
            for place, curve in enumerate(curves[:2])
            if curve.why_unaimed
        ]
        hitting = [commonest_gun(curve.gunnery.plan)[0] for curve in curves[:2]]
        if self._choice.all_hit and abs(hitting[0] - hitting[1]) >= _WORTH_A_NOTE:
            first, second = (words.percent(chance, 0) for chance in hitting)
            notes.append(
                f"Rolling to hit is left out: a gun hits {first} of the time by one set and {second} by the other."
            )
        singly = any(curve.gunnery.singly(curve.rules.damage) for curve in curves[:2])
        if singly and self._choice.guns > 1 and (self._choice.harm is not LeastHarm.ANY or not compact):
            notes.append(SINGLY_NOTE)
        return Label(" ".join(notes), theme.NOTE, lines=2, elide=True) if notes else None


def _how(curve: SetCurve, guns: int) -> str:
    """What is rolled, and against what."""
    gunnery = curve.gunnery
    rule = curve.rules.damage
    defence = gunnery.defence(rule)
    if defence.hull_roll is None:
        against = f"hull {defence.hull}" + (f" and shields {defence.shields}" if defence.shields else "")
    else:
        against = f"a roll of {words.code(defence.hull_roll)}"
    if gunnery.singly(rule):
        rolled = f"Each hit rolls {words.code(gunnery.plan.damage)} alone"
    else:
        rolled = f"{words.count(guns, 'hit')} roll{'s' if guns == 1 else ''} {words.code(gunnery.plan.damage_of(guns))}"
    hitting = f" Each gun hits {words.percent(gunnery.each, 0)}." if gunnery.each < 1 else ""
    return f"{rolled} against {against}.{hitting}"
