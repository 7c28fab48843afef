"""The admiral's advice, which becomes the draft order, with its reason for each ship."""

from collections.abc import Callable
from functools import partial

from game.ai.coach.advice import Advice, advise
from game.battle.orders import Order, Plot
from game.explain.words import listed
from game.play.turns import PersonsTurn
from game.ui.kit import theme
from game.ui.kit.widgets import Button, Column, Icon, Label, Panel, Rich, Row, Span, Widget
from game.ui.shell.scene import Scene
from game.ui.views.mapview import Ghost, Overlay

# So many reasons are shown at a time, so that the map can still be seen.
_A_PAGE = 2


class Adviser:
    """The advice for one turn. `adopt` is given the order when the admiral has found it."""

    def __init__(self, scene: Scene, turn: PersonsTurn, adopt: Callable[[Order], object]) -> None:
        self.dismissed = False
        self._turn = turn
        self._adopt = adopt
        self._advice: Advice | None = None
        self._page = 0
        scene.work(partial(advise, turn.snapshot, turn.group), self._hear)

    def _hear(self, advice: Advice) -> None:
        if not self.dismissed:
            self._advice = advice
            self._adopt(advice.order)

    def dismiss(self) -> None:
        self.dismissed = True

    def overlays(self) -> list[Overlay]:
        """The courses of an advised plot."""
        if self.dismissed or not self._advice or not isinstance(self._advice.order, Plot):
            return []
        ships = self._turn.snapshot.ships
        return [Ghost(ships[each.ship], each.turn, each.speed, advice=True) for each in self._advice.order.courses]

    def _paragraphs(self, advice: Advice) -> list[Widget]:
        """A paragraph for each counsel. Ships that are told the same share one."""
        told: dict[tuple[str, str], list[str]] = {}
        for counsel in advice.counsels:
            names = told.setdefault((counsel.what, counsel.why), [])
            if counsel.ship is not None:
                names.append(self._turn.snapshot.ships[counsel.ship].name)
        return [
            Rich(
                Span(f"{listed(names)}: " if names else "", theme.STRONG),
                Span(what, theme.BODY.tint(theme.TEXT)),
                " ",
                why,
            )
            for (what, why), names in told.items()
        ]

    def _turn_to(self, page: int) -> None:
        self._page = page

    def widget(self) -> Widget | None:
        if self.dismissed:
            return None
        shown: list[Widget] = [Label("The admiral is thinking…", theme.BODY.tint(theme.TEXT))]
        buttons: list[Widget] = []
        if self._advice:
            paragraphs = self._paragraphs(self._advice)
            pages = [paragraphs[first : first + _A_PAGE] for first in range(0, len(paragraphs), _A_PAGE)]
            shown = pages[self._page]
            buttons = [Button("Do it", partial(self._turn.give, self._advice.order), tip="Give the admiral's order.")]
            if len(pages) > 1:
                turn_over = partial(self._turn_to, (self._page + 1) % len(pages))
                label = f"More {self._page + 1}/{len(pages)}"
                buttons.append(
                    Button(label, turn_over, kind="quiet", key="more", tip="The reasons for your other ships.")
                )
        row = Row(
            Icon("star", theme.GOOD, 18),
            Column(*shown, gap=4, width=0, grow=1),
            Column(*buttons, gap=4),
            Button("Dismiss", self.dismiss, glyph="close", bare=True, kind="quiet", tip="Put the advice away."),
            gap=10,
            align="center",
        )
        return Panel(row, padding=(14, 8, 8, 8), border=theme.GOOD)
