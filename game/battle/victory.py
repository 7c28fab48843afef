"""Who has won (13.3, 13.4, 16.4)."""

from collections.abc import Sequence

from game.battle.components import Fate
from game.battle.objectives import fulfils, live_objective, objective_ships
from game.battle.reach import can_ever_harm
from game.battle.score import ground_in_play, ground_left, score
from game.battle.ship import Ship
from game.battle.snapshot import BOTH_SIDES, Ending, Result, Snapshot
from game.battle.value import fleet_losses
from game.content.specs import Goal, Objective

# The goals that are spoiled by destroying their ship.
TAKING_WHOLE = (Goal.CAPTURE, Goal.DISABLE)


def _met(snapshot: Snapshot, side: int, at_limit: bool) -> bool:
    """Whether a side has met its objective. To survive is met only `at_limit`, when the rounds have run out."""
    objective = snapshot.map.sides[side].objective
    if objective is None:
        return False
    done = [fulfils(ship, objective) for ship in objective_ships(snapshot, objective)]
    if objective.goal is Goal.SURVIVE:
        return at_limit and any(done)
    return all(done)


def _by_objective(snapshot: Snapshot, at_limit: bool, ending: Ending) -> Result | None:
    met = [side for side in BOTH_SIDES if _met(snapshot, side, at_limit)]
    if not met:
        return None
    return Result(met[0] if len(met) == 1 else None, ending)


def must_be_taken_whole(snapshot: Snapshot, ship: Ship) -> bool:
    """Whether a ship's enemy was sent to capture or disable it."""
    objective = snapshot.map.sides[1 - ship.side].objective
    return objective is not None and objective.goal in TAKING_WHOLE and ship.name in objective.ships


def _spoiled(snapshot: Snapshot, side: int) -> bool:
    """Whether a ship that this side had to take alive has been destroyed, which must not win it the battle."""
    wrecks = (ship for ship in snapshot.ships if ship.side != side and ship.presence.fate is Fate.DESTROYED)
    return any(must_be_taken_whole(snapshot, ship) for ship in wrecks)


def _on_points(snapshot: Snapshot, ending: Ending) -> Result:
    """The result by the running score, or else by the share of its value that each side has kept."""
    if snapshot.rules.running_score:
        first, second = (float(score(snapshot, side)) for side in BOTH_SIDES)
    else:
        first, second = (-fleet_losses(snapshot, side) for side in BOTH_SIDES)
    leader = 0 if first > second else 1
    if first == second or needs_its_objective(snapshot, leader):
        return Result(None, ending)
    return Result(leader, ending)


def needs_its_objective(snapshot: Snapshot, side: int) -> bool:
    """Whether a side cannot win on the score, because it alone was sent to take a ship whole and still could (16.4)."""
    objectives = [live_objective(snapshot, each) for each in BOTH_SIDES]
    return snapshot.rules.running_score and alone_sent_to_take(objectives, side)


def alone_sent_to_take(objectives: Sequence[Objective | None], side: int) -> bool:
    """Whether, of the two sides' objectives, only this one's is to capture or disable."""
    sent = [objective is not None and objective.goal in TAKING_WHOLE for objective in objectives]
    return sent[side] and not sent[1 - side]


def lead_to_win(snapshot: Snapshot, side: int) -> int | None:
    """The least lead that would win for a side at this round's end. It is None while an objective may yet decide."""
    behind = 1 - side
    if not snapshot.rules.running_score or any(live_objective(snapshot, each) for each in BOTH_SIDES):
        return None
    if any(ship.side == behind and ship.presence.fate in (Fate.RESERVE, Fate.DUE) for ship in snapshot.ships):
        return None
    # Ships that are off the map for now may yet give harm, or take it.
    may_harm = any(ship.awaited for ship in snapshot.ships) or can_ever_harm(snapshot, behind)
    comeback = snapshot.rules.comeback if may_harm else 0
    return ground_left(snapshot) + comeback + 1


def _by_lead(snapshot: Snapshot) -> Result | None:
    if not snapshot.rules.running_score:
        return None
    lead = score(snapshot, 0) - score(snapshot, 1)
    leader = 0 if lead > 0 else 1
    if abs(lead) <= ground_left(snapshot):
        return None
    needed = lead_to_win(snapshot, leader)
    return Result(leader, Ending.LEAD) if needed is not None and abs(lead) >= needed else None


def result_as_it_stands(snapshot: Snapshot, ending: Ending) -> Result:
    """The result that the round limit would bring."""
    return _by_objective(snapshot, True, ending) or _on_points(snapshot, ending)


def may_escape(snapshot: Snapshot, side: int) -> bool:
    """Whether a side's objective is to escape, and it still could."""
    objective = snapshot.map.sides[side].objective
    if objective is None or objective.goal is not Goal.ESCAPE:
        return False
    return live_objective(snapshot, side) is not None


def stalemate(snapshot: Snapshot) -> Result | None:
    """The result that the round limit would bring, if nothing that is left to play for can change it."""
    if ground_in_play(snapshot.map, snapshot.rules):
        return None
    if any(
        can_ever_harm(snapshot, side) or may_escape(snapshot, side) or not snapshot.fleet(side) for side in BOTH_SIDES
    ):
        return None
    # A frozen ship may drift off the map or into a planet, and a reserve may yet be brought in.
    if any(ship.damage.countdown or ship.frozen for ship in snapshot.present):
        return None
    if any(ship.presence.fate is Fate.RESERVE or ship.awaited for ship in snapshot.ships):
        return None
    return result_as_it_stands(snapshot, Ending.STALEMATE)


def result_at_rounds_end(snapshot: Snapshot) -> Result | None:
    """The result if the battle ends with this round, or else None."""
    at_limit = snapshot.turn.round >= snapshot.map.rounds
    if result := _by_objective(snapshot, at_limit, Ending.OBJECTIVE):
        return result
    if len(spoiled := [side for side in BOTH_SIDES if _spoiled(snapshot, side)]) == 1:
        return Result(1 - spoiled[0], Ending.SPOILED)
    left = [side for side in BOTH_SIDES if snapshot.fleet(side) or (snapshot.arriving(side) and not at_limit)]
    if len(left) < len(BOTH_SIDES):
        return Result(left[0] if left else None, Ending.LAST_SIDE)
    if at_limit:
        return _on_points(snapshot, Ending.ROUND_LIMIT)
    return _by_lead(snapshot) or stalemate(snapshot)
