"""The battle screen's list of the fleets: whether it is shown, and what pointing and clicking in it do."""

from collections.abc import Callable
from functools import partial

from game.battle.ship import Ship
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Widget
from game.ui.scenes.battle.mode import Mode
from game.ui.scenes.battle.stage import BattleStage
from game.ui.views.mapview import Plate
from game.ui.views.panels.fleet_list import Attention, fleet_list
from game.ui.views.panels.ship_card import CARD_WIDTH


class Fleets:
    def __init__(self, stage: BattleStage) -> None:
        self._stage = stage
        self._shown = True

    def action(self) -> Action:
        return Action("fleets", "Fleets", "Show or put away the list of both fleets.", self._switch)

    def _switch(self) -> None:
        self._shown = not self._shown

    def panel(self, mode: Mode) -> Callable[[float], Widget] | None:
        """What makes the list for a height, with the ships that stand out on the map standing out in it."""
        if not self._shown:
            return None
        emphasis = {each.ship.id: each.emphasis for each in self._stage.view.overlays if isinstance(each, Plate)}
        attention = Attention(emphasis, mode.plotted, partial(self._go_to, mode), self._point_at)
        return partial(fleet_list, self._stage.snapshot, attention, CARD_WIDTH)

    def _go_to(self, mode: Mode, ship: Ship) -> None:
        mode.go_to(ship)
        self._stage.view.go_to([ship])

    def _point_at(self, ship_id: int | None) -> None:
        self._stage.view.hovered = ship_id
