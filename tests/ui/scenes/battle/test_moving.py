import pygame
import pytest

from game.ai.coach.advice import advise
from game.battle.components import Tasks
from game.battle.course import Jump
from game.battle.courses import split_chance
from game.battle.orders import Move
from game.battle.planning import plan_shot
from game.content.specs import Goal, Objective
from game.explain.words import percent
from game.play.outlook import Figure
from game.rules.geometry import Arc, fly
from game.rules.movement import Stance
from game.rules.odds import chance_of_effect, outcome_odds
from game.rules.repairs import JobKind
from game.rules.shields import Split
from game.ui.kit import theme
from game.ui.kit.theme import TOP_BAR
from game.ui.scenes.battle.move_draft import shifted
from game.ui.views.mapview import Reach
from game.ui.views.mapview.tiller import tiller_of
from tests.battle.builder import battery, chart, design, ship
from tests.ui.scenes.battle.seated import EAGER, SLOW, duel, of_class, on_screen, orders, seated


def flight(count=3, spacing=4):
    wing = [
        of_class(f"Red {n}", "x-wing", at=(20 + spacing * n, 20), speed=4, group="Red", crew=SLOW) for n in range(count)
    ]
    return chart(wing, [of_class("Black", "tie-fighter", at=(40, 60), heading=180, speed=5, crew=EAGER)])


def test_dragging_the_ghost_sets_turn_and_speed():
    game, battle = seated(duel())
    start = battle.snapshot.named("Relentless").position
    game.drag(on_screen(game, fly(start, 0, 0, 3)), on_screen(game, fly(start, 0, -24, 5)))
    game.click("Move")
    (course,) = orders(battle, Move)[0].courses
    assert course.speed == 5
    assert abs(course.turn + 24) <= 2


def test_shields_face_the_threat_and_the_chance_of_failing_is_shown():
    game, battle = seated(duel())
    mover = battle.snapshot.named("Relentless")
    assert percent(1 - split_chance(mover, Split(right=30))) in game.text()
    assert "same direction +0" in game.text()
    game.act("hold_course")
    assert orders(battle, Move)[0].courses[0][1:5] == (0, 3, Stance.STEADY, Split(right=30))


def test_a_player_may_set_the_shields_and_stance():
    game, battle = seated(duel())
    game.click("All in the back arc")
    game.click("Full evasive")
    assert "It cannot fire while full evasive." in game.text()
    game.click("Move")
    assert orders(battle, Move)[0].courses[0][3:5] == (Stance.FULL_EVASIVE, Split(back=30))


def test_points_for_one_arc_come_from_the_fullest_other():
    assert shifted(Split(20, 4, 6, 0), Arc.BACK, 23) == Split(0, 4, 3, 23)
    assert shifted(Split(20, 4, 6, 0), Arc.FRONT, 5) == Split(5, 4, 21, 0)


def test_the_obvious_repair_is_the_default():
    hurt = of_class("Hurt", "mc80-cruiser", speed=2, damage={"moves_lost": 1}, crew=SLOW)
    game, battle = seated(chart([hurt], [of_class("Foe", "imperial-star-destroyer", at=(50, 80), crew=EAGER)]))
    game.click("Move")
    assert orders(battle, Move)[0].courses[0].repair.kind is JobKind.MOVES


def test_a_ship_that_must_escape_plots_its_jump_by_default():
    game, battle = seated(duel(objectives=(Objective(Goal.ESCAPE, ("Relentless",)), None)))
    game.click("Move")
    assert orders(battle, Move)[0].courses[0].jump is Jump.LEAVE


@pytest.mark.parametrize(("rounds", "in_time"), [(6, True), (5, False)])
def test_a_jump_is_offered_only_if_it_would_be_ready_before_the_battle_ends(rounds, in_time):
    escape = Objective(Goal.ESCAPE, ("Relentless",))
    game, battle = seated(duel(objectives=(escape, None), rounds=rounds, jump_rounds=6))
    assert ("Plot, wait" in game.text()) == in_time
    assert ("Too late to plot a jump" in game.text()) != in_time
    game.click("Move")
    assert orders(battle, Move)[0].courses[0].jump is (Jump.LEAVE if in_time else None)


def test_a_hasty_jump_is_still_offered_when_it_is_too_late_for_the_usual_one():
    game, battle = seated(duel(rounds=3, astrogation=10))
    game.act("next_jump")
    game.click("Move")
    assert orders(battle, Move)[0].courses[0].jump is Jump.HASTY


def test_one_order_moves_a_flight_in_formation():
    game, battle = seated(flight())
    game.act("turn_right")
    game.act("faster")
    game.click("Move 3 ships")
    assert [course[:3] for course in orders(battle, Move)[0].courses] == [(0, 5, 5), (1, 5, 5), (2, 5, 5)]


