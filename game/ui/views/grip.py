"""A presenter's hold on the ships of a picture: dragging one moves it, and dragging its knob turns and throttles it."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Unpack

from pygame import BUTTON_LEFT, FRect

from game.battle.components import Position, Velocity
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.explain.lessons.retelling import Relocation
from game.rules.movement import speed_limit
from game.ui.kit import theme
from game.ui.kit.draw import XY, Painter
from game.ui.kit.widgets import Action, Canvas, Pointer, Size
from game.ui.kit.widgets.base import Common
from game.ui.views.knob import KNOB, knob_pitch, on_knob, paint_knob
from game.ui.views.mapview.camera import bearing_in_view, toward
from game.ui.views.picture_framing import Framing, MapInPicture, magnified

_MARGIN = 26  # of a picture, which a ship that has been let go keeps out of
_KEY_STEP = 14  # in the picture's units
_KEY_TURN = 15
_WAYS = {"left": -90, "right": 90, "up": 0, "down": 180}


class Handle(NamedTuple):
    """Where a picture has drawn something to take hold of."""

    ships: tuple[Ship, ...]  # which move as one
    centre: XY
    radius: float
    knob: XY
    pitch: float  # how far the knob moves for one unit of speed


class _Drag(NamedTuple):
    handle: Handle
    start: XY
    by_knob: bool


class Grip:
    """The ships that a presenter has moved on one page. A picture tells it, as it draws, where they can be held."""

    def __init__(self, home: Snapshot, on_change: Callable[[], object]) -> None:
        self.home = home
        self.relocations: dict[int, Relocation] = {}
        self._on_change = on_change
        self._handles: list[Handle] = []
        self._framing = Framing(0, 1)
        self._projection: MapInPicture = self._framing
        self._room = FRect()
        self._held: _Drag | None = None
        self._chosen = -1  # the handle that the keys move
        self._keyed = False  # the keys were used more lately than the mouse, so the chosen handle is ringed

    def frame(self, size: Size, ends: Sequence[Ship], first: XY, second: XY) -> Framing:
        """Begin a picture with a shot's attackers at one point and its target, the last of `ends`, at another.

        That is where the page has them; it draws back to keep moved ones in view. During a drag it stays as it was.
        """
        if self._held is None:
            *attackers, target = (self.home.ships[ship.id] for ship in ends)
            home = Framing.between(attackers, target, first, second)
            middle = complex(*size) / 2
            offsets = [complex(*home.point(ship.position)) - middle for ship in ends]
            across = max(abs(offset.real) for offset in offsets) / max(1, middle.real - _MARGIN)
            down = max(abs(offset.imag) for offset in offsets) / max(1, middle.imag - _MARGIN)
            shrink = 1 / max(1, across, down)
            self._framing = Framing(middle + (home.origin - middle) * shrink, home.factor * shrink)
        self.begin(self._framing, size)
        return self._framing

    def begin(self, projection: MapInPicture, size: Size) -> None:
        """Begin a picture that shows the map in a way of its own."""
        self._projection = projection
        self._room = FRect((0, 0), size).inflate(-2 * KNOB - 4, -2 * KNOB - 4)
        self._handles = []

    def offer(
        self, painter: Painter, ships: Sequence[Ship], centre: XY, radius: float, heading: float, reach: float = 0
    ) -> None:
        """Let ships be held, and draw their vector with its knob.

        A map draws its own vectors, and gives their `reach`. Then only the knob is drawn, just beyond it.
        """
        ship = ships[0]
        speed = ship.velocity.speed
        colour = theme.SIDE_COLOURS[ship.side]
        pitch = knob_pitch(ship, most=8, travel=80)
        start = radius + (reach or 4)
        knob = toward(centre, heading, start + KNOB + (0 if reach else speed * pitch))
        knob = FRect(knob, (0, 0)).clamp(self._room).topleft
        if reach:
            paint_knob(painter, knob, heading, colour)
        else:
            for dash in range(speed):
                ends = [toward(centre, heading, start + pitch * (dash + share)) for share in (0, 0.62)]
                painter.lines(ends, colour, 2.6)
            painter.arrowhead(toward(knob, heading, KNOB + 11), heading, colour, 13)
            painter.circle(knob, KNOB, theme.PANEL, colour, 2)
            painter.text(str(speed), knob, theme.STRONG.tint(colour), "center")
        self._handles.append(Handle(tuple(ships), centre, radius, knob, pitch))
        if self._keyed and len(self._handles) - 1 == self._chosen:
            painter.circle(centre, radius + 5, None, theme.TEXT, 1.5)

    @property
    def handles(self) -> Sequence[Handle]:
        return self._handles

    @property
    def dragging(self) -> bool:
        return self._held is not None

    def canvas(self, paint: Callable[[Painter, Size], object], zoom: float = 1, **common: Unpack[Common]) -> Canvas:
        """A live picture whose ships can be dragged. All that it paints is `zoom` times as large."""

        def pointer(event: Pointer) -> bool:
            pos = event.pos[0] / zoom, event.pos[1] / zoom
            if event.kind == "press":
                return event.button == BUTTON_LEFT and self.grab(pos)
            return self.drag(pos) if event.kind == "drag" else self.drop()

        return Canvas(magnified(paint, zoom), live=True, on_pointer=pointer, **common)

    def grab(self, pos: XY) -> bool:
        """Take hold of what is at a point of the picture, if anything is."""
        knobs = [each for each in self._handles if on_knob(each.knob, pos)]
        hulls = [each for each in self._handles if math.dist(each.centre, pos) <= each.radius + 6]
        handle = min(knobs or hulls, key=lambda each: math.dist(each.centre, pos), default=None)
        self._held = _Drag(handle, pos, by_knob=bool(knobs)) if handle else None
        if handle:
            self._chosen = self._handles.index(handle)
            self._keyed = False
        return handle is not None

    def drag(self, pos: XY) -> bool:
        if self._held is None:
            return False
        handle, start, by_knob = self._held
        if by_knob:
            ship = handle.ships[0]
            faster = (math.dist(handle.centre, pos) - math.dist(handle.centre, start)) / handle.pitch
            heading = self._bearing_on_map(bearing_in_view(handle.centre, pos))
            self._steer(handle, round(heading), ship.velocity.speed + round(faster))
        else:
            self._shift(handle, start, FRect(pos, (0, 0)).clamp(self._room).topleft)
        return True

    def drop(self) -> bool:
        self._held = None
        return True

    def _bearing_on_map(self, in_view: float) -> float:
        return in_view - bearing_in_view(self._projection.point((0, 0)), self._projection.point((0, 1)))

    def _shift(self, handle: Handle, start: XY, end: XY) -> None:
        x1, y1 = self._projection.on_map(start)
        x2, y2 = self._projection.on_map(end)
        for ship in handle.ships:
            position = self.home.map.nearest_point((ship.position.x + x2 - x1, ship.position.y + y2 - y1))
            self.relocations[ship.id] = Relocation(Position(*position), ship.velocity)
        self._on_change()

    def _steer(self, handle: Handle, heading: int, speed: int) -> None:
        for ship in handle.ships:
            fastest = max(speed_limit(ship.top_speed, ship.helm.stance), self.home.ships[ship.id].velocity.speed)
            self.relocations[ship.id] = Relocation(ship.position, Velocity(heading % 360, max(0, min(fastest, speed))))
        self._on_change()

    def put_back(self) -> None:
        self.relocations = {}
        self._on_change()

    def _next_ship(self) -> None:
        # The first press only shows which ship is chosen.
        if self._keyed:
            self._chosen += 1
        self._chosen %= max(1, len(self._handles))
        self._keyed = True

    def _by_key(self, turn: int = 0, faster: int = 0, way: float | None = None) -> None:
        if not self._handles:
            return
        self._chosen %= len(self._handles)
        self._keyed = True
        handle = self._handles[self._chosen]
        # Keys can come faster than frames, and the handle has the ships as they were last drawn.
        ships = (self._as_placed(ship) for ship in handle.ships)
        handle = handle._replace(ships=tuple(ships))
        heading, speed = handle.ships[0].velocity
        if way is None:
            self._steer(handle, heading + turn, speed + faster)
        else:
            self._shift(handle, handle.centre, toward(handle.centre, way, _KEY_STEP))

    def _as_placed(self, ship: Ship) -> Ship:
        relocation = self.relocations.get(ship.id)
        return ship._replace(position=relocation.position, velocity=relocation.velocity) if relocation else ship

    def actions(self) -> list[Action]:
        def held(name: str, label: str, **change: int) -> Action:
            tip = "Or drag the ship, or the knob on its vector."
            return Action(name, label, tip, partial(self._by_key, **change), repeats=True)

        unmoved = None if self.relocations else "No ship has been moved."
        return [
            Action("next_ship", "Take the next ship", "Choose the ship that the keys move.", self._next_ship),
            *(held(f"nudge_{way}", f"Move it {way}", way=bearing) for way, bearing in _WAYS.items()),
            held("swing_left", "Turn it left", turn=-_KEY_TURN),
            held("swing_right", "Turn it right", turn=_KEY_TURN),
            held("faster", "Faster", faster=1),
            held("slower", "Slower", faster=-1),
            Action("undo", "Put back", "Put the ships back where the page has them.", self.put_back, unmoved),
        ]
