"""The quick ways to weigh shots equal the shot model, with terrain, damage, characters and random rules."""

import random
from itertools import product

import numpy as np
import pytest

from game.battle.orders import Refused, refusal
from game.battle.planning import meets_shields, plan_shot
from game.battle.sighting import sight, speed_case
from game.battle.snapshot import opening
from game.rules.geometry import ARCS
from game.rules.odds import outcome_odds
from game.rules.plan import Shot
from game.rules.shields import Split
from game.rules.targeting import Aim
from game.rules.weapons import Kind
from game.tactics.dice_tables import DIFFICULTIES
from game.tactics.firepower import Firepower
from game.tactics.gauges import worth_by_aim
from game.tactics.poses import poses_of, sightings
from game.tactics.stakes import Stakes
from game.tactics.volleys import gauged, share_of
from game.tactics.worth import harm_of_outcome
from tests.battle.chaos import random_map

SNAPSHOTS = [opening(random_map(random.Random(seed))) for seed in range(40)]
SNAPSHOTS += [opening(random_map(random.Random(seed), flak_limit=True)) for seed in range(40, 50)]


def pairs(snapshot):
    return product(snapshot.fleet(0), snapshot.fleet(1))


def seen_between(snapshot, ship, enemy):
    same_scale = np.array([[ship.capital is enemy.capital]])
    return sightings(poses_of([ship]), poses_of([enemy]), same_scale, snapshot.map.terrain, snapshot.rules)


def test_sightings_of_many_poses_are_those_of_each_pair():
    covered = 0
    for snapshot in SNAPSHOTS:
        for ship, enemy in pairs(snapshot):
            exact = sight(ship, enemy, snapshot.map.terrain, speed_case(ship, enemy))
            distance, arc, struck, extra, _ = (array.item() for array in seen_between(snapshot, ship, enemy))
            assert (ARCS[arc], ARCS[struck]) == (exact.arc, exact.struck)
            assert distance == (np.inf if exact.blocked else pytest.approx(exact.distance))
            speed = exact.speed.modifier if exact.speed else 0
            assert extra == speed + (snapshot.rules.cover if exact.covered else 0)
            covered += exact.covered
    assert covered > 10


def test_a_gauge_has_the_exact_worth_of_every_aim_that_it_lists():
    compared, by_characters, beyond_flak = 0, 0, 0
    for snapshot in SNAPSHOTS:
        stakes = Stakes(snapshot)
        for ship, enemy in pairs(snapshot):
            for place, battery in enumerate(ship.ship_class.batteries):
                share, plain = share_of(snapshot, ship, place, enemy), Shot((ship.id,), enemy.id, battery.name)
                if share is None:
                    beyond_flak += refusal(plan_shot, snapshot, plain).rule == "16.8"
                    continue
                gunnery, target = gauged(stakes, [share], enemy).gunnery, stakes.target(enemy)
                # Guns that fire singly are added up by an estimate, and so are the points of counter-battery fire.
                if gunnery.singly or not gunnery.shots:
                    continue
                struck = share.sighting.struck
                shields = enemy.shields_facing(struck) if meets_shields(battery.kind, ship.rules) else 0
                worths = worth_by_aim(gunnery, share.crews, target, shields)[:, min(share.difficulty, DIFFICULTIES - 1)]
                for shot, worth in list(zip(gunnery.shots, worths, strict=True))[::3]:
                    try:
                        odds = outcome_odds(plan_shot(snapshot, plain._replace(aim=shot.aim, vital=shot.vital)))
                    except Refused:
                        continue
                    if shot.aim is not Aim.WEAPONS:
                        exact = sum(p * harm_of_outcome(target.plight, shot.aim, each) for each, p in odds.items())
                        assert worth == pytest.approx(exact, rel=1e-3, abs=1e-4)
                        compared += exact > 0.01
                        by_characters += exact > 0.01 and any(crew.gunner for crew, _ in share.crews)
    assert compared > 50
    assert by_characters and beyond_flak


def test_a_fleets_table_holds_the_gauge_of_each_battery_where_the_ships_are():
    compared = 0
    for snapshot in SNAPSHOTS:
        for ship, enemy in pairs(snapshot):
            batteries = ship.ship_class.batteries
            # The table keeps only a ship's best three batteries.
            if len(batteries) > 3 or ship.frozen or any(each.kind is Kind.TRACTOR for each in batteries):
                continue
            enemy = enemy._replace(shields=enemy.shields._replace(split=Split()))
            stakes = Stakes(snapshot.with_ship(enemy))
            shares = [share_of(stakes.snapshot, ship, place, enemy) for place in range(len(batteries))]
            exact = sum(gauged(stakes, [share], enemy).harm for share in shares if share)
            power = Firepower(stakes, [ship], [enemy])
            places = power.places(seen_between(snapshot, ship, enemy), poses_of([enemy]).speed)
            bare, _ = power.harm(places, np.array([False]))
            assert bare.item() * stakes.points[enemy.id] == pytest.approx(exact, rel=1e-3, abs=0.1)
            compared += exact > 1
    assert compared > 10
