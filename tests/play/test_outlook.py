"""The worst that the enemy can reach, against a search of every course and shot by the rules themselves."""

import random
from contextlib import suppress
from itertools import product

import pytest

from game.battle.battle import Battle
from game.battle.components import Helm
from game.battle.course import Course
from game.battle.courses import every_course, flown_into, leaves_map
from game.battle.orders import Refused
from game.battle.planning import at_each_vital, every_aim, plan_shot
from game.battle.snapshot import Phase
from game.battle.steering import nearest_course
from game.play.outlook import Asked, Figure, Outlook, Supposed
from game.rules.geometry import ARCS
from game.rules.movement import Stance
from game.rules.odds import shown_percent
from game.rules.plan import Shot
from game.rules.shields import spread
from game.rules.terrain import Terrain, TerrainKind
from game.tactics.flights import Flights, kept_clear
from game.tactics.forecast import forecast_where_allowed
from tests.battle.builder import battery, chart, design, move, pass_until, ship

BROADSIDES = design(
    battery(guns={"front": 2, "left": 5, "right": 4}, reach="2-4/7/12", damage="6D", control="1D"),
    battery("Ion", "ion", guns={"front": 3}, reach="1-3/6/9", damage="6D", control="0D"),
    hull="2D",
    shields="1D",
    space=3,
    maneuver="0D",
)
FIGHTER = design(
    battery(scale="starfighter", guns={"front": 1}, reach="1-3/6/10", damage="3D", control="1D"),
    battery("Torpedo", "missile", "starfighter", {"front": 1}, "1D", "1/3/7", "7D", ammo=2),
    scale="starfighter",
    hull="3D",
    shields="1D",
    space=3,
    maneuver="0D",
)


def moment(ours, theirs, rules="match", **more):
    battle = Battle(chart(ours, theirs, set=rules, **more), 1)
    pass_until(battle, Phase.PLOT if rules == "match" else Phase.MOVE)
    return battle.snapshot


def supposing(snapshot, course, guesses=()):
    return Supposed(snapshot, [course._replace(split=None)], {0: course.split} if course.split else {}, guesses)


def answer(supposed, figure, enemy=None):
    outlook, asked = Outlook(supposed), Asked(figure, 0, enemy)
    outlook.work([asked])
    return outlook.known(asked)


def shown(found):
    return shown_percent(found[0].forecast.chance) if found else 0


def firing_courses(snapshot, enemy):
    return [
        course
        for course in every_course(enemy)
        if course.stance is Stance.STEADY
        and not leaves_map(snapshot, enemy, course)
        and not flown_into(snapshot, enemy, course, TerrainKind.PLANET)
    ]


def by_brute_force(supposed, choices):
    """The greatest chance of an effect over these sets of courses, every battery, every aim and every vital level."""
    greatest, tried = 0.0, set()
    for courses in choices:
        after = supposed.under_fire(supposed.after(courses), 0)
        attackers = tuple(course.ship for course in courses)
        for each in after.ships[attackers[0]].ship_class.batteries:
            with suppress(Refused):
                plain = plan_shot(after, Shot(attackers, 0, each.name))
                alike = each.name, plain.struck_arc, tuple((a.ship, a.arc, a.terms) for a in plain.attacks)
                for aimed in () if alike in tried else every_aim(plain.shot, after.ships[0]):
                    for plan in at_each_vital(lambda shot, after=after: plan_shot(after, shot), aimed):
                        greatest = max(greatest, forecast_where_allowed(after, plan.shot).chance)
                tried.add(alike)
    return shown_percent(greatest)


def any_fight(seed):
    """One ship against two that are close enough to change arcs, bands and cover, and to push each other aside."""
    chance = random.Random(seed)
    kind = chance.choice([BROADSIDES, BROADSIDES, FIGHTER])

    def placed(name, spread):
        at = (50 + chance.uniform(-spread, spread), 50 + chance.uniform(-spread, spread))
        return ship(name, kind, at, chance.randrange(360), speed=chance.randint(1, 3))

    rocks = Terrain(TerrainKind.ASTEROIDS, (53, 48), 1, 10), Terrain(TerrainKind.PLANET, (46, 56), 1.5)
    enemies = [placed("X", 3), placed("Y", 6)]
    snapshot = moment([placed("A", 0)], enemies, chance.choice(["match", "match", "table"]), terrain=rocks)
    ours = snapshot.ships[0]
    stance = chance.choice([Stance.STEADY, Stance.STEADY, Stance.EVASIVE, Stance.FULL_EVASIVE])
    course = nearest_course(snapshot, ours, chance.randint(-15, 15), chance.randint(1, 3), stance)
    return supposing(snapshot, course._replace(split=spread(ours.shields.split.total, [chance.choice(ARCS)])))


