"""Adding ships to a battle under way."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count, islice
from typing import NamedTuple

from game.battle.hangars import hangar_room
from game.battle.orders import AddShip
from game.battle.ship import Ship
from game.content import library, limits
from game.content.reading.spelling import unused_name, word_key
from game.content.ships.namesakes import class_label
from game.content.specs import ShipClass, ShipSpec, fresh_ship
from game.explain import words
from game.play.referee import Referee, newcomers
from game.rules.geometry import Point
from game.rules.scale import Scale
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.art import draw_portrait
from game.ui.kit.draw import Painter
from game.ui.kit.widgets import Canvas, Choice, Column, Dropdown, Label, Option, Row, Size, Stepper, TextField, Widget
from game.ui.scenes.battle.table.parts import side_options
from game.ui.shell.app import App
from game.ui.shell.dialogs import Dialog
from game.ui.views.panels.side_panel import field

_MOST_AT_ONCE = 24
_ROUNDS_AHEAD = 4
_ROOM_FOR_A_NUMBER = 6  # letters of a name


class _Start(NamedTuple):
    """How new ships come on. With neither field, it is at once."""

    arrives: int | None = None
    aboard: str = ""


class AddingShip(Dialog):
    """The dialog that adds ships.

    It opens on the class and side of the ship `like`, and puts the new ones as `near` a point as there is room.
    """

    def __init__(self, app: App, referee: Referee, like: int, near: Point, on_added: Callable[[Ship], object]) -> None:
        super().__init__(app, "Add ships", 720)
        self._referee = referee
        self._near = near
        self._on_added = on_added
        ships = referee.snapshot.ships
        known = [entry.spec for entry in library.classes() if entry.spec]
        self._classes = list(dict.fromkeys([*known, *(ship.ship_class for ship in ships)]))
        self._class = ships[like].ship_class
        self._side = ships[like].side
        self._group = ""
        self._name = ""
        self._count = 1
        self._start = _Start()

    def _names(self) -> list[str]:
        """The new ships' names. One ship has the name as it is typed, and several are numbered."""
        taken = [ship.name for ship in self._referee.snapshot.ships]
        typed = " ".join(self._name.split())
        if self._count == 1:
            return [typed or unused_name(self._class.name, taken)]
        stem = (typed or self._class.name)[: limits.NAME_LENGTH - _ROOM_FOR_A_NUMBER]
        used = set(map(word_key, taken))
        numbered = (f"{stem} {number}" for number in count(1))
        return list(islice((name for name in numbered if word_key(name) not in used), self._count))

    def _specs(self) -> list[ShipSpec]:
        snapshot = self._referee.snapshot
        names = self._names()
        group = self._group
        if not group and self._count > 1:
            stem, _, _ = names[0].rpartition(" ")
            group = unused_name(f"{stem} group", (each.identity.group for each in snapshot.ships))
        fresh = [fresh_ship(self._class, name, (0, 0), 0, snapshot.rules, group) for name in names]
        start = self._start
        return [
            replace(ship, speed=self._class.space // 2, arrives=start.arrives, aboard=start.aboard)
            for ship in newcomers(snapshot, self._side, fresh, self._near)
        ]

    def _add(self) -> None:
        if all(self._referee.rule(AddShip(self._side, spec)) for spec in self._specs()):
            self.close()
            if (first := self._referee.snapshot.ships[-self._count]).present:
                self._on_added(first)

    def _why_not(self) -> str | None:
        snapshot = self._referee.snapshot
        if len(snapshot.ships) + self._count > limits.SHIPS:
            return f"A battle holds {limits.SHIPS:,} ships."
        return self._why_not_aboard(snapshot.named(self._start.aboard)) if self._start.aboard else None

    def _why_not_aboard(self, carrier: Ship) -> str | None:
        if self._class.scale is Scale.CAPITAL:
            return "A hangar holds only starfighters."
        room = hangar_room(self._referee.snapshot, carrier)
        return f"{carrier.name} has room for {room}." if room < self._count else None

    def actions(self) -> list[Action]:
        label = "Add it" if self._count == 1 else f"Add {self._count} ships"
        tip = "Ships appear near the middle of the view, to be dragged."
        return [Action("confirm", label, tip, self._add, self._why_not())]

    def _change_side(self, side: int) -> None:
        self._side = side
        self._group = ""
        self._start = _Start()

    def _start_choice(self) -> Widget:
        snapshot = self._referee.snapshot
        later = range(snapshot.turn.round + 1, snapshot.map.rounds + 1)[:_ROUNDS_AHEAD]
        carriers = [ship for ship in snapshot.fleet(self._side) if ship.ship_class.hangar]
        starts = [
            Option(_Start(), "Now", "On the map at once."),
            *(Option(_Start(round_), f"In round {round_}, as a surprise") for round_ in later),
            *(
                Option(_Start(aboard=ship.name), f"Aboard {ship.name}", disabled=self._why_not_aboard(ship))
                for ship in carriers
            ),
        ]
        choose = partial(setattr, self, "_start")
        return Dropdown(starts, self._start, choose, grow=1, elide=True, key="start", tip="How it comes on.")

    def _count_choice(self) -> Widget:
        choose = partial(setattr, self, "_count")
        return Stepper(self._count, choose, 1, _MOST_AT_ONCE, tip="How many to add.", width=120, key="count")

    def _paint(self, painter: Painter, size: Size) -> None:
        painter.box((0, 0, *size), theme.SPACE, radius=theme.RADIUS)
        draw_portrait(painter, (8, 8, size[0] - 16, size[1] - 16), self._class, self._side)

    def _class_choice(self) -> Widget:
        classes: list[Option[ShipClass]] = [
            Option(each, class_label(each, self._classes), each.tactics) for each in self._classes
        ]
        choose = partial(setattr, self, "_class")
        tip = "Any class, bundled or your own."
        return Dropdown(classes, self._class, choose, grow=1, elide=True, key="class", tip=tip)

    def _side_choice(self) -> Widget:
        sides = side_options(self._referee.snapshot)
        return Choice(sides, self._side, self._change_side, grow=1, elide=True, tip="Whose ship it is.")

    def _group_choice(self) -> Widget:
        groups = {ship.identity.group: ship.identity.group for ship in self._referee.snapshot.fleet(self._side)}
        groups[""] = "On its own" if self._count == 1 else "A new group"
        choose = partial(setattr, self, "_group")
        return Dropdown(
            groups, self._group, choose, grow=1, elide=True, key="group", tip="The ships that it acts with."
        )

    def _name_field(self) -> Widget:
        return TextField(
            self._name,
            partial(setattr, self, "_name"),
            placeholder=self._class.name,
            limit=limits.NAME_LENGTH,
            grow=1,
            key="name",
            tip="Its name. Several ships are numbered after it.",
        )

    def body(self) -> Widget:
        row = partial(field, width=50)
        form = Column(
            row("Class", self._class_choice(), self._count_choice()),
            row("", Label(words.class_summary(self._class), theme.NOTE)),
            row("Side", self._side_choice()),
            row("Group", self._group_choice()),
            row("Comes", self._start_choice()),
            row("Name", self._name_field()),
            gap=8,
            grow=1,
        )
        return Row(Canvas(self._paint, width=170, version=(self._class, self._side)), form, gap=20)
