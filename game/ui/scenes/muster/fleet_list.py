"""The fleet that is being bought, by group, with the controls of each ship."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.content.maps.hangars import why_not_aboard
from game.content.reading.fields import read_name
from game.content.reading.spelling import word_key
from game.content.specs import ShipSpec
from game.explain.words import capitalised, count
from game.muster.fleets import Fleet, Grade, crew_of, grade_of, new_group, with_changed, without
from game.muster.prices import SUPPORT_PERCENT, class_price, in_support, price, prices_in
from game.muster.volleys import broadsides
from game.rules.scale import Scale
from game.ui.kit import theme
from game.ui.kit.widgets import Button, Dropdown, Label, Option, Panel, Row, Widget
from game.ui.shell.app import App
from game.ui.views.form import typed
from game.ui.views.prices import PRICING
from game.ui.views.ship_display import thumbnail


class FleetList:
    """The rows of a fleet that is being bought.

    `fleet` gives the fleet as it is at that moment, since leaving a name's field changes it before a click acts.
    """

    def __init__(self, app: App, fleet: Callable[[], Fleet], side: int, change: Callable[[Fleet], object]) -> None:
        self._app = app
        self._fleet = fleet
        self._side = side
        self._change = change

    def groups(self) -> list[Widget]:
        places = {ship.name: place for place, ship in enumerate(self._fleet().ships)}
        return [self._group([places[ship.name] for ship in group]) for group in self._fleet().groups]

    def _ships(self, places: Sequence[int]) -> list[ShipSpec]:
        return [self._fleet().ships[place] for place in places]

    def _edit(self, places: Sequence[int], change: Callable[[ShipSpec], ShipSpec]) -> None:
        self._change(with_changed(self._fleet(), self._ships(places), change))

    def _group(self, places: list[int]) -> Widget:
        ships = self._ships(places)
        name = typed(
            self._app,
            ships[0].group,
            partial(_read_unused, [ship.group for ship in self._fleet().ships if ship not in ships], "group"),
            lambda group: self._edit(places, lambda ship: replace(ship, group=group)),
            style=theme.NAME,
            placeholder="No group",
            tip="The group's name.",
            width=190,
        )
        heading = Row(name, _volley(ships), self._part(places), self._hangar(places), gap=10)
        return Panel(heading, *map(self._ship, places), padding=8, gap=4, key=("group", places[0]))

    def _part(self, places: list[int]) -> Widget | None:
        """What a group's capital ships are to the fleet, which sets their price."""
        fleet = self._fleet().ships
        capital = [place for place in places if fleet[place].ship_class.scale is Scale.CAPITAL]
        if not capital:
            return None
        part = f"Support, at {SUPPORT_PERCENT}%" if in_support(fleet)[capital[0]] else "Main body"
        return Label(part, theme.NOTE, tip=PRICING)

    def _hangar(self, places: list[int]) -> Widget | None:
        ships = self._ships(places)
        fleet = self._fleet().ships
        carriers = [ship for ship in fleet if ship.ship_class.hangar and ship not in ships]
        if not carriers or any(ship.ship_class.scale is Scale.CAPITAL for ship in ships):
            return None

        def why_not(carrier: ShipSpec) -> str | None:
            loaded = [replace(ship, aboard=carrier.name) if ship in ships else ship for ship in fleet]
            reason = why_not_aboard(ships[0], carrier, loaded)
            return capitalised(reason) if reason else None

        options = [Option(ship.name, f"Aboard {ship.name}", disabled=why_not(ship)) for ship in carriers]
        return Dropdown(
            [Option("", "On the map"), *options],
            ships[0].aboard,
            lambda carrier: self._edit(places, lambda ship: replace(ship, aboard=carrier)),
            tip="Where the flight starts. In a hangar it is safe until it is launched.",
            width=150,
            elide=True,
        )

    def _ship(self, place: int) -> Widget:
        fleet = self._fleet()
        ship = fleet.ships[place]
        edit = partial(self._edit, [place])
        ship_class = ship.ship_class
        name = typed(
            self._app,
            ship.name,
            partial(_read_unused, [other.name for other in fleet.ships if other is not ship], "ship"),
            lambda name: edit(lambda ship: replace(ship, name=name)),
            tip=f"The name of this {ship_class.name}.",
            grow=1,
        )
        crews = []
        for grade in Grade:
            tip = (
                f"Gunnery {crew_of(ship_class, grade).gunnery}, at a full price of {class_price(ship_class, grade):,}."
            )
            crews.append(Option(grade, capitalised(str(grade)), tip))
        crew = Dropdown(
            crews,
            grade_of(ship),
            lambda grade: edit(lambda ship: replace(ship, crew=crew_of(ship_class, grade))),
            tip=f"Its crew, with gunnery {ship.crew.gunnery}.",
            width=100,
        )
        groups = {other.group: other.group for other in fleet.ships if other.group}
        group = Dropdown(
            groups | {new_group(fleet, self._side, ship_class.scale): "A new group"},
            ship.group,
            partial(self._join, place),
            placeholder="No group",
            tip="Move it to another group.",
            width=130,
            elide=True,
        )
        sell = Button(
            f"Sell {ship.name}", partial(self._sell, place), glyph="close", bare=True, tip="Sell it, at no loss."
        )
        paid = prices_in(fleet.ships)[place]
        why = (
            f"{SUPPORT_PERCENT}% of {price(ship):,}, rounded up, since it is in support."
            if paid < price(ship)
            else None
        )
        cost = Label(f"{paid:,}", theme.STRONG, tip=why, align="right", width=44, elide=True)
        return Row(thumbnail(ship_class, self._side, 54, 30), name, crew, group, cost, sell, gap=6, key=place)

    def _join(self, place: int, group: str) -> None:
        """Move a ship to a group. A starfighter starts wherever its new flight does."""
        aboard = next((ship.aboard for ship in self._fleet().ships if ship.group == group), "")
        carrier = next((ship for ship in self._fleet().ships if ship.name == aboard), None)
        if carrier is None or why_not_aboard(self._ships([place])[0], carrier, self._fleet().ships):
            aboard = ""
        self._edit([place], lambda ship: replace(ship, group=group, aboard=aboard))

    def _sell(self, place: int) -> None:
        self._change(without(self._fleet(), self._fleet().ships[place]))


def _read_unused(taken: Sequence[str], what: str, text: str) -> str:
    if word_key(text) in map(word_key, filter(None, taken)):
        raise ValueError(f"another {what} has that name. Give each its own.")
    return read_name(text)


def _volley(ships: Sequence[ShipSpec]) -> Widget:
    heaviest = next(iter(broadsides(ships)), None)
    if heaviest is None:
        return Label("No beams or missiles", theme.NOTE, grow=1, elide=True)
    tip = (
        f"The damage if all {count(heaviest.guns, 'gun')} of its {heaviest.battery.name} batteries that can bear fire "
        f"together and hit: {heaviest.damage.mean:g} on average, against a target's shields and hull."
    )
    return Label(f"Heaviest volley {heaviest.damage}", theme.NOTE, tip=tip, grow=1, elide=True)
