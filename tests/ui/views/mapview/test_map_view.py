import math
from dataclasses import replace
from itertools import combinations
from random import Random
from unittest.mock import patch

import pygame
import pytest

from game.battle.snapshot import opening
from game.content import limits
from game.content.specs import Goal, Objective
from game.play.viewer import Viewer
from game.rules import geometry
from game.rules.dice import Dice
from game.rules.geometry import Arc
from game.rules.relative_speed import relative_speed
from game.rules.rule_set import TABLE
from game.rules.terrain import TerrainKind, crossed
from game.rules.weapons import Range
from game.ui.kit.draw import Painter, SurfaceCache
from game.ui.views.mapview import (
    Emphasis,
    FiringArc,
    Ghost,
    InputMode,
    Insets,
    LineOfFire,
    Note,
    Plate,
    Reach,
    TargetMark,
    plates,
)
from game.ui.views.mapview.plates import PlateKey
from tests.ui.views.mapview.staging import map_of, melee, ship, show

DUEL = opening(map_of([ship("A", (80, 80), 20, 3)], [ship("B", (115, 70), 200, 2)]))


class Recorder(InputMode):
    selects_boxes = True

    def __init__(self):
        self.clicked, self.dropped, self.boxed = [], None, None

    def click(self, pointer):
        self.clicked.append(pointer.ship and pointer.ship.name)

    def grab(self, pointer):
        return pointer.ship is not None

    def drop(self, pointer):
        self.dropped = pointer.point

    def box(self, ships):
        self.boxed = [each.name for each in ships]


def where(view, ship):
    return view.camera.lens.centre(ship)


def picture(game, *overlays):
    game.scene.view.overlays = overlays
    return game.app.screenshot()


@pytest.mark.parametrize(
    ("heading", "arcs"),
    [(20, (Arc.RIGHT,)), (301, (Arc.FRONT, Arc.LEFT)), (77, (Arc.FRONT, Arc.BACK)), (5, geometry.ARCS)],
)
def test_the_drawn_arc_is_the_one_that_is_tested(heading, arcs):
    planet = {"kind": "planet", "position": [116, 78], "radius": 4}
    snapshot = opening(map_of([ship("A", (100, 80), heading)], [ship("B", (190, 150))], terrain=[planet]))
    game, view = show(snapshot)
    view.fit([(60, 40), (140, 120)])
    game.settle()
    attacker, reach, lens = snapshot.ships[0], Range(3, 10, 22, 38), view.camera.lens
    bare, washed = picture(game), picture(game, FiringArc(attacker, arcs, reach))

    def can_fire(point):
        return (
            attacker.arc_toward(point) in arcs
            and reach.band(geometry.distance(attacker.position, point)) is not None
            and not crossed(snapshot.map.terrain, TerrainKind.PLANET, [attacker.position, point])
        )

    chance, seen = Random(heading), []
    for _ in range(2500):
        pixel = chance.randrange(400, 1200), chance.randrange(100, 800)
        near = {can_fire(lens.on_map((pixel[0] + x, pixel[1] + y))) for x in (-3, 3) for y in (-3, 3)}
        hidden = any(area.inflate(8, 8).collidepoint(pixel) for area in view.labels.placed.values())
        if len(near) == 1 and not hidden and math.dist(pixel, where(view, attacker)) > lens.ring(attacker) + 8:
            seen.append((near.pop(), washed.get_at(pixel) != bare.get_at(pixel)))
    assert sum(legal for legal, _ in seen) > 100
    # The few that differ lie under the terrain's caption, which the band labels push aside.
    assert sum(legal != lit for legal, lit in seen) <= 4


@pytest.mark.parametrize(("count", "spread"), [(2, 20), (8, 6), (14, 30), (40, 25), (120, 70)])
def test_labels_cover_neither_each_other_nor_a_ship(count, spread):
    snapshot = melee(count, count, spread)
    game, view = show(snapshot, (1280, 720))
    first, last = snapshot.ships[0], snapshot.ships[-1]
    view.overlays = (
        Plate(first, Emphasis.ACTING, "firing"),
        Plate(last, Emphasis.TARGET, "target"),
        FiringArc(first, (Arc.FRONT,), Range(3, 15, 35, 75)),
        LineOfFire(first, last, relative_speed(0, 2, 90, 2, True, TABLE)),
        Note(last, "crossing +2"),
        Reach(first, 45, range(5)),
        Ghost(first, 30, 4, "30° right", first.shields.split),
    )
    for factor in (1, 0.4, 4):
        view.zoom(factor)
        game.app.screenshot()
        areas = list(view.labels.placed.values())
        assert areas
        assert not any(a.colliderect(b) for a, b in combinations(areas, 2))
        assert not any(area.collidepoint(where(view, each)) for area in areas for each in snapshot.ships)
        assert all(area.collidelist(view.labels.hulls) < 0 and view.camera.free.contains(area) for area in areas)


