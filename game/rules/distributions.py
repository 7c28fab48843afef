"""Exact chances of dice totals and of hit counts.

A chance is exactly 0 or 1 only when the least and greatest rolls say so.
"""

import math
from collections import Counter
from functools import lru_cache

from game.rules.dice import SIDES, Dice, greatest_total, least_total
from game.rules.grouped_fire import guns_rolled, scaled_hits

_WIDTH_STEP = 32
# A wild die that is thrown again this often is rarer than floating point can tell.
_WILD_THROWS = 21
_NEARLY_0, _NEARLY_1 = math.nextafter(0, 1), math.nextafter(1, 0)

Tail = list[float]  # at place t, the chance of a total of t or more


def uncertain(chance: float) -> float:
    """The chance of what may or may not happen, kept from rounding to 0 or 1."""
    return min(_NEARLY_1, max(_NEARLY_0, chance))


def complement(chance: float) -> float:
    """The chance that it does not happen."""
    return 1 - chance if chance in (0, 1) else uncertain(1 - chance)


@lru_cache(maxsize=128)
def _tails(faces: tuple[int, ...], width: int) -> list[Tail]:
    """The tails of 0, 1, 2… dice, which `_plain_tail` adds to as they are needed."""
    return [[1.0] + [0.0] * (width - 1)]


def _plain_tail(dice: int, faces: tuple[int, ...], width: int) -> Tail:
    tails = _tails(faces, width)
    dice = min(dice, width)  # from here on every total in the table is certain
    while len(tails) <= dice:
        padded = [1.0] * SIDES + tails[-1]
        shifted = [padded[SIDES - face : SIDES - face + width] for face in faces]
        tails.append([total / len(faces) for total in map(sum, zip(*shifted, strict=True))])
    return tails[dice]


@lru_cache(maxsize=SIDES)
def _capped_faces(cap: int) -> tuple[int, ...]:
    return tuple(min(face, cap) for face in range(1, SIDES + 1))


def _without_highest(dice: int, cap: int, width: int) -> Tail:
    """The tail of these dice once the highest is removed."""
    if not dice:
        return _plain_tail(0, _capped_faces(cap), width)
    result, below = [0.0] * width, [0.0] * (width + SIDES)
    for highest in range(1, cap + 1):
        faces = tuple(face for face in _capped_faces(cap) if face <= highest)
        none_higher = (len(faces) / SIDES) ** dice
        within = [none_higher * chance for chance in _plain_tail(dice, faces, width + SIDES)]
        result = [so_far + within[t + highest] - below[t + highest] for t, so_far in enumerate(result)]
        below = within
    return result


@lru_cache(maxsize=2048)
def _wild_tail(dice: int, cap: int, width: int) -> Tail:
    faces = _capped_faces(cap)
    others = _plain_tail(dice - 1, faces, width)
    mishap = _without_highest(dice - 1, cap, width)
    thrown_again: Tail = []
    result: Tail = []
    for t in range(width):
        middle = sum(others[max(0, t - face)] for face in faces[1:-1])
        six = thrown_again[t - cap] if t >= cap else 1.0
        thrown_again.append((others[max(0, t - 1)] + middle + six) / SIDES)
        result.append((mishap[t] + middle + six) / SIDES)
    return result


def tail(dice: int, cap: int, wild: bool, highest: int) -> Tail:
    """The chance of each total or more, for totals from 0 to at least `highest`. Do not change the list."""
    width = (max(0, highest) // _WIDTH_STEP + 1) * _WIDTH_STEP
    return _wild_tail(dice, cap, width) if wild and dice else _plain_tail(dice, _capped_faces(cap), width)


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
    """Each total that a roll can give, with its chance."""
    most = (code.dice + (_WILD_THROWS if wild and code.dice else 0)) * cap
    at_least = tail(code.dice, cap, wild, most + 1)
    least = least_total(code, wild) - code.pips
    return tuple((t + code.pips, max(0.0, at_least[t] - at_least[t + 1])) for t in range(least, most + 1))


def _binomial(guns: int, each: float) -> list[float]:
    """Worked outward from the likeliest count, since the coefficients of a big battery overflow."""
    weights = [0.0] * (guns + 1)
    likeliest = min(guns, int((guns + 1) * each))
    weights[likeliest] = 1.0
    for hits in range(likeliest, guns):
        weights[hits + 1] = weights[hits] * (guns - hits) / (hits + 1) * each / (1 - each)
    for hits in range(likeliest, 0, -1):
        weights[hits - 1] = weights[hits] * hits / (guns - hits + 1) * (1 - each) / each
    whole = sum(weights)
    return [weight / whole for weight in weights]


def _lot_hits(guns: int, each: float, sample_rolls: bool) -> list[float]:
    rolled = guns_rolled(guns, sample_rolls)
    result = [0.0] * (guns + 1)
    for hits, weight in enumerate(_binomial(rolled, each)):
        result[scaled_hits(hits, rolled, guns)] += weight
    return result


@lru_cache(maxsize=4096)
def hit_counts(lots: tuple[tuple[int, float], ...], sample_rolls: bool) -> tuple[float, ...]:
    """The chance of each number of hits, from lots of (guns, the chance that each hits)."""
    if not sample_rolls:
        alike: Counter[float] = Counter()
        for guns, each in lots:
            alike[each] += guns
        lots = tuple((guns, each) for each, guns in alike.items())
    result = [1.0]
    for guns, each in lots:
        lot = _lot_hits(guns, each, sample_rolls)
        mixed = [0.0] * (len(result) + guns)
        for so_far, weight in enumerate(result):
            if weight:
                span = slice(so_far, so_far + guns + 1)
                mixed[span] = [old + weight * new for old, new in zip(mixed[span], lot, strict=True)]
        result = mixed
    return tuple(result)
