"""The computer's levels. Each is a pure function from a snapshot to an order."""

from collections.abc import Callable, Sequence

from game.ai import admiral, cadet, captain
from game.ai.surrender import is_hopeless
from game.battle.orders import Advance, Concede, Order
from game.battle.ship import Ship
from game.battle.snapshot import Phase, Snapshot

# The weakest first, each with a sentence for the player who chooses it.
LEVELS = {
    "cadet": "Flies straight at the nearest enemy and fires its best plain shot.",
    "captain": "Weighs each position for the harm it can give and take, and plays for the objective.",
    "admiral": "Also looks ahead at your replies and at the next round, and coordinates its fleet.",
}
_MOVES: dict[str, Callable[[Snapshot, Sequence[Ship]], Order]] = {
    "cadet": cadet.move,
    "captain": captain.move,
    "admiral": admiral.move,
}
_FIRES = {"cadet": cadet.fire, "captain": captain.fire, "admiral": admiral.fire}
# One order moves no more ships than this, so that no decision takes long.
_SHIPS_AN_ORDER = 12


def decide(level: str, snapshot: Snapshot, may_concede: bool = False) -> Order:
    """The acting group's next order, or `Advance` when no group is acting. The battle must not be over.

    Let it concede only where it plays the whole side.
    """
    group = snapshot.acting
    if group is None:
        return Advance()
    ships = snapshot.members(group)
    if snapshot.turn.phase is Phase.MOVE:
        if may_concede and level != "cadet" and is_hopeless(snapshot, group.side):
            return Concede(group.side)
        return _MOVES[level](snapshot, [ship for ship in ships if not ship.helm.moved][:_SHIPS_AN_ORDER])
    return _FIRES[level](snapshot, ships)
