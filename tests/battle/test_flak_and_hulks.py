"""Flak (16.8), and hulks (16.6)."""

import pytest

from game.ai.coach.playouts.cast import Cast
from game.battle.components import Fate, Position
from game.battle.long_shots import is_long_shot
from game.battle.orders import refusal
from game.battle.planning import plan_shot
from game.battle.reach import can_ever_harm
from game.explain.harmless_shots import what_would_work
from game.explain.prizes import aim_sentence, chance_of_spoiling, prize_sentence
from game.explain.progress import capture_ring, prize_state
from game.play.lessons import checked_lesson
from game.rules.damage import Level, Outcome
from game.rules.odds import outcome_odds
from game.rules.ship_damage import Damage
from game.rules.targeting import Aim
from game.tactics.best_shots import bears_on, best_shot
from game.tactics.openings import Quarry
from tests.battle.builder import battery, design, edit, end_round, fire, ship, shot, start

FIGHTER = design(scale="starfighter", hull="2D")
GUNSHIP = design(battery(control="6D", damage="6D"))
OLD_LESSON = """
name = "Swatting"
size = [140, 100]
rules = { set = "match", least_chance = 100 }
sides = [
    { name = "Amber", ships = [{ name = "A", class = "imperial-star-destroyer", position = [50, 50], heading = 90 }] },
    { name = "Blue", ships = [{ name = "B", class = "x-wing", position = [110, 50], heading = 0 }] },
]
steps = [{ do = "fire", from = "A", at = "B", battery = "Turbolaser", guns = 1, rolled = { hits = 0 }, say = "Miss" }]
"""


@pytest.mark.parametrize(
    ("weapon", "target", "gap", "limit", "rule"),
    [
        ("capital", FIGHTER, 15, True, None),
        ("capital", FIGHTER, 15.01, True, "16.8"),
        ("capital", FIGHTER, 76, True, "6.2"),
        ("capital", FIGHTER, 75, False, None),
        ("capital", GUNSHIP, 75, True, None),
        ("starfighter", FIGHTER, 75, True, None),
    ],
)
def test_flak_reaches_only_to_short_range(weapon, target, gap, limit, rule):
    own = ship("A", design(battery(scale=weapon, control="6D")), (50, 10))
    battle = start([own], [ship("B", target, (50, 10 + gap))], flak_limit=limit)
    snapshot = battle.snapshot
    refused = refusal(plan_shot, snapshot, shot(battle, "A", "B"))
    assert (refused and refused.rule) == rule
    own, target = snapshot.ships
    assert bears_on(own, 0, target) == bool(best_shot(snapshot, own)) == (rule is None)
    assert bool(Quarry(snapshot, target).openings_now(own)) == (rule is None)


def test_the_hint_closes_to_flak_range():
    snapshot = start([ship("A", GUNSHIP)], [ship("B", FIGHTER, (50, 90))], flak_limit=True).snapshot
    assert what_would_work(snapshot, snapshot.ships[0]).endswith("To hurt B, close to under 15.")


@pytest.mark.parametrize("limit", [True, False])
def test_a_tractor_beam_loses_a_starfighter_beyond_flak_range(limit):
    tug = design(battery(kind="tractor", damage="9D"))
    battle = start([ship("A", tug)], [ship("B", FIGHTER, (50, 60))], flak_limit=limit)
    fire(battle, "A", "B", to_hit=1, damage=40, hull=2)
    edit(battle, "B", Position(50, 70))
    assert end_round(battle).after.named("B").held != limit


@pytest.mark.parametrize("limit", [True, False])
def test_ships_that_cannot_move_are_harmless_beyond_flak_range(limit):
    station, buoy = design(battery(control="6D"), space=0), design(scale="starfighter", space=0)
    battle = start([ship("A", station)], [ship("B", buoy, (50, 70))], flak_limit=limit)
    assert can_ever_harm(battle.snapshot, 0) != limit


def test_the_playouts_know_each_weapons_reach():
    enemies = [ship("B", FIGHTER, (50, 70)), ship("C", GUNSHIP, (60, 70))]
    (weapon,) = Cast(start([ship("A", GUNSHIP)], enemies, set="match").snapshot).teams[0].weapons
    assert weapon.reach.tolist() == [15, 75]


def crippled(condition, gap=10, **keys):
    enemy = ship("B", design(battery()), (50, 50 + gap), crew={"repair": None})
    battle = start([ship("A", GUNSHIP)], [enemy], set="match", least_speed=0, **keys)
    edit(battle, "B", Damage(condition, engines=Level.SEVERE))
    return battle


@pytest.mark.parametrize(
    ("condition", "keys", "strikes"),
    [
        (Level.LIGHT, {}, True),
        (Level.HEAVY, {}, False),
        (Level.SEVERE, {}, False),
        (Level.SEVERE, {"hulks_strike": True}, True),
    ],
)
def test_a_hulk_does_not_strike(condition, keys, strikes):
    assert (end_round(crippled(condition, **keys)).after.named("B").presence.fate is Fate.CAPTURED) == strikes


def test_a_helpless_hulk_is_still_captured():
    battle = start([ship("A", GUNSHIP)], [ship("B", design(), (50, 52.5))], set="match", least_speed=0)
    edit(battle, "B", Damage(Level.HEAVY, engines=Level.DESTROYED))
    assert end_round(battle).after.named("B").presence.fate is Fate.CAPTURED


def test_a_crippled_hulk_says_why_it_does_not_strike():
    snapshot = crippled(Level.HEAVY).snapshot
    hulk = snapshot.named("B")
    assert prize_state(hulk) == "crippled hulk"
    assert capture_ring(snapshot, hulk)[1].startswith("too damaged to strike")
    assert prize_state(crippled(Level.HEAVY, hulks_strike=True).snapshot.named("B")) == "crippled"


def test_a_shot_at_the_hull_warns_that_it_may_spoil_the_prize():
    battle = crippled(Level.INTACT)
    snapshot, at_hull = battle.snapshot, shot(battle, "A", "B")
    odds = outcome_odds(plan_shot(snapshot, at_hull))
    assert chance_of_spoiling(snapshot, at_hull, odds) == pytest.approx(odds[Outcome.HEAVY] + odds[Outcome.SEVERE])
    assert "spoils a prize" in prize_sentence(snapshot, at_hull, odds)
    assert "A heavy hit makes it a hulk" in aim_sentence(snapshot, snapshot.named("B"), at_hull)
    assert chance_of_spoiling(snapshot, at_hull._replace(aim=Aim.MANEUVER), odds) == 0


def test_a_lessons_scripted_shot_is_taken_beyond_flak_range_and_at_any_odds(tmp_path):
    path = tmp_path / "old.toml"
    path.write_text(OLD_LESSON)
    taken = checked_lesson(path).pages[0].telling.taken
    assert taken.entry and taken.plan.attacks[0].distance == 60 and is_long_shot(taken.before, taken.plan)
