"""When to move regions between workers. Placement is not state, so this may read the clock."""

from collections.abc import Iterable, Iterator
from time import perf_counter

from tyrell_regions.meter import Reading
from tyrell_regions.placement import Plan

_LEAST_REST = 0.25
"""Real seconds between two reviews."""
_REST_PER_REGION = 0.002
"""A review takes time in proportion to the regions, and must stay a small part of the run."""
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
        self._ties: dict[str, dict[str, float]] = {}
        self._rested_at = perf_counter() + _LEAST_REST

    def is_due(self) -> bool:
        return perf_counter() >= self._rested_at

    def reviewing(
        self, readings: dict[str, Reading], posts: dict[str, int], workers: int
    ) -> Iterator[None]:
        """Takes in the readings of every region that is on a worker, and sets `moves`."""
        self.moves = {}
        self._rested_at = perf_counter() + max(_LEAST_REST, _REST_PER_REGION * len(readings))
        self._absorb(readings)
        yield
        plan = Plan({id: posts[id] for id in readings}, workers, self._loads, self._ties)
        before = plan.longest()
        if before * (1 - _LEAST_SAVING) <= sum(self._loads.values()) / workers:
            return  # Even a perfect share with no mail would save too little.
        yield from plan.improving()
        moves = {id: worker for id, worker in plan.posts.items() if worker != posts[id]}
        cost = _cost_of_moving([readings[id] for id in moves])
        if before - plan.longest() > max(2 * cost, before * _LEAST_SAVING):
            self.moves = moves
            self._loads, self._ties = {}, {}  # The next move has to earn its own cost.

    def _absorb(self, readings: dict[str, Reading]) -> None:
        memory = max(_LEAST_MEMORY, _MEMORY_PER_MOVE * _cost_of_moving(readings.values()))
        kept = memory / max(memory, sum(self._loads.values()))
        ties = {
            id: {
                other: seconds * kept
                for other, seconds in self._ties.get(id, {}).items()
                if other in readings and seconds > _SECONDS_PER_CROSSING / 2
            }
            for id in readings
        }
        loads = {}
        for id, (seconds, _, senders) in readings.items():
            loads[id] = self._loads.get(id, 0.0) * kept + seconds
            for sender, count in senders.items():
                if sender != id and sender in readings:
                    tie = ties[id].get(sender, 0.0) + count * _SECONDS_PER_CROSSING
                    ties[id][sender] = ties[sender][id] = tie
        self._loads, self._ties = loads, ties


def _cost_of_moving(regions: Iterable[Reading]) -> float:
    return sum(_SECONDS_PER_MOVE + _SECONDS_PER_RESIDENT * residents for _, residents, _ in regions)
