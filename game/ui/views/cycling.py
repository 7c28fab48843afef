"""Going round a list, as a key that chooses the next ship, stance or page does."""

from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


def next_after(items: Sequence[Item], present: object, step: int = 1) -> Item:
    """The item after the present one, going round, or with a `step` of -1 the one before. The first if it is absent."""
    if present not in items:
        return items[0]
    return items[(items.index(present) + step) % len(items)]
