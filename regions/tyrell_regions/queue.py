# Compiled by mypyc.
"""A region's event queue: a binary heap ordered by (time, counter)."""

from typing import Any, final

from librt.vecs import append, vec
from mypy_extensions import i64

from tyrell_regions.time import NEVER


@final
class Event:
    """Something due. It is data rather than a callback, so that it can be saved."""

    def __init__(self, kind: i64, subject: object = None, data: Any = None) -> None:
        self.kind = kind
        self.subject = subject
        self.data = data
        self.time: i64 = 0
        self.order: i64 = 0
        self.queued = False


@final
class EventQueue:
    """A cancelled event stays in the heap until it surfaces, so it must never be pushed again."""

    def __init__(self) -> None:
        self._heap = vec[Event]()
        self._times = vec[i64]()
        """The events' times side by side, so that sifting seldom reads an event."""
        self._filled: i64 = 0
        """How much of the two arrays is in use. They do not shrink."""
        self._cancelled: i64 = 0
        self.due: i64 = NEVER
        """When the earliest event is due."""

    def size(self) -> i64:
        return self._filled - self._cancelled

    def push(self, event: Event) -> None:
        event.queued = True
        if self._filled == len(self._heap):
            self._heap = append(self._heap, event)
            self._times = append(self._times, event.time)
        self._filled += 1
        self._lift(event, self._filled - 1)
        self.due = min(self.due, event.time)

    def _lift(self, event: Event, index: i64) -> None:
        """Puts an event in the hole at `index`, or as far above it as it belongs."""
        heap, times, time = self._heap, self._times, event.time
        while index > 0:
            above = (index - 1) >> 1
            other = times[above]
            if other < time or (other == time and heap[above].order < event.order):
                break
            heap[index] = heap[above]
            times[index] = other
            index = above
        heap[index] = event
        times[index] = time

    def pop(self) -> Event:
        event = self._heap[0]
        event.queued = False
        self._remove_top()
        self._surface()
        return event

    def cancel(self, event: Event) -> None:
        event.queued = False
        self._cancelled += 1
        if self._cancelled > 64 and self._cancelled > self.size():
            # A sorted array is a heap.
            self._heap = vec[Event](self.in_order())
            self._times = vec[i64]([event.time for event in self._heap])
            self._filled, self._cancelled = len(self._heap), 0
        self._surface()

    def in_order(self) -> list[Event]:
        return sorted(
            [event for event in list(self._heap)[: self._filled] if event.queued], key=position
        )

    def _surface(self) -> None:
        while self._cancelled > 0 and not self._heap[0].queued:
            self._remove_top()
            self._cancelled -= 1
        self.due = NEVER
        if self._filled > 0:
            self.due = self._times[0]

    def _remove_top(self) -> None:
        """Sinks the hole to the bottom, where the last event nearly always belongs."""
        self._filled -= 1
        heap, times, size = self._heap, self._times, self._filled
        last = heap[size]
        if size == 0:
            return
        index: i64 = 0
        child: i64 = 1
        while child < size:
            if child + 1 < size:
                left, right = times[child], times[child + 1]
                if right != left:
                    child += (right - left) >> 63 & 1  # No branch: it could never be predicted.
                elif heap[child + 1].order < heap[child].order:
                    child += 1
            heap[index] = heap[child]
            times[index] = times[child]
            index = child
            child = 2 * child + 1
        self._lift(last, index)


def position(event: Event) -> tuple[i64, i64]:
    return event.time, event.order
