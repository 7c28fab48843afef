from dataclasses import replace

import pytest

from game.battle.battle import Battle
from game.battle.orders import Fire, Move
from game.battle.snapshot import Ending, Phase, Result
from game.content.config import Pace
from game.records.saves import latest_unfinished
from game.records.seats import Handed, Seats
from game.rules.damage import Level
from game.ui.scenes.battle import BattleScene, resume_battle
from game.ui.scenes.result import ResultScene
from tests.battle.builder import chart, design, ship
from tests.ui.driver import Driver, words_in
from tests.ui.scenes.battle.seated import EAGER, SLOW, duel, of_class, orders, seated


def far_apart(heading=180):
    return chart(
        [of_class("Relentless", "imperial-star-destroyer", at=(50, 20), speed=6, crew=SLOW)],
        [of_class("Home", "mc80-cruiser", at=(50, 160), heading=heading, speed=6, crew=EAGER)],
        size=(100, 400),
    )


def play_out(game, turn):
    for _ in range(600):
        game.settle()
        if not isinstance(game.scene, BattleScene):
            return
        turn()


def test_a_battle_from_the_menu_to_the_result_and_a_rematch_by_mouse_alone():
    game = Driver(draws=False)
    game.app.settings = replace(game.app.settings, animation_speed=Pace.INSTANT)
    game.click("Two players")
    game.click("Hammer and Anvil")
    game.click("confirm")
    battle = game.scene.sitting.chronicle.battle

    def turn():
        game.click("confirm")
        if game.scene.dialogs:
            game.click("Leave the battle")

    play_out(game, turn)
    assert isinstance(game.scene, ResultScene)
    assert battle.snapshot.turn.result
    assert orders(battle, Fire)
    game.click("Rematch")
    game.settle()
    assert game.scene.sitting.chronicle.battle.snapshot.turn.round == 1


def test_the_keyboard_alone_finishes_a_battle_against_the_computer():
    game, battle = seated(duel(rounds=3), ("human", "cadet"))
    play_out(game, lambda: game.press("Enter"))
    assert isinstance(game.scene, ResultScene)
    assert {order.shot.attackers for order in orders(battle, Fire)} == {(0,), (1,)}


def test_two_computers_can_be_watched_to_the_end():
    game, battle = seated(duel(rounds=2), ("cadet", "cadet"))
    assert isinstance(game.scene, ResultScene)
    assert battle.snapshot.turn.result


def test_a_held_or_doubled_input_does_nothing_for_the_other_side():
    game, battle = seated(duel())
    game.click("Move", times=2)
    assert len(orders(battle, Move)) == 1
    game, battle = seated(duel())
    for _ in range(60):
        game.key_down("Enter")
    assert len(orders(battle, Move)) == 1


def test_undo_past_the_other_players_order_needs_consent():
    game, battle = seated(duel())
    before = battle.snapshot
    game.click("Move")
    game.settle()
    game.click("Undo")
    assert battle.snapshot is not before
    game.click("We both agree")
    game.settle()
    assert battle.snapshot is before
    assert "holds its course" not in game.text()
    assert game.find("undo").disabled


def test_undo_stops_at_the_dice():
    game, _ = seated(duel(), firing="Relentless")
    game.click("confirm")
    game.settle()
    assert game.find("undo").disabled


@pytest.mark.parametrize(
    ("clicks", "result"),
    [
        (("Concede…", "Concede as Amber"), Result(1, Ending.CONCEDED)),
        (("Agree a draw…", "confirm"), Result(None, Ending.AGREED)),
    ],
)
def test_conceding_and_agreeing_a_draw(clicks, result):
    game, battle = seated(duel())
    for control in ("Menu", *clicks):
        game.click(control)
    assert battle.snapshot.turn.result == result


def test_a_ship_with_no_shot_is_skipped_with_what_would_work():
    game, battle = seated(far_apart())
    for _ in range(2):
        game.act("hold_course")
        game.settle()
    assert battle.snapshot.turn[:2] == (2, Phase.MOVE)
    assert "Relentless has no enemy in arc and range. To hurt Home, close to" in game.text()
    assert game.problems() == []
    assert not any("no enemy in arc" in words_in(panel) for panel in game.scene._over_the_map)
    game.act("turn_left")
    assert "no enemy in arc" not in game.text()


