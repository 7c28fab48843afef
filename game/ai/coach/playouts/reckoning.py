"""What the rules make of a ship's damage, asked once for every case and kept as tables."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import numpy as np

from game.battle.ship import Ship
from game.battle.value import SHARE_LOST_BY_CONDITION
from game.rules.damage import Level
from game.rules.movement import MOVES
from game.rules.rule_set import RuleSet
from game.rules.scoring import harm_percent, is_crippled, is_hulk
from game.rules.ship_damage import Damage
from game.rules.targeting import SYSTEMS, engine_quarters_lost
from game.tactics.dice_tables import Floats
from game.tactics.poses import Flags

_PARTS = 1 + len(SYSTEMS)  # the hull first


@lru_cache(maxsize=8)
def _by_levels(rules: RuleSet) -> tuple[Floats, Flags]:
    """The per cent scored, as [each part's level], and whether it cripples, as [each system's level, Moves lost]."""
    percents = [harm_percent(Damage(*levels), 0, 0, rules) for levels in product(Level, repeat=_PARTS)]
    cripples = [
        is_crippled(Damage(Level(0), *levels)._replace(moves_lost=moves), 0, 1, rules)
        for levels in product(Level, repeat=len(SYSTEMS))
        for moves in range(MOVES + 1)
    ]
    shape = (len(Level),) * len(SYSTEMS)
    return np.array(percents, np.float32).reshape(-1, *shape), np.array(cripples).reshape(*shape, -1)


class Reckoning:
    """Tables of what damage scores, when it cripples and what it costs in speed, for one battle's ships."""

    def __init__(self, ships: Sequence[Ship], rules: RuleSet) -> None:
        self.percent_by_levels, self.crippled_by_levels = _by_levels(rules)
        self.hulk_by_level = np.array([is_hulk(level, rules) for level in Level])
        self.most_percent = harm_percent(Damage(*[Level.DESTROYED] * _PARTS), 1, 1, rules)
        # Each as [s, guns out].
        outs = range(max(ship.guns for ship in ships) + 1)
        self.percent_by_guns = np.array([[harm_percent(Damage(), out, s.guns, rules) for out in outs] for s in ships])
        self.crippled_by_guns = np.array([[is_crippled(Damage(), out, s.guns, rules) for out in outs] for s in ships])
        # Each by level.
        self.quarters_lost = np.array([engine_quarters_lost(level, rules) for level in Level], np.int8)
        self.share_lost = np.array([SHARE_LOST_BY_CONDITION.get(level, 0) for level in Level])
