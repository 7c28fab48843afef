"""A damaged ship, and repairs (sections 10 and 11)."""

import pytest

from game.battle.components import Fate
from game.battle.course import Jump
from game.battle.events import BackupRolled, Cause, ControlsRecovered, RepairRolled, ShipGone
from game.battle.orders import Refused
from game.rules.damage import Level
from game.rules.geometry import Arc
from game.rules.repairs import Job, JobKind
from game.rules.shields import Split
from game.rules.ship_damage import Drive
from game.rules.targeting import Aim
from game.tactics.upkeep import obvious_job
from tests.battle.builder import battery, design, edit, end_round, fire, kinds, move, only, ship, start

GUNS = design(battery(), battery("Ion", "ion"))
VICTIM = design(
    battery(guns={"front": 1, "front+left": 1, "left": 1}),
    battery("Turret", guns={"turret": 1}),
    maneuver="2D+1",
    backup="1D",
    hyperdrive=True,
)
LIGHT, HEAVY, SEVERE = 45, 55, 60  # damage rolls against its bare front arc


def duel(ship_class=VICTIM, shields=None, options=None, crew=None, **damage):
    victim = ship("B", ship_class, (50, 60), 180, shields or {}, damage, crew)
    return start([ship("A", GUNS)], [victim], **options or {})


def hit(battle, damage, weapon="Gun", **rolls):
    return fire(battle, "A", "B", weapon, to_hit=10, damage=damage, **rolls).after.ships[1]


def state(victim):
    guns = "/".join("".join(map(str, guns.damage)) for guns in victim.arcs.batteries)
    return {
        "maneuver": str(victim.maneuverability),
        "speed": victim.top_speed,
        "guns": guns,
        "drive": victim.hyperdrive.state,
        "shields": victim.shields.split,
        "fate": victim.presence.fate,
        "countdown": victim.damage.countdown is not None,
    }


@pytest.mark.parametrize(
    ("damage", "rolls", "changes"),
    [
        (LIGHT, {"effect": 1}, {"maneuver": "1D+1"}),
        (LIGHT, {"effect": 2, "pick": 4}, {"guns": "000/3"}),
        (LIGHT, {"effect": 3, "pick": 2}, {"guns": "020/0"}),
        (LIGHT, {"effect": 4}, {"drive": Drive.DAMAGED}),
        (LIGHT, {"effect": 5}, {"shields": Split(back=21)}),
        (LIGHT, {"effect": 6}, {"speed": 3}),
        (HEAVY, {"effect": 1}, {"maneuver": "0D+1"}),
        (HEAVY, {"effect": 2, "pick": 1}, {"guns": "220/0"}),
        (HEAVY, {"effect": 3, "pick": 2}, {"guns": "033/0"}),
        (HEAVY, {"effect": 4}, {"drive": Drive.DAMAGED}),
        (HEAVY, {"effect": 5}, {"shields": Split(back=11)}),
        (HEAVY, {"effect": 6}, {"speed": 2}),
        (SEVERE, {"effect": 1}, {"speed": 0, "maneuver": "0D"}),
        (SEVERE, {"effect": 2}, {"countdown": True}),
        (SEVERE, {"effect": 3}, {"drive": Drive.OUT}),
        (SEVERE, {"effect": 4}, {"guns": "222/2"}),
        (SEVERE, {"effect": 5}, {"countdown": True}),
        (SEVERE, {"effect": 6}, {"fate": Fate.DESTROYED}),
    ],
)
def test_the_effect_table(damage, rolls, changes):
    battle = duel(shields={"left": 6, "back": 25})
    assert state(battle.snapshot.ships[1]) | changes == state(hit(battle, damage, **rolls))


def test_the_effect_is_read_in_the_column_of_the_new_condition():
    assert hit(duel(condition=Level.HEAVY), LIGHT, effect=3).hyperdrive.state is Drive.OUT
    assert kinds(fire(duel(condition=Level.SEVERE), "A", "B", to_hit=9, damage=LIGHT))[1:] == ["Damaged", "ShipGone"]


