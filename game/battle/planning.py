"""The one function that plans a shot, or says why it cannot be taken (sections 7 to 9)."""

from collections.abc import Sequence

from game.battle.attack import plan_attack, speed_case
from game.battle.orders import Refused
from game.battle.ship import Ship
from game.battle.skills import boosted
from game.battle.snapshot import Snapshot
from game.content.specs import Battery
from game.rules.damage import Defence, Level
from game.rules.dice import POINTS_A_DIE, dice_from_points
from game.rules.geometry import Arc
from game.rules.grouped_fire import ships_combined
from game.rules.modifiers import Modifier, Source, Terms, change, code_of, penalised
from game.rules.options import DamageRule, Options
from game.rules.plan import Plan, Shot
from game.rules.relative_speed import RelativeSpeed
from game.rules.rolls import Purpose
from game.rules.scale import caps
from game.rules.targeting import AIMING_KINDS, Aim, ChartRow, can_aim, chart_row, guns_named
from game.rules.weapons import Kind


def plan_shot(snapshot: Snapshot, shot: Shot, speeds: Sequence[RelativeSpeed | None] | None = None) -> Plan:
    """Plan a shot, whoever's turn it is, or raise `Refused`.

    `speeds` are the attackers' cases of relative speed, where they have been derived already.
    """
    options, target = snapshot.options, snapshot.ships[shot.target]
    ships = [snapshot.ships[ship_id] for ship_id in shot.attackers]
    places = [battery_place(ship, shot.battery) for ship in ships]
    battery = ships[0].identity.ship_class.batteries[places[0]]
    for ship in ships:
        _check_attacker(ship, target, battery, shot, options)
    struck = target.arc_toward(ships[0].position)
    why_singly = [reason for ship in ships if (reason := cannot_group(ship, battery, options))]
    if why_singly and (len(ships) > 1 or (shot.guns or 1) > 1):
        raise why_singly[0]
    if len(ships) > 1:
        _check_combined(snapshot, ships, places, target, struck)
    row, named = _aimed_at(shot, target, struck)
    if speeds is None:
        speeds = [speed_case(ship, target, options) for ship in ships]
    singly = bool(why_singly)
    attacks = [
        plan_attack(snapshot, ship, place, shot, row, speed, singly)
        for ship, place, speed in zip(ships, places, speeds, strict=True)
    ]
    damage = damage_terms(ships, battery, shot, row)
    defence_terms, defence = plan_defence(target, struck, battery.kind, shot, options)
    return Plan(
        shot,
        tuple(attacks),
        struck,
        caps(battery.scale, target.identity.ship_class.scale),
        damage,
        code_of(damage),
        row.bonus,
        defence_terms,
        defence,
        target.damage.level(shot.aim),
        named,
        singly,
        options.sample_rolls,
        options.wild_die,
    )


def battery_place(ship: Ship, name: str) -> int:
    place = ship.identity.ship_class.battery_named(name)
    if place is None:
        raise Refused(f"{ship.name} has no battery called {name}.")
    return place


def cannot_group(ship: Ship, battery: Battery, options: Options) -> Refused | None:
    """Why each of these guns is its own volley, if it is."""
    if battery.kind is Kind.TRACTOR:
        return Refused("Tractor beams never group: each is its own volley.", "7.4")
    if options.damage is DamageRule.BOOK:
        return Refused("By the book's damage rule, each gun is its own volley.", "14.1")
    if ship.damage.command is Level.DESTROYED:
        return Refused(f"The command centre of {ship.name} is destroyed, so each gun is its own volley.", "7.4")
    return None


def volley_kind(battery: Battery) -> tuple[object, ...]:
    """Batteries combine only if these are the same (7.3)."""
    return battery.name, battery.kind, battery.scale, battery.damage


def combine_limit(snapshot: Snapshot, ship: Ship) -> int:
    """The most ships in one volley of this ship's group. Before Command is rolled, it is taken as enough."""
    group = snapshot.group_of(ship.id)
    return ships_combined(group.roll) if group else len(snapshot.ships)


