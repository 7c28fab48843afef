"""When to give up, so that nobody has to chase a harmless ship until the rounds run out."""

from game.ai.duels import HARMLESS, duel
from game.ai.stakes import Stakes
from game.battle.components import Fate
from game.battle.jobs import possible_jobs
from game.battle.ship import Ship
from game.battle.snapshot import Ending, Snapshot
from game.battle.victory import may_escape, result_as_it_stands
from game.rules.geometry import Arc
from game.rules.repairs import JobKind


def is_hopeless(snapshot: Snapshot, side: int) -> bool:
    """Whether a side is losing, and has no ship left that could do anything about it."""
    fleet, enemies, stakes = snapshot.fleet(side), snapshot.enemies(side), Stakes(snapshot)
    for ship in fleet:
        ships = sum(other.identity.group == ship.identity.group for other in fleet) if ship.identity.group else 1
        for enemy in enemies:
            if duel(stakes.profile(ship), stakes.profile(enemy)).ideal(ships).share > HARMLESS or ship.can_capture(
                enemy
            ):
                return False
    # A side that has lost nothing has not yet been beaten, and an enemy that is adrift or doomed may yet be lost.
    if stakes.lead(side) >= 0 or any(enemy.damage.countdown or enemy.frozen for enemy in enemies):
        return False
    reserves = any(ship.side == side and ship.presence.fate is Fate.RESERVE for ship in snapshot.ships)
    if reserves or not enemies or may_escape(snapshot, side) or any(map(_may_recover, fleet)):
        return False
    return result_as_it_stands(snapshot, Ending.ROUND_LIMIT).winner == 1 - side


def _may_recover(ship: Ship) -> bool:
    return bool(ship.ionized) or any(
        job.kind in (JobKind.GUNS, JobKind.SYSTEM) for job in possible_jobs(ship, Arc.FRONT)
    )