def test_what_a_ship_with_nothing_to_lose_suffers_instead():
    assert hit(duel(maneuver=Level.HEAVY, moves_lost=3), HEAVY, effect=1).damage.moves_lost == 4
    assert hit(duel(ionized=2), LIGHT, effect=1).damage.moves_lost == 0
    assert hit(duel(), HEAVY, effect=5).ionized == 2
    assert hit(duel(hyperdrive=2), LIGHT, effect=4).hyperdrive.state is Drive.OUT
    assert kinds(fire(duel(design()), "A", "B", to_hit=9, damage=LIGHT, effect=2))[-1] == "EffectRolled"


def test_random_guns_are_drawn_from_the_working_ones():
    assert state(hit(duel(guns=(("Gun", (2, 3, 1)),)), LIGHT, effect=2, pick=1))["guns"] == "233/0"


def test_no_more_maneuverability_is_lost_than_there_was():
    assert hit(duel(design(maneuver="1D")), HEAVY, effect=1).damage.maneuverability_lost == 1


def test_a_countdown_starts_next_round():
    battle = duel()
    hit(battle, SEVERE, effect=2, countdown=2)
    assert [end_round(battle).after.ships[1].present for _ in range(2)] == [True, True]
    assert only(end_round(battle), ShipGone) == ShipGone(1, Fate.DESTROYED, Cause.COUNTDOWN)


def course_of(battle, figure, rounds):
    return [figure(end_round(battle).after.ships[1]) for _ in range(rounds)]


def test_each_ionized_result_lasts_to_the_end_of_its_own_next_round():
    battle = duel()
    hit(battle, 41)
    end_round(battle)
    assert hit(battle, 41).ionized == 2
    assert only(end_round(battle), ControlsRecovered) == ControlsRecovered(1, 1, False)
    assert course_of(battle, lambda victim: victim.ionized, 1) == [0]


@pytest.mark.parametrize(("damage", "rounds"), [(LIGHT, 0), (HEAVY, 3), (SEVERE, 3), (70, 5)])
def test_how_long_a_freeze_lasts(damage, rounds):
    battle = duel()
    frozen = [hit(battle, damage, "Ion").frozen, *course_of(battle, lambda victim: victim.frozen, 5)]
    assert frozen == [True] * rounds + [False] * (6 - rounds)


def test_results_added_to_a_frozen_ship_do_not_lengthen_the_freeze():
    battle = duel(ionized=3)
    end_round(battle)
    hit(battle, 70, "Ion")
    assert course_of(battle, lambda victim: victim.frozen, 2) == [True, False]


def test_a_nimble_ship_takes_more_to_freeze_and_the_option_less():
    assert not hit(duel(design(maneuver="4D"), maneuver=Level.SEVERE), HEAVY, "Ion").frozen
    assert hit(duel(design(maneuver="5D")), 70, "Ion").frozen
    assert [duel(options={"freeze_at": 1}, ionized=n).snapshot.ships[1].frozen for n in (1, 2)] == [False, True]


def drained(left, **more):
    battle = duel(shields={"front": 30}, **more)
    edit(battle, "B", battle.snapshot.ships[1].shields._replace(split=Split(left)))
    return battle


@pytest.mark.parametrize(("roll", "split"), [(14, Split(6)), (15, Split(6, back=20))])
def test_a_shield_repair_is_all_or_nothing(roll, split):
    battle = drained(6)
    move(battle, "B", repair=Job(JobKind.SHIELDS, 2, Arc.BACK))
    assert end_round(battle, repair=roll).after.ships[1].shields.split == split


