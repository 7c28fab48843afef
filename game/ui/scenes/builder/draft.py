"""The map in the making: its history, and what is selected on it."""

from collections.abc import Hashable
from dataclasses import replace

from game.content.maps.ship_changes import all_ships
from game.content.specs import MapSpec, ShipSpec
from game.ui.scenes.builder import edits, starts
from game.ui.scenes.builder.circles import Circle, circles_of, with_circle
from game.ui.views.placing.draft import PlacingDraft


class MapDraft(PlacingDraft):
    """A map as it is being built, on which a circle may be selected in place of ships."""

    def __init__(self, spec: MapSpec) -> None:
        super().__init__(spec)
        self.selected_circle: int | None = None  # a place in `circles_of` the map

    @property
    def circle(self) -> Circle | None:
        """The selected piece of terrain or ground."""
        return None if self.selected_circle is None else circles_of(self.spec)[self.selected_circle]

    def side_of(self, name: str) -> int:
        return 0 if any(ship.name == name for ship in self.spec.sides[0].ships) else 1

    def select(self, *names: str, circle: int | None = None) -> None:
        super().select(*names)
        self.selected_circle = circle

    def change(self, spec: MapSpec, gesture: Hashable = None) -> None:
        super().change(starts.with_hangars_sound(spec), gesture)

    def change_circle(self, circle: Circle | None, gesture: Hashable = None) -> None:
        if self.selected_circle is not None:
            self.change(with_circle(self.spec, self.selected_circle, circle), gesture)

    def deploy(self, side: int, ships: list[ShipSpec]) -> None:
        before = len(self.spec.sides[side].ships)
        self.change(edits.deployed(self.spec, side, ships))
        self.select(*(ship.name for ship in self.spec.sides[side].ships[before:]))

    def remove_selected(self) -> None:
        self.change_circle(None)
        self.change(edits.without(self.spec, set(self.selected)))
        self.select()

    def duplicate_selected(self) -> None:
        self.deploy(self.side_of(self.selected[-1]), [replace(ship, stations=()) for ship in self.ships])

    def change_sides(self) -> None:
        """Move the selected ships, with those in their hangars, to the side that the last of them is not on."""
        side = 1 - self.side_of(self.selected[-1])
        flights = starts.flight_of(all_ships(self.spec), self.selected)
        ships = {ship.name: ship for ship in (*self.ships, *flights)}
        self.change(edits.deployed(edits.without(self.spec, ships), side, ships.values()))

    def _show(self, spec: MapSpec) -> None:
        if len(circles_of(spec)) != len(circles_of(self.spec)):
            self.selected_circle = None
        super()._show(spec)
