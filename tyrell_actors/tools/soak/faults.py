"""What a soak does to the workers of its own world, and to no other process."""

import threading
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

import psutil

from tyrell_actors.world import World
from tyrell_regions.worker_channel import WorkerChannel

_KINDS = ("killed", "slow", "stopped", "broken pipe")
_LONGEST_FUSE = 0.02
"""Seconds. Some kills wait, so as to land in the middle of a step or an input."""
_LONGEST_STALL = 0.3


def own_workers(world: World) -> dict[int, psutil.Process]:
    """By host. A pid that does not descend from this process may be another machine's."""
    processes = {}
    for host in world._engine.cluster.hosts.all[1:]:
        with suppress(psutil.Error):
            process = psutil.Process(host.channel.pid)
            if psutil.Process() in process.parents():
                processes[host.index] = process
    return processes


class Faults:
    """One at a time. They have their own draws, so the inputs are the same without them."""

    def __init__(self, world: World, seed: str) -> None:
        self._world = world
        self._random = Random(f"{seed} faults")
        self._timer: threading.Timer | None = None
        self._kinds: list[str] = []
        self.counts: Counter[str] = Counter()

    def strike(self) -> None:
        self.heal()
        random = self._random
        host = random.choice(self._world._engine.cluster.hosts.all[1:])
        channel, process = host.channel, own_workers(self._world).get(host.index)
        assert isinstance(channel, WorkerChannel)
        self._kinds = self._kinds or random.sample(_KINDS, len(_KINDS))
        kind = self._kinds.pop()
        if process is None or kind == "broken pipe":
            kind = "broken pipe"
            channel.sever()
        elif kind == "killed":
            self._after(random.choice((0.0, random.uniform(0, _LONGEST_FUSE))), process.kill)
        elif kind == "slow":
            _quietly(process.suspend)
            self._after(random.uniform(0, _LONGEST_STALL), process.resume)
        else:
            _quietly(process.suspend)
            channel.lose_patience()
        self.counts[kind] += 1

    def heal(self) -> None:
        """Waits for the last fault to land, and for the world to get over it."""
        self.close()
        self._world.regions()

    def close(self) -> None:
        if self._timer is not None:
            self._timer.join()
            self._timer = None

    def _after(self, seconds: float, act: Callable[[], None]) -> None:
        self._timer = threading.Timer(seconds, partial(_quietly, act))
        self._timer.start()


def _quietly(act: Callable[[], None]) -> None:
    with suppress(psutil.NoSuchProcess):
        act()
