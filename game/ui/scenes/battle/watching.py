"""The mode between a person's orders, while the battle plays or the computer thinks."""

from game.battle.snapshot import Phase
from game.explain.victory_words import how_to_win, result_sentence
from game.play.sitting import Sitting
from game.records.seats import HUMAN
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Column, Icon, Label, Rich, Row, Widget
from game.ui.scenes.battle.mode import BIG_BUTTON, Mode
from game.ui.scenes.battle.stage import BattleStage
from game.ui.shell.scene import Scene
from game.ui.views.mapview import Emphasis, MapPointer, Overlay, Plate
from game.ui.views.panels.log import sentence
from game.ui.views.panels.side_panel import section, side_panel
from game.ui.views.shot.close_up import close_up


class Watching(Mode):
    tools = ("play_pause",)

    def __init__(self, stage: BattleStage, sitting: Sitting) -> None:
        super().__init__(stage)
        self._sitting = sitting
        self._last_volley = sitting.chronicle.last_volley
        self._skip = stage.playback.skip

    def actions(self) -> list[Action]:
        paused = self._sitting.paused
        tip = "Let the battle go on." if paused else "Stop the computer, and holding course, after this order."
        return [
            Action("confirm", "Skip", "Go straight to the end of what is being shown. Or click the map.", self._skip),
            Action("play_pause", "Go on" if paused else "Pause", tip, self._sitting.switch_pause),
        ]

    def click(self, pointer: MapPointer) -> None:
        super().click(pointer)
        if not pointer.ship:
            self._skip()

    def overlays(self) -> list[Overlay]:
        snapshot = self.stage.snapshot
        if snapshot.acting is None or snapshot.turn.phase is Phase.PLOT:
            return []
        return [Plate(ship, Emphasis.ACTING) for ship in snapshot.members(snapshot.acting)]

    def _status(self) -> str:
        snapshot = self.stage.snapshot
        group = snapshot.acting
        if snapshot.turn.result:
            return result_sentence(snapshot.turn.result, snapshot)
        if self._sitting.paused:
            return "Paused."
        if snapshot.turn.phase is Phase.PLOT:
            return f"Waiting for the plot of {group.name}." if group else "All ships fly."
        if group is None:
            return "The dice are rolling."
        player = self._sitting.seats.player_of(group)
        doing = f"to {snapshot.turn.phase}"
        return f"{group.name} {doing}." if player == HUMAN else f"{group.name} {doing}, under the {player}."

    def panel(self, scene: Scene) -> Widget:
        snapshot = self.stage.snapshot
        spec = snapshot.map
        goals = [
            Column(
                Row(Icon.side(place), Label(side.name, theme.NAME, grow=1, elide=True), gap=8),
                Label(how_to_win(spec, snapshot.rules, place), wrap=True),
            )
            for place, side in enumerate(spec.sides)
        ]
        volley = [Rich(*sentence(item.line)) for item in self._last_volley(snapshot.turn.round)]
        status = Label(self._status(), theme.HEADING, wrap=True, height=50)
        under_fire = self.stage.playback.under_fire
        panel = side_panel(
            section(Label(spec.name, theme.CAPS, elide=True), status),
            section(Label("The last volley" if volley else "How to win", theme.CAPS), *(volley or goals), gap=8),
            # Pause is kept away from here, where a doubled click on an order would land.
            footer=scene.button("play_pause" if self._sitting.paused else "confirm", height=BIG_BUTTON),
        )
        if under_fire is None:
            return panel
        panel.grow = 1
        return Column(close_up(self.stage.view, under_fire), panel, width=theme.SIDE_PANEL)
