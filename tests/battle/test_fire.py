"""Hitting, grouped fire, damage and aimed shots (sections 6 to 9)."""

import pytest

from game.battle.events import Damaged, GunsDamaged, Ionized, ShieldsLost, VolleyFired
from game.battle.orders import Fire, GiveTurn, Refused
from game.battle.planning import plan_shot
from game.battle.snapshot import Phase
from game.rules.damage import Level
from game.rules.dice import Dice
from game.rules.rolls import Answer
from game.rules.shields import Split
from game.rules.targeting import Aim
from tests.battle.builder import battery, design, end_round, fire, kinds, only, pass_until, play, ship, shot, start

ARMED = design(battery(guns={"front": 2, "left": 2}), battery("Rack", "missile"))
FIGHTER = design(battery(scale="starfighter"), scale="starfighter", hull="2D")


def duel(attacker=None, target=ARMED, shields=0, hurt=None, options=None, **more):
    """A fires at B's front arc from short range."""
    first = ship("A", attacker, **{"crew": {"gunnery": "8D"}} | more)
    return start([first], [ship("B", target, (50, 60), 180, {"front": shields}, hurt)], **options or {})


def at_the_guns(battle, command_roll=None):
    battle.do(GiveTurn(0, Phase.FIRE, command_roll))
    return battle


def rule_against(battle, attackers="A", weapon="Gun", **more):
    return battle.submit(Fire(shot(battle, attackers, "B", weapon, **more))).rule


def test_the_worked_example():
    battle = duel(design(battery(guns={"front": 20}, damage="5D")), design(hull="3D+2"), 20)
    first = fire(battle, "A", "B", to_hit=10, damage=60)
    assert first.events[0].damage.request.code == Dice(14)
    assert first.events[1:] == (ShieldsLost(1, Split(20), Split(16)),)
    second = fire(battle, "A", "B", to_hit=15, damage=80, effect=6)
    assert kinds(second) == ["VolleyFired", "ShieldsLost", "Damaged", "EffectRolled"]
    assert second.events[0].verdict == ("heavy", 28, 16, 12, 33, 0)


def test_a_gun_on_a_shared_mount_fires_once_a_round_whichever_arc_it_uses():
    mounts = design(battery(guns={"turret": 1, "front+left": 2, "front": 1, "left": 1}))
    battle = at_the_guns(start([ship("A", mounts)], [ship("B", at=(50, 60)), ship("C", at=(40, 50))]))
    play(battle, Fire(shot(battle, "A", "B", guns=2)), to_hit=0)
    assert play(battle, Fire(shot(battle, "A", "C")), to_hit=0).events[0].plan.guns == 3
    assert rule_against(battle) == "6.4"
    end_round(battle)
    assert plan_shot(battle.snapshot, shot(battle, "A", "B")).guns == 4


def test_ammunition_is_spent_by_the_gun_and_never_returns():
    battle = duel(design(battery(kind="missile", guns={"front": 2}, ammo=3)))
    assert [fire(battle, "A", "B", to_hit=0).events[0].plan.guns for _ in range(2)] == [2, 1]
    assert rule_against(at_the_guns(battle)) == "6.4"


@pytest.mark.parametrize("gunners", [0, 1])
def test_a_starfighter_fires_one_battery_and_one_more_for_each_gunner(gunners):
    battle = at_the_guns(duel(design(*map(battery, "XYZ"), scale="starfighter", gunners=gunners)))
    for name in "XX" + "Y" * gunners:
        play(battle, Fire(shot(battle, "A", "B", name, guns=1)), to_hit=0)
    assert rule_against(battle, weapon="Z") == "6.4"


@pytest.mark.parametrize(
    ("weapon", "setup", "aimed", "rule"),
    [
        ({"guns": {"back": 1}}, {}, {}, "2.3"),
        ({"reach": "1/3/9"}, {}, {}, "6.2"),
        ({}, {}, {"guns": 11}, "7.1"),
        ({}, {}, {"guns": 0}, "7.1"),
        ({}, {}, {"vital": 5}, "6.1"),
        ({}, {"damage": {"ionized": 3}}, {}, "10.5"),
        ({}, {"damage": {"command": Level.SEVERE}}, {"vital": 1}, "9.5"),
        ({}, {"damage": {"command": Level.DESTROYED}}, {"guns": 2}, "7.4"),
        ({"kind": "tractor"}, {}, {"guns": 2}, "7.4"),
        ({"kind": "ion"}, {}, {"aim": Aim.ENGINES}, "9.1"),
        ({}, {}, {"aim": Aim.WEAPONS, "aim_battery": "Gun", "aim_guns": 5}, "9.6"),
    ],
)
def test_illegal_shots(weapon, setup, aimed, rule):
    assert rule_against(at_the_guns(duel(design(battery(**weapon)), **setup)), **aimed) == rule


