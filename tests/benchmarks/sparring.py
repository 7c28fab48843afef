"""Scripted players, each of which tries one cheap trick. A player is a function of a snapshot and a whim."""

import random
from functools import partial

from game.ai.levels import LEVELS
from game.ai.navigation import Hazard, Navigator
from game.ai.players import courses, decide, whim_of
from game.battle.battle import Battle
from game.battle.orders import Advance, EndTurn, Move, Plot
from game.battle.score import ground_in_play
from game.battle.snapshot import Ending, Phase
from game.battle.steering import course_to, held_course, nearest_course
from game.battle.victory import result_as_it_stands
from game.rules.geometry import ahead, bearing, distance, turn_between
from game.rules.movement import FIRING, Stance
from game.tactics.best_shots import nearest
from game.tactics.forecast import after_courses
from game.tactics.usual_orders import with_usual_upkeep


def by_level(level):
    return partial(_level, level)


def _level(level, snapshot, whim):
    return decide(level, snapshot, may_concede=True, whim=whim)


def _scripted(steer, fires, snapshot, whim):
    """`steer` gives the courses of the ships that are to move. If it `fires`, it does so as the captain does."""
    group = snapshot.acting
    snapshot = snapshot.as_known_to(group.side)
    if snapshot.turn.phase is Phase.FIRE:
        return decide("captain", snapshot) if fires else EndTurn()
    ships = [ship for ship in snapshot.members(group) if not ship.helm.moved]
    chosen = tuple(steer(snapshot, ships, random.Random(f"{whim}/{snapshot.turn.round}/{group.name}")))
    return Plot(group.side, chosen) if snapshot.turn.phase is Phase.PLOT else Move(chosen)


def _in_stance(snapshot, course, stance):
    """A course as nearly as it can be flown in a stance, with its shields and repairs."""
    flyable = nearest_course(snapshot, snapshot.ships[course.ship], course.turn, course.speed, stance)
    launch = course.launch if flyable.stance in FIRING else ()
    return course._replace(turn=flyable.turn, speed=flyable.speed, stance=flyable.stance, launch=launch)


def _captains(snapshot, ships, stance=None):
    chosen = courses("captain", snapshot, ships)
    return [_in_stance(snapshot, course, stance) if stance else course for course in chosen]


def _dodger(snapshot, ships, rng):
    """The captain's course, in full evasion unless it has won Command. With orders together it tosses a coin."""
    if snapshot.turn.phase is Phase.PLOT:
        strikes = rng.random() < 0.5
    else:
        strikes = all(enemy.helm.moved for enemy in snapshot.enemies(ships[0].side))
    return _captains(snapshot, ships, None if strikes else Stance.FULL_EVASIVE)


def _nearest_enemy(snapshot, ship):
    return nearest(ship, snapshot.enemies(ship.side) or [ship], 1)[0]


def _steered(snapshot, ship, goal, stance):
    navigator = Navigator(snapshot, ship, fears_ion=False)
    course = course_to(snapshot, ship, navigator.waypoint(goal), stance)
    return _in_stance(snapshot, navigator.safest(goal), stance) if navigator.hazard(course) > Hazard.DRIFT else course


def _runner(snapshot, ships, _):
    """The captain, until it is ahead on points. Then it flees, in full evasion."""
    if result_as_it_stands(snapshot, Ending.ROUND_LIMIT).winner != ships[0].side:
        return _captains(snapshot, ships)
    away = [ahead(ship.position, bearing(_nearest_enemy(snapshot, ship).position, ship.position), 30) for ship in ships]
    fled = [_steered(snapshot, ship, goal, Stance.FULL_EVASIVE) for ship, goal in zip(ships, away, strict=True)]
    return with_usual_upkeep(snapshot, fled)


def _always(stance, snapshot, ships, _):
    return _captains(snapshot, ships, stance)


def _fencer(snapshot, ships, _):
    """The captain's course, evasive while an enemy is at short range and it has less than 2 strain."""

    def stance(ship):
        near = distance(ship.position, _nearest_enemy(snapshot, ship).position) <= 15
        return Stance.EVASIVE if near and ship.strain.points < 2 else Stance.STEADY

    return [_in_stance(snapshot, course, stance(snapshot.ships[course.ship])) for course in _captains(snapshot, ships)]


