"""The chance of winning."""

import random

import numpy as np
import pytest

from game.ai.coach.chances import estimates, finished
from game.ai.coach.playouts import ending, winners, wishes
from game.ai.coach.playouts.cast import Cast
from game.ai.coach.playouts.from_snapshots import state_of
from game.ai.coach.playouts.state import ENGINES, HULL
from game.ai.coach.position import BattlePosition, in_the_air
from game.battle.battle import Battle
from game.battle.components import Fate, Presence
from game.battle.orders import Concede, Fire, GiveTurn
from game.battle.planning import plan_shot
from game.battle.score import may_strike, toll_percent
from game.battle.snapshot import GroundScore, Phase
from game.battle.victory import result_at_rounds_end
from game.content.specs import Goal, Objective
from game.rules.damage import Level
from game.rules.geometry import Edge
from game.rules.odds import kill_chance
from game.rules.rule_set import MATCH
from tests.ai.coach.fights import WARSHIP, begun, chance_of_winning, duel
from tests.battle.builder import battery, design, edit, pass_until, plot, ship, shot, start
from tests.battle.chaos import legal_order, random_map

RULE_SETS = ["match", "table"]


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_a_mirror_is_even_and_a_second_ship_is_not(rule_set):
    assert chance_of_winning(duel(rule_set).snapshot, 0) == pytest.approx(0.5, abs=0.08)
    pair = [ship(name, WARSHIP, (x, 45), speed=2) for name, x in (("A", 48), ("C", 52))]
    outnumbered = start(pair, [ship("B", WARSHIP, (50, 57), 180, speed=2)], set=rule_set, rounds=12).snapshot
    assert 0.7 < chance_of_winning(outnumbered, 0) < 1
    assert chance_of_winning(outnumbered, 1) == pytest.approx(1 - chance_of_winning(outnumbered, 0))


def test_only_a_finished_battle_is_certain():
    battle = begun(duel())
    battle.do(Concede(0))
    assert (chance_of_winning(battle.snapshot, 0), chance_of_winning(battle.snapshot, 1)) == (0, 1)


def test_a_lead_counts_for_more_as_the_rounds_run_out():
    ahead = duel(rounds=12).snapshot._replace(ground_score=GroundScore((200, 0)))
    late = ahead._replace(turn=ahead.turn._replace(round=12))
    assert chance_of_winning(ahead, 0) + 0.1 < chance_of_winning(late, 0)


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_a_capture_that_meets_the_objective_wins_whatever_has_been_lost(rule_set):
    hulk = ship("Prize", design(hull="2D"), (50, 52), damage={"engines": Level.DESTROYED})
    ours = [ship("A", WARSHIP), ship("Lost", WARSHIP, (10, 10))]
    goals = Objective(Goal.CAPTURE, ("Prize",)), None
    battle = start(ours, [hulk, ship("B", WARSHIP, (5, 95))], objectives=goals, set=rule_set)
    edit(battle, "Lost", Presence(Fate.DESTROYED))
    pass_until(battle, Phase.END)
    assert chance_of_winning(battle.snapshot, 0) > 0.98


@pytest.mark.parametrize(("y", "likely"), [(97, 1), (5, 0)])
def test_a_ship_that_must_escape_is_judged_by_the_way_that_it_has_to_go(y, likely):
    runner, goals = (
        ship("Runner", design(hull="3D"), (50, y), speed=4),
        Objective(Goal.ESCAPE, ("Runner",), edge=Edge.NORTH),
    )
    hunter = ship("B", WARSHIP, (58, y), speed=4)
    snapshot = start([runner], [hunter], objectives=(goals, None), set="match", rounds=20).snapshot
    assert chance_of_winning(snapshot, 0) == pytest.approx(likely, abs=0.15)


def test_ships_that_are_due_count():
    def chance(**third):
        ours = [ship("A", WARSHIP, (50, 30), speed=2), ship("C", WARSHIP, (55, 30), speed=2, **third)]
        return chance_of_winning(start(ours, [ship("B", WARSHIP, (50, 70), 180, speed=2)], rounds=12).snapshot, 0)

    assert chance(arrives=2, announced=True) > chance(reserve=True) + 0.15


