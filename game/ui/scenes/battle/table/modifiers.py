"""Named modifiers, for whatever helps or hinders a roll."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from game.battle.components import Boost
from game.battle.orders import SetBoosts
from game.battle.ship import Ship
from game.battle.skills import boosted
from game.content import limits
from game.explain import words
from game.explain.referee_words import boost_name
from game.rules.modifiers import code_of
from game.rules.rolls import PLAIN_PURPOSES, Purpose, RollRequest
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import (
    Button,
    Choice,
    Column,
    Divider,
    Dropdown,
    Label,
    Row,
    Stepper,
    TextField,
    Toggle,
    Widget,
)
from game.ui.scenes.battle.table.parts import CarryOut, ship_picker
from game.ui.shell.app import App
from game.ui.shell.dialogs import Dialog
from game.ui.views.panels.side_panel import field

MODIFIABLE = tuple(purpose for purpose in Purpose if purpose not in PLAIN_PURPOSES)
_SKILLS = tuple(purpose for purpose in MODIFIABLE if purpose not in (Purpose.DAMAGE, Purpose.HULL))
_ROLLS: dict[tuple[Purpose, ...], str] = {(purpose,): words.PURPOSES[purpose] for purpose in MODIFIABLE}
_ROLLS[_SKILLS] = "Every skill"
_MOST = 20  # dice, or modifiers on one ship


class Modifiers(Dialog):
    """Adds a modifier to a ship, or to another of `ships`, or takes one away. With a `request` it is for that roll."""

    def __init__(
        self, app: App, ships: Sequence[Ship], ship: Ship, rule: CarryOut, request: RollRequest | None = None
    ) -> None:
        super().__init__(app, "A named modifier", 560, "Close")
        self._ships = ships
        self._ship = ship
        self._rule = rule
        self._request = request
        self._purposes: tuple[Purpose, ...] = (request.purpose if request else Purpose.TO_HIT,)
        self._draft = Boost(
            "Bonus", Purpose.TO_HIT, dice=1, once=True, station=request.terms[0].detail if request else ""
        )

    def _boosts(self) -> tuple[Boost, ...]:
        draft = self._draft._replace(name=" ".join(self._draft.name.split()))
        # No character rolls a weapon's damage or a ship's hull.
        return tuple(
            draft._replace(purpose=purpose, station=draft.station if purpose in _SKILLS else "")
            for purpose in self._purposes
        )

    def _set(self, boosts: tuple[Boost, ...]) -> None:
        self.close()
        self._rule(SetBoosts(self._ship.id, boosts))

    def _why_not(self) -> str | None:
        draft = self._draft
        if not draft.name.strip():
            return "Give the modifier a name, for the log."
        if len(self._ship.crew.boosts) >= _MOST:
            return f"A ship can have {_MOST} modifiers at once."
        return None if draft.dice or draft.pips or draft.doubles else "Add some dice or pips, or double the roll."

    def actions(self) -> list[Action]:
        add = partial(self._set, self._ship.crew.boosts + self._boosts())
        return [Action("confirm", "Add it", "It is shown in the odds and in the log.", add, self._why_not())]

    def _change(self, key: str, value: Any) -> None:
        self._draft = self._draft._replace(**{key: value})

    def _pick_ship(self, ship: Ship) -> None:
        self._ship = ship
        self._draft = self._draft._replace(station="")

    def _scope(self) -> list[Widget | None]:
        characters = {"": "Anyone aboard"} | {station.name: station.name for station in self._ship.crew.stations}
        set_purposes = partial(setattr, self, "_purposes")
        rolls = Dropdown(_ROLLS, self._purposes, set_purposes, tip="The rolls that it changes.", grow=1)
        who = Dropdown(
            characters, self._draft.station, partial(self._change, "station"), tip="Whose rolls.", grow=1, elide=True
        )
        return [
            field("Ship", ship_picker(self._ships, self._ship, self._pick_ship)),
            field("Roll", rolls),
            field("Character", who) if len(characters) > 1 else None,
        ]

    def _result(self, request: RollRequest) -> Widget:
        ship = self._ship._replace(crew=self._ship.crew._replace(boosts=self._boosts()))
        after = code_of(boosted(request.terms, ship, request.purpose))
        change = Label(f"{words.code(request.code)} → {words.code(after)}", theme.TITLE, align="right", grow=1)
        return Row(
            Label(f"{words.PURPOSES[request.purpose]} roll", theme.STRONG),
            change,
            fill=theme.RAISED,
            radius=theme.RADIUS,
            padding=(12, 6),
        )

    def _in_force(self, place: int) -> Widget:
        boosts = self._ship.crew.boosts
        boost = boosts[place]
        name = f"{boost.station}: {boost_name(boost)}" if boost.station else boost_name(boost)
        remove = partial(self._set, boosts[:place] + boosts[place + 1 :])
        return Row(
            Label(name, grow=1, elide=True),
            Button("Take away", remove, kind="quiet", tip="End this modifier now.", key=place),
        )

    def _stepper(self, key: str, value: int, most: int, show: Callable[[int], str]) -> Widget:
        title = key.capitalize()
        change = partial(self._change, key)
        tip = f"{title} to add or take."
        return field(title, Stepper(value, change, -most, most, show=show, width=160, key=key, tip=tip))

    def body(self) -> Widget:
        draft, change = self._draft, self._change
        name = TextField(
            draft.name,
            partial(change, "name"),
            limit=limits.NAME_LENGTH,
            grow=1,
            key="name",
            tip="What the log calls it.",
        )
        doubles = Toggle(
            "Double the skill, the weapon's damage or the hull",
            draft.doubles,
            partial(change, "doubles"),
            tip="Nothing else in the roll is doubled.",
        )
        spans = {True: "One roll", False: "The round"}
        lasts = Choice(spans, draft.once, partial(change, "once"), grow=1, tip="It ends with the round at the latest.")
        in_force = [self._in_force(place) for place in range(len(self._ship.crew.boosts))]
        return Column(
            field("Name", name),
            *([] if self._request else self._scope()),
            self._stepper("dice", draft.dice, _MOST, lambda dice: f"{words.signed(dice)}D"),
            self._stepper("pips", draft.pips, limits.PIPS, words.signed),
            field("Doubling", doubles),
            field("Lasts for", lasts),
            self._result(self._request) if self._request else None,
            Column(Divider(), Label("In force", theme.CAPS), *in_force, gap=6) if in_force else None,
            gap=8,
        )
