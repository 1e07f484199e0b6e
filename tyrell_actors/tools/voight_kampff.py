"""Behaviour checks: run a world for some days and see that its people live sensibly."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import fmean
from time import perf_counter
from typing import Annotated, Any

import msgspec

from tyrell_actors.api.commands import checked
from tyrell_actors.definitions.schema import Between, show
from tyrell_actors.definitions.types import DAY, Amount, Function, Minutes
from tyrell_actors.errors import InputError, TyrellError, suggest
from tyrell_actors.tools.checks import Check, sampled_checks
from tyrell_actors.tools.monitor import Failure, Monitor, read_check
from tyrell_actors.tools.reruns import RERUNS, Trial
from tyrell_actors.tools.tally import DailyMood, Tally, sample_times
from tyrell_actors.views import View
from tyrell_actors.world import World
from tyrell_regions.time import LAST_MINUTE

__all__ = ["CHECKS", "Check", "Drift", "Failure", "Monitor", "Report", "compare", "run"]

CHECKS = (*sampled_checks(), *RERUNS)
"""The names of the built-in checks."""
DEFAULT_SEED = "voight-kampff"
TOLERANCE = 0.05


class Statistics(View, frozen=True):
    actions: dict[str, float]
    """Each action's share of all starts."""
    mood: list[DailyMood]
    """Empty unless a module gives people a mood."""
    places: dict[str, list[float]]
    """The mean headcount in each hour of the day."""
    needs: dict[str, float]
    """The highest level seen."""
    decisions: int
    ms: int
    """Real time that the sampled run took."""


class Report(View, frozen=True):
    seed: str
    days: float
    checks: list[str]
    """Those that ran."""
    skipped: dict[str, str]
    """The others that were asked for, each with the reason."""
    passed: bool
    failures: list[Failure]
    hash: str
    stats: Statistics

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON, to keep as a baseline."""
        plain: dict[str, Any] = msgspec.to_builtins(self)
        return plain


class Drift(View, frozen=True):
    what: str
    """ "action:<id>" or "mood"."""
    baseline: float
    now: float


def run(
    build: Callable[..., World],
    days: float = 3,
    seed: str | int = DEFAULT_SEED,
    every: float = 30,
    checks: Iterable[object] | None = None,
    vital: Sequence[str] = (),
) -> Report:
    """Runs `build(seed)` for some days, and samples its people every `every` minutes.

    `checks` are names from `CHECKS`, by default all, and the game's own `Check`s. `vital` names
    needs that must not stay at their worst although they are never urgent.
    """
    call = "voight_kampff.run"
    checked(call, "build", Function, build)
    days = checked(call, "days", Annotated[float, Between(0, LAST_MINUTE // DAY)], days)
    every = checked(call, "every", Annotated[Minutes, Between(0.5)], every)
    seed = checked(call, "seed", str, str(seed) if type(seed) is int else seed)
    chosen = _chosen(checks)
    world = build(seed)
    if not isinstance(world, World):
        raise InputError(f"{call}: build must return a World, got {show(world)}.")
    with world:
        world.prepare()
        first_day = world.now // DAY
        with Monitor(world, [c for c in chosen if c not in tuple(RERUNS)], vital) as monitor:
            stats = _sample(monitor, days * DAY, every)
        trial = Trial(build, seed, world, world.now, world.hash())
        skipped = dict(monitor.skipped)
        if "everyone-sleeps" in chosen and world.now // DAY < first_day + 2:
            skipped.setdefault("everyone-sleeps", "the run ends before its second day does")
        for name, rerun in RERUNS.items():
            fail = monitor.failing(name)
            try:
                if name in chosen and (reason := rerun(trial, fail)):
                    skipped[name] = reason
            except TyrellError as error:
                fail(str(error))
    names = [check if isinstance(check, str) else check.name for check in chosen]
    ran, failures = [name for name in names if name not in skipped], monitor.failures
    return Report(seed, days, ran, skipped, not failures, failures, trial.hash, stats)


def _chosen(checks: Iterable[object] | None) -> list[str | Check]:
    if isinstance(checks, (str, Mapping)) or not isinstance(checks, Iterable | None):
        checks = [checks]
    chosen: list[str | Check] = []
    for check in CHECKS if checks is None else checks:
        if isinstance(check, str) and check not in CHECKS:
            raise InputError(f"checks: there is no check {check!r}.{suggest(check, CHECKS)}")
        if check not in chosen:
            chosen.append(check if isinstance(check, str) else read_check(check, {}))
    return chosen


def _sample(monitor: Monitor, minutes: float, every: float) -> Statistics:
    world, tally, began = monitor.world, Tally(), perf_counter()
    before = world.stats()
    for time in sample_times(world.now, minutes, every):
        world.advance_to(time)
        tally.add(time, monitor.sample())
    after = world.stats()
    starts = Counter(after.starts) - Counter(before.starts)
    return Statistics(
        {action: round(count / starts.total(), 4) for action, count in starts.items()},
        tally.moods(),
        tally.places(),
        {need: round(level, 4) for need, level in tally.highest_needs.items()},
        after.decisions - before.decisions,
        round((perf_counter() - began) * 1000),
    )


class _Mood(View, frozen=True):
    mean: float


class _Compared(View, frozen=True):
    actions: dict[str, float]
    mood: list[_Mood] = []


class _Baseline(View, frozen=True):
    """The part of a report that `compare` reads."""

    stats: _Compared


def compare(
    report: Report | Mapping[str, Any],
    baseline: Report | Mapping[str, Any],
    tolerance: float = TOLERANCE,
) -> list[Drift]:
    """Each action's share, and the mean daily mood, that has moved by more than `tolerance`."""
    tolerance = checked("voight_kampff.compare", "tolerance", Amount, tolerance)
    now, then = figures_of(report, "report"), figures_of(baseline, "baseline")
    names = sorted(now.keys() | then.keys())
    if "mood" not in now.keys() & then.keys():
        names = [name for name in names if name != "mood"]
    drifts = [Drift(name, then.get(name, 0.0), now.get(name, 0.0)) for name in names]
    return [drift for drift in drifts if round(abs(drift.now - drift.baseline), 9) > tolerance]


def figures_of(report: object, label: str) -> dict[str, float]:
    """What `compare` compares, by name."""
    try:
        stats = msgspec.convert(report, _Baseline, from_attributes=True).stats
    except msgspec.ValidationError as error:
        raise InputError(f"{label} is not a report of the behaviour checks: {error}.") from None
    figures = {f"action:{id}": share for id, share in stats.actions.items()}
    if stats.mood:
        figures["mood"] = round(fmean(day.mean for day in stats.mood), 4)
    return figures