def test_a_flight_can_be_moved_singly_and_a_box_selects_part_of_it():
    game, battle = seated(flight(spacing=8))
    game.click("In formation")
    game.click("Red 2")
    game.click("Move")
    game.settle()
    assert [course.ship for course in orders(battle, Move)[0].courses] == [2]
    game.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_LSHIFT, scancode=0, unicode="", mod=pygame.KMOD_SHIFT))
    game.drag(on_screen(game, (17, 23)), on_screen(game, (31, 18)))
    game.click("Move 2 ships")
    assert [course.ship for course in orders(battle, Move)[1].courses] == [0, 1]


def test_each_of_four_ships_on_one_spot_can_be_picked_by_mouse_and_by_key():
    game, _ = seated(flight(4, spacing=0))
    by_mouse, by_key = set(), set()
    for each in game.scene.view.snapshot.fleet(0):
        x, y = game.scene.view.camera.lens.centre(each)
        game.click((x, y + theme.TOP_BAR))
        by_mouse.add(game.scene.mode.card_ship.name)
    for _ in range(4):
        game.act("next_ship")
        by_key.add(game.scene.mode.card_ship.name)
    assert by_mouse == by_key == {f"Red {n}" for n in range(4)}


def test_leaving_the_map_is_asked_about_first():
    game, battle = seated(duel(size=(100, 31)))
    game.act("hold_course")
    assert not orders(battle, Move)
    game.click("Leave the battle")
    assert not battle.snapshot.named("Relentless").present


def test_a_slow_ship_is_steered_by_its_tiller():
    game, battle = seated(duel())
    game.wheel(on_screen(game, (40, 30)), -4)
    (reach,) = (overlay for overlay in game.scene.view.overlays if isinstance(overlay, Reach))
    tiller = tiller_of(game.scene.view.camera.lens, reach)
    game.drag(*((x, y + TOP_BAR) for x, y in (tiller.handle(0, 3), tiller.handle(20, 1))))
    game.click("Move")
    assert orders(battle, Move)[0].courses[0][1:3] == (20, 1)


def test_advice_becomes_the_draft():
    game, battle = seated(flight())
    advised = advise(battle.snapshot, battle.snapshot.acting).order
    game.click("Advise me")
    game.settle()
    game.press("Enter")
    assert [course[:4] for course in orders(battle, Move)[0].courses] == [course[:4] for course in advised.courses]


def test_the_first_turn_shows_the_whole_tiller_and_still_the_enemy():
    ours = of_class("Relentless", "imperial-star-destroyer", at=(40, 60), speed=4, crew=SLOW)
    game, _ = seated(chart([ours], [of_class("Home", "mc80-cruiser", at=(62, 48), crew=EAGER)]))
    view = game.scene.view
    lens, reach = view.camera.lens, next(overlay for overlay in view.overlays if isinstance(overlay, Reach))
    assert view.camera.free.collidepoint(tiller_of(lens, reach).handle(0, reach.speeds[-1]))
    assert view.camera.free.collidepoint(lens.point((62, 48)))


def test_the_preview_allows_for_a_shield_order_that_the_enemy_has_still_to_roll():
    shielded = design(battery(), shields="2D")
    game, battle = seated(chart([ship("Relentless", shielded, crew=SLOW)], [ship("Home", at=(62, 50), crew=EAGER)]))
    game.click("Move")
    game.settle()
    enemy = battle.snapshot.named("Relentless")
    (best,) = game.scene.mode.aids.answer(Figure.GIVE, game.scene.mode.ship)

    def chance_against(split):
        settled = enemy._replace(shields=enemy.shields._replace(split=split), tasks=Tasks())
        return chance_of_effect(outcome_odds(plan_shot(best.after.with_ship(settled), best.forecast.plan.shot)))

    turned = split_chance(enemy, enemy.tasks.split)
    expected = turned * chance_against(enemy.tasks.split) + (1 - turned) * chance_against(enemy.shields.split)
    assert percent(expected, 0) != percent(chance_against(enemy.shields.split), 0)
    assert percent(expected, 0) in game.text()
    assert game.find_all("allow for the shield order of Relentless")


def test_a_move_says_when_flak_would_fall_short():
    fighter = ship("B", design(scale="starfighter"), (50, 80), crew=EAGER)
    game, _ = seated(chart([ship("A", crew=SLOW)], [fighter], flak_limit=True))
    assert "Its flak reaches a starfighter only within 15." in game.text()


@pytest.mark.parametrize("least", [0, 20])
def test_a_move_warns_of_a_shot_that_the_dodge_may_bar(least):
    armed = design(battery(guns={"turret": 1}, control="0D", damage="30D"))
    gunner = ship("A", armed, speed=2, crew={"gunnery": "3D", **EAGER})
    dodger = ship("B", design(hull="1D", maneuver="0D"), (50, 60), speed=2, crew={"piloting": "7D", **SLOW})
    game, _ = seated(chart([gunner], [dodger], least_chance=least))
    game.click("Evasive")
    assert ("may leave no shot" in game.text()) == bool(least)
