"""Random maps and random orders, which reach corners that no sensible player would."""

from game.battle import courses, jobs
from game.battle.course import Course, Jump
from game.battle.orders import Advance, EndTurn, Fire, Move, Plot, refusal
from game.battle.planning import plan_shot
from game.battle.snapshot import Phase
from game.battle.steering import nearest_course
from game.content.specs import Goal, Objective, Role
from game.content.stations import station_for
from game.rules.damage import Level
from game.rules.geometry import ARCS, Edge, bearing, turn_between
from game.rules.movement import Stance
from game.rules.plan import Shot
from game.rules.rule_set import TABLE
from game.rules.shields import spread
from game.rules.targeting import SYSTEMS, Aim
from game.rules.terrain import Terrain, TerrainKind
from tests.battle.builder import battery, chart, design, ship
from tests.battle.people import person

MOUNTS = ({"turret": 3}, {"front": 7, "left": 2}, {"front+left": 4, "right+back": 4}, {"front": 6, "turret": 6})


def code(rng, least, most):
    return f"{rng.randint(least, most)}D+{rng.randint(0, 2)}"


def random_class(rng):
    scale = rng.choice(("capital", "capital", "starfighter"))
    batteries = [
        battery(
            kind,
            kind,
            rng.choice((scale, scale, "capital", "starfighter")),
            rng.choice(MOUNTS),
            code(rng, 0, 4),
            rng.choice(("3-15/35/75", "10/20/40")),
            code(rng, 1, 7),
            rng.randint(1, 12) if kind == "missile" else None,
        )
        for kind in rng.sample(("beam", "missile", "ion", "tractor"), rng.randint(1, 4))
    ]
    codes = {
        "maneuver": code(rng, 0, 3),
        "hull": code(rng, 2, 5),
        "shields": code(rng, 0, 3),
        "backup": code(rng, 0, 2),
    }
    return design(*batteries, scale=scale, space=rng.randint(0, 8), hyperdrive=rng.random() < 0.6, **codes)


def random_ship(rng, name, ship_class):
    first = ship_class.batteries[0]
    damage = {
        rng.choice(("engines", "maneuver", "fire_control", "command")): Level(rng.randint(0, 4)),
        "condition": Level(rng.randint(0, 2)),
        "ionized": rng.choice((0, 0, 1, 3)),
        "guns": ((first.name, tuple(rng.choice((0, 0, 1, 1, 2)) for _ in first.gun_arcs)),),
    }
    return ship(
        name,
        ship_class,
        at=(round(rng.uniform(22, 38), 2), round(rng.uniform(22, 38), 2)),
        heading=rng.randrange(360),
        shields=spread(TABLE.points(ship_class.shields), rng.sample(ARCS, rng.randint(1, 4)))._asdict(),
        damage=damage if rng.random() < 0.5 else None,
        crew={"gunnery": code(rng, 3, 8), "repair": rng.choice((None, "5D"))},
        speed=rng.randint(0, ship_class.space),
        group=rng.choice(("", "Line", "Line")),
        stations=random_stations(rng.random(), first.name),
    )


def random_stations(draw, battery_name):
    """An ace at a gun of one ship in five. Either they fly it too, or another character does."""
    if draw >= 0.2:
        return ()
    ace = person("Ace", "7D")
    pilot = ace if draw < 0.05 else person("Wren", "5D", wounds=1)
    return station_for(ace, Role.GUN, battery_name), station_for(pilot, Role.PILOT)


def random_objective(rng, own, enemy):
    goal = rng.choice((*Goal, *[None] * 10))
    named = (own if goal in (Goal.ESCAPE, Goal.SURVIVE) else enemy)[0].name
    return goal and Objective(goal, (named,), rng.choice(SYSTEMS), edge=rng.choice(list(Edge)))


def random_map(rng, **options):
    fleets = []
    for side in "AB":
        classes = [random_class(rng) for _ in range(2)]
        fleets.append([random_ship(rng, f"{side}{n}", rng.choice(classes)) for n in range(rng.randint(1, 3))])
    terrain = [Terrain(TerrainKind.ASTEROIDS, (35, 30), 6, 15), Terrain(TerrainKind.PLANET, (14, 30), 6)]
    drawn = {option: rng.random() < 0.3 for option in ("sample_rolls", "wild_die", "tractor_limit")} | {
        "damage": rng.choice(("points", "points", "book")),
        "relative_speed": rng.random() < 0.8,
        "set": rng.choice(("table", "match")),
        "freeze_at": rng.choice((1, 3)),
        "jump_rounds": rng.choice((1, 3)),
    }
    objectives = random_objective(rng, *fleets), random_objective(rng, *fleets[::-1])
    return chart(*fleets, (60, 60), 8, rng.sample(terrain, rng.randint(0, 2)), objectives, **drawn | options)


