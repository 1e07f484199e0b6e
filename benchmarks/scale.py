"""100,000 people, awkward shapes, balance, and a cost model that projects to a million.

Times are processor time unless they say otherwise. The exit status is 1 if a target is missed.
"""

import json
import random
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from time import process_time

import psutil
from cost_model import COEFFICIENTS, fit, measure, predict
from harness import argument_parser, city_data, medians, print_figure, print_machine
from shapes import SHAPES, Data, tiny_regions

import tyrell_actors as tyrell
from tyrell_actors import DAY


def live(file: Path, days: float) -> tuple[float, int, float]:
    """Seconds to load, bytes held at the end with history, and seconds to run."""
    before, began = psutil.Process().memory_info().rss, process_time()
    with tyrell.from_file(file) as world:
        loaded = process_time()
        world.advance(days * DAY)
        return loaded - began, psutil.Process().memory_info().rss - before, process_time() - loaded


def live_alone(people: int, days: float) -> tuple[float, float, float]:
    """In a fresh process: seconds to load, KB a person, and µs a person-day."""
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn")) as pool,
    ):
        file = Path(folder, "city.json")
        file.write_text(json.dumps(city_data(people)), encoding="utf-8")
        loading, memory, running = pool.submit(live, file, days).result()
    return loading, memory / people / 1000, running / people / days * 1e6


def size(scale: float, day: float) -> bool:
    small, large = round(10_000 * scale), round(100_000 * scale)
    *_, small_pace = live_alone(small, 2 * day)
    loading, memory, pace = live_alone(large, 2 * day)
    print_figure(f"{small:,} people", small_pace, "µs a person-day")
    print_figure(f"{large:,} people", pace, "µs a person-day")
    return all(
        [
            print_figure("  against the smaller city", pace / small_pace, "times", at_most=1.5),
            print_figure("  loading from a file", loading, "s", at_most=10),
            print_figure("  memory, history included", memory, "KB a person", at_most=8),
        ]
    )


def cost_per_event(data: Data, days: float) -> float:
    with tyrell.from_dict(data) as world:
        world.prepare()
        began = process_time()
        world.advance(days * DAY)
        seconds = process_time() - began
        return seconds / sum(r.events_handled for r in world._engine.shard.regions.values())


def shapes(scale: float, day: float) -> bool:
    met = []
    for label, (bend, full_size) in SHAPES.items():
        people = max(20, round(full_size * scale))
        costs = [partial(cost_per_event, make(people), day) for make in (bend, city_data)]
        bent, plain = medians(3 if scale == 1 else 1, *costs)
        met.append(print_figure(label, bent / plain, "times the city", at_most=2))
    return all(met)


def balance(scale: float, day: float) -> bool:
    """The city as it is, and with its districts declared in no order, which parts neighbours."""
    people = max(200, round(20_000 * scale))
    tidy, jumbled = city_data(people), city_data(people)
    random.Random("jumble").shuffle(jumbled["places"])
    alone = measure(tidy, 0, 2 * day, warm_up=day)
    runs = {
        "Two workers": measure(tidy, 2, 2 * day, warm_up=day),
        "  jumbled, on its first morning": measure(jumbled, 2, day / 8),
        "  jumbled, after four days": measure(jumbled, 2, 2 * day, warm_up=4 * day),
    }
    for label, run in runs.items():
        crossings = 100 * run.work.crossings / run.work.decisions
        print_figure(label, crossings, "crossings per 100 decisions")
    shared, _, settled = runs.values()
    print_figure("Jumbled after four days / one process", alone.seconds / settled.seconds, "times")
    print_figure("Two workers / one process", alone.seconds / shared.seconds, "times")
    gain = alone.real_seconds / shared.real_seconds
    return print_figure("  in real time", gain, "times", at_least=1.7)


def model(scale: float, day: float) -> bool:
    def run(people, workers, window, shape=city_data):
        data = shape(max(200, round(people * scale))) | {"config": {"window": window}}
        return measure(data, workers, day)

    runs = [
        run(10_000, 0, 15),
        run(10_000, 0, 1, tiny_regions),
        run(20_000, 0, 1),
        run(10_000, 2, 0.25),
        run(20_000, 2, 1),
        run(20_000, 2, 15, tiny_regions),
        run(20_000, 8, 15),
        run(40_000, 4, 15),
    ]
    fitted = fit(runs)
    for label, seconds in zip(COEFFICIENTS, fitted, strict=True):
        print_figure(f"Cost of {label}", seconds * 1e6, "µs")
    worst = max(abs(predict(fitted, known.work) / known.seconds - 1) for known in runs)
    print_figure("Worst error in the runs fitted", worst * 100, "%")
    unseen = run(50_000, 2, 5)
    predicted = predict(fitted, unseen.work)
    print_figure(f"Not fitted: {unseen.work.people:,} people, predicted", predicted, "s a game day")
    print_figure("  measured", unseen.seconds, "s a game day")
    print_figure("  measured in real time", unseen.real_seconds, "s a game day")
    met = print_figure("  error", abs(predicted / unseen.seconds - 1) * 100, "%", at_most=25)
    for workers in (0, 8, 32):
        for window in (1, 15):
            seconds = predict(fitted, unseen.work.scaled(1_000_000, workers, window))
            print_figure(f"A million, {workers} workers, window {window}", seconds, "s a game day")
    return met


QUICK = (0.005, 0.08)
"""The shares of the people and of each day that `--quick` runs."""
PARTS = {part.__name__: part for part in (size, shapes, balance, model)}


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", choices=PARTS, help="run one part")
    args = parser.parse_args()
    print_machine()
    met = []
    for name in [args.only] if args.only else PARTS:
        print()
        met.append(PARTS[name](*(QUICK if args.quick else (1, 1))))
    return 0 if all(met) or args.quick else 1


if __name__ == "__main__":
    sys.exit(main())
