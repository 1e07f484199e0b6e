# Compiled by mypyc.
"""What a worker's regions cost to run, and who sends them mail. None of it is state."""

from time import perf_counter, thread_time
from typing import Final, final

Reading = tuple[float, int, dict[str, int]]
"""Of one region: processor seconds, residents, and envelopes received by sender."""

_STEPS_PER_COUNT: Final = 3
"""Mail is counted in one step out of this many."""


@final
class Meter:
    """Processor time is slow to read, so it is read per step and shared out by the wall clock."""

    def __init__(self) -> None:
        self._processor = 0.0
        self._wall: dict[str, float] = {}
        self._mail: dict[str, dict[str, int]] = {}
        self._steps = -1
        self._step_began = 0.0
        self._lap_began = 0.0

    def begin_step(self) -> None:
        self._steps += 1
        self._step_began = thread_time()

    def end_step(self) -> None:
        self._processor += thread_time() - self._step_began

    def begin_lap(self) -> None:
        self._lap_began = perf_counter()

    def end_lap(self, region: str) -> None:
        self._wall[region] = self._wall.get(region, 0.0) + perf_counter() - self._lap_began

    def count(self, sender: str, region: str) -> None:
        if self._steps % _STEPS_PER_COUNT != 0:
            return
        senders = self._mail.get(region)
        if senders is None:
            senders = self._mail[region] = {}
        senders[sender] = senders.get(sender, 0) + _STEPS_PER_COUNT

    def read(self, residents: dict[str, int]) -> dict[str, Reading]:
        """The readings of these regions since the last ones."""
        wall, mail = self._wall, self._mail
        scale = self._processor / (sum(wall.values()) or 1.0)
        self._processor, self._wall, self._mail = 0.0, {}, {}
        return {
            region: (wall.get(region, 0.0) * scale, count, mail.get(region, {}))
            for region, count in residents.items()
        }
