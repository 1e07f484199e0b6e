# Compiled by mypyc.
"""How the cluster reaches a shard, and the simplest way: in the caller's own thread."""

import os
from collections.abc import Iterator
from time import perf_counter
from typing import Any, Final, Protocol, final

from tyrell_regions.faults import Fault
from tyrell_regions.report import Report
from tyrell_regions.shard import Shard

NO_DEADLINE: Final = 1e300


class Channel(Protocol):
    """Carries one request at a time. Any call may raise `WorkerLost`."""

    @property
    def pid(self) -> int: ...

    def post(self, operation: str, args: tuple[Any, ...]) -> None:
        """Asks for `Shard.<operation>(*args)`."""

    def poll(self, deadline: float) -> Report | None:
        """The reply, or None if `perf_counter()` reaches the deadline first."""

    def revive(self) -> bool:
        """Abandons the request in hand. True if that took a new, empty shard."""

    def close(self) -> None: ...


@final
class LocalChannel:
    """Does the work inside `poll`, so that workers posted to meanwhile run beside it."""

    def __init__(self, shard: Shard) -> None:
        self.shard = shard
        self._operation = ""
        self._args: tuple[Any, ...] = ()
        self._work: Iterator[None] | None = None

    @property
    def pid(self) -> int:
        return os.getpid()

    def post(self, operation: str, args: tuple[Any, ...]) -> None:
        self._operation = operation
        self._args = args
        self._work = None

    def poll(self, deadline: float) -> Report | None:
        try:
            if self._work is None:
                self._work = getattr(self.shard, self._operation)(*self._args)
            if self._work is not None:
                for _ in self._work:
                    if deadline < NO_DEADLINE and perf_counter() >= deadline:
                        return None
        except Exception as error:
            self.shard.faults.append(Fault(0, "", (None, self._operation), error))
        finally:
            # Even after Ctrl+C, or the world would take the game for code inside a region.
            self.shard.definitions.enter(None)
        self.post("", ())
        return self.shard.report()

    def revive(self) -> bool:
        self.post("", ())
        self.shard.report()
        return False

    def close(self) -> None:
        self.revive()
