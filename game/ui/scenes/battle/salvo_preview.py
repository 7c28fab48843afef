"""The list of shots that "fire all" would take, shown before anything is rolled."""

from collections.abc import Callable, Sequence
from functools import partial

from game.battle.snapshot import Group, Snapshot
from game.explain import words
from game.explain.harmless_shots import aim_in_words
from game.play.hidden_ships import is_hidden
from game.rules.odds import outcome_odds
from game.tactics.best_shots import WeighedShot, least_offered
from game.tactics.prospects import is_crowd, salvo
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Column, Grid, Label, Widget
from game.ui.shell.app import App
from game.ui.shell.dialogs import Dialog
from game.ui.views.shot import outcome_bar

_MOST_ROWS = 40


class SalvoPreview(Dialog):
    def __init__(
        self,
        app: App,
        snapshot: Snapshot,
        groups: Sequence[Group],
        note: str,
        fire: Callable[[list[WeighedShot]], object],
    ) -> None:
        super().__init__(app, "Fire at the best targets", 900)
        self._ships = snapshot.ships
        self._rules = snapshot.rules
        self._note = note
        self._fire = fire
        self._options: list[WeighedShot] | None = None
        if is_crowd(snapshot, groups):
            self.work(partial(salvo, snapshot, groups), self._list)
        else:
            self._list(salvo(snapshot, groups))

    def _list(self, options: list[WeighedShot]) -> None:
        self._options = options

    def actions(self) -> list[Action]:
        if self._options is None:
            return [Action("confirm", "Fire", self._note, lambda: None, "The shots are still being worked out.")]
        label = f"Fire {words.count(len(self._options), 'shot')}" if self._options else "Hold fire"
        return [Action("confirm", label, self._note, self.closing(partial(self._fire, self._options)))]

    def _row(self, option: WeighedShot) -> list[Widget]:
        plan = option.plan
        shot = plan.shot
        hidden = is_hidden(self._ships[shot.target])
        decimals = 0 if self._rules.least_chance else 1  # as a long shot is judged
        return [
            Label(words.listed(self._ships[ship].name for ship in shot.attackers), theme.STRONG, lines=3, elide=True),
            Label(words.battery_fired(plan, option.order.volleys), elide=True),
            Label(", ".join([self._ships[shot.target].name, *aim_in_words(shot)]), elide=True),
            Label("hidden", theme.NOTE) if hidden else outcome_bar(outcome_odds(plan), 18),
            Label(words.DASH if hidden else words.percent(option.chance, decimals), theme.STRONG, align="right"),
        ]

    def body(self) -> Widget:
        if self._options is None:
            return Label("Working out the shots…")
        titles = (Label(title, theme.CAPS) for title in ("From", "Guns", "At", "Outcomes", "Effect"))
        cells = (cell for option in self._options[:_MOST_ROWS] for cell in self._row(option))
        table = Grid(*titles, *cells, columns=["grow", "grow", "grow", 170, 56], gap=12, row_gap=8)
        more = len(self._options) - _MOST_ROWS
        return Column(
            table if self._options else Label(f"No ship has a shot of {least_offered(self._rules):.0%} or better."),
            Label(f"And {words.count(more, 'more shot')}.") if more > 0 else None,
            Label(self._note, theme.NOTE, wrap=True),
            gap=12,
        )
