"""Orders together: each side's plot is kept on its ships, and all are flown at once (16.1)."""

from game.battle.components import Plotted
from game.battle.course import Course
from game.battle.courses import check_course
from game.battle.events import SidePlotted
from game.battle.orders import Plot, Refused, refusal
from game.battle.ship import Ship
from game.battle.snapshot import Phase, Snapshot
from game.battle.steering import held_course, nearest_course
from game.battle.systems.base import System
from game.battle.systems.intents import FinishMoves, FlyPlots
from game.battle.world import World


class PlotSystem(System[Plot]):
    """Checks a side's plot, and keeps each course on its ship until both sides have plotted."""

    intent = Plot

    def act(self, world: World, plot: Plot) -> None:
        snapshot, turn = world.snapshot, world.turn
        if turn.phase is not Phase.PLOT:
            raise Refused("This is no time to plot.", "16.1")
        name = snapshot.map.sides[plot.side].name
        if plot.side not in snapshot.yet_to_plot:
            raise Refused(f"{name} has plotted this round.", "16.1")
        if sorted(course.ship for course in plot.courses) != [ship.id for ship in snapshot.fleet(plot.side)]:
            raise Refused(f"A plot has one course for each ship of {name}, and no other.", "16.1")
        for course in plot.courses:
            check_course(snapshot, course)
            world.put(course.ship, Plotted(course))
        waiting = tuple(place for place in turn.queue if turn.groups[place].side != plot.side)
        world.put_turn(turn._replace(queue=waiting))
        world.emit(SidePlotted(plot.side))


class FlightSystem(System[FlyPlots]):
    """Hands every plotted course to the movement system."""

    intent = FlyPlots

    def act(self, world: World, _: FlyPlots) -> None:
        snapshot = world.snapshot
        for ship in snapshot.present:
            world.attach(ship.id, _course_of(snapshot, ship))
        forget_plots(world)
        world.attach(None, FinishMoves())


def forget_plots(world: World) -> None:
    for ship_id in world.having(Plotted):
        world.put(ship_id, Plotted())


def _course_of(snapshot: Snapshot, ship: Ship) -> Course:
    """A ship's plotted course. A referee may have added or changed the ship since, and then it does what it can."""
    course = ship.plotted.course
    if course is None:
        return held_course(snapshot, ship)
    if refusal(check_course, snapshot, course) is None:
        return course
    return nearest_course(snapshot, ship, course.turn, course.speed, course.stance)
