"""The one model of a shot: what may fire and how, or why it may not (sections 7 to 9).

`plan_shot` plans a shot in a battle as it stands. `plan_volley` is its core, for ships that might be anywhere.
"""

import sys
from collections.abc import Callable, Iterator, Sequence

from game.battle.attack import first_guns, guns_for, lots_ready, plan_attack
from game.battle.orders import Refused
from game.battle.ship import Ship
from game.battle.sighting import Sighting, sight, speed_case
from game.battle.skills import boosted
from game.battle.snapshot import Phase, Snapshot
from game.content.specs import Battery
from game.rules.damage import Defence, Level
from game.rules.geometry import Arc
from game.rules.grouped_fire import ships_combined
from game.rules.modifiers import Modifier, Source, SumTerms, change, code_of, penalised
from game.rules.odds import hit_chance
from game.rules.plan import Plan, Shot
from game.rules.relative_speed import RelativeSpeed
from game.rules.rolls import Purpose
from game.rules.rule_set import ChartRow, DamageRule, RuleSet
from game.rules.scale import Scale, caps, scale_dice, scale_term
from game.rules.targeting import AIMING_KINDS, SYSTEMS, Aim, can_aim, chart_row, guns_named
from game.rules.tractor import shrugs_off_tractors
from game.rules.weapons import Kind


def plan_shot(snapshot: Snapshot, shot: Shot, speeds: Sequence[RelativeSpeed | None] | None = None) -> Plan:
    """Plan a shot, whoever's turn it is, or raise `Refused`.

    `speeds` are the attackers' cases of relative speed, where they have been derived already.
    """
    target = snapshot.ships[shot.target]
    ships = [snapshot.ships[ship_id] for ship_id in shot.attackers]
    if speeds is None:
        speeds = [speed_case(ship, target) for ship in ships]
    sightings = [sight(ship, target, snapshot.map.terrain, speed) for ship, speed in zip(ships, speeds, strict=True)]
    most_ships = combine_limit(snapshot, ships[0]) if len(ships) > 1 else 1
    return plan_volley(ships, target, shot, sightings, most_ships)


def plan_volley(
    ships: Sequence[Ship], target: Ship, shot: Shot, sightings: Sequence[Sighting], most_ships: int = sys.maxsize
) -> Plan:
    """Plan a shot by these ships at a target that lies to each as its sighting says, or raise `Refused`."""
    rules = target.rules
    struck = sightings[0].struck
    places = [battery_place(ship, shot.battery) for ship in ships]
    battery = ships[0].identity.ship_class.batteries[places[0]]
    for ship in ships:
        check_attacker(ship, target, battery, shot)
    why_singly = [reason for ship in ships if (reason := cannot_group(ship, battery, target))]
    if why_singly and (len(ships) > 1 or (shot.guns or 1) > 1):
        raise why_singly[0]
    if len(ships) > 1:
        _check_combined(ships, places, target, sightings, most_ships)
    row, named = aimed_at(shot, target, struck)
    attacks = [
        plan_attack(ship, place, target, shot, row, sighting, singly=bool(why_singly))
        for ship, place, sighting in zip(ships, places, sightings, strict=True)
    ]
    damage = damage_terms(ships, battery, target, shot, row)
    defence_terms, defence = plan_defence(target, struck, battery.kind, battery.scale, shot)
    return Plan(
        shot=shot,
        attacks=tuple(attacks),
        struck_arc=struck,
        caps=caps(battery.scale, target.identity.ship_class.scale, rules),
        damage_terms=damage,
        damage=code_of(damage),
        bonus=row.bonus,
        defence_terms=defence_terms,
        defence=defence,
        level=target.damage.level(shot.aim),
        guns_named=named,
        singly=bool(why_singly),
        sample_rolls=rules.sample_rolls,
        wild_die=rules.wild_die,
        further_hit_dice=rules.further_hit_dice,
        sample_size=rules.sample_size,
    )


def battery_place(ship: Ship, name: str) -> int:
    """The place of a named battery among a ship's. Raises `Refused` if it has none."""
    place = ship.identity.ship_class.battery_named(name)
    if place is None:
        raise Refused(f"{ship.name} has no battery called {name}.")
    return place


def cannot_group(ship: Ship, battery: Battery, target: Ship) -> Refused | None:
    """Why each of these guns is its own volley, if it is."""
    if battery.kind is Kind.TRACTOR:
        return Refused("Tractor beams never group: each is its own volley.", "7.4")
    if ship.rules.damage is DamageRule.BOOK:
        return Refused("By the book's damage rule, each gun is its own volley.", "14.1")
    if not (target.capital or ship.rules.group_against_starfighters):
        return Refused("Under these rules, each gun that fires at a starfighter is its own volley.", "7.1")
    if ship.damage.command is Level.DESTROYED:
        return Refused(f"The command centre of {ship.name} is destroyed, so each gun is its own volley.", "7.4")
    return None


