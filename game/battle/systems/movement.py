"""Flying the ships (3.2, section 4)."""

import esper

from game.battle.components import Fate, Holds, Hyperdrive, Position, Tasks
from game.battle.course import Course, Jump
from game.battle.courses import check_course, flown, flown_into, rounds_to_jump, sheering_off
from game.battle.events import Cause, JumpPlotted, ShipMoved
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.battle.systems.harm import remove
from game.battle.world import World
from game.rules.geometry import edge_crossed
from game.rules.terrain import TerrainKind


class MovementSystem(esper.Processor):
    """Flies every course that is pending at one stroke, since where one ship ends may depend on the others."""

    def process(self, world: World) -> None:
        if Course not in world.kinds_pending:
            return
        snapshot = world.snapshot
        courses = world.pending(Course)
        for course in courses:
            check_course(snapshot, course)
        sheered = sheering_off(snapshot, courses)
        for course in courses:
            _fly(world, snapshot, course, sheered.get(course.ship))


def _fly(world: World, snapshot: Snapshot, course: Course, sheered_to: Position | None) -> None:
    ship = world.ship(course.ship)
    moved = flown(ship, course)
    end = sheered_to or moved.position
    fields = flown_into(snapshot, ship, course, TerrainKind.ASTEROIDS)
    split = None if course.split == ship.shields.split else course.split
    asteroids = max((field.difficulty for field in fields), default=None)
    tasks = Tasks(split, asteroids, course.repair, course.backup, course.land, course.jump is Jump.HASTY)
    world.put(ship.id, end, moved.velocity, moved.helm, tasks)
    world.emit(ShipMoved(ship.id, ship.position, ship.velocity, course.turn, course.speed, course.stance, sheered_to))
    _give_standing_orders(world, ship, course)
    if flown_into(snapshot, ship, course, TerrainKind.PLANET):
        remove(world, ship.id, Fate.DESTROYED, Cause.PLANET)
    elif edge := edge_crossed(end, world.map.size):
        remove(world, ship.id, Fate.LEFT, Cause.EDGE, edge)


def _give_standing_orders(world: World, ship: Ship, course: Course) -> None:
    if course.jump:
        plot = rounds_to_jump(ship)
        if ship.hyperdrive.plot is None:
            world.emit(JumpPlotted(ship.id, plot))
        world.put(ship.id, Hyperdrive(ship.hyperdrive.state, plot, course.jump is not Jump.PLOT))
    if course.yields is not None:
        world.put(ship.id, ship.holds._replace(yields=course.yields))
    for captive in course.release:
        holds = world.get(captive, Holds)
        beams = tuple(hold._replace(letting_go=True) if hold.captor == ship.id else hold for hold in holds.beams)
        world.put(captive, holds._replace(beams=beams))
