"""A shot is judged as it would really be fired."""

import pytest

from game.battle.components import Dodge, Tasks
from game.battle.long_shots import chance_of_any_effect
from game.battle.planning import plan_shot
from game.battle.skills import dodge_totals
from game.content.specs import Role, Station
from game.rules.dice import Dice
from game.rules.movement import Stance
from game.rules.odds import chance_of_effect, outcome_odds
from game.rules.scale import Scale
from game.rules.shields import Split
from game.rules.terrain import Terrain, TerrainKind
from game.tactics.best_shots import weigh, with_guns_spent
from game.tactics.forecast import forecast_of
from tests.battle.builder import battery, design, move, ship, shot, start


def test_guns_that_fire_singly_are_judged_together_each_with_its_own_pool():
    ace = Station(Role.GUN, "Ace", Dice(9), "Gun")
    attacker = ship("A", design(battery(guns={"front": 250})), stations=(ace,))
    battle = start([attacker], [ship("B", design(hull="10D"), (50, 80))], damage="book")
    plan = plan_shot(battle.snapshot, shot(battle, "A", "B"))
    first = chance_of_effect(outcome_odds(plan))
    others = chance_of_effect(outcome_odds(plan_shot(with_guns_spent(battle.snapshot, plan), plan.shot)))
    option = weigh(battle.snapshot, plan)
    assert others < first < 0.01
    assert option.chance == pytest.approx(1 - (1 - first) * (1 - others) ** 249)
    assert option.worth_taking


def test_a_forecast_allows_for_a_shield_order_that_is_still_to_be_rolled():
    battle = start([ship("A")], [ship("B", design(shields="3D"), (50, 60))])
    aimed = shot(battle, "A", "B")
    bare = forecast_of(battle.snapshot, aimed).chance
    move(battle, "B", split=Split(back=30))
    target = battle.snapshot.named("B")
    turned = target._replace(shields=target.shields._replace(split=Split(back=30)), tasks=Tasks())
    shielded = forecast_of(battle.snapshot.with_ship(turned), aimed).chance
    succeeds = 135 / 216  # 3D against 10
    assert shielded < 0.01 < 0.5 < bare
    assert forecast_of(battle.snapshot, aimed).chance == pytest.approx(succeeds * shielded + (1 - succeeds) * bare)


@pytest.mark.parametrize("stance", [Stance.EVASIVE, Stance.FULL_EVASIVE])
@pytest.mark.parametrize(("attackers", "damage"), [("A C", "points"), ("A", "book")])
def test_a_forecast_is_the_mixture_of_the_plans_against_every_dodge(stance, attackers, damage):
    pair = [ship("A", group="Pair", speed=2), ship("C", at=(52, 38), heading=90, group="Pair", speed=3)]
    rocks = [Terrain(TerrainKind.ASTEROIDS, (50, 55), 0.3, 10)]
    target = ship("B", design(hull="2D"), (50, 62), speed=2, stance=stance)
    battle = start(pair, [target], terrain=rocks, damage=damage)
    snapshot, aimed, target = battle.snapshot, shot(battle, attackers, "B"), battle.snapshot.named("B")
    expected = 0
    for total, chance in dodge_totals(target, Scale.CAPITAL):
        rolled = snapshot.with_ship(target._replace(helm=target.helm._replace(dodge=Dodge(total, total))))
        expected += chance * chance_of_any_effect(rolled, plan_shot(rolled, aimed))
    assert 0.01 < expected < 0.995
    assert forecast_of(snapshot, aimed).chance == pytest.approx(expected, rel=1e-12)
