"""Which moves a ship may make (section 4, 12.1, 13.2)."""

from collections.abc import Iterator, Sequence

from game.battle import jobs
from game.battle.components import Helm, Position, Velocity
from game.battle.course import Course, Jump
from game.battle.hangars import check_landing, check_launch
from game.battle.hyperspace import check_hasty_jump
from game.battle.orders import Refused
from game.battle.ship import Ship
from game.battle.skills import shield_terms
from game.battle.snapshot import Snapshot
from game.rules import movement, terrain
from game.rules.clearance import Flight, ends_kept_clear
from game.rules.distributions import chance
from game.rules.geometry import Point, distance, edge_crossed, flight_path, fly
from game.rules.modifiers import code_of
from game.rules.movement import EVADING, Stance
from game.rules.rolls import Purpose
from game.rules.shields import Split, split_difficulty
from game.rules.ship_damage import Drive
from game.rules.terrain import Terrain, TerrainKind


def speeds(ship: Ship, stance: Stance) -> range:
    """The speeds that a ship may be ordered to in this stance; none if it cannot take the stance."""
    if ship.frozen and stance is not Stance.STEADY:
        return range(0)
    ship_class = ship.identity.ship_class
    limit = movement.speed_limit(ship.top_speed, stance)
    if ship.held:
        allowed = range(1)
    elif ship.frozen:
        drift = min(ship.velocity.speed, limit)
        allowed = range(drift, drift + 1)
    else:
        allowed = movement.speeds_allowed(ship.velocity.speed, limit, ship_class.space, ship_class.scale)
        allowed = movement.keeping_way_on(allowed, ship.least_speed)
    if stance in EVADING:
        return range(max(1, allowed.start), allowed.stop)
    return allowed


def turn_limit(ship: Ship, stance: Stance) -> int:
    """The most degrees that a ship may turn this round, in this stance."""
    return 0 if ship.held or ship.frozen else movement.turn_limit(ship.maneuverability, ship.ship_class.scale, stance)


def _end_of(ship: Ship, course: Course) -> Point:
    return fly(ship.position, ship.velocity.heading, course.turn, course.speed)


def flown(ship: Ship, course: Course) -> Ship:
    """The ship at the end of a course."""
    return ship._replace(
        position=Position(*_end_of(ship, course)),
        velocity=Velocity((ship.velocity.heading + course.turn) % 360, course.speed),
        helm=Helm(course.stance, moved=True),
    )


def sheering_off(snapshot: Snapshot, courses: Sequence[Course]) -> dict[int, Position]:
    """Where each ship that must keep clear of another would end, by id (16.3). Ships with no course stay put."""
    if not snapshot.rules.clearance:
        return {}

    def has_room(point: Point) -> bool:
        on_a_planet = terrain.crossed(snapshot.map.terrain, TerrainKind.PLANET, [point, point])
        return not on_a_planet and edge_crossed(point, snapshot.map.size) is None

    ordered = {course.ship: course for course in courses}
    flights = {}
    for ship in snapshot.present:
        if ship.capital:
            end = _end_of(ship, ordered[ship.id]) if ship.id in ordered else ship.position
            if has_room(end):
                flights[ship.id] = Flight(ship.position, end)
    ends = ends_kept_clear(list(flights.values()), snapshot.rules.clearance, has_room)
    return {
        ship_id: Position(*end)
        for (ship_id, flight), end in zip(flights.items(), ends, strict=True)
        if end != flight.end
    }


def flown_into(snapshot: Snapshot, ship: Ship, course: Course, kind: TerrainKind) -> list[Terrain]:
    """The circles of this kind that a course enters."""
    near = [
        circle
        for circle in snapshot.map.terrain
        if distance(circle.position, ship.position) <= circle.radius + course.speed
    ]
    if not near or not course.speed:
        return []
    return terrain.crossed(near, kind, flight_path(ship.position, ship.velocity.heading, course.turn, course.speed))


def leaves_map(snapshot: Snapshot, ship: Ship, course: Course) -> bool:
    return edge_crossed(_end_of(ship, course), snapshot.map.size) is not None


def every_course(ship: Ship) -> Iterator[Course]:
    """Every turn and speed that a ship could fly, the slowest and straightest first. Evading adds none."""
    for stance in (Stance.STEADY, Stance.FLAT_OUT):
        limit = turn_limit(ship, stance)
        for speed in speeds(ship, stance):
            for turn in sorted(range(-limit, limit + 1), key=abs):
                yield Course(ship.id, turn, speed, stance)