def plated_ships(view):
    return [key.ships for key in view.labels.placed if isinstance(key, PlateKey)]


def test_a_close_flight_has_one_plate_and_a_straggler_its_own():
    spots = [(80, 80), (81.5, 81), (80, 82), (80, 100)]
    flight = [ship(f"Red {n}", spot, kind="x-wing", group="Red") for n, spot in enumerate(spots)]
    _, view = show(opening(map_of(flight, [ship("B", (120, 80))])))
    assert sorted(map(sorted, plated_ships(view))) == [[0, 1, 2], [3], [4]]


def test_each_of_four_ships_on_one_spot_can_be_clicked():
    pile = [ship(f"A{n}", (80, 80), kind=kind) for n, kind in enumerate(["x-wing", "mc80-cruiser", "x-wing"])]
    game, view = show(opening(map_of(pile, [ship("B", (80, 80))])))
    view.mode = Recorder()
    for each in view.snapshot.ships:
        game.click(where(view, each))
    assert view.mode.clicked == ["A0", "A1", "A2", "B"]


def test_a_plate_picks_its_ship_and_empty_space_none():
    game, view = show(DUEL)
    view.mode = Recorder()
    game.click(view.labels.placed[PlateKey((1,))].center)
    game.click((20, 880))
    assert view.mode.clicked == ["B", None]


def test_a_drag_goes_to_the_mode_that_takes_it_and_otherwise_pans():
    game, view = show(DUEL)
    view.mode, start = Recorder(), where(view, DUEL.ships[0])
    game.drag(start, view.camera.lens.point((90, 85)))
    assert view.mode.dropped == pytest.approx((90, 85), abs=0.1)
    assert where(view, DUEL.ships[0]) == start
    game.drag((50, 800), (150, 760))
    game.drag(where(view, DUEL.ships[0]), (start[0] + 130, start[1] - 40), button=3)
    assert where(view, DUEL.ships[0]) == pytest.approx((start[0] + 130, start[1] - 40), abs=1.5)
    assert view.mode.clicked == []


def test_shift_and_a_drag_select_a_box():
    game, view = show(DUEL)
    view.mode, (x, y) = Recorder(), where(view, DUEL.ships[1])
    game.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_LSHIFT, scancode=0, unicode="", mod=pygame.KMOD_LSHIFT))
    game.drag((x + 150, y + 150), (x - 150, y - 150))
    assert view.mode.boxed == ["B"]


def test_a_box_that_was_cut_short_does_not_swallow_the_next_click():
    game, view = show(DUEL)
    view.mode = Recorder()
    game.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_LSHIFT, scancode=0, unicode="", mod=pygame.KMOD_LSHIFT))
    game.mouse_down((100, 100))
    game.hover((200, 200))
    game.app.block_input(0.1)
    game.mouse_up((200, 200))
    game.wait()
    game.click(where(view, DUEL.ships[1]))
    assert view.mode.clicked == ["B"]


def test_the_wheel_zooms_at_the_cursor():
    game, view = show(DUEL)
    before = view.camera.lens
    game.wheel((300, 200), 3)
    assert view.camera.zoom > before.zoom
    assert view.camera.lens.on_map((300, 200)) == pytest.approx(before.on_map((300, 200)))


def test_fit_brings_every_ship_clear_of_the_panels():
    snapshot = melee(30, 1, spread=70)
    game, view = show(snapshot)
    view.insets = Insets(left=300, bottom=250)
    game.wheel((900, 100), 4)
    game.act("fit")
    game.settle()
    assert all(pygame.FRect(300, 0, 1300, 650).collidepoint(where(view, each)) for each in snapshot.ships)


def test_the_camera_follows_only_what_is_out_of_view():
    game, view = show(DUEL)
    view.reveal([each.position for each in DUEL.ships])
    assert not view.animating
    view.reveal([(190, 150), (20, 10)])
    game.settle()
    assert all(view.camera.free.collidepoint(view.camera.lens.point(point)) for point in [(190, 150), (20, 10)])


def test_the_camera_centres_on_a_fight_that_was_wholly_out_of_sight():
    game, view = show(DUEL)
    view.camera.centre, view.camera.zoom = (30, 30), 25
    view.reveal([(150, 120), (154, 126)])
    game.settle()
    assert view.camera.centre == (152, 123) and view.camera.zoom == 25


