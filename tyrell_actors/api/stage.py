"""Who is near: the bodies that the game has been given, and the events that keep them in step."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from time import perf_counter
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from tyrell_actors.events import Disembody
from tyrell_actors.views import Body
from tyrell_regions.channel import NO_DEADLINE
from tyrell_regions.time import to_ms

if TYPE_CHECKING:
    from tyrell_actors.api.listeners import Listeners

_FEWEST_REVIEWED = 16
"""The clock is read after this many people, so that a review moves on even in a full frame."""


def as_of(body: Body, now: float) -> Body:
    """The same doing, as far through as it is at `now`."""
    if body.time == now:
        return body
    # In milliseconds, to agree with the region to the last digit.
    done, whole = (float(to_ms(time) - to_ms(body.start)) for time in (now, body.end))
    progress = 1.0 if done >= whole else max(0.0, done) / whole
    travel = None if body.travel is None else replace(body.travel, fraction=progress)
    return replace(body, time=now, progress=progress, travel=travel)


def _same_doing(a: Body, b: Body) -> bool:
    return (a.serial, a.action, a.place, a.start) == (b.serial, b.action, b.place, b.start)


class Stage:
    """For each person the order is always `embody`, any number of `step`, then `disembody`."""

    def __init__(self, listeners: Listeners) -> None:
        self._listeners = listeners
        self.judge: Callable[[Body], Any] | None = None
        """The shell's `near`, which replaces focus."""
        self.known: dict[str, Body] = {}
        """The latest body of everyone that the regions report on."""
        self.embodied: set[str] = set()
        self._unreviewed: list[str] = []
        """Those whom the shell has yet to be asked about again, last first."""
        self._error: Exception | None = None

    def update(self, id: str, news: Body | int, time: float) -> None:
        """Takes a region's word on one person: their new doing, or their serial if out of view."""
        if isinstance(news, Body):
            self._show(news, self._is_near(news))
        elif id in self.known and self.known[id].serial <= news:
            # Otherwise another region has shown them since, and only its news came first.
            del self.known[id]
            self._hide(id, time)

    def reset(self, bodies: Iterable[Body], now: float) -> None:
        """Takes a full list: first those who left the view, then those who stay, then the new."""
        fresh = {body.id: body for body in bodies}
        near = {id for id, body in fresh.items() if self._is_near(body)}
        for id in sorted(self.embodied - near):
            self._hide(id, now)
        for id in sorted(near, key=lambda id: (id not in self.embodied, id)):
            self._show(fresh[id], True)
        self.known = fresh
        self._raise_for_the_shell()

    def review(self, now: float, deadline: float) -> None:
        """Asks the shell again about everyone, since the player may have moved.

        If the deadline comes first, the next review carries on from there.
        """
        if self.judge is None:
            return
        if not self._unreviewed or deadline == NO_DEADLINE:
            self._unreviewed = sorted(self.known, reverse=True)
        while self._unreviewed:
            if (known := self.known.get(self._unreviewed.pop())) is not None:
                body = as_of(known, now)
                self._show(body, self._is_near(body))
            if len(self._unreviewed) % _FEWEST_REVIEWED == 0 and perf_counter() >= deadline:
                break
        self._raise_for_the_shell()

    def _show(self, body: Body, is_near: bool) -> None:
        before = self.known.get(body.id)
        self.known[body.id] = body
        if not is_near:
            self._hide(body.id, body.time)
        elif body.id not in self.embodied:
            self.embodied.add(body.id)
            self._tell("embody", body)
        elif before is None or not _same_doing(before, body):
            self._tell("step", body)

    def _tell(self, event: str, body: Body) -> None:
        self._listeners.queue(event, replace(body, event=event))

    def _hide(self, id: str, time: float) -> None:
        if id in self.embodied:
            self.embodied.remove(id)
            self._listeners.queue("disembody", Disembody("disembody", time, id))

    def _is_near(self, body: Body) -> bool:
        """If the shell raises, they stay as they were, and the rest of the stop is not lost."""
        try:
            return self.judge is None or bool(self.judge(body))
        except Exception as error:
            self._error = self._error or error
            return body.id in self.embodied

    def _raise_for_the_shell(self) -> None:
        error, self._error = self._error, None
        if error is not None:
            raise error
