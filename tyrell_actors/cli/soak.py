"""Soak a world in random inputs and faults, and compare it with a calm run."""

from __future__ import annotations

import argparse
import logging
import shlex
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tyrell_actors import DAY
from tyrell_actors.api.explain import clock_time
from tyrell_actors.cli import CHECK_FAILED, DONE
from tyrell_actors.cli._options import add_days, add_json, add_world, number_between, print_json
from tyrell_actors.cli._progress import progress_bar
from tyrell_actors.cli._terminal import say
from tyrell_actors.cli._worlds import world_builder
from tyrell_regions.time import LAST_MINUTE

if TYPE_CHECKING:
    from tyrell_actors.tools.soak import Report

_FAILURES_SHOWN = 10
_DAYS_SHOWN = 12
_NOT_OPTIONS = ("world", "json")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_world(parser)
    parser.set_defaults(workers=2)
    add_days(parser, default=2.0)
    total = number_between(int, 0, 10**12)
    parser.add_argument(
        "--inputs", type=total, metavar="N", help="inputs in all (default: 500 a day)"
    )
    parser.add_argument(
        "--faults",
        type=total,
        metavar="N",
        help="workers killed, stopped, slowed or cut off (default: 2 a day, at most 200)",
    )
    parser.add_argument(
        "--every",
        type=number_between(float, 0.01, LAST_MINUTE),
        metavar="MINUTES",
        help="between comparisons with the calm run (default: 180, or more on a long soak)",
    )
    parser.add_argument(
        "--settle-days",
        type=number_between(float, 0, LAST_MINUTE // DAY),
        default=60.0,
        metavar="N",
        help="after which memory must be flat (default: %(default)s)",
    )
    parser.add_argument(
        "--sync-test", action="store_true", help="also live each step twice, and compare"
    )
    parser.add_argument("--skip", metavar="A,B", help="inputs, or whole modules', not to make")
    add_json(parser)


def main(args: argparse.Namespace) -> int:
    from tyrell_actors.tools import soak  # noqa: PLC0415 - slow to import

    with _expecting_deaths(), _progress(args.days) as progress:
        report = soak.run(
            world_builder(args),
            args.days,
            workers=args.workers,
            inputs=args.inputs,
            faults=args.faults,
            every=args.every,
            settle_days=args.settle_days,
            sync_test=args.sync_test,
            skip=args.skip.split(",") if args.skip else (),
            progress=progress,
        )
    command = _command(args, report.seed)
    if args.json:
        print_json(report.to_dict() | {"command": command})
    else:
        ending = f"Passed. Hash: {report.hash}" if report.passed else f"Failed. Again: {command}"
        say("\n".join([*_figures(report), "", *_failures(report), ending]))
    return DONE if report.passed else CHECK_FAILED


def _command(args: argparse.Namespace, seed: str) -> str:
    words = ["tyrell", "soak", args.world]
    for name, value in (vars(args) | {"seed": seed}).items():
        if name not in _NOT_OPTIONS and value is not None and value is not False:
            option = "--" + name.replace("_", "-")
            words.append(option if value is True else f"{option}={value}")
    return shlex.join(words)


@contextmanager
def _expecting_deaths() -> Iterator[None]:
    """The soak counts its own victims, so the engine need not warn of each."""

    def is_news(record: logging.LogRecord) -> bool:
        return "worker lost and replaced" not in record.getMessage()

    logger = logging.getLogger("tyrell")
    logger.addFilter(is_news)
    try:
        yield
    finally:
        logger.removeFilter(is_news)


@contextmanager
def _progress(days: float) -> Iterator[Callable[[float], object]]:
    """A bar on a terminal. Elsewhere, a line every ten days."""
    if not sys.stderr.isatty():
        told = [0]

        def tell(done: float) -> None:
            if done >= told[0] + 10:
                told[0] = int(done)
                say(f"Day {told[0]} of {days:g}", sys.stderr)

        yield tell
        return

    with progress_bar(days) as show:
        yield lambda done: show(done, done)


def _figures(report: Report) -> list[str]:
    def listed(counts: dict[str, int] | dict[str, float]) -> str:
        return ", ".join(f"{name} {count:,g}" for name, count in counts.items()) or "none"

    lines = [
        f"Soaked {report.people:,} people for {report.days:g} days on {report.workers} workers, "
        f"in {report.seconds:,.1f} s.",
        f"Inputs       {report.inputs:,}: {report.accepted:,} accepted, {report.refused:,} "
        f"refused, {report.invalid:,} invalid; and {report.queries:,} queries",
        f"Faults       {listed(report.faults_by_kind)}; {report.restarts} workers replaced",
        f"Upsets       {listed(report.upsets)}",
        f"Compared     {report.comparisons} times with the calm run",
        f"Throughput   {report.person_days_per_second:,g} person-days and "
        f"{report.inputs_per_second:,g} inputs a second",
        f"Tick, ms     {listed(report.tick_ms)}",
    ]
    if report.growth:
        lines.append(f"Growth       {listed(report.growth)}")
    if report.memory:
        lines += ["", f"{'Day':>5}{'People':>9}{'Memory MB':>11}{'In workers':>12}{'State KB':>10}"]
    for day in report.memory[:: -(len(report.memory) // _DAYS_SHOWN + 1)][::-1]:
        lines.append(
            f"{day.day:>5}{day.people:>9,}{day.memory_mb:>11,.0f}{day.workers_mb:>12,.0f}"
            f"{day.state_kb:>10,.0f}"
        )
    return lines


def _failures(report: Report) -> list[str]:
    lines = []
    for failure in report.failures[:_FAILURES_SHOWN]:
        who = "" if failure.who is None else f", {failure.who}"
        moment = f"day {int(failure.time // DAY)} {clock_time(failure.time)}"
        lines += [f"FAIL  {failure.check}, {moment}{who}", textwrap.indent(failure.text, " " * 6)]
    if more := len(report.failures[_FAILURES_SHOWN:]):
        lines.append(f"and {more} more; --json lists them")
    return lines