def random_course(rng, snapshot, mover):
    inward = int(turn_between(mover.velocity.heading, bearing(mover.position, (30, 30))))
    stance = rng.choice((*Stance, Stance.STEADY, Stance.STEADY, Stance.EVASIVE))
    plain = nearest_course(snapshot, mover, inward + rng.randint(-40, 40), rng.randint(0, 8), stance)
    course = plain._replace(
        split=rng.choice((None, spread(mover.shields.split.total, rng.sample(ARCS, rng.randint(1, 4))))),
        repair=rng.choice([None, *jobs.possible_jobs(mover, rng.choice(ARCS))]),
        backup=rng.choice(ARCS) if jobs.can_back_up(mover) else None,
        jump=rng.choice((Jump.PLOT, Jump.LEAVE, *[None] * 20)),
        yields=rng.choice((None, True, False)),
        release=tuple(other.id for other in snapshot.ships if any(h.captor == mover.id for h in other.holds.beams))[
            : rng.random() < 0.2
        ],
    )
    return course if refusal(courses.check_course, snapshot, course) is None else plain


def any_shot(rng, snapshot, ships):
    """It may well be illegal."""
    attackers = rng.sample(ships, rng.choice((1, 1, len(ships))))
    target = rng.choice(snapshot.enemies(attackers[0].side) or snapshot.ships)
    return Shot(
        tuple(attacker.id for attacker in attackers),
        target.id,
        rng.choice(attackers[0].ship_class.batteries).name,
        rng.choice((None, None, None, rng.randint(1, 7))),
        rng.choice((*Aim, *[Aim.HULL] * 5)),
        rng.choice((0, 0, 0, 1, 2)),
        rng.choice(target.ship_class.batteries).name,
        rng.randint(1, 3),
    )


def legal_shot(rng, snapshot, ships, tries=12):
    shots = (any_shot(rng, snapshot, ships) for _ in range(tries))
    return next((shot for shot in shots if refusal(plan_shot, snapshot, shot) is None), None)


def legal_order(rng, snapshot):
    if snapshot.acting is None:
        return Advance()
    if snapshot.yet_to_plot:
        side = rng.choice(snapshot.yet_to_plot)
        return Plot(side, tuple(random_course(rng, snapshot, mover) for mover in snapshot.fleet(side)))
    members = snapshot.members(snapshot.acting)
    if snapshot.turn.phase is Phase.MOVE:
        waiting = [member for member in members if not member.helm.moved]
        movers = rng.sample(waiting, rng.randint(1, len(waiting)))
        return Move(tuple(random_course(rng, snapshot, mover) for mover in movers))
    shot = legal_shot(rng, snapshot, members)
    return Fire(shot, rng.randint(1, 3), at_any_odds=True) if shot else EndTurn()


def wild_order(rng, snapshot):
    """An order made with no regard for the rules."""
    anyone = rng.choice(snapshot.acting.ships) if snapshot.acting and rng.random() < 0.7 else rng.randint(-1, 7)
    course = Course(
        anyone,
        rng.choice((0, 0, 7.5, rng.randint(-200, 200))),
        rng.randint(-1, 10),
        rng.choice(list(Stance)),
        rng.choice((None, None, spread(rng.randint(-5, 40), ARCS))),
        None,
        rng.choice((None, None, *ARCS[:1])),
        rng.choice((None, None, Jump.LEAVE)),
        release=rng.choice(((), (), (rng.randint(-1, 7),))),
    )
    shot = any_shot(rng, snapshot, list(snapshot.ships))
    nonsense = rng.choice(
        (
            {"guns": rng.randint(-1, 30)},
            {"vital": rng.randint(-1, 9)},
            {"battery": "?"},
            {"target": 9},
            {"attackers": ()},
        )
    )
    shots = Fire(shot), Fire(shot._replace(attackers=(anyone,))._replace(**nonsense), rng.randint(-1, 2))
    return rng.choice(
        (Advance(), EndTurn(), Move(()), Move((course,)), Move((course,)), Move((course, course)), *shots)
    )


def fight(battle, rng):
    """Play on with random legal orders, yielding each entry."""
    while not battle.snapshot.turn.result:
        yield battle.do(legal_order(rng, battle.snapshot))
