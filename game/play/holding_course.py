"""When a course may be held without asking its player."""

from collections.abc import Iterator, Sequence
from itertools import product

from game.battle.attack import longest_range
from game.battle.components import Helm
from game.battle.course import Course
from game.battle.courses import flown, flown_into, leaves_map
from game.battle.score import ground_in_play
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.battle.steering import held_course, nearest_course
from game.play.hidden_ships import is_hidden
from game.rules.geometry import bearing, distance, turn_between
from game.rules.movement import Stance
from game.rules.terrain import TerrainKind
from game.tactics.best_shots import best_shot, nearest
from game.tactics.forecast import NEAREST, after_courses

# The bearings off its bow at which an enemy may try to hold its quarry: ahead, just into a broadside, and astern.
_ATTACK_BEARINGS = (0, 50, -50, 180)


def held_courses(snapshot: Snapshot, ships: Sequence[Ship]) -> list[Course]:
    """Straight on, for those of these ships that have yet to move."""
    return [held_course(snapshot, ship) for ship in ships if not ship.helm.moved]


def hazard(snapshot: Snapshot, course: Course) -> str | None:
    """What on the map makes a course one not to hold unasked."""
    ship = snapshot.ships[course.ship]
    if ship.frozen:
        return None
    if leaves_map(snapshot, ship, course):
        return f"{ship.name} would leave the map."
    if flown_into(snapshot, ship, course._replace(turn=0, speed=ship.velocity.speed), TerrainKind.PLANET):
        return f"{ship.name} has a planet ahead."
    if flown_into(snapshot, ship, course, TerrainKind.ASTEROIDS):
        return f"{ship.name} would fly through asteroids."
    return None


def ground_given_up(snapshot: Snapshot, course: Course) -> str | None:
    """Why not to hold a course for round after round: it takes a ship out of ground that scores."""
    ship = snapshot.ships[course.ship]
    for ground in ground_in_play(snapshot.map, snapshot.rules):
        if ground.contains(ship.position) and not ground.contains(flown(ship, course).position):
            return f"{ship.name} would leave the ground that it is in."
    return None


def gap_between_fleets(snapshot: Snapshot) -> float:
    pairs = ((ours, theirs) for ours in snapshot.fleet(0) for theirs in snapshot.fleet(1))
    return min((distance(ours.position, theirs.position) for ours, theirs in pairs), default=0)


def harm_is_in_reach(snapshot: Snapshot, side: int) -> bool:
    """Whether a shot could do harm this round if a side holds its course, whatever the enemy then does."""
    held = after_courses(snapshot, held_courses(snapshot, snapshot.fleet(side)))
    return any(_can_harm(moment, ship) for moment in _after_enemy_moves(held, side) for ship in moment.present)


def _after_enemy_moves(snapshot: Snapshot, side: int) -> Iterator[Snapshot]:
    """The enemy where it is; then with its unmoved ships after each attack that they could make on each class."""
    unmoved = [enemy for enemy in snapshot.enemies(side) if not enemy.helm.moved]
    # A ship that is flying flat out or evading may be steady by the time that it fires.
    ships = [ship._replace(helm=Helm()) for ship in snapshot.ships]
    yield snapshot._replace(ships=tuple(ships))
    classes: dict[str, list[Ship]] = {}
    for ship in snapshot.fleet(side) if unmoved else ():
        classes.setdefault(ship.ship_class.id, []).append(ship)
    for quarry, off_the_bow, closes in product(classes.values(), _ATTACK_BEARINGS, (True, False)):
        for enemy in unmoved:
            ships[enemy.id] = _attacking(snapshot, enemy, nearest(enemy, quarry, 1)[0], off_the_bow, closes)
        yield snapshot._replace(ships=tuple(ships))


def _attacking(snapshot: Snapshot, enemy: Ship, quarry: Ship, off_the_bow: int, closes: bool) -> Ship:
    """A ship after turning to hold another at a bearing, and closing on it or else slowing for an easier shot."""
    turn = round(turn_between(enemy.velocity.heading, bearing(enemy.position, quarry.position) - off_the_bow))
    speed = int(distance(enemy.position, quarry.position)) - 1 if closes else 0
    return flown(enemy, nearest_course(snapshot, enemy, turn, speed, Stance.STEADY))


def _can_harm(snapshot: Snapshot, ship: Ship) -> bool:
    enemies = snapshot.enemies(ship.side)
    in_range = [enemy for enemy in enemies if distance(ship.position, enemy.position) <= longest_range(ship, enemy)]
    if not in_range:
        return False
    # Nobody can tell what a hidden ship's guns would do.
    if is_hidden(ship):
        return True
    shot = best_shot(snapshot, ship, nearest(ship, in_range, NEAREST))
    return shot is not None and shot.worth_taking
