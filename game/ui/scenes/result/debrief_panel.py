"""The debrief on the result screen: the chart, what moved it, and a list of the moments that are worth a look."""

from functools import partial

from game.ai.coach.debrief import LEAST_COST, Debrief, Mistake, debrief
from game.ai.coach.fortune import Fortune, fortunes, volleys_of
from game.battle.battle import Battle
from game.explain.words import count
from game.records.seats import Seats
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Card, Choice, Column, Label, Option, Panel, ProgressBar, Row, Scroll, Widget
from game.ui.scenes.result.chart import Chart
from game.ui.scenes.result.exhibits import DeciderExhibit, MistakeExhibit
from game.ui.scenes.result.fortune import fortune_table
from game.ui.scenes.result.swings import Viewpoint, points, swing_totals
from game.ui.shell.scene import Scene
from game.ui.views.mapview import MapView

_MISTAKES_LISTED = 5
_CHART_HEIGHT = 262
_DECIDER_PIN = "!"
_ESTIMATE = "An estimate, from playing each moment out hundreds of times between two good players."


class DebriefPanel:
    """Has the coach go over a battle, in another process, and shows what it finds."""

    def __init__(self, scene: Scene, battle: Battle, seats: Seats) -> None:
        self._scene = scene
        self._battle = battle
        self._seats = seats
        self.debrief: Debrief | None = None  # None while the coach is at work
        self.exhibit: MistakeExhibit | DeciderExhibit | None = None  # with None, the dice are on show
        self._fortunes: list[Fortune] = []
        self._progress = 0.0
        self._chart: Chart | None = None
        result = battle.snapshot.turn.result
        losers = [side for side in seats.human_sides if result is None or side != result.winner]
        self._side = next(iter(losers or seats.human_sides), 0)
        self._blind = None if seats.hidden_side is None else 1 - seats.hidden_side
        scene.work(partial(fortunes, volleys_of(battle.history)), self._fortunes.extend)
        scene.work_in_steps(
            partial(debrief, battle.start, battle.history, self._blind), self._note_progress, self._hear
        )

    @property
    def views(self) -> list[MapView]:
        return self.exhibit.views if self.exhibit else []

    @property
    def mistakes(self) -> list[Mistake]:
        """The mistakes that a person made for the side on show, the costliest first."""
        made = [each for each in self.debrief.mistakes if each.side == self._side] if self.debrief else []
        own = [each for each in made if self._seats.by_a_person(self._battle.history[each.place], each.place)]
        return own[:_MISTAKES_LISTED]

    @property
    def _viewpoint(self) -> Viewpoint:
        return Viewpoint(self._battle.snapshot, self._side, self._side in self._seats.human_sides)

    def _note_progress(self, share: float) -> None:
        self._progress = share

    def _hear(self, found: Debrief) -> None:
        self.debrief = found
        self._take_side(self._side)

    def _take_side(self, side: int) -> None:
        self._side = side
        if self.mistakes:
            self._show_mistake(self.mistakes[0])
        else:
            self._show_decider()

    def _again(self, place: int) -> Action:
        run = partial(self._scene.app.screens.take_over, self._battle, self._seats, place)
        return Action("again", "Try again from here", "Play on from this moment, as a new battle.", run)

    def _show(self, exhibit: MistakeExhibit | DeciderExhibit | None) -> None:
        assert self.debrief is not None
        self.exhibit = exhibit
        pins = {self.debrief.decider.place: _DECIDER_PIN} if self.debrief.decider else {}
        pins |= {mistake.place: str(number) for number, mistake in enumerate(self.mistakes, 1)}
        self._chart = Chart(self.debrief, self._viewpoint, pins, exhibit.place if exhibit else None)

    def _show_mistake(self, mistake: Mistake) -> None:
        self._show(MistakeExhibit(self._scene.app, mistake, self._again(mistake.place)))

    def _show_decider(self) -> None:
        if self.debrief is None or (decider := self.debrief.decider) is None:
            self._show(None)
            return
        entry = self._battle.history[decider.place]
        self._show(DeciderExhibit(self._scene.app, decider, entry, self._viewpoint, self._again(decider.place)))

    def widget(self) -> Widget:
        dice = fortune_table(self._battle.snapshot, self._fortunes)
        if self.debrief is None or self._chart is None:
            waiting = (
                Label("The coach is playing the battle out…", theme.HEADING),
                ProgressBar(self._progress, width=320),
            )
            top = Panel(Column(*waiting, gap=12, grow=1, align="center", justify="center"), height=_CHART_HEIGHT)
            return Column(top, Panel(dice, grow=1), padding=16, gap=12, grow=1)
        view = self._viewpoint
        title = Label(f"{view.whose} chance of winning", theme.CAPS, tip=_ESTIMATE, grow=1, elide=True)
        chart = Panel(Row(title, self._side_choice(), align="center"), self._chart.widget(), grow=1, gap=4)
        totals = Panel(Label("What moved it", theme.CAPS), swing_totals(self.debrief, view), width=360, gap=6)
        shown = self.exhibit.widget() if self.exhibit else Column(dice, width=0, grow=1)
        moments = Panel(Row(self._listing(self.debrief), shown, gap=14, grow=1), grow=1)
        return Column(Row(chart, totals, gap=12, height=_CHART_HEIGHT), moments, padding=16, gap=12, grow=1)

    def _side_choice(self) -> Widget | None:
        if len(self._seats.human_sides) == 1:
            return None
        sides = self._battle.start.map.sides
        options = [Option(side, spec.name, glyph=theme.SIDE_EMBLEMS[side]) for side, spec in enumerate(sides)]
        return Choice(options, self._side, self._take_side, elide=True, width=360, tip="Whose battle to look at.")

    def _listing(self, found: Debrief) -> Widget:
        cards = [self._mistake_card(number, mistake) for number, mistake in enumerate(self.mistakes, 1)]
        if not cards and self._viewpoint.is_yours:
            cards.append(Label(self._why_no_mistake(), wrap=True))
        if decider := found.decider:
            swing = points(self._viewpoint.change(decider.after - decider.before))
            round_number = self._battle.history[decider.place].before.turn.round
            words = _entry(_DECIDER_PIN, f"Round {round_number}", "The deciding volley", Label(swing, theme.HEADING))
            chosen = isinstance(self.exhibit, DeciderExhibit)
            tip = "See the volley that did most for the winner."
            cards.append(
                Card(words, on_click=self._show_decider, chosen=chosen, tip=tip, key="decider", padding=(10, 5))
            )
        dice = Label("Each side's dice", theme.NAME)
        tip = "See the dice beside their exact odds."
        cards.append(Card(dice, on_click=partial(self._show, None), chosen=not self.exhibit, tip=tip, padding=(10, 8)))
        return Scroll(*cards, width=264, gap=6)

    def _why_no_mistake(self) -> str:
        if self._side == self._blind:
            return "Your orders are not judged, since the enemy's figures were hidden from you."
        return f"No order of yours clearly cost {count(round(100 * LEAST_COST), 'point')} of your chance or more."

    def _mistake_card(self, number: int, mistake: Mistake) -> Widget:
        snapshot = mistake.comparison.snapshot
        cost = Label(points(-mistake.cost), theme.HEADING.tint(theme.DANGER))
        when = f"Round {snapshot.turn.round} · {snapshot.turn.phase}"
        return Card(
            _entry(str(number), when, snapshot.ships[mistake.comparison.ships[0]].name, cost),
            on_click=partial(self._show_mistake, mistake),
            chosen=isinstance(self.exhibit, MistakeExhibit) and self.exhibit.place == mistake.place,
            tip="See this mistake beside the better order.",
            key=f"mistake {number}",
            padding=(10, 5),
        )


def _entry(pin: str, when: str, what: str, figure: Widget) -> Widget:
    words = Column(Label(when, theme.CAPS), Label(what, theme.NAME, elide=True), grow=1)
    return Row(Label(pin, theme.HEADING.tint(theme.SECONDARY), width=14), words, figure, gap=8, align="center")
