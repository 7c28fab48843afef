"""Exact chances of dice totals and of hit counts.

A chance is exactly 0 or 1 only when the least and greatest rolls say so.
"""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import accumulate
from operator import sub
from typing import NamedTuple

from game.rules.dice import SIDES, Dice, greatest_total, least_total
from game.rules.grouped_fire import guns_rolled, scaled_hits

# Far below what floating point can add to a chance near 1.
NEGLIGIBLE = 1e-18
_FACES = tuple(range(1, SIDES + 1))
_WIDTH_STEP = 32
# Many dice are worked out from two halves now and then, rather than from one die fewer all the way down.
_HALVED_EVERY = 64
# A wild die that is thrown again this often is rarer than floating point can tell.
_WILD_THROWS = 21
_NEARLY_0, _NEARLY_1 = math.nextafter(0, 1), math.nextafter(1, 0)

Tail = list[float]  # at place t, the chance of a total of t or more


class Spread(NamedTuple):
    """The chance of each total, from the least upward. Do not change the list."""

    least: int
    chances: list[float]

    def totals(self, pips: int) -> tuple[tuple[int, float], ...]:
        return tuple((total, p) for total, p in enumerate(self.chances, self.least + pips) if p >= NEGLIGIBLE)


def uncertain(chance: float) -> float:
    """The chance of what may or may not happen, kept from rounding to 0 or 1."""
    return min(_NEARLY_1, max(_NEARLY_0, chance))


def complement(chance: float) -> float:
    """The chance that it does not happen."""
    return 1 - chance if chance in (0, 1) else uncertain(1 - chance)


def _added(first: Spread, second: Spread) -> Spread:
    """The spread of the sum of two totals."""
    short, long = sorted((first.chances, second.chances), key=len)
    chances = [0.0] * (len(short) + len(long) - 1)
    for start, weight in enumerate(short):
        if weight:
            span = slice(start, start + len(long))
            chances[span] = [old + weight * new for old, new in zip(chances[span], long, strict=True)]
    return Spread(first.least + second.least, chances)


def mixed(parts: Sequence[tuple[float, Spread]]) -> Spread:
    """The spread of a total that follows each of these with its weight."""
    least = min(spread.least for _, spread in parts)
    chances = [0.0] * (max(spread.least + len(spread.chances) for _, spread in parts) - least)
    for weight, (start, theirs) in parts:
        span = slice(start - least, start - least + len(theirs))
        chances[span] = [old + weight * new for old, new in zip(chances[span], theirs, strict=True)]
    return Spread(least, chances)


def _one_of(faces: Sequence[int], each: float) -> Spread:
    return Spread(faces[0], [faces.count(face) * each for face in range(faces[0], faces[-1] + 1)])


