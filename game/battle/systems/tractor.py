"""Tractor contests and captures at the round's end (12.2, 12.3)."""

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
from game.rules.scale import caps
from game.rules.targeting import ChartRow
from game.rules.terrain import TerrainKind, crossed
from game.rules.tractor import CAPTURE_RANGE, YIELDING_PULL, pulled
from game.rules.weapons import GUN_INOPERABLE, Kind


class TractorSystem(System[FinishRound]):
    intent = FinishRound

    def act(self, world: World, _: FinishRound) -> None:
        for captive in [ship for ship in world.ships if ship.holds.beams]:
            end_broken_holds(world, captive.id)
            older = [hold for hold in world.ships[captive.id].holds.beams if hold.since < world.turn.round]
            if older and captive.holds.yields:
                _pull(world, captive.id, older[0].captor, YIELDING_PULL, moves=0)
                continue
            for hold in older:
                _contest(world, captive.id, hold)


def _why_it_ends(world: World, captive: Ship, hold: Hold) -> Release | None:
    captor = world.ships[hold.captor]
    battery, guns = captor.batteries[hold.battery]
    if not (captor.present and captive.present) or captor.frozen or guns.damage[hold.gun] >= GUN_INOPERABLE:
        return Release.OUT_OF_ACTION
    if hold.letting_go:
        return Release.LET_GO
    in_range = battery.range.band(distance(captor.position, captive.position))
    in_arc = captor.arc_toward(captive.position) in battery.gun_arcs[hold.gun]
    blocked = crossed(world.map.terrain, TerrainKind.PLANET, (captor.position, captive.position))
    return None if in_range and in_arc and not blocked else Release.OUT_OF_REACH


def end_broken_holds(world: World, captive: int) -> None:
    for hold in world.ships[captive].holds.beams:
        if why := _why_it_ends(world, world.ships[captive], hold):
            _end(world, captive, hold, why)


def end_holds_of_the_gone(world: World) -> None:
    """A captor that has gone must not pin its captive through the next move."""
    for captive in [ship for ship in world.ships if ship.held]:
        for hold in captive.holds.beams:
            if not (captive.present and world.ships[hold.captor].present):
                _end(world, captive.id, hold, Release.OUT_OF_ACTION)


def _end(world: World, captive_id: int, hold: Hold, why: Release) -> None:
    captive, captor = world.ships[captive_id], world.ships[hold.captor]
    beams = tuple(other for other in captive.holds.beams if other != hold)
    world.put(captive_id, Holds(beams, captive.holds.yields and bool(beams)))
    guns = captor.arcs.batteries[hold.battery]
    world.put(captor.id, captor.with_guns(hold.battery, guns._replace(holding=guns.holding - {hold.gun})))
    if captive.present:
        world.emit(HoldEnded(captive_id, hold, why))


def _contest(world: World, captive_id: int, hold: Hold) -> None:
    captive, captor = world.ships[captive_id], world.ships[hold.captor]
    battery = captor.ship_class.batteries[hold.battery]
    shot, capped = Shot((captor.id,), captive_id, battery.name), caps(battery.scale, captive.ship_class.scale)
    beam = world.roll(Purpose.DAMAGE, captor.id, damage_terms([captor], battery, shot, ChartRow()), cap=capped.damage)
    resistance, _ = plan_defence(captive, Arc.FRONT, Kind.TRACTOR, shot, world.options)
    hull = world.roll(Purpose.HULL, captive_id, resistance, cap=capped.hull)
    world.emit(HoldContested(captive_id, hold, beam, hull))
    band = margin_band(beam.total - hull.total)
    if band < 0:
        _end(world, captive_id, hold, Release.BROKE_FREE)
    elif band:
        _pull(world, captive_id, captor.id, band, moves=band)


def _pull(world: World, captive: int, captor: int, units: int, moves: int) -> None:
    start, lost = world.ships[captive].position, world.ships[captive].damage.moves_lost
    end = Position(*pulled(start, world.ships[captor].position, units))
    world.put(captive, end)
    lose_moves(world, captive, moves)
    world.emit(Pulled(captive, captor, start, end, world.ships[captive].damage.moves_lost - lost))


class CaptureSystem(System[FinishRound]):
    intent = FinishRound

    def act(self, world: World, _: FinishRound) -> None:
        # One snapshot serves them all, because captures are simultaneous.
        snapshot = world.snapshot
        for ship in snapshot.present:
            if ship.helpless and any(
                distance(captor.position, ship.position) <= CAPTURE_RANGE and captor.can_capture(ship)
                for captor in snapshot.enemies(ship.side)
            ):
                remove(world, ship.id, Fate.CAPTURED, Cause.CAPTURE)
