"""A map whose ships are being placed: its history, and which ships are selected."""

from collections.abc import Callable, Hashable

from game.content.maps.ship_changes import all_ships, with_each
from game.content.specs import MapSpec, ShipSpec
from game.rules.geometry import Point

_UNDO_STEPS = 200


class PlacingDraft:
    """The map as it now is, with its undo and its selection. Every change goes through `change`."""

    def __init__(self, spec: MapSpec) -> None:
        self.spec = spec
        self.selected: list[str] = []  # ships by name; the last is the one that the others follow
        self.past: list[MapSpec] = []
        self.future: list[MapSpec] = []
        self._gesture: Hashable = None

    @property
    def ships(self) -> list[ShipSpec]:
        """The selected ships."""
        named = {ship.name: ship for ship in all_ships(self.spec)}
        return [named[name] for name in self.selected]

    def nearest_point(self, point: Point) -> Point:
        """The nearest point at which a ship may be put."""
        return self.spec.nearest_point(point)

    def select(self, *names: str) -> None:
        self.selected = list(names)
        self.end_gesture()

    def pick(self, name: str, adding: bool) -> None:
        """Select one ship or, when `adding`, put it into the selection or take it out."""
        if not adding:
            self.select(name)
        elif name in self.selected:
            self.select(*(other for other in self.selected if other != name))
        else:
            self.select(*self.selected, name)

    def change(self, spec: MapSpec, gesture: Hashable = None) -> None:
        """Go on to another spec. Changes in a row with the same `gesture`, such as one drag, are undone together."""
        if spec == self.spec:
            return
        if gesture is None or gesture != self._gesture:
            self.past = [*self.past[-_UNDO_STEPS:], self.spec]
        self.future = []
        self._show(spec)
        self._gesture = gesture

    @property
    def in_gesture(self) -> bool:
        return self._gesture is not None

    def end_gesture(self) -> None:
        self._gesture = None

    def change_ships(self, change: Callable[[ShipSpec], ShipSpec], gesture: Hashable = None) -> None:
        self.change(with_each(self.spec, set(self.selected), change), gesture)

    def undo(self) -> None:
        self.future.append(self.spec)
        self._show(self.past.pop())

    def redo(self) -> None:
        self.past.append(self.spec)
        self._show(self.future.pop())

    def _show(self, spec: MapSpec) -> None:
        names = {ship.name for ship in all_ships(spec)}
        self.spec = spec
        self.selected = [name for name in self.selected if name in names]
        self._gesture = None
