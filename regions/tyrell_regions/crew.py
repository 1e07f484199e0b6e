"""A world's worker processes, from start to close."""

import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from tyrell_regions.channel import Channel
from tyrell_regions.errors import TyrellError
from tyrell_regions.shard import Shard

if TYPE_CHECKING:
    from tyrell_regions.ray_host import RayHost
    from tyrell_regions.supervisor import Supervisor


class Crew:
    """They start at once, so that their imports overlap with the game's set-up."""

    in_worker = False
    """Whether this process is itself a worker."""

    def __init__(
        self, make_shard: Callable[[], Shard], workers: int, timeout: float, ray: bool | str = False
    ) -> None:
        """With `ray` they are actors: on a private cluster if True, or else at that address."""
        self.channels: list[Channel] = []
        self._closers = ExitStack()
        if workers > 0:
            _check_can_spawn()
            from tyrell_regions.worker_channel import WorkerChannel  # noqa: PLC0415

            with ExitStack() as closers:
                host = closers.enter_context(closing(_open_host(workers, timeout, ray)))
                for _ in range(workers):
                    channel = WorkerChannel(host.start, make_shard)
                    self.channels.append(closers.enter_context(closing(channel)))
                self._closers = closers.pop_all()

    def close(self) -> None:
        self._closers.close()


def _open_host(workers: int, timeout: float, ray: bool | str) -> "Supervisor | RayHost":
    # These are slow to import, and an in-process world needs neither.
    if ray:
        from tyrell_regions.ray_host import RayHost  # noqa: PLC0415

        return RayHost(ray if isinstance(ray, str) else None, workers, timeout)
    from tyrell_regions.supervisor import Supervisor  # noqa: PLC0415

    return Supervisor(timeout)


def _check_can_spawn() -> None:
    """Refuses where each worker would start workers of its own, without end."""
    if Crew.in_worker:
        raise TyrellError(
            "importing it makes a world with workers. Move that into a function, "
            "or move the callbacks into a module of their own"
        )
    if getattr(sys, "frozen", False):
        raise TyrellError("a frozen program has no Python to run workers with. Use workers=0.")
