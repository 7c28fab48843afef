"""Whether a group's turn to fire is worth putting to a person."""

from game.play.gunners import a_character_can_fire
from game.tactics.best_shots import WORTH_TAKING, options_of
from game.tactics.prospects import Prospects


def worth_asking(prospects: Prospects) -> bool:
    """Whether the group has a shot worth taking, or guns that fire singly and together are worth firing.

    A character's shot is always worth asking about: it is a player's turn, and points may better it.
    """
    if prospects.any_worth_taking() or a_character_can_fire(prospects.snapshot, prospects.ships):
        return True
    nothing_happens = 1.0
    for ship in prospects.ships:
        best = prospects.of(ship)
        if best is None or not best.chance or not best.plan.singly:
            continue
        target = prospects.snapshot.ships[best.plan.shot.target]
        for option in options_of(prospects.snapshot, ship, [target]):
            if option.plan.singly and option.harm > 0 and not option.long_shot:
                nothing_happens *= 1 - option.chance
    return 1 - nothing_happens >= WORTH_TAKING
