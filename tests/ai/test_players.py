"""Every level is legal, repeatable and sensible in the corners."""

import pickle
import random
from dataclasses import replace

import pytest

from game.ai.levels import LEVELS
from game.ai.matches import play, play_rounds
from game.ai.players import decide, whim_of
from game.ai.surrender import accepts_draw
from game.battle.battle import Battle
from game.battle.components import Fate
from game.battle.events import Cause, ShipGone, VolleyFired
from game.battle.orders import Advance, Concede, GiveTurn, Move
from game.battle.snapshot import Ending, GroundScore, Phase
from game.rules.damage import Level
from game.rules.geometry import distance
from game.rules.movement import Stance
from game.rules.targeting import Aim
from game.rules.terrain import Terrain, TerrainKind
from game.rules.weapons import Kind
from game.tactics import firepower, gauges, targets, worth
from tests.battle.builder import battery, chart, design, plot, ship, start
from tests.battle.chaos import random_map
from tests.battle.people import person, seats
from tests.benchmarks.fleets import facing_lines

GUNSHIP = design(battery(damage="6D"), space=6, hull="3D", shields="1D")
UNARMED = design(space=6, hull="3D")
MIXED = ["mc80-cruiser", "nebulon-b-frigate", "nebulon-b-frigate", "x-wing"]
every_level = pytest.mark.parametrize("level", LEVELS)


def events(battle, kind):
    return [event for entry in battle.history for event in entry.events if isinstance(event, kind)]


def accidents(battle):
    return [event for event in events(battle, ShipGone) if event.cause in (Cause.EDGE, Cause.PLANET)]


@every_level
def test_it_finishes_random_battles_with_legal_orders(level):
    for seed in range(12):
        assert play(random_map(random.Random(seed)), (level, level), seed).snapshot.turn.result


@every_level
def test_it_repeats_exactly_whatever_it_has_worked_out_before(level):
    spec = replace(facing_lines(MIXED, MIXED, apart=20, set="match"), rounds=3)
    first = play(spec, (level, level), 5)
    for module in (firepower, gauges, targets, worth):
        for cache in [value for value in vars(module).values() if hasattr(value, "cache_clear")]:
            cache.cache_clear()
    for entry in reversed(first.history):
        assert decide(level, pickle.loads(pickle.dumps(entry.before)), whim=whim_of(5)) == entry.order
    assert play(spec, (level, level), 5).snapshot == first.snapshot


@every_level
@pytest.mark.parametrize("heading", [0, 45, 90, 225])
def test_it_does_not_fly_off_a_corner_that_it_is_heading_for(level, heading):
    corner = (8, 8) if heading == 225 else (92, 92)
    spec = chart([ship("A", GUNSHIP, corner, heading, speed=6)], [ship("B", UNARMED, (99, 1))], rounds=6)
    assert not accidents(play(spec, (level, level), 1))


@every_level
def test_it_goes_round_a_planet_to_an_enemy_dead_behind_it(level):
    planet = Terrain(TerrainKind.PLANET, (50, 50), 12)
    fleets = [ship("A", GUNSHIP, (28, 50), 90, speed=6)], [ship("B", GUNSHIP, (72, 50), 270, speed=6)]
    battle = play(chart(*fleets, terrain=[planet], rounds=14), (level, level), 1)
    assert (
        min(distance(*(each.position for each in entry.after.ships)) for entry in battle.history) < 1.5 * planet.radius
    )
    assert not accidents(battle)


@every_level
def test_a_cornered_ship_with_no_guns_stays_on_the_map(level):
    hunter = design(battery(damage="2D", reach="1/2/4"), space=4)
    spec = chart([ship("A", UNARMED, (12, 12), 225, speed=4)], [ship("B", hunter, (22, 22), 225)], (40, 40), 20)
    assert not accidents(play(spec, (level, "cadet"), 1))


@every_level
def test_an_immobile_ship_turns_to_bring_its_guns_to_bear(level):
    hulk = design(battery(guns={"front": 10}, damage="6D"), space=0)
    spec = chart([ship("A", hulk, (50, 50), 0)], [ship("B", design(space=0, hull="2D"), (50, 40))], rounds=8)
    assert events(play(spec, (level, level), 1), VolleyFired)


@every_level
def test_a_battle_in_which_nobody_can_be_hurt_ends_at_once(level):
    battle = play(chart([ship("A", UNARMED)], [ship("B", UNARMED, (60, 60))]), (level, level), 1)
    assert battle.snapshot.turn.result.ending is Ending.STALEMATE
    assert len(battle.history) == 1


def test_it_concedes_a_lost_cause_only_when_it_may():
    beaten = ship("A", UNARMED, damage={"condition": Level.HEAVY}, crew={"command": "1D"})
    battle = Battle(chart([beaten], [ship("B", GUNSHIP, (90, 90), crew={"command": "9D"})]), 1)
    battle.do(Advance())
    assert decide("captain", battle.snapshot, may_concede=True) == Concede(0)
    assert isinstance(decide("captain", battle.snapshot), Move)


