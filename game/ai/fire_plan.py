"""The order of the admiral's volleys: first those that open the way, and never more guns than a target needs."""

from collections.abc import Sequence
from itertools import islice

from game.ai.firing import Gunner
from game.battle.orders import Fire
from game.battle.snapshot import Snapshot
from game.rules.movement import FIRING
from game.rules.weapons import Kind
from game.tactics.gun_crews import first_of
from game.tactics.stakes import Stakes
from game.tactics.volleys import Gauged, gauged

# How much more it is worth to hit a ship before it has fired this round.
_SILENCING = 1.25
# A volley that is expected to take this share of what is left of its target needs no way opened for it.
_ENOUGH = 0.7
# A volley opens the way for another only if it gives up no more than this share of what it could do elsewhere.
_OPENING_COST = 0.6
# A volley is split only if its first part is expected to take this share of what is left of its target.
_WORTH_SPLITTING = 0.3
# In a big group, only this many ships' volleys are compared at a time.
_SHIPS_COMPARED = 6


def next_volley(gunner: Gunner) -> Fire | None:
    """The admiral's next order to fire, or None if its group should end its turn."""
    by_ship = filter(None, (list(gunner.volleys(ship)) for ship in gunner.ships))
    volleys = [volley for found in islice(by_ship, _SHIPS_COMPARED) for volley in found]
    volleys.sort(key=lambda volley: -volley.harm * _urgency(gunner.stakes.snapshot, volley))
    for best in volleys:
        opener = _opener(gunner.stakes, best, volleys)
        if opener and (order := gunner.order(_thrifty(gunner.stakes, opener, volleys))):
            return order
        if order := gunner.order(_thrifty(gunner.stakes, best, volleys)) or gunner.order(best):
            return order
    return None


def _urgency(snapshot: Snapshot, volley: Gauged) -> float:
    target = volley.target
    turn = snapshot.turn
    waiting = any(target.id in turn.groups[place].ships for place in turn.queue)
    will_fire = waiting and target.helm.stance in FIRING and not target.frozen
    return _SILENCING if will_fire and volley.battery.kind is not Kind.TRACTOR else 1.0


def _share_taken(stakes: Stakes, volley: Gauged) -> float:
    """The share of what is left of its target that a volley is expected to take."""
    return volley.harm / stakes.points[volley.target.id] / stakes.target(volley.target).left


def _opener(stakes: Stakes, best: Gauged, volleys: Sequence[Gauged]) -> Gauged | None:
    """A tractor beam to take away the target's speed and dodge, or ion fire to mask its shields."""
    target = best.target
    kind = best.battery.kind
    if kind is Kind.TRACTOR or _share_taken(stakes, best) > _ENOUGH:
        return None
    kinds = [Kind.TRACTOR] if target.velocity.speed else []
    if kind is not Kind.ION and target.shields_facing(best.shares[0].sighting.struck):
        kinds.append(Kind.ION)
    for opening in kinds:
        alike = [volley for volley in volleys if volley.battery.kind is opening]
        at_target = [volley for volley in alike if volley.target is target]
        if at_target and at_target[0].harm > (1 - _OPENING_COST) * alike[0].harm:
            return at_target[0]
    return None


def _thrifty(stakes: Stakes, best: Gauged, volleys: Sequence[Gauged]) -> Gauged:
    """The volley with only some of its guns, if the rest are worth more kept for a second volley."""
    if best.gunnery.singly or _share_taken(stakes, best) < _WORTH_SPLITTING:
        return best
    lead = best.shares[0]
    rivals = [
        volley
        for volley in volleys
        if volley.shares[0].ship is lead.ship
        and volley.battery is best.battery
        and volley.target is not best.target
        and volley.shares[0].sighting.arc is lead.sighting.arc
    ]

    def with_the_rest(first: Gauged) -> float:
        again = _harm_of_the_rest(stakes, best, first) * max(0.0, 1 - _share_taken(stakes, first))
        return first.harm + max([again, *(_harm_of_the_rest(stakes, rival, first) for rival in rivals)])

    if len(best.shares) > 1:
        fewer = [best.shares[:ships] for ships in range(1, len(best.shares))]
    else:
        counts = {lead.guns * fifths // 5 for fifths in range(1, 5)} - {0}
        fewer = [(lead._replace(crews=first_of(lead.crews, guns)),) for guns in sorted(counts)]
    firsts = [gauged(stakes, shares, best.target) for shares in fewer]
    enough = [first for first in firsts if _share_taken(stakes, first) > _WORTH_SPLITTING]
    return max([best, *enough], key=with_the_rest)


def _harm_of_the_rest(stakes: Stakes, volley: Gauged, spent: Gauged) -> float:
    """The harm that a volley would do without the guns of another."""
    gone = {share.ship.id: share.guns for share in spent.shares}
    rest = [
        share._replace(crews=first_of(share.crews, left))
        for share in volley.shares
        if (left := share.guns - gone.get(share.ship.id, 0)) > 0
    ]
    return gauged(stakes, rest, volley.target).harm if rest else 0.0
