"""The one map view, which draws any snapshot."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Unpack

from pygame import FRect, Surface

from game.battle.components import Fate
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.rules.geometry import Point
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.draw import Painter
from game.ui.kit.widgets import Canvas
from game.ui.kit.widgets.base import Common
from game.ui.shell.app import App
from game.ui.views.mapview.callouts import Lettering
from game.ui.views.mapview.camera import Camera, Insets
from game.ui.views.mapview.edge_marks import out_of_sight
from game.ui.views.mapview.effects import MapEffect
from game.ui.views.mapview.footprints import Footprints
from game.ui.views.mapview.framing import closest_zoom, fight_around, main_fight
from game.ui.views.mapview.labels import Labels
from game.ui.views.mapview.layers import draw_frame
from game.ui.views.mapview.map_frame import MapFrame, Staging, markers_in_view
from game.ui.views.mapview.overlays import Overlay, Plate, Reach
from game.ui.views.mapview.plates import PlateKey
from game.ui.views.mapview.pointer import Gestures, InputMode
from game.ui.views.mapview.sprite_budget import SpriteBudget
from game.ui.views.mapview.tiller import far_edge

# Seconds of a frame that may go on baking sprites.
_BAKING_AT_REST = 0.004
_BAKING_IN_MOTION = 0.001
# While every ship can be shown at this zoom, none is left out of the frame.
_READABLE_ZOOM = 15
# At this zoom the camera stays still for whatever it already shows, so that it does not move under a click.
_GOOD_ENOUGH_ZOOM = 11
# The gains in zoom for which the camera closes in: as a round or its firing begins, and for one order.
_WORTH_REFITTING = 1.2
_WORTH_CLOSING_IN = 1.5
_PARTING_SPEED = 14
_KEY_PAN = 90
_KEY_ZOOM = 1.25
_LEAST_PICK_RADIUS = 13


class MapView:
    """The map with its camera. Keep one for a screen's life, set its attributes, and build with `widget()`."""

    def __init__(self, app: App, snapshot: Snapshot, follows_the_fight: bool = False) -> None:
        """A view that `follows_the_fight` leaves stragglers out of the frame, and marks them at its edge."""
        self.app = app
        self._follows_the_fight = follows_the_fight
        self.snapshot = snapshot
        self.overlays: tuple[Overlay, ...] = ()
        self.mode = InputMode()
        self.insets = Insets()
        self.covered: Sequence[FRect] = ()  # further parts of the view, under cards, that labels keep out of
        self.hovered: int | None = None
        self.camera = Camera()
        self.staging = Staging()
        self.effects: Sequence[
            tuple[MapEffect | Lettering, float]
        ] = ()  # each with the share of it that has been played
        self.labels = Labels(FRect())
        self._labelled: object = None  # what the labels last sought their places for
        self._sprites = SpriteBudget()
        self._gestures = Gestures(self)
        self._picture = Surface((0, 0))
        self._drawn: object = None  # all that the last frame depended on
        self._kept = False  # `_picture` holds that frame, with no stand-in for a sprite
        self._pictured = self.camera.lens  # through which the picture was drawn
        self._held_for = 0
        self._footprints = Footprints()
        self._whole_fleet = False
        self._reach: Reach | None = None
        self._framed: Sequence[Point] = ()  # kept in frame through resizes, until the player moves the camera
        self.fit()
        if follows_the_fight:
            # A mode may measure things through the lens before the first frame.
            self.keep_fitted(snapshot)
            self.camera.arrive()

    def widget(self, **common: Unpack[Common]) -> Canvas:
        return Canvas(
            self.draw,
            live=True,
            opaque=True,
            on_pointer=self._gestures.pointer,
            on_wheel=self._gestures.wheel,
            on_hover=self._gestures.hover,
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
        self._follow_snapshot()
        self._follow_reach()
        if self.app.settings.reduced_motion or not self.app.settings.time_factor:
            self.camera.arrive()
        was_moving = self.camera.moving
        self.camera.update(dt)
        if was_moving and not self.camera.moving:
            self._labelled = None
        self._part_the_hulls(1 - math.exp(-_PARTING_SPEED * dt) if self._in_motion else 1)
        if self._sprites.rough:
            self.app.redraw()

    def fit(self, points: Iterable[Point] = ()) -> None:
        """Ease to show these points of the map as large as they fit: by default every ship, or else the map."""
        ships: list[Point] = [ship.position for ship in self.snapshot.present]
        chosen = list(points)
        self._whole_fleet = not chosen
        self._framed = chosen or ships or [(0, 0), self.snapshot.map.size]
        self._follow_snapshot()
        self._aim_camera()

    def start_afresh(self) -> None:
        """Cut to the view of every ship, keeping nothing of where the camera or the mouse has been."""
        size = self.camera.size
        self.camera = Camera()
        self.camera.size = size
        self.camera.insets = self.insets
        self.hovered = self._reach = self._labelled = None
        self._gestures = Gestures(self)
        self.fit()
        self.camera.arrive()

    def reveal(self, points: Iterable[Point]) -> None:
        """If the player lets the camera follow the action, ease it to show these points and the fight around them."""
        places = list(points)
        if not places or not self.app.settings.camera_follows:
            return
        if self._drawn is not None and self.camera.zoom >= _GOOD_ENOUGH_ZOOM and self.camera.shows(places):
            return
        if self._follows_the_fight and self._left_to_itself:
            self._framed = [*places, *self._all_or(self.snapshot, fight_around(self.snapshot, places))]
            self.camera.close_in(self._framed, closest_zoom(self.snapshot, self._framed), _WORTH_CLOSING_IN)
        elif self._drawn is not None:
            self.camera.reveal(places)

    def keep_in_sight(self, points: Sequence[Point]) -> None:
        """Like `reveal`, but never closing in: a camera that did so for every volley would not rest."""
        if self.app.settings.camera_follows and self._drawn is not None:
            self.camera.reveal(points)

    def keep_fitted(self, snapshot: Snapshot) -> None:
        """Close in on a moment's main fight, unless the player or the screen has chosen another view."""
        if self.app.settings.camera_follows and self._left_to_itself and snapshot.present:
            self._framed = self._all_or(snapshot, main_fight(snapshot))
            self.camera.close_in(self._framed, closest_zoom(snapshot, self._framed), _WORTH_REFITTING)

    @property
    def _left_to_itself(self) -> bool:
        return self._whole_fleet and bool(self._framed)

    def _all_or(self, snapshot: Snapshot, fight: list[Point]) -> list[Point]:
        """Every ship's place and every announced arrival's, unless the fight alone is worth a closer view."""
        in_view = (ship for ship in snapshot.ships if ship.presence.fate in (Fate.PRESENT, Fate.DUE))
        whole: list[Point] = [ship.position for ship in in_view] or fight
        enough = min(_READABLE_ZOOM, self.camera.zoom_to_fit(fight) / _WORTH_REFITTING)
        return fight if self._follows_the_fight and self.camera.zoom_to_fit(whole) < enough else whole

    def marks_at_the_edge(self, ship: Ship) -> bool:
        return any(isinstance(key, PlateKey) and key.at_the_edge and ship.id in key.ships for key in self.labels.placed)

    def go_to(self, ships: Sequence[Ship]) -> None:
        """Bring ships that the player has asked for into view, however the camera is set."""
        self.reveal(ship.position for ship in ships)
        if ships:
            self.camera.reveal([ship.position for ship in ships])

    def pan(self, right: float, down: float) -> None:
        self._framed = ()
        self.camera.pan(right, down)

    def zoom(self, factor: float, about: Point | None = None) -> None:
        self._framed = ()
        self.camera.zoom_by(factor, about)

    def ships_at(self, pos: Point) -> list[Ship]:
        """The ships whose name plate, or else whose hull, is at a point of the view: the likeliest first."""
        for key, area in self.labels.placed.items():
            if isinstance(key, PlateKey) and area.collidepoint(pos):
                return [ship for ship in self.snapshot.present if ship.id in key.ships]
        lens = self.camera.lens

        def away(ship: Ship) -> float:
            return math.dist(lens.centre(ship), pos)

        under = [ship for ship in self.snapshot.present if away(ship) <= max(_LEAST_PICK_RADIUS, lens.length(ship) / 2)]
        return sorted(under, key=lambda ship: away(ship) / lens.length(ship))

    def draw(self, painter: Painter, size: Point) -> None:
        self._settle(size)
        with painter.clipped((0, 0, *size)):
            self._draw_still(painter, FRect((0, 0), size))
            lens = self._pictured
            for effect, share in self.effects:
                if not isinstance(effect, Lettering):
                    effect.draw(painter, lens, share)
            for effect, share in self.effects:
                if isinstance(effect, Lettering):
                    effect.draw(painter, lens, share, self.labels)
            if box := self._gestures.box:
                painter.box(box, theme.fade(theme.TEXT, 0.08), theme.SECONDARY)

    def hold_still(self, frames: int) -> None:
        """Show the effects over the last picture for these frames, whose time is wanted for something else."""
        self._held_for = frames

    def _draw_still(self, painter: Painter, area: FRect) -> None:
        """Draw all but the effects, on a picture that is kept for as long as nothing changes."""
        # Aiming marks would point at where ships were, so playback keeps only the plates.
        overlays = tuple(each for each in self.overlays if isinstance(each, Plate) or not self.staging.playing)
        pixels = painter.pixels(area)
        looks = self.camera.lens, pixels.size, self.insets, self.covered[:], self.hovered
        state = looks, self.staging, overlays, self.snapshot
        if self._picture.size != pixels.size:
            self._picture = Surface(pixels.size, depth=32)
            self._held_for = 0
        if self._held_for:
            self._held_for -= 1
        elif (changed := state != self._drawn) or not self._kept:
            self._drawn = state
            self._pictured = self.camera.lens
            baking = _BAKING_IN_MOTION if changed else _BAKING_AT_REST
            self._draw_frame(Painter(self._picture, painter.scale), area, overlays, baking)
            self._kept = not self._sprites.rough
        painter.surface.blit(self._picture, pixels)

    def _draw_frame(self, painter: Painter, area: FRect, overlays: tuple[Overlay, ...], baking: float) -> None:
        lens = self.camera.lens
        snapshot = self.snapshot
        staging = self.staging
        self._sprites.begin(baking)
        # Labels keep their places through pans and hovers, and seek the best again after an order or an easing.
        earlier = self.labels if self._labelled == (snapshot.ships, area.size) else None
        self.labels = Labels(self.camera.free.clip(area), earlier)
        self._labelled = snapshot.ships, area.size
        for covered in self.covered:
            self.labels.keep_off(covered)
        markers = markers_in_view(snapshot, overlays, staging, lens, area, self.hovered)
        frame = MapFrame(painter, area, lens, snapshot, overlays, staging, markers, self.labels, self._sprites)
        draw_frame(frame, out_of_sight(frame, self.covered) if self._follows_the_fight else [])

    def _follow_snapshot(self) -> None:
        self.camera.map_size = self.snapshot.map.size

    @property
    def _in_motion(self) -> bool:
        return self.camera.moving or bool(self.staging.poses)

    def _part_the_hulls(self, share: float) -> None:
        """Move the hulls a share of the way to where they cover no other."""
        flying = {ship: pose.position for ship, pose in self.staging.poses.items()}
        self.camera.footprints = self._footprints.eased(self.snapshot.ships, flying, self.camera.lens, share)

    def _follow_reach(self) -> None:
        """Bring all of a new reachable area into sight, unless the player has moved the camera."""
        reach = next((each for each in self.overlays if isinstance(each, Reach) and each.speeds), None)
        may_move = self._framed and self.app.settings.camera_follows and self._drawn and not self._gestures.grabbing
        if reach and reach != self._reach and may_move:
            self.camera.reveal([*self._framed, reach.ship.position, *far_edge(self.camera.lens, reach)])
        self._reach = reach

    def _aim_camera(self) -> None:
        self.camera.frame(self._framed, closest_zoom(self.snapshot, self._framed))

    def _settle(self, size: Point) -> None:
        """Tell the camera the view's size and insets. A panel that comes or goes does not shift the map."""
        camera = self.camera
        self._follow_snapshot()
        if self._drawn is None or size != camera.size:
            camera.size = size
            camera.insets = self.insets
            self._aim_camera()
            camera.arrive()
        elif self.insets != camera.insets:
            camera.set_insets(self.insets)
        if not self._held_for:
            self._part_the_hulls(0 if self._in_motion else 1)
