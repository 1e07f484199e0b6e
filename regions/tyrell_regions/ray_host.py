"""The game's side of the Ray host: a driver process, and one connection to it for each actor."""

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from itertools import count
from multiprocessing.connection import Client, Connection
from time import monotonic
from typing import Any

from tyrell_regions.errors import TyrellError
from tyrell_regions.ray_watchdog import Watchdog
from tyrell_regions.worker_channel import START_UP_SECONDS, Worker, import_path, python_running

_SECONDS_TO_CONNECT = 10
_SECONDS_TO_SHUT_DOWN = 30
_GRACE_SECONDS = 10
"""How long the driver has to report an actor's silence, before it counts as hung itself."""
_START_UP_STEPS = 3
"""The driver allows a new actor the start-up time for each: to settle, be briefed and answer."""
_LONGEST_FOLDER = 20
"""Ray puts sockets deep inside its folder, and a socket's path is limited to about 100 bytes."""


class Driver:
    """One run of `ray_driver`, and with it any local cluster."""

    def __init__(self, address: str | None, workers: int, timeout: float) -> None:
        too_long = len(tempfile.gettempdir()) > _LONGEST_FOLDER and os.path.isdir("/tmp")
        self._folder = tempfile.mkdtemp(prefix="tyrell-", dir="/tmp" if too_long else None)
        self._key = secrets.token_bytes()
        command, options = python_running("tyrell_regions.ray_driver")
        self._process = subprocess.Popen(
            command, stdout=subprocess.PIPE, env=_environment(address), **options
        )
        self.patience = timeout + _GRACE_SECONDS
        self.start_up_patience = _START_UP_STEPS * max(timeout, START_UP_SECONDS) + _GRACE_SECONDS
        # Killing it closes its connections, which ends every wait for it.
        self.watchdog = Watchdog(self._kill)
        try:
            with self.watchdog.within(self.start_up_patience):
                self._address = self._start(
                    {"address": address, "workers": workers, "timeout": timeout}
                )
        except BaseException:
            self.close()
            raise

    def _start(self, settings: dict[str, Any]) -> str:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin is not None
        assert stdout is not None
        with stdout:
            private = {"folder": self._folder, "key": self._key.hex()}
            stdin.write(json.dumps(settings | private).encode() + b"\n")
            stdin.flush()
            line = stdout.readline()
        answer = json.loads(line) if line else {"error": f"its driver process {self.fate()}"}
        if "error" in answer:
            raise TyrellError(f"Ray could not be started or joined: {answer['error']}")
        return str(answer["address"])

    def fate(self) -> str:
        """Of one that no longer answers."""
        return "hung" if self.watchdog.has_bitten else "ended"

    def connect(self, request: str, number: int) -> Connection:
        connection = Client(self._address, authkey=self._key)
        connection.send((request, number))
        return connection

    def ask(self, request: str, number: int, patience: float) -> Any:
        """None if it is dead. With a connection each, Ctrl+C cannot put answers out of step."""
        try:
            with self.watchdog.within(patience), self.connect(request, number) as connection:
                return connection.recv()
        except (EOFError, OSError):
            return None

    def close(self) -> None:
        assert self._process.stdin is not None
        if self._process.stdin.closed:
            return
        self.watchdog.close()
        with suppress(OSError):
            self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_SHUT_DOWN)
        self._kill()
        self._process.wait()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _kill(self) -> None:
        if sys.platform == "win32":
            self._process.kill()
        else:
            # Its whole group, since Ray's agents outlive a driver that did not shut down.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)


def _environment(address: str | None) -> dict[str, str]:
    environment = os.environ | {
        "RAY_USAGE_STATS_ENABLED": "0",
        # Or under `uv run` Ray would upload the working folder and install it all again.
        "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
    }
    if address is None:
        environment |= {
            # On any system this keeps Ray to the loopback address, with no probe for another.
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
            # Without a token, anyone on the machine could have the cluster run code.
            "RAY_AUTH_MODE": "token",
            "RAY_AUTH_TOKEN": secrets.token_hex(),
            "PYTHONPATH": os.pathsep.join(import_path()),
            "PYTHONSAFEPATH": "1",
        }
    return environment


class RayWorker(Worker):
    def __init__(self, driver: Driver, number: int) -> None:
        with driver.watchdog.within(driver.start_up_patience):
            super().__init__(driver.connect("start", number))
            self.connection.recv()
        self._driver = driver
        self._number = number
        self._pid = 0
        self._seen_replying = 0.0
        driver.watchdog.watched.add(self._is_overdue)

    def pid(self) -> int:
        if not self._pid and not self.fate:
            driver = self._driver
            patience = driver.patience if self.warm else driver.start_up_patience
            self._pid = driver.ask("pid", self._number, patience) or 0
        return self._pid

    def lose_patience(self) -> None:
        self._driver.ask("lose patience", self._number, self._driver.patience)

    def stop(self) -> None:
        driver = self._driver
        driver.watchdog.watched.discard(self._is_overdue)
        if not self.fate:
            if self.busy_since is not None:
                self.pid()  # For the warning, if it was lost.
            fate = driver.ask("stop", self._number, driver.patience)
            self.fate = fate or f"was lost when Ray's driver {driver.fate()}"
        self.connection.close()

    def _is_overdue(self) -> bool:
        since, driver = self.busy_since, self._driver
        if since is None:
            return False
        try:
            if self.connection.poll():
                # A reply that waits to be read is the caller's delay, not the driver's.
                self._seen_replying = monotonic()
        except (OSError, TypeError, ValueError):  # The caller has just closed it.
            return False
        patience = driver.patience if self.warm else driver.start_up_patience
        return monotonic() - max(since, self._seen_replying) > patience


class RayHost:
    """Starts workers as Ray actors: on the cluster at `address`, or on a private one if None."""

    def __init__(self, address: str | None, workers: int, timeout: float) -> None:
        if find_spec("ray") is None:
            raise TyrellError('Ray is not installed: pip install "tyrell-actors[ray]".')
        if address not in (None, "auto"):
            _check_reachable(str(address))
        self._settings = (address, workers, timeout)
        self._driver = Driver(*self._settings)
        self._numbers = count()

    def start(self) -> Worker:
        with suppress(EOFError, OSError):
            return RayWorker(self._driver, next(self._numbers))
        self._driver.close()
        self._driver = Driver(*self._settings)
        return RayWorker(self._driver, next(self._numbers))

    def close(self) -> None:
        self._driver.close()


def _check_reachable(address: str) -> None:
    """Ray itself would keep trying for minutes."""
    host, _, port = address.rpartition(":")
    try:
        socket.create_connection((host.strip("[]"), int(port)), _SECONDS_TO_CONNECT).close()
    except (OSError, UnicodeError) as error:
        raise TyrellError(f"no Ray cluster answers at {address}: {error}.") from None
