"""The channel to a shard in a supervised worker process."""

from contextlib import suppress
from time import monotonic, perf_counter
from typing import Any

from tyrell_regions.channel import NO_DEADLINE
from tyrell_regions.errors import WorkerLost
from tyrell_regions.report import Report
from tyrell_regions.shard import Blueprint
from tyrell_regions.shipping import ship
from tyrell_regions.supervisor import Supervisor

_POLL_GRAIN = 0.001
"""The system rounds a wait up to a whole millisecond."""


class WorkerChannel:
    def __init__(self, supervisor: Supervisor, blueprint: Blueprint) -> None:
        self._supervisor = supervisor
        self._blueprint = blueprint
        self._start()

    def _start(self) -> None:
        self._worker = self._supervisor.start()
        self._briefed = False
        self._garbled = False
        """Whether a message was cut off, which leaves the connection useless."""

    @property
    def pid(self) -> int:
        return self._worker.pid.result()

    def post(self, operation: str, args: tuple[Any, ...]) -> None:
        worker = self._worker
        worker.busy_since = monotonic()
        self._garbled = True
        try:
            if not self._briefed:
                worker.connection.send_bytes(ship(self._blueprint))
                self._briefed = True
            worker.connection.send((operation, args))
        except OSError:
            raise WorkerLost(self.pid) from None
        self._garbled = False

    def poll(self, deadline: float) -> Report | None:
        worker = self._worker
        try:
            if deadline < NO_DEADLINE:
                patience = max(0.0, deadline - perf_counter() - _POLL_GRAIN)
                if not worker.connection.poll(patience):
                    return None
                worker.busy_since = monotonic()
            self._garbled = True
            report: Report = worker.connection.recv()
        except (EOFError, OSError):
            self._garbled = True
            raise WorkerLost(self.pid) from None
        self._garbled = False
        worker.busy_since = None
        return report

    def revive(self) -> bool:
        if self._worker.busy_since is not None and not self._garbled:
            with suppress(WorkerLost):
                self.poll(NO_DEADLINE)
        if not self._garbled:
            return False
        self.close()
        self._start()
        return True

    def close(self) -> None:
        self._supervisor.stop(self._worker)
