"""Plotting with the mouse and keys, the curtain, and the state of a match on the screen."""

import pygame
import pytest

from game.battle.battle import Battle
from game.battle.components import Strain
from game.battle.orders import Advance, EditShip, Fire, Plot
from game.battle.score import score
from game.battle.snapshot import Phase
from game.content import library
from game.content.maps.rules_table import shipped_rules
from game.explain.prizes import gain_of
from game.explain.reports.battle_report import battle_report
from game.rules.damage import Level, Outcome
from game.rules.movement import Stance
from game.rules.targeting import Aim
from game.ui.views.mapview import Ghost
from game.ui.views.mapview.beats import beat_of
from game.ui.views.mapview.callouts import Callout, speed_cases
from game.ui.views.printouts import portrait_png
from tests.battle.builder import battery, chart, design, fire, pass_until, ship
from tests.ui.scenes.battle.seated import on_screen, orders, seated

CRUISER = design(battery(damage="14D", control="7D"), shields="2D", space=6)


def match(blue_damage=None, **more):
    amber = [
        ship("Anvil", CRUISER, (35, 30), speed=3),
        ship("Bell", CRUISER, (55, 30), speed=3, group="Pair"),
        ship("Book", CRUISER, (68, 30), speed=3, group="Pair"),
    ]
    blue = [
        ship("Xenon", CRUISER, (45, 55), 180, speed=3, damage=blue_damage),
        ship("Yarrow", CRUISER, (60, 55), 180, speed=3),
    ]
    return chart(amber, blue, **{"rounds": 8, "set": "match"} | more)


def ghosts(game):
    return {each.ship.name: (each.turn, each.speed) for each in game.scene.view.overlays if isinstance(each, Ghost)}


def commit(game):
    game.click("Commit")
    game.settle()


def test_groups_are_plotted_in_any_order_changed_and_committed_once():
    game, battle = seated(match(), ("human", "captain"))
    assert "If they hold course" in game.text()
    assert "Every group of yours will hold course." in game.text()
    game.click("Pair")
    game.press("Right", "Right")
    assert "1 of your 2 groups will hold course." in game.text()
    game.click(on_screen(game, (35, 30)))
    game.press("Up")
    game.click("Pair")
    game.press("Left")
    assert ghosts(game) == {"Anvil": (0, 4), "Bell": (5, 3), "Book": (5, 3)}
    assert orders(battle, Plot) == []
    assert game.problems() == []
    commit(game)
    assert [(course.turn, course.speed) for course in orders(battle, Plot)[0].courses] == [(0, 4), (5, 3), (5, 3)]
    assert battle.snapshot.turn.phase is Phase.FIRE


def test_ships_of_a_group_that_are_steered_singly_each_keep_their_course():
    game, _ = seated(match(), ("human", "cadet"))
    game.press("N", "G", "Left", "N", "Right", "N")
    assert ghosts(game) == {"Anvil": (0, 3), "Bell": (-5, 3), "Book": (5, 3)}
    assert game.scene.mode.ship.name == "Anvil"


def test_undo_forgets_the_orders_of_the_group_changed_last():
    game, _ = seated(match(), ("human", "cadet"))
    game.press("Up", "N", "Left", "Ctrl+Z")
    assert ghosts(game) == {"Anvil": (0, 4), "Bell": (0, 3), "Book": (0, 3)}


def test_a_draft_outlasts_a_visit_to_referee_mode():
    game, _ = seated(match())
    game.press("Up", "F3")
    game.scene.sitting.rule(EditShip(3, (Strain(1),)))
    game.wait(1)
    assert ghosts(game) == {}
    game.press("F3")
    game.wait(1)
    assert ghosts(game)["Anvil"] == (0, 4)


def test_the_second_player_sees_the_same_pixels_whatever_the_first_did():
    def seen_after(*keys):
        game, battle = seated(match())
        game.press(*keys)
        game.settle()
        game.press("Enter")
        game.settle()
        assert "Pass the mouse to Blue" in game.text()
        assert game.problems() == []
        seen = [battle_report(battle, portrait_png)]
        for key in ("A", "Enter", "L", "L", "Ctrl+Z", "Enter"):
            game.wait(1)
            for _ in range(30):
                game.app.draw()
            seen.append(pygame.image.tobytes(game.app.display.surface, "RGB"))
            game.press(key)
        game.settle()
        assert len(orders(battle, Plot)) == 0
        return [*seen, ghosts(game)]

    busy = seen_after("Left", "E", "E", "E", "Up", "Up", "S", "N", "Right", "+", "Shift+Left", "Shift+C")
    assert seen_after() == busy


def test_a_round_with_nothing_special_takes_each_of_two_players_four_inputs_at_most():
    game, battle = seated(match())
    while battle.snapshot.turn.round == 1:
        game.press(*(["Shift+F", "Enter"] if battle.snapshot.turn.phase is Phase.FIRE else ["Enter"]))
        game.settle()
    assert orders(battle, Fire)
    assert game.inputs == 3 + 4


def test_an_advised_plot_becomes_the_draft_and_is_not_given():
    game, battle = seated(match(), ("cadet", "human"))
    snapshot = game.scene.sitting.persons_turn.snapshot
    advised = Plot(1, tuple(course._replace(turn=-10) for course in game.scene.mode.draft.courses))
    game.scene.mode.adopt(advised)
    game.scene.refresh()
    assert snapshot.acting.side == 1
    assert "Blue" in game.text().splitlines()[0]
    assert ghosts(game) == {"Xenon": (-10, 3), "Yarrow": (-10, 3)}
    commit(game)
    flown = orders(battle, Plot)[0].courses
    assert [(course.ship, course.turn) for course in flown] == [(3, -10), (4, -10)]