def lots(battle, **aimed):
    plan = plan_shot(battle.snapshot, shot(battle, "A", "B", **aimed))
    return [(len(lot.guns), str(lot.pool)) for lot in plan.attacks[0].lots]


WORN = {"guns": (("Gun", (1, 1, 1, 2, 3, 0, 0, 0, 0, 0)),)}


def test_undamaged_guns_go_first_and_a_gun_needs_a_whole_die():
    battle = duel(damage=WORN, crew={"gunnery": "1D+2"})
    assert lots(battle, guns=6) == [(5, "3D+2"), (1, "2D+2")]
    assert lots(battle, aim=Aim.ENGINES) == [(5, "1D+2")]


def test_penalties_to_fire_control_spare_gunnery_and_guns_with_one_pool_are_sampled_together():
    battle = duel(damage=WORN | {"fire_control": Level.LIGHT, "ionized": 1}, options={"sample_rolls": True})
    assert lots(battle) == [(8, "8D")]
    (roll,) = fire(battle, "A", "B").events[0].hit_rolls
    assert (roll.request.guns, len(roll.answer.throws)) == (8, 5)


def line(second=None, ships=2, **more):
    others = [ship(f"A{n}", second, **{"group": "Line"} | more) for n in range(1, ships)]
    return start([ship("A", group="Line"), *others], [ship("B", at=(50, 60))])


def test_combined_ships_roll_against_their_own_difficulties_from_the_lowest_damage():
    entry = fire(line(at=(50, 30), damage={"ionized": 1}), "A A1", "B", to_hit=[3, 2], damage=7)
    assert [(roll.request.ship, roll.request.difficulty) for roll in entry.rolls[:2]] == [(0, 10), (1, 15)]
    assert entry.rolls[2].request.code == Dice(7)
    assert all(len(attacker.arcs.batteries[0].fired) == 10 for attacker in entry.after.ships[:2])


@pytest.mark.parametrize(
    ("setup", "command_roll", "rule"),
    [
        ({}, 9, "7.3"),
        ({"ships": 6}, 14, "7.3"),
        ({"at": (40, 60)}, 20, "7.3"),
        ({"group": ""}, 20, "3"),
        ({"second": design(battery(damage="4D+1"))}, 20, "7.2"),
        ({"second": design(battery(kind="ion"))}, 20, "7.2"),
        ({"damage": {"command": Level.DESTROYED}}, 20, "7.4"),
    ],
)
def test_ships_that_cannot_combine(setup, command_roll, rule):
    battle = at_the_guns(line(**setup), command_roll)
    assert rule_against(battle, " ".join(member.name for member in battle.snapshot.fleet(0))) == rule


def test_ships_of_different_groups_cannot_even_plan_to_combine():
    battle = line(group="Van")
    with pytest.raises(Refused, match="not one group"):
        plan_shot(battle.snapshot, shot(battle, "A A1", "B"))


def test_by_the_book_each_gun_is_its_own_volley_and_one_order_fires_until_the_target_is_gone():
    battle = at_the_guns(duel(options={"damage": "book"}))
    assert rule_against(battle, guns=2) == "14.1"
    entry = play(battle, Fire(shot(battle, "A", "B"), 10), to_hit=[0, 1, 1], damage=[9, 24], hull=[10, 8])
    assert kinds(entry) == ["VolleyFired"] * 3 + ["Damaged", "ShipGone"]


def test_an_impossible_answer_in_a_later_volley_refuses_the_whole_order():
    battle = at_the_guns(duel(options={"damage": "book"}))
    before = battle.snapshot
    assert "from 0 to 1" in battle.submit(Fire(shot(battle, "A", "B"), 2), {0: Answer(0), 1: Answer(2)}).reason
    assert battle.snapshot is before


