"""The hints of a guided battle."""

from game.content.specs import MapSpec
from game.content.steps import HintStep, Moment
from game.explain.lessons.telling import Telling, tellings_of
from game.records.lessons_done import mark_done
from game.records.seats import HUMAN
from game.ui import theme
from game.ui.app import App
from game.ui.dialogs import Question
from game.ui.scenes.battle import BattleScene, start_battle
from game.ui.widgets import Action, Button, Label, Panel, Row, Widget


def start_guided_battle(app: App, spec: MapSpec) -> None:
    start_battle(app, spec, (HUMAN, "cadet"), coach=Coach(spec).panel)
    # The battle waits for a dialog, so the computer does not move before a new player has seen the map.
    begin = Action("confirm", "Begin", "The computer may be the first to move.", lambda: None)
    welcome = Question(app, spec.name, spec.briefing, [begin], 600)
    welcome.dismiss = "Close"
    app.open(welcome)


class Coach:
    """Counting the player's turns, not rounds, means that no hint is lost when a turn to fire is skipped."""

    def __init__(self, spec: MapSpec) -> None:
        self._spec = spec
        self._hints: dict[str, list[Telling]] = {moment: [] for moment in Moment}
        for telling in tellings_of(spec):
            if isinstance(telling.taken.step, HintStep):
                self._hints[telling.taken.step.when].append(telling)
        self._rounds: dict[str, set[int]] = {moment: set() for moment in Moment}
        self._hidden: set[tuple[int, str]] = set()

    def panel(self, scene: BattleScene) -> Widget | None:
        turn = scene.view.snapshot.turn
        if not scene.conductor.persons_turn or scene.session.playback.busy or turn.phase not in self._hints:
            return None
        if turn.round not in self._rounds[turn.phase]:
            self._rounds[turn.phase].add(turn.round)
            if all(len(self._rounds[moment]) >= len(self._hints[moment]) for moment in Moment):
                mark_done(self._spec.id)
        hints, place = self._hints[turn.phase], sorted(self._rounds[turn.phase]).index(turn.round)
        moment = turn.round, turn.phase
        if place >= len(hints) or moment in self._hidden:
            return None
        heading = Row(
            Label(hints[place].title, theme.HEADING.tint(theme.AMBER), grow=1),
            Button(
                "Hide", lambda: self._hidden.add(moment), kind="quiet", tip="Hide this hint. The next turn has another."
            ),
        )
        text = Label(hints[place].narration, theme.BODY.tint(theme.TEXT).sized(15), wrap=True)
        return Panel(heading, text, border=theme.AMBER, gap=2, padding=(16, 8, 10, 12))
