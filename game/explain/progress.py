"""How a battle stands, in words: who is ahead, how far each objective has got, and what a capture still lacks."""

from typing import NamedTuple

from game.battle.components import Fate
from game.battle.courses import jumps_in_time
from game.battle.hyperspace import barred_by
from game.battle.objectives import fulfils, live_objective, objective_ships
from game.battle.score import may_strike, score, strikes_to
from game.battle.ship import Ship
from game.battle.snapshot import BOTH_SIDES, Ending, Snapshot
from game.battle.victory import needs_its_objective, result_as_it_stands
from game.content.specs import Goal, Objective
from game.explain import words
from game.explain.encounter_words import whereabouts
from game.rules.damage import LEVEL_OF, compound
from game.rules.geometry import Edge, distance
from game.rules.odds import Odds
from game.rules.plan import Shot

_VERBS = {
    Goal.DESTROY: "Destroy",
    Goal.CAPTURE: "Capture",
    Goal.DISABLE: "Disable",
    Goal.ESCAPE: "Get away:",
    Goal.SURVIVE: "Keep",
}
_MOST_NAMED = 2


class ObjectiveProgress(NamedTuple):
    """How far one side's objective has got."""

    task: str  # "Capture Lantern"
    tally: str  # "0 of 1"
    lacking: str  # what it still takes; empty where the task says it all


def who_is_ahead(snapshot: Snapshot) -> str:
    """Who would win if the round limit fell now, and by what. The words suit a side with a plural name too."""
    winner = result_as_it_stands(snapshot, Ending.ROUND_LIMIT).winner
    if winner is None:
        return "Nobody ahead"
    name = snapshot.map.sides[winner].name
    objective = live_objective(snapshot, winner)
    if objective and objective.goal is Goal.SURVIVE:
        return f"{name} must hold out"
    if objective and all(fulfils(ship, objective) for ship in objective_ships(snapshot, objective)):
        return f"Objective met by {name}"
    if needs_its_objective(snapshot, 1 - winner):
        return f"{name} must hold out"
    if snapshot.rules.running_score:
        return f"{name} ahead by {score(snapshot, winner) - score(snapshot, 1 - winner)}"
    return f"{name} ahead on losses"


def score_caveat(snapshot: Snapshot) -> str:
    """What the two scores would not tell by themselves. It is empty if there is nothing."""
    sides = snapshot.map.sides
    for side in BOTH_SIDES:
        if needs_its_objective(snapshot, side):
            return f"{sides[side].name} cannot win on the score"
    given = sides[0].head_start - sides[1].head_start
    if given and snapshot.rules.running_score:
        return f"{sides[0 if given > 0 else 1].name} began {abs(given)} ahead"
    return ""


def rounds_left(snapshot: Snapshot) -> str:
    """The rounds still to be played, counting this one."""
    left = snapshot.map.rounds - snapshot.turn.round + 1
    return "Last round" if left <= 1 else f"{left} rounds left"


def prize_state(ship: Ship) -> str:
    """What a ship is to those who would take it, in a word or two; empty if it is neither crippled nor a hulk."""
    return " ".join(filter(None, ["crippled" if ship.crippled else "", "hulk" if ship.hulk else ""]))


def plight_sentence(before: Ship, after: Ship) -> str | None:
    """That a volley froze a ship, crippled it or made it a hulk, which the name of its result does not say."""
    if not after.present:
        return None
    if after.frozen and not before.frozen:
        return f"It left {after.name} frozen."
    if (state := prize_state(after)) not in ("", prize_state(before)):
        return f"It left {after.name} {'a ' if after.hulk else ''}{state}."
    return None


def capture_ring(snapshot: Snapshot, ship: Ship) -> tuple[int, str]:
    """How near a captor must come to take a ship, and what is still lacking for that (12.3, 16.6)."""
    rules = snapshot.rules
    enemies = sorted(snapshot.enemies(ship.side), key=lambda enemy: distance(enemy.position, ship.position))
    captor = next((enemy for enemy in enemies if enemy.can_capture(ship)), None)
    if captor and distance(captor.position, ship.position) <= rules.capture_range:
        return rules.capture_range, f"{captor.name} would capture it"
    if may_strike(snapshot, ship) and ship.crippled:
        if striking_to := strikes_to(snapshot, ship):
            return rules.strike_range, f"would strike to {striking_to.name}"
        return rules.strike_range, f"strikes to a fit capital ship within {rules.strike_range}"
    if captor:
        apart = distance(captor.position, ship.position)
        return rules.capture_range, f"{captor.name} must close from {apart:.1f} to {rules.capture_range}"
    if may_strike(snapshot, ship):
        return rules.strike_range, f"cripple it, and be within {rules.strike_range}"
    if ship.hulk:
        return rules.capture_range, f"too damaged to strike: {_why_no_captor(ship, enemies)}"
    return rules.capture_range, _why_no_captor(ship, enemies)