def way_past_planets(snapshot: Snapshot, ship: Ship) -> Course | None:
    """The slowest and straightest course that misses every planet, if there is one."""
    clear = (course for course in every_course(ship) if not flown_into(snapshot, ship, course, TerrainKind.PLANET))
    return next(clear, None)


def split_chance(ship: Ship, split: Split) -> float:
    """The chance that the shields end up split this way (4.5)."""
    if split == ship.shields.split:
        return 1.0
    return chance(code_of(shield_terms(ship, Purpose.SHIELDS)), split_difficulty(split), wild=ship.rules.wild_die)


def check_stance(ship: Ship, stance: Stance) -> None:
    """Raises `Refused` if a ship cannot take this stance."""
    if speeds(ship, stance):
        return
    if ship.frozen:
        raise Refused(f"{ship.name} is frozen, so it flies steady.", "10.5")
    raise Refused(f"{ship.name} cannot move, so it cannot evade.", "4.4")


def _check_flight(snapshot: Snapshot, ship: Ship, course: Course) -> None:
    allowed = speeds(ship, course.stance)
    limit = turn_limit(ship, course.stance)
    if not allowed:
        check_stance(ship, course.stance)
    if course.turn % 1:
        raise Refused("A ship turns by whole degrees.", "2.1")
    if course.speed not in allowed or abs(course.turn) > limit:
        if ship.held:
            raise Refused(f"{ship.name} is held by a tractor beam and can neither move nor turn.", "12.1")
        if ship.frozen:
            raise Refused(f"{ship.name} is frozen and flies straight on at speed {allowed[0]}.", "10.5")
        if abs(course.turn) > limit:
            raise Refused(f"{ship.name} can turn {limit}° at most, not {abs(course.turn)}°.", "4.3")
        if not course.speed and course.stance in EVADING:
            raise Refused(f"{ship.name} cannot evade at speed 0.", "4.4")
        raise Refused(f"{ship.name} can fly at {allowed[0]} to {allowed[-1]} this round, not {course.speed}.", "4.2")
    if flown_into(snapshot, ship, course, TerrainKind.PLANET) and way_past_planets(snapshot, ship):
        raise Refused(f"That course would fly {ship.name} into a planet.", "13.2")


def rounds_to_jump(ship: Ship) -> int:
    """What is left of a ship's plot for a jump, or what a new one would take (12.4)."""
    drive = ship.hyperdrive
    if drive.plot is not None:
        return drive.plot
    return 2 * ship.rules.jump_rounds if drive.state is Drive.DAMAGED else ship.rules.jump_rounds


def jumps_in_time(snapshot: Snapshot, ship: Ship) -> bool:
    """Whether a ship's plot, or one begun now, would be ready by the end of the last round."""
    return snapshot.turn.round + rounds_to_jump(ship) - 1 <= snapshot.map.rounds


def check_jump(ship: Ship) -> None:
    """Raises `Refused` unless a ship may plot a jump, or go on with its plot."""
    if ship.hyperdrive.state is Drive.NONE:
        raise Refused(f"{ship.name} has no hyperdrive.", "12.4")
    if ship.hyperdrive.state is Drive.OUT:
        raise Refused(f"The hyperdrive of {ship.name} is out.", "12.4")
    if ship.frozen and ship.hyperdrive.plot is None:
        raise Refused(f"{ship.name} is frozen and cannot plot a jump.", "10.5")


def check_course(snapshot: Snapshot, course: Course) -> None:
    """Raises `Refused` unless the ship may be given this order, whoever's turn it is."""
    ship = snapshot.ships[course.ship]
    _check_flight(snapshot, ship, course)
    if course.split is not None and course.split != ship.shields.split:
        if ship.frozen:
            raise Refused(f"{ship.name} is frozen and cannot change its shields.", "10.5")
        if min(course.split) < 0 or course.split.total != ship.shields.split.total:
            raise Refused(f"{ship.name} has {ship.shields.split.total} shield points to share out.", "4.5")
    if course.repair:
        jobs.job_difficulty(ship, course.repair)
    if course.backup:
        jobs.backup_points(ship)
    if course.jump:
        check_jump(ship)
    if course.jump is Jump.HASTY:
        check_hasty_jump(ship)
    if course.launch:
        check_launch(snapshot, course)
    if course.land is not None:
        check_landing(snapshot, ship, course.land)
    for captive in course.release:
        if all(hold.captor != ship.id for hold in snapshot.ships[captive].holds.beams):
            raise Refused(f"{ship.name} is not holding {snapshot.ships[captive].name}.", "12.2")
