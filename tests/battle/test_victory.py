"""Objectives, the round limit and stalemate (13.3, 13.4)."""

import pytest

from game.battle.components import Fate, Presence
from game.battle.orders import Advance, AgreeDraw, Concede, Refused
from game.battle.snapshot import Ending, Result
from game.content.specs import Goal, Objective, Role, Station
from game.rules.damage import Level
from game.rules.dice import Dice
from game.rules.geometry import Edge
from game.rules.targeting import Aim
from tests.battle.builder import battery, design, edit, end_round, fire, ship, start

ARMED, UNARMED = design(battery(), value=10), design(value=10)


def field(objectives=(None, None), damage=None, **more):
    first = [ship("A", ARMED), ship("A2", ARMED)]
    second = [ship("B", ARMED, (50, 60), damage=damage), ship("B2", ARMED, (50, 70))]
    return start(first, second, objectives=objectives, **more)


def result(battle, **fates):
    for name, presence in fates.items():
        edit(battle, name, presence if isinstance(presence, Presence) else Presence(presence))
    return end_round(battle).after.turn.result


NORTH, SOUTH = Presence(Fate.LEFT, Edge.NORTH), Presence(Fate.LEFT, Edge.SOUTH)


@pytest.mark.parametrize(
    ("goal", "fates", "met"),
    [
        (Goal.DESTROY, (Fate.DESTROYED, Fate.CAPTURED), True),
        (Goal.DESTROY, (Fate.DESTROYED, Fate.JUMPED), False),
        (Goal.DESTROY, (Fate.DESTROYED, Fate.PRESENT), False),
        (Goal.CAPTURE, (Fate.CAPTURED, Fate.CAPTURED), True),
        (Goal.CAPTURE, (Fate.CAPTURED, Fate.DESTROYED), False),
        (Goal.ESCAPE, (Fate.JUMPED, NORTH), True),
        (Goal.ESCAPE, (Fate.JUMPED, SOUTH), False),
    ],
)
def test_objectives_over_fates(goal, fates, met):
    side, objective = int(goal is Goal.ESCAPE), Objective(goal, ("B", "B2"), edge=Edge.NORTH)
    battle = field((None, objective) if side else (objective, None))
    assert (result(battle, B=fates[0], B2=fates[1]) == Result(side, Ending.OBJECTIVE)) == met


ENGINES = Objective(Goal.DISABLE, ("B",), Aim.ENGINES, Level.HEAVY)
GUNS = Objective(Goal.DISABLE, ("B",), battery="Gun", guns=2)


@pytest.mark.parametrize(
    ("objective", "damage", "fate", "met"),
    [
        (ENGINES, {"engines": Level.HEAVY}, Fate.PRESENT, True),
        (ENGINES, {"engines": Level.LIGHT, "maneuver": Level.SEVERE}, Fate.PRESENT, False),
        (ENGINES, {"engines": Level.SEVERE}, Fate.JUMPED, False),
        (GUNS, {"guns": (("Gun", (2, 3, *[0] * 8)),)}, Fate.PRESENT, True),
        (GUNS, {"guns": (("Gun", (3, *[1] * 9)),)}, Fate.PRESENT, False),
    ],
)
def test_disable(objective, damage, fate, met):
    assert result(field((objective, None), damage), B=fate) == (Result(0, Ending.OBJECTIVE) if met else None)


def test_destroying_a_ship_that_was_wanted_alive_loses_unless_both_sides_have():
    assert result(field((ENGINES, None), {"engines": Level.SEVERE}), B=Fate.DESTROYED) == Result(1, Ending.SPOILED)
    assert result(field((ENGINES, Objective(Goal.CAPTURE, ("A",)))), A=Fate.DESTROYED, B=Fate.DESTROYED) is None


def test_one_survivor_at_the_round_limit_is_enough():
    battle = field((None, Objective(Goal.SURVIVE, ("B", "B2"))), rounds=2)
    assert [result(battle, B=Fate.DESTROYED), result(battle)] == [None, Result(1, Ending.OBJECTIVE)]


def test_both_objectives_at_once_are_a_draw():
    battle = field((Objective(Goal.DESTROY, ("B",)), Objective(Goal.ESCAPE, ("B2",))))
    assert result(battle, B=Fate.DESTROYED, B2=Fate.JUMPED) == Result(None, Ending.OBJECTIVE)


