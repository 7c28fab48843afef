"""What a hit does to a ship, for every system that can cause one (section 10)."""

from collections.abc import Mapping
from typing import NamedTuple

from game.battle.components import Berth, Crew, Fate, Hyperdrive, Identity, Position, Presence, Shields
from game.battle.events import (
    Cause,
    CharactersEndangered,
    Damaged,
    EffectRolled,
    FlightWentWithCarrier,
    GunsDamaged,
    Ionized,
    ShieldsLost,
    ShipGone,
)
from game.battle.ship import Ship, ionized_further
from game.battle.systems.intents import Harmed
from game.battle.world import World
from game.content.stations import characters_at
from game.rules.damage import Level, compound
from game.rules.effects import Breakage, Effect, effect_of
from game.rules.geometry import Arc, Edge
from game.rules.modifiers import Modifier, Source
from game.rules.movement import MOVES
from game.rules.rolls import Purpose
from game.rules.shields import drained
from game.rules.ship_damage import Damage, Drive
from game.rules.targeting import Aim
from game.rules.weapons import GUN_DESTROYED, GUN_INOPERABLE

ONE_DIE = (Modifier(Source.EFFECT, 1),)
_GUN_POINTS = {
    Breakage.GUN_DESTROYED: GUN_DESTROYED,
    Breakage.GUN_INOPERABLE: GUN_INOPERABLE,
    Breakage.ARC_DESTROYED: GUN_DESTROYED,
    Breakage.ARC_INOPERABLE: GUN_INOPERABLE,
}
_DRIVES = {Breakage.HYPERDRIVE_DAMAGED: Drive.DAMAGED, Breakage.HYPERDRIVE_OUT: Drive.OUT}


def remove(world: World, ship_id: int, fate: Fate, cause: Cause, edge: Edge | None = None) -> None:
    """Take a ship off the map, with any ships in its hangar."""
    world.put(ship_id, Presence(fate, edge))
    if fate is Fate.DESTROYED:
        world.put(ship_id, world.get(ship_id, Damage)._replace(condition=Level.DESTROYED))
    world.emit(ShipGone(ship_id, fate, cause))
    world.attach(ship_id, Harmed(ship_id))
    if fate is Fate.DESTROYED:
        _endanger(world, ship_id, Level.DESTROYED)
    if flight := take_hangar_along(world, ship_id):
        world.emit(FlightWentWithCarrier(ship_id, flight, fate))


def take_hangar_along(world: World, carrier: int) -> tuple[int, ...]:
    """The ships in a hangar come and go with their carrier (17.2). Returns those whose fate this has changed."""
    if not world.get(carrier, Identity).ship_class.hangar:
        return ()
    presence = world.get(carrier, Presence).of_those_aboard
    aboard = [ship_id for ship_id in world.having(Berth) if world.get(ship_id, Berth).carrier == carrier]
    flight = tuple(ship_id for ship_id in aboard if world.get(ship_id, Presence) != presence)
    for ship_id in flight:
        world.put(ship_id, presence, world.get(carrier, Position))
        world.attach(ship_id, Harmed(ship_id))
    return flight


def _endanger(world: World, ship_id: int, level: Level) -> None:
    if characters_at(world.get(ship_id, Crew).stations):
        world.emit(CharactersEndangered(ship_id, level))


def lose_shields(world: World, ship_id: int, points: int, struck: Arc) -> None:
    shields = world.get(ship_id, Shields)
    split = drained(shields.split, points, struck)
    world.put(ship_id, shields._replace(split=split))
    world.emit(ShieldsLost(ship_id, shields.split, split))


def lose_moves(world: World, ship_id: int, moves: int) -> None:
    damage = world.get(ship_id, Damage)
    world.put(ship_id, damage._replace(moves_lost=min(MOVES, damage.moves_lost + moves)))


def ionize(world: World, ship_id: int, results: int, dead_for: int = 0) -> None:
    """Give a ship further ionized results. `dead_for` is the rounds for which dead controls freeze it."""
    ship = world.ship(ship_id)
    ionization = ionized_further(ship, results, dead_for)
    world.put(ship_id, ionization)
    world.emit(Ionized(ship_id, results, len(ionization.timers), 0 if ship.frozen else ionization.frozen))


def damage_guns(world: World, ship_id: int, place: int, points: Mapping[int, int], arc: Arc | None = None) -> None:
    """Bring each of these guns to so many damage points, unless it has more."""
    ship = world.ship(ship_id)
    battery, guns = ship.batteries[place]
    damage = tuple(max(old, points.get(gun, 0)) for gun, old in enumerate(guns.damage))
    if harmed := tuple(new for old, new in zip(guns.damage, damage, strict=True) if new != old):
        world.put(ship_id, ship.with_guns(place, guns._replace(damage=damage)))
        world.emit(GunsDamaged(ship_id, battery.name, harmed, arc))
        world.attach(ship_id, Harmed(ship_id))


