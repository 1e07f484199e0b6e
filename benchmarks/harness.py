"""What the benchmark scripts share: the city, repeated timings, and figures beside targets."""

import argparse
import os
import platform
from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import Any

from make_city import make_city

import tyrell_actors as tyrell


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    """With `--quick` already added."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--quick", action="store_true", help="a tiny run, which shows only that the script works"
    )
    return parser


def city_data(people: int) -> dict[str, Any]:
    """The benchmark city as a world file's data, for a script that adds content to it."""
    return make_city(people, "city")


def city(people: int, **overrides: Any) -> tyrell.World:
    """The benchmark city, ready to advance. Modules are off unless `overrides` names some."""
    world = tyrell.from_dict(city_data(people), **overrides)
    world.prepare()
    return world


def timed(call: Callable[..., object], *args: Any, **keywords: Any) -> float:
    """The real seconds that one call takes."""
    began = perf_counter()
    call(*args, **keywords)
    return perf_counter() - began


def interleaved(repeats: int, *measures: Callable[[], Any]) -> list[list[Any]]:
    """Each measure's results. They take turns, so a slow spell of the machine touches them all."""
    rounds = [[measure() for measure in measures] for _ in range(repeats)]
    return [list(results) for results in zip(*rounds, strict=True)]


def medians(repeats: int, *measures: Callable[[], float]) -> list[float]:
    """The median result of each measure, over interleaved repeats."""
    return [median(results) for results in interleaved(repeats, *measures)]


def print_machine() -> None:
    mode = (
        "compiled" if tyrell.COMPILED else "INTERPRETED (the targets are for the compiled engine)"
    )
    print(
        f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores, {mode}"
    )


def print_figure(
    label: str,
    value: float,
    unit: str = "",
    *,
    at_least: float | None = None,
    at_most: float | None = None,
) -> bool:
    """Prints a figure beside its target, if it has one, and returns whether that is met."""
    met = (at_least is None or value >= at_least) and (at_most is None or value <= at_most)
    limits = {"at least": at_least, "at most": at_most}
    targets = [f"{words} {limit:,g}" for words, limit in limits.items() if limit is not None]
    verdict = f"target {' and '.join(targets)}: {'met' if met else 'MISSED'}" if targets else ""
    number = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    print(f"{label:<44} {number:>10} {unit:<16} {verdict}".rstrip(), flush=True)
    return met
