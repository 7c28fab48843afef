"""The state of many playouts, as arrays."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.ai.coach.playouts.cast import Cast
from game.rules.movement import MOVES, Stance
from game.tactics.dice_tables import Floats
from game.tactics.poses import Flags, Whole

Small = NDArray[np.int8]

STEADY, EVASIVE, FULL_EVASIVE, FLAT_OUT = range(len(Stance))
PRESENT, DESTROYED, CAPTURED, FLED, ESCAPED, AWAITED, RESERVE = range(7)
HULL, ENGINES, MANEUVER, FIRE_CONTROL, COMMAND, WEAPONS = range(6)  # places in PARTS
# A roll that is still to be made, and a count of rounds that never runs out.
UNROLLED = -1
NEVER = 10_000


@dataclass(slots=True)
class PlayoutState:
    """All that changes in a playout, for many at once. Each array is as [s, playout] unless its comment says so."""

    x: Floats
    y: Floats
    heading: Floats
    speed: Floats
    stance: Small
    moved: Flags
    dodge: Floats
    strain: Small
    shields: Floats  # [s, a, playout]
    shield_limit: Floats
    backups: Small
    levels: Small  # [s, part, playout]
    moves_lost: Small
    maneuver_lost: Small
    mending: Flags  # it was damaged when it had its orders
    countdown: Floats
    ion_new: Small
    ion_old: Small  # results that wear off at this round's end
    frozen: Small
    held: Small  # 1 in the round in which a beam took hold, and 2 after that
    jump: Floats  # rounds until it leaves
    guns: Floats  # that work, as [s, b, a, playout]
    ready: Floats  # those that may still fire this round
    guns_out: Floats  # [s, b, playout]
    ammo: Floats  # [s, b, playout]
    fate: Small
    toll: Floats  # per cent
    # Each of these is as [group, playout].
    roll: Floats  # its Command roll
    turn: Floats  # its place in the order of fire; NEVER once it has fired
    # Each of these is as [playout].
    lead: Floats  # the first side's, on a running score
    flying: Flags  # this round's moves are still to be rolled for
    sample: Whole  # which of its position's playouts it is
    place: Whole  # among the playouts of all positions

    def __len__(self) -> int:
        return len(self.lead)

    def picked(self, playouts: Whole) -> "PlayoutState":
        """The state of only these playouts, which may repeat."""
        return PlayoutState(*(getattr(self, field.name).take(playouts, axis=-1) for field in fields(self)))

    def joined(self, other: "PlayoutState") -> "PlayoutState":
        names = [field.name for field in fields(self)]
        arrays: list[Any] = [np.concatenate([getattr(self, name), getattr(other, name)], axis=-1) for name in names]
        return PlayoutState(*arrays)

    @property
    def present(self) -> Flags:
        return np.asarray(self.fate == PRESENT)

    @property
    def ionized(self) -> Small:
        return self.ion_new + self.ion_old

    @property
    def armed(self) -> Flags:
        return np.asarray(self.guns.sum(axis=(1, 2)) >= 0.5)

    def quarters_lost(self, cast: Cast) -> Small:
        by_engines = cast.reckoning.quarters_lost.take(self.levels[:, ENGINES])
        return np.asarray(np.minimum(MOVES, self.moves_lost + by_engines))

    def top_speed(self, cast: Cast) -> Floats:
        return np.take_along_axis(cast.top_speeds, self.quarters_lost(cast), 1)

    def crippled(self, cast: Cast) -> Flags:
        """`Ship.crippled` for every playout."""
        if not cast.rules.strike_range:
            return np.zeros(self.fate.shape, bool)
        by_levels = cast.reckoning.crippled_by_levels[(*self.levels[:, ENGINES:].swapaxes(0, 1), self.moves_lost)]
        return np.asarray(cast.capital & (by_levels | self._by_guns_out(cast.reckoning.crippled_by_guns)))

    def prizes(self, cast: Cast) -> Flags:
        """The ships that would strike to an enemy nearby: those that are crippled, and neither hulks nor exempt."""
        hulks = cast.reckoning.hulk_by_level.take(self.levels[:, HULL])
        return np.asarray(self.crippled(cast) & cast.strikes & ~hulks)

    def harm_percent(self, cast: Cast) -> Floats:
        """`Ship.harm_percent` for every playout."""
        by_levels = cast.reckoning.percent_by_levels[tuple(self.levels.swapaxes(0, 1))]
        percent = by_levels + self._by_guns_out(cast.reckoning.percent_by_guns)
        return np.asarray(np.minimum(percent, cast.reckoning.most_percent), np.float32)

    def _by_guns_out(self, table: NDArray[Any]) -> NDArray[Any]:
        out = np.minimum(np.rint(self.guns_out.sum(axis=1)), table.shape[1] - 1).astype(np.intp)
        return np.take_along_axis(table, out, 1)