def take_hit(world: World, ship_id: int, aim: Aim, hit: Level, struck: Arc) -> None:
    """A hit of light or worse, on the ship itself or on a system (9.3, 10.1)."""
    damage = world.get(ship_id, Damage)
    before = damage.level(aim)
    after = compound(before, hit)
    world.put(ship_id, damage.with_level(aim, after))
    world.emit(Damaged(ship_id, aim, hit, before, after))
    world.attach(ship_id, Harmed(ship_id))
    if aim is Aim.HULL and after is Level.DESTROYED:
        remove(world, ship_id, Fate.DESTROYED, Cause.DAMAGE)
    elif aim is Aim.HULL:
        _roll_effect(world, world.ship(ship_id), struck)
        if world.ship(ship_id).present:
            _endanger(world, ship_id, after if after > before else hit)


class _GunChoice(NamedTuple):
    """Guns that an effect could fall on."""

    battery: int
    guns: tuple[int, ...]
    arc: Arc | None = None


def _gun_choices(ship: Ship, breakage: Breakage) -> list[_GunChoice]:
    """Each working gun, or each battery's guns in each arc that has a working one (10.2)."""
    choices = []
    for place, (battery, guns) in enumerate(ship.batteries):
        working = {gun for gun, points in enumerate(guns.damage) if points < GUN_INOPERABLE}
        if breakage in (Breakage.GUN_DESTROYED, Breakage.GUN_INOPERABLE):
            choices += [_GunChoice(place, (gun,)) for gun in sorted(working)]
            continue
        for arc in dict.fromkeys(arc for mount in battery.mounts for arc in mount.arcs):
            if working.intersection(battery.bearing[arc]):
                choices.append(_GunChoice(place, battery.bearing[arc], arc))
    return choices


def _roll_effect(world: World, ship: Ship, struck: Arc) -> None:
    condition = ship.damage.condition
    roll = world.roll(Purpose.EFFECT, ship.id, ONE_DIE)
    effect = effect_of(condition, roll.total, ship.sound_maneuverability.dice > 0, ship.shields.split.total > 0)
    if effect.breakage in _GUN_POINTS:
        choices = _gun_choices(ship, effect.breakage)
        pick = world.pick(ship.id, len(choices)) if choices else None
        world.emit(EffectRolled(ship.id, condition, roll, effect, pick=pick))
        if pick:
            place, guns, arc = choices[pick.total - 1]
            damage_guns(world, ship.id, place, dict.fromkeys(guns, _GUN_POINTS[effect.breakage]), arc)
    elif effect.breakage in (Breakage.EXPLODES, Breakage.BREAKS_UP):
        rounds = world.roll(Purpose.COUNTDOWN, ship.id, ONE_DIE)
        world.emit(EffectRolled(ship.id, condition, roll, effect, countdown=rounds))
        # It starts next round, so the end of this one counts too.
        countdown = min(rounds.total + 1, ship.damage.countdown or rounds.total + 1)
        world.put(ship.id, ship.damage._replace(countdown=countdown))
    else:
        world.emit(EffectRolled(ship.id, condition, roll, effect))
        _suffer(world, ship, effect, struck)


def _suffer(world: World, ship: Ship, effect: Effect, struck: Arc) -> None:
    damage = ship.damage
    listed = ship.ship_class.maneuverability
    # One die more than it has takes the pips as well (1.2). Beyond that there is nothing to lose, or to repair.
    all_dice = listed.dice + 1 if listed.pips else listed.dice
    match effect.breakage:
        case Breakage.MANEUVERABILITY:
            lost = min(all_dice, damage.maneuverability_lost + effect.amount)
            world.put(ship.id, damage._replace(maneuverability_lost=lost))
        case Breakage.MOVES:
            lose_moves(world, ship.id, effect.amount)
        case Breakage.ADRIFT:
            world.put(ship.id, damage._replace(moves_lost=MOVES, maneuverability_lost=all_dice))
        case Breakage.ALL_INOPERABLE:
            for place, guns in enumerate(ship.arcs.batteries):
                damage_guns(world, ship.id, place, dict.fromkeys(range(len(guns.damage)), GUN_INOPERABLE))
        case Breakage.HYPERDRIVE_DAMAGED | Breakage.HYPERDRIVE_OUT:
            world.put(ship.id, broken_drive(ship.hyperdrive, _DRIVES[effect.breakage]))
        case Breakage.SHIELDS:
            lose_shields(world, ship.id, world.rules.points_a_die * effect.amount, struck)
        case Breakage.IONIZED:
            ionize(world, ship.id, effect.amount)
        case Breakage.DESTROYED:
            remove(world, ship.id, Fate.DESTROYED, Cause.DAMAGE)


def broken_drive(drive: Hyperdrive, state: Drive) -> Hyperdrive:
    """A hyperdrive after a hit. What remains of a plot doubles if it is damaged, and is lost if it is out (12.4)."""
    if state <= drive.state:
        return drive
    if state is Drive.OUT:
        return Hyperdrive(state)
    plot = None if drive.plot is None else 2 * drive.plot
    return Hyperdrive(state, plot, drive.leaving)
