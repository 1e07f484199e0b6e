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

HERE = Path(__file__).resolve().parent
TYRELL = [sys.executable, "-P", "-m", "tyrell_actors", "run", "--json"]
BASELINES = {
    "SimPy": [sys.executable, str(HERE / "simpy_city.py")],
    "V8": ["node", str(HERE / "v8_city.mjs")],
}
SPEED = "person-days/s"

Report = dict[str, Any]


def run(command: list[str], file: Path, days: float) -> Report:
    """Each run has a fresh process, and times only its own advancing."""
    output = subprocess.check_output([*command, str(file), "--days", str(days)])
    return json.loads(output)


def race(
    commands: dict[str, list[str]], people: int, days: float, repeats: int
) -> dict[str, list[Report]]:
    print(f"\n{people:,} people, {days:g} days, median of {repeats}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "city.json")
        file.write_text(json.dumps(city_data(people)), encoding="utf-8")
        runs = [partial(run, command, file, days) for command in commands.values()]
        reports = dict(zip(commands, interleaved(repeats, *runs), strict=True))
    for name, results in reports.items():
        print_figure(name, speed(results), SPEED)
    return reports


def speed(reports: list[Report]) -> float:
    return median(report["person_days_per_second"] for report in reports)


def against_baselines(people: int, days: float, repeats: int) -> bool:
    reports = race({"Tyrell": TYRELL, **BASELINES}, people, days, repeats)
    ours = speed(reports["Tyrell"])
    print_figure("Tyrell / SimPy", ours / speed(reports["SimPy"]), "times")
    fast = print_figure("Tyrell / V8", ours / speed(reports["V8"]), "times", at_least=1)
    return same_behaviour(reports) and fast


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
    commands = {"One process": TYRELL, "Two workers": [*TYRELL, "--workers", "2"]}
    alone, shared = race(commands, people, days, repeats).values()
    gain = speed(shared) / speed(alone)
    fast = print_figure("Two workers / one process", gain, "times", at_least=1.6)
    hashes = {report["hash"] for report in (*alone, *shared)}
    return print_figure("Different hashes", len(hashes), at_most=1) and fast


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--repeats", type=int, default=3, help="default: %(default)s")
    parser.add_argument(
        "--parallel",
        action="store_true",
        help="instead, compare one process with two workers on 20,000 people",
    )
    args = parser.parse_args()
    if args.repeats < 1:
        parser.error("--repeats must be at least 1")
    if not args.parallel and not (find_spec("simpy") and shutil.which("node")):
        parser.error('the baselines need Node.js on the PATH, and SimPy: pip install ".[bench]"')
    compare, size = (
        (with_two_workers, (20_000, 2)) if args.parallel else (against_baselines, (1500, 7))
    )
    print_machine()
    met = compare(200, 0.5, 1) if args.quick else compare(*size, args.repeats)
    return 0 if met or args.quick else 1


if __name__ == "__main__":
    sys.exit(main())