@pytest.mark.parametrize(
    ("damage", "job", "difficulty", "changes"),
    [
        ({"moves_lost": 3}, Job(JobKind.MOVES, 2), 15, {"speed": 3}),
        ({"maneuverability_lost": 2}, Job(JobKind.MANEUVERABILITY), 10, {"maneuver": "1D+1"}),
        ({"engines": Level.SEVERE}, Job(JobKind.SYSTEM, system=Aim.ENGINES), 30, {"speed": 4}),
        ({"guns": (("Gun", (1, 2, 1)),)}, Job(JobKind.GUNS, 1, battery="Gun"), 10, {"guns": "021/0"}),
        ({"guns": (("Gun", (2, 3, 2)),)}, Job(JobKind.GUNS, 2, Arc.LEFT, battery="Gun"), 15, {"guns": "230/0"}),
        ({"hyperdrive": 1}, Job(JobKind.HYPERDRIVE), 15, {"drive": Drive.WORKING}),
        ({"hyperdrive": 2}, Job(JobKind.HYPERDRIVE), 20, {"drive": Drive.WORKING}),
    ],
)
def test_repairs(damage, job, difficulty, changes):
    battle = duel(**damage)
    before = move(battle, "B", repair=job).after.ships[1]
    entry = end_round(battle, repair=difficulty)
    assert only(entry, RepairRolled).roll.request.difficulty == difficulty
    assert state(entry.after.ships[1]) == state(before) | changes
    assert "RepairRolled" not in kinds(end_round(battle))


@pytest.mark.parametrize(
    ("left", "setup", "order"),
    [
        (21, {}, {"repair": Job(JobKind.SHIELDS)}),
        (0, {"crew": {"repair": None}}, {"repair": Job(JobKind.SHIELDS)}),
        (0, {"ionized": 3}, {"repair": Job(JobKind.SHIELDS)}),
        (0, {"engines": Level.DESTROYED}, {"repair": Job(JobKind.SYSTEM, system=Aim.ENGINES)}),
        (0, {"condition": Level.LIGHT}, {"repair": Job(JobKind.SYSTEM, system=Aim.HULL)}),
        (0, {"guns": (("Gun", (3, 3, 3)),)}, {"repair": Job(JobKind.GUNS, 3, battery="Gun")}),
        (30, {}, {"backup": Arc.FRONT}),
        (0, {"ionized": 3}, {"backup": Arc.FRONT}),
    ],
)
def test_what_cannot_be_repaired(left, setup, order):
    with pytest.raises(Refused):
        move(drained(left, **setup), "B", **order)


def test_the_obvious_job_leaves_the_hyperdrive_for_last_unless_a_jump_is_plotted():
    battle = duel(hyperdrive=1, moves_lost=1, crew={"repair": "15D"})
    assert obvious_job(battle.snapshot.ships[1], Arc.FRONT) == Job(JobKind.MOVES)
    battle = duel(hyperdrive=1, engines=Level.SEVERE)
    plotting = move(battle, "B", jump=Jump.PLOT).after.ships[1]
    assert obvious_job(plotting, Arc.FRONT) == Job(JobKind.HYPERDRIVE)


def test_jobs_that_are_no_longer_possible_lapse():
    battle, job = drained(0), Job(JobKind.SHIELDS)
    move(battle, "B", repair=job, backup=Arc.LEFT)
    hit(battle, HEAVY, "Ion")
    assert end_round(battle).events[:2] == (RepairRolled(1, job, None), BackupRolled(1, Arc.LEFT, None))


@pytest.mark.parametrize(("roll", "split", "dice"), [(9, Split(26), 1), (10, Split(26, 4), 0)])
def test_a_backup_die_follows_the_repair_stops_at_the_limit_and_is_spent_only_on_success(roll, split, dice):
    battle = drained(16)
    move(battle, "B", repair=Job(JobKind.SHIELDS), backup=Arc.LEFT)
    assert end_round(battle, repair=10, backup=roll).after.ships[1].shields == (split, 30, dice)
