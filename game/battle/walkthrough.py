"""Taking a map's steps through the battle's own door, each as a turn of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from game.battle import jobs
from game.battle.battle import Battle
from game.battle.components import Dodge, Position, Velocity
from game.battle.courses import speeds
from game.battle.dice_cup import seeded_answer
from game.battle.history import Entry
from game.battle.orders import Advance, Course, EditShip, EndTurn, Fire, GiveTurn, Move, Order, Refused, RepairNow
from game.battle.planning import plan_shot
from game.battle.ship import Ship
from game.battle.skills import dodge_cap, dodge_terms
from game.battle.snapshot import Phase, Snapshot
from game.content.errors import BadInput
from game.content.specs import MapSpec
from game.content.steps import (
    BackupStep,
    EndStep,
    Figure,
    FireStep,
    MoveStep,
    PlaceStep,
    RepairStep,
    Rolled,
    SayStep,
    Step,
)
from game.rules.dice import SIDES, faces_fit
from game.rules.geometry import edge_crossed
from game.rules.grouped_fire import COMBINE_LIMITS
from game.rules.movement import Stance, speed_limit
from game.rules.plan import Plan, Shot
from game.rules.rolls import Answer, Purpose, RollRequest, Throw, answer_from_faces, answer_from_throws
from game.rules.shields import BACKUP_DIFFICULTY

# How many dice may be thrown in search of a staged total.
_DICE_TO_STAGE = 400_000
_KEYS = {
    Purpose.TO_HIT: "hits",
    Purpose.DAMAGE: "damage",
    Purpose.BONUS: "bonus",
    Purpose.HULL: "hull",
    Purpose.EFFECT: "effect",
    Purpose.COUNTDOWN: "countdown",
    Purpose.REPAIR: "check",
    Purpose.BACKUP: "check",
}


class BadStep(Exception):
    """A step's figures cannot be used. `key` is the one to mend."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(key, problem)
        self.key = key
        self.problem = problem


class Taken(NamedTuple):
    """What came of a step."""

    step: Step
    before: Snapshot
    after: Snapshot
    ship: int  # the target, or the ship that acted
    refused: Refused | None = None
    entry: Entry | None = None  # None when nothing was carried out
    plan: Plan | None = None
    difficulty: int | None = None  # of a repair or a backup shield
    chance: float | None = None


def walk_through(spec: MapSpec, file: str = "") -> Iterator[Taken]:
    """Raises `BadInput` at a step whose figures cannot be used."""
    battle = Battle(spec, seed=0)
    for number, step in enumerate(spec.steps, 1):
        with mistakes_of(file or spec.id, number):
            taken = take_step(battle, step)
        yield taken


@contextmanager
def mistakes_of(file: str, number: int) -> Iterator[None]:
    """Turns a `BadStep` into a message that names the file, the step and the key."""
    try:
        yield
    except BadStep as bad:
        raise BadInput(f"{file}: steps[{number}].{bad.key}: {bad.problem}.") from None


def take_step(battle: Battle, step: Step) -> Taken:
    """Raises `BadStep` if a figure that it needs is missing or impossible."""
    before, entries = battle.snapshot, len(battle.history)
    ship = before.named(step.target if isinstance(step, FireStep) else step.ship)
    try:
        match step:
            case FireStep():
                return _fire(battle, step, ship)
            case MoveStep():
                return _move(battle, step, ship)
            case RepairStep() | BackupStep():
                return _mend(battle, step, ship)
            case PlaceStep():
                return _place(battle, step, ship)
            case EndStep():
                return _end(battle, step, ship)
            case SayStep():
                return Taken(step, before, before, ship.id)
    except Refused as refused:
        while len(battle.history) > entries:
            battle.undo()
        return Taken(step, before, before, ship.id, refused)


def _move(battle: Battle, step: MoveStep, ship: Ship) -> Taken:
    battle.do(GiveTurn(ship.id, Phase.MOVE))
    stance = step.stance or (Stance.STEADY if ship.frozen or ship.held else ship.helm.stance)
    speed = min(ship.velocity.speed, speeds(ship, stance)[-1]) if step.speed is None else step.speed
    entry = battle.do(Move((Course(ship.id, step.turn, speed, stance),)))
    return Taken(step, entry.before, entry.after, ship.id, entry=entry)


def _place(battle: Battle, step: PlaceStep, ship: Ship) -> Taken:
    position, stance = Position(*(step.position or ship.position)), step.stance or ship.helm.stance
    heading = ship.velocity.heading if step.heading is None else step.heading % 360
    speed, limit = ship.velocity.speed if step.speed is None else step.speed, speed_limit(ship.top_speed, stance)
    if edge_crossed(position, battle.snapshot.map.size):
        raise BadStep("position", "that is off the map; give a point within its size")
    if step.speed is not None and speed > limit:
        raise Refused(f"{ship.name} can fly no faster than {limit}.", "4.2")
    entry = battle.do(EditShip(ship.id, (position, Velocity(heading, speed), ship.helm._replace(stance=stance))))
    return Taken(step, entry.before, entry.after, ship.id, entry=entry)


def _end(battle: Battle, step: EndStep, ship: Ship) -> Taken:
    if ship.holds.yields != step.yields and ship.held:
        battle.do(EditShip(ship.id, (ship.holds._replace(yields=step.yields),)))
    battle.do(GiveTurn(ship.id, Phase.FIRE))
    while battle.snapshot.acting:
        battle.do(EndTurn())
    entry = _roll(battle, Advance(), step.rolled or Rolled())
    return Taken(step, entry.before, entry.after, ship.id, entry=entry)


