"""What courses would lead to if every ship that has yet to move held its own, which is all that a side can assume."""

from collections.abc import Sequence

from game.battle.components import Fate
from game.battle.course import Course
from game.battle.snapshot import Phase, Snapshot
from game.battle.steering import held_course
from game.rules.geometry import edge_crossed
from game.tactics.forecast import after_courses
from game.tactics.usual_orders import with_usual_upkeep


def after_plot(snapshot: Snapshot, courses: Sequence[Course], guesses: Sequence[Course] = ()) -> Snapshot:
    """Every ship at the end of its move. `guesses` are courses supposed for the enemy, and any other holds its own.

    One that holds still counts as yet to move, so that a forecast of its fire does not rely on its stance.
    """
    ordered = {course.ship for course in (*courses, *guesses)}
    held = [held_course(snapshot, ship) for ship in snapshot.present if not ship.helm.moved and ship.id not in ordered]
    if snapshot.turn.phase is Phase.PLOT:
        after = after_courses(snapshot, [*courses, *guesses, *held])
    else:
        after = after_courses(after_courses(snapshot, courses), [*guesses, *held])
    ships = list(after.ships)
    for course in held:
        ship = ships[course.ship]
        ships[course.ship] = ship._replace(helm=ship.helm._replace(moved=False))
    for ship in after.present:
        if edge_crossed(ship.position, after.map.size):
            ships[ship.id] = ship._replace(presence=ship.presence._replace(fate=Fate.LEFT))
    return after._replace(ships=tuple(ships))


def with_plotted_upkeep(snapshot: Snapshot, after: Snapshot, course: Course) -> Course:
    """A course with the usual upkeep against the other ships where they are `after` the plot."""
    return with_usual_upkeep(after.with_ship(snapshot.ships[course.ship]), [course])[0]
