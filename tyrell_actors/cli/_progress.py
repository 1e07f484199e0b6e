"""Advances a world, with a progress bar if someone is watching."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from time import perf_counter

from tyrell_actors import DAY, HOUR, World

_MOST_STEPS = 1000

Stop = tuple[float, Callable[[], object]]
"""A time on the way, and what to call there."""


def advance_timed(world: World, minutes: float, stops: Iterable[Stop] = ()) -> float:
    """Returns the real seconds spent advancing, without those spent drawing or at the stops."""
    start, seconds = world.now, 0.0
    with _reaching(world, minutes) as reach:
        for time, call in stops:
            seconds += reach(time)
            call()
        return seconds + reach(start + minutes)


@contextmanager
def _reaching(world: World, minutes: float) -> Iterator[Callable[[float], float]]:
    if not sys.stderr.isatty():
        yield partial(_timed_advance_to, world)
        return

    start, step = world.now, max(HOUR, minutes // _MOST_STEPS)
    with progress_bar(minutes) as show:

        def reach(end: float) -> float:
            target, seconds = world.now, 0.0
            while target < end:
                show(target - start, target // DAY)
                target = min(end, target + step)
                seconds += _timed_advance_to(world, target)
            return seconds

        yield reach


@contextmanager
def progress_bar(total: float) -> Iterator[Callable[[float, float], object]]:
    """Gives `show(done, day)`. It takes no text, which rich would read as markup."""
    from rich.console import Console  # noqa: PLC0415 - slow to import
    from rich.progress import Progress  # noqa: PLC0415

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        bar = progress.add_task("", total=total)
        yield lambda done, day: progress.update(bar, completed=done, description=f"Day {int(day)}")


def _timed_advance_to(world: World, time: float) -> float:
    began = perf_counter()
    world.advance_to(time)
    return perf_counter() - began
