"""A trio nursery on a background thread, which starts, watches and ends worker processes."""

import json
import socket
import subprocess
import sys
import threading
from concurrent.futures import Future
from multiprocessing.connection import Connection
from time import monotonic
from typing import Any

import trio

# The worker must import exactly what its parent did, wherever that was found.
_BOOTSTRAP = (
    "import json, sys; sys.path[:] = json.loads(sys.argv[1]); "
    "from tyrell_regions.worker import main; main(int(sys.argv[2]))"
)


class Worker:
    """One process. Requests use `connection` directly, without passing through trio."""

    def __init__(self) -> None:
        ours, self.far_end = socket.socketpair()
        self.connection = Connection(ours.detach())
        self.pid: Future[int] = Future()
        self.busy_since: float | None = None
        """When the request in hand was sent."""
        self.scope = trio.CancelScope()
        self.ended = threading.Event()

    def is_hung(self, timeout: float) -> bool:
        since = self.busy_since
        # A reply that waits to be read is the caller's delay, not the worker's.
        return since is not None and monotonic() - since > timeout and not self.connection.poll()


class Supervisor:
    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        running: Future[tuple[trio.lowlevel.TrioToken, trio.Nursery]] = Future()
        self._thread = threading.Thread(
            target=trio.run, args=(self._supervise, running), name="tyrell-supervisor", daemon=True
        )
        self._thread.start()
        self._token, self._nursery = running.result()

    def start(self) -> Worker:
        worker = Worker()
        self._token.run_sync_soon(self._nursery.start_soon, self._watch, worker)
        return worker

    def stop(self, worker: Worker) -> None:
        if not worker.ended.is_set():
            self._token.run_sync_soon(worker.scope.cancel)
            if threading.current_thread() is self._thread:
                return  # The garbage collector closed the world on this very thread.
            worker.ended.wait()
        worker.connection.close()

    def close(self) -> None:
        self._token.run_sync_soon(self._nursery.cancel_scope.cancel)
        if threading.current_thread() is not self._thread:
            self._thread.join()

    async def _supervise(self, running: Future[Any]) -> None:
        async with trio.open_nursery() as nursery:
            running.set_result((trio.lowlevel.current_trio_token(), nursery))
            await trio.sleep_forever()

    async def _watch(self, worker: Worker) -> None:
        try:
            with worker.far_end, trio.CancelScope(shield=True):
                process = await _spawn(worker.far_end)
        except OSError as error:
            worker.pid.set_exception(error)
            worker.ended.set()
            return
        worker.pid.set_result(process.pid)
        try:
            with worker.scope:
                while process.returncode is None and not worker.is_hung(self._timeout):
                    with trio.move_on_after(min(1.0, self._timeout / 4)):
                        await process.wait()
        finally:
            process.kill()
            with trio.CancelScope(shield=True):
                await process.wait()
                assert process.stdin is not None
                await process.stdin.aclose()
            worker.ended.set()


async def _spawn(far_end: socket.socket) -> trio.Process:
    paths = json.dumps([str(path) for path in sys.path])
    command = [sys.executable, "-P", "-c", _BOOTSTRAP, paths, str(far_end.fileno())]
    # In a group of its own a worker misses the terminal's Ctrl+C, which is the parent's to handle.
    if sys.platform == "win32":
        process = await trio.lowlevel.open_process(
            command, stdin=subprocess.PIPE, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP
        )
        await process.stdin.send_all(far_end.share(process.pid).hex().encode() + b"\n")
        return process
    return await trio.lowlevel.open_process(
        command, stdin=subprocess.PIPE, pass_fds=[far_end.fileno()], process_group=0
    )
