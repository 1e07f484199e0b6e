"""A world's worker processes, from start to close."""

import sys
from collections.abc import Callable

from tyrell_regions.channel import Channel
from tyrell_regions.errors import TyrellError
from tyrell_regions.shard import Shard


class Crew:
    """They start at once, so that their imports overlap with the game's set-up."""

    in_worker = False
    """Whether this process is itself a worker."""

    def __init__(self, make_shard: Callable[[], Shard], workers: int, timeout: float) -> None:
        self.channels: list[Channel] = []
        self._closers: list[Callable[[], None]] = []
        if workers > 0:
            _check_can_spawn()
            # Trio is slow to import, and an in-process world needs no event loop.
            from tyrell_regions.supervisor import Supervisor  # noqa: PLC0415
            from tyrell_regions.worker_channel import WorkerChannel  # noqa: PLC0415

            supervisor = Supervisor(timeout)
            self.channels = [WorkerChannel(supervisor, make_shard) for _ in range(workers)]
            self._closers = [*(channel.close for channel in self.channels), supervisor.close]

    def close(self) -> None:
        for close in self._closers:
            close()


def _check_can_spawn() -> None:
    """Refuses where each worker would start workers of its own, without end."""
    if Crew.in_worker:
        raise TyrellError(
            "importing it makes a world with workers. Move that into a function, "
            "or move the callbacks into a module of their own"
        )
    if getattr(sys, "frozen", False):
        raise TyrellError("a frozen program has no Python to run workers with. Use workers=0.")
