"""Advice, and its reasons."""

import random
from dataclasses import replace

import pytest

from game.ai.coach.advice import advise
from game.ai.coach.course_words import difference_words
from game.ai.coach.weighing import Weighing, WorthPart
from game.ai.players import decide
from game.battle.battle import Battle
from game.battle.orders import EditShip, EndTurn, GiveTurn, Move, Plot
from game.battle.planning import plan_shot
from game.battle.snapshot import Phase, whole_sides
from game.content.specs import Goal, Objective
from game.explain.words import percent
from game.rules.damage import Level
from game.rules.geometry import Edge
from game.rules.movement import Stance
from game.rules.odds import chance_of_effect, outcome_odds
from game.rules.rule_set import MATCH
from game.rules.scoring import Ground
from game.rules.shields import Split
from game.rules.targeting import Aim
from tests.ai.coach.fights import BARE_BOW, CREW, WARSHIP, begun, duel
from tests.battle.builder import battery, chart, design, plot, ship, start
from tests.battle.chaos import legal_order, random_map

HULK = design(hull="3D", shields="2D")
UNHARMABLE = design(battery(), hull="6D")


def advice_for(battle, side=0):
    snapshot = battle.snapshot
    return advise(snapshot, whole_sides(snapshot)[side] if snapshot.yet_to_plot else snapshot.acting)


def to_fire(*enemies, **more):
    battle = start([ship("A", WARSHIP)], enemies, **more)
    battle.do(GiveTurn(0, Phase.FIRE))
    return battle


def test_advice_is_the_same_whatever_the_enemy_has_plotted():
    unplotted = advice_for(begun(duel()))
    for course in ({"turn": 20}, {"turn": -20, "stance": Stance.FULL_EVASIVE}, {"split": Split(back=10)}):
        battle = begun(duel())
        plot(battle, 1, B=course)
        assert advice_for(battle) == unplotted
    assert isinstance(unplotted.order, Plot)


def test_each_ship_is_given_its_own_reason():
    runner = ship("Runner", HULK, (10, 80), 90, speed=3)
    goals = Objective(Goal.ESCAPE, ("Runner",), edge=Edge.NORTH), None
    exposed = ship(
        "A", design(battery(), space=0, maneuver="0D", shields="2D"), (80, 20), 0, shields={"back": 20}, crew=CREW
    )
    enemy = ship("B", design(battery(damage="8D", reach="3-15/20/25"), space=0, maneuver="0D"), (80, 30), 180)
    battle = begun(start([exposed, runner], [enemy], objectives=goals, set="match"))
    reasons = {battle.snapshot.ships[each.ship].name: each.why for each in advice_for(battle).counsels}
    assert "north edge, which is your objective" in reasons["Runner"]
    assert "bare to B" in reasons["A"]


def test_a_ship_is_sent_to_ground_for_its_score():
    ours, theirs = ship("A", WARSHIP, (100, 20), 90, speed=4), ship("B", UNHARMABLE, (100, 180), 0, speed=4)
    (counsel,) = advice_for(begun(start([ours], [theirs], size=(200, 200), rounds=30, set="match"))).counsels
    assert "left" in counsel.what
    assert "makes for the middle" in counsel.why


def test_a_turn_that_only_keeps_a_ship_on_the_ground_is_not_put_down_to_its_guns():
    ours, theirs = ship("A", WARSHIP, (100, 96), 90, speed=3), ship("B", UNHARMABLE, (100, 390), 0, speed=2)
    spec = chart([ours], [theirs], size=(400, 400), set="match")
    battle = Battle(replace(spec, ground=(Ground((100, 100), 9, 60, "The dock"),)), seed=1)
    (counsel,) = advice_for(begun(battle)).counsels
    assert "left" in counsel.what
    assert (
        counsel.why == "It is better placed, over the next rounds, to stay in the dock, which scores 60 points a round."
    )


def test_the_parts_of_a_course_add_up_and_set_later_fire_apart_from_the_ground():
    snapshot = begun(duel()).snapshot
    courses = [BARE_BOW._replace(turn=turn) for turn in (0, 15)]
    weighing = Weighing(snapshot, courses[:1], courses[1:])
    straight, turning = map(weighing.parts, courses)
    assert sum(turning.values()) == pytest.approx(weighing.worth(courses[1]))
    assert straight[WorthPart.LATER_FIRE] != turning[WorthPart.LATER_FIRE]
    assert turning[WorthPart.LATER_GROUND] < 0 == turning[WorthPart.ARRIVALS]


def test_a_damaged_ship_is_told_why_it_plots_a_jump():
    jumper = ship("A", design(battery(), hyperdrive=True), speed=2)
    battle = begun(start([jumper], [ship("B", WARSHIP, (50, 62), 180, speed=2)], set="match"))
    assert "jump" not in advice_for(battle).counsels[0].why
    battle.do(EditShip(0, (battle.snapshot.ships[0].damage.with_level(Aim.HULL, Level.HEAVY),)))
    (counsel,) = advice_for(battle).counsels
    assert "plotting a jump" in counsel.what and "only a way out" in counsel.why


def test_a_difference_leaves_out_a_speed_that_is_the_same():
    assert difference_words(duel().snapshot, BARE_BOW._replace(turn=15), BARE_BOW) == "15° right, not straight on"


def test_a_move_is_advised_where_groups_move_in_turn():
    battle = begun(duel("table"))
    order, (counsel,) = advice_for(battle)
    assert isinstance(order, Move)
    assert counsel.ship == order.courses[0].ship == battle.snapshot.acting.ships[0]


def test_a_volley_has_its_exact_chance_and_the_reason_for_its_target():
    battle = to_fire(ship("Guarded", HULK, (50, 60), 180), ship("Open", HULK, (60, 50), 90))
    order, (counsel,) = advice_for(battle)
    assert order == decide("admiral", battle.snapshot)
    assert percent(chance_of_effect(outcome_odds(plan_shot(battle.snapshot, order.shot))), 0) in counsel.what
    assert counsel.why.startswith("The back arc of Open is bare, and Guarded has shields in the way.")


def test_fire_is_held_for_the_sake_of_a_prize():
    frail = ship("Prize", design(hull="1D"), (50, 60))
    battle = to_fire(frail, objectives=(Objective(Goal.CAPTURE, ("Prize",)), None), targeting_chart=False)
    order, (counsel,) = advice_for(battle)
    assert order == EndTurn()
    assert "might destroy Prize" in counsel.why


@pytest.mark.parametrize("seed", range(10))
def test_advice_is_always_legal_and_has_a_reason(seed):
    rng = random.Random(seed)
    spec = random_map(rng)
    battle = Battle(spec.under(MATCH) if seed % 2 else spec, seed)
    while not (snapshot := battle.snapshot).turn.result and snapshot.turn.round < 3:
        if snapshot.acting:
            advice = advise(snapshot, snapshot.acting)
            assert all(counsel.what.endswith(".") and counsel.why.endswith(".") for counsel in advice.counsels)
            assert Battle(snapshot, seed).do(advice.order)
        battle.do(legal_order(rng, snapshot))
