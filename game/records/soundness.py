"""Whether the parts of a loaded battle fit each other, so that whatever reads it later may trust it."""

from itertools import zip_longest

from game.battle import events
from game.battle.components import Hold
from game.battle.history import Entry
from game.battle.orders import Fire, TakeBack
from game.battle.ship import Ship, waits_properly
from game.battle.snapshot import Phase, Snapshot
from game.content import limits
from game.content.specs import Goal, MapSpec, ShipClass
from game.records.decoding import DamagedSave, Decoder
from game.records.seats import PLAYERS, Seats
from game.rules.dice import NO_DICE
from game.rules.modifiers import Modifier, Source
from game.rules.plan import Plan
from game.rules.ranges import MOST_SHIPS
from game.rules.relative_speed import Motion
from game.rules.repairs import Job, JobKind
from game.rules.rolls import Purpose, Roll
from game.rules.rule_set import RuleSet
from game.rules.targeting import SYSTEMS, Aim
from game.rules.weapons import Band, Kind

_DETAILS = {Source.AIM: tuple(Aim), Source.RELATIVE_SPEED: tuple(Motion), Source.RANGE: tuple(Band)}


def _need(holds: object, what: str) -> None:
    """Raise `DamagedSave`, naming `what`, unless a condition holds."""
    if not holds:
        raise DamagedSave(f"{what} does not fit the battle")


def check_parts(decoder: Decoder) -> None:
    """Check the classes, rolls and modifiers of the line just read."""
    for ship_class in decoder.all_of(ShipClass):
        _check_class(ship_class)
    for rules in decoder.all_of(RuleSet):
        _need(rules.contradiction() is None, "its rule set")
    for roll in decoder.all_of(Roll):
        _check_roll(roll)
    for term in decoder.all_of(Modifier):
        _need(term.source not in _DETAILS or term.detail in _DETAILS[term.source], "a modifier")


def check_start(start: Snapshot) -> None:
    if len(start.ships) > MOST_SHIPS:
        raise DamagedSave(f"it is past the limit of {MOST_SHIPS:,} ships")
    _check_map(start.map)
    _check_groups(start)
    _check_turn(start)
    for place in range(len(start.ships)):
        _check_ship(start, place)


def check_seats(seats: Seats) -> None:
    _need(all(player in PLAYERS for player in (*seats.players, *(handed.level for handed in seats.handed))), "a player")


def check_entry(entry: Entry, place: int) -> None:
    """Check what an order changed and caused. `place` is the entry's own, in its history."""
    before, after = entry.before, entry.after
    _need(len(after.ships) <= MOST_SHIPS, "the number of ships")
    if after.turn.groups is not before.turn.groups or len(after.ships) < len(before.ships):
        _check_groups(after)
    _check_turn(after)
    if after.ships is not before.ships:
        for ship_id, (now, was) in enumerate(zip_longest(after.ships, before.ships)):
            if now is not was and now is not None:
                _check_ship(after, ship_id)
    _need(not isinstance(entry.order, TakeBack) or entry.order.entry < place, "an order taken back")
    _need(not isinstance(entry.order, Fire) or entry.order.shot.attackers, "a shot")
    for event in entry.events:
        if isinstance(event, events.VolleyFired):
            _check_volley(before, event)
        elif isinstance(event, events.HoldContested | events.HoldEnded):
            _check_hold(before, event.hold)
        elif isinstance(event, events.RepairRolled):
            _check_job(event.job)
        elif isinstance(event, events.EffectRolled):
            _need(event.condition, "an effect")
        elif isinstance(event, events.FlightLaunched | events.FlightWentWithCarrier):
            _need(event.flight, "a flight")


def _check_map(spec: MapSpec) -> None:
    _need(len(spec.terrain) <= limits.TERRAIN and all(circle.radius for circle in spec.terrain), "the terrain")
    _need(len(spec.ground) <= limits.GROUND, "the ground")
    for side in spec.sides:
        _need(len(side.ships) <= limits.SHIPS, "a side")
        if side.objective:
            _need(side.objective.system in (None, Aim.HULL, *SYSTEMS), "an objective")
            _need(side.objective.ships or side.objective.goal is Goal.SURVIVE, "an objective")
        carriers = {"", *(ship.name for ship in side.ships if not ship.aboard)}
        for ship in side.ships:
            _need(ship.aboard in carriers, "a ship's berth")
            guns = {battery.name: len(battery.gun_arcs) for battery in ship.ship_class.batteries}
            _need(all(guns.get(name) == len(points) for name, points in ship.gun_damage), "a ship's starting damage")


