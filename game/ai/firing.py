"""The volleys that a group could fire, and the plain choice among them."""

import math
from collections.abc import Iterator, Sequence

from game.battle.attack import check_can_fire, range_against, ready_guns
from game.battle.characters import stance_lets_fire
from game.battle.orders import Fire, refusal
from game.battle.planning import combine_limit, plan_shot, volley_kind
from game.battle.ship import Ship
from game.rules.targeting import can_aim
from game.rules.weapons import RANGE_NUMBER, Band, Kind
from game.tactics.best_shots import weighed
from game.tactics.stakes import Stakes
from game.tactics.volleys import Gauged, Share, Shares, gauged, plan_of, regauged
from game.tactics.worth import HORIZON

# In a crowd, a battery is weighed against only this many of the nearest enemies, and half as many capital ships more.
_TARGETS = 6
# A volley expected to cost its target less than this share of its stake is not worth the watching.
_WORTH_FIRING = 0.002
# Scarce ammunition is saved while a shot is worth less than this share of a fair one.
_WORTH_A_MISSILE = 0.2
# A distance is rounded before its range band is read.
_ROUNDING = 0.01

Mates = list[tuple[Ship, int]]  # other ships of a group, each with the place of a battery


class Gunner:
    """Lists the volleys that a group could fire, each at its best aim."""

    def __init__(self, stakes: Stakes, ships: Sequence[Ship]) -> None:
        self.stakes = stakes
        self._snapshot = stakes.snapshot
        self.ships = [ship for ship in ships if stance_lets_fire(ship) and not ship.frozen]
        self._enemies = self._snapshot.enemies(ships[0].side)
        self._most_ships = combine_limit(self._snapshot, ships[0])  # in one volley
        self._shares = Shares(stakes.snapshot)

    def volleys(self, ship: Ship) -> Iterator[Gauged]:
        """Each battery at each target that is worth it, with as many of the group as can join in."""
        reaches = {
            place: battery.range.long + _ROUNDING
            for place, battery in enumerate(ship.ship_class.batteries)
            if _has_unfired_guns(ship, place)
            and not (self.stakes.plain and battery.kind is Kind.TRACTOR)
            and refusal(check_can_fire, ship, place) is None
        }
        if not reaches:
            return
        by_distance = sorted([(math.dist(ship.position, enemy.position), enemy.identity.id) for enemy in self._enemies])
        longest = max(reaches.values())
        near = [(gap, self._snapshot.ships[enemy]) for gap, enemy in by_distance[: 3 * _TARGETS] if gap < longest]
        arcs = [ship.arc_toward(enemy.position) for _, enemy in near]
        for place in reaches:
            ready = {arc for arc in set(arcs) if ready_guns(ship, place, arc)}
            battery = ship.ship_class.batteries[place]
            targets = [
                enemy
                for (gap, enemy), arc in zip(near, arcs, strict=True)
                if arc in ready and gap < range_against(battery, enemy.ship_class, ship.rules).long + _ROUNDING
            ]
            capitals = [target for target in targets[_TARGETS:] if target.capital]
            mates = self._mates(ship, place) if targets else []
            for target in targets[:_TARGETS] + capitals[: _TARGETS // 2]:
                if volley := self._volley(ship, place, target, mates):
                    yield volley

    def _volley(self, ship: Ship, place: int, target: Ship, mates: Mates) -> Gauged | None:
        share = self._shares.of(ship, place, target)
        if share is None:
            return None
        volley = gauged(self.stakes, [share], target)
        least = _WORTH_FIRING * self.stakes.points[target.id]
        if mates and not volley.gunnery.singly:
            # Finding partners is the slow part, so it is left out where the whole group could do nothing.
            could_matter = regauged(self.stakes, volley, [share] * len(self.ships)).harm >= least
            if could_matter and (partners := self._partners(share, target, mates)):
                together = regauged(self.stakes, volley, [share, *partners])
                volley = together if together.harm > volley.harm else volley
        return volley if volley.harm >= least and not self._saves_ammunition(volley) else None

    def _saves_ammunition(self, volley: Gauged) -> bool:
        share = volley.shares[0]
        ammo = share.ship.arcs.batteries[share.place].ammo
        if ammo is None or ammo > share.guns * min(HORIZON, self.stakes.rounds_left):
            return False
        easier = [each._replace(difficulty=RANGE_NUMBER[Band.MEDIUM]) for each in volley.shares]
        return volley.harm < _WORTH_A_MISSILE * regauged(self.stakes, volley, easier).harm

    def _mates(self, ship: Ship, place: int) -> Mates:
        """The batteries that could join this one without weakening its volley or barring its aim."""
        if len(self.ships) == 1 or self._most_ships == 1:
            return []
        battery = ship.ship_class.batteries[place]
        return [
            (other, its_place)
            for other in self.ships
            if other is not ship
            and (its_place := other.ship_class.battery_named(battery.name)) is not None
            and other.ionized <= ship.ionized + 1
            and can_aim(other.damage.command)
            and volley_kind(other.ship_class.batteries[its_place]) == volley_kind(battery)
            and _has_unfired_guns(other, its_place)
        ]

    def _partners(self, lead: Share, target: Ship, mates: Mates) -> list[Share]:
        """The mates that join a volley, the easiest shots first."""
        shares = [self._shares.of(other, place, target) for other, place in mates]
        alike = [share for share in shares if share and share.sighting.struck is lead.sighting.struck]
        alike.sort(key=lambda share: share.difficulty)
        return alike[: self._most_ships - 1]

    def order(self, volley: Gauged) -> Fire | None:
        """The volley as an order, unless the rules forbid it or it is too unlikely to do anything."""
        plan = plan_of(self.stakes, volley)
        if plan is None:
            return None
        guns = min(volley.shares[0].guns, plan.attacks[0].available)
        if not plan.singly and len(volley.shares) == 1 and guns < plan.guns:
            plan = plan_shot(self._snapshot, plan.shot._replace(guns=guns))
        if not weighed(self.stakes, plan).offered:
            return None
        # Once one beam holds a ship, the next may have a better use.
        return Fire(plan.shot, guns if plan.singly and plan.defence.kind is not Kind.TRACTOR else 1)


def _has_unfired_guns(ship: Ship, place: int) -> bool:
    guns = ship.arcs.batteries[place]
    return len(guns.fired) < len(guns.damage)


def best_volley(gunner: Gunner) -> Fire | None:
    """The best shot of the first ship that has one."""
    for ship in gunner.ships:
        for volley in sorted(gunner.volleys(ship), key=lambda volley: -volley.harm):
            if order := gunner.order(volley):
                return order
    return None
