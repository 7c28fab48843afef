"""A quick estimate, from the shot model, of how a fight between two fleets would go.

It uses the exact odds and no arrays, so that it is the same on every machine.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from game.battle.long_shots import is_long_shot
from game.battle.planning import at_each_vital, plan_shot
from game.content.specs import ShipClass
from game.explain.laboratory.matchups import Conditions, Squadron, staged
from game.muster.fleets import crew_of, new_ship
from game.muster.lots import ShipLot
from game.muster.volleys import broadsides
from game.rules.damage import LEVEL_OF, Outcome
from game.rules.odds import outcome_odds
from game.rules.plan import Plan
from game.rules.rule_set import MATCH
from game.rules.scale import Scale
from game.rules.targeting import Aim
from game.rules.weapons import Band, Kind

_DAMAGING = frozenset({Kind.BEAM, Kind.MISSILE})
# At rest at medium range, a shot is about as hard as it is at short range in a moving fight.
_SHOT = Conditions(MATCH, _DAMAGING, Band.MEDIUM, shielded=True, combined=True)
# The share of a ship that a hit is taken to cost, from light to destroyed. Wrecked engines make a prize.
_HARM = {Aim.HULL: (0.2, 0.4, 0.7, 1.0), Aim.ENGINES: (0.15, 0.4, 1.4, 1.4)}
_LESSER_HARM = 0.08  # of lost shields, or ionized controls
_TRIFLE = 0.001
# A round's harm, as a share of the enemy fleet, in a fight that is neither dull nor over at once.
_LIVELY = {Scale.CAPITAL: (0.1, 0.45), Scale.STARFIGHTER: (0.08, 0.6)}
# The least of that once groups have scattered. With less, the fleets trade one volley and then circle for nothing.
_LEAST_SCATTERED = 0.17
_STAND_OFF = 0.1  # if neither side does this much, the fight is all but sure to come to nothing
_AMPLE_SCATTERED = 0.35  # with this much, a fight hardly ever dies away
# Above this, sound ships die before they can be made to strike. A lower limit saves few, and stifles the fight.
_MOST_OVERKILL = 3.0


def faults_of(first: Sequence[ShipLot], second: Sequence[ShipLot]) -> float:
    """How far a fight is from being lively: 0 for a good one. Lots are groups, all of one scale.

    Whether it is even is left to the prices: the ratio of the two sides' harm foretells little beyond them.
    """
    scale = first[0].ship_class.scale
    harms = [harm_a_round(first, second), harm_a_round(second, first)]
    least, most = _LIVELY[scale]
    weaker, stronger = max(_TRIFLE, min(harms)), max(_TRIFLE, *harms)
    excesses = [least / weaker, stronger / most]
    if scale is Scale.CAPITAL:
        scattered = (harm_when_scattered(first, second) + harm_when_scattered(second, first)) / 2
        excesses.append(_LEAST_SCATTERED / max(_TRIFLE, scattered))
        excesses.append(max(overkill(first, second), overkill(second, first)) / _MOST_OVERKILL)
    return round(sum(max(0.0, excess - 1) for excess in excesses), 3)


def promise_against(attackers: Sequence[ShipLot], targets: Sequence[ShipLot]) -> float:
    """How well a line of capital ships would carry its half of a fight with another, from 0 to 1."""
    harm = min(1.0, harm_when_scattered(attackers, targets) / _AMPLE_SCATTERED)
    main_body = max(targets, key=lambda lot: lot.price)
    return harm / math.sqrt(max(1.0, overkill(attackers, [main_body]) / _MOST_OVERKILL))


def is_stand_off(first: Sequence[ShipLot], second: Sequence[ShipLot]) -> bool:
    """Whether two lines of capital ships would most likely circle to the end, and do each other next to no harm."""
    if not first or not second:
        return False
    return max(harm_when_scattered(first, second), harm_when_scattered(second, first)) < _STAND_OFF


def overkill(attackers: Sequence[ShipLot], targets: Sequence[ShipLot]) -> float:
    """The heaviest volley of any lot, if all hit, over the hull points of the weakest of the targets."""
    hull = min(MATCH.hull_value(lot.ship_class.hull) for lot in targets)
    volleys = [each for lot in attackers for each in broadsides([new_ship(lot.ship_class, "")] * lot.ships)[:1]]
    return max((each.damage.mean for each in volleys), default=0.0) / hull


def harm_a_round(attackers: Sequence[ShipLot], targets: Sequence[ShipLot]) -> float:
    """The share of a sound fleet that a round's fire would take, if half of the volleys found a bare arc."""
    return sum(_harm_by_lot(lot, targets, shielded) for lot in attackers for shielded in (True, False)) / 2


def harm_when_scattered(attackers: Sequence[ShipLot], targets: Sequence[ShipLot]) -> float:
    """The same on bare arcs, if only half of a group could fire together, as is usual after the first pass."""
    halves = [lot._replace(ships=max(1, lot.ships // 2)) for lot in attackers]
    return sum(
        _harm_by_lot(half, targets, shielded=False) * lot.ships / half.ships
        for lot, half in zip(attackers, halves, strict=True)
    )


def _harm_by_lot(attackers: ShipLot, targets: Sequence[ShipLot], shielded: bool) -> float:
    """The share of a fleet that one lot's volleys would take, on average over the ships that they might be at."""
    crewed = replace(attackers.ship_class, crew=crew_of(attackers.ship_class, attackers.grade))
    harm = sum(lot.price * _harm_to(Squadron(crewed, attackers.ships), lot.ship_class, shielded) for lot in targets)
    return harm / sum(lot.price for lot in targets) / sum(lot.ships for lot in targets)


@lru_cache(maxsize=4096)
def _harm_to(squadron: Squadron, target: ShipClass, shielded: bool) -> float:
    """The share of one ship that each battery's best legal aim takes."""
    harm = 0.0
    # In a dogfight missiles seldom bear, and no ship strikes.
    aims, kinds = (list(_HARM), _DAMAGING) if target.scale is Scale.CAPITAL else ([Aim.HULL], {Kind.BEAM})
    for battery in squadron.ship_class.batteries:
        if battery.kind in kinds and battery.scale is target.scale:
            snapshot, shot = staged(squadron, battery, target, _SHOT._replace(shielded=shielded))
            plans = (
                plan for aim in aims for plan in at_each_vital(partial(plan_shot, snapshot), shot._replace(aim=aim))
            )
            harm += max((_harm_by(plan) for plan in plans if not is_long_shot(snapshot, plan)), default=0.0)
    return harm


def _harm_by(plan: Plan) -> float:
    odds, by_level = outcome_odds(plan), _HARM[plan.shot.aim]
    harmful = (outcome for outcome in odds if outcome is not Outcome.NONE)
    return sum(odds[each] * (by_level[LEVEL_OF[each] - 1] if each in LEVEL_OF else _LESSER_HARM) for each in harmful)
