"""One ship's share of a shot: which guns can take it, their pools and their difficulty (sections 5 and 6)."""

from collections.abc import Iterable
from typing import NamedTuple

from game.battle.characters import free_gunners, leaves_dodging_to_pilot, paid_for, stance_lets_fire
from game.battle.orders import Refused
from game.battle.ship import Ship
from game.battle.sighting import Sighting
from game.battle.skills import boosted, skill_terms
from game.content.specs import Battery, Role, ShipClass, Station
from game.rules.dice import Dice
from game.rules.difficulty import difficulty_of
from game.rules.geometry import Arc
from game.rules.modifiers import Modifier, Source, SumTerms, change, code_of, number_of, penalised
from game.rules.movement import EVASION_PENALTY, Stance
from game.rules.plan import Attack, Lot, Shot
from game.rules.rolls import Purpose
from game.rules.rule_set import ChartRow, RuleSet
from game.rules.scale import Scale, scale_dice, scale_term
from game.rules.targeting import system_code
from game.rules.weapons import GUN_INOPERABLE, Band, Range


class GunCrew(NamedTuple):
    """What sets one gun's pool apart from the others of its battery."""

    gun_damage: int = 0
    gunner: Station | None = None


def check_can_fire(ship: Ship, place: int) -> None:
    """Raises `Refused` if something stops a battery whatever the target."""
    if place in ship.identity.ship_class.projectors:
        raise Refused("A gravity-well projector never fires: its well is up for as long as it works.", "17.3")
    if ship.frozen:
        raise Refused(f"{ship.name} is frozen and cannot fire.", "10.5")
    if not stance_lets_fire(ship):
        raise Refused(f"{ship.name} is {ship.helm.stance} this round and cannot fire.", "4.4")
    guns = ship.arcs.batteries[place]
    if guns.ammo == 0:
        raise Refused(f"{ship.name} has no {ship.ship_class.batteries[place].name} left.", "6.4")
    if not ship.capital and not guns.fired:
        allowed = 1 + max(ship.ship_class.gunners, len({each.name for each in free_gunners(ship.crew)}))
        if sum(bool(other.fired) for other in ship.arcs.batteries) >= allowed:
            batteries = "one battery" if allowed == 1 else f"{allowed} batteries"
            raise Refused(f"{ship.name} is a starfighter and fires only {batteries} a round.", "6.4")


def range_against(battery: Battery, target_class: ShipClass, rules: RuleSet) -> Range:
    """A battery's range bands against a class of ship. Flak reaches only to short range (16.8)."""
    if rules.flak_limit and battery.scale is Scale.CAPITAL and target_class.scale is Scale.STARFIGHTER:
        return battery.range._replace(medium=battery.range.short, long=battery.range.short)
    return battery.range


def longest_range(ship: Ship, target: Ship) -> int:
    """How far any of a ship's batteries reaches against a target. It is -1 for a ship with none."""
    ranges = (range_against(battery, target.ship_class, ship.rules) for battery in ship.ship_class.batteries)
    return max((each.long for each in ranges), default=-1)


def _guns_held(stations: Iterable[Station], ship: Ship, place: int) -> set[int]:
    battery = ship.identity.ship_class.batteries[place].name
    return {each.gun for each in stations if each.role is Role.GUN and each.battery == battery}


def has_characters_gun(ship: Ship, attack: Attack) -> bool:
    """Whether a named character fires any gun of a ship's share in a volley."""
    held = _guns_held(ship.crew.stations, ship, attack.battery)
    return any(not held.isdisjoint(lot.guns) for lot in attack.lots)


def guns_for(ship: Ship, place: int, arc: Arc, shot: Shot) -> list[int]:
    """The ready guns that a shot may use: all of them, unless it is one character's alone."""
    ready = ready_guns(ship, place, arc)
    if not shot.gunner or ship.id != shot.attackers[0]:
        return ready
    own = _guns_held((each for each in ship.crew.stations if each.name == shot.gunner), ship, place)
    return [gun for gun in ready if gun in own]


