"""The screen on which one side buys its ships and crews, and forms its groups."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from game.content import library
from game.content.errors import BadInput
from game.content.ships.namesakes import class_label
from game.content.specs import ShipClass
from game.explain.words import capitalised
from game.muster.fleet_file import load_fleet
from game.muster.fleets import Fleet, Grade, crew_of, enlisted, grouped, why_too_many
from game.muster.mustering import Mustering
from game.muster.prices import GUNNERY_DIE_PERCENT, Purse, class_price, fleet_price
from game.rules.rule_set import RuleSet
from game.rules.scale import Scale
from game.ui.kit import theme
from game.ui.kit.actions import Callback
from game.ui.kit.widgets import (
    Action,
    Button,
    Card,
    Choice,
    Column,
    Divider,
    Icon,
    Label,
    Option,
    ProgressBar,
    Row,
    Scroll,
    Stack,
    Widget,
)
from game.ui.scenes.muster.fleet_list import FleetList
from game.ui.scenes.muster.saved import FleetChooser, SaveFleet
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.cycling import next_after
from game.ui.views.deployment import fleet_summary
from game.ui.views.form import caption
from game.ui.views.prices import PRICING
from game.ui.views.ship_display import battery_table, figures, showpiece, thumbnail

_FLIGHT = 3
_NAME_WIDTH = 190
_SHIPS_AFFORDED = 3  # the screen opens on the dearest class of which the budget buys so many


class Buying(Scene):
    """The classes on sale, the one being looked at, and the fleet so far."""

    enter_confirms = True

    def __init__(self, app: App, mustering: Mustering, side: int, onward: str, done: Callback) -> None:
        super().__init__(app)
        self.mustering = mustering
        self.side = side
        self.grade = Grade.VETERAN
        self._onward = onward
        self._done = done
        self._past: list[Fleet] = []
        self._shelves = _shelves()
        self._classes = [each for shelf in self._shelves.values() for each in shelf]
        self._purses = mustering.field.purses(side)
        budget = mustering.field.budgets[side]
        affordable = (each for each in self._classes if _SHIPS_AFFORDED * class_price(each, self.grade) <= budget)
        self.shown = next(affordable, self._classes[0])
        self._warning = mustering.warning()

    @property
    def fleet(self) -> Fleet:
        return self.mustering.fleets[self.side]

    @property
    def rules(self) -> RuleSet:
        return self.mustering.field.chart.rules

    def change(self, fleet: Fleet) -> None:
        if fleet != self.fleet:
            self._past.append(self.fleet)
            self._put(fleet)

    def _put(self, fleet: Fleet) -> None:
        self.mustering.fleets[self.side] = fleet
        self._warning = self.mustering.warning()
        self.refresh()

    def drop_file(self, path: Path) -> None:
        try:
            self.change(load_fleet(path))
        except BadInput as error:
            self.app.message("That fleet cannot be used", str(error))

    def _with(self, ship_class: ShipClass, ships: int) -> Fleet:
        fleet = self.fleet
        for _ in range(ships):
            fleet = enlisted(fleet, self.side, ship_class, self.grade)
        return fleet

    def _cost_of(self, ship_class: ShipClass, ships: int = 1) -> int:
        """What they would add to the fleet's price."""
        return fleet_price(self._with(ship_class, ships).ships) - fleet_price(self.fleet.ships)

    def _why_not_buy(self, ship_class: ShipClass, ships: int = 1) -> str | None:
        price = self._cost_of(ship_class, ships)
        purse = next(purse for purse in self._purses if purse.pays_for(ship_class))
        left = purse.left(self.fleet.ships)
        if price > left:
            return f"That costs {price:,} with {self.grade} crews, and {max(0, left):,} is left{purse.purpose}."
        return why_too_many(self._with(ship_class, ships))

    def _buy(self, ship_class: ShipClass, ships: int = 1) -> None:
        self.shown = ship_class
        if why_not := self._why_not_buy(ship_class, ships):
            self.app.refuse(why_not)
        else:
            self.change(self._with(ship_class, ships))

    def _let_the_computer(self) -> None:
        filled = self.mustering.filled(self.side)
        if filled == self.fleet:
            self.app.refuse("The computer would add nothing. Start again to have it choose afresh.")
        self.change(filled)

    def _step(self, direction: int) -> None:
        self.shown = next_after(self._classes, self.shown, direction)

    def _next_crew(self) -> None:
        self.grade = next_after(list(Grade), self.grade)

    def actions(self) -> list[Action]:
        app, side, shown = self.app, self.side, self.shown
        empty = None if self.fleet.ships else "Buy a ship first."
        no_past = None if self._past else "Nothing has changed."
        no_flight = "Only starfighters fly in flights." if shown.scale is Scale.CAPITAL else None
        purses = self._purses
        actions = [
            Action(
                "confirm", self._onward, "Take the field with this fleet.", self._done, self.mustering.obstacle(side)
            ),
            Action(
                "buy", "Buy", f"Add one to the fleet. {PRICING}", partial(self._buy, shown), self._why_not_buy(shown)
            ),
            Action(
                "buy_flight",
                f"Buy a flight of {_FLIGHT}",
                "They join the flight of their class.",
                partial(self._buy, shown, _FLIGHT),
                no_flight or self._why_not_buy(shown, _FLIGHT),
            ),
            Action("next_crew", "Next crew", "Buy with the next grade of crew.", self._next_crew),
            Action("next_class", "Next class", "Look at the next class.", partial(self._step, 1), repeats=True),
            Action(
                "previous_class", "Class before", "Look at the class before.", partial(self._step, -1), repeats=True
            ),
            Action("advise", "Let the computer buy", "It spends what is left.", self._let_the_computer),
            Action(
                "formation",
                "Group by class",
                "Put like ships together, as the computer does, so that their fire combines.",
                lambda: self.change(grouped(self.fleet, side)),
                empty,
            ),
            Action("clear", "Start again", "Sell every ship.", partial(self.change, Fleet("")), empty),
            Action("undo", "Undo", "Take back the last change.", lambda: self._put(self._past.pop()), no_past),
            Action(
                "open", "Saved fleets", "Use one again.", lambda: app.open(FleetChooser(app, side, purses, self.change))
            ),
            Action(
                "save", "Save", "Keep this fleet.", lambda: app.open(SaveFleet(app, self.fleet, self.change)), empty
            ),
            Action("back", "Terms", "Go back to the mission and the budget. The fleet is kept.", app.pop),
        ]
        return self.after_typing(actions)

    def build(self) -> Widget:
        shelves: list[Widget] = []
        for title, classes in self._shelves.items():
            shelves += [caption(title), *map(self._class_row, classes)]
        on_sale = Column(Scroll(*shelves, gap=4, padding=(14, 8, 8, 14), grow=1), width=372, fill=theme.PANEL)
        body = Row(on_sale, Divider(), self._sheet(), Divider(), self._fleet_panel())
        tools = Row(self.button("undo", glyph="undo", bare=True), self.button("open"), self.button("save"), gap=4)
        task = self.mustering.field.task(self.side)
        return self.page(self.mustering.name(self.side), body, tools, kicker="Buy", subtitle=task)

    def _class_row(self, ship_class: ShipClass) -> Widget:
        why_not = self._why_not_buy(ship_class)
        buy = partial(self._buy, ship_class)
        ink = theme.MUTED if why_not else theme.TEXT
        card = Card(
            Row(
                thumbnail(ship_class, self.side, 54, 30),
                Label(class_label(ship_class, self._classes), theme.STRONG.tint(ink), grow=1, elide=True),
                Label(f"{class_price(ship_class, self.grade):,}", theme.STRONG.tint(ink)),
                gap=8,
                align="center",
            ),
            on_click=partial(setattr, self, "shown", ship_class),
            on_double_click=buy,
            chosen=ship_class == self.shown,
            reveal=ship_class == self.shown,
            colour=theme.SIDE_COLOURS[self.side],
            tip="Look at this class. A double click buys one.",
            padding=(8, 3),
            grow=1,
        )
        plus = Button(
            f"Buy {ship_class.name}", buy, glyph="plus", bare=True, disabled=why_not, tip="Buy one.", height=36
        )
        return Row(card, plus, gap=4, key=ship_class.id)

    def _sheet(self) -> Widget:
        shown = self.shown
        crews = [
            Option(
                grade,
                f"{capitalised(str(grade))} {crew_of(shown, grade).gunnery}",
                f"Gunnery {crew_of(shown, grade).gunnery}. Each die adds {GUNNERY_DIE_PERCENT}% to the class's value.",
                detail=f"{class_price(shown, grade):,}",
            )
            for grade in Grade
        ]
        name = Label(shown.name, theme.TITLE, wrap=True, lines=4, width=_NAME_WIDTH, anchor="top-left")
        details = Scroll(
            Label(shown.tactics, wrap=True) if shown.tactics else None,
            figures(shown, 3, self.rules),
            battery_table(replace(shown, crew=crew_of(shown, self.grade))),
            gap=10,
            padding=(16, 12),
            grow=1,
            key=shown.id,
        )
        flight = self.button("buy_flight", height=40, grow=1) if shown.scale is Scale.STARFIGHTER else None
        cost, listed = self._cost_of(shown), class_price(shown, self.grade)
        offer = f"Buy for {cost:,}" + (f", not {listed:,}" if cost < listed else "")
        buy = self.button("buy", offer, glyph="plus", height=40, grow=1)
        till = Column(
            Row(Label("Crew, and its gunnery", theme.CAPS, grow=1), self.button("next_crew", "Next", kind="quiet")),
            Choice(crews, self.grade, partial(setattr, self, "grade")),
            Row(buy, flight, gap=4),
            gap=6,
            padding=(16, 6, 16, 16),
            fill=theme.PANEL,
        )
        return Column(
            Stack(showpiece(shown, _NAME_WIDTH), name, padding=16, height=200),
            details,
            Divider(),
            till,
            width=0,
            grow=1,
        )

    def _fleet_panel(self) -> Widget:
        mustering, side = self.mustering, self.side
        listed = FleetList(self.app, lambda: self.fleet, side, self.change).groups() or [self._advice()]
        if enemy := mustering.enemy_of(side):
            listed += [Label(f"Against {enemy.name}", theme.CAPS, elide=True), *fleet_summary(enemy, 1 - side)]
        return Column(
            Row(Icon.side(side, 18), *map(self._purse, self._purses), gap=16),
            Scroll(*listed, gap=10, grow=1),
            Label(self._warning, theme.BODY.tint(theme.WARNING), wrap=True) if self._warning else None,
            Row(self.button("advise", glyph="computer", grow=1), self.button("formation"), self.button("clear"), gap=4),
            self.button("confirm", kind="primary", colour=theme.SIDE_COLOURS[side], height=52),
            width=580,
            padding=(16, 12, 16, 16),
            gap=10,
            fill=theme.PANEL,
        )

    def _purse(self, purse: Purse) -> Widget:
        left = purse.left(self.fleet.ships)
        colour = theme.DANGER if left < 0 else theme.SIDE_COLOURS[self.side]
        return Column(
            Label(f"{abs(left):,} {'over' if left < 0 else 'left'}", theme.RESULT.sized(28).tint(colour)),
            ProgressBar(min(1, 1 - left / purse.budget), colour),
            Label(f"{purse.budget - left:,} of {purse.budget:,} spent{purse.purpose}", elide=True),
            gap=4,
            width=0,
            grow=1,
        )

    def _advice(self) -> Widget:
        outpost = self.mustering.field.outpost
        lines = [
            "Buy with the plus beside a class, or let the computer buy.",
            "Like ships in one group fire as one volley, and only a heavy volley gets through a thick hull.",
            PRICING,
            "Better crews can aim at engines and vital spots, which takes prizes.",
            "Starfighters have their own budget, to fight for the outpost."
            if outpost
            else "Starfighters do not last near big guns.",
        ]
        return Column(*(Label(line, theme.BODY.sized(15), wrap=True) for line in lines), gap=12, padding=(4, 20))


def _shelves() -> dict[str, list[ShipClass]]:
    """The classes on sale under their headings, the dearest first."""
    shelves: dict[str, list[ShipClass]] = {"Your own classes": [], "Capital ships": [], "Starfighters": []}
    for entry in library.classes():
        if entry.spec:
            bundled = "Capital ships" if entry.spec.scale is Scale.CAPITAL else "Starfighters"
            shelves[bundled if entry.bundled else "Your own classes"].append(entry.spec)
    return {title: sorted(classes, key=class_price, reverse=True) for title, classes in shelves.items() if classes}
