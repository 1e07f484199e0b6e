"""The program that a worker process runs: one shard, served over a socket."""

import gc
import os
import pickle
import socket
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NoReturn

from tyrell_regions.channel import NO_DEADLINE, LocalChannel
from tyrell_regions.crew import Crew
from tyrell_regions.faults import Fault
from tyrell_regions.report import silence
from tyrell_regions.shipping import unship

_ALLOCATIONS_PER_COLLECTION = 50_000
"""A collection stalls one worker while the others wait at the barrier, so make them rare."""


def main(handle: int) -> None:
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
    Crew.in_worker = True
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
    try:
        channel = LocalChannel(unship(shipped)())
    except Exception as error:
        _refuse(connection, error)
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    while True:
        channel.post(*pickle.loads(connection.recv_bytes()))
        connection.send_bytes(pickle.dumps(channel.poll(NO_DEADLINE), pickle.HIGHEST_PROTOCOL))


def _refuse(connection: Connection, error: Exception) -> NoReturn:
    """Answers every request with the reason, which dying would keep from the caller."""
    report = silence()
    report.faults.append(Fault(0, "", (None, None), error))
    while True:
        connection.recv_bytes()
        connection.send(report)
