"""Sharing a length among widgets that each want some of it."""

from collections.abc import Sequence
from typing import NamedTuple

from game.ui.kit.widgets.base import Align

Padding = float | tuple[float, float] | tuple[float, float, float, float]

_SHARE_BEFORE = {"start": 0.0, "stretch": 0.0, "center": 0.5, "end": 1.0}


class Claim(NamedTuple):
    """The length that one widget needs, the length that it would like, and its share of any more."""

    least: float
    natural: float
    grow: float


def sides(padding: Padding) -> tuple[float, float, float, float]:
    """Left, top, right and bottom, from one number, from (across, down), or from all four."""
    if not isinstance(padding, tuple):
        return padding, padding, padding, padding
    return (*padding, *padding) if len(padding) == 2 else padding


def offset(align: Align, spare: float) -> float:
    """How much of the spare room comes before something that is aligned this way."""
    return max(0, spare) * _SHARE_BEFORE[align]


def natural_length(claims: Sequence[Claim]) -> float:
    """The length at which `share` gives every claim at least what it would like."""
    unit = max((claim.natural / claim.grow for claim in claims if claim.grow), default=0)
    return sum(unit * claim.grow if claim.grow and claim.natural else claim.natural for claim in claims)


def share(room: float, claims: Sequence[Claim]) -> list[float]:
    """Each claim's length. Those that grow divide what is left; when room is short, the longest give way first."""
    sizes = [claim.least if claim.grow else claim.natural for claim in claims]
    if sum(sizes) > room:
        return _shrink(room, [claim.least for claim in claims], sizes)
    growing = sorted((i for i, claim in enumerate(claims) if claim.grow), key=lambda i: -sizes[i] / claims[i].grow)
    spare = room - sum(size for size, claim in zip(sizes, claims, strict=True) if not claim.grow)
    weight = sum(claims[index].grow for index in growing)
    for index in growing:
        sizes[index] = max(sizes[index], spare * claims[index].grow / weight)
        spare -= sizes[index]
        weight -= claims[index].grow
    return sizes


def _shrink(room: float, floors: list[float], sizes: list[float]) -> list[float]:
    """The sizes under the highest cap at which they fit in `room`, but none below its floor."""
    if sum(floors) >= room:
        return floors
    pairs = list(zip(floors, sizes, strict=True))
    low, high = 0.0, max(sizes)
    for _ in range(24):
        cap = (low + high) / 2
        if sum(max(floor, min(size, cap)) for floor, size in pairs) > room:
            high = cap
        else:
            low = cap
    return [max(floor, min(size, low)) for floor, size in pairs]
