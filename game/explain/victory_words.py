"""Objectives and results, in words."""

from collections import Counter

from game.battle.components import Fate
from game.battle.objectives import fulfils, objective_ships
from game.battle.score import ground_in_play
from game.battle.snapshot import Ending, Result, Snapshot
from game.battle.value import fleet_losses
from game.battle.victory import alone_sent_to_take, needs_its_objective
from game.content.specs import Goal, MapSpec, Objective
from game.explain.score_words import scores_in_words
from game.explain.words import AIMS, CONDITIONS, FATES, capitalised, count, listed, percent
from game.rules.damage import Level
from game.rules.rule_set import RuleSet

# More ships than this are counted, and not named.
_MOST_NAMED = 4
_ENDS = {
    Fate.DESTROYED: "was destroyed",
    Fate.CAPTURED: "was captured",
    Fate.JUMPED: FATES[Fate.JUMPED],
    Fate.LEFT: FATES[Fate.LEFT],
}


def how_to_win(spec: MapSpec, rules: RuleSet, side: int) -> str:
    """What a side must do to win a map under these rules."""
    objective = spec.sides[side].objective
    if objective:
        may_jump = rules.jump_rounds <= spec.rounds or bool(rules.astrogation)
        return objective_sentence(objective, spec.rounds, may_jump) + _failing_that(spec, rules, side)
    rounds = count(spec.rounds, "round")
    if not rules.running_score:
        task = f"be the last side on the map, or lose the smaller share of your fleet in {rounds}"
    elif ground_in_play(spec, rules):
        task = f"have the higher score after {rounds}: harm the enemy, take prizes and hold ground"
    else:
        task = f"have the higher score after {rounds}: harm the enemy and take prizes"
    enemy = spec.sides[1 - side]
    return f"Deny {enemy.name} the objective, and {task}." if enemy.objective else f"{capitalised(task)}."


def _failing_that(spec: MapSpec, rules: RuleSet, side: int) -> str:
    """What the round limit holds for a side that has not met its objective."""
    objectives = [each.objective for each in spec.sides]
    if any(objective and objective.goal is Goal.SURVIVE for objective in objectives):
        return ""
    if rules.running_score and alone_sent_to_take(objectives, side):
        return " A higher score only draws."
    better = "higher score" if rules.running_score else "smaller share lost"
    return f" Failing that, the {better} wins after {count(spec.rounds, 'round')}."


def briefing_with_goals(spec: MapSpec, rules: RuleSet) -> str:
    """A map's story, and what each side must do."""
    goals = [f"{side.name}: {how_to_win(spec, rules, place)}" for place, side in enumerate(spec.sides)]
    return "\n\n".join(filter(None, [spec.briefing, *goals]))


def objective_sentence(objective: Objective, rounds: int, may_jump: bool = True) -> str:
    """What an objective asks. `rounds` is the map's round limit, and `may_jump` whether a jump fits within it."""
    many = len(objective.ships) > _MOST_NAMED
    ships = f"all {len(objective.ships)} flagged ships" if many else listed(objective.ships)
    match objective.goal:
        case Goal.DESTROY:
            return f"Destroy or capture {ships}."
        case Goal.CAPTURE:
            return f"Capture {ships}."
        case Goal.DISABLE if objective.system:
            worse = "" if objective.level is Level.DESTROYED else " or worse"
            state = f"{AIMS[objective.system].lower()} {CONDITIONS[objective.level]}{worse}"
            return f"Disable {ships} ({state}), but do not destroy {'it' if len(objective.ships) == 1 else 'them'}."
        case Goal.DISABLE:
            return f"Knock out {objective.guns} of the {objective.battery} guns of {ships}, but do not destroy it."
        case Goal.ESCAPE:
            if objective.edge is None:
                return f"Get {ships} away by a jump."
            return f"Get {ships} away by the {objective.edge} edge{' or by a jump' if may_jump else ''}."
        case Goal.SURVIVE:
            one = f"one of the {len(objective.ships)} flagged ships" if many else listed(objective.ships, "or")
            return f"Keep {one} in the battle to the end of round {rounds}."


def _achieved(objective: Objective, snapshot: Snapshot) -> str:
    """An objective that was met, as in "Lantern was captured"."""
    names = [ship.name for ship in objective_ships(snapshot, objective) if fulfils(ship, objective)]
    ships = f"{len(names)} flagged ships" if len(names) > _MOST_NAMED else listed(names)
    was = "was" if len(names) == 1 else "were"
    match objective.goal:
        case Goal.DESTROY:
            fates = {snapshot.named(name).presence.fate for name in names}
            return f"{ships} {was} {listed([FATES[fate] for fate in Fate if fate in fates], 'or')}"
        case Goal.CAPTURE:
            return f"{ships} {was} captured"
        case Goal.DISABLE:
            return f"{ships} {was} disabled"
        case Goal.ESCAPE:
            return f"{ships} got away"
        case Goal.SURVIVE:
            return f"{ships} held out"


def _swept(snapshot: Snapshot, side: int) -> str:
    """The sentence that a side has no ship left, and what became of them."""
    gone = [ship for ship in snapshot.ships if ship.side == side and ship.presence.fate in _ENDS]
    fates = Counter(ship.presence.fate for ship in gone)
    if len(gone) == 1:
        how = f": {gone[0].name} {_ENDS[gone[0].presence.fate]}"
    elif gone:
        how = ": " + listed(f"{fates[fate]} {FATES[fate]}" for fate in _ENDS if fates[fate])
    else:
        how = ""
    return f"no ship of {snapshot.map.sides[side].name} is left{how}."


def result_reason(result: Result, snapshot: Snapshot) -> str:
    """Why a battle ended as it did, in words that are true for either side. `snapshot` is the battle at its end."""
    names = [side.name for side in snapshot.map.sides]
    loser = "" if result.winner is None else names[1 - result.winner]
    losses = listed(f"{name} lost {percent(fleet_losses(snapshot, side), 0)}" for side, name in enumerate(names))
    scores = scores_in_words(snapshot)
    standing = f"The score is {scores}." if scores else f"By value, {losses}."
    for side, name in enumerate(names):
        if result.winner is None and needs_its_objective(snapshot, side):
            standing += f" {name} could win only by the objective."
    match result.ending:
        case Ending.OBJECTIVE:
            objective = None if result.winner is None else snapshot.map.sides[result.winner].objective
            return f"{_achieved(objective, snapshot)}." if objective else "both objectives were met at once."
        case Ending.LAST_SIDE:
            return "no ship is left on the map." if result.winner is None else _swept(snapshot, 1 - result.winner)
        case Ending.ROUND_LIMIT:
            return f"the round limit was reached. {standing}"
        case Ending.STALEMATE:
            return f"neither side can ever harm the other. {standing}"
        case Ending.LEAD:
            return f"{loser} fell too far behind to catch up. {standing}"
        case Ending.CONCEDED:
            return f"{loser} conceded."
        case Ending.SPOILED:
            return f"a ship that {loser} had to take whole was destroyed."
        case Ending.AGREED:
            return "both sides agreed to stop."


def result_sentence(result: Result, snapshot: Snapshot) -> str:
    """Who won, and why."""
    who = "A draw" if result.winner is None else f"Victory for {snapshot.map.sides[result.winner].name}"
    return f"{who}: {result_reason(result, snapshot)}"