def _why_no_captor(ship: Ship, enemies: list[Ship]) -> str:
    capitals = [enemy for enemy in enemies if enemy.capital]
    if not capitals:
        return "it takes a capital ship to capture it"
    if any(enemy.outclasses(ship) for enemy in capitals):
        return "its captor is helpless too"
    if not ship.capital or not ship.working_guns:
        return "hold it, freeze it or stop its engines"
    guns = f"silence its {words.count(ship.working_guns, 'gun')}"
    if any(enemy.hull_value > ship.hull_value for enemy in capitals):
        return f"{guns}, or freeze or stop it" if ship.held else "freeze it or stop its engines"
    return guns if ship.helpless else f"{guns}, and hold, freeze or stop it"


def _to_disable(ship: Ship, objective: Objective) -> str:
    if objective.system:
        return f"{words.AIMS[objective.system].lower()} {ship.damage.level(objective.system)}, needs {objective.level}"
    place = ship.ship_class.battery_named(objective.battery)
    out = 0 if place is None else ship.arcs.batteries[place].out
    return f"{out} of {objective.guns} {objective.battery} guns out"


def chance_of_disabling(snapshot: Snapshot, shot: Shot, odds: Odds) -> float:
    """The chance that a volley at the system that an objective names damages it as far as is asked."""
    target = snapshot.ships[shot.target]
    objective = snapshot.map.sides[1 - target.side].objective
    if objective is None or objective.goal is not Goal.DISABLE or objective.system is not shot.aim:
        return 0
    if target.name not in objective.ships or fulfils(target, objective):
        return 0
    now = target.damage.level(shot.aim)
    return sum(odds[each] for each in odds if each in LEVEL_OF and compound(now, LEVEL_OF[each]) >= objective.level)


def _to_escape(snapshot: Snapshot, ship: Ship, edge: Edge | None) -> str:
    jump = ship.hyperdrive.plot
    interdictor = barred_by(snapshot, ship.side, ship.position)
    if interdictor and edge is None:
        return f"in the well of {interdictor.name}"
    if jump is not None and not interdictor and jumps_in_time(snapshot, ship):
        return f"jumps in {words.count(jump, 'round')}" if jump else "ready to jump"
    if edge is None:
        return "no jump is plotted" if jumps_in_time(snapshot, ship) else "too late to plot a jump"
    x, y = ship.position
    width, height = snapshot.map.size
    to_go = {Edge.NORTH: height - y, Edge.EAST: width - x, Edge.SOUTH: y, Edge.WEST: x}[edge]
    return f"{to_go:.1f} from the {edge} edge"


def _lacking(snapshot: Snapshot, ship: Ship, objective: Objective) -> str:
    if not ship.present:
        return whereabouts(ship, snapshot)
    match objective.goal:
        case Goal.CAPTURE:
            return capture_ring(snapshot, ship)[1]
        case Goal.DISABLE:
            return _to_disable(ship, objective)
        case Goal.ESCAPE:
            return _to_escape(snapshot, ship, objective.edge)
    return ""


def progress(snapshot: Snapshot, side: int) -> ObjectiveProgress | None:
    """How far a side's objective has got, if it has one. What is lacking is told of the first ship that lacks it."""
    objective = snapshot.map.sides[side].objective
    if objective is None:
        return None
    ships = objective_ships(snapshot, objective)
    joiner = "or" if objective.goal is Goal.SURVIVE else "and"
    named = words.listed(objective.ships, joiner) if len(ships) <= _MOST_NAMED else f"{len(ships)} flagged ships"
    if objective.goal is Goal.SURVIVE and len(ships) > _MOST_NAMED:
        named = f"one of {named}"
    task = f"{_VERBS[objective.goal]} {named}"
    waiting = [ship for ship in ships if not fulfils(ship, objective)]
    done = len(ships) - len(waiting)
    to_come = any(ship.presence.fate is Fate.RESERVE for ship in ships)
    if live_objective(snapshot, side) is None and not to_come:
        return ObjectiveProgress(task, "failed", "")
    if objective.goal is Goal.SURVIVE:
        return ObjectiveProgress(task, f"{done} left", "")
    lacking = _lacking(snapshot, waiting[0], objective) if waiting else ""
    if lacking and len(ships) > 1:
        lacking = f"{waiting[0].name}: {lacking}"
    return ObjectiveProgress(task, f"{done} of {len(ships)}", words.capitalised(lacking))
