"""The laboratory's map, on which ships are dragged, and turned and throttled by a handle."""

import math
from collections.abc import Iterable
from functools import partial

from pygame import FRect

from game.battle.components import Velocity
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.content.maps.steps import Control
from game.rules.geometry import Point, ahead
from game.ui.kit import theme
from game.ui.kit.draw import Painter
from game.ui.scenes.laboratory.bench import Bench, fastest
from game.ui.shell.app import App
from game.ui.views.knob import knob_area, knob_pitch, on_knob, paint_knob
from game.ui.views.mapview import InputMode, MapPointer, MapView
from game.ui.views.mapview.camera import bearing_in_view, toward

_TOOLS = 160, 52  # the top right corner, under the zoom buttons
_CLEARANCE = 52  # from the shield ring to the handle of a ship at rest
_ROOM_AHEAD = 0.22  # for a handle, as a share of the furthest that the ships are apart


class BenchMap(MapView):
    """The bench's ships on a map. A drag goes to the `Bench`, which keeps it within an exercise's limits."""

    def __init__(self, app: App, bench: Bench) -> None:
        super().__init__(app, bench.experiment.snapshot)
        self.bench = bench
        self._handling = _Handling(self)
        self.mode = self._handling

    def show(self, snapshot: Snapshot) -> None:
        """Frame the ships afresh when they are other ships, and keep in view one that a slider has moved."""
        before = self.snapshot
        self.snapshot = snapshot
        if snapshot.map is not before.map or _roster(snapshot) != _roster(before):
            self.fit()
        elif not self._handling.dragging:
            moved = [new.position for new in snapshot.present if new.position != before.ships[new.id].position]
            if moved:
                experiment = self.bench.experiment
                self.reveal([*moved, experiment.attacker.position, experiment.target.position])

    @property
    def steered(self) -> list[Ship]:
        """The ships that have a handle."""
        bench = self.bench
        if not bench.allows_steering:
            return []
        ships = bench.ship, bench.experiment.attacker, bench.experiment.target
        return list({ship.id: ship for ship in ships}.values())

    def fit(self, points: Iterable[Point] = ()) -> None:
        """Frame the points or else the ships, with room ahead of each for its handle."""
        ships = self.snapshot.present
        room = _ROOM_AHEAD * max(math.dist(ship.position, ships[0].position) for ship in ships)
        handles = [ahead(ship.position, ship.velocity.heading, room) for ship in ships]
        super().fit(list(points) or [*(ship.position for ship in ships), *handles])

    def _pitch(self, ship: Ship) -> float:
        return knob_pitch(ship, most=15, travel=170)

    def handle(self, ship: Ship) -> Point:
        """Where a ship's handle is in the view."""
        lens = self.camera.lens
        heading, speed = ship.velocity
        return toward(lens.point(ship.position), heading, lens.ring(ship) + _CLEARANCE + speed * self._pitch(ship))

    def handled_at(self, pos: Point) -> Ship | None:
        return next((ship for ship in self.steered if on_knob(self.handle(ship), pos)), None)

    def velocity_at(self, ship: Ship, pos: Point) -> Velocity:
        """What would put the ship's handle nearest to a point of the view."""
        lens = self.camera.lens
        centre = lens.point(ship.position)
        speed = (math.dist(centre, pos) - lens.ring(ship) - _CLEARANCE) / self._pitch(ship)
        return Velocity(round(bearing_in_view(centre, pos)), min(fastest(ship), round(speed)))

    def draw(self, painter: Painter, size: Point) -> None:
        knobs = [knob_area(self.handle(ship)) for ship in self.steered]
        self.covered = [*knobs, FRect(size[0] - _TOOLS[0], 0, *_TOOLS)]
        super().draw(painter, size)
        for ship in self.steered:
            paint_knob(painter, self.handle(ship), ship.velocity.heading, theme.SIDE_COLOURS[ship.side])


def _roster(snapshot: Snapshot) -> list[tuple[int, bool]]:
    return [(ship.id, ship.capital) for ship in snapshot.present]


class _Handling(InputMode):
    """What the mouse does on the laboratory's map."""

    def __init__(self, view: BenchMap) -> None:
        self.view = view
        self.dragging = False
        self._held: Point | None = None  # where the mouse is from the dragged ship; None while it holds a handle

    def click(self, pointer: MapPointer) -> None:
        if pointer.ship:
            self.view.bench.select(pointer.ship.id)

    def grab(self, pointer: MapPointer) -> bool:
        view = self.view
        bench = view.bench
        if ship := view.handled_at(view.camera.lens.point(pointer.point)):
            bench.selected = ship.id
            self._held = None
        elif (ship := pointer.ship) and bench.allows(Control.POSITION):
            bench.selected = ship.id
            self._held = pointer.point[0] - ship.position.x, pointer.point[1] - ship.position.y
        else:
            return False
        self.dragging = True
        return True

    def drag(self, pointer: MapPointer) -> None:
        view = self.view
        bench = view.bench
        if self._held is None:
            bench.steer(view.velocity_at(bench.ship, view.camera.lens.point(pointer.point)))
        else:
            east = pointer.point[0] - self._held[0] - bench.ship.position.x
            north = pointer.point[1] - self._held[1] - bench.ship.position.y
            bench.apply(partial(bench.shifted, by=(east, north)))

    def drop(self, pointer: MapPointer) -> None:
        self.dragging = False
        self.view.bench.finish()
