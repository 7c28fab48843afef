"""Pausing Python's garbage collector while many lasting objects are made."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_MANY = 20_000


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the collector.

    Collections that find nothing would take much of the time that a long battle needs to load.
    """
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            # One look at them all now spares another as they pass from the young generation to the old.
            if gc.get_count()[0] > _MANY:
                gc.collect(1)
            gc.enable()
