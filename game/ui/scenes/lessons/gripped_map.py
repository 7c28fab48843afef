"""A lesson's map, on which the presenter can take hold of the ships that a page is about."""

from collections.abc import Sequence

from game.ui.kit.draw import XY, Painter
from game.ui.shell.app import App
from game.ui.views.grip import Grip
from game.ui.views.knob import knob_area
from game.ui.views.mapview import InputMode, MapPointer, MapView

# The knob stands beyond the map's own vector and its number.
_BEYOND_VECTOR = 34
_DASH = 15
_LONGEST_VECTOR = 120


class GrippedMap(MapView):
    def __init__(self, app: App, grip: Grip) -> None:
        super().__init__(app, grip.home)
        self.grip = grip
        self.cast: Sequence[int] = ()  # the ids of the ships that can be held
        self.mode = _Holding(self)

    def in_view(self, pointer: MapPointer) -> XY:
        return self.camera.lens.point(pointer.point)

    def draw(self, painter: Painter, size: XY) -> None:
        self.covered = [knob_area(each.knob) for each in self.grip.handles]
        super().draw(painter, size)
        lens = self.camera.lens
        self.grip.begin(lens, size)
        for ship in (self.snapshot.ships[ship_id] for ship_id in self.cast):
            if ship.present and not self.staging.playing:
                reach = _BEYOND_VECTOR + min(_LONGEST_VECTOR, ship.velocity.speed * min(_DASH, max(6, lens.zoom)))
                self.grip.offer(painter, [ship], lens.centre(ship), lens.ring(ship), ship.velocity.heading, reach)


class _Holding(InputMode):
    """Hands the map's drags to its grip, which each page replaces."""

    def __init__(self, view: GrippedMap) -> None:
        self._view = view

    def grab(self, pointer: MapPointer) -> bool:
        return self._view.grip.grab(self._view.in_view(pointer))

    def drag(self, pointer: MapPointer) -> bool:
        return self._view.grip.drag(self._view.in_view(pointer))

    def drop(self, pointer: MapPointer) -> None:
        self._view.grip.drop()
