"""Launching starfighters as a carrier's move ends, and recovering them at the round's end (17.2)."""

from collections import Counter

import esper

from game.battle.components import (
    Arcs,
    Berth,
    Fate,
    Helm,
    Hyperdrive,
    Ionization,
    Presence,
    Strain,
    Tasks,
    Velocity,
)
from game.battle.course import Course
from game.battle.elbow_room import ElbowRoom
from game.battle.events import FlightLaunched, LandingTried
from game.battle.hangars import LAUNCH_AHEAD, LAUNCH_GAP, Miss, why_it_misses
from game.battle.ship import Ship
from game.battle.snapshot import Phase
from game.battle.systems.arrivals import join_the_round
from game.battle.systems.base import System
from game.battle.systems.intents import FinishRound
from game.battle.world import World
from game.rules.geometry import ahead
from game.rules.shields import Split


class LaunchSystem(esper.Processor):
    """Launches starfighters. It runs straight after the moves, so that a flight comes out clear of the ships."""

    def process(self, world: World) -> None:
        if Course not in world.kinds_pending:
            return
        launching = [course for course in world.pending(Course) if course.launch and world.ship(course.ship).present]
        if not launching:
            return
        room = ElbowRoom(world.snapshot, LAUNCH_GAP)
        for course in launching:
            for ship_id in course.launch:
                _launch(world, world.ship(ship_id), world.ship(course.ship), room)
            world.emit(FlightLaunched(course.ship, course.launch))


def _launch(world: World, ship: Ship, carrier: Ship, room: ElbowRoom) -> None:
    heading = carrier.velocity.heading
    place = room.take(ahead(carrier.position, heading, LAUNCH_AHEAD), heading + 180)
    world.put(ship.id, Presence(), Berth(), place, Velocity(heading, ship.top_speed), Helm(moved=True))
    # After plotting, the groups are yet to be drawn up for Command.
    if world.turn.phase is not Phase.PLOT:
        join_the_round(world, world.ship(ship.id))


class RecoverySystem(System[FinishRound]):
    """Takes aboard the starfighters that were ordered to land and can."""

    intent = FinishRound

    def act(self, world: World, _: FinishRound) -> None:
        recovered: Counter[int] = Counter()
        for ship_id, tasks in world.query(Tasks):
            if tasks.land is None:
                continue
            ship, carrier = world.ship(ship_id), world.ship(tasks.land)
            miss = why_it_misses(world.snapshot, ship, carrier)
            if not miss and recovered[carrier.id] == world.rules.launch_rate:
                miss = Miss.NO_ROOM
            world.emit(LandingTried(ship_id, carrier.id, miss))
            if not miss:
                recovered[carrier.id] += 1
                _recover(world, ship, carrier)


def _recover(world: World, ship: Ship, carrier: Ship) -> None:
    """The hangar's crew rearms it and recharges its shields. Its damage stays."""
    rearmed = Arcs(tuple(guns._replace(ammo=battery.ammo, fired=frozenset()) for battery, guns in ship.batteries))
    shields = ship.shields._replace(split=Split(ship.shields.limit))
    world.put(ship.id, Presence(Fate.ABOARD), Berth(carrier.id), rearmed, shields, ship.crew._replace(boosts=()))
    world.put(ship.id, Helm(), Tasks(), Ionization(), Strain(), Hyperdrive(ship.hyperdrive.state))
