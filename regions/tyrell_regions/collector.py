"""Keeps Python's garbage collector out of work that allocates much and leaves no garbage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """A whole world as plain data is so many objects that it would set off full collections."""
    if not gc.isenabled():  # Whoever paused it, perhaps in another thread, will resume it.
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
