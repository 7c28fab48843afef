"""The players' screen, in presenter size. All that it knows comes in the `PlayersView`s that it is shown."""

from collections import deque

from game.battle.events import CommandRolled, PhaseBegan, ShipMoved, SidePlotted, StrainChanged, TieTossed, VolleyFired
from game.battle.score import score
from game.battle.snapshot import BOTH_SIDES, Phase, Snapshot
from game.explain import words
from game.explain.character_words import who_rolls
from game.explain.log_line import LogLine
from game.explain.victory_words import result_sentence
from game.play.players_view import DiceCall, Happening, PlayersView
from game.rules.dice import SIDES
from game.ui.kit import theme
from game.ui.kit.widgets import Column, Divider, Flow, Icon, Label, Rich, Row, Scroll, Spacer, Widget
from game.ui.scenes.battle.table.call_marks import call_overlays, call_places
from game.ui.scenes.battle.table.crew_strip import character_badge, characters_on_map
from game.ui.scenes.battle.table.tray import dice_tray
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.mapview import Insets, MapView, Playback
from game.ui.views.panels.log import sentence
from game.ui.views.presenter import presenter_zoom

_PANEL = 250
_BAR = 38
_LONGEST_BACKLOG = 8  # orders; beyond it the screen skips ahead to keep up with the table
_PLAIN_ON_THE_MAP = (PhaseBegan, CommandRolled, TieTossed, SidePlotted, ShipMoved, StrainChanged)


class PlayersScreen(Scene):
    def __init__(self, app: App, view: PlayersView) -> None:
        super().__init__(app)
        self.view = MapView(app, view.snapshot, follows_the_fight=True)
        self.view.insets = Insets(12, 12, 12, 12)
        self._playback = Playback(self.view)
        self._playing: deque[Happening] = deque()
        self._lines: list[LogLine] = []
        self._call: DiceCall | None = None
        self.show(view)

    def show(self, view: PlayersView) -> None:
        if view.afresh:
            self._playing.clear()
            self._lines = []
            self._playback.show(view.snapshot)
            self.view.keep_fitted(view.snapshot)
        self._playing += view.happened
        self._playback.play(each.entry for each in view.happened)
        if self._playback.pending > _LONGEST_BACKLOG:
            self._playback.skip()
        self._call = view.call
        if view.call:
            self.view.reveal(call_places(view.call))
        self.refresh()

    def wanted_zoom(self, pixels: tuple[int, int]) -> float:
        return presenter_zoom(pixels)

    @property
    def animating(self) -> bool:
        return self._playback.animating

    def update(self, dt: float) -> None:
        if self._playback.update(dt):
            self.refresh()
        # A result is told only when the map has shown it.
        while len(self._playing) > self._playback.pending:
            shown = self._playing.popleft()
            if lines := [line for line in shown.lines if not isinstance(line.event, _PLAIN_ON_THE_MAP)]:
                self._lines = lines
            self.refresh()

    def build(self) -> Widget:
        snapshot = self.view.snapshot
        self.view.overlays = tuple(call_overlays(self._call))
        story = _latest(self._lines, snapshot)
        if self._call:
            # The next dice are often asked for before the last volley has been read.
            volleys = [Label(line.text, wrap=True) for line in self._lines if isinstance(line.event, VolleyFired)]
            story = _dice_asked(self._call)
            if volleys and not self._call.other:
                story += [Divider(), volleys[-1]]
        panel = Column(Scroll(*story, gap=6, padding=(12, 8), grow=1), width=_PANEL, fill=theme.PANEL)
        middle = Row(self.view.widget(grow=1), Divider(), panel, grow=1)
        return Column(_bar(snapshot), Divider(), middle, _characters(snapshot))


def _whose_turn(snapshot: Snapshot) -> str:
    turn, group = snapshot.turn, snapshot.acting
    if turn.result:
        return "The battle is over"
    if turn.phase is Phase.PLOT:
        return "Plotting"
    return f"{group.name} to {turn.phase}" if group else ""


def _bar(snapshot: Snapshot) -> Widget:
    group = None if snapshot.turn.phase is Phase.PLOT else snapshot.acting
    style = theme.HEADING.tint(theme.SIDE_COLOURS[group.side] if group else theme.TEXT)
    scores = [
        Row(Icon.side(side), Label(str(score(snapshot, side)), theme.HEADING.tint(theme.SIDE_COLOURS[side])), gap=6)
        for side in BOTH_SIDES
        if snapshot.rules.running_score
    ]
    return Row(
        Label(f"Round {snapshot.turn.round}", theme.HEADING),
        Label(_whose_turn(snapshot), style, grow=1, elide=True),
        *scores,
        gap=18,
        height=_BAR,
        padding=(12, 0),
        align="center",
        fill=theme.PANEL,
    )


def _characters(snapshot: Snapshot) -> Widget | None:
    chips = [character_badge(*each) for each in characters_on_map(snapshot)]
    return Flow(*chips, gap=14, padding=(12, 4), fill=theme.PANEL) if chips else None


def _latest(lines: list[LogLine], snapshot: Snapshot) -> list[Widget | None]:
    result = snapshot.turn.result
    if any(isinstance(line.event, VolleyFired) for line in lines):
        title = "The last volley"
    else:
        title = "Lately" if lines else snapshot.map.name
    return [
        Label(result_sentence(result, snapshot), theme.HEADING, wrap=True) if result else None,
        Label(title, theme.CAPS, elide=True),
        *(Rich(*sentence(line)) for line in lines),
    ]


def _dice_asked(call: DiceCall) -> list[Widget | None]:
    request = call.request
    colour = theme.SIDE_COLOURS[call.ship.side]
    who = Label(who_rolls(request, call.ship), theme.NAME.tint(colour), lines=2, elide=True)
    if call.breakages:
        faces = (
            Label(f"{face}: {what}", theme.BODY.tint(theme.TEXT), wrap=True)
            for face, what in enumerate(call.breakages, 1)
        )
        return [
            Label(call.news, theme.HEADING.tint(theme.DANGER), wrap=True),
            who,
            Label("1D for what breaks", theme.NAME),
            Column(*faces),
        ]
    needs = None if request.difficulty is None else Label(f"Needs {request.difficulty}", theme.TITLE)
    reason = Label(call.reason, lines=3, elide=True)
    if call.rolled is not None:
        offer = Label("Spend a Character Point?", theme.HEADING.tint(theme.WARNING), wrap=True)
        return [who, reason, Label(f"Rolled {call.rolled}", theme.RESULT), needs, Spacer(4), offer]
    return [
        Label(call.news, theme.HEADING.tint(theme.DANGER), wrap=True) if call.news else None,
        who,
        reason,
        Label(words.code(request.code), theme.RESULT),
        Label(f"for each of {request.guns} guns", theme.NAME) if request.guns > 1 else None,
        dice_tray(request, (), colour, _PANEL - 36),
        needs,
        Label(f"Each die counts {request.cap} at most.", theme.STRONG, wrap=True) if request.cap < SIDES else None,
        Label(words.sum_in_words(request.terms), theme.NOTE, wrap=True) if len(request.terms) > 1 else None,
    ]
