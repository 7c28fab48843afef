"""The catalogue from which ships are added to a side."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from game.battle.value import class_value
from game.content import library
from game.content.reading.spelling import word_key
from game.content.ships.namesakes import class_label
from game.content.specs import ShipClass
from game.explain.words import count
from game.rules.scale import Scale
from game.ui.kit import theme
from game.ui.kit.widgets import (
    Action,
    Card,
    Column,
    Grid,
    Icon,
    Label,
    Row,
    Stepper,
    TextField,
    Toggle,
    Widget,
)
from game.ui.shell.app import App
from game.ui.shell.dialogs import Dialog
from game.ui.views.form import caption
from game.ui.views.prices import FLEET_PRICE
from game.ui.views.ship_display import thumbnail

_MOST_OF_A_CLASS = 250


class Catalogue(Dialog):
    """Every class, with how many of each to add to one side."""

    def __init__(
        self,
        app: App,
        title: str,
        side: int,
        add: Callable[[Mapping[ShipClass, int], bool], object],
        fleet_prices: Callable[[Mapping[ShipClass, int], bool], Sequence[str]],
        room: int,
        starfighters_only: bool = False,
    ) -> None:
        """`add` is given how many of each class are wanted, and whether those of a class form a group.

        `fleet_prices` is given the same, and says what each side's fleet would then cost.
        """
        super().__init__(app, title, width=1240)
        self._fleet_prices = fleet_prices
        self._room = room
        self._starfighters_only = starfighters_only
        self._side = side
        self._add = add
        self._entries = library.classes()
        self._wanted: Counter[ShipClass] = Counter()
        self._grouped = True
        self._search = ""

    def actions(self) -> list[Action]:
        ships = self._wanted.total()
        too_many = f"There is room for only {self._room:,} more." if ships > self._room else None
        add = self.closing(lambda: self._add(+self._wanted, self._grouped))  # the plus drops the counts of 0
        label = f"Add {count(ships, 'ship')}" if ships else "Add ships"
        return [Action("confirm", label, "Add these ships.", add, too_many if ships else "Choose a ship first.")]

    def buttons(self) -> list[Widget]:
        prices = self._fleet_prices(+self._wanted, self._grouped)
        own, enemy = prices[self._side], prices[1 - self._side]
        running = Row(
            Label("Fleet price", theme.CAPS, tip=FLEET_PRICE),
            Icon.side(self._side),
            Label(own, theme.TITLE),
            Label("against"),
            Icon.side(1 - self._side),
            Label(enemy, theme.TITLE),
            gap=8,
            padding=(0, 0, 24, 0),
            height=36,
        )
        return [running, *super().buttons()]

    def body(self) -> Widget:
        search = TextField(
            self._search, partial(setattr, self, "_search"), placeholder="Search…", tip="Part of a name.", width=260
        )
        grouped = Toggle(
            "Ships of one class form a group",
            self._grouped,
            partial(setattr, self, "_grouped"),
            tip="A group acts together, and may combine its fire.",
            width=270,
        )
        sections: list[Widget] = []
        for title, bundled in (("Your ships", False), ("The fleet", True)):
            classes = [entry.spec for entry in self._entries if entry.spec and entry.bundled == bundled]
            classes = [each for each in classes if each.scale is Scale.STARFIGHTER or not self._starfighters_only]
            found = [each for each in classes if word_key(self._search) in word_key(each.name)]
            if found:
                cards = map(self._card, sorted(found, key=class_value, reverse=True))
                sections += [caption(title), Grid(*cards, columns=4, gap=8)]
        return Column(Row(search, grouped, gap=24), *(sections or [Label("No class has that in its name.")]), gap=6)

    def _card(self, ship: ShipClass) -> Widget:
        ships = self._wanted[ship]
        offered = (entry.spec for entry in self._entries if entry.spec)
        words = Column(
            Label(class_label(ship, offered), theme.STRONG, elide=True),
            Row(
                Label(f"value {class_value(ship):,}", theme.NOTE, grow=1, elide=True),
                Stepper(
                    ships,
                    partial(self._wanted.__setitem__, ship),
                    0,
                    _MOST_OF_A_CLASS,
                    tip="How many to add.",
                    width=100,
                ),
            ),
            gap=4,
            grow=1,
        )
        return Card(
            Row(thumbnail(ship, self._side, 76, 56), words, gap=10, align="center"),
            on_click=lambda: self._wanted.update([ship]),
            chosen=bool(ships),
            colour=theme.SIDE_COLOURS[self._side],
            tip=f"Click to add one. {ship.tactics}",
            key=ship.id,
            padding=(10, 8),
        )
