"""A melee can be read: no hull covers another, and the camera frames the fight and marks the rest."""

import math
from functools import cache
from itertools import combinations
from unittest.mock import patch

import pygame
import pytest

from game.ai.matches import play_rounds
from game.battle.battle import Battle
from game.battle.snapshot import opening
from game.ui.kit.art import ships
from game.ui.views.mapview import Emphasis, Plate, plates
from game.ui.views.mapview.plates import PlateKey
from game.ui.views.mapview.tags import nearest_in
from tests.ui.views.mapview.staging import map_of, melee, ship, show
from tests.ui.views.mapview.test_map_view import Recorder

ROUNDS = 7
CAPITALS = ("imperial-star-destroyer", "mc80-cruiser", "nebulon-b-frigate", "corellian-corvette")


@cache
def fleet_action(rule_set):
    """Every round of a battle of 20 ships a side, played by cadets."""

    def fleet(side, x, heading):
        kinds = [kind for kind in CAPITALS for _ in range(2)] + ["x-wing"] * 6 + ["tie-fighter"] * 6
        return [
            ship(f"{side} {n}", (x + n % 2 * 4, 60 + n * 13 % 40), heading, 3, kind, group=f"{side} {kind}")
            for n, kind in enumerate(kinds)
        ]

    rules = {"set": rule_set, "comeback": 2000}  # so that no lead ends it early
    battle = Battle(map_of(fleet("Amber", 84, 90), fleet("Blue", 112, 270), rules=rules), seed=3)
    rounds = []
    while len(rounds) < ROUNDS and not battle.snapshot.turn.result:
        play_rounds(battle, ("cadet", "cadet"), 1)
        rounds.append(battle.snapshot)
    return rounds


def overlapping(view, centre, length):
    """The pairs of ships whose real sprites would share a solid pixel."""
    hulls = []
    for each in view.snapshot.present:
        look = ships.Look(ships.drawing_of(each.ship_class), each.side, under_way=False)
        sprite = ships.sprite(look, length(each), each.velocity.heading)
        hulls.append((each.name, pygame.mask.from_surface(sprite, 240), sprite.get_rect(center=centre(each))))
    return [
        (name, other)
        for (name, mask, area), (other, other_mask, other_area) in combinations(hulls, 2)
        if mask.overlap(other_mask, (other_area.x - area.x, other_area.y - area.y))
    ]


@pytest.mark.parametrize("rule_set", ["match", "table"])
def test_no_hull_covers_another_in_any_round_of_a_fleet_action(rule_set):
    rounds = fleet_action(rule_set)
    assert len(rounds) >= 4
    game, view = show(rounds[0], (1280, 720), follows_the_fight=True)
    at_full_size = 0
    for snapshot in rounds:
        view.snapshot = snapshot
        view.keep_fitted(snapshot)
        game.settle()
        game.app.screenshot()
        lens = view.camera.lens
        assert overlapping(view, lens.centre, lens.length) == []
        assert all(view.ships_at(lens.centre(each))[0] is each for each in snapshot.present)
        at_full_size += len(overlapping(view, lambda each, lens=lens: lens.point(each.position), lens.full_length))
    assert at_full_size > 5


@pytest.mark.parametrize("factor", [0.3, 1, 3])
def test_a_press_is_parted_at_any_zoom(factor):
    game, view = show(melee(40, 5, spread=4))
    view.zoom(factor)
    game.send()
    assert overlapping(view, view.camera.lens.centre, view.camera.lens.length) == []


def test_a_ship_with_room_is_drawn_whole_at_its_true_place_and_a_close_pair_only_shrinks():
    _, view = show(opening(map_of([ship("A", (80, 80)), ship("B", (83, 80))], [ship("Alone", (110, 80))])))
    lens, (first, _, alone) = view.camera.lens, view.snapshot.ships
    assert [lens.centre(each) for each in view.snapshot.ships] == [lens.point(e.position) for e in view.snapshot.ships]
    assert lens.length(first) < lens.length(alone) == lens.full_length(alone)


def test_a_shield_ring_goes_to_a_hull_that_stands_aside():
    snapshot = opening(
        map_of([ship("A", (60, 80)), ship("B", (100, 80))], [ship("C", (100, 80), shields={"right": 9})])
    )
    game, view = show(snapshot)
    target = snapshot.named("C")
    view.overlays = (Plate(target, Emphasis.TARGET),)
    game.app.screenshot()
    lens = view.camera.lens
    assert math.dist(lens.centre(target), lens.point(target.position)) > lens.length(target)
    number = next(area for key, area in view.labels.placed.items() if key == (target.id, "right"))
    assert math.dist(number.center, lens.centre(target)) <= lens.ring(target) + 14


def with_a_straggler():
    amber = [ship("A", (60, 80)), ship("B", (60, 90)), ship("Stray", (195, 5), kind="x-wing")]
    return opening(map_of(amber, [ship("C", (75, 85))]))


def test_the_camera_frames_the_fight_and_a_click_on_the_mark_at_its_edge_picks_the_straggler():
    snapshot = with_a_straggler()
    game, view = show(snapshot, follows_the_fight=True)
    view.mode = Recorder()
    game.act("fit")
    game.settle()
    whole = view.camera.zoom
    view.keep_fitted(snapshot)
    game.settle()
    seen = [each.name for each in snapshot.ships if view.camera.free.collidepoint(view.camera.lens.centre(each))]
    assert seen == ["A", "B", "C"] and view.camera.zoom > 2 * whole
    mark = view.labels.placed[PlateKey((2,), at_the_edge=True)]
    assert mark.left > 1300 and mark.top > 700
    game.click(mark.center)
    assert view.mode.clicked == ["Stray"]


def test_a_straggler_in_hand_is_shown_with_its_nearest_enemy_and_a_players_own_view_is_left_alone():
    snapshot = with_a_straggler()
    game, view = show(snapshot, follows_the_fight=True)
    view.keep_fitted(snapshot)
    view.reveal([snapshot.named("Stray").position])
    game.settle()
    assert all(view.camera.free.collidepoint(view.camera.lens.centre(snapshot.named(n))) for n in ("Stray", "C"))
    view.zoom(0.8)
    chosen = view.camera.zoom
    view.keep_fitted(snapshot)
    view.reveal([snapshot.named("A").position])
    game.settle()
    assert view.camera.zoom == chosen


def test_a_plate_that_stands_nearer_to_another_ship_is_tied_to_its_own():
    astray = 0
    for seed in range(8):
        game, view = show(melee(10, seed, spread=9))
        view.zoom(1.01)
        with patch.object(plates, "leader") as leader:
            game.app.screenshot()
        lens = view.camera.lens
        tied = [call.args[3] for call in leader.call_args_list if call.args[5]]
        for key, area in view.labels.placed.items():
            if isinstance(key, PlateKey) and not key.at_the_edge:
                gaps = {
                    each.id: math.dist(lens.centre(each), nearest_in(area, lens.centre(each))) - lens.length(each) / 2
                    for each in view.snapshot.ships
                }
                if min(gaps, key=gaps.get) not in key.ships:
                    astray += 1
                    assert area in tied
    assert astray
