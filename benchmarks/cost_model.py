"""What a game day costs, as four coefficients fitted to runs of the benchmark city."""

import math
from collections.abc import Sequence
from time import perf_counter, process_time
from typing import Any, NamedTuple

import psutil

import tyrell_actors as tyrell
from tyrell_actors import DAY

COEFFICIENTS = ("a decision", "a region, each window", "a worker, each window", "a crossing")
_SWEEPS = 2000


class Work(NamedTuple):
    """What there is to do in one game day."""

    people: int
    workers: int
    window: float
    regions: float
    decisions: float
    crossings: float
    """Envelopes that leave a worker."""

    def amounts(self) -> tuple[float, ...]:
        """How often the day's longest path pays each coefficient."""
        windows, share = DAY / self.window, 1 / max(1, self.workers)
        steps = self.regions * windows
        return self.decisions * share, steps * share, self.workers * windows, self.crossings

    def scaled(self, people: int, workers: int, window: float) -> "Work":
        """The same city at another size. Each worker holds a strip of a square grid."""
        growth = people / self.people
        borders = max(0, workers - 1) / (self.workers - 1) * math.sqrt(growth)
        amounts = self.regions * growth, self.decisions * growth, self.crossings * borders
        return Work(people, workers, window, *amounts)


class Run(NamedTuple):
    work: Work
    seconds: float
    """Processor time a game day, of the caller and the busiest worker: it needs no spare cores."""
    real_seconds: float


def measure(data: dict[str, Any], workers: int, days: float, warm_up: float = 0) -> Run:
    with tyrell.from_dict(data, workers=workers) as world:
        world.prepare()
        world.advance(warm_up * DAY)
        channels = world._engine.cluster.workers
        processes = [psutil.Process(channel.pid) for channel in channels]
        crossings = _count_crossings(channels)
        decided, spent = world.stats().decisions, [sum(p.cpu_times()[:2]) for p in processes]
        began, real_began = process_time(), perf_counter()
        world.advance(days * DAY)
        seconds, real = process_time() - began, perf_counter() - real_began
        busy = [sum(p.cpu_times()[:2]) - before for p, before in zip(processes, spent, strict=True)]
        shape = len(data["people"]), workers, data["config"]["window"], len(world.regions())
        work = Work(*shape, (world.stats().decisions - decided) / days, sum(crossings) / days)
    return Run(work, (seconds + max(busy, default=0)) / days, real / days)


def _count_crossings(channels: Sequence[Any]) -> list[int]:
    """A list that fills with the number of envelopes in each reply."""
    counts: list[int] = []
    for channel in channels:

        def poll(deadline: float, original: Any = channel.poll) -> Any:
            report = original(deadline)
            counts.append(len(report.mail))
            return report

        channel.poll = poll
    return counts


def predict(coefficients: Sequence[float], work: Work) -> float:
    return sum(c * amount for c, amount in zip(coefficients, work.amounts(), strict=True))


def fit(runs: Sequence[Run]) -> list[float]:
    """Least squares on the relative error, by coordinate descent so that none is negative."""
    fitted = [0.0] * len(COEFFICIENTS)
    for _ in range(_SWEEPS):
        for index in range(len(fitted)):
            shares = [run.work.amounts()[index] / run.seconds for run in runs]
            errors = [1 - predict(fitted, run.work) / run.seconds for run in runs]
            pull = sum(share * error for share, error in zip(shares, errors, strict=True))
            fitted[index] = max(0.0, fitted[index] + pull / sum(share**2 for share in shares))
    return fitted