def _uncapped(dice: int, one_fewer: Spread) -> Spread:
    """A shortcut for the commonest roll: running sums give its lower half, and the upper half mirrors that."""
    least = one_fewer.least + 1
    length = dice * (SIDES + 1) - 2 * least + 1
    sums = list(accumulate(one_fewer.chances[: (length + 1) // 2]))
    lower = [chance / SIDES for chance in map(sub, sums, [0.0] * SIDES + sums)]
    return Spread(least, lower + lower[length // 2 - 1 :: -1])


@lru_cache(maxsize=512)
def _plain(dice: int, faces: tuple[int, ...]) -> Spread:
    """The spread of so many dice with these faces. Dropping its negligible ends keeps hundreds of dice cheap."""
    if dice <= 1:
        return _one_of(faces, 1 / len(faces)) if dice else Spread(0, [1.0])
    part = 1 if dice % _HALVED_EVERY else dice // 2
    if part == 1 and len(set(faces)) == SIDES:
        least, chances = _uncapped(dice, _plain(dice - 1, faces))
    else:
        least, chances = _added(_plain(dice - part, faces), _plain(part, faces))
    start, stop = 0, len(chances)
    while chances[start] < NEGLIGIBLE:
        start += 1
    while chances[stop - 1] < NEGLIGIBLE:
        stop -= 1
    return Spread(least + start, chances[start:stop])


def _without_highest(dice: int, faces: tuple[int, ...]) -> Spread:
    """The spread of these dice once the highest is removed.

    A face is the highest when no die is higher, but not all are lower.
    """
    if not dice:
        return Spread(0, [1.0])
    parts = []
    for highest in sorted(set(faces)):
        no_higher = [face for face in faces if face <= highest]
        lower = [face for face in faces if face < highest]
        for sign, allowed in ((1, no_higher), (-1, lower)):
            if (weight := (len(allowed) / SIDES) ** dice) > NEGLIGIBLE:
                least, chances = _plain(dice, tuple(allowed))
                parts.append((sign * weight, Spread(least - highest, chances)))
    return mixed(parts)


def _with_wild_die(others: Spread, faces: tuple[int, ...]) -> Spread:
    """The spread of the other dice with the wild die added. It adds up to 5/6, since a first throw of 1 is left out."""
    six = faces[-1]
    least, thrown_again = _added(others, _one_of(faces[:-1], 1 / SIDES))
    thrown_again += [0.0] * (six * _WILD_THROWS)
    # A total also comes of one more 6 on top of a lower total. This is ten times as quick as adding the die's spread.
    for place in range(six, len(thrown_again)):
        thrown_again[place] += thrown_again[place - six] / SIDES
    thrown_once = _added(others, _one_of(faces[1:-1], 1 / SIDES))
    return mixed([(1.0, thrown_once), (1 / SIDES, Spread(least + six, thrown_again))])


# The largest battery's odds take a spread for each number of hits, so there is room for all of those.
@lru_cache(maxsize=1280)
def spread_of(dice: int, cap: int, wild: bool) -> Spread:
    """The spread of a roll of so many dice, without its pips."""
    faces = _FACES[:cap] + (cap,) * (SIDES - cap)
    if not (wild and dice):
        return _plain(dice, faces)
    usual = _with_wild_die(_plain(dice - 1, faces), faces)
    return mixed([(1.0, usual), (1 / SIDES, _without_highest(dice - 1, faces))])


@lru_cache(maxsize=2048)
def _tail(dice: int, cap: int, wild: bool, width: int) -> Tail:
    least, chances = spread_of(dice, cap, wild)
    at_least = [1.0] * least
    at_least += reversed(list(accumulate(reversed(chances[max(0, -least) :]))))
    at_least += [0.0] * (width - len(at_least))
    del at_least[width:]
    return at_least


def tail(dice: int, cap: int, wild: bool, highest: int) -> Tail:
    """The chance of each total or more, for totals from 0 to at least `highest`. Do not change the list."""
    width = (max(0, highest) // _WIDTH_STEP + 1) * _WIDTH_STEP
    # With more dice than this, every total in the table is certain.
    return _tail(min(dice, width + 2), cap, wild, width)


@lru_cache(maxsize=16384)
def chance(code: Dice, difficulty: int, cap: int = SIDES, wild: bool = False) -> float:
    """The chance that a roll equals or beats the difficulty."""
    if difficulty <= least_total(code, wild):
        return 1.0
    if difficulty > greatest_total(code, cap, wild):
        return 0.0
    needed = difficulty - code.pips
    return uncertain(tail(code.dice, cap, wild, needed)[needed])


@lru_cache(maxsize=512)
def totals(code: Dice, cap: int = SIDES, wild: bool = False) -> tuple[tuple[int, float], ...]:
    """Each total that a roll can give, with its chance, but for negligible ones."""
    return spread_of(code.dice, cap, wild).totals(code.pips)


def _binomial(guns: int, each: float) -> list[float]:
    """The chance of each number of hits. It is worked outward from the likeliest, since big coefficients overflow."""
    weights = [0.0] * (guns + 1)
    likeliest = min(guns, int((guns + 1) * each))
    weights[likeliest] = 1.0
    for hits in range(likeliest, guns):
        weights[hits + 1] = weights[hits] * (guns - hits) / (hits + 1) * each / (1 - each)
    for hits in range(likeliest, 0, -1):
        weights[hits - 1] = weights[hits] * hits / (guns - hits + 1) * (1 - each) / each
    whole = sum(weights)
    return [weight / whole for weight in weights]


def _lot_hits(guns: int, each: float, sample: int | None) -> list[float]:
    rolled = guns_rolled(guns, sample)
    result = [0.0] * (guns + 1)
    for hits, weight in enumerate(_binomial(rolled, each)):
        result[scaled_hits(hits, rolled, guns)] += weight
    return result


@lru_cache(maxsize=4096)
def hit_counts(lots: tuple[tuple[int, float], ...], sample: int | None) -> tuple[float, ...]:
    """The chance of each number of hits, from lots of (guns, the chance that each hits)."""
    if not sample:
        alike: Counter[float] = Counter()
        for guns, each in lots:
            alike[each] += guns
        lots = tuple((guns, each) for each, guns in alike.items())
    spreads = (Spread(0, _lot_hits(guns, each, sample)) for guns, each in lots)
    return tuple(reduce(_added, spreads).chances)


@lru_cache(maxsize=512)
def totals_with_more_dice(code: Dice, more: int, cap: int, wild: bool) -> tuple[tuple[int, float], ...]:
    """`totals` for a roll to which so many plain dice are added afterwards."""
    return _added(spread_of(code.dice, cap, wild), spread_of(more, cap, False)).totals(code.pips)
