"""Taking a map's steps through the battle's own door, each as a turn of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from game.battle import jobs
from game.battle.battle import Battle
from game.battle.components import Dodge, Position, Velocity
from game.battle.course import Course
from game.battle.courses import speeds
from game.battle.history import Entry
from game.battle.orders import Advance, EditShip, EndTurn, Fire, GiveTurn, Move, Refused, RepairNow, SetRules, refusal
from game.battle.planning import plan_shot
from game.battle.ship import Ship
from game.battle.skills import dodge_cap, dodge_scale_dice, dodge_terms
from game.battle.snapshot import Phase, Snapshot
from game.battle.steps.rolls import BadStep, answer_of, submit_rolled
from game.content.errors import BadInput
from game.content.maps.steps import (
    BackupStep,
    EndStep,
    FireStep,
    MoveStep,
    PlaceStep,
    RepairStep,
    Rolled,
    SayStep,
    Step,
    StepFigure,
)
from game.content.specs import MapSpec
from game.rules.geometry import edge_crossed
from game.rules.grouped_fire import COMBINE_LIMITS
from game.rules.modifiers import Source
from game.rules.movement import Stance, speed_limit
from game.rules.plan import Plan, Shot
from game.rules.rolls import Purpose, RollRequest
from game.rules.scale import scale_term
from game.rules.shields import BACKUP_DIFFICULTY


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
    """Take each of a map's steps in turn. Raises `BadInput` at one whose figures cannot be used."""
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
    """Take one step. Raises `BadStep` if a figure that it needs is missing or impossible."""
    before = battle.snapshot
    entries = len(battle.history)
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
    allowed = speeds(ship, stance)
    speed = max(allowed[0], min(ship.velocity.speed, allowed[-1])) if step.speed is None else step.speed
    entry = battle.do(Move((Course(ship.id, step.turn, speed, stance),)))
    return Taken(step, entry.before, entry.after, ship.id, entry=entry)


def _place(battle: Battle, step: PlaceStep, ship: Ship) -> Taken:
    position = Position(*(step.position or ship.position))
    stance = step.stance or ship.helm.stance
    heading = ship.velocity.heading if step.heading is None else step.heading % 360
    speed = ship.velocity.speed if step.speed is None else step.speed
    limit = speed_limit(ship.top_speed, stance)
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
    entry = submit_rolled(battle, Advance(), step.rolled or Rolled())
    return Taken(step, entry.before, entry.after, ship.id, entry=entry)


def _mend(battle: Battle, step: RepairStep | BackupStep, ship: Ship) -> Taken:
    before = battle.snapshot
    if not ship.present:
        raise Refused(f"{ship.name} is no longer in the battle.")
    if isinstance(step, RepairStep):
        order = RepairNow(ship.id, repair=step.job)
        difficulty = jobs.job_difficulty(ship, step.job)
        chance = jobs.job_chance(ship, step.job)
    else:
        jobs.backup_points(ship)
        order = RepairNow(ship.id, backup=step.arc)
        difficulty = BACKUP_DIFFICULTY
        chance = jobs.backup_chance(ship)
    entry = None if step.rolled is None else submit_rolled(battle, order, step.rolled)
    return Taken(step, before, battle.snapshot, ship.id, entry=entry, difficulty=difficulty, chance=chance)


def turn_to_fire(shot: Shot) -> GiveTurn:
    """The order that lets a shot's group fire now, with a Command roll enough for any number of ships to combine."""
    return GiveTurn(shot.attackers[0], Phase.FIRE, command_roll=COMBINE_LIMITS[0][0])


def _fire(battle: Battle, step: FireStep, target: Ship) -> Taken:
    attackers = tuple(battle.snapshot.named(name).id for name in step.attackers)
    shot = Shot(attackers, target.id, step.battery, step.guns, step.aim, step.vital, step.aim_battery, step.aim_guns)
    # A lesson may be older than the rule on flak, and must still open.
    if (refused := refusal(plan_shot, battle.snapshot, shot)) and refused.rule == "16.8":
        battle.do(SetRules(battle.snapshot.rules._replace(flak_limit=False)))
    battle.do(turn_to_fire(shot))
    plan = plan_shot(battle.snapshot, shot)
    if target.evading:
        battle.do(EditShip(target.id, (target.helm._replace(dodge=_dodge(target, plan, step.dodge)),)))
        plan = plan_shot(battle.snapshot, shot)
    before = battle.snapshot
    entry = None if step.rolled is None else submit_rolled(battle, Fire(shot, at_any_odds=True), step.rolled, plan)
    return Taken(step, before, battle.snapshot, target.id, entry=entry, plan=plan)


def _dodge(target: Ship, plan: Plan, figure: StepFigure | None) -> Dodge:
    """The dodge that a step gives, which is the whole of it against this step's weapon."""
    if figure is None:
        raise BadStep("dodge", f"{target.name} is {target.helm.stance}, so give its dodge total, as in dodge = 15")
    terms = dodge_terms(target)
    if any(term.source is Source.SCALE for term in plan.damage_terms):
        terms += scale_term(dodge_scale_dice(target))
    request = RollRequest(0, Purpose.DODGE, target.id, terms, wild=plan.wild_die, second_cap=dodge_cap(target))
    answer = answer_of(request, figure, "dodge")
    return Dodge(answer.total, answer.total if answer.second_total is None else answer.second_total)
