"""The channel to a shard in another process, whoever supervises it."""

import json
import os
import pickle
import socket
import subprocess
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from multiprocessing.connection import Connection
from time import monotonic, perf_counter
from typing import Any

from tyrell_regions.channel import NO_DEADLINE
from tyrell_regions.errors import WorkerLost
from tyrell_regions.report import Report
from tyrell_regions.shard import Shard
from tyrell_regions.shipping import ship

START_UP_SECONDS = 60.0
"""The least time allowed for a first reply, which has to wait for Python and its imports."""

_POLL_GRAIN = 0.001
"""The system rounds a wait up to a whole millisecond."""


def import_path() -> list[str]:
    return [os.path.abspath(path) for path in sys.path]


def python_running(module: str) -> tuple[list[str], dict[str, Any]]:
    """The command that calls a module's `main`, and the options to start it with."""
    # The child must import exactly what its parent did, wherever that was found.
    code = f"import json, sys; sys.path[:] = json.loads(sys.argv[1]); from {module} import main"
    # Unbuffered, because a worker is ended without warning and a callback's prints would be lost.
    command = [sys.executable, "-P", "-u", "-c", f"{code}; main()", json.dumps(import_path())]
    # In a group of its own it misses the terminal's Ctrl+C, which is the parent's to handle.
    options: dict[str, Any] = {"stdin": subprocess.PIPE}
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        options["process_group"] = 0
    return command, options


class Worker(ABC):
    """One process. Its connection closes when it dies, or is given up as hung."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.fate = ""
        self.warm = False
        """Whether it has ever replied."""
        self.busy_since: float | None = None
        """When the request in hand was sent."""

    @abstractmethod
    def pid(self) -> int:
        """0 if it could not be started."""

    @abstractmethod
    def lose_patience(self) -> None: ...

    @abstractmethod
    def stop(self) -> None:
        """Ends it, if it has not ended, and learns its fate."""


class WorkerChannel:
    def __init__(self, start: Callable[[], Worker], make_shard: Callable[[], Shard]) -> None:
        self._start_worker = start
        self._make_shard = make_shard
        self._start()

    def _start(self) -> None:
        self._worker = self._start_worker()
        self._briefed = False
        self._garbled = False
        """Whether a message was cut off, which leaves the connection useless."""

    @property
    def pid(self) -> int:
        return self._worker.pid()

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
        return WorkerLost(self, self.pid, self._worker.fate)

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
        self._worker.lose_patience()

    def sever(self) -> None:
        """For soaks: breaks the connection to the present process, and leaves that running."""
        end = socket.socket(fileno=self._worker.connection.fileno())
        try:
            end.shutdown(socket.SHUT_RDWR)
        finally:
            end.detach()

    def close(self) -> None:
        self._worker.stop()
