"""Advances a world, with a progress bar if someone is watching."""

import sys
from time import perf_counter

from tyrell_actors import DAY, HOUR, World

_MOST_STEPS = 1000


def advance_timed(world: World, minutes: float) -> float:
    """Returns the real seconds spent advancing, without those spent drawing."""
    if not sys.stderr.isatty():
        return _timed_advance_to(world, world.now + minutes)

    from rich.console import Console  # noqa: PLC0415 - slow to import
    from rich.progress import Progress  # noqa: PLC0415

    start, end, seconds = world.now, world.now + minutes, 0.0
    step = max(HOUR, minutes // _MOST_STEPS)
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        bar = progress.add_task("", total=minutes)
        target = start
        while target < end:
            progress.update(bar, completed=target - start, description=f"Day {int(target // DAY)}")
            target = min(end, target + step)
            seconds += _timed_advance_to(world, target)
    return seconds


def _timed_advance_to(world: World, time: float) -> float:
    began = perf_counter()
    world.advance_to(time)
    return perf_counter() - began
