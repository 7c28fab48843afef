"""The end of a playout's round, in the order of the rules (3.4), and the start of the next."""

import numpy as np

from game.ai.coach.playouts.cast import Cast
from game.ai.coach.playouts.escapes import in_a_well, land_passengers
from game.ai.coach.playouts.lots import Draw, Lots
from game.ai.coach.playouts.state import (
    AWAITED,
    CAPTURED,
    DESTROYED,
    ENGINES,
    ESCAPED,
    EVASIVE,
    FLED,
    PRESENT,
    RESERVE,
    UNROLLED,
    PlayoutState,
)
from game.rules.damage import Level
from game.rules.movement import MOVES, Stance
from game.rules.scoring import DESTROYED_SCORE, FLED_SCORE, HOLDING_ODDS
from game.rules.strain import strain_after
from game.tactics.dice_tables import Floats

# How often a captive breaks free, and how often it loses Moves, in a round's contest with a tractor beam.
_BREAKS_FREE = 0.35
_TORN = 0.45


def _contest_holds(cast: Cast, state: PlayoutState, lots: Lots) -> None:
    if not state.held.any():
        return
    lot = lots.uniforms(Draw.TRACTOR, len(cast.ships))
    contested = state.held > 1
    torn = contested & (lot > 1 - _TORN)
    free = contested & (lot < _BREAKS_FREE)
    state.moves_lost = np.minimum(MOVES, state.moves_lost + np.int8(2) * torn)
    state.held = np.int8(2) * ((state.held > 0) & ~free)


def end_round(cast: Cast, state: PlayoutState, lots: Lots) -> None:
    """Tractor contests, repairs, captures, ground, timers and then the score for harm."""
    _contest_holds(cast, state, lots)
    _repair(cast, state, lots)
    _capture(cast, state)
    _score_ground(cast, state)
    _run_timers(cast, state)
    if cast.rules.running_score:
        toll = np.maximum(state.toll, tolls(cast, state))
        state.lead -= (cast.sign * cast.stake * (toll - state.toll)).sum(axis=0) / 100
        state.toll = toll


def _repair(cast: Cast, state: PlayoutState, lots: Lots) -> None:
    """A ship mends its worst system, or else a Move, or else a die of shields. It may bring up a backup too."""
    lot = lots.uniforms(Draw.REPAIR, len(cast.ships))
    easy = cast.repair_chances[:, Level.LIGHT, None]
    systems = state.levels[:, ENGINES:]
    worst = (systems * (systems < np.int8(Level.DESTROYED))).max(axis=1)
    mended = state.mending & state.present & (lot < np.take_along_axis(cast.repair_chances, worst, 1))
    systems *= ~(mended[:, None] & (systems == worst[:, None]))
    lesser_job = state.mending & (worst == 0) & (lot < easy)
    slowed = state.moves_lost > 0
    state.moves_lost = state.moves_lost - (lesser_job & slowed)

    total = state.shields.sum(axis=1)
    missing = state.shield_limit - total
    backed_up = (state.backups > 0) & (missing > 0) & (lots.uniforms(Draw.BACKUP, len(cast.ships)) < cast.shields_obey)
    state.backups = state.backups - backed_up
    die = np.float32(cast.rules.points_a_die)
    shields_mended = lesser_job & ~slowed & (missing >= die)
    state.shields[:, 0] += np.clip(die * backed_up + die * shields_mended, 0, missing)


def _capture(cast: Cast, state: PlayoutState) -> None:
    """Helpless ships are captured (12.3), and crippled ones strike (16.6)."""
    rules = cast.rules
    present = state.present
    armed = state.armed
    crippled = state.crippled(cast)
    adrift = (state.frozen > 0) | (state.quarters_lost(cast) >= MOVES)
    helpless = adrift | (state.held > 0)
    captors = present & cast.capital & ~helpless
    ships, playouts = np.nonzero(present & (helpless | crippled))
    at = ships, playouts
    apart = np.hypot(state.x[:, playouts] - state.x[at], state.y[:, playouts] - state.y[at])
    captors = captors[:, playouts] & (cast.sign != cast.sign[ships, 0])
    outclassed = ~cast.capital[ships, 0] | ~armed[at] | (adrift[at] & (cast.hull > cast.hull[ships, 0]))
    boarded = helpless[at] & outclassed & (apart <= rules.capture_range)
    struck = state.prizes(cast)[at] & (apart <= rules.strike_range) & (armed & ~crippled)[:, playouts]
    taken = (captors & (boarded | struck)).any(axis=0)
    state.fate[ships[taken], playouts[taken]] = CAPTURED