def _check_class(ship_class: ShipClass) -> None:
    batteries = ship_class.batteries
    _need(ship_class.hull > NO_DICE and ship_class.shields >= NO_DICE, "a class's hull or shields")
    _need(len({battery.name for battery in batteries}) == len(batteries) <= limits.BATTERIES, "a class's armament")
    for battery in batteries:
        _need(0 < sum(mount.guns for mount in battery.mounts) <= limits.GUNS, "a battery")
        _need(all(mount.arcs for mount in battery.mounts), "a battery")
        reaches = battery.range.long or battery.kind is Kind.GRAVITY
        _need(list(battery.range) == sorted(battery.range) and reaches, "a battery's range")


def _check_groups(snapshot: Snapshot) -> None:
    _need(all(group.ships and max(group.ships) < len(snapshot.ships) for group in snapshot.turn.groups), "a group")


def _check_turn(snapshot: Snapshot) -> None:
    turn = snapshot.turn
    _need(max(turn.queue, default=-1) < len(turn.groups), "the order of turns")
    _need(not turn.queue or turn.phase in (Phase.PLOT, Phase.MOVE, Phase.FIRE), "the order of turns")
    _need(turn.queue or turn.result or turn.phase is not Phase.FIRE, "the order of turns")
    if group := snapshot.acting:
        waiting = [ship for ship in snapshot.members(group) if turn.phase is not Phase.MOVE or not ship.helm.moved]
        _need(waiting, "the group whose turn it is")


def _check_ship(snapshot: Snapshot, place: int) -> None:
    ship = snapshot.ships[place]
    batteries = ship.ship_class.batteries
    _need(ship.id == place and len(ship.arcs.batteries) == len(batteries), "a ship")
    for battery, guns in ship.batteries:
        count = len(battery.gun_arcs)
        _need(len(guns.damage) == count and max(guns.fired | guns.holding, default=0) < count, "a ship's armament")
    for hold in ship.holds.beams:
        _check_hold(snapshot, hold)
    _need(waits_properly(ship), "a ship's arrival or berth")
    if ship.berth.carrier is not None:
        _need(ship.berth.carrier < len(snapshot.ships), "a ship's berth")
        _need(snapshot.ships[ship.berth.carrier].berth.carrier is None, "a ship's berth")
    if course := ship.plotted.course:
        _need(course.ship == place, "a plotted course")
        if course.repair:
            _check_job(course.repair)
    if ship.tasks.repair:
        _check_job(ship.tasks.repair)


def _check_job(job: Job) -> None:
    _need(job.kind is not JobKind.SYSTEM or job.system in SYSTEMS, "a repair")


def _has_guns(ship: Ship, battery: int | None, guns: tuple[int, ...]) -> bool:
    batteries = ship.arcs.batteries
    return battery is not None and battery < len(batteries) and max(guns, default=0) < len(batteries[battery].damage)


def _check_hold(snapshot: Snapshot, hold: Hold) -> None:
    ships = snapshot.ships
    _need(hold.captor < len(ships) and _has_guns(ships[hold.captor], hold.battery, (hold.gun,)), "a tractor beam")


def _check_roll(roll: Roll) -> None:
    request = roll.request
    throws = roll.answer.throws
    dice = request.code.dice
    _need(dice >= 0 and all(not throw.faces or len(throw.faces) >= dice for throw in throws), "a roll")
    if request.purpose is Purpose.TO_HIT:
        _need(0 <= roll.total <= request.guns and request.throws and request.difficulty is not None, "a roll to hit")


def _check_volley(before: Snapshot, volley: events.VolleyFired) -> None:
    plan = volley.plan
    _check_plan(before, plan)
    lots = [len(lot.guns) for attack in plan.attacks for lot in attack.lots]
    _need(lots == [roll.request.guns for roll in volley.hit_rolls], "a volley's rolls to hit")
    _need(all(roll.request.purpose is Purpose.TO_HIT for roll in volley.hit_rolls), "a volley's rolls to hit")
    _need(bool(volley.hits) == (volley.damage is not None), "a volley's damage")
    if volley.damage:
        _need(volley.damage.request.code.dice <= plan.damage_of(volley.hits).dice + limits.DICE, "a volley's damage")
        _need((volley.hull is None) == (plan.defence.hull_roll is None), "a volley's hull roll")


def _check_plan(before: Snapshot, plan: Plan) -> None:
    shot = plan.shot
    ships = before.ships
    _need(plan.attacks and shot.attackers and max(shot.target, *shot.attackers) < len(ships), "a shot")
    for attack in plan.attacks:
        _need(attack.ship in shot.attackers and attack.lots, "a shot")
        _need(
            all(lot.guns and _has_guns(ships[attack.ship], attack.battery, lot.guns) for lot in attack.lots), "a shot"
        )
    if shot.aim is Aim.WEAPONS:
        target = ships[shot.target]
        _need(_has_guns(target, target.ship_class.battery_named(shot.aim_battery), plan.guns_named), "a shot's aim")
