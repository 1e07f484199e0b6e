"""A world's events as an async iterator."""

import threading
from collections import deque
from concurrent.futures import Future
from typing import Any, Self

from tyrell_actors.aio.loops import Loop
from tyrell_actors.errors import TyrellError


class EventsLost(TyrellError):
    """A stream's reader fell further behind than its buffer holds."""


class EventStream:
    """Events in the order that listeners hear them. It ends when the world closes.

    The world never waits for a reader. One who falls too far behind gets what was buffered and
    then `EventsLost`.
    """

    def __init__(self, buffer: int) -> None:
        self._buffer = buffer
        self._events: deque[Any] = deque()
        self._lock = threading.Lock()
        self._change: Future[None] | None = None
        """What readers of an empty stream wait for."""
        self._ended = False
        self._overflowed = False

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Any:
        loop = Loop()
        await loop.checkpoint()
        while True:
            with self._lock:
                if self._events:
                    return self._events.popleft()
                self._refuse_if_overflowed()
                if self._ended:
                    raise StopAsyncIteration
                change = self._change = self._change or Future()
            await loop.wait_for(change)

    def take(self) -> list[Any]:
        """Every event that has arrived, without waiting."""
        with self._lock:
            if not self._events:
                self._refuse_if_overflowed()
            events, self._events = self._events, deque()
        return list(events)

    def _refuse_if_overflowed(self) -> None:
        if self._overflowed:
            raise EventsLost(
                f"more than {self._buffer} events waited to be read. Read them in a task of "
                "their own, move time in shorter calls, or raise the buffer."
            )

    def hear(self, event: object) -> None:
        """The listener that feeds it, from the world's thread."""
        with self._lock:
            self._overflowed = self._overflowed or len(self._events) >= self._buffer
            if not self._overflowed and not self._ended:
                self._events.append(event)
                self._wake_readers()

    def end(self) -> None:
        with self._lock:
            self._ended = True
            self._wake_readers()

    def _wake_readers(self) -> None:
        change, self._change = self._change, None
        if change is not None:
            change.set_result(None)
