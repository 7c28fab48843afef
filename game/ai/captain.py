"""The captain: each ship takes the move that gives the most harm for the least taken, as things stand."""

from collections.abc import Sequence
from typing import NamedTuple

from game.ai.firing import Gunner, best_volley
from game.ai.navigation import Hazard
from game.ai.outlook import Exchange, Outlook
from game.ai.poses import Pose, spaced
from game.ai.situation import Situation
from game.ai.stakes import Stakes
from game.ai.upkeep import with_standing_orders
from game.battle.courses import speeds, turn_limit
from game.battle.orders import Course, EndTurn, Fire, Move
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.rules.geometry import ARCS
from game.rules.movement import Stance


class Style(NamedTuple):
    caution: float = 0.7
    floor: float = 0.3
    power: float = 1.0
    impatience: float = 0.5
    haste: float = 0.15
    close: float = 0.8
    first_strike: float = 0.0
    replies: float = 0.0
    next_round: float = 0.0
    shortlist: int = 3
    reply_caution: float = 0.7
    x: float = 0.0
    y: float = 0.0


STYLE = Style()


class Choice(NamedTuple):
    worth: float
    course: Course
    pose: Pose
    exchange: Exchange


def weigh_path(outlook: Outlook, turn: int, speed: int, flat_out: bool) -> list[Choice]:
    """A turn and speed, in each stance that might suit it."""
    ship, pose = outlook.ship, outlook.start.flown(turn, speed)
    stance = Stance.FLAT_OUT if flat_out else Stance.STEADY
    course, contacts = Course(ship.id, turn, speed, stance), outlook.contacts(pose)
    massed, beside = outlook.massed(contacts), outlook.apart_from_fire(course, pose)
    exchange = outlook.exchange(speed, stance, contacts, massed)
    choices = [Choice(beside + outlook.net(exchange), course, pose, exchange)]
    if speed and not flat_out and not ship.frozen and (exchange.taken > 1e-4 or outlook.style.replies):
        for stance in (Stance.EVASIVE, Stance.FULL_EVASIVE):
            exchange = outlook.exchange(speed, stance, contacts, massed)
            choices.append(
                Choice(beside + outlook.net(exchange) - 1e-5, Course(ship.id, turn, speed, stance), pose, exchange)
            )
    return choices


def ranked_choices(outlook: Outlook) -> list[Choice]:
    """A coarse grid of courses, then finer steps around the best; the best first."""
    ship = outlook.ship
    limit, allowed = turn_limit(ship, Stance.STEADY), speeds(ship, Stance.STEADY)
    turns = spaced(-limit, limit, 5 if limit <= 60 else 7)
    paths = [
        (turn, speed, False) for speed in spaced(allowed[0], allowed[-1], 3 if ship.capital else 4) for turn in turns
    ]
    if (dash := speeds(ship, Stance.FLAT_OUT)) and dash[-1] > allowed[-1]:
        wide = turn_limit(ship, Stance.FLAT_OUT)
        paths += [(turn, dash[-1], True) for turn in spaced(-wide, wide, 3)]
    tried = {path: weigh_path(outlook, *path) for path in paths}
    step = 2 * limit // max(1, len(turns) - 1)
    for _ in range(2):
        step //= 2
        turn, speed, flat_out = max(tried, key=lambda path: max([choice.worth for choice in tried[path]]))
        stance = Stance.FLAT_OUT if flat_out else Stance.STEADY
        for path in (
            (turn - step, speed, flat_out),
            (turn + step, speed, flat_out),
            (turn, speed - 1, flat_out),
            (turn, speed + 1, flat_out),
        ):
            if path not in tried and abs(path[0]) <= turn_limit(ship, stance) and path[1] in speeds(ship, stance):
                tried[path] = weigh_path(outlook, *path)
    return sorted([choice for choices in tried.values() for choice in choices], key=lambda choice: -choice.worth)


def finished(outlook: Outlook, course: Course, arc: int) -> Course:
    """A course as an order: clear of edges and planets if any is, with shields, repairs and any jump."""
    navigator = outlook.purpose.navigator
    if (hazard := navigator.hazard(course)) >= Hazard.CORNERED:
        safest = navigator.safest(outlook.start.flown(course.turn, course.speed).point)
        if hazard is Hazard.PLANET or navigator.hazard(safest) < hazard:
            course = safest
    return with_standing_orders(outlook, course, ARCS[arc])


def move(snapshot: Snapshot, ships: Sequence[Ship], style=None) -> Move:
    situation, courses = Situation(snapshot, ships[0].side), []
    for ship in ships:
        outlook = Outlook(situation, ship, style or STYLE)
        choice = ranked_choices(outlook)[0]
        courses.append(finished(outlook, choice.course, choice.exchange.arc))
        situation.commit(courses[-1])
    return Move(tuple(courses))


def fire(snapshot: Snapshot, ships: Sequence[Ship]) -> Fire | EndTurn:
    return best_volley(Gunner(Stakes(snapshot), ships)) or EndTurn()
