"""Tiny scenarios for any test: a battery, a class, a ship and a battle in a line each, and scripted dice.

battle = start([ship("A", design(battery(damage="5D")))], [ship("B", at=(50, 60))], damage="book")
entry = fire(battle, "A", "B", to_hit=1, damage=20, hull=12, effect=6)
"""

from game.battle.battle import Battle
from game.battle.course import Course
from game.battle.orders import Advance, EditShip, EndTurn, Fire, GiveTurn, Move, Plot, Refused
from game.battle.snapshot import Phase
from game.battle.steering import held_course
from game.content.maps.rules_table import read_rules
from game.content.reading.notation import parse_dice, parse_range
from game.content.reading.table_reader import FilePlace
from game.content.specs import Battery, MapSpec, Mount, ShipClass, ShipSpec, SideSpec, Skills
from game.rules.geometry import ARCS, Arc
from game.rules.plan import Shot
from game.rules.rolls import Answer, Purpose, RollRequest, answer_from_faces
from game.rules.rule_set import TABLE
from game.rules.scale import Scale
from game.rules.shields import Split
from game.rules.ship_damage import Damage, Drive
from game.rules.weapons import Kind

CREW = Skills(*map(parse_dice, ("4D", "4D", "3D", "4D", "4D")))


def battery(
    name="Gun", kind="beam", scale="capital", guns=None, control="2D", reach="3-15/35/75", damage="4D", ammo=None
):
    """`guns` is as in a ship file; ten in a turret by default."""
    mounts = tuple(
        Mount(ARCS if arcs == "turret" else tuple(map(Arc, arcs.split("+"))), count)
        for arcs, count in (guns or {"turret": 10}).items()
    )
    codes = parse_dice(control), parse_range(reach), parse_dice(damage)
    return Battery(name, Kind(kind), Scale(scale), mounts, *codes, ammo)


def design(*batteries, scale="capital", space=4, maneuver="1D", hull="4D", shields="0D", backup="0D", **more):
    """A ship class."""
    codes = parse_dice(maneuver), parse_dice(hull), CREW, batteries, parse_dice(shields), parse_dice(backup)
    return ShipClass("test", "Test class", Scale(scale), space, *codes, **more)


def ship(name, ship_class=None, at=(50, 50), heading=0, shields=None, damage=None, crew=None, **more):
    """`shields` are points by arc, `damage` as in a map file, and `crew` die codes by skill."""
    ship_class = ship_class or design(battery())
    skills = ship_class.crew._replace(**{skill: code and parse_dice(code) for skill, code in (crew or {}).items()})
    split = Split(TABLE.points(ship_class.shields)) if shields is None else Split(**shields)
    harm = dict(damage or {})
    more |= {"ionized": harm.pop("ionized", 0), "hyperdrive": Drive(harm.pop("hyperdrive", 0))}
    more |= {"gun_damage": harm.pop("guns", ())}
    return ShipSpec(name, ship_class, at, heading, skills, split, damage=Damage(**harm), **more)


def chart(first, second, size=(100, 100), rounds=30, terrain=(), objectives=(None, None), **keys):
    """A map of two fleets. Further keywords are keys of the rule set, as in a map file."""
    place = FilePlace(keys, "test")
    sides = tuple(map(SideSpec, ("Amber", "Blue"), (tuple(first), tuple(second)), objectives))
    return MapSpec("test", "Test map", size, rounds, place.sound(read_rules(place, TABLE)), sides, tuple(terrain))


def start(first, second, seed=1, **more):
    return Battle(chart(first, second, **more), seed)


def play(battle, order, **rolls):
    """Carry out an order. A keyword answers the rolls of that purpose: with a total, a tuple of faces, or a list of
    these for one roll after another. Other rolls are the seed's, and an answer that is not needed is a fault."""
    left = {Purpose[name.upper()]: list(said) if isinstance(said, list) else [said] for name, said in rolls.items()}
    given = {}
    while isinstance(
        reply := battle.submit(order, given, lambda request: bool(left.get(request.purpose))), RollRequest
    ):
        said = left[reply.purpose].pop(0)
        given[reply.number] = answer_from_faces(reply, [said]) if isinstance(said, tuple) else Answer(said)
    if isinstance(reply, Refused):
        raise reply
    assert not any(left.values()), f"never rolled: {left}"
    return reply


def shot(battle, attackers, target, battery="Gun", **more):
    """`attackers` is a name, or several with spaces between."""
    ids = tuple(battle.snapshot.named(name).id for name in attackers.split())
    return Shot(ids, battle.snapshot.named(target).id, battery, **more)


def fire(battle, attackers, target, battery="Gun", **more):
    """One volley in a turn of its own, at any odds. Keywords are the fields of `Shot`, or rolls as for `play`."""
    aimed = shot(battle, attackers, target, battery, **{key: more.pop(key) for key in Shot._fields if key in more})
    battle.do(GiveTurn(aimed.attackers[0], Phase.FIRE, command_roll=20))
    return play(battle, Fire(aimed, at_any_odds=True), **more)


def move(battle, name, turn=0, speed=None, **more):
    """One ship's move in a turn of its own. Keywords are the fields of `Course`."""
    mover = battle.snapshot.named(name)
    battle.do(GiveTurn(mover.id, Phase.MOVE))
    return battle.do(Move((Course(mover.id, turn, mover.velocity.speed if speed is None else speed, **more),)))


def plot(battle, side, **courses):
    """A side's plot. A keyword is a ship's name, with the fields of its `Course`; other ships hold course."""
    snapshot = battle.snapshot
    held = [held_course(snapshot, each)._replace(**courses.get(each.name, {})) for each in snapshot.fleet(side)]
    return battle.do(Plot(side, tuple(held)))


def edit(battle, name, *components):
    return battle.do(EditShip(battle.snapshot.named(name).id, components))


def pass_until(battle, phase):
    """Every ship holds its course and its fire, until this phase begins or the battle ends."""
    while battle.snapshot.turn.phase is not phase and not battle.snapshot.turn.result:
        snapshot = battle.snapshot
        if snapshot.acting is None:
            battle.do(Advance())
        elif snapshot.yet_to_plot:
            plot(battle, snapshot.acting.side)
        elif snapshot.turn.phase is Phase.MOVE:
            waiting = [member for member in snapshot.members(snapshot.acting) if not member.helm.moved]
            battle.do(Move(tuple(held_course(snapshot, member) for member in waiting)))
        else:
            battle.do(EndTurn())


def end_round(battle, **rolls):
    """Pass to the round's end, and resolve it with these rolls."""
    pass_until(battle, Phase.END)
    return play(battle, Advance(), **rolls)


def kinds(entry):
    """The names of an entry's events, in order."""
    return [type(event).__name__ for event in entry.events]


def only(entry, kind):
    """The one event of a kind."""
    (event,) = (event for event in entry.events if isinstance(event, kind))
    return event
