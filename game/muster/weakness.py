"""Whether each side of a map could hurt the other."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache

from game.battle.components import Presence
from game.battle.reach import can_ever_harm, could_harm
from game.battle.snapshot import Snapshot, opening
from game.content.maps.ship_changes import all_ships
from game.content.ships.namesakes import class_label
from game.content.specs import MapSpec, ShipClass
from game.explain.laboratory.matchups import Conditions, Squadron, matchup
from game.explain.words import listed
from game.rules.rule_set import RuleSet
from game.rules.weapons import Band, Kind

_DAMAGING = frozenset({Kind.BEAM, Kind.MISSILE})
_FAIR_CHANCE = 0.05
_ENOUGH_GUNS = 300  # to judge a group by; more would only be slow
_CLASSES_NAMED = 3


def cannot_hurt(spec: MapSpec) -> str:
    """The sentences of `weaknesses`, as one warning."""
    return " ".join(filter(None, weaknesses(spec)))


def weaknesses(spec: MapSpec) -> list[str]:
    """For each side, a sentence on what it cannot hurt, or can hardly hurt. It is empty if the side is fit to fight."""
    snapshot = opening(spec)
    # Ships that will come on by themselves are judged as if they had.
    came = {ship.name for ship in all_ships(spec)} - {ship.name for ship in spec.reserves}
    ships = (ship._replace(presence=Presence()) if ship.name in came else ship for ship in snapshot.ships)
    snapshot = snapshot._replace(ships=tuple(ships))
    return [_weakness(snapshot, side) for side in (0, 1)]


def _weakness(snapshot: Snapshot, side: int) -> str:
    own = snapshot.map.sides[side].name
    enemy = snapshot.map.sides[1 - side].name
    targets = list(dict.fromkeys(ship.ship_class for ship in snapshot.enemies(side)))
    proof = _proof_against(snapshot, side)
    if len(proof) == len(targets):
        return f"{own} cannot hurt {enemy}, however it rolls."
    if proof:
        names = [class_label(ship_class, targets) for ship_class in proof[:_CLASSES_NAMED]]
        return f"{own} cannot hurt the {listed(names, 'or')}, however it rolls."
    squadrons = _squadrons(snapshot, side)
    if any(_chance(each, target, snapshot.rules) >= _FAIR_CHANCE for each in squadrons for target in targets):
        return ""
    return f"{own} can hardly hurt {enemy} through its shields: its best volley has under a {_FAIR_CHANCE:.0%} chance."


def _proof_against(snapshot: Snapshot, side: int) -> list[ShipClass]:
    """The enemy classes that none of a side's beams and missiles could ever harm."""
    fleet = snapshot.fleet(side) if can_ever_harm(snapshot, side) else []
    one_of_each = {(ship.ship_class, ship.identity.group, ship.crew, ship.damage, ship.arcs): ship for ship in fleet}
    guns = [
        (ship, place)
        for ship in one_of_each.values()
        for place, battery in enumerate(ship.ship_class.batteries)
        if battery.kind in _DAMAGING
    ]
    enemies = {enemy.ship_class: enemy for enemy in snapshot.enemies(side)}
    return [each for each, enemy in enemies.items() if not any(could_harm(snapshot, *gun, enemy) for gun in guns)]


def _squadrons(snapshot: Snapshot, side: int) -> set[Squadron]:
    """The ships that could combine their fire, as classes that have their crews' skills."""
    alike = Counter(
        (ship.ship_class, ship.crew.skills, ship.identity.group or ship.id) for ship in snapshot.fleet(side)
    )
    squadrons = set()
    for (ship_class, crew, _), ships in alike.items():
        largest = max((len(battery.gun_arcs) for battery in ship_class.batteries), default=1)
        squadrons.add(Squadron(replace(ship_class, crew=crew), max(1, min(ships, _ENOUGH_GUNS // largest))))
    return squadrons


@lru_cache(maxsize=1024)
def _chance(squadron: Squadron, target: ShipClass, rules: RuleSet) -> float:
    best = matchup(squadron, target, Conditions(rules, _DAMAGING, Band.POINT_BLANK, shielded=True, combined=True))
    return best.chance if best else 0
