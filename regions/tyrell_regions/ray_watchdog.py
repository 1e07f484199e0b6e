"""Times out Ray's driver, which times out the actors but cannot do so for itself."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

_SECONDS_BETWEEN_LOOKS = 0.5


class Watchdog:
    """A thread that calls `bite`, once, when something that it watches is overdue."""

    def __init__(self, bite: Callable[[], object]) -> None:
        self.watched: set[Callable[[], bool]] = set()
        """Each says whether it is overdue."""
        self.has_bitten = False
        self._closing = threading.Event()
        self._thread = threading.Thread(
            target=self._watch, args=(bite,), name="tyrell-ray-watchdog", daemon=True
        )
        self._thread.start()

    @contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        deadline = monotonic() + seconds

        def is_overdue() -> bool:
            return monotonic() > deadline

        self.watched.add(is_overdue)
        try:
            yield
        finally:
            self.watched.discard(is_overdue)

    def _watch(self, bite: Callable[[], object]) -> None:
        while not self._closing.wait(_SECONDS_BETWEEN_LOOKS):
            if any(is_overdue() for is_overdue in self.watched.copy()):
                self.has_bitten = True
                bite()
                return

    def close(self) -> None:
        self._closing.set()
        # The garbage collector may close a world on this very thread.
        if threading.current_thread() is not self._thread:
            self._thread.join()
