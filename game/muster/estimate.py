"""A quick estimate, from the shot model, of how a fight between two fleets would go.

It uses the exact odds and no arrays, so that it is the same on every machine.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from game.battle.long_shots import is_long_shot
from game.battle.planning import at_each_vital, plan_shot
from game.content.specs import ShipClass
from game.explain.laboratory.matchups import Conditions, Squadron, staged
from game.muster.buying import ShipLot
from game.muster.fleets import crew_of, new_ship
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
_LIVELY = {Scale.CAPITAL: (0.14, 0.3), Scale.STARFIGHTER: (0.08, 0.6)}
# The greatest ratios of one side's harm to the other's, and of its overkill.
_EVEN_HARM, _EVEN_OVERKILL = 1.6, 1.25
# Above this, sound ships die before they can be made to strike.
_MOST_OVERKILL = 2.1


def faults_of(first: Sequence[ShipLot], second: Sequence[ShipLot]) -> float:
    """How far a fight is from being even and lively: 0 for a good one. Lots are groups, all of one scale."""
    harms = [harm_a_round(first, second), harm_a_round(second, first)]
    least, most = _LIVELY[first[0].ship_class.scale]
    weaker, stronger = max(_TRIFLE, min(harms)), max(_TRIFLE, *harms)
    excesses = [least / weaker, stronger / most, stronger / weaker / _EVEN_HARM]
    if first[0].ship_class.scale is Scale.CAPITAL:
        lighter, heavier = sorted([overkill(first, second), overkill(second, first)])
        excesses += [heavier / _MOST_OVERKILL, heavier / max(_TRIFLE, lighter) / _EVEN_OVERKILL]
    return round(sum(max(0.0, excess - 1) for excess in excesses), 3)


def overkill(attackers: Sequence[ShipLot], targets: Sequence[ShipLot]) -> float:
    """The heaviest volley of any lot, if all hit, over the hull points of the usual capital ship of the targets."""
    hulls = [MATCH.hull_value(lot.ship_class.hull) for lot in targets for _ in range(lot.ships)]
    volleys = [each for lot in attackers for each in broadsides([new_ship(lot.ship_class, "")] * lot.ships)[:1]]
    return max((each.damage.mean for each in volleys), default=0.0) * len(hulls) / sum(hulls)


def harm_a_round(attackers: Sequence[ShipLot], targets: Sequence[ShipLot]) -> float:
    """The share of a sound fleet that a round's fire would take, on average over the ships that it might be at."""
    squadrons = [
        Squadron(replace(lot.ship_class, crew=crew_of(lot.ship_class, lot.grade)), lot.ships) for lot in attackers
    ]
    harm = sum(lot.price * _harm_to(squadron, lot.ship_class) for lot in targets for squadron in squadrons)
    return harm / sum(lot.price for lot in targets) / sum(lot.ships for lot in targets)


@lru_cache(maxsize=2048)
def _harm_to(squadron: Squadron, target: ShipClass) -> float:
    """The share of one ship that each battery's best legal aim takes. Half are taken to find a bare arc."""
    harm = 0.0
    # In a dogfight missiles seldom bear, and no ship strikes.
    aims, kinds = (list(_HARM), _DAMAGING) if target.scale is Scale.CAPITAL else ([Aim.HULL], {Kind.BEAM})
    for battery in squadron.ship_class.batteries:
        if battery.kind in kinds and battery.scale is target.scale:
            for shielded in (True, False):
                snapshot, shot = staged(squadron, battery, target, _SHOT._replace(shielded=shielded))
                plans = (
                    plan for aim in aims for plan in at_each_vital(partial(plan_shot, snapshot), shot._replace(aim=aim))
                )
                harm += max((_harm_by(plan) for plan in plans if not is_long_shot(snapshot, plan)), default=0.0) / 2
    return harm


def _harm_by(plan: Plan) -> float:
    odds, by_level = outcome_odds(plan), _HARM[plan.shot.aim]
    harmful = (outcome for outcome in odds if outcome is not Outcome.NONE)
    return sum(odds[each] * (by_level[LEVEL_OF[each] - 1] if each in LEVEL_OF else _LESSER_HARM) for each in harmful)