def _score_ground(cast: Cast, state: PlayoutState) -> None:
    if not cast.grounds:
        return
    able = state.present & state.armed & (state.speed > 0) & (state.stance <= EVASIVE) & (state.frozen == 0)
    for ground in cast.grounds:
        inside = (state.x - ground.position[0]) ** 2 + (state.y - ground.position[1]) ** 2 <= ground.radius**2
        first, second = ((cast.stake * (inside & able))[ships].sum(axis=0) for ships in cast.sides)
        state.lead += np.float32(ground.points) * ((first > 0) & (first >= HOLDING_ODDS * second))
        state.lead -= np.float32(ground.points) * ((second > 0) & (second >= HOLDING_ODDS * first))


def _run_timers(cast: Cast, state: PlayoutState) -> None:
    state.jump -= state.frozen == 0
    leaving = state.present & (state.jump <= 0) & (state.frozen == 0) & (state.held == 0) & ~in_a_well(cast, state)
    leaving &= ~land_passengers(cast, state)
    state.fate = np.where(leaving, np.where(cast.must_escape, ESCAPED, FLED).astype(np.int8), state.fate)
    state.countdown -= 1
    state.fate[state.present & (state.countdown <= 0)] = DESTROYED
    for ship, carrier in (cast.carriers | cast.lifts).items():
        gone_along = (state.fate[ship] == AWAITED) & ~np.isin(state.fate[carrier], (PRESENT, AWAITED))
        state.fate[ship] = np.where(gone_along, state.fate[carrier], state.fate[ship])
    limit = cast.rules.strain_limit
    change = np.array([strain_after(1, stance, 10) - 1 for stance in Stance], np.int8)
    state.strain = np.clip(state.strain + change.take(state.stance), 0, limit)
    state.ion_old = state.ion_new
    state.ion_new = np.zeros_like(state.ion_new)
    state.frozen = state.frozen - (state.frozen > 0)


def bring_on(cast: Cast, state: PlayoutState, round_number: int) -> None:
    """Ships that are due drop out of hyperspace, and hangars launch as many as they may (17.1, 17.2)."""
    awaited = (state.fate == AWAITED) & state.flying
    if not awaited.any():
        return
    state.fate[awaited & (cast.due <= round_number)] = PRESENT
    launched = np.zeros(state.fate.shape, int)
    for ship, carrier in cast.carriers.items():
        out = awaited[ship] & state.present[carrier] & (launched[carrier] < cast.rules.launch_rate)
        out &= ship not in cast.lifts
        launched[carrier] += out
        state.fate[ship, out] = PRESENT
        for figure in (state.x, state.y, state.heading):
            figure[ship, out] = figure[carrier, out]


def begin_round(state: PlayoutState) -> None:
    """Clear what lasted only for the round that has ended."""
    state.moved[:] = state.mending[:] = False
    state.flying[:] = True
    state.dodge[:] = state.roll[:] = UNROLLED
    state.ready = state.guns.copy()


def tolls(cast: Cast, state: PlayoutState) -> Floats:
    """`toll_percent` for every playout. A test holds the two equal."""
    by_fate = np.zeros(RESERVE + 1, np.float32)
    by_fate[[DESTROYED, CAPTURED, FLED]] = DESTROYED_SCORE, cast.rules.prize_score, FLED_SCORE
    return np.asarray(np.maximum(state.harm_percent(cast), by_fate.take(state.fate)))
