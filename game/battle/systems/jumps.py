"""Jumps at the round's end: plotted, barred by a gravity well, or hasty (12.4, 17.3, 17.4)."""

from game.battle.components import Fate, Hyperdrive
from game.battle.events import Cause, HastyJumpRolled, JumpBarred
from game.battle.hyperspace import barred_by, check_hasty_jump
from game.battle.orders import refusal
from game.battle.ship import Ship
from game.battle.skills import astrogation_terms
from game.battle.systems.base import System
from game.battle.systems.harm import ONE_DIE, broken_drive, remove, take_hit
from game.battle.systems.intents import FinishRound
from game.battle.world import World
from game.rules.damage import Level
from game.rules.geometry import Arc
from game.rules.hyperspace import GETS_AWAY, MISHAPS, Haste, haste_of, hasty_difficulty
from game.rules.rolls import Purpose
from game.rules.ship_damage import Drive
from game.rules.targeting import Aim


class JumpSystem(System[FinishRound]):
    intent = FinishRound

    def act(self, world: World, _: FinishRound) -> None:
        # One snapshot serves them all, so a well still bars in the round in which its own ship jumps.
        snapshot = world.snapshot
        for ship_id, drive in world.query(Hyperdrive):
            ship = snapshot.ships[ship_id]
            if drive.plot is None or ship.frozen:
                continue
            world.put(ship_id, drive._replace(plot=max(0, drive.plot - 1)))
            ready = drive.plot <= 1 and drive.leaving
            hasty = ship.tasks.hasty_jump and refusal(check_hasty_jump, ship) is None
            if ship.held or not (ready or hasty):
                continue
            if interdictor := barred_by(snapshot, ship.side, ship.position):
                world.emit(JumpBarred(ship_id, interdictor.id))
            elif ready or _jump_hastily(world, ship):
                remove(world, ship_id, Fate.JUMPED, Cause.JUMP)


def _jump_hastily(world: World, ship: Ship) -> bool:
    """Roll a hasty jump and suffer any mishap. Returns whether the ship gets away."""
    difficulty = hasty_difficulty(world.rules.astrogation)
    roll = world.roll(Purpose.ASTROGATION, ship.id, astrogation_terms(ship), difficulty)
    outcome = haste_of(roll.total, difficulty)
    mishap = None
    if outcome is None:
        mishap = world.roll(Purpose.EFFECT, ship.id, ONE_DIE)
        outcome = MISHAPS[mishap.total - 1]
    world.emit(HastyJumpRolled(ship.id, roll, mishap, outcome))
    if outcome is Haste.CUT_OUT:
        world.put(ship.id, broken_drive(world.get(ship.id, Hyperdrive), Drive.DAMAGED))
    elif outcome is Haste.COLLISION:
        take_hit(world, ship.id, Aim.HULL, Level.HEAVY, Arc.FRONT)
    return outcome in GETS_AWAY
