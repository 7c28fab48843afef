"""What hits do to the ships of playouts (section 10)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.ai.coach.playouts.cast import Cast
from game.ai.coach.playouts.lots import Draw, Lots
from game.ai.coach.playouts.state import DESTROYED, HULL, NEVER, WEAPONS, PlayoutState
from game.rules.damage import ION_OUTCOMES, IONIZED_RESULTS, Level, compound
from game.rules.dice import SIDES
from game.rules.effects import DEAD_ROUNDS, EFFECTS, FROZEN_ROUNDS, Breakage
from game.rules.movement import MOVES
from game.rules.rule_set import DamageRule
from game.rules.weapons import GUN_INOPERABLE, Kind
from game.tactics.dice_tables import GUN_POINT_BANDS, Floats
from game.tactics.poses import Flags, Whole

# A result is 0 for no effect, and otherwise 1 more than its column in a results table.
_SHIELDS_ONLY = 1
_IONIZED = 2
_ION_DEAD = 6
_ION_RESULTS = np.array([0, 0, *(IONIZED_RESULTS[outcome] for outcome in ION_OUTCOMES), 0], np.int8)
_GUNS_PUT_OUT = np.array([0, 0, *(1.2 * points // GUN_INOPERABLE for points in GUN_POINT_BANDS)], np.float32)
_COMPOUNDED = np.array([[max(present, compound(present, hit)) for hit in Level] for present in Level], np.int8)
_BREAKAGES = list(Breakage)
# Each as [condition - 1, roll - 1].
_BREAKS = np.array([[_BREAKAGES.index(effect.breakage) for effect in column] for column in EFFECTS.values()])
_AMOUNTS = np.array([[effect.amount for effect in column] for column in EFFECTS.values()], np.int8)
_MOST_IONIZED = 20


class Hits(NamedTuple):
    """Volleys that have been rolled. No two are at the same ship of the same playout."""

    playout: Whole
    ship: Whole
    result: Whole
    part: Whole
    battery: Whole  # that was aimed at
    arc: Whole  # that was struck

    def where(self, chosen: Flags) -> "Hits":
        places = np.flatnonzero(chosen)
        return Hits(*(array[places] for array in self))


def suffer(
    cast: Cast, state: PlayoutState, lots: Lots, kind: Kind, hits: Hits, key: tuple[int, ...], meets_shields: bool
) -> None:
    """Apply rolled volleys of one kind of weapon. `key` tells this volley from the others of the round."""
    hits = hits.where(hits.result > 0)
    if not len(hits.ship):
        return
    if meets_shields:
        _drain_shields(cast, state, hits)
    if kind is Kind.TRACTOR:
        at = hits.ship, hits.playout
        state.held[at] = np.maximum(1, state.held[at])
        state.speed[at] = state.dodge[at] = 0
    elif kind is Kind.ION:
        _ionize(cast, state, hits, _ION_RESULTS[hits.result], hits.result == _ION_DEAD)
    else:
        at_guns = hits.part == WEAPONS
        if at_guns.any():
            _put_out(cast, state, hits.where(at_guns), _GUNS_PUT_OUT[hits.result[at_guns]])
        _ionize(cast, state, hits.where(~at_guns & (hits.result == _IONIZED)), 1, False)
        _damage(cast, state, lots, hits.where(~at_guns & (hits.result > _IONIZED)), key)


def _drain_shields(cast: Cast, state: PlayoutState, hits: Hits) -> None:
    at = (hits.ship, hits.arc, hits.playout)
    rules = cast.rules
    shields = state.shields[at]
    stopped = hits.result == _SHIELDS_ONLY
    by_points = cast.capital[hits.ship, 0] & (rules.damage is DamageRule.POINTS)
    taken = np.minimum(shields, rules.shield_limit) * np.where(stopped, 0.5, 1)
    state.shields[at] = np.maximum(0, shields - np.where(by_points, taken, rules.points_a_die * stopped))


def _ionize(cast: Cast, state: PlayoutState, hits: Hits, results: ArrayLike, dead: Flags | bool) -> None:
    at = hits.ship, hits.playout
    state.ion_new[at] = np.minimum(_MOST_IONIZED, np.add(state.ion_new[at], results))
    freezes = state.ion_new[at] + state.ion_old[at] >= cast.freeze_at[hits.ship, 0]
    frozen = state.frozen[at]
    state.frozen[at] = np.where(frozen > 0, frozen, np.where(dead, DEAD_ROUNDS, FROZEN_ROUNDS * freezes))


def _put_out(cast: Cast, state: PlayoutState, hits: Hits, guns: Floats) -> None:
    """Put so many guns of a battery out of action, starting with those in the struck arc."""
    ship = hits.ship
    battery = hits.battery
    playout = hits.playout
    each = np.arange(len(hits.ship))
    working = state.guns[ship, battery, :, playout]
    arc = np.where(working[each, hits.arc] > 0, hits.arc, working.argmax(axis=1))
    lost = np.minimum(guns, working[each, arc])
    left = np.maximum(0, working - lost[:, None] * cast.also_bear[ship, battery, arc])
    state.guns[ship, battery, :, playout] = left
    state.ready[ship, battery, :, playout] = np.minimum(left, state.ready[ship, battery, :, playout])
    state.guns_out[ship, battery, playout] += lost


def _damage(cast: Cast, state: PlayoutState, lots: Lots, hits: Hits, key: tuple[int, ...]) -> None:
    """Compound hits of light or worse, and roll the effect of each that leaves a hull afloat."""
    at = hits.ship, hits.part, hits.playout
    state.levels[at] = level = _COMPOUNDED[state.levels[at], np.minimum(hits.result - _IONIZED, Level.DESTROYED)]
    wrecked = (hits.part == HULL) & (level == Level.DESTROYED)
    state.fate[hits.ship[wrecked], hits.playout[wrecked]] = DESTROYED
    afloat = (hits.part == HULL) & ~wrecked
    if afloat.any():
        hits = hits.where(afloat)
        cell = level[afloat] - 1, (SIDES * lots.uniform(hits.playout, Draw.EFFECT, *key)).astype(np.intp)
        _break(cast, state, hits, _BREAKS[cell], _AMOUNTS[cell], lots.uniform(hits.playout, Draw.DETAIL, *key))


def _break(cast: Cast, state: PlayoutState, hits: Hits, breaks: Whole, amount: Whole, lot: Floats) -> None:
    """The effect rolls of hits on the hull (10.2)."""

    def any_of(*breakages: Breakage) -> Flags:
        return np.array([each in breakages for each in _BREAKAGES]).take(breaks)

    def struck_by(*breakages: Breakage) -> tuple[Whole, Whole]:
        chosen = any_of(*breakages)
        return hits.ship[chosen], hits.playout[chosen]

    at = hits.ship, hits.playout
    rudder = any_of(Breakage.MANEUVERABILITY)
    no_rudder = rudder & (state.maneuver_lost[at] >= cast.maneuver_dice[hits.ship, 0])
    slowed = amount * (any_of(Breakage.MOVES) | no_rudder) + MOVES * any_of(Breakage.ADRIFT)
    state.moves_lost[at] = np.minimum(MOVES, state.moves_lost[at] + slowed)
    state.maneuver_lost[at] += amount * (rudder & ~no_rudder)

    total = state.shields[hits.ship, :, hits.playout].sum(axis=1)
    drained = cast.rules.points_a_die * any_of(Breakage.SHIELDS) * amount
    state.shields[hits.ship, :, hits.playout] *= (np.maximum(0, total - drained) / np.maximum(total, 1))[:, None]
    unshielded = any_of(Breakage.SHIELDS) & (total == 0)
    _ionize(cast, state, hits.where(unshielded), amount[unshielded], False)

    one_gun = any_of(Breakage.GUN_DESTROYED, Breakage.GUN_INOPERABLE)
    gunned = one_gun | any_of(Breakage.ARC_DESTROYED, Breakage.ARC_INOPERABLE)
    battery, arc = cast.gun_lots[hits.ship, (lot * cast.gun_lots.shape[1]).astype(np.intp)].T
    _put_out(cast, state, hits._replace(battery=battery, arc=arc).where(gunned), np.where(one_gun, 1, NEVER)[gunned])
    ship, playout = struck_by(Breakage.ALL_INOPERABLE)
    state.guns[ship, :, :, playout] = state.ready[ship, :, :, playout] = 0
    state.guns_out[ship, :, playout] = cast.battery_guns[ship]

    state.jump[struck_by(Breakage.HYPERDRIVE_DAMAGED)] *= 2
    state.jump[struck_by(Breakage.HYPERDRIVE_OUT)] = NEVER
    doomed = any_of(Breakage.EXPLODES, Breakage.BREAKS_UP)
    state.countdown[at] = np.minimum(state.countdown[at], np.where(doomed, 2 + np.floor(SIDES * lot), NEVER))
    state.fate[struck_by(Breakage.DESTROYED)] = DESTROYED
