"""A trio nursery on a background thread, which starts, watches and ends worker processes."""

import socket
import sys
import threading
from concurrent.futures import Future
from multiprocessing.connection import Connection
from time import monotonic
from typing import Any

import trio

from tyrell_regions.worker_channel import START_UP_SECONDS, Worker, python_running


class Child(Worker):
    """Requests use its `connection` directly, without passing through trio."""

    def __init__(self, supervisor: "Supervisor", timeout: float) -> None:
        self.timeout = timeout
        ours, self.far_end = socket.socketpair()
        super().__init__(Connection(ours.detach()))
        self._supervisor = supervisor
        self.started: Future[int] = Future()
        self.scope = trio.CancelScope()
        self.ended = threading.Event()
        self._seen_replying = 0.0

    def pid(self) -> int:
        return self.started.result()

    def lose_patience(self) -> None:
        self.timeout = 0.0

    def stop(self) -> None:
        self._supervisor.stop(self)

    def is_hung(self) -> bool:
        since = self.busy_since
        if since is None:
            return False
        if self.connection.poll():
            # A reply that waits to be read is the caller's delay, not the worker's.
            self._seen_replying = monotonic()
        patience = self.timeout if self.warm else max(self.timeout, START_UP_SECONDS)
        return monotonic() - max(since, self._seen_replying) > patience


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
        worker = Child(self, self._timeout)
        self._token.run_sync_soon(self._nursery.start_soon, self._watch, worker)
        return worker

    def stop(self, worker: Child) -> None:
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

    async def _watch(self, worker: Child) -> None:
        try:
            with worker.far_end, trio.CancelScope(shield=True):
                process = await _spawn(worker.far_end)
        except OSError as error:
            worker.fate = f"could not be started: {error}"
            worker.started.set_result(0)
            worker.ended.set()
            return
        worker.started.set_result(process.pid)
        try:
            with worker.scope:
                while process.returncode is None:
                    if worker.is_hung():
                        worker.fate = f"was silent for over {worker.timeout:g} seconds"
                        break
                    with trio.move_on_after(min(1.0, self._timeout / 4)):
                        await process.wait()
        finally:
            process.kill()
            with trio.CancelScope(shield=True):
                status = await process.wait()
                worker.fate = worker.fate or _describe(status)
                assert process.stdin is not None
                await process.stdin.aclose()
            worker.ended.set()


def _describe(status: int) -> str:
    return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"


async def _spawn(far_end: socket.socket) -> trio.Process:
    command, options = python_running("tyrell_regions.worker")
    command.append(str(far_end.fileno()))
    if sys.platform == "win32":
        process = await trio.lowlevel.open_process(command, **options)
        await process.stdin.send_all(far_end.share(process.pid).hex().encode() + b"\n")
        return process
    return await trio.lowlevel.open_process(command, pass_fds=[far_end.fileno()], **options)
