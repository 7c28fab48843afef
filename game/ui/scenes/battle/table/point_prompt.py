"""Offering a Character Point on a roll that has just been made."""

from game.explain import words
from game.explain.roll_words import first_throw, throw_in_words
from game.play.questions import PointOffer
from game.rules.characters import chance_with_points, is_a_points_die
from game.rules.dice import SIDES
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Column, Label, Row, TextField, Widget
from game.ui.scenes.battle.table.keypad import face_pad
from game.ui.scenes.battle.table.side_prompt import SidePrompt, meaning, results_row
from game.ui.views.mapview import MapView


class PointPrompt(SidePrompt):
    """The offer of a Character Point. Enter and Esc both keep the roll, so that no point is spent by a slip."""

    def __init__(self, view: MapView, offer: PointOffer) -> None:
        super().__init__(view, offer, "Spend a Character Point?")
        self._offer = offer
        self._throw = first_throw(offer.roll)
        self._text = ""

    def go_back(self) -> None:
        self.close()
        self._offer.keep()

    def _spend(self, die: tuple[int, ...] | None) -> None:
        self.close()
        self._offer.spend(die)

    def _change(self, text: str) -> None:
        self._text = text

    @property
    def _die(self) -> tuple[int, ...]:
        return tuple(int(figure) for figure in self._text if figure.isdecimal())

    def actions(self) -> list[Action]:
        offer = self._offer
        keep = Action("back", f"Keep the {self._throw.total}", "Spend no more on this roll.", self.go_back)
        label = "Spend one, and roll it for me" if offer.real_dice else "Spend a Character Point"
        actions = [keep, Action("roll_for_me", label, "One more die, thrown again on a 6.", lambda: self._spend(None))]
        if offer.roll_again:
            tip = "Type this roll again. Any points on it are not spent."
            actions.append(Action("correct", "Roll before", tip, self.closing(offer.roll_again)))
        if not self._text.strip():
            return [*actions, keep._replace(name="confirm")]
        why_not = None if is_a_points_die(self._die) else f"Give one face, and another after each {SIDES}."
        spend = Action("confirm", "Spend the point", "Add this die.", lambda: self._spend(self._die), why_not)
        return [*actions, spend]

    def _chances(self, most: int) -> Widget | None:
        if self.request.difficulty is None:
            return None
        short = self.request.difficulty - self._throw.total
        rows = []
        for points in range(1, most + 1):
            chance = words.percent(chance_with_points(short, points, self.request.cap))
            rows.append(Label(f"With {words.count(points, 'point')}: {chance} to make it."))
        return Column(*rows)

    def explanation(self) -> list[Widget | None]:
        offer, throw = self._offer, self._throw
        most = self.request.points_allowed - offer.roll.answer.points_spent
        has = f"{self.request.character} has {words.count(offer.points_left, 'Character Point')}"
        added_up = Label(throw_in_words(self.request, throw), wrap=True, align="center")
        rolled = Column(
            Label(meaning(offer, throw.total), theme.TITLE, wrap=True, align="center"),
            added_up if throw.faces or throw.points else None,
            fill=theme.RAISED,
            radius=theme.RADIUS,
            padding=10,
        )
        return [
            rolled,
            Label(f"{has}, and may spend {most} more on this roll.", theme.STRONG, wrap=True),
            self._chances(most),
            Label(f"Its die counts {self.request.cap} at most.") if self.request.cap < SIDES else None,
            results_row(offer.results),
        ]

    def _real_die(self) -> list[Widget]:
        field = TextField(
            self._text,
            self._change,
            on_submit=lambda _: self.press_key(self.app.key_for("confirm"), repeated=False),
            placeholder="Face",
            style=theme.TITLE,
            height=44,
            limit=60,
            focus=True,
            key="die",
            tip="What the point's die shows.",
        )
        again = self._die[-1:] == (SIDES,)
        hint = f"A {SIDES}: throw it again." if again else "To spend one, roll a die and give its face."
        return [Label(hint, theme.STRONG), field, face_pad(self._text, self._change)]

    def controls(self) -> list[Widget | None]:
        spend = self.button("roll_for_me", height=36, show_key=False, grow=1)
        correct = self.button("correct", height=36) if self._offer.roll_again else None
        return [
            *(self._real_die() if self._offer.real_dice else ()),
            Row(spend, correct, gap=4),
            self.button("confirm", kind="primary", colour=self.colour, height=44),
        ]