def test_the_last_side_wins_at_the_rounds_end():
    battle = start([ship("A")], [ship("B", at=(50, 60))])
    assert fire(battle, "A", "B", to_hit=10, damage=78).after.turn.result is None
    assert result(battle) == Result(0, Ending.LAST_SIDE)
    assert result(field(), A=NORTH, A2=NORTH, B=SOUTH, B2=SOUTH) == Result(None, Ending.LAST_SIDE)


@pytest.mark.parametrize(
    ("condition", "fates", "winner"),
    [
        (Level.LIGHT, {}, None),
        (Level.HEAVY, {}, 0),
        (Level.HEAVY, {"A": NORTH}, 1),
        (Level.SEVERE, {"A": Fate.JUMPED}, None),
        (Level.SEVERE, {"A": Fate.CAPTURED}, 1),
    ],
)
def test_the_smaller_share_lost_wins_at_the_round_limit(condition, fates, winner):
    assert result(field(damage={"condition": condition}, rounds=1), **fates) == Result(winner, Ending.ROUND_LIMIT)


def test_conceding_and_agreeing_a_draw():
    for side in 0, 1:
        assert field().do(Concede(side)).after.turn.result == Result(1 - side, Ending.CONCEDED)
    assert field().do(AgreeDraw()).after.turn.result == Result(None, Ending.AGREED)
    assert isinstance(field().submit(Concede(2)), Refused)


POPGUN = design(battery(guns={"front": 2}, control="0D", damage="2D"))
PLATFORM = design(battery(reach="1/3/7"), space=0)
WRECKED = {"guns": (("Gun", (2,) * 10),)}
ESCAPE = {"objectives": (None, Objective(Goal.ESCAPE, ("B",), edge=Edge.NORTH))}


@pytest.mark.parametrize(
    ("first", "second", "more", "stalemate"),
    [
        ([ship("A", POPGUN)], ship("B", POPGUN), {}, True),
        ([ship("A", POPGUN)], ship("B", POPGUN), {"damage": "book"}, False),
        ([ship("A", POPGUN)], ship("B", POPGUN), {"wild_die": True}, False),
        ([ship("A", POPGUN, crew={"gunnery": "7D"})], ship("B", POPGUN), {}, False),
        ([ship(name, POPGUN, group="Line") for name in "XYZ"], ship("B", POPGUN), {}, False),
        ([ship("A", POPGUN, stations=(Station(Role.GUN, "Ace", Dice(7), "Gun"),))], ship("B", POPGUN), {}, False),
        ([ship("A", POPGUN, stations=(Station(Role.GUN, "Ace", Dice(7), "Other"),))], ship("B", POPGUN), {}, True),
        ([ship(name, POPGUN) for name in "XYZ"], ship("B", POPGUN), {}, True),
        ([ship("A", damage=WRECKED)], ship("B", UNARMED), {}, False),
        ([ship("A", damage=WRECKED, crew={"repair": None})], ship("B", UNARMED), {}, True),
        ([ship("A", UNARMED)], ship("B", UNARMED, (9, 9), damage={"moves_lost": 4}), {}, False),
        ([ship("A", POPGUN)], ship("B", POPGUN, damage={"moves_lost": 4}), {}, True),
        ([ship("A", POPGUN)], ship("B", POPGUN, damage={"ionized": 3}), {}, False),
        ([ship("A", UNARMED), ship("R", reserve=True)], ship("B", UNARMED), {}, False),
        ([ship("A", UNARMED)], ship("B", UNARMED), ESCAPE, False),
        ([ship("A", PLATFORM)], ship("B", PLATFORM, (50, 58)), {}, True),
        ([ship("A", PLATFORM)], ship("B", PLATFORM, (50, 57)), {}, False),
    ],
)
def test_a_battle_ends_at_once_only_if_nothing_could_change(first, second, more, stalemate):
    ending = start(first, [second], **more).do(Advance()).after.turn.result
    assert ending == (Result(None, Ending.STALEMATE) if stalemate else None)


def test_the_last_missile_ends_the_battle_unless_a_countdown_is_running():
    def after(effect):
        battle = start([ship("A", design(battery(kind="missile", ammo=10)))], [ship("B", UNARMED, (50, 60))])
        fire(battle, "A", "B", to_hit=10, damage=60, effect=effect)
        return result(battle)

    assert (after(3), after(2)) == (Result(0, Ending.STALEMATE), None)
