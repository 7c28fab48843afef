"""The debrief: its swings, its mistakes and its deciding volley."""

import pytest

from game.ai.coach.debrief import SwingCause, side_of
from game.ai.coach.judging import lapses_in
from game.battle.battle import Battle
from game.battle.course import Course
from game.battle.orders import Advance, Concede, EndTurn, Fire, GiveTurn, Move, Plot, TakeBack
from game.battle.snapshot import Phase
from game.content.specs import Goal, Objective
from game.rules.damage import Level
from game.rules.movement import Stance
from game.rules.shields import Split
from tests.ai.coach.fights import BARE_BOW, WARSHIP, baring_the_bow, begun, debrief_of, duel, fought, holding_fire
from tests.battle.builder import design, end_round, fire, play, plot, ship, shot, start

RULE_SETS = ["match", "table"]


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_the_parts_of_every_swing_add_up_to_the_result(rule_set):
    battle = fought(duel(rule_set), holding_fire)
    found = debrief_of(battle)
    for before, step in zip(found.steps, found.steps[1:], strict=False):
        assert before.chance + sum(step.swing.values()) == pytest.approx(step.chance)
        assert before.time < step.time
    assert found.steps[-1].chance == {0: 1, None: 0.5, 1: 0}[battle.snapshot.turn.result.winner]
    assert found.total(SwingCause.FIRSTS_ERRORS) == pytest.approx(
        -sum(each.cost for each in found.mistakes if not each.side)
    )
    assert found.total(SwingCause.DICE) != 0 == found.total(SwingCause.OTHER)


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_never_firing_is_found(rule_set):
    battle = duel(rule_set)
    if rule_set == "table":
        # The enemy has moved, steady, so there is a shot to withhold.
        play(battle, Advance(), command=[18, 3])
        battle.do(Move((Course(1, 0, 2),)))
    fought(battle, holding_fire)
    worst = debrief_of(battle).mistakes[0]
    assert (worst.side, battle.history[worst.place].order) == (0, EndTurn())
    assert isinstance(worst.comparison.better.order, Fire)
    assert worst.cost > max(0.05, 2 * worst.noise)


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_a_bare_bow_to_a_sure_volley_is_found_and_told(rule_set):
    battle = duel(rule_set)
    if rule_set == "table":
        # The enemy has moved, and fires first.
        play(battle, Advance(), command=[3, 18])
        battle.do(GiveTurn(1, Phase.MOVE))
        battle.do(Move((Course(1, 0, 2),)))
    worst = next(each for each in debrief_of(fought(battle, baring_the_bow)).mistakes if each.side == 0)
    assert worst.comparison.snapshot.turn.round == 1
    assert worst.cost > 0.1
    assert "not shields back" in worst.comparison.why.lower()
    assert "bare to B" in worst.comparison.why


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_the_admirals_own_orders_are_seldom_accused(rule_set):
    battles = [fought(duel(rule_set, seed=seed)) for seed in range(3)]
    assert sum(side_of(entry) is not None for battle in battles for entry in battle.history) > 30
    assert sum(len(debrief_of(battle).mistakes) for battle in battles) <= 1


def test_an_order_is_judged_alike_whatever_the_enemy_plotted_and_the_dice_did():
    verdicts = []
    for seed, course in enumerate(({"turn": 20}, {"stance": Stance.FULL_EVASIVE})):
        battle = begun(duel(seed=seed))
        plot(battle, 1, B=course)
        battle.do(Plot(0, (BARE_BOW,)))
        place = len(battle.history) - 1
        (mistake,) = (each for each in debrief_of(fought(battle)).mistakes if each.place == place)
        verdicts.append((mistake.cost, mistake.noise, mistake.comparison.better.order, mistake.comparison.why))
    assert verdicts[0] == verdicts[1]


def test_what_the_enemy_plotted_is_put_down_to_the_guess():
    guesses = []
    for split in (Split(front=10), Split(back=10)):
        battle = begun(duel())
        plot(battle, 0)
        plot(battle, 1, B={"split": split})
        # The enemy is not judged, so that its bare bow is not taken for its error.
        guesses.append(debrief_of(fought(battle), blind=1).steps[1].swing[SwingCause.GUESS])
    assert guesses[1] > guesses[0] + 0.1


def test_a_full_volley_is_no_lapse_but_a_thin_one_is():
    battle = start([ship("A", WARSHIP)], [ship("B", design(hull="3D"), (50, 60))], targeting_chart=False)
    battle.do(GiveTurn(0, Phase.FIRE))
    assert lapses_in(battle.snapshot, 0, Fire(shot(battle, "A", "B", guns=10))) == []
    assert lapses_in(battle.snapshot, 0, Fire(shot(battle, "A", "B", guns=5)))[0].better.shot.guns != 5


def test_destroying_a_ship_that_had_to_be_taken_is_a_mistake():
    frail = ship("Prize", design(hull="1D"), (50, 52), damage={"engines": Level.DESTROYED})
    goals = Objective(Goal.CAPTURE, ("Prize",)), None
    battle = start([ship("A", WARSHIP)], [frail], objectives=goals)
    fire(battle, "A", "Prize", to_hit=6, damage=40)
    end_round(battle)
    assert battle.snapshot.turn.result.winner == 1
    (mistake,) = debrief_of(battle).mistakes
    assert mistake.cost > 0.5


def test_the_deciding_volley_is_the_one_that_did_most_for_the_winner():
    battle = duel("table")
    fire(battle, "B", "A", to_hit=1, damage=24)
    fire(battle, "A", "B", to_hit=10, damage=99)
    place = len(battle.history) - 1
    battle.do(Concede(1))
    found = debrief_of(battle)
    assert found.decider.place == place
    assert found.decider.after > found.decider.before + 0.2


@pytest.mark.parametrize("loser", [0, 1])
def test_a_volley_that_hardly_moved_the_chance_is_not_said_to_have_decided_the_battle(loser):
    battle = duel("table")
    battle.do(GiveTurn(1, Phase.FIRE))
    play(battle, Fire(shot(battle, "B", "A", guns=4)), to_hit=0)
    battle.do(Concede(loser))
    assert debrief_of(battle).decider is None


def test_an_order_that_was_taken_back_is_not_judged():
    battle = start([ship("A", WARSHIP)], [ship("B", WARSHIP, (50, 60))], rounds=3)
    battle.do(GiveTurn(0, Phase.FIRE))
    play(battle, EndTurn())
    kept = debrief_of(fought(Battle(battle.start, 1, battle.history)))
    battle.do(TakeBack(1))
    assert 1 in [each.place for each in kept.mistakes]
    assert 1 not in [each.place for each in debrief_of(fought(battle)).mistakes]
