"""One shot at every aim and vital level, side by side."""

from typing import NamedTuple

from game.battle.long_shots import check_not_long_shot
from game.battle.orders import Refused, refusal
from game.battle.planning import every_aim, plan_shot
from game.battle.snapshot import Snapshot
from game.rules.odds import Odds, chance_of_damage, outcome_odds
from game.rules.plan import Shot
from game.rules.targeting import AIMING_KINDS, guns_named
from game.tactics.best_shots import WeighedShot, best, weigh

_FEWEST_LEVELS = 4
_MOST_LEVELS = 7


class AimCell(NamedTuple):
    """The shot at one aim and one vital level."""

    option: WeighedShot
    odds: Odds
    too_long: Refused | None  # why it may not be fired in a battle

    @property
    def chance(self) -> float:
        """The chance of what was aimed for: light damage or worse, or damaged guns. If it cannot aim, of any effect."""
        if self.option.plan.defence.kind not in AIMING_KINDS:
            return self.option.chance
        return chance_of_damage(self.odds)


class AimRow(NamedTuple):
    """One aim at each vital level, or why it cannot be taken."""

    shot: Shot  # with no vital level
    cells: list[AimCell | Refused]  # by vital level

    @property
    def possible(self) -> list[AimCell]:
        return [cell for cell in self.cells if isinstance(cell, AimCell)]

    @property
    def likeliest(self) -> AimCell | None:
        allowed = (cell for cell in self.possible if cell.chance and not cell.too_long)
        return max(allowed, key=lambda cell: cell.chance, default=None)


class AimTable(NamedTuple):
    """A row for each aim."""

    rows: list[AimRow]
    best: Shot | None  # the shot of which the most harm is expected; None if none that is allowed does any


def _aims(snapshot: Snapshot, shot: Shot) -> list[Shot]:
    """The shot at every aim. Counter-battery fire names as many guns as the shot does, or all that still work."""
    target = snapshot.ships[shot.target]
    working = {battery.name: len(guns_named(guns.damage, ())) for battery, guns in target.batteries}
    aims = []
    for aimed in every_aim(Shot(shot.attackers, shot.target, shot.battery, shot.guns), target):
        named = min(shot.aim_guns, working.get(aimed.aim_battery, 1))
        aims.append(aimed._replace(aim_guns=max(1, named)))
    return aims


def _cell(snapshot: Snapshot, shot: Shot) -> AimCell | Refused:
    try:
        plan = plan_shot(snapshot, shot)
    except Refused as refused:
        return refused
    return AimCell(weigh(snapshot, plan), outcome_odds(plan), refusal(check_not_long_shot, snapshot, plan))


def _possible(snapshot: Snapshot, shot: Shot) -> bool:
    return refusal(plan_shot, snapshot, shot) is None


def aim_table(snapshot: Snapshot, shot: Shot) -> AimTable:
    """Every aim, from no vital location to three, and on to six while some aim could still be taken."""
    aims = _aims(snapshot, shot)
    levels = _FEWEST_LEVELS
    while levels < _MOST_LEVELS and any(_possible(snapshot, aimed._replace(vital=levels)) for aimed in aims):
        levels += 1
    rows = [AimRow(aimed, [_cell(snapshot, aimed._replace(vital=vital)) for vital in range(levels)]) for aimed in aims]
    chosen = best(cell.option for row in rows for cell in row.possible)
    return AimTable(rows, chosen.plan.shot if chosen and chosen.harm > 0 and not chosen.long_shot else None)