def test_strain_is_on_the_stance_buttons_the_card_and_the_plate():
    game, _ = seated(match(), ("human", "cadet"))
    game.scene.sitting.rule(EditShip(0, (Strain(2),)))
    game.settle()
    game.click("Evasive")
    assert game.scene.mode.draft.flight.stance is Stance.EVASIVE
    assert "Strain 2 takes 2D from its dodge; 3 after this round." in game.text()
    assert "steady, strain 2" in game.text()
    assert game.find("Evasive").detail == "strain +1"


def test_the_score_the_clock_the_ground_and_a_crippled_ship_are_in_view():
    game, battle = seated(match({"engines": Level.SEVERE}))
    text = game.text()
    assert "8 rounds left" in text
    assert "Xenon is crippled" in text
    assert "a round" in text
    assert game.find("score 0").tip == f"Amber: {score(battle.snapshot, 0)}, from 0 for harm."


def test_table_rules_show_the_value_kept_in_place_of_a_score():
    game, _ = seated(match(set="table"))
    assert game.find("score 0").tip == "Amber: 100% of the fleet's value is left (rule 13.4)."


def test_the_shot_panel_explains_vital_shots_and_prizes():
    game, _ = seated(match(), firing="Anvil")
    game.click("Hull", 0)
    assert "Aim at a system or at weapons first." in game.text()
    assert "A severe hit cripples the ship." in game.find("Engines").tip
    game.click("Engines")
    assert "Cripples it: " in game.text()
    assert game.problems() == []


@pytest.mark.parametrize("aim", [Aim.ENGINES, Aim.MANEUVER, Aim.FIRE_CONTROL, Aim.COMMAND])
@pytest.mark.parametrize("damage", [88, 94, 100, 110])
def test_what_an_aim_is_said_to_score_is_what_it_scores(aim, damage):
    battle = Battle(match({"maneuver": Level.HEAVY}), 1)
    pass_until(battle, Phase.PLOT)
    before = battle.snapshot
    entry = fire(battle, "Anvil", "Xenon", aim=aim, to_hit=1, damage=damage)
    outcome = entry.events[0].verdict.outcome
    assert outcome in (Outcome.LIGHT, Outcome.HEAVY, Outcome.SEVERE, Outcome.DESTROYED)
    gain = gain_of(before, before.named("Xenon"), aim, outcome)
    assert (gain.points, gain.cripples) == (score(entry.after, 0), entry.after.named("Xenon").crippled)
    floated = [cue.effect.figures for cue in beat_of([entry], 1, False).cues if isinstance(cue.effect, Callout)]
    assert floated == [((0, f"+{gain.points}"),)]


def test_a_ship_that_sheers_off_is_flown_to_where_it_ends():
    spec = chart([ship("A", at=(50, 50), speed=3)], [ship("X", at=(50, 56), heading=180, speed=3)], set="match")
    game, battle = seated(spec)
    assert "sheers off" in game.text()
    pass_until(battle, Phase.FIRE)
    entry = battle.history[-1]
    assert isinstance(entry.order, Advance)
    beat = beat_of([entry], 1, False)
    for each in entry.after.ships:
        assert beat.glides[each.id].pose(1).position == pytest.approx(each.position, abs=0.05)
    (case,) = (cue.effect for cue in beat.cues if isinstance(cue.effect, Callout))
    assert (case.text, case.figures) == ("approaching", ((0, "+6"), (1, "+6")))


def test_a_press_of_ships_that_sheer_off_is_labelled_once():
    amber = [ship(f"A{x}", at=(x, 50), speed=3) for x in (40, 50, 60)]
    blue = [ship(f"X{x}", at=(x, 56), heading=180, speed=3) for x in (40, 50, 60)]
    game, _ = seated(chart(amber, blue, set="match"))
    assert {line for line in game.text().splitlines() if "sheers" in line} == {"sheers off, with 2 more"}


def test_a_crowd_has_only_a_few_speed_cases():
    amber = [ship(f"A{place}", at=(10 + 4 * place, 40), speed=2) for place in range(20)]
    blue = [ship(f"X{place}", at=(10 + 4 * place, 60), heading=90, speed=3) for place in range(20)]
    cases = speed_cases(Battle(chart(amber, blue, set="match"), 1).snapshot)
    assert 1 < len(cases) < 6
    assert {case.figures for case in cases} == {((0, "+3"), (1, "+2"))}


def test_the_computer_refuses_a_draw_from_the_menu_while_it_is_ahead():
    game, battle = seated(match(), ("human", "cadet"))
    fire(battle, "Xenon", "Anvil", to_hit=1, damage=100, effect=1)
    game.press("Esc")
    game.click("Agree a draw")
    game.wait()
    game.click("Agree a draw")
    assert "The cadet is ahead, and refuses a draw." in game.text()
    assert battle.snapshot.turn.result is None


def test_a_low_window_shows_the_repair_without_scrolling_and_the_cards_tip_lists_every_trouble():
    spec = next(entry.spec for entry in library.maps(shipped_rules()) if entry.id == "deep-reserves")
    game, _ = seated(spec, ("cadet", "human"), size=(1334, 750))
    repair = game.find("The one job that it tries this round.")
    assert repair.seen and repair.seen.height == repair.rect.height
    assert "engines heavy and fire control" in game.find("ship card").tip
