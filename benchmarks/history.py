"""What history costs: inputs, checkpoints, rewinds, saves, and recovery from a killed worker."""

import logging
import os
import signal
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from timeit import repeat

from harness import argument_parser, city, medians, print_figure, print_machine, timed

from tyrell_actors import DAY, HOUR

FRAME = 1 / 60


def history_cost(people: int, days: float, repeats: int) -> bool:
    """Against a run that takes no checkpoint at all: with Esper off, recovery still takes some."""

    def run(**esper: float) -> float:
        with city(people, esper=esper) as world:
            return timed(world.advance, days * DAY)

    kept, bare = medians(repeats, run, partial(run, every=100 * DAY))
    return print_figure("History's cost in a batch run", (kept / bare - 1) * 100, "%", at_most=15)


def rewind(people: int, pace: float, repeats: int, at_most: float) -> bool:
    """Plays in real time at `pace` game minutes a second, then goes back an hour."""
    with city(people) as world:
        world.advance(DAY)
        world.minutes_per_second = pace
        seconds = []
        for _ in range(repeats):
            until, next_frame = world.now + HOUR + 23, perf_counter()
            while world.now < until:
                world.tick(FRAME)
                next_frame += FRAME
                sleep(max(0.0, next_frame - perf_counter()))
            present = world.now
            seconds.append(timed(world.rewind, HOUR))
            world.seek(present)
    label = f"Rewinding an hour, {people:,} people"
    return print_figure(label, median(seconds) * 1000, "ms", at_most=at_most)


def save_size(days: float, path: Path) -> bool:
    with city(10) as world:
        world.advance(days * DAY)
        world.save_file(path, with_history=True)
    return print_figure(
        "Save of 10 people, with history", path.stat().st_size / 1e6, "MB", at_most=1
    )


def save_and_load(people: int, repeats: int, path: Path) -> bool:
    with city(people) as world, city(people) as other:
        world.advance(DAY)

        def save() -> float:
            world.advance(HOUR)  # So that no region's last snapshot can be used again.
            return timed(world.save_file, path)

        saving, loading = medians(repeats, save, partial(timed, other.load_file, path))
    print_figure(f"Save of {people:,} people", path.stat().st_size / 1e6, "MB")
    return all(
        [
            print_figure("  saving it to a file", saving * 1000, "ms", at_most=150),
            print_figure("  loading it from a file", loading * 1000, "ms", at_most=150),
        ]
    )


def recovery(people: int, days: float, repeats: int) -> bool:
    """The slowest of several kills, each at another distance from the last checkpoint."""
    logging.getLogger("tyrell").setLevel(logging.ERROR)
    with city(people, workers=2) as world:
        seconds = []
        for _ in range(repeats):
            world.advance(days * DAY)
            os.kill(world.regions()[0].pid, getattr(signal, "SIGKILL", signal.SIGTERM))
            seconds.append(timed(world.regions))
    return print_figure(f"Recovery, {people:,} people", max(seconds), "s", at_most=2)


def recording(people: int, calls: int) -> bool:
    """An input from start to finish: checked, applied and journalled."""
    with city(people) as world:
        world.advance(HOUR)
        scope = {"world": world}
        inputs = {"set_need": '("p1", "hunger", 0.3)', "keep": '("gate", "open")'}
        met = []
        for name, arguments in inputs.items():
            seconds = min(repeat(f"world.{name}{arguments}", number=calls, globals=scope))
            met.append(print_figure(f"An input: {name}", seconds / calls * 1e6, "µs", at_most=10))
    return all(met)


def main() -> None:
    quick = argument_parser(__doc__).parse_args().quick
    people, days, repeats, pace = (200, 0.2, 1, 200) if quick else (1500, 7, 5, 10)
    print_machine()
    with TemporaryDirectory() as folder:
        path = Path(folder, "save.json")
        met = [
            recording(people, repeats * 200),
            history_cost(people, days, repeats),
            rewind(people, pace, repeats, at_most=100),
            rewind(10, pace, repeats, at_most=3),
            save_size(days, path),
            save_and_load(people, repeats, path),
            recovery(people, days / 5, repeats),
        ]
    raise SystemExit(0 if quick or all(met) else 1)


if __name__ == "__main__":
    main()
