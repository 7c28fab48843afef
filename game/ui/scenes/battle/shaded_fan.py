"""The shading of the fan of the ship in hand, from the trades of fire that it could make."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.tactics.poses import Flags, Reals
from game.tactics.stakes import Stakes
from game.tactics.trades import Formation, Trades
from game.ui.scenes.battle.move_draft import MoveDraft
from game.ui.views.mapview import Reach, Shading

# Each level begins at this share of the most that the fan has.
_GIVE_STEPS = (0.1, 0.45, 0.8)
_TAKE_STEPS = (0.2, 0.65)
# The most is taken to be at least this share of the ship's stake, so that trifles are not shaded as if they mattered.
_LEAST_GIVE = 0.03
_LEAST_TAKE = 0.15
_NEIGHBOURS = 3  # turns on each side
_COST_OF_A_DEGREE = 1e-6  # so that of equal trades the straightest is chosen


def _levels(harm: Reals, steps: tuple[float, ...], least: float, flyable: Flags) -> tuple[tuple[int | None, ...], ...]:
    levels = np.searchsorted(steps, harm / harm[flyable].max(initial=least))
    return tuple(map(tuple, np.where(flyable, levels, np.array(None)).tolist()))


def _best_trade(trades: Trades, has_a_shot: Flags, ships: int) -> tuple[int, int] | None:
    """The turn and speed that give the most beyond what they take. One among good neighbours beats a lone one."""
    if not has_a_shot.any():
        return None
    # The enemy's fire is shared among a formation, while every ship of it gives its own.
    gain = ships * trades.give - trades.take
    padded = np.pad(gain, ((0, 0), (_NEIGHBOURS, _NEIGHBOURS)), "edge")
    beside = sliding_window_view(padded, 2 * _NEIGHBOURS + 1, axis=1)
    gain = gain + beside.mean(axis=2) - _COST_OF_A_DEGREE * np.abs(trades.turns)
    row, column = np.unravel_index(np.where(has_a_shot, gain, -np.inf).argmax(), gain.shape)
    return int(trades.turns[column]), int(trades.speeds[row])


def shading_of(reach: Reach, trades: Trades, stake: float, ships: int) -> Shading:
    give = _levels(trades.give, _GIVE_STEPS, _LEAST_GIVE * stake, trades.flyable)
    take = _levels(trades.take, _TAKE_STEPS, _LEAST_TAKE * stake, trades.flyable)
    best = _best_trade(trades, np.array(give, bool), ships)
    return Shading(reach, tuple(trades.turns.tolist()), tuple(trades.speeds.tolist()), give, take, best)


class ShadedFan:
    """The fan's shading. It is worked out afresh for another ship, stance, shield order or guess, never for a drag."""

    def __init__(self, stakes: Stakes) -> None:
        self._stakes = stakes
        self._formations: dict[tuple[int, ...], Formation] = {}
        self._latest: tuple[object, Shading] | None = None

    def shading(self, draft: MoveDraft, reach: Reach, at_worst: bool) -> Shading:
        lead = draft.lead
        stance = draft.flight.stance
        split = draft.choices.split
        mates = [ship for ship in draft.selection if ship is not lead]
        ships = tuple(ship.id for ship in (lead, *mates))
        key = ships, stance, split, draft.guesses, at_worst
        if self._latest is None or self._latest[0] != key:
            if ships not in self._formations:
                self._formations[ships] = Formation(self._stakes, [lead, *mates])
            trades = self._formations[ships].trades(stance, split, draft.supposed.guessed, at_worst)
            self._latest = key, shading_of(reach, trades, self._stakes.points[lead.id], len(ships))
        return self._latest[1]
