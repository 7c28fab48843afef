"""When to give up, so that nobody has to chase a harmless ship until the rounds run out, and when to take a draw."""

from collections.abc import Sequence

from game.ai.prizes import prize_in
from game.battle.components import Fate
from game.battle.jobs import possible_jobs
from game.battle.score import ground_in_play
from game.battle.ship import Ship
from game.battle.snapshot import Ending, Snapshot
from game.battle.victory import may_escape, result_as_it_stands
from game.rules.geometry import Arc
from game.rules.repairs import JobKind
from game.tactics.best_shots import group_mates
from game.tactics.firepower import Firepower
from game.tactics.stakes import Stakes

# A ship that can take no more than this share of any enemy in a typical round at short range is harmless.
_HARMLESS = 0.002


def is_hopeless(snapshot: Snapshot, side: int) -> bool:
    """Whether a side is losing, and has no ship left that could do anything about it."""
    fleet = snapshot.fleet(side)
    enemies = snapshot.enemies(side)
    if not enemies or result_as_it_stands(snapshot, Ending.ROUND_LIMIT).winner != 1 - side:
        return False
    # An enemy that is adrift or doomed may yet be lost.
    if any(enemy.damage.countdown or enemy.frozen for enemy in enemies):
        return False
    reserves = any(
        ship.side == side and (ship.presence.fate is Fate.RESERVE or ship.awaited) for ship in snapshot.ships
    )
    if reserves or may_escape(snapshot, side) or any(map(_may_recover, fleet)):
        return False
    could_hold_ground = any(ship.working_guns and ship.top_speed for ship in fleet)
    if could_hold_ground and ground_in_play(snapshot.map, snapshot.rules):
        return False
    stakes = Stakes(snapshot)
    # A side that has lost nothing has not yet been beaten.
    return stakes.lead(side) < 0 and all(_is_harmless(stakes, ship, enemies) for ship in fleet)


def _is_harmless(stakes: Stakes, ship: Ship, enemies: Sequence[Ship]) -> bool:
    if any(prize_in(stakes, ship, enemy) for enemy in enemies):
        return False
    group = group_mates(stakes.snapshot, ship)
    power = Firepower(stakes, group, enemies)
    return bool((power.typical.max(axis=(0, 2)) <= _HARMLESS * power.stakes).all())


def accepts_draw(snapshot: Snapshot, side: int) -> bool:
    """Whether the computer agrees to a draw: only when it is not ahead, on the score or in what it has left."""
    if result_as_it_stands(snapshot, Ending.ROUND_LIMIT).winner == side:
        return False
    return Stakes(snapshot.as_known_to(side)).lead(side) <= 0


def _may_recover(ship: Ship) -> bool:
    return bool(ship.ionized) or any(
        job.kind in (JobKind.GUNS, JobKind.SYSTEM) for job in possible_jobs(ship, Arc.FRONT)
    )
