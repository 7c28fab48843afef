"""The controls for terrain and ground: the lists of them, and the fields of the one that is selected."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.content import limits
from game.content.specs import MapSpec
from game.rules.scoring import Ground
from game.rules.terrain import Terrain, TerrainKind
from game.ui.kit import theme
from game.ui.kit.widgets import Button, Label, Row, Stepper, Widget
from game.ui.scenes.builder.circles import Circle, circles_of, with_new_ground, with_new_terrain
from game.ui.scenes.builder.draft import MapDraft
from game.ui.shell.app import App
from game.ui.views.form import caption, labelled, number_field, read_label, typed

# Goes on to a map that has one more circle, which is at this place among its circles.
OnAdd = Callable[[MapSpec, int], object]

_TERRAIN_NAMES = {TerrainKind.ASTEROIDS: "Asteroid field", TerrainKind.PLANET: "Planet"}
_TERRAIN_TIPS = {
    TerrainKind.ASTEROIDS: "Add a field that gives cover, and is a danger to fly through.",
    TerrainKind.PLANET: "Add a planet, which blocks shots and moves.",
}
_FIELD_WIDTH = 190
_POINTS_STEP = 10


def terrain_list(draft: MapDraft, on_add: OnAdd) -> list[Widget]:
    """Buttons that add terrain, and one that selects each piece."""

    def add(kind: TerrainKind) -> None:
        on_add(with_new_terrain(draft.spec, kind), len(draft.spec.terrain))

    full = f"A map has at most {limits.TERRAIN}." if len(draft.spec.terrain) >= limits.TERRAIN else None
    adders = (
        Button(name, partial(add, kind), glyph="plus", disabled=full, tip=_TERRAIN_TIPS[kind], grow=1)
        for kind, name in _TERRAIN_NAMES.items()
    )
    return [caption("Terrain"), Row(*adders, gap=4), *_selectors(draft, Terrain)]


def ground_list(draft: MapDraft, on_add: OnAdd) -> list[Widget]:
    """A button that adds ground, and one that selects each piece."""

    def add() -> None:
        on_add(with_new_ground(draft.spec), len(circles_of(draft.spec)))

    spec = draft.spec
    why_not = None
    if not spec.rules.running_score:
        why_not = "These rules keep no score. Choose Match under Rules."
    elif len(spec.ground) >= limits.GROUND:
        why_not = f"A map has at most {limits.GROUND}."
    tip = "Add a circle that scores each round for the side that holds it."
    adder = Button("Ground to hold", add, glyph="plus", disabled=why_not, tip=tip)
    return [caption("Ground"), adder, *_selectors(draft, Ground)]


def why_circle_stays(draft: MapDraft) -> str | None:
    """Why the selected circle cannot be removed."""
    if isinstance(draft.circle, Ground) and not draft.spec.ground:
        return "A map with no objective always has some ground. Move it, or set a goal."
    return None


def _kind_name(circle: Circle) -> str:
    return "Ground" if isinstance(circle, Ground) else _TERRAIN_NAMES[circle.kind]


def _selectors(draft: MapDraft, kind: type[Circle]) -> list[Widget]:
    return [
        Button(
            circle.name or _kind_name(circle),
            partial(draft.select, circle=place),
            detail=f"{circle.points} a round" if isinstance(circle, Ground) else f"radius {circle.radius:g}",
            chosen=place == draft.selected_circle,
            align="left",
            tip="Select it.",
            elide=True,
        )
        for place, circle in enumerate(circles_of(draft.spec))
        if isinstance(circle, kind)
    ]


def circle_controls(app: App, draft: MapDraft, circle: Circle) -> list[Widget]:
    """The controls for the selected piece of terrain or ground."""

    def put(field: str, value: Any) -> None:
        draft.change_circle(circle._replace(**{field: value}))

    x, y = circle.position
    width, height = draft.spec.size
    name = typed(app, circle.name, read_label, partial(put, "name"), tip="For the map.", width=_FIELD_WIDTH)
    position = Row(
        number_field(app, x, 0, width, lambda east: put("position", (east, y)), tip="Units east.", grow=1),
        number_field(app, y, 0, height, lambda north: put("position", (x, north)), tip="Units north.", grow=1),
        gap=4,
        width=_FIELD_WIDTH,
    )
    radius = number_field(
        app, circle.radius, 1, limits.MAP_SIZE, partial(put, "radius"), tip="In units.", width=_FIELD_WIDTH
    )
    controls = [
        Label(_kind_name(circle), theme.HEADING),
        labelled("Name", name),
        labelled("Position", position),
        labelled("Radius", radius),
    ]
    if isinstance(circle, Ground):
        tip = "What it scores at each round's end, for the side that holds it (rule 16.5)."
        least = min(_POINTS_STEP, circle.points)
        points = Stepper(
            circle.points, partial(put, "points"), least, limits.SCORE, _POINTS_STEP, tip=tip, width=_FIELD_WIDTH
        )
        controls.append(labelled("Points a round", points))
    elif circle.kind is TerrainKind.ASTEROIDS:
        tip = "A ship that moves in the field must roll this on piloting and maneuverability, or be hit."
        difficulty = Stepper(
            circle.difficulty, partial(put, "difficulty"), 1, limits.DIFFICULTY, tip=tip, width=_FIELD_WIDTH
        )
        controls.append(labelled("Difficulty", difficulty))
    return controls
