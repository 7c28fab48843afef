"""The rolls that follow when all ships have moved: dodges, shield settings and asteroids (4.4, 4.5, 13.1)."""

from game.battle.components import Dodge, Helm, Shields, Tasks, Velocity
from game.battle.events import AsteroidsRolled, DodgeRolled, ShieldsRolled
from game.battle.ship import Ship
from game.battle.skills import dodge_cap, dodge_scale_dice, dodge_terms, piloting_terms, shield_terms
from game.battle.systems.base import System
from game.battle.systems.harm import take_hit
from game.battle.systems.intents import FinishMoves
from game.battle.world import World
from game.rules.dice import SIDES, greatest_total
from game.rules.geometry import Arc
from game.rules.movement import EVADING
from game.rules.rolls import Purpose, Roll
from game.rules.scale import scale_term
from game.rules.shields import Split, split_difficulty
from game.rules.targeting import Aim
from game.rules.terrain import asteroid_hit


class ManeuverSystem(System[FinishMoves]):
    intent = FinishMoves

    def act(self, world: World, _: FinishMoves) -> None:
        for ship_id, helm, velocity, shields in world.query(Helm, Velocity, Shields):
            if helm.stance in EVADING and velocity.speed:
                _dodge(world, world.ship(ship_id))
            tasks = world.get(ship_id, Tasks)
            # A referee may have changed its points since the split was ordered.
            if tasks.split and tasks.split.total == shields.split.total:
                _set_shields(world, world.ship(ship_id), tasks.split)
            if tasks.asteroids is not None:
                _fly_among_asteroids(world, world.ship(ship_id), tasks.asteroids)


def _dodge(world: World, ship: Ship) -> None:
    cap = dodge_cap(ship)
    roll = world.roll(Purpose.DODGE, ship.id, dodge_terms(ship), second_cap=None if cap == SIDES else cap)
    against_other_scale = _capped(roll, cap)
    scale_roll = None
    if more_dice := scale_term(dodge_scale_dice(ship)):
        scale_roll = world.roll(Purpose.DODGE, ship.id, more_dice, plain=True)
        against_other_scale += scale_roll.total
    world.put(ship.id, ship.helm._replace(dodge=Dodge(roll.total, against_other_scale)))
    world.emit(DodgeRolled(ship.id, roll, scale_roll))


def _capped(roll: Roll, cap: int) -> int:
    """A dodge at a cap. Where a person gave only its total, that counts as far as the cap could allow."""
    if roll.answer.second_total is not None:
        return roll.answer.second_total
    if cap == SIDES:
        return roll.total
    return int(min(roll.total, greatest_total(roll.request.code, cap, roll.request.wild)))


def _set_shields(world: World, ship: Ship, split: Split) -> None:
    roll = world.roll(Purpose.SHIELDS, ship.id, shield_terms(ship, Purpose.SHIELDS), split_difficulty(split))
    world.emit(ShieldsRolled(ship.id, split, roll))
    if roll.succeeded:
        world.put(ship.id, ship.shields._replace(split=split))


def _fly_among_asteroids(world: World, ship: Ship, difficulty: int) -> None:
    roll = world.roll(Purpose.PILOTING, ship.id, piloting_terms(ship), difficulty)
    hit = asteroid_hit(roll.total, difficulty)
    world.emit(AsteroidsRolled(ship.id, roll, hit))
    if hit:
        take_hit(world, ship.id, Aim.HULL, hit, Arc.FRONT)
