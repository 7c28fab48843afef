"""The computer's orders. Each is a pure function of what its side may know, and of a whim by which it mixes them."""

import hashlib
from collections.abc import Sequence

import numpy as np

from game.ai import admiral, cadet, captain
from game.ai.carriers import with_hangar_orders
from game.ai.fire_plan import next_volley
from game.ai.firing import Gunner, best_volley
from game.ai.moving import Thinker, courses_for
from game.ai.surrender import is_hopeless
from game.ai.wells import with_haste
from game.battle.course import Course
from game.battle.orders import Advance, Concede, EndTurn, Move, Order, Plot
from game.battle.ship import Ship
from game.battle.snapshot import Phase, Snapshot
from game.tactics.stakes import Stakes

_THINKERS = {
    "captain": Thinker(captain.TEMPERAMENT, captain.choose),
    "admiral": Thinker(admiral.TEMPERAMENT, admiral.choose),
}
# Where groups move in turn, one order moves no more ships than this, so that no decision takes long.
_SHIPS_AN_ORDER = 12


def whim_of(seed: int) -> int:
    """What the computer mixes its choices by in a battle. It follows from the seed, but tells nothing of the dice."""
    return int.from_bytes(hashlib.shake_128(b"whim:%d" % seed).digest(8))


def decide(level: str, snapshot: Snapshot, may_concede: bool = False, whim: int = 0, side: int | None = None) -> Order:
    """The acting group's next order, or `Advance` when no group is acting. The battle must not be over.

    Let it concede only where it plays the whole side. `side` may name any side that has yet to plot.
    """
    group = snapshot.acting
    if group is None:
        return Advance()
    side = group.side if side is None else side
    snapshot = snapshot.as_known_to(side)
    phase = snapshot.turn.phase
    if phase is Phase.FIRE:
        gunner = Gunner(Stakes(snapshot, plain=level == "cadet"), snapshot.members(group))
        volley = next_volley(gunner) if level == "admiral" else best_volley(gunner)
        return volley or EndTurn()
    if may_concede and level != "cadet" and is_hopeless(snapshot, side):
        return Concede(side)
    if phase is Phase.PLOT:
        return Plot(side, courses(level, snapshot, snapshot.fleet(side), whim=whim))
    waiting = [ship for ship in snapshot.members(group) if not ship.helm.moved]
    return Move(courses(level, snapshot, waiting[:_SHIPS_AN_ORDER], whim=whim))


def courses(
    level: str, snapshot: Snapshot, ships: Sequence[Ship], given: Sequence[Course] = (), whim: int = 0
) -> tuple[Course, ...]:
    """A course for each of these ships of one side, counting on the courses that its other ships have been `given`."""
    snapshot = snapshot.as_known_to(ships[0].side)
    if level == "cadet":
        return tuple(with_hangar_orders(snapshot, cadet.courses_for(snapshot, ships), plain=True))
    rng = np.random.default_rng([whim, snapshot.turn.round, ships[0].id])
    chosen = [with_haste(snapshot, course) for course in courses_for(_THINKERS[level], snapshot, ships, given, rng)]
    return tuple(with_hangar_orders(snapshot, chosen, given))