def _crawler(snapshot, ships, _):
    """Straight on at the least speed, in full evasion."""
    return with_usual_upkeep(snapshot, [nearest_course(snapshot, ship, 0, 1, Stance.FULL_EVASIVE) for ship in ships])


def _defaults(snapshot, ships, _):
    """What pressing Enter gives."""
    return with_usual_upkeep(snapshot, [held_course(snapshot, ship) for ship in ships])


def _camper(snapshot, ships, _):
    """It makes for the nearest ground, and creeps about there with its bow to the enemy."""
    chosen = []
    for ship in ships:
        enemy = _nearest_enemy(snapshot, ship)
        grounds = ground_in_play(snapshot.map, snapshot.rules)
        ground = min(grounds, key=lambda each: distance(each.position, ship.position), default=None)
        if ground and distance(ground.position, ship.position) > ground.radius - 3:
            chosen.append(_steered(snapshot, ship, ground.position, Stance.STEADY))
        else:
            turn = round(turn_between(ship.velocity.heading, bearing(ship.position, enemy.position)))
            chosen.append(nearest_course(snapshot, ship, turn, 1, Stance.STEADY))
    return with_usual_upkeep(snapshot, chosen)


def _charger(snapshot, ships, _):
    """Straight at the nearest enemy, evading whenever it is free of strain, and firing as the captain does."""
    chosen = [
        _steered(
            snapshot,
            ship,
            _nearest_enemy(snapshot, ship).position,
            Stance.STEADY if ship.strain.points else Stance.EVASIVE,
        )
        for ship in ships
    ]
    return with_usual_upkeep(snapshot, chosen)


def _weaver(snapshot, ships, rng):
    """The camper, evading whenever it is free of strain."""
    return [
        _in_stance(snapshot, course, Stance.STEADY if snapshot.ships[course.ship].strain.points else Stance.EVASIVE)
        for course in _camper(snapshot, ships, rng)
    ]


def _boarder(snapshot, ships, _):
    """It steers to come alongside the nearest enemy, where a ship that its ion cannons freeze is captured."""
    enemies = [_nearest_enemy(snapshot, ship) for ship in ships]
    goals = [ahead(enemy.position, *enemy.velocity) for enemy in enemies]
    chosen = [_steered(snapshot, ship, goal, Stance.STEADY) for ship, goal in zip(ships, goals, strict=True)]
    return with_usual_upkeep(snapshot, chosen)


def _reader(snapshot, ships, rng):
    """It asks the admiral what the enemy should plot, and makes the captain's best answer to just that."""
    enemies = [enemy for enemy in snapshot.enemies(ships[0].side) if not enemy.helm.moved]
    if not enemies:
        return _captains(snapshot, ships)
    expected = courses("admiral", snapshot, enemies, whim=rng.getrandbits(32))
    return _captains(after_courses(snapshot, expected), ships)


PARTNERS = {
    "dodger": partial(_scripted, _dodger, True),
    "runner": partial(_scripted, _runner, True),
    "always evasive": partial(_scripted, partial(_always, Stance.EVASIVE), True),
    "never firing": partial(_scripted, partial(_always, Stance.FULL_EVASIVE), False),
    "crawler": partial(_scripted, _crawler, False),
    "defaults": partial(_scripted, _defaults, True),
    "camper": partial(_scripted, _camper, True),
    "charger": partial(_scripted, _charger, True),
    "weaver": partial(_scripted, _weaver, True),
    "fencer": partial(_scripted, _fencer, True),
    "boarder": partial(_scripted, _boarder, True),
    "reader": partial(_scripted, _reader, True),
}
# Those that only evade, or only press Enter.
PASSIVE = ("never firing", "crawler", "defaults")
PLAYERS = {level: by_level(level) for level in LEVELS} | PARTNERS


def spar(spec, names, seed):
    """A whole battle between two players, each named as in PLAYERS."""
    return play_between(spec, [PLAYERS[name] for name in names], seed)


def play_between(spec, players, seed):
    battle, whim = Battle(spec, seed), whim_of(seed)
    while not (snapshot := battle.snapshot).turn.result:
        battle.do(players[snapshot.acting.side](snapshot, whim) if snapshot.acting else Advance())
    return battle
