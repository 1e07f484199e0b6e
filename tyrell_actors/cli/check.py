"""Run the behaviour checks on a world."""

import argparse
import json
from pathlib import Path
from typing import Any

import msgspec

from tyrell_actors import DAY, World
from tyrell_actors.api.explain import clock_time
from tyrell_actors.cli import CHECK_FAILED, DONE, UsageError
from tyrell_actors.cli._options import (
    add_days,
    add_every,
    add_json,
    add_world,
    check_destination,
    number_between,
    print_json,
)
from tyrell_actors.cli._terminal import say
from tyrell_actors.cli._worlds import world_builder
from tyrell_actors.tools import voight_kampff
from tyrell_actors.tools.voight_kampff import CHECKS, Drift, Report

_FAILURES_SHOWN = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_world(parser)
    add_days(parser, default=3)
    add_every(parser)
    parser.add_argument(
        "--checks", type=_names, metavar="A,B", help=f"only some of {', '.join(CHECKS)}"
    )
    parser.add_argument(
        "--vital",
        type=_names,
        default=[],
        metavar="A,B",
        help="needs that count as starving although they are never urgent",
    )
    parser.add_argument("--save", type=Path, metavar="F", help="keep the report, as a baseline")
    parser.add_argument("--baseline", type=Path, metavar="F", help="fail on drift from this report")
    parser.add_argument(
        "--tolerance",
        type=number_between(float, 0, 1),
        default=voight_kampff.TOLERANCE,
        metavar="X",
        help="the most that an action's share or the mood may drift (default: %(default)s)",
    )
    add_json(parser)


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def main(args: argparse.Namespace) -> int:
    if args.save is not None:
        check_destination("--save", args.save)
    baseline = None if args.baseline is None else _read_baseline(args.baseline)
    builder = world_builder(args)

    def build(seed: str, **settings: Any) -> World:
        return builder(seed=seed, **settings)

    seed = voight_kampff.DEFAULT_SEED if args.seed is None else args.seed
    report = voight_kampff.run(build, args.days, seed, args.every, args.checks, args.vital)
    drift = [] if baseline is None else voight_kampff.compare(report, baseline, args.tolerance)
    if args.save is not None:
        args.save.write_text(json.dumps(report.to_dict(), indent=1) + "\n", encoding="utf-8")
    passed = report.passed and not drift
    if args.json:
        print_json(report.to_dict() | {"passed": passed, "drift": msgspec.to_builtins(drift)})
    else:
        lines = _verdicts(report) + ([] if baseline is None else _drifts(drift, args.tolerance))
        outcome = f"{'Passed' if passed else 'Failed'} (--days {report.days:g} --seed {seed!r})."
        say("\n".join([*lines, "", outcome, f"Hash: {report.hash}"]))
    return DONE if passed else CHECK_FAILED


def _read_baseline(path: Path) -> Any:
    """Finds a bad baseline before a long run, and not after it."""
    try:
        baseline = msgspec.json.decode(path.read_bytes())
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise UsageError(f"--baseline {path}: {error}.") from None
    voight_kampff.figures_of(baseline, f"--baseline {path}")
    return baseline


def _verdicts(report: Report) -> list[str]:
    lines = []
    for check in report.checks:
        failures = [failure for failure in report.failures if failure.check == check]
        lines.append(f"{'FAIL' if failures else 'pass'}  {check}")
        for failure in failures[:_FAILURES_SHOWN]:
            who = "" if failure.who is None else f"{failure.who}: "
            moment = f"day {int(failure.time // DAY)} {clock_time(failure.time)}"
            lines.append(f"        {moment}  {who}{failure.text}")
        if more := len(failures[_FAILURES_SHOWN:]):
            lines.append(f"        and {more} more; --json lists them")
    return lines + [f"skip  {check}: {why}" for check, why in report.skipped.items()]


def _drifts(drift: list[Drift], tolerance: float) -> list[str]:
    moved = [f"        {d.what} went from {d.baseline:.3f} to {d.now:.3f}" for d in drift]
    return [f"{'FAIL' if drift else 'pass'}  baseline, within {tolerance:g}", *moved]
