"""A world's worker processes, from start to close."""

from collections.abc import Callable

from tyrell_regions.channel import Channel
from tyrell_regions.shard import Blueprint


class Crew:
    """They start at once, so that their imports overlap with the game's set-up."""

    def __init__(self, blueprint: Blueprint, workers: int, timeout: float) -> None:
        self.channels: list[Channel] = []
        self._closers: list[Callable[[], None]] = []
        if workers > 0:
            # Trio is slow to import, and an in-process world needs no event loop.
            from tyrell_regions.supervisor import Supervisor  # noqa: PLC0415
            from tyrell_regions.worker_channel import WorkerChannel  # noqa: PLC0415

            supervisor = Supervisor(timeout)
            self.channels = [WorkerChannel(supervisor, blueprint) for _ in range(workers)]
            self._closers = [*(channel.close for channel in self.channels), supervisor.close]

    def close(self) -> None:
        for close in self._closers:
            close()
