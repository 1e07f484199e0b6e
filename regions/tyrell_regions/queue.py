# Compiled by mypyc.
"""A region's event queue: a binary heap ordered by (time, counter)."""

from typing import Any, final

from librt.vecs import append, pop, vec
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

    def precedes(self, other: "Event") -> bool:
        return self.time < other.time or (self.time == other.time and self.order < other.order)


@final
class EventQueue:
    """A cancelled event stays in the heap until it surfaces, so it must never be pushed again."""

    def __init__(self) -> None:
        self._heap = vec[Event]()
        self._cancelled: i64 = 0
        self.due: i64 = NEVER
        """When the earliest event is due."""

    def size(self) -> i64:
        return len(self._heap) - self._cancelled

    def push(self, event: Event) -> None:
        event.queued = True
        heap = self._heap = append(self._heap, event)
        index: i64 = len(heap) - 1
        while index > 0:
            above = (index - 1) >> 1
            if not event.precedes(heap[above]):
                break
            heap[index] = heap[above]
            index = above
        heap[index] = event
        self.due = min(self.due, event.time)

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
            self._cancelled = 0
        self._surface()

    def in_order(self) -> list[Event]:
        return sorted([event for event in self._heap if event.queued], key=position)

    def _surface(self) -> None:
        while self._cancelled > 0 and not self._heap[0].queued:
            self._remove_top()
            self._cancelled -= 1
        self.due = self._heap[0].time if len(self._heap) > 0 else NEVER

    def _remove_top(self) -> None:
        heap, last = pop(self._heap)
        self._heap = heap
        size: i64 = len(heap)
        if size == 0:
            return
        index: i64 = 0
        child: i64 = 1
        while child < size:
            if child + 1 < size and heap[child + 1].precedes(heap[child]):
                child += 1
            if not heap[child].precedes(last):
                break
            heap[index] = heap[child]
            index = child
            child = 2 * child + 1
        heap[index] = last


def position(event: Event) -> tuple[i64, i64]:
    return event.time, event.order
