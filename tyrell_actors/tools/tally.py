"""Running sums over a run's samples."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator

from tyrell_actors.definitions.types import DAY, HOUR
from tyrell_actors.tools.census import Glimpse, active, headcounts
from tyrell_actors.views import View


class DailyMood(View, frozen=True):
    day: int
    mean: float
    sd: float
    """Of the population: everyone, at every sample of that day."""


def sample_times(start: float, minutes: float, every: float) -> Iterator[float]:
    """Every `every` minutes after `start`, and at the end."""
    for index in range(1, math.ceil(minutes / every - 1e-9)):
        yield start + index * every
    if minutes > 0:
        yield start + minutes


def hour_of(time: float) -> int:
    return int(time % DAY // HOUR)


class Tally:
    def __init__(self) -> None:
        self.highest_needs: dict[str, float] = {}
        self.samples_by_hour = [0] * 24
        self._heads_by_hour: list[Counter[str]] = [Counter() for _ in range(24)]
        self._moods: dict[int, list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0])
        """By day: how many, their sum and the sum of their squares."""

    def add(self, time: float, everyone: list[Glimpse]) -> None:
        people = active(everyone)
        self.samples_by_hour[hour_of(time)] += 1
        self._heads_by_hour[hour_of(time)].update(headcounts(people))
        for need in people[0].needs if people else ():
            highest = max(person.needs[need] for person in people)
            self.highest_needs[need] = max(highest, self.highest_needs.get(need, 0.0))
        if moods := [person.mood for person in people if person.mood is not None]:
            # Midnight's sample belongs to the day that it ends.
            sums = self._moods[max(0, math.ceil(time / DAY) - 1)]
            sums[0] += len(moods)
            sums[1] += math.fsum(moods)
            sums[2] += math.fsum(mood * mood for mood in moods)

    def moods(self) -> list[DailyMood]:
        return [
            DailyMood(
                day,
                round(total / count, 4),
                round(math.sqrt(max(0.0, squares / count - (total / count) ** 2)), 4),
            )
            for day, (count, total, squares) in self._moods.items()
        ]

    def places(self) -> dict[str, list[float]]:
        """For each place that anyone was seen at: the mean headcount in each hour of the day."""
        hours = list(zip(self._heads_by_hour, self.samples_by_hour, strict=True))
        return {
            place: [round(heads[place] / (samples or 1), 2) for heads, samples in hours]
            for place in sorted(set().union(*self._heads_by_hour))
        }
