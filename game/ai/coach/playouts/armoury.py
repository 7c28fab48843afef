"""One battery's best aim at each enemy, and the odds of what it does, as tables for playouts."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import numpy as np

from game.battle.planning import meets_shields
from game.rules.damage import LEVEL_OF, Level, compound
from game.rules.ship_damage import Damage
from game.rules.targeting import SYSTEMS, Aim
from game.rules.weapons import Kind
from game.tactics.dice_tables import COLUMNS, DIFFICULTIES, Floats, outcomes_by_column, results_table, room_for
from game.tactics.gauges import Gunnery, Shooter, gauge, gunnery_of
from game.tactics.gun_crews import Crews, first_of, guns_in, with_more_guns
from game.tactics.targets import Target, target_in

# What a hit can fall on, by its place here. The first five are the rows of a playout's damage levels.
PARTS = (Aim.HULL, *SYSTEMS, Aim.WEAPONS)
# The plights of a target that call for different aims.
PLIGHTS = (Damage(), Damage(engines=Level.HEAVY), Damage(condition=Level.HEAVY))
# The tables are for no shields, half of the listed points and all of them.
SHIELD_LEVELS = 3


def running_odds(results: Floats) -> Floats:
    """From the chances of a results table's columns, the chance of falling short of each."""
    return np.asarray(1 - np.cumsum(results[..., ::-1], axis=-1)[..., ::-1], np.float32)


def hit_after_hit(one_hit: Floats, most_hits: int, kind: Kind, aim: Aim) -> Floats:
    """What so many single hits come to, as [hits, column]. Damage compounds (10.1); otherwise the worst counts."""
    outcomes = outcomes_by_column(kind)
    # The last row and column are for no effect at all.
    step = np.zeros((COLUMNS + 1, COLUMNS + 1))
    step[COLUMNS, :COLUMNS] = one_hit
    for so_far, hit in product(range(COLUMNS), repeat=2):
        after = max(so_far, hit)
        if aim is not Aim.WEAPONS and outcomes[so_far] in LEVEL_OF and outcomes[hit] in LEVEL_OF:
            level = compound(LEVEL_OF[outcomes[so_far]], LEVEL_OF[outcomes[hit]])
            after = [LEVEL_OF.get(outcome) for outcome in outcomes].index(level)
        step[so_far, after] += one_hit[hit]
    step += np.eye(COLUMNS + 1) * (1 - one_hit.sum())
    chances = [np.eye(COLUMNS + 1)[COLUMNS]]
    for _ in range(most_hits):
        chances.append(chances[-1] @ step)
    return np.array(chances, np.float32)[:, :COLUMNS]


class Armoury:
    """One battery's tables against every enemy.

    `worth`, `hit` and `shot` are as [target, plight, shield level, rung, difficulty]. A rung is a place in `ladder`,
    the numbers of guns that the aim is chosen for. A `shot` is a row of `odds`, `part` and `aim_battery`.
    """

    def __init__(
        self, shooter: Shooter, place: int, crews: Crews, ladder: tuple[int, ...], targets: tuple[Target, ...]
    ) -> None:
        self.rung_of = np.searchsorted(ladder, np.arange(ladder[-1] + 1))
        shape = (len(targets), len(PLIGHTS), SHIELD_LEVELS, len(ladder), DIFFICULTIES)
        self.worth = np.zeros(shape, np.float32)
        self.hit = np.zeros(shape, np.float32)
        self.shot = np.zeros(shape, np.int32)
        self._most = ladder[-1]
        self._odds = [np.ones((self._most + 1, COLUMNS), np.float32)]
        self._aims = [(0, 0)]
        volleys = [first_of(with_more_guns(crews, max(0, guns - guns_in(crews))), guns) for guns in ladder]
        for column, target in enumerate(targets):
            gunnery = gunnery_of(shooter, place, target.plight.ship_class, False)
            if gunnery.shots:
                self._fill(column, gunnery, volleys, target)
        self.odds = np.array(self._odds)  # as [shot, hits, column]
        self.part, self.aim_battery = np.array(self._aims).T

    def _fill(self, column: int, gunnery: Gunnery, volleys: Sequence[Crews], target: Target) -> None:
        ship_class, rules = target.plight.ship_class, target.plight.rules
        listed = rules.points(ship_class.shields) if meets_shields(gunnery.battery.kind, rules) else 0
        plights = [target_in(target.plight._replace(damage=damage)) for damage in PLIGHTS]
        hit_chances = [
            sum(guns * gunnery.hit_chances(crew) for crew, guns in crews) / np.float32(guns_in(crews))
            for crews in volleys
        ]
        for level in range(SHIELD_LEVELS):
            shields = listed * level // (SHIELD_LEVELS - 1)
            gauges = [[gauge(gunnery, crews, plight, shields) for crews in volleys] for plight in plights]
            aims = np.array([[each.aim for each in row] for row in gauges], np.intp)
            self.worth[column, :, level] = [[each.harm for each in row] for row in gauges]
            rungs = np.arange(len(volleys))[:, None]
            self.hit[column, :, level] = np.array(hit_chances)[rungs, aims, np.arange(DIFFICULTIES)]
            used, places = np.unique(aims, return_inverse=True)
            self.shot[column, :, level] = len(self._odds) + places.reshape(aims.shape)
            blows = gunnery.blows(shields)
            for aim in used:
                shot = gunnery.shots[aim]
                results = results_table(blows[aim], room_for(self._most))[: self._most + 1]
                if gunnery.singly:
                    results = hit_after_hit(results[1], self._most, gunnery.battery.kind, shot.aim)
                self._odds.append(running_odds(results))
                self._aims.append((PARTS.index(shot.aim), ship_class.battery_named(shot.aim_battery) or 0))


armoury_of = lru_cache(maxsize=96)(Armoury)
