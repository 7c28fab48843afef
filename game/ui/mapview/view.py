"""The one map view, which draws any snapshot."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Unpack

from pygame import FRect, Surface

from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.rules.geometry import Point
from game.ui import theme
from game.ui.actions import Action
from game.ui.draw import Painter
from game.ui.mapview.camera import Camera, Insets, capital_spacing
from game.ui.mapview.effects import Effect, Words
from game.ui.mapview.labels import Labels
from game.ui.mapview.layers import draw_scene
from game.ui.mapview.overlays import Overlay, Plate
from game.ui.mapview.pointer import Gestures, InputMode
from game.ui.mapview.scene import Scene, Staging, markers_in_view
from game.ui.mapview.stand_ins import StandIns
from game.ui.widgets import Canvas
from game.ui.widgets.base import Common

if TYPE_CHECKING:
    from game.ui.app import App

_KEY_PAN = 90
_KEY_ZOOM = 1.25
_LEAST_PICK_RADIUS = 13


class MapView:
    """Keep one for the life of a screen, set its attributes at will, and put `widget()` in each build."""

    def __init__(self, app: "App", snapshot: Snapshot) -> None:
        self.app = app
        self.snapshot = snapshot
        self.overlays: tuple[Overlay, ...] = ()
        self.mode = InputMode()
        self.insets = Insets()
        self.covered: Sequence[FRect] = ()  # further parts of the view, under cards, that labels keep out of
        self.hovered: int | None = None
        self.camera = Camera()
        self.staging = Staging()
        self.effects: Sequence[tuple[Effect | Words, float]] = ()  # each with the share of it that has been played
        self.labels = Labels(FRect())
        self._stand_ins = StandIns()
        self._gestures = Gestures(self)
        self._picture: Surface | None = None
        self._pictured: object = None
        self._spaced_for: object = None
        self._framed: Sequence[Point] = ()  # kept in frame through resizes, until the player moves the camera
        self.fit()

    def widget(self, **common: Unpack[Common]) -> Canvas:
        gestures = self._gestures
        return Canvas(
            self.draw,
            live=True,
            on_pointer=gestures.pointer,
            on_wheel=gestures.wheel,
            on_hover=gestures.hover,
            **common,
        )

    def actions(self) -> list[Action]:
        ways = {"left": (_KEY_PAN, 0), "right": (-_KEY_PAN, 0), "up": (0, _KEY_PAN), "down": (0, -_KEY_PAN)}
        return [
            Action("fit", "Fit", "Bring every ship into view.", self.fit),
            Action(
                "zoom_in", "Zoom in", "Look closer. The wheel zooms too.", partial(self.zoom, _KEY_ZOOM), repeats=True
            ),
            Action("zoom_out", "Zoom out", "See more of the map.", partial(self.zoom, 1 / _KEY_ZOOM), repeats=True),
            *(
                Action(f"pan_{way}", f"Look {way}", "Or drag the map.", partial(self.pan, *step), repeats=True)
                for way, step in ways.items()
            ),
        ]

    @property
    def animating(self) -> bool:
        return self.camera.moving or bool(self.effects)

    def update(self, dt: float) -> None:
        if self.app.settings.reduced_motion or not self.app.settings.time_factor:
            self.camera.arrive()
        self.camera.update(dt)
        if self._stand_ins.rough:
            self.app.redraw()

    def fit(self, points: Iterable[Point] = ()) -> None:
        """Ease to show these points of the map as large as they fit: by default every ship, or else the map."""
        ships: list[Point] = [ship.position for ship in self.snapshot.present]
        self._framed = list(points) or ships or [(0, 0), self.snapshot.map.size]
        self._follow_map()
        self.camera.frame(self._framed)

    def reveal(self, points: Iterable[Point]) -> None:
        """If the player lets the camera follow the action, ease it just enough to show these points."""
        if self.app.settings.camera_follows and self._picture is not None:
            self.camera.reveal(list(points))

    def pan(self, right: float, down: float) -> None:
        self._framed = ()
        self.camera.pan(right, down)

    def zoom(self, factor: float, about: Point | None = None) -> None:
        self._framed = ()
        self.camera.zoom_by(factor, about)

    def ships_at(self, pos: Point) -> list[Ship]:
        """The ships whose hull, or else whose name plate, is at a point of the view: the likeliest first."""
        lens, found = self.camera.lens, []
        for ship in self.snapshot.present:
            away = math.dist(lens.point(ship.position), pos)
            if away <= max(_LEAST_PICK_RADIUS, lens.length(ship) * 0.5):
                found.append((ship.capital, away, ship.id))
        ids = [ship_id for *_, ship_id in sorted(found)]
        plates = (
            key[1:]
            for key, area in self.labels.placed.items()
            if isinstance(key, tuple) and key[0] == "plate" and area.collidepoint(pos)
        )
        named: Sequence[int] = next(plates, ())
        return [ship for ship in self.snapshot.present if ship.id in named] or [self.snapshot.ships[n] for n in ids]

    def draw(self, painter: Painter, size: Point) -> None:
        """The still part is kept, and drawn afresh only when something in it has changed."""
        self._settle(size)
        area, lens = painter.pixels((0, 0, *size)), self.camera.lens
        # Aiming marks would point at where ships were, so playback keeps only the plates.
        overlays = tuple(each for each in self.overlays if isinstance(each, Plate) or not self.staging.playing)
        state = (
            lens,
            painter.scale,
            self.insets,
            tuple(self.covered),
            self.hovered,
            self.staging,
            overlays,
            self.snapshot,
        )
        if self._picture is None or self._picture.size != area.size:
            self._picture, self._pictured = Surface(area.size, depth=32), None
        at_rest = state == self._pictured
        if not at_rest or self._stand_ins.rough:
            self._stand_ins.begin(at_rest)
            self._pictured = state
            self._draw_still(Painter(self._picture, painter.scale), FRect((0, 0), size), overlays)
        painter.surface.blit(self._picture, area)
        for effect, share in self.effects:
            if not isinstance(effect, Words):
                effect.draw(painter, lens, share)
        for effect, share in self.effects:
            if isinstance(effect, Words):
                effect.draw(painter, lens, share, self.labels)
        if box := self._gestures.box:
            painter.box(box, theme.fade(theme.TEXT, 0.08), theme.SECONDARY)

    def _draw_still(self, painter: Painter, area: FRect, overlays: tuple[Overlay, ...]) -> None:
        lens = self.camera.lens
        self.labels = Labels(self.camera.free.clip(area), self.labels)
        for covered in self.covered:
            self.labels.keep_off(covered)
        markers = markers_in_view(self.snapshot, overlays, self.staging, lens, area, self.hovered)
        draw_scene(
            Scene(painter, area, lens, self.snapshot, overlays, self.staging, markers, self.labels, self._stand_ins)
        )

    def _follow_map(self) -> None:
        spec = self.snapshot.map
        if spec is not self._spaced_for:
            self._spaced_for, self.camera.map_size, self.camera.spacing = spec, spec.size, capital_spacing(spec)

    def _settle(self, size: Point) -> None:
        """Tell the camera the view's size and insets. A panel that comes or goes does not shift the map."""
        camera = self.camera
        self._follow_map()
        if self._picture is None or size != camera.size:
            camera.size, camera.insets = size, self.insets
            camera.frame(self._framed)
            camera.arrive()
        elif self.insets != camera.insets:
            camera.set_insets(self.insets)
