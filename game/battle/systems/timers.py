"""Jumps, then timers, at the round's end (12.4, 10.2, 10.4, 10.5)."""

from game.battle.components import Fate, Helm, Ionization, Tasks
from game.battle.events import Cause, ControlsRecovered
from game.battle.ship import Ship
from game.battle.systems.base import System
from game.battle.systems.harm import remove
from game.battle.systems.intents import FinishRound
from game.battle.systems.tractor import end_holds_of_the_gone
from game.battle.world import World


class JumpSystem(System[FinishRound]):
    intent = FinishRound

    def act(self, world: World, _: FinishRound) -> None:
        for ship in world.snapshot.present:
            drive = ship.hyperdrive
            if drive.plot is None or ship.frozen:
                continue
            world.put(ship.id, drive._replace(plot=max(0, drive.plot - 1)))
            if drive.plot <= 1 and drive.leaving and not ship.held:
                remove(world, ship.id, Fate.JUMPED, Cause.JUMP)


class TimerSystem(System[FinishRound]):
    intent = FinishRound

    def act(self, world: World, _: FinishRound) -> None:
        for ship in world.snapshot.present:
            world.put(ship.id, Helm(ship.helm.stance), Tasks(), ship.readied())
            if ship.crew.boosts:
                world.put(ship.id, ship.crew._replace(boosts=()))
            if ship.ionized or ship.frozen:
                _recover(world, ship)
            if ship.damage.countdown == 1:
                remove(world, ship.id, Fate.DESTROYED, Cause.COUNTDOWN)
            elif ship.damage.countdown:
                world.put(ship.id, ship.damage._replace(countdown=ship.damage.countdown - 1))
        end_holds_of_the_gone(world)


def _recover(world: World, ship: Ship) -> None:
    timers = tuple(left - 1 for left in ship.ionization.timers if left > 1)
    world.put(ship.id, Ionization(timers, max(0, ship.ionization.frozen - 1)))
    thawed = ship.ionization.frozen == 1
    if thawed or len(timers) < ship.ionized:
        world.emit(ControlsRecovered(ship.id, len(timers), thawed))
