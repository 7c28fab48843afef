"""The enemy's reach, what if, and the shaded fan, as a player uses them."""

import re

import pygame
import pytest

from game.battle.course import Course
from game.battle.courses import speeds, turn_limit
from game.battle.orders import Move, Plot
from game.battle.planning import plan_shot
from game.battle.snapshot import Phase
from game.explain.words import percent
from game.play.outlook import Figure
from game.rules.geometry import fly
from game.rules.movement import Stance
from game.rules.odds import chance_of_effect, outcome_odds
from game.ui.kit import theme
from game.ui.views.mapview import EnemyReach, Ghost, HeldCourse, Peril, Reach, Shading, Survey
from game.ui.views.mapview.tiller import tiller_of
from tests.battle.builder import battery, chart, design, pass_until, plot, ship
from tests.ui.driver import words_in
from tests.ui.scenes.battle.seated import EAGER, SLOW, of_class, on_screen, orders, seated

GUNBOAT = design(battery(guns={"front": 9}, control="3D", damage="6D"), space=6)
BROADSIDER = design(battery(guns={"left": 9}, control="3D", damage="6D"), space=6)
BOTH_RULES = pytest.mark.parametrize("rules", ["match", "table"])


def one_turn_from_a_broadside(rules="match", **more):
    """Xenon's guns bear on nothing if it holds its course, and on Anvil if it turns right."""
    anvil = ship("Anvil", GUNBOAT, (50, 40), speed=3, crew=SLOW)
    xenon = ship("Xenon", BROADSIDER, (56, 64), 222, speed=3, crew=EAGER)
    return chart([anvil], [xenon], set=rules, **more)


def shown(game, kind):
    return [overlay for overlay in game.scene.view.overlays if isinstance(overlay, kind)]


def figure(game, which):
    return re.search(r"none|…|[<>]?\d+%", words_in(game.find(which.name))).group()


@BOTH_RULES
def test_the_panel_gives_the_case_if_they_hold_course_and_the_worst_that_they_can_reach(rules):
    game, _ = seated(one_turn_from_a_broadside(rules))
    text = game.text()
    assert text.index("If they hold course") < text.index("Worst they can reach")
    assert figure(game, Figure.TAKE) == "none"
    assert f"at worst {figure(game, Figure.WORST)} from Xenon" in text
    assert shown(game, Peril)[0].chance > 0.5
    assert [held.flown.position for held in shown(game, HeldCourse)] == [fly((56, 64), 222, 0, 3)]


@pytest.mark.parametrize(("leaders_hull", "wingmans_hull", "warned"), [("6D", "1D", [0, 1]), ("1D", "6D", [0])])
def test_a_wingman_with_more_to_fear_than_its_leader_has_a_warning_of_its_own(leaders_hull, wingmans_hull, warned):
    def fighter(hull):
        return design(
            battery(guns={"front": 1}, scale="starfighter", control="6D"), scale="starfighter", hull=hull, space=6
        )

    pair = [
        ship(f"Red {n}", fighter(hull), (48 + 4 * n, 40), speed=3, group="Red")
        for n, hull in enumerate((leaders_hull, wingmans_hull))
    ]
    game, _ = seated(chart(pair, [ship("Xenon", fighter("3D"), (50, 55), 180, speed=3)], set="match"))
    game.wait_until(lambda: not game.scene.mode.aids.busy)
    game.send()
    assert [peril.ship.id for peril in shown(game, Peril)] == warned


def test_the_worst_can_be_shown_and_is_what_the_firing_panel_gives_when_they_fly_it():
    game, battle = seated(one_turn_from_a_broadside())
    promised = figure(game, Figure.WORST)
    game.click("Show it")
    assert figure(game, Figure.TAKE) == promised
    (worst,) = game.scene.mode.aids.answer(Figure.WORST, game.scene.mode.ship)
    (course,) = worst.courses
    plot(battle, 0)
    plot(battle, 1, Xenon={"turn": course.turn, "speed": course.speed})
    pass_until(battle, Phase.FIRE)
    assert percent(chance_of_effect(outcome_odds(plan_shot(battle.snapshot, worst.forecast.plan.shot))), 0) == promised


def test_once_the_enemy_has_moved_the_panel_says_so_and_offers_no_guess():
    game, _ = seated(one_turn_from_a_broadside("table"))
    game.click("Move")
    game.settle()
    assert "Now that they have moved" in game.text()
    assert "Worst they can reach" not in game.text()
    game.press("W")
    assert "Every enemy has moved." in game.text()


