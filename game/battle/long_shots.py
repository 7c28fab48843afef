"""The chance that a shot does anything, and the rule that bars a shot with too little (16.7).

A long shot can still be planned, so that its odds can be shown. It is the order to fire it that is refused.
"""

import math
from collections.abc import Sequence

from game.battle.attack import has_characters_gun
from game.battle.orders import Refused
from game.battle.planning import gun_by_gun
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.content.specs import ShipClass
from game.rules.distributions import uncertain
from game.rules.odds import chance_of_effect, outcome_odds, shown_percent
from game.rules.plan import Plan
from game.rules.rule_set import RuleSet


def chance_of_any_effect(snapshot: Snapshot, plan: Plan) -> float:
    """The exact chance that a shot does anything. For guns that fire singly, it is the chance that any of them does."""
    return _chance_of_any(gun_by_gun(snapshot, plan))


def _chance_of_any(volleys: Sequence[tuple[int, Plan]]) -> float:
    """The chance of at least one effect, from lots of (volleys, the plan of each)."""
    tries = [(count, chance_of_effect(outcome_odds(plan))) for count, plan in volleys]
    best_chance = max(chance for _, chance in tries)
    if best_chance in (0, 1) or tries == [(1, best_chance)]:
        return best_chance
    return uncertain(-math.expm1(sum(count * math.log1p(-chance) for count, chance in tries)))


def least_chance_against(target_class: ShipClass, rules: RuleSet) -> int:
    """The per cent that a volley needs. Nobody can tell the chance against a class whose figures are hidden."""
    return 0 if target_class.hidden else rules.least_chance


def before_firing(ship: Ship, place: int) -> Ship:
    """A ship as it was before a battery fired this round."""
    guns = ship.arcs.batteries[place]
    ammo = None if guns.ammo is None else guns.ammo + len(guns.fired)
    unfired = guns._replace(ammo=ammo, fired=frozenset(), holding=guns.holding - guns.fired)
    return ship._replace(arcs=ship.with_guns(place, unfired))


def _judged_together(snapshot: Snapshot, plan: Plan) -> list[tuple[int, Plan]]:
    """The volleys that a plan is judged by: itself or, where guns fire singly, all that its battery had this round."""
    attack = plan.attacks[0]
    if plan.singly and snapshot.ships[attack.ship].arcs.batteries[attack.battery].fired:
        ship = before_firing(snapshot.ships[attack.ship], attack.battery)
        guns = ship.arcs.batteries[attack.battery]
        every_gun = attack._replace(available=len(guns.damage) if guns.ammo is None else guns.ammo)
        return gun_by_gun(snapshot.with_ship(ship), plan._replace(attacks=(every_gun,)))
    return gun_by_gun(snapshot, plan)


def long_shot_chance(snapshot: Snapshot, plan: Plan) -> float | None:
    """The chance that makes a volley a long shot. None if it may be fired."""
    least = least_chance_against(snapshot.ships[plan.shot.target].ship_class, snapshot.rules)
    if not least:
        return None
    volleys = _judged_together(snapshot, plan)
    if any(has_characters_gun(snapshot.ships[attack.ship], attack) for _, each in volleys for attack in each.attacks):
        return None
    chance = _chance_of_any(volleys)
    return chance if shown_percent(chance) < least else None


def is_long_shot(snapshot: Snapshot, plan: Plan) -> bool:
    return long_shot_chance(snapshot, plan) is not None


def check_not_long_shot(snapshot: Snapshot, plan: Plan) -> None:
    """Raises `Refused` if a volley is too unlikely to do anything."""
    chance = long_shot_chance(snapshot, plan)
    if chance is None:
        return
    shown = shown_percent(chance)
    figure = "under 1%" if chance and not shown else f"{shown}%"
    whose = "the whole battery’s chance" if plan.singly else "its chance"
    needed = f"a volley needs {snapshot.rules.least_chance}%"
    raise Refused(f"This is a long shot: {whose} of any effect is {figure}, and {needed}.", "16.7")
