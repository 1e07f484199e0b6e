# Compiled by mypyc.
"""Gaff's record in a region, and its timers. All but the mood's timer is in "world"."""

from typing import Any, Final

from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.gaff.definitions import NAME
from tyrell_regions.time import HOUR_MS, to_minutes

STEP: Final = "step"
"""The timer of the director's hourly step."""
SURVEY: Final = "survey"
"""The timer of a region's report on its mood."""


def peek(world: RegionWorld, field: str) -> Any:
    """A field of the record, which may be an empty stand-in. It changes nothing."""
    return world.parts.get(NAME, {}).get(field, {})


def record_of(world: RegionWorld) -> dict[str, Any]:
    """The record, to write to."""
    record: dict[str, Any] = world.parts.setdefault(NAME, {})
    return record


def hour_after(time_ms: int) -> int:
    return (time_ms // HOUR_MS + 1) * HOUR_MS


def arm(world: RegionWorld, timer: str, due_ms: int) -> None:
    """Sets a timer unless it is set already. Its handler takes it out of the record."""
    if record_of(world).get(timer, -1) < world.now_ms:
        record_of(world)[timer] = due_ms
        world.after(to_minutes(due_ms - world.now_ms), NAME, timer)