def test_a_starfighter_rolls_hull_and_shields_with_capped_dice_and_loses_ten_points():
    battle = start([ship("A")], [ship("B", FIGHTER, (50, 60), 180, {"front": 4, "back": 9})])
    entry = fire(battle, "A", "B", to_hit=1, damage=10, hull=(6, 5))
    assert (entry.rolls[0].request.cap, entry.rolls[2].request.code, entry.rolls[2].total) == (3, Dice(2, 1), 7)
    assert entry.events[1:] == (ShieldsLost(1, Split(4, back=9), Split(back=3)),)


def test_masked_shields_neither_stop_a_shot_nor_are_lost():
    entry = fire(duel(shields=14, hurt={"ionized": 1}), "A", "B", to_hit=10, damage=50)
    assert entry.events[1:] == (ShieldsLost(1, Split(14), Split(10)), Ionized(1, 1, 2, 0))


def test_ion_cannons_ignore_shields_and_do_no_other_harm():
    entry = fire(duel(design(battery(kind="ion")), shields=30), "A", "B", to_hit=10, damage=50)
    assert entry.events[1:] == (Ionized(1, 2, 2, 0),)


@pytest.mark.parametrize(("damage", "bonus", "outcome"), [(60, [], "shields"), (61, [12], "heavy")])
def test_the_bonus_is_rolled_only_by_a_hit_that_penetrates(damage, bonus, outcome):
    entry = fire(duel(shields=10), "A", "B", aim=Aim.FIRE_CONTROL, to_hit=10, damage=damage, bonus=bonus)
    assert (entry.events[0].verdict.outcome, bool(entry.events[0].bonus)) == (outcome, bool(bonus))


@pytest.mark.parametrize(
    ("aim", "figure", "after"),
    [
        (Aim.ENGINES, lambda target: target.top_speed, [2, 1, 0]),
        (Aim.MANEUVER, lambda target: str(target.maneuverability), ["3D+1", "2D+1", "0D"]),
        (Aim.COMMAND, lambda target: str(target.command), ["2D", "1D", "1D"]),
    ],
)
def test_a_system_compounds_alone_with_no_effect_roll(aim, figure, after):
    battle, seen = duel(target=design(maneuver="5D+1")), []
    for damage in 53, 45, 45:
        entry = fire(battle, "A", "B", aim=aim, to_hit=10, damage=damage, bonus=[1] * (aim is Aim.MANEUVER))
        assert kinds(entry) == ["VolleyFired", "Damaged"]
        seen.append(figure(entry.after.ships[1]))
    assert seen == after
    assert only(entry, Damaged) == Damaged(1, aim, Level.LIGHT, Level.SEVERE, Level.DESTROYED)
    assert (entry.after.ships[1].present, entry.after.ships[1].damage.condition) == (True, Level.INTACT)


def test_vital_locations_lower_the_hull_but_not_the_percentages_base():
    volley = only(fire(duel(), "A", "B", vital=3, to_hit=1, damage=14), VolleyFired)
    assert (volley.hit_rolls[0].request.code, volley.verdict.hull_percent) == (Dice(4), 10)


def test_counter_battery_fire_deals_hull_damage_among_the_guns_named():
    aimed = {"aim": Aim.WEAPONS, "aim_battery": "Gun", "aim_guns": 3}
    battle = duel(hurt={"guns": (("Gun", (1, 0, 1, 0)),)})
    entry = fire(battle, "A", "B", to_hit=10, damage=44, **aimed)
    assert entry.events[1:] == (GunsDamaged(1, "Gun", (2, 2, 1)),)
    assert entry.after.ships[1].arcs.batteries[0].damage == (2, 2, 1, 1)


def test_missile_batteries_are_easier_to_hit_and_harder_to_harm():
    entry = fire(duel(), "A", "B", aim=Aim.WEAPONS, aim_battery="Rack", to_hit=1, damage=3)
    assert [roll.request.code for roll in entry.rolls] == [Dice(8), Dice(3)]


def test_the_wild_die_spares_bonus_and_effect_rolls():
    battle = duel(options={"wild_die": True})
    entries = [fire(battle, "A", "B", aim=aim, to_hit=10, damage=46) for aim in (Aim.MANEUVER, Aim.HULL)]
    pass_until(battle, Phase.MOVE)
    wild = {roll.request.purpose: roll.request.wild for entry in (*entries, battle.history[-1]) for roll in entry.rolls}
    assert {purpose for purpose in wild if wild[purpose]} == {"to-hit", "damage", "command"}
    assert {"bonus", "effect"} <= set(wild)