def test_a_plate_does_not_give_last_rounds_stance_for_a_ship_that_has_new_orders():
    snapshot = opening(map_of([ship("A", (80, 80), speed=3, stance="evasive")], [ship("B", (110, 80))]))
    game, view = show(snapshot)

    def details(*overlays):
        view.overlays = overlays
        with patch.object(plates, "_paint") as paint:
            game.app.screenshot()
        return {call.args[1].name: call.args[1].detail for call in paint.call_args_list}

    assert details(Note(snapshot.named("B"), "far"))["A"] == "Destroyer · evasive"
    assert details(Ghost(snapshot.named("A"), 0, 3))["A"] == "Destroyer"


def test_legal_targets_read_in_greyscale():
    def grey(surface):
        return pygame.image.tobytes(pygame.transform.grayscale(surface), "RGB")

    game, _ = show(DUEL, (1280, 720))
    plain, marked = grey(picture(game)), grey(picture(game, TargetMark(DUEL.ships[1])))
    assert sum(abs(a - b) > 120 for a, b in zip(plain[::3], marked[::3], strict=True)) > 60


@pytest.mark.parametrize("size", [(8, 8), (90, 700), (1000, 500)])
@pytest.mark.parametrize("extent", [10, limits.MAP_SIZE])
def test_the_smallest_and_the_largest_maps_are_drawn_at_any_zoom(size, extent):
    terrain = [
        {"kind": "planet", "position": [extent * 0.75, extent * 0.25], "radius": extent * 0.24},
        {"kind": "asteroids", "position": [extent * 0.25, extent * 0.5], "radius": extent * 0.4, "difficulty": 15},
    ]
    fleets = [ship("A", (0, 0), 45, 6)], [ship("B", (extent, extent), kind="a-wing", speed=12), ship("C", (0, 0))]
    snapshot = opening(map_of(*fleets, size=[extent, extent], terrain=terrain))
    (a, b, c), view = snapshot.ships, show(snapshot)[1]
    view.overlays = (
        FiringArc(a, geometry.ARCS, Range(3, 15, extent // 2 + 16, limits.RANGE)),
        LineOfFire(a, b, blocked=True, label="out of range"),
        LineOfFire(a, c, relative_speed(45, 6, 0, 0, True, TABLE)),
        Reach(b, 180, range(200)),
        Ghost(b, -180, 199, "far", advice=True),
    )
    for factor in (1e-9, 1e9, 0.2):
        for corner in (-1e9, 1e9):
            view.zoom(factor)
            view.pan(corner, -corner)
            surface = pygame.Surface(size)
            surface.fill("red")
            view.draw(Painter(surface), size)
            assert not pygame.mask.from_threshold(surface, "red", (1, 1, 1)).count()


def test_only_a_ship_that_an_objective_names_has_a_flag_on_its_plate():
    spec = map_of([ship("Hunter", (80, 80))], [ship("Prize", (115, 70))])
    hunt = spec.sides[0]._replace(objective=Objective(Goal.CAPTURE, ("Prize",)))
    views = [show(opening(each))[1] for each in (spec, replace(spec, sides=(hunt, spec.sides[1])))]
    plain, hunted = ([view.labels.placed[PlateKey((number,))].width for number in (0, 1)] for view in views)
    assert hunted[0] == plain[0]
    assert hunted[1] > plain[1]


def test_the_cover_on_the_map_follows_the_rule_set():
    field = {"kind": "asteroids", "position": [100, 80], "radius": 8}
    spec = map_of([ship("A", (80, 80))], [ship("B", (120, 80))], terrain=[field], rules={"cover": 7})
    game, _ = show(opening(spec))
    assert "cover +7" in game.text()


def test_plates_tell_two_classes_of_one_name_apart(monkeypatch):
    spec = map_of([ship("A", (80, 80))], [ship("B", (120, 80))])
    first, second = opening(spec).ships
    tougher = second.identity._replace(ship_class=replace(second.ship_class, hull=Dice(9)))
    monkeypatch.setattr(plates, "_pictures", SurfaceCache(1))
    with patch.object(plates, "_bake", wraps=plates._bake) as bake:
        show(opening(spec)._replace(ships=(first, second._replace(identity=tougher))))
    assert {call.args[0].detail for call in bake.call_args_list} == {"Destroyer (hull 7D)", "Destroyer (hull 9D)"}


def test_a_plate_gives_no_stand_in_figure_for_a_hidden_namesake(monkeypatch):
    monkeypatch.setattr(plates, "_pictures", SurfaceCache(1))
    with patch.object(plates, "_bake", wraps=plates._bake) as bake:
        show(Viewer(hidden_side=1).snapshot(DUEL))
    assert {call.args[0].detail for call in bake.call_args_list} == {"Destroyer"}
