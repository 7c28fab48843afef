"""The most that a group could make of its guns, against which an order to fire is measured."""

import math
from collections import defaultdict
from collections.abc import Iterable

from game.ai.firing import Gunner
from game.battle.attack import ready_guns
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.rules.geometry import Arc
from game.rules.plan import Plan
from game.tactics.stakes import Stakes
from game.tactics.volleys import Gauged, harm_of

# A gun is known by its ship, its battery and its place there.
_Gun = tuple[int, int, int]


def gunner_for(snapshot: Snapshot) -> Gunner:
    """The gunner of the acting group."""
    assert snapshot.acting is not None
    return Gunner(Stakes(snapshot), snapshot.members(snapshot.acting))


def open_volleys(gunner: Gunner) -> list[Gauged]:
    return [volley for ship in gunner.ships for volley in gunner.volleys(ship)]


def _guns(ship: Ship, battery: int, arc: Arc) -> set[_Gun]:
    """The guns that a volley would use up. A lone pilot has only one volley, whatever it fires."""
    if ship.fires_one_battery:
        return {(ship.id, 0, 0)}
    return {(ship.id, battery, gun) for gun in ready_guns(ship, battery, arc)}


def _guns_of(volley: Gauged) -> set[_Gun]:
    return set().union(*(_guns(share.ship, share.place, share.sighting.arc) for share in volley.shares))


def needs_guns_of(volley: Gauged, plan: Plan) -> bool:
    """Whether a volley would use any gun that a planned one does."""
    ships = {share.ship.id: share.ship for share in volley.shares}
    planned = (_guns(ships[each.ship], each.battery, each.arc) for each in plan.attacks if each.ship in ships)
    return not _guns_of(volley).isdisjoint(set().union(*planned))


def best_use(gunner: Gunner) -> list[Gauged]:
    """The volleys that make the most of a group's guns, the best first, with no gun in two."""
    used: set[_Gun] = set()
    chosen = []
    for volley in sorted(open_volleys(gunner), key=lambda volley: -volley.harm):
        if used.isdisjoint(guns := _guns_of(volley)):
            used |= guns
            chosen.append(volley)
    return chosen


def harm_in_all(stakes: Stakes, volleys: Iterable[Gauged], plans: Iterable[Plan] = ()) -> float:
    """The points that these volleys and plans can expect together, allowing that a ship can be lost only once."""
    harms = defaultdict(list)
    for volley in volleys:
        harms[volley.target.id].append(volley.harm)
    for plan in plans:
        harms[plan.shot.target].append(harm_of(stakes, plan))
    total = 0.0
    for target, each in harms.items():
        left = stakes.points[target] * stakes.target(stakes.snapshot.ships[target]).left
        total += left * (1 - math.prod(1 - min(1.0, harm / left) for harm in each))
    return total
