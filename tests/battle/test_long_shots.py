"""Long shots (16.7): what the door refuses, and that every aid and computer player agrees with it."""

import random
from itertools import product

import pytest

from game.ai.levels import LEVELS
from game.ai.players import decide
from game.battle.components import Helm, Velocity
from game.battle.history import Entry
from game.battle.long_shots import chance_of_any_effect, is_long_shot
from game.battle.orders import EndTurn, Fire, GiveTurn, Refused, refusal
from game.battle.planning import plan_shot
from game.battle.skills import dodge_totals
from game.battle.snapshot import Phase, opening
from game.content.specs import Role, Station
from game.explain.harmless_shots import what_would_work
from game.explain.laboratory.aim_table import aim_table
from game.explain.laboratory.trials import roll_once
from game.explain.words import percent
from game.rules.damage import Level
from game.rules.dice import Dice
from game.rules.distributions import chance
from game.rules.movement import Stance
from game.rules.odds import shown_percent
from game.rules.scale import Scale
from game.rules.targeting import Aim
from game.tactics.best_shots import best_aim, best_shot
from game.tactics.forecast import forecast_of, forecast_where_allowed
from game.tactics.prospects import salvo
from game.tactics.stakes import Stakes
from game.tactics.volleys import gauged, share_of
from tests.battle.builder import battery, design, edit, play, ship, shot, start
from tests.battle.chaos import random_map
from tests.play.sittings import orders, sit

FRAIL = design(hull="1D")
CHARACTER = (Station(Role.GUN, "Dex", Dice(2), "Gun", 0),)


def to_fire(guns=1, gap=10, stations=(), kind="beam", ammo=None, **keys):
    """Any hit does something, and each gun rolls 2D: it hits 1 time in 6 at a gap of 10, and never at 20."""
    armed = design(battery(kind=kind, guns={"turret": guns}, control="0D", damage="30D", ammo=ammo))
    own = ship("A", armed, crew={"gunnery": "2D"}, stations=stations)
    battle = start([own], [ship("B", FRAIL, (50, 50 + gap))], **{"least_chance": 20} | keys)
    battle.do(GiveTurn(0, Phase.FIRE, command_roll=20))
    return battle


def reply(battle, **more):
    return battle.submit(Fire(shot(battle, "A", "B", **more)))


def test_a_long_shot_is_refused_with_its_chance_and_changes_nothing():
    battle = to_fire()
    before, refused = battle.snapshot, reply(battle)
    assert refused.reason == "This is a long shot: its chance of any effect is 17%, and a volley needs 20%."
    assert refused.rule == "16.7"
    assert battle.snapshot is before and len(battle.history) == 1


@pytest.mark.parametrize(("least", "fired"), [(0, True), (16, True), (17, True), (18, False), (100, False)])
def test_the_chance_is_judged_as_it_is_shown(least, fired):
    battle = to_fire(least_chance=least)
    assert chance_of_any_effect(battle.snapshot, plan_shot(battle.snapshot, shot(battle, "A", "B"))) < 0.17
    assert isinstance(reply(battle), Entry) == fired


def test_the_figure_that_is_judged_is_the_one_that_is_printed():
    for each in range(100, 9901):
        assert percent(each / 10_000, 0) in (f"{shown_percent(each / 10_000)}%", ">99%")


def test_a_volley_is_judged_with_the_guns_that_it_has():
    battle = to_fire(guns=3)
    assert isinstance(reply(battle, guns=1), Refused)
    play(battle, Fire(shot(battle, "A", "B", guns=2)), to_hit=0)
    assert reply(battle).rule == "16.7"


@pytest.mark.parametrize("more", [{}, {"kind": "missile", "ammo": 3}])
def test_guns_that_fire_singly_are_judged_together_to_the_last(more):
    battle = to_fire(guns=3, damage="book", **more)
    for _ in range(3):
        assert best_shot(battle.snapshot, battle.snapshot.ships[0]).worth_taking
        assert isinstance(decide("captain", battle.snapshot), Fire)
        play(battle, Fire(shot(battle, "A", "B")), to_hit=0)
    assert "battery’s chance of any effect is 42%" in reply(to_fire(guns=3, damage="book", least_chance=43)).reason


def test_a_launcher_with_no_missile_adds_nothing_to_its_battery():
    assert reply(to_fire(guns=3, damage="book", kind="missile", ammo=1)).rule == "16.7"


@pytest.mark.parametrize("damage", ["points", "book"])
def test_a_characters_gun_is_never_a_long_shot(damage):
    battle = to_fire(stations=CHARACTER, damage=damage)
    assert best_shot(battle.snapshot, battle.snapshot.ships[0]).worth_taking
    assert isinstance(decide("captain", battle.snapshot), Fire)
    assert isinstance(reply(battle), Entry)


