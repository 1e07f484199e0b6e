"""Who is near: the bodies that the game has been given, and the events that keep them in step."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from tyrell_actors.events import Disembody
from tyrell_actors.views import Body

if TYPE_CHECKING:
    from tyrell_actors.api.listeners import Listeners


def as_of(body: Body, now: float) -> Body:
    """The same doing, as far through as it is at `now`."""
    if body.time == now:
        return body
    progress = 1.0 if now >= body.end else max(0.0, (now - body.start) / (body.end - body.start))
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

    def update(self, id: str, body: Body | None, time: float) -> None:
        """Takes a region's word on one person: their new doing, or None if out of view."""
        before = self.known.pop(id, None)
        if body is not None:
            self.known[id] = body
        if body is None or not (self.judge is None or self.judge(body)):
            if id in self.embodied:
                self.embodied.remove(id)
                self._listeners.queue("disembody", Disembody("disembody", time, id))
        elif id not in self.embodied:
            self.embodied.add(id)
            self._listeners.queue("embody", replace(body, event="embody"))
        elif before is None or not _same_doing(before, body):
            self._listeners.queue("step", replace(body, event="step"))

    def reset(self, bodies: Iterable[Body], now: float) -> None:
        """Takes a full list: first those who left the view, then those who stay, then the new."""
        fresh = {body.id: body for body in bodies}
        near = {id for id, body in fresh.items() if self.judge is None or self.judge(body)}
        for id in sorted(self.embodied - near):
            self.update(id, None, now)
        for id in sorted(near, key=lambda id: (id not in self.embodied, id)):
            self.update(id, fresh[id], now)
        self.known = fresh

    def review(self, now: float) -> None:
        """Asks the shell again about everyone, since the player may have moved."""
        if self.judge is not None:
            self.reset([as_of(body, now) for body in self.known.values()], now)
