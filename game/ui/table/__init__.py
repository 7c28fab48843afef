"""Play at a real table: typed dice, named modifiers, stations and the referee."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from game.battle.history import Entry
from game.battle.orders import Order, Refused
from game.rules.rolls import RollRequest
from game.ui.actions import Action

if TYPE_CHECKING:
    from game.ui.scenes.battle import BattleScene
    from game.ui.scenes.battle.mode import Mode


class Table:
    def __init__(self, scene: "BattleScene") -> None:
        self._scene = scene
        self.mode: Mode | None = None

    def submit(self, order: Order, done: Callable[[Entry | Refused], None]) -> None:
        reply = self._scene.session.battle.submit(order)
        assert not isinstance(reply, RollRequest)
        done(reply)

    def actions(self) -> list[Action]:
        return []

    def hides(self, side: int) -> bool:
        return self._scene.session.seats.hidden_side == side
