"""The mode between two people's plots, in which the mouse is passed across."""

from game.play.turns import PersonsTurn
from game.ui.kit import theme
from game.ui.kit.actions import Action, Callback
from game.ui.kit.widgets import Row, Widget
from game.ui.scenes.battle.mode import Mode, main_button
from game.ui.scenes.battle.stage import BattleStage
from game.ui.shell.scene import Scene
from game.ui.views.curtain import curtain
from game.ui.views.mapview import MapPointer


class Curtain(Mode):
    """Covers the battle until the second player is ready to plot. `lift` begins their plot."""

    def __init__(self, stage: BattleStage, turn: PersonsTurn, lift: Callback) -> None:
        super().__init__(stage)
        self._side = turn.group.side
        self._name = turn.snapshot.map.sides[self._side].name
        self._other = turn.snapshot.map.sides[1 - self._side].name
        self._lift = lift
        # Where the last player looked, and what they were told, would give their plot away.
        stage.view.start_afresh()
        stage.app.toasts.clear()

    def actions(self) -> list[Action]:
        return [Action("confirm", "Ready to plot", f"Begin the plot for {self._name}.", self._lift)]

    def click(self, pointer: MapPointer) -> None:
        """Nothing can be picked through the curtain."""

    def cover(self, scene: Scene) -> Widget:
        sentence = f"The secret plot of {self._other} is in. All ships fly as soon as the second is committed."
        way_back = Row(scene.button("undo", "Take the plot back", kind="quiet"), justify="center")
        return curtain(self._side, self._name, sentence, main_button(scene, theme.SIDE_COLOURS[self._side]), way_back)
