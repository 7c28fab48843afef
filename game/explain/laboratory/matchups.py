"""Who can hurt whom: the best chance that each class of one fleet has against each class of another."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.battle.planning import at_each_vital, cannot_group, plan_shot
from game.battle.snapshot import Snapshot
from game.content.reading.spelling import unused_name
from game.content.specs import Battery, ShipClass, fresh_ship
from game.explain.laboratory.experiment import BENCH_MARGIN, bench
from game.explain.laboratory.gun_curves import AS_GOOD_AS_CERTAIN, worst_of
from game.rules import geometry
from game.rules.geometry import ARC_BEARING, ARCS
from game.rules.odds import chance_of_effect, hit_odds, outcome_odds
from game.rules.plan import Shot
from game.rules.rule_set import ChartRow, RuleSet
from game.rules.scale import Scale
from game.rules.shields import Split
from game.rules.targeting import SYSTEMS, Aim, chart_row
from game.rules.weapons import Band, Kind

_WITHIN = 0.1  # how far inside the range band the attackers stand
_WEST = 270
_SPREAD = {Scale.STARFIGHTER: 2, Scale.CAPITAL: 5}  # classes of each scale
_FAN = 80  # degrees of the target's front arc over which a group is spread


class Squadron(NamedTuple):
    """So many ships of one class."""

    ship_class: ShipClass
    ships: int


Squadrons = tuple[Squadron, ...]


class Conditions(NamedTuple):
    """How every shot of a table of matchups is taken."""

    rules: RuleSet
    kinds: frozenset[Kind]  # of weapon
    band: Band  # point-blank is short for a weapon that has no such band
    shielded: bool  # the target has all of its shields in the struck arc, or none
    combined: bool  # all the ships of a class fire together, or just one


class Matchup(NamedTuple):
    """The best shot of one class at another."""

    chance: float  # that a round's fire from one battery does anything
    battery: str
    guns: int
    vital: int
    aim: Aim = Aim.HULL  # a system only where the rules allow no vital shot at the plain hull


def fleet_of(classes: Iterable[ShipClass]) -> Squadrons:
    """Ships, counted by class."""
    return tuple(Squadron(*pair) for pair in Counter(classes).items())


def small_to_large(classes: Iterable[ShipClass]) -> Squadrons:
    """A few armed classes of each scale, spread evenly from the weakest hull and shields to the strongest."""
    armed = sorted((each for each in classes if each.batteries), key=lambda each: each.hull.mean + each.shields.mean)
    chosen = []
    for scale, wanted in _SPREAD.items():
        ranked = [each for each in armed if each.scale is scale]
        if ranked:
            places = (round(step * (len(ranked) - 1) / (wanted - 1)) for step in range(wanted))
            chosen += [ranked[place] for place in places]
    return fleet_of(list(dict.fromkeys(chosen)))


def staged(squadron: Squadron, battery: Battery, target: ShipClass, conditions: Conditions) -> tuple[Snapshot, Shot]:
    """A battle and a shot for one matchup: at rest near the end of a range band, with the most guns bearing."""
    ships = squadron.ships if conditions.combined else 1
    apart = (battery.range[list(Band).index(conditions.band)] or battery.range.short) - _WITHIN
    arc = max(ARCS, key=lambda arc: len(battery.bearing[arc]))
    centre = BENCH_MARGIN + apart, BENCH_MARGIN + apart
    attackers = []
    for place in range(ships):
        bearing = _WEST + round(_FAN * ((place + 0.5) / ships - 0.5))
        name = squadron.ship_class.name + (f" {place + 1}" if ships > 1 else "")
        position = geometry.ahead(centre, bearing, apart)
        heading = bearing + 180 - ARC_BEARING[arc]
        attackers.append(fresh_ship(squadron.ship_class, name, position, heading, conditions.rules, "Amber group"))
    name = unused_name(target.name, (ship.name for ship in attackers))
    victim = fresh_ship(target, name, centre, _WEST, conditions.rules)
    if not conditions.shielded:
        victim = replace(victim, shields=Split(back=victim.shields.total))
    snapshot = bench(attackers, [victim], conditions.rules)
    singly = cannot_group(snapshot.ships[0], battery, snapshot.ships[-1]) is not None
    return snapshot, Shot(tuple(range(1 if singly else ships)), ships, battery.name)


def _aims_worth_trying(conditions: Conditions) -> list[Aim]:
    """The hull and, where a vital shot needs one, each system whose row of the chart no other row is as good as."""
    rules = conditions.rules
    if not rules.vital_needs_system:
        return [Aim.HULL]
    rows = {chart_row(aim, rules): aim for aim in reversed(SYSTEMS)}

    def beats(row: ChartRow, other: ChartRow) -> bool:
        no_dearer = row.penalty <= other.penalty and row.damage_penalty <= other.damage_penalty
        return row != other and no_dearer and row.bonus >= other.bonus

    return [Aim.HULL, *(rows[row] for row in sorted(rows) if not any(beats(other, row) for other in rows))]


def matchup(squadron: Squadron, target: ShipClass, conditions: Conditions) -> Matchup | None:
    """The battery and vital level likeliest to do anything; None if no such weapon can be fired at it.

    The search ends at the first shot that is as good as certain.
    """
    best = None
    aims = _aims_worth_trying(conditions)
    for battery in squadron.ship_class.batteries:
        if battery.kind not in conditions.kinds:
            continue
        snapshot, shot = staged(squadron, battery, target, conditions)
        for aim in aims:
            for plan in at_each_vital(partial(plan_shot, snapshot), shot._replace(aim=aim)):
                volleys = plan.attacks[0].available * len(snapshot.fleet(0)) if plan.singly else 1
                if best and 1 - hit_odds(plan)[0] ** volleys < best.chance:
                    break  # it cannot do better than hit, and each further level hits less often
                chance = chance_of_effect(worst_of(outcome_odds(plan), volleys))
                if best is None or chance > best.chance:
                    best = Matchup(chance, battery.name, plan.guns * volleys, plan.shot.vital, aim)
                if chance > AS_GOOD_AS_CERTAIN:
                    return best
    return best


class Matchups(NamedTuple):
    """A table with a row for each class that attacks, and a column for each target."""

    attackers: Squadrons
    targets: Squadrons
    conditions: Conditions
    rows: list[list[Matchup | None]]


def matchups(attackers: Squadrons, targets: Squadrons, conditions: Conditions) -> Matchups:
    """Every class of one fleet against every class of another."""
    rows = [[matchup(squadron, target.ship_class, conditions) for target in targets] for squadron in attackers]
    return Matchups(attackers, targets, conditions, rows)


def both_ways(fleets: tuple[Squadrons, ...], conditions: Conditions) -> list[Matchups]:
    """A table for each of two fleets' fire, or only one where the fleets are alike."""
    first, second = fleets
    pairs = [(first, second)] if first == second else [(first, second), (second, first)]
    return [matchups(attackers, targets, conditions) for attackers, targets in pairs]