def check_against_brute_force(seed):
    supposed = any_fight(seed)
    snapshot = supposed.snapshot
    choices = [[course] for enemy in snapshot.enemies(0) for course in firing_courses(snapshot, enemy)]
    worst, held = shown(answer(supposed, Figure.WORST)), shown(answer(supposed, Figure.TAKE))
    assert worst == by_brute_force(supposed, choices)
    assert worst >= held
    return worst, held


def test_the_worst_in_reach_is_the_worst_of_every_course_and_shot():
    figures = [check_against_brute_force(seed) for seed in range(8)]
    assert sum(held + 5 < worst < 99 for worst, held in figures) >= 2


def test_ships_that_combine_each_take_their_best_course():
    slow = design(battery(guns={"front": 2, "left": 3}, reach="2-4/7/12", damage="6D"), space=1, maneuver="0D")
    pair = [
        ship("X", slow, (53, 56), 222, speed=1, group="Pair"),
        ship("Y", slow, (48, 58), 120, speed=1, group="Pair"),
    ]
    snapshot = moment([ship("A", BROADSIDES, speed=1)], pair)
    supposed = supposing(snapshot, Course(0, 0, 1))
    worst = answer(supposed, Figure.WORST)
    assert len(worst[0].courses) == 2
    every_pair = product(*(firing_courses(snapshot, enemy) for enemy in snapshot.enemies(0)))
    assert shown(answer(supposed, Figure.TAKE)) < shown(worst) == by_brute_force(supposed, every_pair) < 99


def test_a_broadside_that_is_one_turn_away_is_not_missed():
    heavy = design(battery(guns={"left": 30}, control="4D"), space=6)
    snapshot = moment([ship("A", speed=2)], [ship("X", heavy, (56, 70), 220, speed=2, stance=Stance.FULL_EVASIVE)])
    supposed = supposing(snapshot, Course(0, 0, 2))
    (worst,) = answer(supposed, Figure.WORST)
    assert answer(supposed, Figure.TAKE) == ()
    assert worst.forecast.chance > 0.9
    (guessed,) = answer(supposing(snapshot, Course(0, 0, 2), worst.courses), Figure.TAKE, enemy=1)
    assert guessed.forecast.chance == worst.forecast.chance


def test_an_enemy_that_holds_a_flat_out_course_cannot_fire_but_may_slow_down_to():
    racer = ship("X", design(battery(), space=4), (50, 70), 180, speed=6, stance=Stance.FLAT_OUT)
    supposed = supposing(moment([ship("A", speed=2)], [racer]), Course(0, 0, 2))
    assert answer(supposed, Figure.TAKE) == ()
    assert answer(supposed, Figure.WORST)[0].courses[0].speed == 4


def test_an_enemy_that_has_moved_reaches_no_further():
    battle = Battle(chart([ship("A", BROADSIDES, speed=1)], [ship("X", BROADSIDES, (50, 58), 180, speed=1)]), 1)
    pass_until(battle, Phase.MOVE)
    before = shown(answer(supposing(battle.snapshot, Course(0, 0, 1)), Figure.WORST))
    move(battle, "X", stance=Stance.EVASIVE)
    supposed = supposing(battle.snapshot, Course(0, 0, 1))
    assert shown(answer(supposed, Figure.WORST)) == shown(answer(supposed, Figure.TAKE)) < before


@pytest.mark.parametrize("seed", range(12))
def test_flights_end_where_the_rules_end_them(seed):
    supposed = any_fight(seed)
    snapshot = supposed.snapshot
    enemy = snapshot.ships[1]._replace(helm=Helm())
    flights = Flights(snapshot.map, enemy)
    courses = [Course(1, int(turn), int(speed)) for turn, speed in zip(flights.turn, flights.speed, strict=True)]
    assert sorted(courses) == sorted(firing_courses(snapshot, enemy))
    ends = {1: flights.ends.x + 1j * flights.ends.y} | kept_clear(flights, supposed.capitals())
    for place, course in enumerate(courses):
        after = supposed.after([course])
        for moved, each in ends.items():
            assert complex(*after.ships[moved].position) == pytest.approx(each[place], abs=0.015)


def test_work_can_be_done_a_step_at_a_time():
    supposed, asked = any_fight(0), Asked(Figure.WORST, 0)
    outlook, calls = Outlook(supposed), 0
    while outlook.known(asked) is None:
        outlook.work([asked], seconds=-1)
        calls += 1
    assert calls > 3
    assert outlook.known(asked) == answer(supposed, Figure.WORST)
