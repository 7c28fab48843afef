"""Whether each side of a map could hurt the other."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache

from game.battle.components import Presence
from game.battle.long_shots import least_chance_against
from game.battle.reach import can_ever_harm, could_harm
from game.battle.snapshot import Snapshot, opening
from game.content.maps.ship_changes import all_ships
from game.content.ships.namesakes import class_label
from game.content.specs import MapSpec, Role, ShipClass
from game.explain.laboratory.matchups import Conditions, Squadron, matchup
from game.explain.words import listed
from game.rules.odds import shown_percent
from game.rules.rule_set import RuleSet
from game.rules.weapons import Band, Kind

_DAMAGING = frozenset({Kind.BEAM, Kind.MISSILE})
_FAIR_PERCENT = 5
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
        return f"{own} cannot hurt the {_named(proof, targets)}, however it rolls."
    squadrons, rules = _squadrons(snapshot, side), snapshot.rules
    barred = _only_long_shots_at(snapshot, side, targets)
    if barred:
        whom = enemy if barred == targets else f"the {_named(barred, targets)}"
        return f"{own} cannot hurt {whom}: no volley would have the {rules.least_chance}% chance that it needs."
    fair = max(_FAIR_PERCENT, rules.least_chance)
    if any(_percent(each, target, rules, shielded=True) >= fair for each in squadrons for target in targets):
        return ""
    return f"{own} can hardly hurt {enemy} through its shields: its best volley has under a {fair}% chance."


def _named(classes: list[ShipClass], among: list[ShipClass]) -> str:
    return listed([class_label(ship_class, among) for ship_class in classes[:_CLASSES_NAMED]], "or")


def _only_long_shots_at(snapshot: Snapshot, side: int, targets: list[ShipClass]) -> list[ShipClass]:
    """The enemy classes at which a side may never fire (16.7), close and at rest, with their shields or without."""
    if any(station.role is Role.GUN for ship in snapshot.fleet(side) for station in ship.crew.stations):
        return []
    squadrons, rules = _squadrons(snapshot, side), snapshot.rules

    def may_fire_at(target: ShipClass) -> bool:
        least = least_chance_against(target, rules)
        percents = (_percent(each, target, rules, shielded) for shielded in (True, False) for each in squadrons)
        return not least or any(percent >= least for percent in percents)

    return [target for target in targets if not may_fire_at(target)]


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
def _percent(squadron: Squadron, target: ShipClass, rules: RuleSet, shielded: bool) -> int:
    """The chance that the squadron's best volley does anything."""
    best = matchup(squadron, target, Conditions(rules, _DAMAGING, Band.POINT_BLANK, shielded, combined=True))
    return shown_percent(best.chance) if best else 0