def test_it_plays_on_while_it_has_a_reserve_to_come():
    beaten = ship("A", UNARMED, damage={"condition": Level.HEAVY}, crew={"command": "1D"})
    fleet = [beaten, ship("C", GUNSHIP, reserve=True)]
    battle = Battle(chart(fleet, [ship("B", GUNSHIP, (90, 90), crew={"command": "9D"})]), 1)
    battle.do(Advance())
    assert isinstance(decide("captain", battle.snapshot, may_concede=True), Move)


def test_it_plays_on_for_a_draw_while_it_is_not_behind():
    fleets = [ship("A", UNARMED, crew={"command": "1D"})], [ship("B", GUNSHIP, (90, 90), crew={"command": "9D"})]
    battle = Battle(chart(*fleets), 1)
    battle.do(Advance())
    assert isinstance(decide("captain", battle.snapshot, may_concede=True), Move)


def test_the_cadet_closes_steady_and_combines_plain_hull_shots():
    battle = play(facing_lines(["imperial-star-destroyer"], ["mc80-cruiser"] * 3), ("cadet", "cadet"), 1)
    courses = [course for entry in battle.history if isinstance(entry.order, Move) for course in entry.order.courses]
    plans = [event.plan for event in events(battle, VolleyFired)]
    assert {course.stance for course in courses} == {Stance.STEADY}
    assert {(plan.shot.aim, plan.shot.vital) for plan in plans} == {(Aim.HULL, 0)}
    assert all(plan.defence.kind is not Kind.TRACTOR for plan in plans)
    assert any(len(plan.attacks) > 1 for plan in plans)


def test_the_cadet_turns_its_shields_to_the_nearest_enemy():
    station = design(battery(), space=0, shields="2D")
    fleets = [ship("A", station, crew={"command": "1D"})], [ship("B", at=(50, 30), crew={"command": "9D"})]
    battle = Battle(chart(*fleets), 1)
    battle.do(Advance())
    assert decide("cadet", battle.snapshot).courses[0].split.back == 20


def test_so_many_rounds_are_played_and_no_more():
    battle = Battle(chart([ship("A", at=(5, 5))], [ship("B", at=(95, 95))]), 1)
    play_rounds(battle, ("cadet", "captain"), 2)
    assert battle.snapshot.turn.round == 3
    assert battle.snapshot.acting is None
    assert {each.presence.fate for each in battle.snapshot.ships} == {Fate.PRESENT}


def dogfight():
    battle = Battle(facing_lines(["x-wing"] * 2, ["x-wing"] * 2, apart=12, set="match"), 1)
    battle.do(Advance())
    return battle


@every_level
def test_its_plot_is_the_same_whatever_the_enemy_has_plotted(level):
    plots = []
    for turn in (-90, 90):
        battle = dogfight()
        plot(battle, 0, **{"West 1": {"turn": turn}})
        plots.append(decide(level, battle.snapshot))
    assert plots[0] == plots[1] == decide(level, dogfight().snapshot, side=1)


def test_the_admiral_mixes_its_plots():
    battle = Battle(facing_lines(["x-wing"] * 3, ["x-wing"] * 3, apart=16, set="match"), 1)
    play_rounds(battle, ("captain", "captain"), 5)
    plotting = [entry.after for entry in battle.history if len(entry.after.yet_to_plot) == 2]
    plots = [{decide("admiral", snapshot, whim=whim_of(seed)) for seed in range(5)} for snapshot in plotting]
    assert sum(len(each) > 1 for each in plots) >= 3


@every_level
def test_a_named_gunner_takes_a_shot_that_the_crew_could_not(level):
    def order(stations):
        armed = design(battery(guns={"turret": 1}, control="0D", damage="20D"))
        own = ship("A", armed, crew={"gunnery": "1D"}, stations=stations)
        battle = start([own], [ship("B", at=(50, 80))])
        battle.do(GiveTurn(0, Phase.FIRE, command_roll=20))
        return type(decide(level, battle.snapshot)).__name__

    assert order(()) == "EndTurn"
    assert order(seats(person("Kara", "9D"), 0)) == "Fire"


def test_it_refuses_a_draw_only_while_it_is_ahead():
    ahead = dogfight().snapshot._replace(ground_score=GroundScore((60, 0)))
    assert [accepts_draw(ahead, side) for side in (0, 1)] == [False, True]


def test_two_computers_that_are_level_and_have_stopped_firing_agree_to_a_draw():
    feeble = design(battery(kind="missile", guns={"turret": 8}, control="3D", ammo=8), space=5, hull="6D", shields="1D")
    fleets = ([ship(name, feeble, (x, 50), 90, crew={"gunnery": "5D"})] for name, x in (("A", 35), ("B", 65)))
    spec = chart(*fleets)
    turns = [play(spec, ("captain", "captain"), seed).snapshot.turn for seed in range(6)]
    assert Ending.AGREED in {turn.result.ending for turn in turns}
    assert max(turn.round for turn in turns if turn.result.winner is None) < spec.rounds
