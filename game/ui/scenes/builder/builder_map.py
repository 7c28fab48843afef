"""The builder's map: ships, terrain and ground are picked, dragged, turned and sized on it."""

from functools import partial

from game.battle.ship import ship_from
from game.battle.snapshot import Snapshot, opening
from game.content import limits
from game.content.maps.ship_changes import all_ships, with_each
from game.content.specs import MapSpec
from game.rules.geometry import Point, distance
from game.ui.kit import theme
from game.ui.kit.draw import Painter
from game.ui.scenes.builder import starts
from game.ui.scenes.builder.circles import circles_of
from game.ui.scenes.builder.draft import MapDraft
from game.ui.shell.app import App
from game.ui.views.mapview import Emphasis, MapPointer, Plate
from game.ui.views.mapview.camera import toward
from game.ui.views.placing.view import Follower, Placing, PlacingMap, dragged, draw_knob, snapped

_LARGEST_OUTLINE = 2000
_MARGIN = 0.15  # of the map, which fits in the room that the camera leaves for name plates


def _on_show(spec: MapSpec) -> Snapshot:
    """The map as the builder draws it, with reserves and arrivals where they will come in."""
    placed = with_each(spec, {ship.name for ship in all_ships(spec)}, starts.placed)
    return opening(placed)._replace(map=spec)


def _brought_up_to(shown: Snapshot, was: MapSpec, spec: MapSpec) -> Snapshot:
    """The snapshot of a changed map, with only the changed ships made afresh: a great fleet takes a whole frame."""
    ships = tuple(
        ship if start is old or start.aboard else ship_from(starts.placed(start), ship.id, ship.side, spec.rules)
        for ship, old, start in zip(shown.ships, all_ships(was), all_ships(spec), strict=True)
    )
    return shown._replace(map=spec, ships=ships)


def _fleet_sizes(spec: MapSpec) -> list[int]:
    return [len(side.ships) for side in spec.sides]


class BuilderMap(PlacingMap):
    """The map on which ships are placed, with a knob on the rim of a circle that is selected."""

    draft: MapDraft

    def __init__(self, app: App, draft: MapDraft) -> None:
        super().__init__(app, draft, _on_show(draft.spec))
        self._shown = draft.spec
        self.mode = _PlacingCircles(self)

    def catch_up(self) -> None:
        draft = self.draft
        if draft.spec is not self._shown:
            alike = self.dragging and _fleet_sizes(draft.spec) == _fleet_sizes(self._shown)
            self.snapshot = _brought_up_to(self.snapshot, self._shown, draft.spec) if alike else _on_show(draft.spec)
            self._shown = draft.spec
            self.hovered = None
        selected = set(draft.selected)
        self.overlays = tuple(
            Plate(ship, Emphasis.SELECTED if ship.name in selected else Emphasis.PLAIN, starts.start_in_words(start))
            for ship, start in zip(self.snapshot.ships, all_ships(draft.spec), strict=True)
            if ship.present and (not start.starts_on_map or ship.name in selected)
        )

    def show_whole_map(self) -> None:
        self.catch_up()
        width, height = self.draft.spec.size
        self.fit([(width * _MARGIN, height * _MARGIN), (width * (1 - _MARGIN), height * (1 - _MARGIN))])

    def show_everything(self) -> None:
        """Frame both fleets and every circle or, until there are two fleets, the whole map."""
        spec = self.draft.spec
        self.show_whole_map()
        if all(side.ships for side in spec.sides):
            self.fit([*(ship.position for ship in all_ships(spec)), *(each.position for each in circles_of(spec))])

    def knob(self) -> Point | None:
        if circle := self.draft.circle:
            lens = self.camera.lens
            return toward(lens.point(circle.position), 45, circle.radius * lens.zoom)
        return super().knob()

    def draw_selection(self, painter: Painter, knob: Point) -> None:
        if circle := self.draft.circle:
            lens = self.camera.lens
            radius = min(_LARGEST_OUTLINE, circle.radius * lens.zoom)
            painter.circle(lens.point(circle.position), radius, border=theme.TEXT, width=2)
            draw_knob(painter, knob, "plus")
        else:
            super().draw_selection(painter, knob)


class _PlacingCircles(Placing):
    """What the mouse does to terrain and ground, as well as to ships."""

    def __init__(self, view: BuilderMap) -> None:
        super().__init__(view)
        self._draft = view.draft

    def _circle_at(self, point: Point) -> int | None:
        """The place in the map's list of the smallest circle under a point."""
        circles = enumerate(circles_of(self._draft.spec))
        under = [
            (circle.radius, place) for place, circle in circles if distance(circle.position, point) <= circle.radius
        ]
        _, smallest = min(under, default=(0, None))
        return smallest

    def click_on_space(self, point: Point) -> None:
        self._draft.select(circle=self._circle_at(point))

    def follower(self, pointer: MapPointer) -> Follower | None:
        draft = self._draft
        start = pointer.point
        if draft.circle and self.on_knob(start):
            return self._resize
        if follow := super().follower(pointer):
            return follow
        if (place := self._circle_at(start)) is None:
            return None
        draft.select(circle=place)
        return partial(self._move_circle, circles_of(draft.spec)[place].position, start)

    def _move_circle(self, position: Point, start: Point, to: Point) -> None:
        if circle := self._draft.circle:
            moved = self._draft.nearest_point(dragged(position, start, to))
            self._draft.change_circle(circle._replace(position=moved), "drag")

    def _resize(self, to: Point) -> None:
        if circle := self._draft.circle:
            radius = min(limits.MAP_SIZE, max(1, snapped(distance(circle.position, to))))
            self._draft.change_circle(circle._replace(radius=radius), "drag")
