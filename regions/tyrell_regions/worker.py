"""The program that a worker process runs: one shard, served over a socket."""

import os
import socket
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from time import monotonic

from tyrell_regions.desk import Desk

_LINGERING_SHARE = 0.25
"""Of the time that the last request took, so a worker with little to do stays as good as idle."""
_MOST_LINGERING = 0.002


def main() -> None:
    handle = int(sys.argv[2])
    if sys.platform == "win32":
        handle = socket.fromshare(bytes.fromhex(sys.stdin.readline())).detach()
    if sys.platform == "linux":
        import fcntl  # noqa: PLC0415 - Windows has none

        # The kernel then ends this process when stdin closes, even if native code holds the GIL.
        fcntl.fcntl(sys.stdin, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(sys.stdin, fcntl.F_SETFL, os.O_ASYNC)
        # A worker that wakes must not take the core from the caller, who has others to wake.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        _serve(Connection(handle))
    except (EOFError, ConnectionError):
        os._exit(0)


def _exit_with_parent() -> None:
    # The parent holds the other end of stdin, which closes however the parent ends.
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _serve(connection: Connection) -> None:
    sys.path[:], shipped = connection.recv()
    desk = Desk(shipped)
    while True:
        request, began = connection.recv_bytes(), monotonic()
        connection.send_bytes(desk.answer(request))
        _linger(connection, min((monotonic() - began) * _LINGERING_SHARE, _MOST_LINGERING))


def _linger(connection: Connection, seconds: float) -> None:
    """Stays awake a moment: in a long run the next request is near, and waking a core is slow."""
    if sys.platform == "linux":
        until = monotonic() + seconds
        while monotonic() < until and not connection.poll():
            os.sched_yield()