@pytest.mark.parametrize("players", [("human", "human"), ("human", "cadet")])
@pytest.mark.parametrize("press", [lambda game: game.press("Enter"), lambda game: game.click("confirm")])
def test_a_press_meant_for_a_skipped_turn_to_fire_gives_no_move(players, press):
    game, battle = seated(far_apart(), players)
    while battle.snapshot.turn.round == 1:
        press(game)
        game.settle()
    game.wait(3)
    moves = len(orders(battle, Move))
    press(game)
    game.settle()
    assert len(orders(battle, Move)) == moves
    assert "no enemy in arc" not in game.text()
    press(game)
    assert len(orders(battle, Move)) > moves


def test_holding_course_stops_before_a_shot_can_do_harm():
    game, battle = seated(far_apart())
    for _ in range(2):
        game.click("cruise")
        game.settle()
    assert battle.snapshot.turn.round > 3
    assert not orders(battle, Fire)
    assert "A shot can do harm now." in game.text()


def test_holding_course_stops_when_the_fleets_are_not_closing():
    game, battle = seated(far_apart(heading=0))
    for _ in range(2):
        game.click("cruise")
        game.settle()
    assert battle.snapshot.turn.round == 2


def test_a_six_a_side_round_takes_each_player_three_inputs():
    def fleet(name, y, heading):
        return [
            of_class(f"{name} {n}", "mc80-cruiser", at=(20 + 10 * n, y), heading=heading, speed=1) for n in range(6)
        ]

    game, battle = seated(chart(fleet("A", 40, 0), fleet("B", 52, 180)))
    inputs = [0, 0]
    while battle.snapshot.turn.round == 1:
        side = battle.snapshot.acting.side
        for action in ["all_hold"] if battle.snapshot.turn.phase is Phase.MOVE else ["all_fire", "confirm"]:
            game.act(action)
            inputs[side] += 1
        game.settle()
    assert inputs == [3, 3]
    assert len(orders(battle, Fire)) >= 10


def test_a_group_handed_to_the_computer_is_played_by_it():
    game, battle = seated(duel())
    for control in ("Menu", "Hand groups to the computer…", "Cadet", "Close"):
        game.click(control)
    game.settle()
    assert battle.snapshot.acting.name == "Home"


def test_the_admirals_advice_can_be_followed():
    game, battle = seated(duel())
    game.click("Advise me")
    game.settle()
    game.click("Do it")
    assert len(orders(battle, Move)) == 1


def test_a_click_on_the_map_skips_the_animation():
    game, _ = seated(duel(), firing="Relentless", instant=False)
    game.click("confirm")
    playback = game.scene.playback
    assert playback.busy
    game.click((700, 150))
    assert not playback.pending


def test_a_battle_that_is_left_can_be_continued():
    game, battle = seated(duel())
    game.click("Move")
    game.settle()
    for control in ("Menu", "Leave the battle"):
        game.click(control)
    assert latest_unfinished()
    game.click("Continue")
    assert game.scene.sitting.chronicle.battle.snapshot.ships == battle.snapshot.ships


@pytest.mark.parametrize("handed", [False, True])
def test_a_beaten_computer_concedes_its_own_side_but_not_a_persons(handed):
    hulk = ship("Hulk", design(), (50, 80), damage={"condition": Level.HEAVY}, crew=SLOW)
    battle = Battle(chart([of_class("Relentless", "imperial-star-destroyer", crew=EAGER)], [hulk]), seed=1)
    seats = Seats(handed=(Handed(1, "Hulk", "captain"),)) if handed else Seats(("human", "captain"))
    Driver(lambda app: resume_battle(app, battle, seats), draws=False).settle()
    assert battle.snapshot.turn.result == (None if handed else Result(0, Ending.CONCEDED))