def test_a_volley_in_the_air_is_worth_its_exact_odds():
    gunboat, goals = design(battery(damage="7D", guns={"turret": 3})), Objective(Goal.SURVIVE, ("B",))
    battle = start([ship("A", gunboat)], [ship("B", design(hull="2D"), (50, 60))], objectives=(None, goals), rounds=1)
    battle.do(GiveTurn(0, Phase.FIRE))
    order = Fire(shot(battle, "A", "B"))
    kill = kill_chance(plan_shot(battle.snapshot, order.shot))
    (estimate,) = finished(estimates([in_the_air(battle.snapshot, order)]))
    assert 0.2 < kill < 0.8
    # An effect roll may destroy it too.
    assert kill - 0.02 < estimate.won.mean() < kill + 0.06


def test_no_plot_is_read():
    chances = set()
    for turn in (-20, 20):
        battle = begun(duel())
        plot(battle, 1, B={"turn": turn})
        chances.add(chance_of_winning(battle.snapshot, 0))
    assert len(chances) == 1


def test_an_estimate_does_not_depend_on_what_is_played_beside_it():
    early = duel().snapshot
    late = early._replace(turn=early.turn._replace(round=3))
    together = finished(estimates([BattlePosition((late,)), BattlePosition((early,))]))
    assert [each.chance for each in together] == [chance_of_winning(late, 0), chance_of_winning(early, 0)]


@pytest.mark.parametrize("seed", range(16))
def test_the_playouts_read_any_battle_as_the_rules_do(seed):
    rng = random.Random(seed)
    spec = random_map(rng)
    battle = Battle(spec.under(MATCH) if seed % 2 else spec, seed)
    while not (snapshot := battle.snapshot).turn.result and snapshot.turn.round < 6:
        battle.do(legal_order(rng, snapshot))
    snapshot = battle.history[-1].after if battle.history else battle.start
    cast = Cast(snapshot)
    state = state_of(cast, [snapshot])
    assert list(state.crippled(cast)[:, 0]) == [each.crippled for each in snapshot.ships]
    assert list(state.prizes(cast)[:, 0]) == [each.crippled and may_strike(snapshot, each) for each in snapshot.ships]
    if snapshot.rules.running_score:
        assert list(ending.tolls(cast, state)[:, 0]) == [toll_percent(snapshot, each) for each in snapshot.ships]
    last = snapshot._replace(turn=snapshot.turn._replace(round=snapshot.map.rounds, result=None))
    winner = result_at_rounds_end(last).winner
    over, won = winners.results(cast, state, snapshot.map.rounds)
    assert (over[0], won[0]) == (True, 0.5 if winner is None else 1 - winner)
    assert np.isfinite(chance_of_winning(snapshot._replace(turn=snapshot.turn._replace(result=None)), 0))


@pytest.mark.parametrize(("condition", "strikes"), [(Level.LIGHT, True), (Level.HEAVY, False)])
def test_a_ship_that_becomes_a_hulk_in_a_playout_is_no_prize(condition, strikes):
    snapshot = duel().snapshot
    cast = Cast(snapshot)
    state = state_of(cast, [snapshot])
    state.levels[1, HULL], state.levels[1, ENGINES] = condition, Level.SEVERE
    ending._capture(cast, state)
    assert state.present[1, 0] != strikes


def test_a_ship_in_a_playout_neither_fears_nor_chases_one_that_has_gone():
    harmless = design(battery("Popgun", damage="1D"), hull="9D", shields="1D")
    enemies = [ship("Gone", WARSHIP, (50, 57), 180), ship("Left", harmless, (90, 45), 180)]
    battle = start([ship("A", WARSHIP, (50, 45), 0)], enemies, set="match")
    cast = Cast(battle.snapshot)
    cast.appeal[0, 1] = cast.appeal[1, 0] = 8000  # as an objective makes it

    def quarry_and_threat():
        state = state_of(cast, [battle.snapshot])
        chosen = wishes._quarries_and_threats(cast, state, state.x, state.y, state.prizes(cast))
        return [each[0, 0] for each in chosen]

    assert quarry_and_threat() == [1, 1]
    edit(battle, "Gone", Presence(Fate.DESTROYED))
    assert quarry_and_threat() == [2, 2]