def _check_attacker(ship: Ship, target: Ship, battery: Battery, shot: Shot, options: Options) -> None:
    for party in (ship, target):
        if not party.present:
            raise Refused(f"{party.name} is no longer in the battle.")
    if ship.identity.side == target.identity.side:
        raise Refused(f"{target.name} is on the same side as {ship.name}.")
    if shot.vital or shot.aim is not Aim.HULL:
        if shot.vital < 0:
            raise Refused("A shot has no vital level, or one or more.", "9")
        if battery.kind not in AIMING_KINDS:
            raise Refused("Only beams and missiles aim, or go for vital locations.", "9.1")
        if not can_aim(ship.damage.command):
            raise Refused(f"The command centre of {ship.name} is too damaged for aimed or vital shots.", "9.5")
    if battery.kind is Kind.TRACTOR and not can_hold(ship, target, options):
        raise Refused(f"With the tractor limit, {ship.name} can hold only capital ships of a lower hull value.", "14.6")


def can_hold(ship: Ship, target: Ship, options: Options) -> bool:
    return not (
        options.tractor_limit and target.capital and target.ship_class.hull.points >= ship.ship_class.hull.points
    )


def _check_combined(snapshot: Snapshot, ships: list[Ship], places: list[int], target: Ship, struck: Arc) -> None:
    lead = ships[0]
    if len({ship.id for ship in ships}) < len(ships):
        raise Refused("A ship joins a volley only once.", "7.3")
    kind = volley_kind(lead.ship_class.batteries[places[0]])
    for ship, place in zip(ships, places, strict=True):
        if not lead.identity.group or ship.identity.group != lead.identity.group:
            raise Refused(f"{lead.name} and {ships[1].name if ship is lead else ship.name} are not one group.", "7.3")
        if volley_kind(battery := ship.ship_class.batteries[place]) != kind:
            raise Refused(f"The {battery.name} of {ship.name} is not the same weapon as that of {lead.name}.", "7.2")
        if (arc := target.arc_toward(ship.position)) is not struck:
            raise Refused(f"{ship.name} would strike the {arc} arc of {target.name}, not the {struck}.", "7.3")
    if len(ships) > (limit := combine_limit(snapshot, lead)):
        allowed = "no ships" if limit == 1 else f"only {limit} ships"
        raise Refused(f"The group's Command roll lets {allowed} combine their fire this round.", "7.3")


def _aimed_at(shot: Shot, target: Ship, struck: Arc) -> tuple[ChartRow, tuple[int, ...]]:
    """The row of the targeting chart, and the guns that counter-battery fire names."""
    if shot.aim is not Aim.WEAPONS:
        return chart_row(shot.aim), ()
    battery, guns = target.batteries[battery_place(target, shot.aim_battery)]
    working = guns_named(guns.damage, battery.bearing[struck])
    if not 1 <= shot.aim_guns <= len(working):
        raise Refused(f"{target.name} has {len(working)} working {battery.name}, not {shot.aim_guns}.", "9.6")
    return chart_row(shot.aim, battery.kind), tuple(working[: shot.aim_guns])


def damage_terms(ships: list[Ship], battery: Battery, shot: Shot, row: ChartRow) -> Terms:
    """The lowest present damage code is the base (7.3)."""
    terms = penalised((Modifier(Source.WEAPON, *battery.damage),), Source.IONIZED, max([s.ionized for s in ships]))
    return boosted(penalised(terms, Source.AIM, row.damage_penalty, shot.aim), ships[0], Purpose.DAMAGE)


def plan_defence(target: Ship, struck: Arc, kind: Kind, shot: Shot, options: Options) -> tuple[Terms, Defence]:
    listed = target.identity.ship_class.hull
    hull_value = listed.points
    hull = max(0, hull_value - POINTS_A_DIE * shot.vital)
    raised = seen = 0
    if kind in AIMING_KINDS:
        raised, seen = target.shields.split.at(struck), target.shields_facing(struck)
    counter_battery = shot.aim is Aim.WEAPONS
    if target.capital and options.damage is DamageRule.POINTS and kind is not Kind.TRACTOR:
        changes = ((Source.VITAL, hull - hull_value), (Source.SHIELDS, raised), (Source.IONIZED, seen - raised))
        points = (Modifier(Source.HULL, 0, hull_value), *[Modifier(why, 0, by) for why, by in changes if by])
        return points, Defence(kind, seen, hull, hull_value, None, counter_battery)
    terms = penalised((Modifier(Source.HULL, *listed),), Source.VITAL, shot.vital)
    if raised:
        dice = dice_from_points(raised)
        terms += (Modifier(Source.SHIELDS, *dice), *change(Source.IONIZED, dice, dice_from_points(seen)))
    terms = boosted(terms, target, Purpose.HULL)
    return terms, Defence(kind, seen, hull, hull_value, code_of(terms), counter_battery)