def volley_kind(battery: Battery) -> tuple[object, ...]:
    """What two batteries must share in order to combine (7.3)."""
    return battery.name, battery.kind, battery.scale, battery.damage


def combine_limit(snapshot: Snapshot, ship: Ship) -> int:
    """The most ships in one volley of this ship's group. Before Command is rolled, it is taken as enough."""
    group = snapshot.group_of(ship.id)
    if group is None or snapshot.turn.phase is Phase.PLOT:
        return len(snapshot.ships)
    return ships_combined(group.roll)


def check_attacker(ship: Ship, target: Ship, battery: Battery, shot: Shot) -> None:
    """Raises `Refused` unless a battery may take this aim at this target, wherever the two are."""
    for party in (ship, target):
        if not party.present:
            raise Refused(f"{party.name} is no longer in the battle.")
    if ship.identity.side == target.identity.side:
        raise Refused(f"{target.name} is on the same side as {ship.name}.")
    if shot.vital or shot.aim is not Aim.HULL:
        _check_aim(ship, battery, shot)
    if battery.kind is Kind.TRACTOR and target.capital:
        _check_hold(ship, target)


def _check_aim(ship: Ship, battery: Battery, shot: Shot) -> None:
    if not ship.rules.targeting_chart:
        raise Refused("These rules have no targeting chart, so there are no aimed or vital shots.", "9")
    if shot.vital < 0:
        raise Refused("A shot has no vital level, or one or more.", "9")
    if battery.kind not in AIMING_KINDS:
        raise Refused("Only beams and missiles aim, or go for vital locations.", "9.1")
    if not can_aim(ship.damage.command):
        raise Refused(f"The command centre of {ship.name} is too damaged for aimed or vital shots.", "9.5")
    if shot.aim is Aim.HULL and ship.rules.vital_needs_system:
        raise Refused("Under these rules a vital shot must be aimed at a system or at guns, not the plain hull.", "9.1")


def _check_hold(ship: Ship, target: Ship) -> None:
    if ship.rules.tractor_limit and target.hull_value >= ship.hull_value:
        raise Refused(f"With the tractor limit, {ship.name} can hold only capital ships of a lower hull value.", "14.6")
    if shrugs_off_tractors(target.ship_class.scale, target.quarters_lost, target.frozen, ship.rules):
        raise Refused(f"{target.name} has all its speed, so a tractor beam cannot hold it until it is slowed.", "16.6")


def _check_combined(
    ships: Sequence[Ship], places: list[int], target: Ship, sightings: Sequence[Sighting], most_ships: int
) -> None:
    lead = ships[0]
    struck = sightings[0].struck
    if len({ship.id for ship in ships}) < len(ships):
        raise Refused("A ship joins a volley only once.", "7.3")
    if not lead.identity.group:
        raise Refused(f"{lead.name} and {ships[1].name} are not one group.", "7.3")
    kind = volley_kind(lead.ship_class.batteries[places[0]])
    for ship, place, sighting in zip(ships, places, sightings, strict=True):
        battery = ship.ship_class.batteries[place]
        if ship.identity.group != lead.identity.group:
            raise Refused(f"{lead.name} and {ship.name} are not one group.", "7.3")
        if volley_kind(battery) != kind:
            raise Refused(f"The {battery.name} of {ship.name} is not the same weapon as that of {lead.name}.", "7.2")
        if sighting.struck is not struck:
            arcs = f"the {sighting.struck} arc of {target.name}, not the {struck}"
            raise Refused(f"{ship.name} would strike {arcs}.", "7.3")
    if len(ships) > most_ships:
        allowed = "no ships" if most_ships == 1 else f"only {most_ships} ships"
        raise Refused(f"The group's Command roll lets {allowed} combine their fire this round.", "7.3")


def aimed_at(shot: Shot, target: Ship, struck: Arc) -> tuple[ChartRow, tuple[int, ...]]:
    """The row of the targeting chart, and the guns that counter-battery fire names."""
    if shot.aim is not Aim.WEAPONS:
        return chart_row(shot.aim, target.rules), ()
    battery, guns = target.batteries[battery_place(target, shot.aim_battery)]
    working = guns_named(guns.damage, battery.bearing[struck])
    if not 1 <= shot.aim_guns <= len(working):
        raise Refused(f"{target.name} has {len(working)} working {battery.name}, not {shot.aim_guns}.", "9.6")
    return chart_row(shot.aim, target.rules, battery.kind), tuple(working[: shot.aim_guns])


def damage_terms(ships: Sequence[Ship], battery: Battery, target: Ship, shot: Shot, row: ChartRow) -> SumTerms:
    """The damage of a volley's first hit. Of several ships, the lowest present code is the base (7.3)."""
    terms: SumTerms = (Modifier(Source.WEAPON, *battery.damage),)
    terms = penalised(terms, Source.IONIZED, max([ship.ionized for ship in ships]))
    terms = penalised(terms, Source.AIM, row.damage_penalty, shot.aim)
    terms += scale_term(scale_dice(battery.scale, target.identity.ship_class.scale, target.rules).damage)
    return boosted(terms, ships[0], Purpose.DAMAGE)


