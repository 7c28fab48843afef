"""Planning a capital ship's moves beyond the next."""

from itertools import product

import numpy as np
import pytest

from game.ai import admiral
from game.ai.handling import Handling, handling_of
from game.ai.moving import situation_of
from game.ai.station_keeping import rounds_outside, share_outside
from game.battle.battle import Battle
from game.battle.courses import speeds, turn_limit
from game.rules.movement import Stance
from game.rules.scoring import Ground
from game.tactics.poses import Poses, poses_of
from game.tactics.stakes import Stakes
from tests.battle.builder import battery, design, ship, start
from tests.benchmarks.fleets import mirror

DESTROYER = Handling(turn_limit=30, speed_change=3, least_speed=2, top_speed=6)
GROUND = Ground(position=(0, 0), radius=8, points=60)


def pose(x, y, heading, speed):
    return Poses(*(np.array([each]) for each in (float(x), float(y), heading, speed)))


def duel():
    return Battle(mirror(["imperial-star-destroyer"], apart=8), 1).snapshot


def test_handling_gives_only_moves_that_the_rules_allow():
    destroyer = duel().ships[0]
    ends = handling_of(destroyer).steered(poses_of([destroyer]), np.array([-180.0, 180.0]), np.array([0.0, np.inf]))
    allowed, limit = speeds(destroyer, Stance.STEADY), turn_limit(destroyer, Stance.STEADY)
    assert ends.speed.tolist() == [[allowed[0], allowed[-1]]]
    assert ends.heading.tolist() == [[destroyer.velocity.heading - limit, destroyer.velocity.heading + limit]]


@pytest.mark.parametrize("first", [(0, -4, 90, 2), (0, 5, 0, 6), (6, 3, 45, 2), (0, -20, 0, 3), (9, 0, 180, 4)])
def test_the_rounds_off_the_ground_are_those_of_the_best_of_all_moves(first):
    turns, wanted = np.array(list(product(range(-30, 31, 15), range(2, 7))), float).T
    poses, outside = pose(*first), np.zeros(1)
    for ahead in range(3):
        poses = DESTROYER.steered(poses.each(lambda array: array[..., None]), turns, wanted)
        outside = outside[..., None] + 0.93**ahead * share_outside(poses.apart(0, 0), GROUND.radius)
    assert rounds_outside(DESTROYER, pose(*first), GROUND, 3) == pytest.approx(outside.min(), abs=0.15)


def test_a_ship_that_is_still_on_the_ground_can_already_have_lost_it():
    assert rounds_outside(DESTROYER, pose(0, -4, 90, 2), GROUND, 10) < 0.1
    assert rounds_outside(DESTROYER, pose(0, 6, 0, 2), GROUND, 10) > 4


def test_a_vast_ground_and_a_ship_that_cannot_move_need_no_vast_table():
    vast, station = GROUND._replace(radius=5_000), Handling(0, 0, 0, 0)
    assert rounds_outside(station, pose(10, 0, 0, 0), vast, 1) == 0
    assert rounds_outside(station, pose(6_000, 0, 0, 0), vast, 1) == 1


def test_one_ships_harm_to_another_is_the_same_as_among_all_pairs():
    snapshot = duel()
    exchange = situation_of(Stakes(snapshot), [snapshot.ships[0]], {}, admiral.TEMPERAMENT).us.exchange
    power, their_speeds = exchange.ours.firepower, exchange.theirs.poses.speed
    all_pairs = power.harm(power.places(exchange.seen, their_speeds), power.one_battery[:, None])
    one = power.harm_of_one(0, 0, exchange.seen, their_speeds[:, :, None, None])
    assert one[0].max() > one[1].max() > 0
    assert np.allclose(one, power.stakes[0] * np.array(all_pairs))


def test_it_sees_that_a_safe_move_now_leaves_no_way_out_of_the_guns_next_round():
    fort = design(battery(guns={"turret": 20}, control="6D", damage="12D", reach="3/4/5"), space=0, hull="4D")
    raider = design(battery(guns={"turret": 4}, damage="9D", reach="3/4/5"), space=6, maneuver="0D", hull="4D")
    snapshot = start([ship("Raider", raider, (50, 37), 0, speed=6)], [ship("Fort", fort, (50, 50))]).snapshot

    def gain_by_rushing(foresight):
        temperament = admiral.TEMPERAMENT._replace(foresight=foresight)
        situation = situation_of(Stakes(snapshot), [snapshot.ships[0]], {}, temperament)
        flights = [(path.turn, path.speed) for path in situation.ours.paths[0]]
        worth = situation.us.errands.each[0].worth
        return worth[flights.index((0, 6))] - worth[flights.index((0, 3))]

    assert gain_by_rushing(foresight=False) > 0 > gain_by_rushing(foresight=True)
