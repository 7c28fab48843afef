"""Fitting ship values to the score margins of battles between random fleets."""

import math
import random
from itertools import chain
from typing import NamedTuple

import numpy as np

from game.battle.score import score
from game.battle.value import class_value
from game.content import library
from game.muster.deploying import battle_map, deployed
from game.muster.fleets import Grade
from game.muster.lots import ShipLot, in_groups, price_as_groups, warships
from game.muster.missions import LEAST_FOR_CAPITAL_SHIPS, Mission, lay_out
from game.rules.scale import Scale

KINDS = {"capital ships": [Scale.CAPITAL], "starfighters": [Scale.STARFIGHTER], "both": list(Scale)}
_SHIPS = (1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6)  # of one scale
_GRADES = (0, 0, 1, 1, 2, 2, 3)
_MIXED = 0.7  # the chance that a group may leave some ships for another
_PEERS = 5  # the greatest ratio between the values of a fleet's first class and another
_CLEAR_LEAD = 350  # points. Larger margins say little more of who would win
_PRIOR = 0.8  # how hard a value is held to the one that it starts from


class Prices(NamedTuple):
    values: dict  # by class id
    gunnery: float  # the share that a die adds
    support: float  # the share that is paid for a capital ship outside the main body


def bundled_classes():
    return {entry.id: entry.spec for entry in library.classes() if entry.bundled}


def _groups(scale, ships, rng):
    """So many ships in groups of any size. The first is of a warship's class, and others now and then are not."""
    fighting = warships(scale=scale)
    others = [each for each in bundled_classes().values() if each.scale is scale and each not in fighting]
    leader, groups = rng.choice(fighting), []
    while ships:
        size = rng.randint(1, ships) if rng.random() < _MIXED else ships
        classes = [*fighting, rng.choice(others)]
        peers = [each for each in classes if 1 / _PEERS <= class_value(each) / class_value(leader) <= _PEERS]
        groups.append(ShipLot(rng.choice(peers) if groups else leader, Grade(rng.choice(_GRADES)), size))
        ships -= size
    return groups


def draw_pairing(kind, rng, tolerance):
    """Two fleets whose prices in each scale are within a ratio. A fleet is a list of lots, each a group."""
    first, second = zip(*(_pairing_of(scale, rng, tolerance) for scale in KINDS[kind]), strict=True)
    return list(chain(*first)), list(chain(*second))


def _pairing_of(scale, rng, tolerance):
    sizes = _SHIPS if scale is Scale.CAPITAL else _SHIPS[1:]
    while True:
        first = _groups(scale, rng.choice(sizes), rng)
        for _ in range(300):
            second = _groups(scale, rng.choice(sizes), rng)
            if first != second and 1 / tolerance <= price_as_groups(first) / price_as_groups(second) <= tolerance:
                return first, second


def map_of(kind, fleets, seed):
    """The fleets on the ground to hold, deployed by the computer."""
    field, rng = lay_out(Mission.HOLD, LEAST_FOR_CAPITAL_SHIPS, seed, outpost=kind == "both"), random.Random(seed)
    return battle_map(
        field, [deployed(field, side, in_groups(side, lots, rng), rng) for side, lots in enumerate(fleets)]
    )


def margin_of(snapshot):
    return math.tanh((score(snapshot, 0) - score(snapshot, 1)) / _CLEAR_LEAD)


def fit(battles, start):
    """The prices for which `tanh(slope × log of the ratio of prices)` comes nearest to the margins.

    A battle is (kind, fleets, margin), and each kind has a slope of its own. It returns the prices and the standard
    error of each value's logarithm.
    """
    ids, most_groups = list(start.values), max(len(fleet) for _, fleets, _ in battles for fleet in fleets)
    classes, dice, ships, capital = np.zeros((4, len(battles), 2, most_groups), int)
    for row, (_, fleets, _) in enumerate(battles):
        for side, fleet in enumerate(fleets):
            for place, lot in enumerate(fleet):
                at = row, side, place
                classes[at], dice[at], ships[at] = ids.index(lot.ship_class.id), lot.grade, lot.ships
                capital[at] = lot.ship_class.scale is Scale.CAPITAL
    kinds = np.array([list(KINDS).index(kind) for kind, _, _ in battles])
    margins = np.array([margin for _, _, margin in battles])
    first = np.array([*np.log(list(start.values.values())), start.gunnery, start.support, *[1.0] * len(KINDS)])

    def misses(guess):
        gunnery, support, *slopes = guess[len(ids) :]
        groups = ships * np.exp(guess[classes]) * (1 + gunnery * dice)
        in_support = (groups * capital).sum(axis=2) - (groups * capital).max(axis=2)
        prices = groups.sum(axis=2) - (1 - support) * in_support
        expected = np.tanh(np.array(slopes)[kinds] * np.log(prices[:, 0] / prices[:, 1]))
        return np.concatenate([expected - margins, _PRIOR * (guess - first)])

    best, jacobian = least_squares(misses, first)
    covariance = np.linalg.inv(jacobian.T @ jacobian)[: len(ids), : len(ids)] * misses(best).var()
    # Only ratios can be fitted, so an error is of a value beside those of the warships of its scale.
    scales = [bundled_classes()[each].scale for each in ids]
    fighting = np.array([bundled_classes()[each] in warships() for each in ids])
    beside = np.equal.outer(scales, scales) & fighting
    centred = np.eye(len(ids)) - beside / beside.sum(axis=1, keepdims=True)
    errors = dict(zip(ids, np.sqrt(np.diag(centred @ covariance @ centred.T)), strict=True))
    values = dict(zip(ids, map(float, np.exp(best[: len(ids)])), strict=True))
    return Prices(values, *map(float, best[len(ids) : len(ids) + 2])), errors


def least_squares(misses, guess, steps=80):
    """Damped Gauss–Newton. It returns the best guess, and the Jacobian there."""
    for _ in range(steps):
        here = misses(guess)
        jacobian = np.array([(misses(guess + 1e-6 * unit) - here) / 1e-6 for unit in np.eye(len(guess))]).T
        guess = guess - 0.3 * np.linalg.lstsq(jacobian, here, rcond=None)[0]
    return guess, jacobian
