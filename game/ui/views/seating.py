"""Seating characters on the ships of a battle, or of a map that is about to be played."""

from collections.abc import Callable, Sequence

from game.battle.ship import Ship
from game.battle.snapshot import opening
from game.content.roster import read_roster
from game.content.specs import MapSpec
from game.content.stations import Stations
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Column, Dropdown, Option, Widget
from game.ui.shell.app import App
from game.ui.shell.dialogs import Dialog
from game.ui.views import ship_editor
from game.ui.views.panels.side_panel import field


class Seating(Dialog):
    """The dialog that seats characters, ship by ship.

    It opens on the ship with this id. `apply` is given each of the ships whose stations have changed.
    """

    def __init__(
        self,
        app: App,
        ships: Sequence[Ship],
        ship_id: int,
        apply: Callable[[list[Ship]], object],
        in_battle: bool = False,
    ) -> None:
        super().__init__(app, "Characters at the stations", 520)
        self._before = ships
        self._ships = {ship.id: ship for ship in ships}
        self._shown = ship_id
        self._apply = apply
        self._in_battle = in_battle

    def _change(self, change: ship_editor.Change) -> None:
        self._ships[self._shown] = change(self._ships[self._shown])
        self.refresh()

    def _finish(self) -> None:
        self._apply([self._ships[ship.id] for ship in self._before if self._ships[ship.id].crew != ship.crew])

    def actions(self) -> list[Action]:
        return [
            Action("roster", "Roster…", "All your characters.", self.app.screens.roster),
            Action("confirm", "Apply", "Seat them as shown.", self.closing(self._finish)),
        ]

    def body(self) -> Widget:
        ships = self._ships.values()
        options = [Option(ship.id, ship.name) for ship in ships]
        picker = Dropdown(
            options,
            self._shown,
            lambda ship_id: setattr(self, "_shown", ship_id),
            tip="Choose another ship.",
            grow=1,
            elide=True,
            key="ship",
        )
        elsewhere = [station for ship in ships if ship.id != self._shown for station in ship.crew.stations]
        editing = ship_editor.Editing(self._ships[self._shown], self._change)
        return Column(
            field("Ship", picker, width=40),
            ship_editor.station_controls(self.app, editing, elsewhere, self._in_battle),
            gap=12,
        )


def ask_seats(app: App, spec: MapSpec, side: int, seats: dict[str, Stations]) -> None:
    """Seat characters on a map's ships, starting with one of a side's. Their stations go into `seats`, by ship."""
    ships = opening(read_roster().seated_on(spec)).ships
    first = min(ships, key=lambda ship: (not ship.crew.stations, ship.side != side))

    def keep(changed: list[Ship]) -> None:
        seats.update({ship.name: ship.crew.stations for ship in changed})

    app.open(Seating(app, ships, first.id, keep))