@BOTH_RULES
@pytest.mark.parametrize("by_mouse", [True, False])
def test_a_ship_that_is_pointed_at_shows_its_reach_arcs_and_ranges(rules, by_mouse):
    game, battle = seated(one_turn_from_a_broadside(rules))
    assert shown(game, Survey) == []
    if by_mouse:
        game.hover(on_screen(game, (56, 64)))
    else:
        game.act("next_card")
    (survey,), xenon = shown(game, Survey), battle.snapshot.named("Xenon")
    assert survey.reach.speeds == speeds(xenon, Stance.STEADY)
    assert survey.reach.turn_limit == turn_limit(xenon, Stance.STEADY)
    assert {"left: Gun ×9", "front: no guns", "short 15"} <= set(game.text().splitlines())
    assert shown(game, Peril) == []


@BOTH_RULES
def test_dragging_an_enemys_ghost_changes_the_figures_for_both_and_gives_no_order(rules):
    game, battle = seated(one_turn_from_a_broadside(rules))
    ours = figure(game, Figure.GIVE)
    game.drag(on_screen(game, fly((56, 64), 222, 0, 3)), on_screen(game, fly((56, 64), 222, 30, 5)))
    text = game.text()
    assert "Crossing: +5 to your shots, +3 to its" in text
    assert "You strike its left arc, and it strikes your front." in text
    assert figure(game, Figure.TAKE) != "none"
    assert figure(game, Figure.GIVE) != ours
    assert game.problems() == []
    game.click("Back to my ships")
    assert "If they fly as you guess" in game.text()
    game.act("confirm")
    assert orders(battle, (Move, Plot))[0].courses == (Course(0, 0, 3),)


def test_a_guess_is_made_and_forgotten_by_keyboard():
    game, battle = seated(one_turn_from_a_broadside())
    game.press("W", "Right", "Right", "Up", "E", "Enter")
    assert orders(battle, Plot) == []
    assert game.scene.mode.draft.guesses == (Course(1, 10, 4, Stance.EVASIVE),)
    assert game.scene.mode.draft.flight == Course(0, 0, 3)
    game.press("Backspace")
    assert "If they hold course" in game.text()


def test_the_second_player_gets_nothing_of_the_firsts_guesses_or_switches():
    game, _ = seated(one_turn_from_a_broadside())
    game.press("R", "D", "D", "W", "Right", "Enter", "Enter")
    game.settle()
    game.press("Enter")
    game.settle()
    assert (game.scene.mode.draft.guesses, shown(game, EnemyReach), len(shown(game, Shading))) == ((), [], 1)


def cell_at(game, shading, turn, speed):
    """The greys of a patch of the fan."""
    x, y = tiller_of(game.scene.view.camera.lens, shading.reach).handle(turn, speed)
    patch = pygame.transform.grayscale(game.app.screenshot().subsurface(x - 6, y + theme.TOP_BAR - 4, 12, 8))
    return sorted(patch.get_at((x, y)).r for x in range(12) for y in range(8))


def test_the_fan_is_light_where_guns_bear_and_the_star_steers_there():
    abeam = ship("Xenon", design(space=6), (68, 61), speed=2)
    game, _ = seated(chart([ship("Anvil", GUNBOAT, (50, 40), speed=3)], [abeam], set="match"))
    game.press(*["Left"] * 3)
    (shading,) = shown(game, Shading)
    assert figure(game, Figure.GIVE) == "none"
    assert cell_at(game, shading, 22, 6)[48] > cell_at(game, shading, -24, 6)[48] + 50
    assert "you give" in game.text()
    game.click("Best")
    assert game.scene.mode.draft.flight.turn > -15
    assert figure(game, Figure.GIVE) != "none"


def test_the_fan_is_barred_where_the_enemy_could_bring_guns_to_bear():
    game, _ = seated(one_turn_from_a_broadside())
    (held,) = shown(game, Shading)
    plain = cell_at(game, held, -14, 5)
    game.act("next_shading")
    (worst,) = shown(game, Shading)
    barred = cell_at(game, worst, -14, 5)
    assert plain[-1] - plain[0] < 20
    assert barred[-1] - barred[0] > 40
    game.act("next_shading")
    assert shown(game, Shading) == []
    assert "you give" not in game.text()


