"""What the scoreboard and the map both say of ground and of captures, short of any hidden side's figures."""

from game.battle.score import stakes_in
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.explain.progress import capture_ring
from game.play.hidden_ships import is_hidden
from game.rules.scoring import Ground, holder

HIDDEN_STATE = "the referee hides what it lacks"


def hides_a_side(snapshot: Snapshot) -> bool:
    return any(map(is_hidden, snapshot.ships))


def ground_state(snapshot: Snapshot, ground: Ground, held: str = "held") -> tuple[int | None, str]:
    """The side that would score a piece of ground if the round ended now, and that in words."""
    stakes = stakes_in(snapshot, ground)
    if all(stakes) and hides_a_side(snapshot):
        # A hidden side's stakes are not known.
        return None, "both sides are in it"
    side = holder(stakes)
    if side is not None:
        return side, f"{held} by {snapshot.map.sides[side].name}"
    if any(stakes):
        return None, f"contested, {stakes[0]} to {stakes[1]}"
    return None, "nobody holds it"


def capture_state(snapshot: Snapshot, ship: Ship) -> tuple[int, str]:
    """The ring of a capture and what it lacks, which turns on the hulls and the damage of both sides."""
    reach, lacking = capture_ring(snapshot, ship)
    return reach, HIDDEN_STATE if hides_a_side(snapshot) and not ship.crippled else lacking
