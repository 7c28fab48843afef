"""How a ship flies or fires before and after a hit: the one ability that the hit's row of the chart is about."""

from enum import Enum, auto
from typing import NamedTuple

from game.battle.courses import turn_limit
from game.battle.orders import Refused, refusal
from game.battle.planning import plan_shot
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.explain import words
from game.rules.movement import Stance
from game.rules.plan import Plan, Shot
from game.rules.targeting import Aim


class Ability(Enum):
    SPEED = auto()
    TURN = auto()
    FIRE = auto()
    COMMAND = auto()


_OF_AIM = {
    Aim.ENGINES: Ability.SPEED,
    Aim.MANEUVER: Ability.TURN,
    Aim.FIRE_CONTROL: Ability.FIRE,
    Aim.WEAPONS: Ability.FIRE,
    Aim.COMMAND: Ability.COMMAND,
}


class Performance(NamedTuple):
    """What a ship can do at one moment."""

    ship: Ship
    headline: str
    note: str
    reply: Plan | None = None  # its fire at the ship that hit it


class Aftermath(NamedTuple):
    """One ability of a ship, before and after a hit."""

    ability: Ability
    before: Performance
    after: Performance


def aftermath_of(before: Snapshot, after: Snapshot, shot: Shot) -> Aftermath:
    was = before.ships[shot.target]
    now = after.ships[shot.target]
    ability = _OF_AIM.get(shot.aim) or _shaken(was, now)
    battery = shot.aim_battery if shot.aim is Aim.WEAPONS else _battery_to_try(before, shot)
    reply = Shot((was.id,), shot.attackers[0], battery)
    return Aftermath(ability, _performance(before, ability, reply), _performance(after, ability, reply))


def _shaken(was: Ship, now: Ship) -> Ability:
    """What a hit on the hull happened to break."""
    if now.top_speed == was.top_speed:
        if now.working_guns != was.working_guns:
            return Ability.FIRE
        if now.maneuverability != was.maneuverability:
            return Ability.TURN
    return Ability.SPEED


def _readied(snapshot: Snapshot, ship_id: int) -> Snapshot:
    ship = snapshot.ships[ship_id]
    return snapshot.with_ship(ship._replace(arcs=ship.arcs.readied()))


def _battery_to_try(snapshot: Snapshot, shot: Shot) -> str:
    """The first of the target's batteries that could fire back, or else its first."""
    snapshot = _readied(snapshot, shot.target)
    names = [battery.name for battery in snapshot.ships[shot.target].ship_class.batteries]
    able = (name for name in names if not refusal(plan_shot, snapshot, Shot((shot.target,), shot.attackers[0], name)))
    return next(able, names[0] if names else "")


def _performance(snapshot: Snapshot, ability: Ability, reply: Shot) -> Performance:
    snapshot = _readied(snapshot, reply.attackers[0])
    ship = snapshot.ships[reply.attackers[0]]
    if not ship.present:
        return Performance(ship, words.capitalised(words.FATES[ship.presence.fate]), "")
    if ability is Ability.SPEED:
        return Performance(ship, f"Top speed {ship.top_speed}", "one round’s flight")
    if ability is Ability.TURN:
        note = f"maneuverability {ship.maneuverability}"
        return Performance(ship, f"Turns {turn_limit(ship, Stance.STEADY)}°", note)
    if not reply.battery:
        return Performance(ship, "No weapons", "")
    aimed = reply._replace(aim=Aim.ENGINES)
    aims = ability is Ability.COMMAND and refusal(plan_shot, snapshot, aimed) is None
    try:
        plan = plan_shot(snapshot, aimed if aims else reply)
    except Refused as refused:
        return Performance(ship, "No shot", refused.reason)
    if ability is Ability.COMMAND:
        note = "can aim its fire" if aims else "cannot aim its fire"
        return Performance(ship, f"Command {ship.command}", note, plan)
    guns = words.count(plan.attacks[0].available, "gun")
    return Performance(
        ship, f"{guns}, {words.pools(plan)}", f"each hits {words.hit_chance_in_words(plan)} of the time", plan
    )
