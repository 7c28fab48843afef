"""What a roll of real dice is for, and what hangs on it.

`trial` is the order as it went with the seed's dice. Nothing of it from the roll in question on may be shown.
"""

from game.battle.characters import character_named
from game.battle.events import (
    BackupRolled,
    EffectRolled,
    Event,
    HastyJumpRolled,
    HoldContested,
    RepairRolled,
    ShieldsLost,
    ShieldsRolled,
    VolleyFired,
)
from game.battle.history import Entry
from game.explain import words
from game.records.seats import Seats
from game.rules.damage import Outcome
from game.rules.dice import SIDES
from game.rules.effects import effect_of
from game.rules.odds import outcome_bands
from game.rules.plan import Plan
from game.rules.rolls import Purpose, Roll, RollRequest
from game.rules.scale import caps

_USUAL_REASONS = {
    Purpose.COMMAND: "for initiative, and to combine fire",
    Purpose.DODGE: "against every shot this round",
    Purpose.PILOTING: "through the asteroids",
    Purpose.ASTROGATION: "for a hasty jump",
    Purpose.EFFECT: "for what breaks",
    Purpose.COUNTDOWN: "for the rounds that it has left",
}
_OF_A_VOLLEY = (Purpose.TO_HIT, Purpose.DAMAGE, Purpose.HULL, Purpose.BONUS)


def plan_of(trial: Entry) -> Plan | None:
    return next((event.plan for event in trial.events if isinstance(event, VolleyFired)), None)


def _reason_in(event: Event, number: int, trial: Entry) -> str | None:
    match event:
        case RepairRolled(_, job, Roll(request)) if request.number == number:
            return f"of {words.job_name(job, trial.before.rules)}"
        case BackupRolled(_, arc, Roll(request)) if request.number == number:
            return f"for the {arc} arc"
        case ShieldsRolled(_, split, Roll(request)) if request.number == number:
            return f"to {words.split_name(split)}"
        case HastyJumpRolled(_, _, Roll(request)) if request.number == number:
            return "of the mishap in its hasty jump"
        case HoldContested(captive, _, Roll(request)) if request.number == number:
            return f"of the tractor beam that holds {trial.before.ships[captive].name}"
        case HoldContested(_, hold, _, Roll(request)) if request.number == number:
            return f"to break free of {trial.before.ships[hold.captor].name}"
    return None


def reason(request: RollRequest, trial: Entry) -> str:
    """What a roll is for, as in "Damage: Turbolaser at Lantern"."""
    name = words.PURPOSES[request.purpose]
    plan = plan_of(trial)
    if plan and request.purpose in _OF_A_VOLLEY:
        ships = trial.before.ships
        if request.purpose is Purpose.HULL:
            return f"{name} against the {plan.shot.battery} of {ships[plan.shot.attackers[0]].name}"
        return f"{name}: {plan.shot.battery} at {ships[plan.shot.target].name}"
    for event in trial.events:
        if found := _reason_in(event, request.number, trial):
            return f"{name} {found}"
    return f"{name} {_USUAL_REASONS.get(request.purpose, '')}".strip()


def other_ship(request: RollRequest, trial: Entry) -> int | None:
    """The ship at the other end of the volley that a roll belongs to."""
    plan = plan_of(trial)
    if plan is None:
        return None
    return plan.shot.attackers[0] if request.ship == plan.shot.target else plan.shot.target


def points_left(request: RollRequest, trial: Entry) -> int:
    """The Character Points that whoever makes a roll has, after those that have gone on it and on the rolls before."""
    character = character_named(trial.before.ships[request.ship].crew, request.character)
    own = (
        roll for roll in trial.rolls if (roll.request.ship, roll.request.character) == (request.ship, request.character)
    )
    return character.character_points - sum(roll.answer.points_spent for roll in own) if character else 0


def news(request: RollRequest, trial: Entry) -> str:
    """The harm that calls for a roll for effect, or for a countdown."""
    name = trial.before.ships[request.ship].name
    for event in trial.events:
        if isinstance(event, EffectRolled) and event.roll.request == request:
            return f"{name} is {words.CONDITIONS[event.condition]}."
        if isinstance(event, EffectRolled) and event.countdown and event.countdown.request == request:
            return f"{name} {words.effect_name(event.effect, trial.before.rules)}."
    return ""


def breakages(request: RollRequest, trial: Entry) -> tuple[str, ...]:
    """What each face of a roll for effect would break."""
    ship = trial.before.ships[request.ship]
    shields = ship.shields.split
    can_maneuver = ship.sound_maneuverability.dice > 0
    for event in trial.events:
        if isinstance(event, ShieldsLost) and event.ship == ship.id:
            shields = event.after
        elif isinstance(event, EffectRolled) and event.roll.request == request:
            effects = (effect_of(event.condition, face + 1, can_maneuver, shields.total > 0) for face in range(SIDES))
            return tuple(words.effect_name(effect, ship.rules) for effect in effects)
    return ()


def earlier_rolls(request: RollRequest, trial: Entry, seats: Seats) -> tuple[Roll, ...]:
    """The rolls of a volley that came before this one, as far as whoever makes this one may see them."""
    volley = next((event for event in trial.events if isinstance(event, VolleyFired)), None)
    if volley is None or volley.lowered_from:
        return ()
    ships = trial.before.ships
    secret_side = None if ships[request.ship].side == seats.hidden_side else seats.hidden_side
    earlier = (roll for roll in trial.rolls if roll.request.number < request.number)
    return tuple(roll for roll in earlier if ships[roll.request.ship].side != secret_side)


def results(request: RollRequest, trial: Entry, seats: Seats) -> tuple[tuple[int, Outcome], ...]:
    """The least total of each outcome, if this roll alone decides a volley and the players may know how."""
    plan = plan_of(trial)
    if plan is None or request.purpose is not Purpose.DAMAGE or plan.defence.hull_roll is not None or plan.bonus:
        return ()
    if trial.before.ships[plan.shot.target].side in (seats.hidden_side, seats.pause_side):
        return ()
    return outcome_bands(plan.defence)


def wants_capped_total(request: RollRequest, trial: Entry) -> bool:
    """Whether some enemy has guns against which this dodge counts at its second cap."""
    ship = trial.before.ships[request.ship]
    batteries = (battery for enemy in trial.before.enemies(ship.side) for battery in enemy.ship_class.batteries)
    return any(
        caps(battery.scale, ship.ship_class.scale, ship.rules).dodge == request.second_cap for battery in batteries
    )
