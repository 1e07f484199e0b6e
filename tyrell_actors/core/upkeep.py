# Compiled by mypyc.
"""A region's own timed events: the hour and the day, modules' timers and the game's."""

from __future__ import annotations

from bisect import bisect_right
from typing import TYPE_CHECKING, Any

from mypy_extensions import i64

from tyrell_actors.core.clock import UPKEEP
from tyrell_actors.core.person import Person
from tyrell_mailbox.envelope import ROOT_REGION
from tyrell_mailbox.plain import plain
from tyrell_regions.queue import Event
from tyrell_regions.time import DAY_MS, HOUR_MS, NEVER

if TYPE_CHECKING:
    from tyrell_actors.core.region import RegionWorld


def plan_upkeep(world: RegionWorld) -> None:
    """Queues the next hour or midnight, if anything wants it."""
    hooks = world.rules.hooks
    period = HOUR_MS if hooks.hour else DAY_MS
    due = (world.now_ms // period + 1) * period
    if not hooks.hour and not hooks.day and world.id != ROOT_REGION:
        due = NEVER
    if world.upkeep.queued:
        if world.upkeep.time in (due, world.now_ms):
            return
        world.queue.cancel(world.upkeep)
    if due < NEVER:
        world.upkeep = Event(UPKEEP)
        world.schedule(world.upkeep, due)


def run_upkeep(world: RegionWorld) -> None:
    plan_upkeep(world)
    if world.now_ms % DAY_MS == 0:
        day = world.now_ms // DAY_MS
        if world.id == ROOT_REGION:
            world.log("day", None, {"day": day})
            world.emit("day", day=day)
        for hook in world.rules.hooks.day:
            hook(day)
    for hook in world.rules.hooks.hour:
        hook(world.now)


def run_timer(world: RegionWorld, timer: Event) -> None:
    if isinstance(timer.subject, Person):
        timer.subject.timers.remove(timer)
    module = world.rules.module_by_name.get(timer.data[0])
    if module is not None:
        module.timer(timer.data[1])


def set_alarm(world: RegionWorld, time: i64, name: str, data: Any) -> None:
    """Sets one of the game's timers, at which the whole world stops."""
    earliest, window = world.now_ms, world.rules.settings.window_ms
    if not world.in_input:
        # The other regions may already have run to the end of this window.
        earliest = (earliest // window + 1) * window
    time = max(time, earliest)
    world.alarms.insert(bisect_right(world.alarms, time, key=_time_of), [time, name, data])
    world.alarm = world.alarms[0][0]


def _time_of(alarm: list[Any]) -> Any:
    return alarm[0]


def ring_alarms(world: RegionWorld) -> None:
    events = world.rules.audience.events
    due = bisect_right(world.alarms, world.now_ms, key=_time_of)
    for _, name, data in world.alarms[:due]:
        world.log("timer", None, {"name": name})
        if "timer" in events or "timer:" + name in events:
            world.report("timer", {"name": name, "data": plain(data)})
    del world.alarms[:due]
    world.alarm = world.alarms[0][0] if world.alarms else NEVER