def meets_shields(kind: Kind, rules: RuleSet) -> bool:
    """Whether shields count against a weapon of this kind (8.3, 12.1)."""
    if kind is Kind.ION:
        return not rules.ion_ignores_shields
    return kind is not Kind.TRACTOR


def plan_defence(target: Ship, struck: Arc, kind: Kind, scale: Scale, shot: Shot) -> tuple[SumTerms, Defence]:
    """What a hit by a weapon of this kind and scale is judged against: points (8.1), or a hull roll (8.2)."""
    rules, hull_value = target.rules, target.hull_value
    raised = unmasked = 0
    if meets_shields(kind, rules):
        raised = target.shields.split.at(struck)
        unmasked = target.shields_facing(struck)
    vital_dice = rules.vital_hull_dice * shot.vital
    more_dice = scale_dice(scale, target.identity.ship_class.scale, rules).hull
    more_points = rules.points_a_die * more_dice
    hull = max(0, hull_value + more_points - rules.points_a_die * vital_dice)

    if target.capital and rules.damage is DamageRule.POINTS and kind is not Kind.TRACTOR:
        changes = {
            Source.SCALE: more_points,
            Source.VITAL: hull - hull_value - more_points,
            Source.SHIELDS: raised,
            Source.IONIZED: unmasked - raised,
        }
        terms: SumTerms = (Modifier(Source.HULL, 0, hull_value),)
        terms += tuple([Modifier(source, 0, points) for source, points in changes.items() if points])
        hull_roll = None
    else:
        terms = (Modifier(Source.HULL, *target.identity.ship_class.hull), *scale_term(more_dice))
        terms = penalised(terms, Source.VITAL, vital_dice)
        if raised:
            dice = rules.dice_from_points(raised)
            terms += (Modifier(Source.SHIELDS, *dice), *change(Source.IONIZED, dice, rules.dice_from_points(unmasked)))
        terms = boosted(terms, target, Purpose.HULL)
        hull_roll = code_of(terms)

    return terms, Defence(
        kind=kind,
        shields=unmasked,
        hull=hull,
        hull_value=hull_value,
        hull_roll=hull_roll,
        counter_battery=shot.aim is Aim.WEAPONS,
        shield_limit=rules.shield_limit,
        hull_bands=rules.hull_bands,
        points_a_die=rules.points_a_die,
        damage_a_gun_point=rules.damage_a_gun_point,
    )


def every_aim(shot: Shot, target: Ship) -> list[Shot]:
    """The shot at each row of the targeting chart, and at one gun of each of the target's batteries."""
    aimed = [shot._replace(aim=aim) for aim in (Aim.HULL, *SYSTEMS)]
    return aimed + [shot._replace(aim=Aim.WEAPONS, aim_battery=each.name) for each in target.ship_class.batteries]


def at_each_vital(plan_of: Callable[[Shot], Plan], shot: Shot) -> Iterator[Plan]:
    """A shot's plan with no vital level, then one, and so on while it can be taken and a level would gain anything."""
    while True:
        try:
            plan = plan_of(shot)
        except Refused:
            return
        yield plan
        attack = plan.attacks[0]
        if not plan.defence.hull or not any(hit_chance(plan, attack, lot) for lot in attack.lots):
            return
        shot = shot._replace(vital=shot.vital + 1)


def every_plan(ships: Sequence[Ship], target: Ship, battery: str, sightings: Sequence[Sighting]) -> Iterator[Plan]:
    """The plan of every aim and vital level that these ships could take with a battery."""
    plain = Shot(tuple(ship.id for ship in ships), target.id, battery)
    for aimed in every_aim(plain, target):
        yield from at_each_vital(lambda shot: plan_volley(ships, target, shot, sightings), aimed)


def gun_by_gun(snapshot: Snapshot, plan: Plan) -> list[tuple[int, Plan]]:
    """All the volleys of a shot whose guns fire singly: how many guns fire by each plan, in their order.

    A grouped volley is one of its own plan.
    """
    attack = plan.attacks[0]
    if not plan.singly or attack.available == 1:
        return [(1, plan)]
    ship = snapshot.ships[attack.ship]
    target = snapshot.ships[plan.shot.target]
    row, _ = aimed_at(plan.shot, target, plan.struck_arc)
    ready = guns_for(ship, attack.battery, attack.arc, plan.shot)
    lots = first_guns(lots_ready(ship, attack.battery, ready, target, plan.shot, row), attack.available)
    return [
        (len(lot.guns), plan._replace(attacks=(attack._replace(lots=(lot._replace(guns=lot.guns[:1]),)),)))
        for lot in lots
    ]
