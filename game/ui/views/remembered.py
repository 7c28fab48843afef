"""Remembering what was worked out about a ship or a moment, which the map asks for again at every frame."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from game.battle.ship import Ship
from game.battle.snapshot import Snapshot

Worked = TypeVar("Worked")


def for_each_ship(work_out: Callable[[Ship], Worked]) -> Callable[[Ship], Worked]:
    """Keep the last answer for each ship id until that ship changes. Hashing a ship would cost more than most do."""
    answers: dict[int, tuple[Ship, Worked]] = {}

    @wraps(work_out)
    def remembered(ship: Ship) -> Worked:
        last = answers.get(ship.identity.id)
        if last is None or (last[0] is not ship and last[0] != ship):
            last = answers[ship.identity.id] = ship, work_out(ship)
        return last[1]

    return remembered


def for_the_moment(work_out: Callable[[Snapshot], Worked]) -> Callable[[Snapshot], Worked]:
    """Keep the answer for the snapshot that was last asked about."""
    last: tuple[Snapshot, Worked] | None = None

    @wraps(work_out)
    def remembered(snapshot: Snapshot) -> Worked:
        nonlocal last
        if last is None or last[0] is not snapshot:
            last = snapshot, work_out(snapshot)
        return last[1]

    return remembered
