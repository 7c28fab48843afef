"""Controls that the table's dialogs share."""

from collections.abc import Callable, Sequence

from game.battle.ship import Ship
from game.explain import words
from game.ui.widgets import Dropdown, Label, Row, Widget


def field(label: str, *controls: Widget | None, width: float = 96) -> Widget:
    return Row(Label(label, width=width), *controls, gap=8)


def ship_picker(ships: Sequence[Ship], chosen: int, on_change: Callable[[int], object]) -> Widget:
    names = {
        ship.id: ship.name if ship.present else f"{ship.name} ({words.FATES[ship.presence.fate]})" for ship in ships
    }
    return Dropdown(names, chosen, on_change, tip="Choose another ship.", grow=1, elide=True, key="ship")