def test_a_character_who_has_fired_excuses_no_other_volley():
    battle = to_fire(guns=2, stations=CHARACTER)
    play(battle, Fire(shot(battle, "A", "B", gunner="Dex")), to_hit=0)
    assert reply(battle).rule == "16.7"


@pytest.mark.parametrize("level", LEVELS)
def test_the_computer_holds_a_long_shot_and_takes_a_fair_one(level):
    assert decide(level, to_fire().snapshot) == EndTurn()
    assert isinstance(decide(level, to_fire(least_chance=17).snapshot), Fire)


def test_no_aid_offers_a_long_shot_and_the_hint_says_what_would_work():
    battle = to_fire()
    snapshot, own = battle.snapshot, battle.snapshot.ships[0]
    assert salvo(snapshot, [snapshot.acting]) == []
    assert aim_table(snapshot, shot(battle, "A", "B")).best is None
    assert what_would_work(snapshot, own) == (
        "The best shot of A has a chance of 17%, and a volley needs 20%. To hurt B, close to under 3."
    )


def test_the_laboratory_rolls_a_long_shot():
    battle = to_fire()
    assert roll_once(battle.snapshot, shot(battle, "A", "B"), 1).fired.plan.guns == 1


@pytest.mark.parametrize(("hidden_side", "fired"), [(1, 1), (0, 0), (None, 0)])
def test_only_a_shot_at_a_hidden_side_is_taken_at_any_odds(hidden_side, fired):
    battle = to_fire()
    order = Fire(shot(battle, "A", "B"), at_any_odds=not fired)
    sitting = sit(battle, players=("human", "human"), hidden_side=hidden_side, referee=True)
    sitting.give(order)
    assert len(orders(sitting, Fire)) == fired


@pytest.mark.parametrize("player", ["human", "captain"])
def test_a_long_shot_at_a_hidden_side_is_offered_and_the_computer_may_take_it(player):
    sitting = sit(to_fire(), players=(player, "human"), hidden_side=1)
    if player == "human":
        sitting.give(sitting.persons_turn.prospects.opening().order)
    assert orders(sitting, Fire)


def test_a_turn_with_only_long_shots_is_skipped():
    assert orders(sit(to_fire(), players=("human", "human")), EndTurn)
    assert not orders(sit(to_fire(guns=2), players=("human", "human")), EndTurn)


def test_a_forecast_counts_only_the_dodges_that_leave_a_shot():
    battle = to_fire(guns=2, gap=2, relative_speed=False)
    edit(battle, "B", Helm(Stance.EVASIVE), Velocity(0, 1))
    snapshot, aimed = battle.snapshot, shot(battle, "A", "B")
    dodges = dodge_totals(snapshot.ships[1], Scale.CAPITAL)
    cases = [(weight, 1 - (1 - chance(Dice(2), max(5, total))) ** 2) for total, weight in dodges]
    allowed = forecast_where_allowed(snapshot, aimed)
    assert allowed.chance == pytest.approx(sum(weight * each for weight, each in cases if each >= 0.2))
    assert 0 < allowed.chance < forecast_of(snapshot, aimed).chance and allowed.long_shot is None


def test_a_forecast_of_a_shot_that_is_always_too_long_has_no_chance():
    battle = to_fire()
    forecast = forecast_where_allowed(battle.snapshot, shot(battle, "A", "B"))
    assert (forecast.chance, forecast.long_shot) == (0, pytest.approx(1 / 6))


def test_the_gauges_bar_what_the_door_bars():
    barred = 0
    for seed in range(25):
        snapshot = opening(random_map(random.Random(seed), set="match", least_chance=40))
        for own, enemy in product(snapshot.fleet(0), snapshot.fleet(1)):
            for share in filter(None, (share_of(snapshot, own, place, enemy) for place in range(len(own.batteries)))):
                volley = gauged(Stakes(snapshot), [share], enemy)
                aims = [each._replace(attackers=(own.id,), target=enemy.id) for each in volley.gunnery.shots]
                plans = [plan_shot(snapshot, each) for each in aims if not refusal(plan_shot, snapshot, each)]
                if not plans or plans[0].shot.aim is not Aim.HULL:
                    continue
                none_allowed = all(is_long_shot(snapshot, plan) for plan in plans)
                assert best_aim(snapshot, plans[0].shot).long_shot == none_allowed
                assert not (none_allowed and volley.harm)
                barred += none_allowed
    assert barred > 10


def test_the_best_aim_gives_way_to_one_that_is_allowed():
    limping = ship("B", design(battery(), hull="2D"), (50, 60), damage={"engines": Level.HEAVY})

    def best_under(least):
        own = ship("A", design(battery(guns={"turret": 1}, control="2D", damage="7D")))
        battle = start([own], [limping], set="match", least_chance=least)
        return best_aim(battle.snapshot, shot(battle, "A", "B"))

    free = best_under(0)
    bound = best_under(shown_percent(free.chance) + 1)
    assert bound.worth_taking and bound.chance > free.chance and bound.harm < free.harm
