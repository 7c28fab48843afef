"""Tractor contests and captures at the round's end (12.2, 12.3)."""

from game.battle.attack import range_against
from game.battle.components import Fate, Hold, Holds, Position
from game.battle.events import Cause, HoldContested, HoldEnded, Pulled, Release
from game.battle.planning import damage_terms, plan_defence
from game.battle.ship import Ship
from game.battle.systems.base import System
from game.battle.systems.harm import lose_moves, remove
from game.battle.systems.intents import FinishRound
from game.battle.world import World
from game.rules.damage import margin_band
from game.rules.geometry import Arc, distance
from game.rules.plan import Shot
from game.rules.rolls import Purpose
from game.rules.rule_set import ChartRow
from game.rules.scale import caps
from game.rules.ship_damage import Damage
from game.rules.terrain import TerrainKind, crossed
from game.rules.tractor import YIELDING_PULL, pulled
from game.rules.weapons import GUN_INOPERABLE, Kind


class TractorSystem(System[FinishRound]):
    """Each captive that has been held since an earlier round yields to its beams, or fights them."""

    intent = FinishRound

    def act(self, world: World, _: FinishRound) -> None:
        for captive in world.having(Holds):
            end_broken_holds(world, captive)
            holds = world.get(captive, Holds)
            older = [hold for hold in holds.beams if hold.since < world.turn.round]
            if older and holds.yields:
                _pull(world, captive, older[0].captor, YIELDING_PULL, moves=0)
                continue
            for hold in older:
                _contest(world, captive, hold)


def _why_it_ends(world: World, captive: Ship, hold: Hold) -> Release | None:
    captor = world.ship(hold.captor)
    battery, guns = captor.batteries[hold.battery]
    if not (captor.present and captive.present) or captor.frozen or guns.damage[hold.gun] >= GUN_INOPERABLE:
        return Release.OUT_OF_ACTION
    if hold.letting_go:
        return Release.LET_GO
    in_range = range_against(battery, captive.ship_class, world.rules).band(distance(captor.position, captive.position))
    in_arc = captor.arc_toward(captive.position) in battery.gun_arcs[hold.gun]
    blocked = crossed(world.map.terrain, TerrainKind.PLANET, (captor.position, captive.position))
    return None if in_range and in_arc and not blocked else Release.OUT_OF_REACH


def end_broken_holds(world: World, captive: int) -> None:
    for hold in world.get(captive, Holds).beams:
        if why := _why_it_ends(world, world.ship(captive), hold):
            _end(world, captive, hold, why)


def end_holds_of_the_gone(world: World) -> None:
    """End the holds of ships that have gone, so that a lost captor does not pin its captive through the next move."""
    for captive in map(world.ship, world.having(Holds)):
        for hold in captive.holds.beams:
            if not (captive.present and world.ship(hold.captor).present):
                _end(world, captive.id, hold, Release.OUT_OF_ACTION)


def _end(world: World, captive_id: int, hold: Hold, why: Release) -> None:
    captive, captor = world.ship(captive_id), world.ship(hold.captor)
    beams = tuple(other for other in captive.holds.beams if other != hold)
    world.put(captive_id, Holds(beams, captive.holds.yields and bool(beams)))
    guns = captor.arcs.batteries[hold.battery]
    world.put(captor.id, captor.with_guns(hold.battery, guns._replace(holding=guns.holding - {hold.gun})))
    if captive.present:
        world.emit(HoldEnded(captive_id, hold, why))


def _contest(world: World, captive_id: int, hold: Hold) -> None:
    captive, captor = world.ship(captive_id), world.ship(hold.captor)
    battery = captor.ship_class.batteries[hold.battery]
    shot = Shot((captor.id,), captive_id, battery.name)
    capped = caps(battery.scale, captive.ship_class.scale, world.rules)
    strength = damage_terms([captor], battery, captive, shot, ChartRow())
    beam = world.roll(Purpose.DAMAGE, captor.id, strength, cap=capped.damage)
    resistance, _ = plan_defence(captive, Arc.FRONT, Kind.TRACTOR, battery.scale, shot)
    hull = world.roll(Purpose.HULL, captive_id, resistance, cap=capped.hull)
    world.emit(HoldContested(captive_id, hold, beam, hull))
    band = margin_band(beam.total - hull.total)
    if band < 0:
        _end(world, captive_id, hold, Release.BROKE_FREE)
    elif band:
        _pull(world, captive_id, captor.id, band, moves=band)


def _pull(world: World, captive: int, captor: int, units: int, moves: int) -> None:
    start = world.get(captive, Position)
    lost = world.get(captive, Damage).moves_lost
    end = Position(*pulled(start, world.get(captor, Position), units))
    world.put(captive, end)
    lose_moves(world, captive, moves)
    world.emit(Pulled(captive, captor, start, end, world.get(captive, Damage).moves_lost - lost))


class CaptureSystem(System[FinishRound]):
    """A helpless ship is captured by an enemy nearby that outclasses it."""

    intent = FinishRound

    def act(self, world: World, _: FinishRound) -> None:
        # One snapshot serves them all, because captures are simultaneous.
        snapshot = world.snapshot
        for ship in snapshot.present:
            if ship.helpless and any(
                distance(captor.position, ship.position) <= world.rules.capture_range and captor.can_capture(ship)
                for captor in snapshot.enemies(ship.side)
            ):
                remove(world, ship.id, Fate.CAPTURED, Cause.CAPTURE)
