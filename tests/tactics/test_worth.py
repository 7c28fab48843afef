"""The judgement that ranks shots and prices ships."""

from dataclasses import replace

from game.battle.components import Fate, Presence
from game.battle.objectives import live_objective
from game.battle.value import class_value
from game.content import library
from game.content.specs import Goal, Objective
from game.rules.damage import Level, Outcome
from game.rules.targeting import Aim
from game.tactics.best_shots import best_shot
from game.tactics.stakes import Stakes
from game.tactics.worth import harm_of_outcome
from tests.battle.builder import battery, design, edit, ship, start


def harm(outcome, objective=None, aim=Aim.HULL, rules="table", **target):
    snapshot = start([ship("A")], [ship("B", at=(50, 55), **target)], objectives=(objective, None), set=rules).snapshot
    return harm_of_outcome(Stakes(snapshot).target(snapshot.ships[1]).plight, aim, outcome)


def test_worse_results_cost_more_and_a_kill_costs_the_ship():
    harms = [harm(Outcome[name]) for name in ("NONE", "SHIELDS", "LIGHT", "HEAVY", "SEVERE", "DESTROYED")]
    assert harms == sorted(set(harms))
    assert harms[0] == 0
    assert harms[-1] > 1


def test_crippling_a_ship_is_worth_more_than_killing_it_only_where_it_would_strike():
    assert harm(Outcome.SEVERE, aim=Aim.ENGINES, rules="match") > harm(Outcome.DESTROYED, rules="match")
    assert harm(Outcome.SEVERE, aim=Aim.ENGINES) < harm(Outcome.DESTROYED)


def test_the_result_that_freezes_a_ship_is_worth_most():
    assert harm(Outcome.ION_1, damage={"ionized": 2}) > harm(Outcome.ION_2) > harm(Outcome.ION_2, damage={"ionized": 3})


def test_the_best_shot_at_a_prize_spares_its_hull():
    prize = Objective(Goal.CAPTURE, ("B",))
    fleets = [ship("A", design(battery(damage="12D")), crew={"gunnery": "6D"})], [ship("B", at=(50, 55))]
    snapshot = start(*fleets, objectives=(prize, None)).snapshot
    assert harm(Outcome.DESTROYED, prize) < 0
    assert best_shot(snapshot, snapshot.ships[0]).plan.shot.aim is Aim.ENGINES


def test_an_escape_is_given_up_once_one_of_its_ships_is_lost():
    battle = start([ship("A"), ship("C")], [ship("B")], objectives=(Objective(Goal.ESCAPE, ("A", "C")), None))
    assert live_objective(battle.snapshot, 0)
    edit(battle, "C", Presence(Fate.DESTROYED))
    assert live_objective(battle.snapshot, 0) is None


def test_values_rank_the_fleet_as_matches_do():
    ranked = ["tie-fighter", "x-wing", "nebulon-b-frigate", "strike-cruiser", "mc80-cruiser", "imperial-star-destroyer"]
    values = [class_value(library.ship_class(class_id)) for class_id in ranked]
    assert values == sorted(set(values))
    assert class_value(replace(library.ship_class("x-wing"), value=77)) == 77
    assert class_value(design(hull="1D")) >= 1


def test_freezing_a_ship_is_a_step_toward_disabling_it():
    disable = Objective(Goal.DISABLE, ("B",), system=Aim.ENGINES, level=Level.SEVERE)
    nearly_frozen = {"damage": {"ionized": 2}}
    assert harm(Outcome.ION_1, disable, **nearly_frozen) > harm(Outcome.ION_1, **nearly_frozen) + 1
