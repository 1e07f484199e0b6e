"""Our speed and behaviour beside the SimPy and V8 baselines', on one city file in one run.

It needs SimPy (the `bench` extra) and Node.js. The exit status is 1 if a target is missed.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import mean, median
from typing import Any

from harness import argument_parser, city_data, interleaved, print_figure, print_machine
from other_cities import other_city, with_conditions_and_curves

import tyrell_actors as tyrell

HERE = Path(__file__).resolve().parent
TYRELL = [sys.executable, "-P", "-m", "tyrell_actors", "run", "--json"]
BASELINES = {
    "SimPy": [sys.executable, str(HERE / "simpy_city.py")],
    "V8": ["node", str(HERE / "v8_city.mjs")],
}
SMALL, LARGE = 1500, 20_000
SPEED = "person-days/s"

Report = dict[str, Any]
Entrant = tuple[list[str], dict[str, Any]]
"""A command, and the city that it runs."""


def run(command: list[str], file: Path, days: float) -> Report:
    """Each run has a fresh process, and times only its own advancing."""
    output = subprocess.check_output([*command, str(file), "--days", str(days)])
    return json.loads(output)


def race(entrants: dict[str, Entrant], days: float, repeats: int) -> dict[str, list[Report]]:
    print(f"\n{days:g} days, median of {repeats}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        runs = []
        for command, city in entrants.values():
            file = Path(folder, f"{len(runs)}.json")
            file.write_text(json.dumps(city), encoding="utf-8")
            runs.append(partial(run, command, file, days))
        reports = dict(zip(entrants, interleaved(repeats, *runs), strict=True))
    for name, results in reports.items():
        print_figure(name, speed(results), SPEED)
    return reports


def speed(reports: list[Report]) -> float:
    return median(report["person_days_per_second"] for report in reports)


def against_baselines(people: int, days: float, repeats: int) -> bool:
    city = city_data(people)
    commands = {"Tyrell": TYRELL, **BASELINES}
    reports = race({name: (command, city) for name, command in commands.items()}, days, repeats)
    targets = {"SimPy": 1, "V8": 2 if tyrell.COMPILED else None}
    fast = [ratio(reports, "Tyrell", name, target) for name, target in targets.items()]
    return same_behaviour(reports) and all(fast)


def ratio(reports: dict[str, list[Report]], ours: str, theirs: str, target: float | None) -> bool:
    times = speed(reports[ours]) / speed(reports[theirs])
    return print_figure(f"{ours} / {theirs}", times, "times", at_least=target)


def on_other_cities(people: int, days: float, repeats: int) -> bool:
    """The baselines know no conditions or need curves, so they run the city without them."""
    city = other_city(people)
    entrants = {
        "Other content": (TYRELL, city),
        "With conditions and curves": (TYRELL, with_conditions_and_curves(city)),
        "V8": (BASELINES["V8"], city),
    }
    reports = race(entrants, days, repeats)
    met = [ratio(reports, name, "V8", 2) for name in entrants if name != "V8"]
    return all(met)


def same_behaviour(reports: dict[str, list[Report]]) -> bool:
    starts = {
        name: [run["starts_per_person_day"] for run in runs] for name, runs in reports.items()
    }
    actions = sorted({action for runs in starts.values() for action in runs[0]})
    print(f"\n{'Starts per person-day':<22}", *(f"{name:>8}" for name in starts), "     gap")
    gaps = []
    for action in actions:
        rates = [mean(run.get(action, 0) for run in runs) for runs in starts.values()]
        ours, *theirs = rates
        gaps.append(max(abs(ours / rate - 1) if rate else float(ours > 0) for rate in theirs))
        print(f"{action:<22}", *(f"{rate:8.3f}" for rate in rates), f"{gaps[-1]:8.1%}")
    return print_figure("Widest gap from a baseline", 100 * max(gaps), "%", at_most=10)


def with_two_workers(people: int, days: float, repeats: int) -> bool:
    city = city_data(people)
    entrants = {
        "One process": (TYRELL, city),
        "Two workers": ([*TYRELL, "--workers", "2"], city),
        "V8, small city": (BASELINES["V8"], city_data(min(people, SMALL))),
    }
    reports = race(entrants, days, repeats)
    hashes = {report["hash"] for report in reports["One process"] + reports["Two workers"]}
    met = [
        ratio(reports, "Two workers", "One process", 1.7),
        ratio(reports, "Two workers", "V8, small city", 3),
        print_figure("Different hashes", len(hashes), at_most=1),
    ]
    return all(met)


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--repeats", type=int, default=3, help="default: %(default)s")
    parser.add_argument(
        "--parallel",
        action="store_true",
        help="instead, compare one process with two workers on 20,000 people",
    )
    parser.add_argument(
        "--others", action="store_true", help="instead, run cities that the engine was not tuned on"
    )
    args = parser.parse_args()
    if args.repeats < 1:
        parser.error("--repeats must be at least 1")
    if not (find_spec("simpy") and shutil.which("node")):
        parser.error('the baselines need Node.js on the PATH, and SimPy: pip install ".[bench]"')
    compare, people = on_other_cities if args.others else against_baselines, SMALL
    if args.parallel:
        compare, people = with_two_workers, LARGE
    print_machine()
    met = compare(200, 0.5, 1) if args.quick else compare(people, 7, args.repeats)
    return 0 if met or args.quick else 1


if __name__ == "__main__":
    sys.exit(main())