def ready_guns(ship: Ship, place: int, arc: Arc) -> list[int]:
    """The working guns of a battery that bear on an arc and are free to fire, the undamaged first (7.1)."""
    if place in ship.identity.ship_class.projectors:
        return []
    guns = ship.arcs.batteries[place]
    damage = guns.damage
    busy = guns.fired | guns.holding
    bearing = ship.identity.ship_class.batteries[place].bearing[arc]
    if ship.crew.stations and ship.helm.stance is Stance.FULL_EVASIVE and (gunners := free_gunners(ship.crew)):
        bearing = tuple(gun for gun in bearing if gun in _guns_held(gunners, ship, place))
    if not busy and not any(damage):
        return list(bearing)
    return sorted([gun for gun in bearing if damage[gun] < GUN_INOPERABLE and gun not in busy], key=damage.__getitem__)


def _why_no_guns(ship: Ship, place: int, arc: Arc, target: Ship) -> Refused:
    battery, guns = ship.batteries[place]
    working = [gun for gun in battery.bearing[arc] if guns.damage[gun] < GUN_INOPERABLE]
    if not battery.bearing[arc]:
        return Refused(f"{target.name} is in the {arc} arc of {ship.name}, which has no {battery.name} there.", "2.3")
    if not working:
        return Refused(f"Every {battery.name} in the {arc} arc of {ship.name} is out of action.", "9.6")
    if guns.holding.issuperset(working):
        return Refused(f"Every {battery.name} in the {arc} arc of {ship.name} is holding a captive.", "12.2")
    if ship.helm.stance is Stance.FULL_EVASIVE and not guns.fired.issuperset(working):
        return Refused(f"During a full dodge, only characters other than the pilot fire from {ship.name}.", "15.3")
    return Refused(f"Every {battery.name} in the {arc} arc of {ship.name} has fired this round.", "6.4")


def _why_out_of_range(ship: Ship, battery: Battery, target: Ship, distance: float) -> Refused:
    apart = f"{target.name} is {distance:g} from {ship.name}"
    if distance > battery.range.long:
        return Refused(f"{apart}, and its {battery.name} reaches {battery.range.long}.", "6.2")
    flak = f"its {battery.name} reaches a starfighter only within short range, {battery.range.short}"
    return Refused(f"{apart}, and {flak}.", "16.8")


def pool_terms(ship: Ship, place: int, target: Ship, shot: Shot, row: ChartRow, crew: GunCrew) -> SumTerms:
    """What one gun of a battery rolls to hit (6.1)."""
    battery = ship.identity.ship_class.batteries[place]
    rules = ship.rules
    listed = battery.fire_control
    skill = skill_terms(ship, crew.gunner, Source.GUNNERY, ship.crew.skills.gunnery)
    terms: SumTerms = (*skill, Modifier(Source.FIRE_CONTROL, *listed))
    if crew.gun_damage or ship.damage.fire_control or ship.ionization.timers:
        central = system_code(listed, ship.damage.fire_control, rules.fire_control_loss)
        own = central.less(crew.gun_damage)
        terms += change(Source.SYSTEM_DAMAGE, listed, central)
        terms += change(Source.GUN_DAMAGE, central, own)
        terms += change(Source.IONIZED, own, own.less(ship.ionized))
    terms += scale_term(scale_dice(battery.scale, target.identity.ship_class.scale, rules).to_hit)
    terms = paid_for(boosted(terms, ship, Purpose.TO_HIT), ship, crew.gunner)
    if ship.helm.stance is Stance.EVASIVE and not leaves_dodging_to_pilot(ship.crew, crew.gunner):
        terms = penalised(terms, Source.EVADING, EVASION_PENALTY)
    terms = penalised(terms, Source.AIM, row.penalty, shot.aim)
    return penalised(terms, Source.VITAL, rules.vital_penalty * shot.vital)


def guns_by_crew(ship: Ship, place: int, ready: list[int], battery: str) -> dict[GunCrew, list[int]]:
    """The ready guns, in the order that a volley takes them: the undamaged first, and among those the characters'."""
    damage = ship.arcs.batteries[place].damage
    gunners = {each.gun: each for each in ship.crew.stations if each.role is Role.GUN and each.battery == battery}
    if not gunners and not damage[ready[-1]]:
        return {GunCrew(): ready}
    guns: dict[GunCrew, list[int]] = {}
    for gun in sorted(ready, key=lambda gun: (damage[gun], gun not in gunners)):
        guns.setdefault(GunCrew(damage[gun], gunners.get(gun)), []).append(gun)
    return guns


