"""The plain player: it closes on the nearest enemy, shields toward it, and fires its best hull shot."""

from game.battle.courses import flown, leaves_map
from game.battle.gunnery import bears_on, best, nearest, partners, weigh
from game.battle.orders import Course, EndTurn, Fire, Move, Refused
from game.battle.planning import plan_shot
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.battle.steering import course_to
from game.rules.movement import Stance
from game.rules.plan import Shot
from game.rules.shields import spread
from game.rules.weapons import Kind


def move(snapshot: Snapshot, ships: list[Ship]) -> Move:
    return Move(tuple(_course(snapshot, ship) for ship in ships))


def _course(snapshot: Snapshot, ship: Ship) -> Course:
    middle = (snapshot.map.size[0] / 2, snapshot.map.size[1] / 2)
    goal = next((enemy.position for enemy in nearest(ship, snapshot.enemies(ship.side), 1)), middle)
    course = course_to(snapshot, ship, goal, Stance.STEADY)
    if leaves_map(snapshot, ship, course):
        course = course_to(snapshot, ship, ship.position, Stance.STEADY)
    if ship.frozen:
        return course
    return course._replace(split=spread(ship.shields.split.total, [flown(ship, course).arc_toward(goal)]))


def fire(snapshot: Snapshot, ships: list[Ship]) -> Fire | EndTurn:
    for ship in ships:
        options = []
        for place, battery in enumerate(ship.ship_class.batteries):
            for target in nearest(ship, snapshot.enemies(ship.side), 4):
                if battery.kind is not Kind.TRACTOR and bears_on(ship, place, target):
                    shot = Shot(partners(snapshot, ship, place, target, ships), target.id, battery.name)
                    try:
                        options.append(weigh(snapshot, plan_shot(snapshot, shot)))
                    except Refused:
                        continue
        if (option := best(options)) and option.harm > 0:
            return option.order
    return EndTurn()
