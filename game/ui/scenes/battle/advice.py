"""The admiral's advice, drawn on the map with its reason."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from game.ai.advice import Advice, advise
from game.battle.orders import Fire, Move
from game.ui import theme
from game.ui.mapview import Ghost, Overlay
from game.ui.scenes.battle.firing import Firing
from game.ui.widgets import Button, Icon, Label, Panel, Row, Widget

if TYPE_CHECKING:
    from game.ui.scenes.battle.scene import BattleScene


class Adviser:
    """It is asked about one moment of the battle."""

    def __init__(self, scene: "BattleScene") -> None:
        self._scene = scene
        self._advice: Advice | None = None
        self._job = scene.work(partial(advise, scene.session.battle.snapshot), self._hear)

    def _hear(self, advice: Advice) -> None:
        if self._scene.adviser is self:
            self._advice = advice
            if isinstance(advice.order, Fire) and isinstance(self._scene.mode, Firing):
                self._scene.mode.choose(advice.order.shot)

    def overlays(self) -> Sequence[Overlay]:
        if not self._advice or not isinstance(self._advice.order, Move):
            return ()
        ships = self._scene.view.snapshot.ships
        return [Ghost(ships[c.ship], c.turn, c.speed, split=c.split, advice=True) for c in self._advice.order.courses]

    def widget(self) -> Widget:
        advice, scene = self._advice, self._scene
        text = advice.reason if advice else "The admiral is thinking…"
        follow = advice and Button(
            "Do it", partial(scene.conductor.give, advice.order), tip="Give the admiral's order."
        )
        close = Button(
            "Dismiss", scene.dismiss_advice, glyph="close", bare=True, kind="quiet", tip="Put the advice away."
        )
        words = Label(text, theme.BODY.tint(theme.TEXT), wrap=True, grow=1)
        return Panel(
            Row(Icon("star", theme.GOOD, 18), words, follow, close, gap=10), padding=(14, 8, 8, 8), border=theme.GOOD
        )