def _mend(battle: Battle, step: RepairStep | BackupStep, ship: Ship) -> Taken:
    before = battle.snapshot
    if not ship.present:
        raise Refused(f"{ship.name} is no longer in the battle.")
    if isinstance(step, RepairStep):
        order = RepairNow(ship.id, repair=step.job)
        difficulty, chance = jobs.job_difficulty(ship, step.job), jobs.job_chance(ship, step.job, before.options)
    else:
        jobs.backup_points(ship)
        order = RepairNow(ship.id, backup=step.arc)
        difficulty, chance = BACKUP_DIFFICULTY, jobs.backup_chance(ship, before.options)
    entry = None if step.rolled is None else _roll(battle, order, step.rolled)
    return Taken(step, before, battle.snapshot, ship.id, entry=entry, difficulty=difficulty, chance=chance)


def _fire(battle: Battle, step: FireStep, target: Ship) -> Taken:
    attackers = tuple(battle.snapshot.named(name).id for name in step.attackers)
    shot = Shot(attackers, target.id, step.battery, step.guns, step.aim, step.vital, step.aim_battery, step.aim_guns)
    battle.do(GiveTurn(attackers[0], Phase.FIRE, command_roll=COMBINE_LIMITS[0][0]))
    plan = plan_shot(battle.snapshot, shot)
    if target.evading:
        battle.do(EditShip(target.id, (target.helm._replace(dodge=_dodge(battle.snapshot, target, step.dodge)),)))
        plan = plan_shot(battle.snapshot, shot)
    before = battle.snapshot
    entry = None if step.rolled is None else _roll(battle, Fire(shot), step.rolled, plan)
    return Taken(step, before, battle.snapshot, target.id, entry=entry, plan=plan)


def _dodge(snapshot: Snapshot, target: Ship, figure: Figure | None) -> Dodge:
    if figure is None:
        raise BadStep("dodge", f"{target.name} is {target.helm.stance}, so give its dodge total, as in dodge = 15")
    cap = dodge_cap(target)
    request = RollRequest(
        0, Purpose.DODGE, target.id, dodge_terms(target), wild=snapshot.options.wild_die, second_cap=cap
    )
    answer = _answer(request, figure, "dodge")
    return Dodge(answer.total, answer.total if answer.second_total is None else answer.second_total)


def _roll(battle: Battle, order: Order, rolled: Rolled, plan: Plan | None = None) -> Entry:
    hits = iter(_share_hits(plan, rolled.hits) if plan else ())
    given: dict[int, Answer] = {}

    def asks(request: RollRequest) -> bool:
        # Most steps run no timer, so a countdown need not be given.
        return request.purpose is not Purpose.COUNTDOWN or rolled.countdown is not None

    while isinstance(reply := battle.submit(order, given, asks), RollRequest):
        if reply.purpose is Purpose.PICK:
            given[reply.number] = Answer(1)
        elif reply.purpose is Purpose.TO_HIT:
            share = next(hits)
            given[reply.number] = Answer(share) if isinstance(share, int) else answer_from_throws(reply, share)
        else:
            key = _KEYS[reply.purpose]
            given[reply.number] = _answer(reply, getattr(rolled, key), f"rolled.{key}")
        if rolled.staged and reply.purpose is not Purpose.PICK and not given[reply.number].throws:
            given[reply.number] = _staged(reply, given[reply.number].total)
    if isinstance(reply, Refused):
        raise reply
    return reply


def _staged(request: RollRequest, total: int) -> Answer:
    tries = _DICE_TO_STAGE // (request.code.dice * request.throws + 10)
    # Numbered by its ship, so that a step's faces do not change when an earlier step is edited.
    answers = (seeded_answer(seed, request._replace(number=request.ship)) for seed in range(total, total + tries))
    if answer := next((answer for answer in answers if answer.total == total), None):
        return answer
    problem = f"{request.code} gives {total} too rarely to stage; give a likelier figure, or the dice themselves"
    raise BadStep(f"rolled.{_KEYS[request.purpose]}", problem)


def _share_hits(plan: Plan, hits: Figure | None) -> Iterator[int | tuple[Throw, ...]]:
    """The whole count, or the list of each gun's total, dealt out to the volley's lots in order."""
    if hits is None:
        raise BadStep("rolled.hits", f"it is needed: give how many of the {plan.guns} guns hit")
    if isinstance(hits, int) and not 0 <= hits <= plan.guns:
        raise BadStep("rolled.hits", f"{hits} hits from {plan.guns} guns; give a number from 0 to {plan.guns}")
    if not isinstance(hits, int) and len(hits) != plan.guns:
        raise BadStep("rolled.hits", f"a list needs one total for each of the {plan.guns} guns; or give the count")
    for guns in (len(lot.guns) for attack in plan.attacks for lot in attack.lots):
        if isinstance(hits, int):
            yield min(hits, guns)
            hits = max(0, hits - guns)
        else:
            yield tuple(map(Throw, hits[:guns]))
            hits = hits[guns:]


def _answer(request: RollRequest, figure: Figure | None, key: str) -> Answer:
    code = request.code
    if figure is None:
        raise BadStep(key, f"it is needed: give the total of {code}")
    if isinstance(figure, int):
        if request.purpose in (Purpose.EFFECT, Purpose.COUNTDOWN) and not 1 <= figure <= SIDES:
            raise BadStep(key, f"one die cannot show {figure}; give a number from 1 to {SIDES}")
        return Answer(figure)
    if not faces_fit(figure, code.dice, request.wild):
        wild = ", the wild die first and its further throws last" if request.wild else ""
        raise BadStep(key, f"{code} needs {code.dice} faces from 1 to {SIDES}{wild}; or give the total")
    return answer_from_faces(request, [figure])
