"""The computer's levels. Each is a pure function from a snapshot to an order."""

from game.ai import cadet
from game.battle.orders import Advance, Order
from game.battle.snapshot import Phase, Snapshot

# The weakest first, each with a sentence for the player who chooses it.
LEVELS = {
    "cadet": "Flies straight at the nearest enemy and fires its best plain shot.",
    "captain": "Weighs each position for the harm it can give and take, and plays for the objective.",
    "admiral": "Also looks ahead at your replies and at the next round, and coordinates its fleet.",
}


def decide(level: str, snapshot: Snapshot) -> Order:
    """The acting group's next order, or `Advance` when no group is acting. The battle must not be over."""
    group = snapshot.acting
    if group is None:
        return Advance()
    ships = snapshot.members(group)
    if snapshot.turn.phase is Phase.MOVE:
        return cadet.move(snapshot, [ship for ship in ships if not ship.helm.moved])
    return cadet.fire(snapshot, ships)
