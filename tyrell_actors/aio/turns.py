"""One thread that takes a world's calls in turn, so that the host's loop never waits for them."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import Any, TypeVar

from tyrell_actors.aio.loops import Loop
from tyrell_actors.api.clock import Clock
from tyrell_actors.errors import TyrellError
from tyrell_regions.channel import Channel
from tyrell_regions.report import Report

T = TypeVar("T")

_BREATHS_PER_BUDGET = 4


class Turns:
    """Calls run whole, one at a time, in the order they were awaited."""

    def __init__(self) -> None:
        self.clock: Clock | None = None
        self._thread = ThreadPoolExecutor(1, "tyrell-world")
        self._caller = threading.local()
        """In that thread: the loop that awaits the call in hand."""

    async def take(self, call: Callable[[], T]) -> T:
        """Cancelled before its turn, a call never runs. Once begun, it is waited for."""
        loop, halt = Loop(), threading.Event()
        await loop.refuse_if_cancelled()
        future = self._submit(loop, halt, call)
        try:
            await loop.wait_for(future)
        except (loop.cancelled, KeyboardInterrupt):
            halt.set()
            future.cancel()
            await loop.outwait(future)
            raise
        return future.result()

    async def insist(self, call: Callable[[], object], *, last: bool = False) -> None:
        """Takes a turn that no cancellation skips. After the `last`, the thread ends."""
        loop = Loop()
        future = self._submit(loop, threading.Event(), call)
        if last:
            self._thread.shutdown(wait=False)
        try:
            await loop.wait_for(future)
        finally:
            await loop.outwait(future)
        future.result()

    def _submit(self, loop: Loop, halt: threading.Event, call: Callable[[], T]) -> Future[T]:
        try:
            return self._thread.submit(copy_context().run, self._run, loop, halt, call)
        except RuntimeError:
            raise TyrellError("this world is closed.") from None

    def _run(self, loop: Loop, halt: threading.Event, call: Callable[[], T]) -> T:
        self._caller.loop, clock = loop, self.clock
        if clock is None:
            return call()
        clock.halt = halt
        try:
            return call()
        finally:
            clock.halt = None

    def on_loop(self, function: Callable[..., object], *args: Any) -> None:
        """Runs a function on the caller's loop, while the world's thread stands still."""
        loop: Loop | None = getattr(self._caller, "loop", None)
        if loop is None:
            function(*args)
            return
        outcome: Future[object] = Future()
        loop.call_soon(partial(_settle, outcome, partial(function, *args)))
        outcome.result()


def _settle(outcome: Future[object], call: Callable[[], object]) -> None:
    try:
        outcome.set_result(call())
    except BaseException as error:
        outcome.set_exception(error)


class Breathing:
    """A channel that lets go of the interpreter's lock several times in each frame budget.

    Python takes the lock from a busy thread only after 5 ms, and from compiled code never.
    """

    def __init__(self, channel: Channel, clock: Clock) -> None:
        self._channel = channel
        self._clock = clock
        self._next_breath = 0.0
        self.post, self.revive, self.close = channel.post, channel.revive, channel.close

    @property
    def pid(self) -> int:
        return self._channel.pid

    def breathe(self, *, now: bool = False) -> None:
        if now or time.perf_counter() >= self._next_breath:
            time.sleep(0)
            gap = self._clock.budget_ms / 1000 / _BREATHS_PER_BUDGET
            self._next_breath = time.perf_counter() + gap

    def poll(self, deadline: float) -> Report | None:
        while True:
            report = self._channel.poll(min(deadline, self._next_breath))
            self.breathe(now=report is None)
            if report is not None or time.perf_counter() >= deadline:
                return report
