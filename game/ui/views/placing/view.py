"""The map on which ships are picked, dragged, and turned by a knob."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.content.specs import ShipSpec
from game.rules.geometry import Point, ahead, bearing, distance
from game.ui.kit import theme
from game.ui.kit.draw import Painter
from game.ui.shell.app import App
from game.ui.views.mapview import InputMode, MapPointer, MapView
from game.ui.views.mapview.camera import toward
from game.ui.views.placing.draft import PlacingDraft

_TURN_STEP = 5
_KNOB = 11
_KNOB_REACH = 40  # beyond the shield ring
_GRID = 0.5

Follower = Callable[[Point], object]  # what a drag does with the mouse's place


def snapped(length: float) -> float:
    return round(length / _GRID) * _GRID


def dragged(position: Point, start: Point, to: Point) -> Point:
    """Where something is when a drag that began at `start` has come this far."""
    return position[0] + snapped(to[0] - start[0]), position[1] + snapped(to[1] - start[1])


def wheel(draft: PlacingDraft, ships: list[ShipSpec], turn: int, gesture: str) -> None:
    """Turn ships about the last of them, so that they keep their formation."""
    pivot = ships[-1]

    def wheeled(ship: ShipSpec) -> ShipSpec:
        way = bearing(pivot.position, ship.position) + turn
        position = draft.nearest_point(ahead(pivot.position, way, distance(pivot.position, ship.position)))
        return replace(ship, position=position, heading=(ship.heading + turn) % 360)

    turned = {ship.name: wheeled(ship) for ship in ships}
    draft.change_ships(lambda ship: turned.get(ship.name, ship), gesture)


def draw_knob(painter: Painter, knob: Point, glyph: str) -> None:
    painter.circle(knob, _KNOB, theme.TEXT, theme.INK)
    painter.glyph(glyph, knob, 13, theme.INK)


class PlacingMap(MapView):
    """The map view, with a knob on what is selected. Subclasses give `catch_up`."""

    def __init__(self, app: App, draft: PlacingDraft, snapshot: Snapshot) -> None:
        super().__init__(app, snapshot)
        self.draft = draft
        self.dragging = False

    def catch_up(self) -> None:
        """Show the draft as it now is."""
        raise NotImplementedError

    def knob(self) -> Point | None:
        """Where the selection's knob is in the view: astern of its last ship."""
        lens = self.camera.lens
        draft = self.draft
        if not draft.selected or draft.ships[-1].aboard:
            return None
        ship = self.snapshot.named(draft.selected[-1])
        return toward(lens.point(ship.position), ship.velocity.heading + 180, lens.ring(ship) + _KNOB_REACH)

    def draw(self, painter: Painter, size: Point) -> None:
        self.catch_up()
        knob = self.knob()
        self.covered = [FRect(knob, (0, 0)).inflate(3 * _KNOB, 3 * _KNOB)] if knob else []
        super().draw(painter, size)
        if knob := self.knob():  # drawing may have moved the camera
            self.draw_selection(painter, knob)

    def draw_selection(self, painter: Painter, knob: Point) -> None:
        lens = self.camera.lens
        ship = self.snapshot.named(self.draft.selected[-1])
        stem = toward(lens.point(ship.position), ship.velocity.heading + 180, lens.ring(ship) + 14)
        painter.line(stem, knob, theme.TEXT, 1.5)
        draw_knob(painter, knob, "redo")


class Placing(InputMode):
    """What the mouse does to ships on such a map."""

    selects_boxes = True

    def __init__(self, view: PlacingMap) -> None:
        self._view = view
        self._follow: Follower = lambda _: None

    def on_knob(self, point: Point) -> bool:
        knob = self._view.knob()
        return knob is not None and math.dist(knob, self._view.camera.lens.point(point)) <= _KNOB + 4

    def click(self, pointer: MapPointer) -> None:
        draft = self._view.draft
        ship = pointer.ship
        if self.on_knob(pointer.point):
            return
        if ship is None:
            self.click_on_space(pointer.point)
        elif pointer.double and ship.identity.group:
            fleet = draft.spec.sides[ship.side].ships
            draft.select(*(other.name for other in fleet if other.group == ship.identity.group))
        else:
            draft.pick(ship.name, adding=pointer.shift)

    def click_on_space(self, point: Point) -> None:
        self._view.draft.select()

    def box(self, ships: list[Ship]) -> None:
        self._view.draft.select(*(ship.name for ship in ships))

    def follower(self, pointer: MapPointer) -> Follower | None:
        """What a drag from here does, if anything."""
        draft = self._view.draft
        if self.on_knob(pointer.point):
            return partial(self._turn, draft.ships)
        if pointer.ship is None:
            return None
        if pointer.ship.name not in draft.selected:
            draft.select(pointer.ship.name)
        return partial(self._move, draft.ships, pointer.point) if draft.selected else None

    def grab(self, pointer: MapPointer) -> bool:
        if follow := self.follower(pointer):
            self._follow = follow
            self._view.draft.end_gesture()
            self._view.dragging = True
        return follow is not None

    def drag(self, pointer: MapPointer) -> None:
        self._follow(pointer.point)

    def drop(self, pointer: MapPointer) -> None:
        self._view.draft.end_gesture()
        self._view.dragging = False

    def _move(self, ships: list[ShipSpec], start: Point, to: Point) -> None:
        draft = self._view.draft
        places = {ship.name: draft.nearest_point(dragged(ship.position, start, to)) for ship in ships}
        draft.change_ships(lambda ship: replace(ship, position=places.get(ship.name, ship.position)), "drag")

    def _turn(self, ships: list[ShipSpec], to: Point) -> None:
        heading = round(bearing(to, ships[-1].position) / _TURN_STEP) * _TURN_STEP
        wheel(self._view.draft, ships, heading - ships[-1].heading, "drag")
