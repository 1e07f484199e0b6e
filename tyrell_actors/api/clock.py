"""Moving time: to a target, by a frame, or back."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING

from tyrell_actors.errors import InputError
from tyrell_regions.channel import NO_DEADLINE
from tyrell_regions.time import LAST_MINUTE, MINUTE_MS, to_minutes

if TYPE_CHECKING:
    from threading import Event

    from tyrell_actors.api.engine import Engine

_SHARE_OF_BUDGET = 0.75
"""The rest of a frame's budget is for finishing the slice in hand, and for the stop after it."""
_AMPLE_BUDGET_MS = 10.0
"""A frame with this much has room to wait for workers, even if it wakes late."""
_SPARE_SECONDS = 0.75
"""Further behind than this, keeping up matters more than a frame that wakes late."""


class Halted(BaseException):
    """Whoever awaited a move of time no longer does. The world is at a stop."""


class Clock:
    def __init__(self, engine: Engine, minutes_per_second: float, budget_ms: float) -> None:
        self._engine = engine
        self.minutes_per_second = minutes_per_second
        self.budget_ms = budget_ms
        self.speed = 1.0
        self.goal_ms = float(engine.timeline.now)
        """Where `tick` means to be. What it has left over is no part of the state."""
        self.halt: Event | None = None
        """Once another thread sets this, time goes no further than the next stop."""
        self._deferred: deque[Callable[[], object]] = deque()
        self._moving = False

    def run(self, move: Callable[[], object]) -> None:
        """Runs a call that moves time: now, or if made in a listener, after the outer call."""
        self._engine.guard()
        self._deferred.append(move)
        self.catch_up()

    def catch_up(self) -> None:
        """Runs the moves that are waiting, unless an outer call or a listener is still running."""
        if not self._deferred or self._moving or self._engine.listeners.hearing is not None:
            return
        self._moving = True
        try:
            while self._deferred:
                self._deferred.popleft()()
        finally:
            self._moving = False
            self._deferred.clear()

    def go_by(self, ms: int) -> None:
        self._engine.ready()
        self.go_to(self._engine.timeline.now + ms)

    def go_to(self, target: int) -> None:
        engine = self._engine
        engine.ready()
        if target > LAST_MINUTE * MINUTE_MS:
            raise InputError(f"time ends at minute {LAST_MINUTE}, got {to_minutes(target):g}.")
        try:
            if target < engine.timeline.now:
                self._go_back(target)
            else:
                self.go_forward(target, NO_DEADLINE)
                engine.timeline.verify()
        finally:
            self.goal_ms = float(engine.timeline.now)

    def go_forward(self, target: int, deadline: float) -> None:
        """Runs stop by stop, until the target or the deadline."""
        engine = self._engine
        timeline = engine.timeline
        if timeline.flight is None:
            if target > timeline.now:
                engine.prepare()
            engine.settle()
        while timeline.now < target or timeline.flight is not None:
            if self.halt is not None and self.halt.is_set():
                raise Halted
            if not timeline.proceed(target, deadline):
                return
            engine.settle()
            if not engine.catalog.is_checked:
                engine.prepare()
            if deadline < NO_DEADLINE and perf_counter() >= deadline:
                break
        engine.stage.review(engine.now, deadline)
        engine.listeners.deliver()

    def _go_back(self, target: int) -> None:
        engine = self._engine
        engine.prepare()
        origin = engine.now
        if engine.timeline.earliest() < engine.timeline.now:
            engine.timeline.rewind(target)
            engine.catalog.unchecked.clear()
            self.jumped(origin)

    def jumped(self, origin: float) -> None:
        """Tells the game that the world is at another time, and how the bodies differ."""
        engine = self._engine
        self.goal_ms = float(engine.timeline.now)
        engine.listeners.announce("seek", engine.now, {"origin": origin, "to": engine.now})
        engine.refresh_bodies()
        engine.listeners.deliver()

    def tick(self, seconds: float) -> None:
        engine = self._engine
        timeline = engine.timeline
        goal = self.goal_ms + seconds * self.minutes_per_second * self.speed * MINUTE_MS
        idle = (
            self.speed >= 0
            and engine.catalog.is_checked
            and not engine.setting_up
            and engine.stage.judge is None
            and engine.listeners.hearing is None
            and not engine.listeners.waiting
        )
        # After a pause the clock owes nothing, so that is left to the long way.
        if idle and (self.speed > 0 or goal < timeline.now + 0.5) and timeline.glide(round(goal)):
            self.goal_ms = goal
        else:
            self.run(partial(self._frame, seconds))

    def _frame(self, seconds: float) -> None:
        engine = self._engine
        timeline = engine.timeline
        deadline = perf_counter() + self.budget_ms * _SHARE_OF_BUDGET / 1000
        pace = self.minutes_per_second * self.speed * MINUTE_MS
        if timeline.flight is None or pace < 0:
            engine.ready()
        if pace < 0:
            self._play_backward(min(self.goal_ms, timeline.now + 0.5) + seconds * pace)
            return
        # The clock catches up by at most one real second's worth; beyond that, game time slows.
        behind = min(max(self.goal_ms - timeline.now, -0.5), pace + 0.5)
        self.goal_ms = min(timeline.now + behind + seconds * pace, LAST_MINUTE * MINUTE_MS)
        is_tight = self.budget_ms < _AMPLE_BUDGET_MS
        engine.cluster.hosts.may_skip_frames = is_tight and behind < _SPARE_SECONDS * pace
        try:
            self.go_forward(timeline.now if pace == 0 else round(self.goal_ms), deadline)
        finally:
            engine.cluster.hosts.may_skip_frames = False

    def _play_backward(self, goal: float) -> None:
        engine = self._engine
        if round(goal) < engine.timeline.now:
            self._go_back(round(goal))
        self.goal_ms = max(goal, engine.timeline.now - 0.5)
        if engine.timeline.now <= engine.timeline.earliest():
            self.speed = 0.0
            engine.listeners.announce("esper:start", engine.now, {})
            engine.listeners.deliver()
