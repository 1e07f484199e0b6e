"""When to move regions between workers. Placement is not state, so this may read the clock."""

from collections.abc import Iterable, Iterator
from itertools import chain
from time import perf_counter

from tyrell_regions.meter import Reading
from tyrell_regions.placement import Plan, Ties, neighbours_first, renumbered, share_out

_LEAST_REST = 0.25
"""Real seconds between two reviews."""
_REST_PER_STEP = 0.001
"""More for each step of the last one, so that reviews stay a small part of the run."""
_MOST_PATIENCE = 8
"""Workers wait during a review, so the rest doubles after each that moves nothing, up to this."""
_LEAST_MEMORY = 2.0
_MEMORY_PER_MOVE = 8
"""Readings fade beyond this many seconds of work, or this many times the cost of moving all."""
_SECONDS_PER_CROSSING = 20e-6
"""What an envelope costs each of two workers, beyond what it costs within one."""
_SECONDS_PER_MOVE = 0.001
_SECONDS_PER_RESIDENT = 100e-6
_LEAST_SAVING = 0.05
"""Anything less, as a share of the busiest worker's time, is taken for noise."""


class Balancer:
    """It moves regions once staying has already cost twice what moving would."""

    def __init__(self) -> None:
        self.moves: dict[str, int] = {}
        """The new worker of each region that the latest review would move."""
        self._loads: dict[str, float] = {}
        self._ties: Ties = {}
        self._rested_at = perf_counter() + _LEAST_REST
        self._patience = 1

    def is_due(self) -> bool:
        return perf_counter() >= self._rested_at

    def reviewing(
        self, readings: dict[str, Reading], posts: dict[str, int], workers: int
    ) -> Iterator[None]:
        """Takes in the readings of every region that is on a worker, and sets `moves`."""
        self.moves = {}
        self._rested_at = perf_counter() + _LEAST_REST * self._patience
        present = {id: posts[id] for id in readings}
        for _ in chain(self._absorbing(readings), self._choosing(readings, present, workers)):
            self._rested_at += _REST_PER_STEP * self._patience
            yield
        self._patience = 1 if self.moves else min(2 * self._patience, _MOST_PATIENCE)
        if self.moves:
            self._loads, self._ties = {}, {}  # The next move has to earn its own cost.

    def _absorbing(self, readings: dict[str, Reading]) -> Iterator[None]:
        memory = max(_LEAST_MEMORY, _MEMORY_PER_MOVE * _cost_of_moving(readings.values()))
        kept = memory / max(memory, sum(self._loads.values()))
        loads = {}
        ties: Ties = {id: {} for id in readings}
        for id, (seconds, _, senders) in readings.items():
            loads[id] = self._loads.get(id, 0.0) * kept + seconds
            # Each of two regions adds its own half of their tie.
            mail = [(other, tie * kept / 2) for other, tie in self._ties.get(id, {}).items()]
            mail += [(other, count * _SECONDS_PER_CROSSING) for other, count in senders.items()]
            for other, tie in mail:
                if other != id and other in ties and tie > _SECONDS_PER_CROSSING / 4:
                    ties[id][other] = ties[other][id] = ties[id].get(other, 0.0) + tie
            yield
        self._loads, self._ties = loads, ties

    def _choosing(
        self, readings: dict[str, Reading], present: dict[str, int], workers: int
    ) -> Iterator[None]:
        """Weighs mending the present placement against starting afresh."""
        mended = Plan(present, workers, self._loads, self._ties)
        before, total = mended.longest(), sum(self._loads.values())
        if total == 0 or before * (1 - _LEAST_SAVING) <= total / workers:
            return  # Even a perfect share with no mail would save too little.
        order = list(present)
        # The first sweep ends at an edge of the map, for the second to start at.
        for _ in range(2):
            start, order = order[-1], []
            for id in neighbours_first(self._ties, start):
                order.append(id)
                yield
        microseconds = {id: self._loads[id] * 1e6 for id in order}
        runs = share_out(microseconds, workers)
        fresh = Plan(renumbered(runs, present, workers), workers, self._loads, self._ties)
        best = 0.0
        for plan in (mended, fresh):
            yield from plan.improving()
            moves = {id: worker for id, worker in plan.posts.items() if worker != present[id]}
            saving, cost = before - plan.longest(), _cost_of_moving(readings[id] for id in moves)
            if saving > before * _LEAST_SAVING and saving - 2 * cost > best:
                best, self.moves = saving - 2 * cost, moves


def _cost_of_moving(regions: Iterable[Reading]) -> float:
    return sum(_SECONDS_PER_MOVE + _SECONDS_PER_RESIDENT * residents for _, residents, _ in regions)
