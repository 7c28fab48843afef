"""The order of a group's volleys: first those that open the way, and never more guns than a target needs."""

from collections.abc import Sequence

from game.ai.firing import Gunner, Part, Volley
from game.battle.orders import Fire
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.rules.movement import FIRING
from game.rules.weapons import Kind

# How much more it is worth to hit a ship before it has fired this round.
_SILENCING = 1.4
# A volley that is expected to do this share of its target needs no way opened for it.
_ENOUGH = 0.7
# In a big group, only this many ships' volleys are compared at a time.
_SHIPS_COMPARED = 6


def next_volley(gunner: Gunner) -> Fire | None:
    snapshot, volleys, compared = gunner.stakes.snapshot, [], 0
    for ship in gunner.ships:
        found = list(gunner.volleys(ship))
        found = [volley for volley in found if not _is_a_gift(snapshot, volley, found)]
        volleys += [each._replace(worth=each.worth * _urgency(snapshot, each)) for each in found]
        if (compared := compared + bool(found)) == _SHIPS_COMPARED:
            break
    volleys.sort(key=lambda volley: -volley.worth)
    for best in volleys:
        volley = _opener(gunner, best, volleys) or _thrifty(gunner, best, volleys)
        if order := gunner.order(volley):
            # Once one beam holds a ship, the next may have a better use.
            return Fire(order.shot) if volley.kind is Kind.TRACTOR else order
    return None


def _is_a_gift(snapshot: Snapshot, volley: Volley, volleys: Sequence[Volley]) -> bool:
    """To hold a ship takes its speed out of its own shots too, so that is done only to one that we mean to hit."""
    target = volley.target
    if volley.kind is not Kind.TRACTOR or target.evading or target.held or not _yet_to_fire(snapshot, target):
        return False
    best = max((each for each in volleys if each.kind is not Kind.TRACTOR), key=lambda each: each.worth, default=None)
    return target.capital and best is not None and best.target is not target


def _urgency(snapshot: Snapshot, volley: Volley) -> float:
    return _SILENCING if volley.kind is not Kind.TRACTOR and _yet_to_fire(snapshot, volley.target) else 1.0


def _yet_to_fire(snapshot: Snapshot, ship: Ship) -> bool:
    turn = snapshot.turn
    waiting = any(ship.id in turn.groups[place].ships for place in turn.queue)
    return waiting and ship.helm.stance in FIRING and not ship.frozen


def _opener(gunner: Gunner, best: Volley, volleys: Sequence[Volley]) -> Volley | None:
    """A tractor beam to take away the target's dodge, or ion fire to mask its shields."""
    target = best.target
    if best.kind is Kind.TRACTOR or best.share > _ENOUGH * gunner.stakes.profile(target).left:
        return None
    masks = best.kind is not Kind.ION and target.shields_facing(target.arc_toward(best.parts[0].ship.position))
    for kind, helps in ((Kind.TRACTOR, target.velocity.speed), (Kind.ION, masks)):
        alike = [volley for volley in volleys if volley.kind is kind]
        at_target = [volley for volley in alike if volley.target is target]
        if helps and at_target and at_target[0].worth > 0.3 * alike[0].worth:
            return at_target[0]
    return None


def _thrifty(gunner: Gunner, best: Volley, volleys: Sequence[Volley]) -> Volley:
    """The volley with only some of its guns, if the rest are worth more kept for a second volley."""
    if best.gauge.singly or best.aim is None:
        return best
    lead, left = best.parts[0], gunner.stakes.profile(best.target).left
    facing = lead.ship.arc_toward(best.target.position)
    rivals = [
        volley
        for volley in volleys
        if volley.parts[0].ship is lead.ship
        and volley.aim
        and volley.aim.battery == best.aim.battery
        and volley.target is not best.target
        and lead.ship.arc_toward(volley.target.position) is facing
    ]

    def worth(first: Volley) -> float:
        again = best.with_parts(_rest(best.parts, first.parts)).worth * max(0.0, 1 - first.share / left)
        return first.worth + max([again] + [each.with_parts(_rest(each.parts, first.parts)).worth for each in rivals])

    if len(best.parts) > 1:
        fewer = [best.parts[:ships] for ships in range(1, len(best.parts))]
    else:
        fewer = [(lead._replace(guns=guns),) for guns in sorted({lead.guns * n // 5 for n in range(1, 5)} - {0})]
    firsts = [first for parts in fewer if (first := best.with_parts(parts)).share > 0.4 * left]
    return max([best, *firsts], key=worth) if rivals else best


def _rest(parts: Sequence[Part], spent: Sequence[Part]) -> list[Part]:
    guns = {part.ship.id: part.guns for part in spent}
    return [part._replace(guns=left) for part in parts if (left := part.guns - guns.get(part.ship.id, 0)) > 0]
