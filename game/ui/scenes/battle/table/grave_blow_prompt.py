"""The referee's say before a grave result falls on the players' ship."""

from functools import partial

from game.explain import words
from game.explain.roll_words import roll_heading
from game.play.questions import AllowedResult, GraveResult
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Card, Column, Icon, Label, Row, Widget
from game.ui.shell.app import App
from game.ui.shell.dialogs import Dialog
from game.ui.views.panels.side_panel import ship_heading


class GraveBlowPrompt(Dialog):
    def __init__(self, app: App, result: GraveResult) -> None:
        super().__init__(app, "A moment for the referee", 680)
        self._result = result
        self._rolled = self._chosen = result.rulings[0]
        self._covered = True  # the players may be looking at this screen

    def go_back(self) -> None:
        self.app.refuse("The referee must accept the result, lower it or reroll it.")

    def _uncover(self) -> None:
        self._covered = False
        self.title = "Does this result stand?"

    def _choose(self, ruling: AllowedResult) -> None:
        self._chosen = ruling

    def actions(self) -> list[Action]:
        if self._covered:
            return [Action("confirm", "Show me", "See the result, and decide.", self._uncover)]
        roll = words.PURPOSES[self._result.rolls[0].request.purpose].lower()
        return [
            Action(
                "reroll",
                f"Reroll the {roll}",
                "Make that roll again. The log says that you did.",
                self.closing(self._result.reroll),
            ),
            Action(
                "confirm",
                "Accept" if self._chosen is self._rolled else "Lower it",
                "The battle goes on with the marked result.",
                self.closing(self._chosen.choose),
            ),
        ]

    def buttons(self) -> list[Widget]:
        reroll = [] if self._covered else [self.button("reroll", height=36)]
        return [*reroll, self.button("confirm", kind="primary", height=36, width=150)]

    def _card(self, ruling: AllowedResult) -> Widget:
        rolled = ruling is self._rolled
        row = Row(
            Icon.outcome(ruling.outcome),
            Label(words.outcome_name(ruling.outcome, self._result.aim), theme.NAME),
            Label("as rolled", theme.CAPS.tint(theme.WARNING)) if rolled else None,
            Label(ruling.leaves, grow=1, align="right", wrap=True),
            gap=10,
        )
        return Card(
            row,
            on_click=partial(self._choose, ruling),
            chosen=ruling is self._chosen,
            padding=(12, 8),
            key=ruling.outcome,
            tip="Let the result stand." if rolled else "Lower the result to this. The players are not told.",
        )

    def body(self) -> Widget:
        if self._covered:
            return Label("A result waits for your say. Turn the screen from the players first, if you wish.", wrap=True)
        return Column(
            ship_heading(self._result.ship, self._result.cause),
            Column(*(Label(roll_heading(roll)) for roll in self._result.rolls)),
            Column(*map(self._card, self._result.rulings), gap=4),
            Label("Nothing has happened on the map or in the log yet.", theme.NOTE),
            gap=12,
        )
