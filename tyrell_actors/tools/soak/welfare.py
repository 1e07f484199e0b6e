"""The behaviour checks, as a soak applies them."""

import math
from collections.abc import Sequence

from tyrell_actors import DAY
from tyrell_actors.tools.monitor import Failure, Monitor
from tyrell_actors.world import World

_SAMPLE_MINUTES = 60
_SPELL_DAYS = 4
_PERSON_DAYS_WATCHED = 50_000
_HARDSHIPS = ("nobody-starves", "everyone-sleeps", "no-stuck")


class Welfare:
    """Watches a short run throughout, and a long one for a few days at a time.

    Inputs may starve or strand whoever they name, so hardship counts only for bystanders.
    """

    def __init__(
        self, world: World, bystanders: set[str], person_days: float, checks: Sequence[object]
    ) -> None:
        self._world, self._bystanders = world, bystanders
        self._checks = [*_HARDSHIPS, "capacity", *checks]
        self._spells_per_watch = max(1, math.ceil(person_days / _PERSON_DAYS_WATCHED))
        self._start = world.now
        self._samples = 0
        self._monitor: Monitor | None = Monitor(world, self._checks)
        self._failures: list[Failure] = []

    def advance_to(self, time: float) -> None:
        while (due := self._start + (self._samples + 1) * _SAMPLE_MINUTES) <= time:
            self._world.advance_to(due)
            self._samples += 1
            spell = self._samples * _SAMPLE_MINUTES // (_SPELL_DAYS * DAY)
            if spell % self._spells_per_watch:
                self.close()
            elif self._monitor is None:
                self._monitor = Monitor(self._world, self._checks)
            else:
                self._monitor.sample()
                self._collect(self._monitor)
        self._world.advance_to(time)

    def close(self) -> None:
        if self._monitor is not None:
            self._monitor.close()
            self._collect(self._monitor)
            self._monitor = None

    def _collect(self, monitor: Monitor) -> None:
        self._failures += [
            failure
            for failure in monitor.take_failures()
            if failure.check not in _HARDSHIPS
            or failure.who in self._bystanders
            or "nothing in hand" in failure.text  # No input excuses that.
        ]

    def take_failures(self) -> list[Failure]:
        failures, self._failures = self._failures, []
        return failures
