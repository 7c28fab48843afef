"""A cache of baked pictures that is bounded by their size, not their number."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

from pygame import Surface

_OVERHEAD_BYTES = 600
_USUAL_PIXELS = 1920 * 1080


def _bytes(surface: Surface) -> int:
    return surface.width * surface.height * 4 + _OVERHEAD_BYTES


class SurfaceCache:
    """Keeps the most recently used surfaces that fit in `megabytes`, or in more where the window is very large."""

    _growth = 1.0

    def __init__(self, megabytes: float) -> None:
        self._room = megabytes * 2**20
        self._used = 0
        self._surfaces: OrderedDict[Hashable, Surface] = OrderedDict()

    @classmethod
    def fit_all_to(cls, window: tuple[int, int]) -> None:
        """Pictures grow with the window, and a cache too small for one frame would bake them all again in each."""
        cls._growth = max(1.0, window[0] * window[1] / _USUAL_PIXELS)

    def get(self, key: Hashable, bake: Callable[[], Surface]) -> Surface:
        """The surface for a key, baked now if it is not kept."""
        surface = self._surfaces.get(key)
        if surface is not None:
            self._surfaces.move_to_end(key)
            return surface
        surface = self._surfaces[key] = bake()
        self._used += _bytes(surface)
        while self._used > self._room * self._growth and len(self._surfaces) > 1:
            self._used -= _bytes(self._surfaces.popitem(last=False)[1])
        return surface
