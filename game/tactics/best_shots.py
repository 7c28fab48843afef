"""Weighing shots, to find the best one for the panel and for "fire all"."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from game.battle.attack import check_can_fire, range_against, ready_guns
from game.battle.long_shots import chance_of_any_effect, is_long_shot
from game.battle.orders import Fire, refusal
from game.battle.planning import combine_limit, gun_by_gun, plan_shot, volley_kind
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.rules.geometry import distance
from game.rules.plan import Plan, Shot
from game.rules.rule_set import RuleSet
from game.tactics.gauges import plan_results
from game.tactics.stakes import Stakes
from game.tactics.volleys import gauged, plan_of, share_of

# A shot less likely than this to do anything is not offered unasked.
WORTH_TAKING = 0.01


def least_offered(rules: RuleSet) -> float:
    """The least chance of an effect with which an ordinary shot is offered: higher where the rules bar long shots."""
    return max(WORTH_TAKING, rules.least_chance / 100)


class WeighedShot(NamedTuple):
    """A shot that could be taken, weighed. Guns that fire singly are weighed together, as `order` fires them."""

    plan: Plan
    chance: float  # that it does anything
    harm: float  # expected, in the points of a running score
    long_shot: bool  # it may not be fired (16.7)

    @property
    def offered(self) -> bool:
        """Whether it may be fired, and is likely enough to be offered unasked."""
        return self.chance >= WORTH_TAKING and not self.long_shot

    @property
    def rank(self) -> tuple[bool, bool, float]:
        """What shots are compared by. Of long shots, the best is the one that is nearest to being allowed."""
        return self.offered, not self.long_shot, self.chance if self.long_shot else self.harm

    @property
    def worth_taking(self) -> bool:
        return self.offered and self.harm > 0

    @property
    def order(self) -> Fire:
        """The order to fire every gun that can take the shot, one after another if they fire singly."""
        return Fire(self.plan.shot, self.plan.attacks[0].available if self.plan.singly else 1)


def weigh(snapshot: Snapshot, plan: Plan) -> WeighedShot:
    """`weighed`, for a caller that has no `Stakes`."""
    return weighed(Stakes(snapshot), plan)


def weighed(stakes: Stakes, plan: Plan) -> WeighedShot:
    """A planned shot with its chance of an effect and the harm that it can expect to do."""
    snapshot = stakes.snapshot
    shot = plan.shot
    target = snapshot.ships[shot.target]
    row = stakes.target(target).row(plan.defence.kind, shot.aim, shot.aim_battery)
    shares = [(guns, float(plan_results(each) @ row)) for guns, each in gun_by_gun(snapshot, plan)]
    harm = stakes.points[target.id] * _together(shares, max(row))
    return WeighedShot(plan, chance_of_any_effect(snapshot, plan), harm, is_long_shot(snapshot, plan))


def _together(shares: Sequence[tuple[int, float]], greatest: float) -> float:
    """The harm of lots of (volleys, the harm of one). The target can suffer the `greatest` harm only once."""
    if greatest <= 0 or any(share < 0 for _, share in shares):
        return sum(volleys * share for volleys, share in shares)
    return greatest * (1 - math.prod((1 - min(1.0, share / greatest)) ** volleys for volleys, share in shares))


def best(options: Iterable[WeighedShot]) -> WeighedShot | None:
    """The option of the highest rank, if there is any."""
    return max(options, key=lambda option: option.rank, default=None)


def best_aim(snapshot: Snapshot, shot: Shot) -> WeighedShot | None:
    """The best aim and vital level for these ships, battery and target."""
    return _best_aim(Stakes(snapshot), shot)


def _best_aim(stakes: Stakes, shot: Shot) -> WeighedShot | None:
    snapshot = stakes.snapshot
    shares = []
    target = snapshot.ships[shot.target]
    for ship in (snapshot.ships[ship_id] for ship_id in shot.attackers):
        place = ship.ship_class.battery_named(shot.battery)
        share = None if place is None else share_of(snapshot, ship, place, target)
        if share is None:
            return None
        shares.append(share)
    plan = plan_of(stakes, gauged(stakes, shares, target))
    return weighed(stakes, plan) if plan else None


def bears_on(ship: Ship, place: int, target: Ship) -> bool:
    """Whether a battery has a ready gun in arc and in range. It spares planning most impossible shots."""
    reach = range_against(ship.identity.ship_class.batteries[place], target.ship_class, ship.rules).long
    in_range = distance(ship.position, target.position) <= reach
    return in_range and bool(ready_guns(ship, place, ship.arc_toward(target.position)))


def partners(snapshot: Snapshot, ship: Ship, place: int, target: Ship, among: Iterable[Ship]) -> tuple[int, ...]:
    """The ship, and as many of its group as can join its volley, the nearest to the target first (7.3)."""
    battery = ship.ship_class.batteries[place]
    struck = target.arc_toward(ship.position)
    able = [
        other
        for other in among
        if other.id != ship.id
        and (theirs := other.ship_class.battery_named(battery.name)) is not None
        and volley_kind(other.ship_class.batteries[theirs]) == volley_kind(battery)
        and bears_on(other, theirs, target)
        and target.arc_toward(other.position) is struck
        and refusal(plan_shot, snapshot, Shot((other.id, ship.id), target.id, battery.name)) is None
    ]
    able.sort(key=lambda other: distance(other.position, target.position))
    return (ship.id, *(other.id for other in able[: combine_limit(snapshot, ship) - 1])) if able else (ship.id,)


def group_mates(snapshot: Snapshot, ship: Ship) -> list[Ship]:
    """The ships of its group, itself among them."""
    group = ship.identity.group
    return [other for other in snapshot.fleet(ship.side) if other.identity.group == group] if group else [ship]


def options_of(
    snapshot: Snapshot, ship: Ship, targets: Sequence[Ship], mates: Sequence[Ship] = ()
) -> Iterator[WeighedShot]:
    """The best aim of each battery at each target, alone and combined with `mates`."""
    stakes = Stakes(snapshot)
    for place, battery in enumerate(ship.ship_class.batteries):
        if refusal(check_can_fire, ship, place) is not None:
            continue
        for target in targets:
            if bears_on(ship, place, target):
                for attackers in dict.fromkeys([(ship.id,), partners(snapshot, ship, place, target, mates)]):
                    if option := _best_aim(stakes, Shot(attackers, target.id, battery.name)):
                        yield option


def nearest(ship: Ship, others: Iterable[Ship], most: int) -> list[Ship]:
    """So many of the others, the nearest to a ship first."""
    return sorted(others, key=lambda other: distance(ship.position, other.position))[:most]


def best_shot(snapshot: Snapshot, ship: Ship, targets: Sequence[Ship] | None = None) -> WeighedShot | None:
    """The ship's best shot, combined with its group where that is better; None if it can take none."""
    if targets is None:
        targets = snapshot.enemies(ship.side)
    return best(options_of(snapshot, ship, targets, group_mates(snapshot, ship)))


def with_guns_spent(snapshot: Snapshot, plan: Plan) -> Snapshot:
    """The snapshot after one volley, with nothing rolled."""
    for attack in plan.attacks:
        ship = snapshot.ships[attack.ship]
        snapshot = snapshot.with_ship(ship._replace(arcs=ship.after_firing(attack)))
    return snapshot


def after_firing(snapshot: Snapshot, option: WeighedShot) -> Snapshot:
    """The snapshot with the guns of `option.order` spent, and nothing rolled."""
    plan = option.plan
    if plan.singly:
        (attack,) = plan.attacks
        ready = ready_guns(snapshot.ships[attack.ship], attack.battery, attack.arc)
        every_gun = attack.lots[0]._replace(guns=tuple(ready[: attack.available]))
        plan = plan._replace(attacks=(attack._replace(lots=(every_gun,)),))
    return with_guns_spent(snapshot, plan)
