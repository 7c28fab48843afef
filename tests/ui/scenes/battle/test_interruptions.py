"""One thing asked for in the middle of another."""

from game.battle.orders import Fire, Move, SetBoosts, TakeBack
from game.battle.snapshot import Phase
from tests.ui.scenes.battle.seated import duel, orders, seated


def test_undoing_a_ruling_does_not_give_a_person_the_computers_turn():
    game, battle = seated(duel(), ("human", "cadet"))
    game.scene.sitting.paused = True
    game.click("Move")
    game.settle()
    game.scene.sitting.rule(SetBoosts(0, ()))
    game.click("Undo")
    game.settle()
    assert battle.snapshot.acting.name == "Home"
    assert not game.find_all("hold_course")


def test_a_concession_that_has_been_counted_cannot_be_undone():
    game, battle = seated(duel(), ("human", "cadet"), instant=False)
    for control in ("Menu", "Concede…", "Concede as Amber"):
        game.click(control)
    game.act("undo")
    assert battle.snapshot.turn.result


def test_holding_course_during_ones_own_move_does_not_bind_the_other_player():
    game, battle = seated(duel(), instant=False)
    game.click("Move")
    for control in ("Menu", "Hold until in range"):
        game.click(control)
    game.settle()
    assert len(orders(battle, Move)) == 1
    assert battle.snapshot.acting.name == "Home"


def test_a_standing_order_does_not_outlive_a_referees_taking_back():
    game, battle = seated(duel(), ("human", "cadet"))
    game.act("all_hold")
    game.settle()
    game.scene.referee.switch_mode()
    game.scene.sitting.rule(TakeBack(1))
    game.send()
    game.scene.referee.switch_mode()
    game.settle()
    assert (battle.snapshot.turn.phase, battle.snapshot.acting.name) == (Phase.MOVE, "Relentless")


def test_the_rest_of_a_salvo_waits_for_the_player_after_referee_mode():
    game, battle = seated(duel(), firing="Relentless", instant=False)
    game.click("fire_all")
    game.click("confirm")
    for _ in range(2):
        game.scene.referee.switch_mode()
        game.send()
    game.settle()
    assert len(orders(battle, Fire)) == 1


def test_a_group_is_played_by_the_level_that_was_chosen_last(monkeypatch):
    game, battle = seated(duel())
    asked, work = [], game.scene.work

    def noting(task, done):
        asked.append(task.__self__.level)
        return work(task, done)

    monkeypatch.setattr(game.scene, "work", noting)
    for control in ("Menu", "Hand groups to the computer…", "Cadet", "Captain", "Close"):
        game.click(control)
    game.settle()
    assert asked[:2] == ["cadet", "captain"]
    assert len(orders(battle, Move)) == 1