def lots_ready(ship: Ship, place: int, ready: list[int], target: Ship, shot: Shot, row: ChartRow) -> list[Lot]:
    """The ready guns that keep at least 1D, by pool."""
    # Guns whose penalties differ but come to the same pool are one lot, which matters when sampling (14.3).
    lots: dict[tuple[Dice, Station | str], Lot] = {}
    for crew, guns in guns_by_crew(ship, place, ready, shot.battery).items():
        terms = pool_terms(ship, place, target, shot, row, crew)
        pool = code_of(terms)
        # Each gun of a character with a sheet rolls by itself, so that a point can be spent on it.
        gunner = crew.gunner if crew.gunner and crew.gunner.character else terms[0].detail
        if same := lots.get((pool, gunner)):
            lots[pool, gunner] = same._replace(guns=(*same.guns, *guns))
        else:
            lots[pool, gunner] = Lot(tuple(guns), terms, pool)
    return [lot for lot in lots.values() if lot.pool.dice >= 1]


def first_guns(lots: list[Lot], wanted: int) -> tuple[Lot, ...]:
    """The lots, cut off after so many guns."""
    taken = []
    for lot in lots:
        if wanted <= 0:
            break
        taken.append(lot if wanted >= len(lot.guns) else Lot(lot.guns[:wanted], lot.terms, lot.pool))
        wanted -= len(lot.guns)
    return tuple(taken)


def difficulty_terms(battery: Battery, target: Ship, band: Band, sighting: Sighting) -> SumTerms:
    """The difficulty of a battery's shot (6.3). A dodge that has not been rolled yet counts for nothing."""
    dodge = None
    if (rolled := target.helm.dodge) and target.evading:
        dodge = rolled.total if battery.scale is target.ship_class.scale else rolled.other_scale
    cover = target.rules.cover if sighting.covered else 0
    return difficulty_of(battery.kind, band, target.helm.stance, dodge, sighting.speed, target.velocity.speed, cover)


def plan_attack(
    ship: Ship, place: int, target: Ship, shot: Shot, row: ChartRow, sighting: Sighting, singly: bool
) -> Attack:
    """One ship's share of a volley from the battery at `place`. Raises `Refused` if it can have none."""
    battery = ship.identity.ship_class.batteries[place]
    check_can_fire(ship, place)
    ready = guns_for(ship, place, sighting.arc, shot)
    if not ready and ready_guns(ship, place, sighting.arc):
        raise Refused(f"{shot.gunner} has no {battery.name} ready that bears on {target.name}.", "15.3")
    if not ready:
        raise _why_no_guns(ship, place, sighting.arc, target)
    band = range_against(battery, target.ship_class, ship.rules).band(sighting.distance)
    if band is None:
        raise _why_out_of_range(ship, battery, target, sighting.distance)
    if sighting.blocked:
        raise Refused(f"A planet lies between {ship.name} and {target.name}.", "13.2")
    lots = lots_ready(ship, place, ready, target, shot, row)
    if not lots:
        raise Refused(f"That shot would leave each {battery.name} of {ship.name} with less than 1D to hit.", "6.1")

    available = sum([len(lot.guns) for lot in lots])
    if (ammo := ship.arcs.batteries[place].ammo) is not None:
        available = min(available, ammo)
    wanted = shot.guns
    if wanted is None:
        wanted = 1 if singly else available
    if not 1 <= wanted <= available:
        raise Refused(f"{ship.name} has {available} {battery.name} that can take this shot, not {wanted}.", "7.1")

    terms = difficulty_terms(battery, target, band, sighting)
    return Attack(
        ship=ship.id,
        battery=place,
        arc=sighting.arc,
        distance=sighting.distance,
        band=band,
        relative_speed=sighting.speed,
        terms=terms,
        difficulty=number_of(terms),
        lots=first_guns(lots, wanted),
        available=available,
    )
