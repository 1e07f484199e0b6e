"""The few things needed of an event loop, on trio and on asyncio."""

import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from typing import Any, Protocol


class Signal(Protocol):
    def set(self) -> None: ...

    async def wait(self) -> object: ...


class Loop:
    """The event loop of the task that makes it."""

    def __init__(self) -> None:
        self.call_soon: Callable[[Callable[[], object]], object]
        """Runs a function on the loop. It is safe from any thread."""
        self._signal: Callable[[], Signal]
        self._shield: Callable[[], AbstractContextManager[object]]
        if _in_trio():
            import trio  # noqa: PLC0415

            self.call_soon = trio.lowlevel.current_trio_token().run_sync_soon
            self.checkpoint: Callable[[], Any] = trio.lowlevel.checkpoint
            self.refuse_if_cancelled: Callable[[], Any] = trio.lowlevel.checkpoint_if_cancelled
            self.cancelled: type[BaseException] = trio.Cancelled
            self._signal, self._shield = trio.Event, partial(trio.CancelScope, shield=True)
        else:
            import asyncio  # noqa: PLC0415

            self.call_soon = asyncio.get_running_loop().call_soon_threadsafe
            self.checkpoint = partial(asyncio.sleep, 0)
            self.refuse_if_cancelled = _nothing  # A cancelled task has been told already.
            self.cancelled = asyncio.CancelledError
            self._signal, self._shield = asyncio.Event, nullcontext

    async def wait_for(self, future: Future[Any]) -> None:
        """Returns once another thread has finished `future`."""
        signal = self._signal()
        future.add_done_callback(partial(self._wake, signal))
        await signal.wait()

    async def outwait(self, future: Future[Any]) -> None:
        """The same, for a task that is being cancelled."""
        with self._shield():
            while not future.done():
                with suppress(self.cancelled):  # asyncio has no shield for the task itself.
                    await self.wait_for(future)

    def _wake(self, signal: Signal, _: object) -> None:
        with suppress(RuntimeError):  # The loop has ended, and so nobody waits.
            self.call_soon(signal.set)


async def _nothing() -> None:
    pass


def _in_trio() -> bool:
    trio = sys.modules.get("trio")
    try:
        return trio is not None and trio.lowlevel.current_task() is not None
    except (RuntimeError, AttributeError):  # Not in a task, or another thread is importing it.
        return False