def wings(count):
    def wing(name, class_id, y, heading):
        places = [(40 + 2 * (n % 7), y + 2 * (n // 7)) for n in range(count)]
        return [
            of_class(f"{name} {n}", class_id, at=at, heading=heading, speed=5, group=name)
            for n, at in enumerate(places)
        ]

    return chart(wing("Red", "x-wing", 30, 0), wing("Black", "tie-fighter", 54, 180), set="match")


@pytest.mark.parametrize("size", [(1280, 720), (3840, 2160)])
def test_every_ship_of_a_group_has_its_figures_and_all_fits(size):
    game, _ = seated(wings(3), size=size)
    game.press("R", "Shift+C", "Shift+C", "Shift+C")
    aids, rows = game.scene.mode.aids, game.text().split("Each ship\n")[1].split()
    for fighter in game.scene.mode.draft.waiting:
        forecasts = [aids.answer(each, fighter)[0].forecast for each in Figure]
        chances = [percent(each.chance, 0) if each.long_shot is None else "none" for each in forecasts]
        assert f"{fighter.name} {' '.join(chances)}" in " ".join(rows)
    assert game.problems() == []
    game.press("W", "Left")
    assert len(shown(game, Ghost)) == 6
    assert game.problems() == []


def test_the_star_of_a_formation_gives_every_ship_a_shot():
    game, _ = seated(wings(3))
    game.act("best_trade")
    game.settle()
    assert all(game.scene.mode.aids.answer(Figure.GIVE, fighter) for fighter in game.scene.mode.draft.waiting)


def test_in_a_crowd_the_map_follows_a_drag_and_the_panel_never_shows_an_old_figure():
    game, _ = seated(wings(13))
    start = game.scene.mode.ship.position
    before = figure(game, Figure.GIVE)
    game.mouse_down(on_screen(game, fly(start, 0, 0, 5)))
    for turn in (20, 40, 60, 120):
        game.hover(on_screen(game, fly(start, 0, turn, 5)))
        assert abs(shown(game, Ghost)[0].turn - turn) < 4
        assert figure(game, Figure.GIVE) == "…"
    game.wait_until(lambda: figure(game, Figure.WORST) != "…")
    assert figure(game, Figure.GIVE) not in ("…", before)


def test_a_hidden_side_gives_away_neither_its_reach_nor_its_odds():
    game, _ = seated(one_turn_from_a_broadside(), ("human", "cadet"))
    sitting = game.scene.sitting
    sitting.change_seats(sitting.seats._replace(hidden_side=1))
    game.settle()
    game.press("R", "W", "Shift+W", "B", "Shift+C")
    assert (shown(game, Shading), shown(game, Peril), shown(game, EnemyReach)) == ([], [], [])
    assert shown(game, Survey)[0].reach is None
    assert "hidden the enemy's figures" in game.text()


def test_a_fan_with_no_fire_in_it_is_plain():
    game, _ = seated(chart([ship("Anvil", at=(5, 5))], [ship("Xenon", at=(95, 90))], set="match"))
    assert shown(game, Shading) == []
    assert "No fire to shade the fan by" in game.text()


@pytest.mark.parametrize(("kind", "has_a_tiller"), [("imperial-star-destroyer", True), ("tie-interceptor", False)])
def test_a_click_in_the_fan_steers_though_an_enemy_lies_under_it(kind, has_a_tiller):
    ours = of_class("Ours", kind, at=(50, 40), speed=4)
    theirs = [of_class("Near", kind, at=(52.5, 50), heading=180), of_class("Behind", kind, at=(50, 25))]
    game, battle = seated(chart([ours], theirs, set="match"))
    mode, view = game.scene.mode, game.scene.view
    near, behind = battle.snapshot.named("Near"), battle.snapshot.named("Behind")
    tiller = tiller_of(view.camera.lens, shown(game, Reach)[0])
    assert bool(tiller) == has_a_tiller
    point = view.camera.lens.on_map(tiller.handle(14, 2)) if tiller else near.position
    assert near in view.ships_at(view.camera.lens.point(point))
    game.click(on_screen(game, point))
    assert mode.draft.flight.turn > 10 and mode.stage.picked is None
    game.click(on_screen(game, behind.position))
    assert mode.stage.picked.id == behind.id


def test_choosing_flat_out_opens_the_throttle_once():
    game, _ = seated(chart([ship("Anvil", speed=4)], [ship("Xenon", at=(95, 90))], set="match"))
    draft = game.scene.mode.draft
    game.click("Flat out")
    assert (draft.flight.stance, draft.flight.speed) == (Stance.FLAT_OUT, 6)
    draft.steer(speed=5)
    game.click("Flat out")
    assert draft.flight.speed == 5
    game.click("Steady")
    assert draft.flight.speed == 4
