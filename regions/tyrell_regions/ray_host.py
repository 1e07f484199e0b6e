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
from typing import Any

from tyrell_regions.errors import TyrellError
from tyrell_regions.worker_channel import Worker, import_path, python_running

_SECONDS_TO_CONNECT = 10
_SECONDS_TO_SHUT_DOWN = 30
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
        try:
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
            answer = json.loads(stdout.readline() or '{"error": "its driver process ended"}')
        if "error" in answer:
            raise TyrellError(f"Ray could not be started or joined: {answer['error']}")
        return str(answer["address"])

    def connect(self, request: str, number: int) -> Connection:
        connection = Client(self._address, authkey=self._key)
        connection.send((request, number))
        return connection

    def ask(self, request: str, number: int, if_dead: Any) -> Any:
        """Each question has its own connection, so that Ctrl+C cannot put answers out of step."""
        try:
            with self.connect(request, number) as connection:
                return connection.recv()
        except (EOFError, OSError):
            return if_dead

    def close(self) -> None:
        assert self._process.stdin is not None
        if self._process.stdin.closed:
            return
        with suppress(OSError):
            self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_SHUT_DOWN)
        if sys.platform == "win32":
            self._process.kill()
        else:
            # Its whole group, since Ray's agents outlive a driver that did not shut down.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        shutil.rmtree(self._folder, ignore_errors=True)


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
        super().__init__(driver.connect("start", number))
        self._driver = driver
        self._number = number
        self._pid = 0
        self.connection.recv()

    def pid(self) -> int:
        if not self._pid and not self.fate:
            self._pid = self._driver.ask("pid", self._number, 0)
        return self._pid

    def lose_patience(self) -> None:
        self._driver.ask("lose patience", self._number, None)

    def stop(self) -> None:
        if not self.fate:
            if self.busy_since is not None:
                self.pid()  # For the warning, if it was lost.
            self.fate = self._driver.ask("stop", self._number, "was lost with Ray's driver")
        self.connection.close()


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
