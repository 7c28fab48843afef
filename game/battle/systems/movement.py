"""Flying the ships, and the rolls that follow when all have moved (3.2, section 4, 13.1)."""

from game.battle.components import Dodge, Fate, Hyperdrive, Tasks
from game.battle.courses import check_course, flown, flown_into, rounds_to_jump
from game.battle.events import AsteroidsRolled, Cause, DodgeRolled, JumpPlotted, ShieldsRolled, ShipMoved
from game.battle.orders import Course, Jump
from game.battle.ship import Ship
from game.battle.skills import dodge_cap, dodge_terms, piloting_terms, shield_terms
from game.battle.systems.base import System
from game.battle.systems.harm import remove, take_hit
from game.battle.systems.intents import FinishMoves
from game.battle.world import World
from game.rules.dice import SIDES, greatest_total
from game.rules.geometry import Arc, edge_crossed
from game.rules.rolls import Purpose
from game.rules.shields import split_difficulty
from game.rules.targeting import Aim
from game.rules.terrain import TerrainKind, asteroid_hit


class MovementSystem(System[Course]):
    intent = Course

    def act(self, world: World, course: Course) -> None:
        snapshot, ship = world.snapshot, world.ships[course.ship]
        check_course(snapshot, course)
        moved = flown(ship, course)
        fields = flown_into(snapshot, ship, course, TerrainKind.ASTEROIDS)
        split = None if course.split == ship.shields.split else course.split
        tasks = Tasks(split, max((field.difficulty for field in fields), default=None), course.repair, course.backup)
        world.put(ship.id, moved.position, moved.velocity, moved.helm, tasks)
        world.emit(ShipMoved(ship.id, ship.position, ship.velocity, course.turn, course.speed, course.stance))
        _give_standing_orders(world, ship, course)
        if flown_into(snapshot, ship, course, TerrainKind.PLANET):
            remove(world, ship.id, Fate.DESTROYED, Cause.PLANET)
        elif edge := edge_crossed(moved.position, world.map.size):
            remove(world, ship.id, Fate.LEFT, Cause.EDGE, edge)


def _give_standing_orders(world: World, ship: Ship, course: Course) -> None:
    if course.jump:
        plot = rounds_to_jump(ship, world.options)
        if ship.hyperdrive.plot is None:
            world.emit(JumpPlotted(ship.id, plot))
        world.put(ship.id, Hyperdrive(ship.hyperdrive.state, plot, course.jump is Jump.LEAVE))
    if course.yields is not None:
        world.put(ship.id, ship.holds._replace(yields=course.yields))
    for captive in course.release:
        holds = world.ships[captive].holds
        beams = tuple(hold._replace(letting_go=True) if hold.captor == ship.id else hold for hold in holds.beams)
        world.put(captive, holds._replace(beams=beams))


class ManeuverSystem(System[FinishMoves]):
    """Dodges, shield settings and asteroids."""

    intent = FinishMoves

    def act(self, world: World, _: FinishMoves) -> None:
        for ship in world.snapshot.present:
            if ship.evading:
                _dodge(world, ship)
            if (split := ship.tasks.split) and split.total == ship.shields.split.total:
                terms = shield_terms(ship, Purpose.SHIELDS)
                roll = world.roll(Purpose.SHIELDS, ship.id, terms, split_difficulty(split))
                world.emit(ShieldsRolled(ship.id, split, roll))
                if roll.succeeded:
                    world.put(ship.id, ship.shields._replace(split=split))
            if (difficulty := ship.tasks.asteroids) is not None:
                roll = world.roll(Purpose.PILOTING, ship.id, piloting_terms(ship), difficulty)
                hit = asteroid_hit(roll.total, difficulty)
                world.emit(AsteroidsRolled(ship.id, roll, hit))
                if hit:
                    take_hit(world, ship.id, Aim.HULL, hit, Arc.FRONT)


def _dodge(world: World, ship: Ship) -> None:
    cap = dodge_cap(ship)
    roll = world.roll(Purpose.DODGE, ship.id, dodge_terms(ship), second_cap=None if cap == SIDES else cap)
    capped = roll.answer.second_total
    if capped is None:
        most = roll.total if cap == SIDES else greatest_total(roll.request.code, cap, roll.request.wild)
        capped = int(min(roll.total, most))
    world.put(ship.id, ship.helm._replace(dodge=Dodge(roll.total, capped)))
    world.emit(DodgeRolled(ship.id, roll))
