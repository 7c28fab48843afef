"""What makes a battle a good fight, counted from its history."""

from collections import Counter

from game.battle.components import Fate
from game.battle.events import Damaged, GunsDamaged, Ionized, ShieldsLost, ShipGone, VolleyFired
from game.battle.snapshot import BOTH_SIDES, Phase
from game.rules.damage import Outcome
from game.rules.movement import Stance
from game.rules.targeting import AIMING_KINDS, Aim
from game.rules.weapons import Kind

HARM = (ShieldsLost, Ionized, Damaged, GunsDamaged)
CHART_ROWS = ("engines", "maneuver", "fire-control", "beams", "missiles", "command", "vital")
_LITTLE_HARM = 150  # points


def counts_of(battle):
    """The counts of one finished battle. Those of many battles add up."""
    counts = Counter(battles=1, rounds=battle.snapshot.turn.round)
    counts["won by", battle.snapshot.turn.result.winner] = 1
    counts["stand-offs"] = int(_was_a_stand_off(battle.snapshot))
    for entry in battle.history:
        before, after = entry.before, entry.after
        if before.turn.phase is not Phase.FIRE and after.turn.phase is Phase.FIRE:
            counts["moves"] += len(after.present)
            counts["full evasion"] += sum(ship.helm.stance is Stance.FULL_EVASIVE for ship in after.present)
        if before.turn.round <= 3 and any(isinstance(event, HARM) for event in entry.events):
            counts["early harm"] = 1
        # Guns that fire singly make several volleys of one order.
        damaged, damaged_since = {ship.id for ship in before.ships if ship.damage.condition}, set()
        for event in entry.events:
            if isinstance(event, VolleyFired):
                damaged |= damaged_since
                if event.plan.defence.kind in AIMING_KINDS:
                    counts.update(_volley_counts(event, before))
            elif isinstance(event, Damaged) and event.aim is Aim.HULL:
                damaged_since.add(event.ship)
            elif isinstance(event, ShipGone) and before.ships[event.ship].capital:
                counts.update(_loss_counts(event, intact=event.ship not in damaged))
    return counts


def _was_a_stand_off(snapshot):
    """Whether neither side did much harm to the capital ships or, if there are none, to the starfighters."""
    ships = [ship for ship in snapshot.ships if ship.capital] or snapshot.ships
    return all(sum(ship.toll.points for ship in ships if ship.side == side) < _LITTLE_HARM for side in BOTH_SIDES)


def _volley_counts(volley, before):
    shot = volley.plan.shot
    attacker, target = before.ships[shot.attackers[0]], before.ships[shot.target]
    yield "volleys"
    if volley.verdict.outcome is Outcome.NONE:
        yield "idle"
    if not attacker.velocity.speed or not target.velocity.speed:
        yield "at rest"
    if shot.vital:
        yield "vital"
    if shot.aim is Aim.WEAPONS:
        battery = target.ship_class.batteries[target.ship_class.battery_named(shot.aim_battery)]
        yield from ("aimed", "missiles" if battery.kind is Kind.MISSILE else "beams")
    elif shot.aim is not Aim.HULL:
        yield from ("aimed", str(shot.aim))


def _loss_counts(gone, intact):
    if gone.fate is Fate.CAPTURED:
        yield "prizes"
    if gone.fate is Fate.DESTROYED:
        yield "destroyed"
        if intact:
            yield "destroyed intact"
