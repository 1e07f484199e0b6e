"""Shares one world between clients and its own clock, on the event loop's thread."""

from time import perf_counter

import anyio
import anyio.lowlevel

from tyrell_actors.api.pieces import T, Work
from tyrell_actors.errors import TyrellError
from tyrell_actors.service.keeper import Keeper
from tyrell_actors.service.limits import Limits
from tyrell_actors.service.logs import log
from tyrell_actors.service.metrics import Metrics
from tyrell_actors.service.mirror import come_to_rest
from tyrell_actors.service.protocol import Code, RpcError
from tyrell_actors.world import World
from tyrell_regions.collector import collector_paused
from tyrell_regions.time import LAST_MINUTE, MINUTE_MS, to_ms

SLICE_SECONDS = 0.004
"""How long the world may run before the loop is given to the other clients."""
_TICK_SECONDS = 0.05
_RETRY_SECONDS = 1.0
_COMMIT_SECONDS = 1.0
"""How often the service's own clock is stored, when no call has had it stored already."""


async def breathe() -> None:
    """Lets a request go from socket to reply, which takes several rounds of the loop."""
    for _ in range(8):
        await anyio.lowlevel.checkpoint()


async def in_slices(work: Work[T]) -> T:
    """Breathes after half a slice, since the piece in hand may take the other half."""
    while True:
        pause_at = perf_counter() + SLICE_SECONDS / 2
        try:
            with collector_paused():
                while perf_counter() < pause_at:
                    next(work)
        except StopIteration as end:
            result: T = end.value
            return result
        await breathe()


class Conductor:
    """Changes take turns, and a long move of the clock is one turn. Queries wait for none."""

    def __init__(self, world: World, keeper: Keeper, limits: Limits, metrics: Metrics) -> None:
        self._world = world
        self._engine = world._engine
        self._keeper = keeper
        self._limits = limits
        self._metrics = metrics
        self._move_ended = anyio.Event()
        self.is_open = True
        self.stalled: str | None = None
        """Why the service's clock cannot move, while it cannot."""

    async def turn(self) -> None:
        """Returns when the world may be changed, which holds until the caller next awaits."""
        while self._keeper.mid_move:
            await self._move_ended.wait()
        if not (self.is_open and self._keeper.is_open):
            raise RpcError(Code.UNAVAILABLE, "the service is stopping.")
        come_to_rest(self._engine)

    async def approach(self, time: float) -> None:
        """In a turn: runs forward to a time in slices. The caller still has its turn afterwards."""
        engine, keeper, most = self._engine, self._keeper, self._limits.advance_minutes
        if time - engine.now > most:
            problem = f"one call may advance {most:g} minutes, got {time - engine.now:g}."
            raise RpcError(Code.OVER_LIMIT, problem)
        target, timeline = to_ms(time), engine.timeline
        if target <= timeline.now or time > LAST_MINUTE:
            return
        keeper.stage()
        keeper.mid_move, self._move_ended = True, anyio.Event()
        try:
            with anyio.CancelScope(shield=True):
                while True:
                    began = perf_counter()
                    engine.clock.go_forward(target, began + SLICE_SECONDS)
                    self._metrics.step_seconds.observe(perf_counter() - began)
                    if timeline.now >= target and timeline.flight is None:
                        break
                    await breathe()
        finally:
            engine.clock.goal_ms = float(timeline.now)
            keeper.mid_move = False
            self._move_ended.set()

    async def keep_time(self) -> None:
        """Runs the clock at the world's speed, until cancelled."""
        last = stored = perf_counter()
        while True:
            if self._keeper.mid_move:
                await self._move_ended.wait()
                last = perf_counter()
                continue
            began = perf_counter()
            lag, last = self._tick(began - last), began
            self._metrics.clock_lag.set(lag)
            if began - stored >= _COMMIT_SECONDS:
                stored = began
                self._keeper.commit()
            if self.stalled is not None:
                await anyio.sleep(_RETRY_SECONDS)
                last = perf_counter()
            elif lag > 0:
                await breathe()
            else:
                await anyio.sleep(max(0.0, began + _TICK_SECONDS - perf_counter()))

    def _tick(self, seconds: float) -> float:
        """Returns how many real seconds the clock is still behind."""
        world, engine = self._world, self._engine
        if world.speed == 0:
            engine.clock.goal_ms, self.stalled = float(engine.timeline.now), None
            return 0.0
        began = perf_counter()
        try:
            world.tick(seconds)
        except Exception as error:  # A game's listener may raise anything.
            problem = str(error) if isinstance(error, TyrellError) else repr(error)
            if problem != self.stalled:
                log.exception("the clock cannot move", error=problem)
            self.stalled = problem
            return 0.0
        self.stalled = None
        self._metrics.step_seconds.observe(perf_counter() - began)
        owed = engine.clock.goal_ms - engine.timeline.now
        pace = world.minutes_per_second * world.speed * MINUTE_MS
        return owed / pace if owed >= 1 and pace > 0 else 0.0

    async def close(self) -> None:
        """Refuses further changes, and waits for the move in hand."""
        self.is_open = False
        while self._keeper.mid_move:
            await self._move_ended.wait()
