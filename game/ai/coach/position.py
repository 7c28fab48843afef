"""A moment to play on from."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle, islice
from typing import NamedTuple

from game.battle.battle import Battle
from game.battle.orders import Advance, Fire, Refused
from game.battle.planning import plan_shot
from game.battle.snapshot import Snapshot
from game.rules.plan import Plan
from game.tactics.best_shots import with_guns_spent

# How often the dice of a flight are thrown: the dodges, the shields and the Command rolls.
THROWS = 12


class BattlePosition(NamedTuple):
    """A moment to play on from. Its playouts are shared evenly among `snapshots`, the ways it might have fallen."""

    snapshots: tuple[Snapshot, ...]
    # Volleys whose guns the snapshots have spent, but whose dice are still to be thrown.
    in_the_air: tuple[Plan, ...] = ()


def flown(moments: Sequence[Snapshot]) -> BattlePosition:
    """Moments at which every move has been ordered, carried on to the Fire phase by the rules, with fresh dice."""
    throws = enumerate(islice(cycle(moments), THROWS))
    return BattlePosition(tuple(Battle(moment, seed).do(Advance()).after for seed, moment in throws))


def in_the_air(snapshot: Snapshot, order: Fire) -> BattlePosition:
    """The moment after an order to fire, before its dice."""
    plans: list[Plan] = []
    with suppress(Refused):  # the guns have run out
        for _ in range(order.volleys):
            plans.append(plan_shot(snapshot, order.shot))
            snapshot = with_guns_spent(snapshot, plans[-1])
    return BattlePosition((snapshot,), tuple(plans))
