"""Fleets, prices, missions, and the computer's buying and deploying."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from game.ai.players import courses as courses_of
from game.battle.battle import Battle
from game.battle.components import Fate, Presence
from game.battle.snapshot import opening
from game.battle.survivors import ammo_left, carried_over
from game.battle.value import class_value
from game.content import library
from game.content.errors import BadInput
from game.content.maps.reader import parse_map
from game.content.spec_tables import map_tables
from game.muster.buying import buy_fleet
from game.muster.deploying import ELBOW_ROOM, battle_map, deployed
from game.muster.estimate import is_stand_off
from game.muster.fleets import (
    MOST_CAPITAL_SHIPS,
    MOST_STARFIGHTERS,
    Fleet,
    Grade,
    enlisted,
    grouped,
    new_ship,
    why_too_many,
)
from game.muster.lots import draw_lots, lots_in, price_as_groups, warships
from game.muster.missions import BUDGETS, FLIGHT_BUDGET, LEAST_BUDGET, MOST_BUDGET, TERMS, Mission, lay_out
from game.muster.mustering import Mustering, MusterStep
from game.muster.prices import GUNNERY_DIE_PERCENT, Purse, fleet_price, price, prices_in
from game.muster.weakness import weaknesses
from game.rules.geometry import distance
from game.rules.scale import Scale

NOBODY = (Fleet(""), Fleet(""))


def fleet_of(*class_ids, side=0, grade=Grade.REGULAR):
    fleet = Fleet("")
    for class_id in class_ids:
        fleet = enlisted(fleet, side, library.ship_class(class_id), grade)
    return fleet


def test_a_ship_costs_its_value_and_a_share_more_for_each_die_of_gunnery():
    (regular,), (crack,) = fleet_of("mc80-cruiser").ships, fleet_of("mc80-cruiser", grade=Grade.CRACK).ships
    value = class_value(regular.ship_class)
    assert price(regular) == value
    assert price(crack) == round(value * (1 + 2 * GUNNERY_DIE_PERCENT / 100))
    assert crack.crew.gunnery.dice == regular.crew.gunnery.dice + 2


def ships_worth(*values_and_groups, class_id="dreadnaught"):
    ship_class = library.ship_class(class_id)
    return [new_ship(replace(ship_class, value=value), "", group=group) for value, group in values_and_groups]


def test_capital_ships_outside_the_dearest_group_cost_half_rounded_up():
    assert prices_in(ships_worth((101, "Van"), (60, "Line"), (60, "Line"), (1, ""))) == [51, 60, 60, 1]
    assert prices_in(ships_worth((130, "Van"), (60, "Line"), (60, "Line"))) == [130, 30, 30]
    assert fleet_price([]) == 0


def test_ships_with_no_group_are_not_one_body():
    assert prices_in(ships_worth((100, ""), (100, ""), (100, ""))) == [100, 50, 50]


def test_starfighters_cost_their_full_price_and_are_never_the_main_body():
    flight = ships_worth((90, "Red"), (90, "Red"), class_id="x-wing")
    assert prices_in([*flight, *ships_worth((40, "Line"))]) == [90, 90, 40]


def test_unlike_classes_that_share_a_group_pay_in_full():
    mixed = fleet_of("dreadnaught", "dreadnaught", "carrack-cruiser").ships
    together = [replace(ship, group="Line") for ship in mixed]
    assert fleet_price(mixed) < fleet_price(together) == sum(map(price, mixed))


@pytest.mark.parametrize("own", [("dreadnaught",), ("corellian-corvette", "strike-cruiser", "x-wing")])
def test_the_computer_counts_on_the_price_of_support_when_it_fills_a_fleet(own):
    fleets = [buy_fleet(fleet_of(*own), 0, [Purse(900)], random.Random(seed)) for seed in range(12)]
    assert all(810 <= fleet_price(fleet.ships) <= 900 for fleet in fleets)
    assert any(sum(map(price, fleet.ships)) > 900 for fleet in fleets)


def test_like_ships_are_grouped_and_all_are_named():
    fleet = fleet_of("dreadnaught", "x-wing", "dreadnaught", "x-wing", "carrack-cruiser")
    assert [[ship.name for ship in group] for group in fleet.groups] == [
        ["Edict", "Verdict"],
        ["Sabre 1", "Sabre 2"],
        ["Tribune"],
    ]
    scattered = fleet._replace(ships=tuple(replace(ship, group="") for ship in fleet.ships))
    assert [len(group) for group in grouped(scattered, 0).groups] == [2, 2, 1]


@pytest.mark.parametrize("budget", [LEAST_BUDGET, *BUDGETS.values(), MOST_BUDGET])
def test_the_computer_spends_nearly_all_of_a_budget_and_no_more(budget):
    for seed in range(6):
        fleet = buy_fleet(Fleet(""), 0, [Purse(budget)], random.Random(seed))
        assert 0.9 * budget <= fleet_price(fleet.ships) <= budget
        assert why_too_many(fleet) is None


def test_the_computer_fills_a_fleet_without_touching_what_it_has():
    own = fleet_of("dreadnaught")
    filled = buy_fleet(own, 0, [Purse(600)], random.Random(1))
    assert filled.ships[0] == own.ships[0] and 540 <= fleet_price(filled.ships) <= 600
    assert buy_fleet(own, 0, [Purse(100)], random.Random(1)) == own
    assert buy_fleet(own, 0, [Purse(160)], random.Random(1)) == own  # enough for a line, but already overspent


def with_fleets(first, second, mission=Mission.HOLD, budget=800):
    return Mustering(lay_out(mission, budget, 1), (True, True), (first, second), 1)


def test_where_there_is_an_outpost_neither_scale_is_bought_from_the_others_budget():
    wing, line = fleet_of(*["x-wing"] * 5), fleet_of(*["dreadnaught"] * 5)
    mustering = with_fleets(wing, line)
    assert mustering.obstacle(0) == f"The fleet is {5 * 18 - FLIGHT_BUDGET} over the budget for starfighters."
    assert mustering.obstacle(1) == "The fleet is 25 over the budget for capital ships."
    both = fleet_of(*["victory-star-destroyer"] * 2, *["x-wing"] * 4)
    assert fleet_price(both.ships) > 800 and with_fleets(both, both).obstacle(0) is None


@pytest.mark.parametrize(("mission", "budget"), [(Mission.RAID, 200), (Mission.HOLD, 199)])
def test_with_no_outpost_one_budget_pays_for_both_scales(mission, budget):
    mustering = with_fleets(Fleet(""), fleet_of("corellian-corvette", *["x-wing"] * 9), mission, budget)
    assert mustering.obstacle(1) is None
    mustering.fleets[1] = fleet_of("corellian-corvette", *["x-wing"] * 10)
    assert mustering.obstacle(1) == f"The fleet is {210 - budget} over the budget."


@pytest.mark.parametrize("budget", [300, 800, 3000, MOST_BUDGET])
def test_the_computer_fills_both_budgets(budget):
    for seed in range(4):
        mustering = Mustering(lay_out(Mission.HOLD, budget, seed), (False, False), NOBODY, seed)
        assert why_too_many(mustering.fleets[0]) is None
        for purse in mustering.field.purses(0):
            assert 0 <= purse.left(mustering.fleets[0].ships) <= purse.budget / 10


def test_the_computers_blind_purchases_make_a_fight_of_it():
    def line(seed):
        return lots_in(buy_fleet(Fleet(""), 0, [Purse(800)], random.Random(seed)), Scale.CAPITAL)

    def stand_offs(lines):
        return sum(is_stand_off(*pair) for pair in combinations(lines, 2))

    lines = [line(seed) for seed in range(8)]
    capitals = warships(scale=Scale.CAPITAL)
    at_random = [draw_lots(capitals, 800, random.Random(seed), (2, 8), price_as_groups, 92) for seed in range(8)]
    assert 5 * stand_offs(lines) < stand_offs(at_random)
    assert len({frozenset(each) for each in lines}) >= 4


def test_lines_that_can_hurt_each_other_only_in_one_body_are_warned_of_a_stand_off():
    def warning(ships):
        line = fleet_of(*["dreadnaught"] * ships, grade=Grade.VETERAN)
        mustering = with_fleets(line, line, budget=3000)
        mustering.open_lists()
        return mustering.warning()

    assert "hardly scratch" in warning(3)
    assert warning(6) == ""


@pytest.mark.parametrize("mission", Mission)
@pytest.mark.parametrize("attacker", [0, 1])
def test_the_largest_fleets_deploy_in_their_zones_and_make_a_sound_map(mission, attacker):
    field, rng = lay_out(mission, 600, 3, attacker), random.Random(1)
    full = fleet_of(*["corellian-corvette"] * MOST_CAPITAL_SHIPS, *["a-wing"] * MOST_STARFIGHTERS)
    fleets = [deployed(field, side, full, rng) for side in (0, 1)]
    for zone, fleet in zip(field.zones, fleets, strict=True):
        assert all(zone.nearest_point(ship.position) == ship.position for ship in fleet.ships)
    spec = battle_map(field, fleets)
    places = [ship.position for side in spec.sides for ship in side.ships]
    assert min(distance(*pair) for pair in combinations(places, 2)) >= ELBOW_ROOM
    assert parse_map(map_tables(spec), spec.id) == spec
    assert spec.sides[field.attacker].name == TERMS[mission].roles[0]


def test_damage_and_ammunition_go_from_one_battle_to_the_next():
    field, rng = lay_out(Mission.HOLD, 60, 1), random.Random(1)
    (fresh,) = fleet_of("x-wing").ships
    worn = replace(fresh, ammo=(("Proton Torpedo", 2),), damage=fresh.damage._replace(moves_lost=1))
    spec = battle_map(field, [deployed(field, side, Fleet("", (worn,)), rng) for side in (0, 1)])
    ship = opening(parse_map(map_tables(spec))).ships[0]
    assert (ammo_left(ship), carried_over(ship).damage) == (worn.ammo, worn.damage)
    tables = map_tables(spec)
    tables["sides"][0]["ships"][0]["ammo"] = {"proton torpedo": 7, "Laser Cannon": 1}
    with pytest.raises(BadInput, match=r"(?s)proton torpedo.*6.*never runs out"):
        parse_map(tables)


def test_two_people_buy_unseen_and_the_first_side_deploys_last():
    fleets = fleet_of("tie-fighter"), fleet_of("imperial-star-destroyer", side=1)
    mustering = Mustering(lay_out(Mission.HOLD, 3000, 1), (True, True), fleets, 1)
    assert mustering.steps == [MusterStep(0, False), MusterStep(1, False), MusterStep(1, True), MusterStep(0, True)]
    assert (mustering.enemy_of(0), mustering.warning()) == (None, "")
    mustering.open_lists()
    assert mustering.warning().startswith("West cannot hurt East")
    mustering.fleets[1] = mustering.drawn_up(1)
    assert [(ship.position, ship.heading) for ship in mustering.enemy_of(0).ships] == [((0, 0), 0)]


def test_a_fleet_that_has_only_long_shots_is_warned_where_the_rules_bar_them():
    field, rng = lay_out(Mission.HOLD, 300, 1), random.Random(1)

    def warning(*enemies, least_chance=20):
        fleets = fleet_of("corellian-corvette"), fleet_of(*enemies, side=1)
        spec = battle_map(field, [deployed(field, side, fleets[side], rng) for side in (0, 1)])
        return weaknesses(spec.under(spec.rules._replace(least_chance=least_chance)))[0]

    assert warning("dreadnaught") == "West cannot hurt East: no volley would have the 20% chance that it needs."
    assert warning("dreadnaught", "gr-75-transport").startswith("West cannot hurt the Dreadnaught Heavy Cruiser: no")
    assert "cannot" not in warning("dreadnaught", least_chance=0)
    assert warning("gr-75-transport") == ""


def test_the_computers_deployment_does_not_depend_on_the_persons():
    def computers_ships(position):
        mustering = Mustering(lay_out(Mission.RAID, 600, 1), (True, False), (fleet_of("dreadnaught"), Fleet("")), 5)
        mustering.open_lists()
        mustering.fleets[0] = Fleet("", (replace(mustering.fleets[0].ships[0], position=position),))
        return mustering.battle().sides[1].ships

    assert computers_ships((25, 20)) == computers_ships((30, 50))


def test_flights_face_the_outpost_and_a_hangar_keeps_its_own():
    field = lay_out(Mission.HOLD, 600, 1)
    carrier, out, inside = fleet_of("nebulon-b-frigate", "x-wing", "y-wing").ships
    fleet = deployed(field, 0, Fleet("", (carrier, out, replace(inside, aboard=carrier.name))), random.Random(1))
    assert distance(fleet.ships[1].position, field.outpost.position) < 20
    assert distance(fleet.ships[0].position, field.chart.ground[0].position) < 20
    assert opening(battle_map(field, (fleet, Fleet("")))).ships[2].presence.fate is Fate.ABOARD
    assert fleet.ships_of(Scale.STARFIGHTER) == 2


def test_a_convoy_runs_on_when_one_of_it_is_lost():
    snapshot = Battle(Mustering(lay_out(Mission.CONVOY, 600, 1), (False, False), NOBODY, 1).battle(), 1).snapshot
    *others, lost = snapshot.ships
    snapshot = snapshot._replace(ships=(*others, lost._replace(presence=Presence(Fate.DESTROYED))))
    courses = courses_of("captain", snapshot, others[-2:])
    assert all(course.speed > others[-1].velocity.speed and abs(course.turn) < 20 for course in courses)
