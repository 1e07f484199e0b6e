"""What a soak found and measured."""

from collections.abc import Mapping, Sequence
from statistics import median
from typing import Any

import msgspec

from tyrell_actors.tools.monitor import Failure
from tyrell_actors.views import View

MOST_GROWTH = 1.25
_LEAST_DAYS_JUDGED = 9


class Day(View, frozen=True):
    """The end of one day of the soak, counted from 1."""

    day: int
    people: int
    """Those who are not gone."""
    seconds: float
    """Real time since the soak began."""
    memory_mb: float
    """Resident in this process and the world's workers."""
    workers_mb: float
    """The workers' part of that."""
    state_kb: float
    """The latest comparison's state, compressed."""


class Report(View, frozen=True):
    passed: bool
    failures: list[Failure]
    seed: str
    days: float
    """How far it got."""
    people: int
    """At the start."""
    workers: int
    compiled: bool
    hash: str | None
    """Of the final state. None if the soak was cut short."""
    inputs: int
    """All that were made: accepted, refused and invalid."""
    accepted: int
    refused: int
    invalid: int
    queries: int
    accepted_by_name: dict[str, int]
    unusable: list[str]
    """Inputs and queries that need a kind of thing which the world does not declare."""
    faults: int
    faults_by_kind: dict[str, int]
    restarts: int
    """How many workers were replaced."""
    upsets: dict[str, int]
    """Rewinds, loads, moves and the like."""
    comparisons: int
    seconds: float
    person_days_per_second: float
    inputs_per_second: float
    tick_ms: dict[str, float]
    """Percentiles of the frames played with `tick`, recoveries included."""
    memory: list[Day]
    growth: dict[str, float]
    """Late against early, after memory has had time to settle. Empty for a shorter run."""

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON."""
        plain: dict[str, Any] = msgspec.to_builtins(self)
        return plain


def as_call(name: str, keywords: Mapping[str, Any]) -> str:
    return f"{name}({', '.join(f'{key}={value!a}' for key, value in keywords.items())})"


def percentiles(seconds: Sequence[float]) -> dict[str, float]:
    """In milliseconds."""
    ordered = sorted(seconds)
    shares = {"p50": 0.5, "p90": 0.9, "p99": 0.99, "max": 1.0} if ordered else {}
    return {
        name: round(1000 * ordered[round(share * (len(ordered) - 1))], 3)
        for name, share in shares.items()
    }


def growth_of(days: Sequence[Day]) -> dict[str, float]:
    """The median of the last third of the days over that of the first third."""
    if len(days) < _LEAST_DAYS_JUDGED:
        return {}
    early, late = days[: len(days) // 3], days[-(len(days) // 3) :]
    return {
        name: round(
            median(getattr(day, name) for day in late) / median(getattr(d, name) for d in early), 3
        )
        for name in ("memory_mb", "state_kb")
    }
