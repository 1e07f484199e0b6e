"""The channel to a shard in a supervised worker process."""

import pickle
import socket
from collections.abc import Callable
from time import monotonic, perf_counter
from typing import Any

from tyrell_regions.channel import NO_DEADLINE
from tyrell_regions.errors import WorkerLost
from tyrell_regions.report import Report
from tyrell_regions.shard import Shard
from tyrell_regions.shipping import ship
from tyrell_regions.supervisor import Supervisor, import_path

_POLL_GRAIN = 0.001
"""The system rounds a wait up to a whole millisecond."""


class WorkerChannel:
    def __init__(self, supervisor: Supervisor, make_shard: Callable[[], Shard]) -> None:
        self._supervisor = supervisor
        self._make_shard = make_shard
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
        request = pickle.dumps((operation, args), pickle.HIGHEST_PROTOCOL)
        brief = None if self._briefed else (import_path(), ship(self._make_shard))
        self._garbled = True
        worker.busy_since = monotonic()
        try:
            if brief is not None:
                worker.connection.send(brief)
                self._briefed = True
            worker.connection.send_bytes(request)
        except OSError:
            raise self._lost() from None
        self._garbled = False

    def poll(self, deadline: float) -> Report | None:
        worker = self._worker
        try:
            if deadline < NO_DEADLINE:
                patience = max(0.0, deadline - perf_counter() - _POLL_GRAIN)
                if not worker.connection.poll(patience):
                    return None
            self._garbled = True
            reply = worker.connection.recv_bytes()
        except (EOFError, OSError):
            raise self._lost() from None
        worker.busy_since = None
        worker.warm = True
        self._garbled = False
        report: Report = pickle.loads(reply)
        return report

    def _lost(self) -> WorkerLost:
        self._garbled = True
        self.close()
        return WorkerLost(self.pid, self._worker.fate)

    def revive(self) -> bool:
        if not self._garbled and self._worker.busy_since is not None:
            self.poll(NO_DEADLINE)
        if not self._garbled:
            return False
        self.close()
        self._start()
        return True

    def lose_patience(self) -> None:
        """For soaks: the present process counts as hung as soon as it is seen to owe a reply."""
        self._worker.timeout = 0.0

    def sever(self) -> None:
        """For soaks: breaks the connection to the present process, and leaves that running."""
        end = socket.socket(fileno=self._worker.connection.fileno())
        try:
            end.shutdown(socket.SHUT_RDWR)
        finally:
            end.detach()

    def close(self) -> None:
        self._supervisor.stop(self._worker)
