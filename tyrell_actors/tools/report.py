"""A run as one HTML page: needs, mood, how time is spent and how full places are."""

import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from tyrell_actors.api.explain import clock_time
from tyrell_actors.definitions.types import DAY
from tyrell_actors.tools.census import Glimpse, active
from tyrell_actors.tools.tally import Tally, hour_of
from tyrell_actors.world import World

MOST_POINTS = 400
"""In one line of a plot. A longer run's samples are averaged in groups."""
ACTIVITIES_SHOWN = 11
PLACES_SHOWN = 24

# Real actions are ("action", id), so that no id can be taken for one of these.
_WALKING, _WAITING, _OTHER = ("state", "walking"), ("state", "waiting"), ("state", "all the rest")


class Spread(NamedTuple):
    """One level across everyone, at one time."""

    time: float
    mean: float
    low: float
    """The tenth percentile."""
    high: float
    """The ninetieth."""


class Plot(NamedTuple):
    title: str
    mean: float
    points: list[Spread]
    mark: float | None = None
    """A level to rule a line at."""


class Activity(NamedTuple):
    title: str
    share: float
    by_hour: list[float]


class PlaceRow(NamedTuple):
    title: str
    slots: int
    by_hour: list[float | None]
    """The mean headcount; None for an hour that was never sampled."""
    peak: float


class ReportPage:
    """Call `sample` as the world advances, then `html`."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._start = world.now
        self._tally = Tally()
        self._needs: dict[str, list[Spread]] = {}
        self._moods: list[Spread] = []
        self._activities: list[Counter[tuple[str, str]]] = [Counter() for _ in range(24)]

    def sample(self, census: list[Glimpse] | None = None) -> None:
        """Takes a census, unless it is given one of this moment."""
        now = self._world.now
        people = active(self._world.palantir.census() if census is None else census)
        self._tally.add(now, people)
        for need in people[0].needs if people else ():
            self._needs.setdefault(need, []).append(_spread(now, [p.needs[need] for p in people]))
        if moods := [person.mood for person in people if person.mood is not None]:
            self._moods.append(_spread(now, moods))
        self._activities[hour_of(now)].update(map(_activity_of, people))

    def html(self, title: str = "A run", story: str = "") -> str:
        """The page. It has no scripts and loads nothing."""
        import jinja2  # noqa: PLC0415 - slow to import

        world = self._world
        templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(Path(__file__).parent),
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
            undefined=jinja2.StrictUndefined,
        )
        places = self._places()
        return templates.get_template("report.html").render(
            title=title,
            story=[paragraph for paragraph in story.split("\n\n") if paragraph],
            clock=clock_time,
            start=self._start,
            end=world.now,
            ticks=_ticks(self._start, world.now),
            seed=world.seed,
            hash=world.hash(),
            regions=[region for region in world.regions() if region.people],
            needs=[self._need_plot(id, spreads) for id, spreads in self._needs.items()],
            mood=_plot("Mood", self._moods) if self._moods else None,
            activities=self._time_spent(),
            places=_most_telling(places),
            places_left_out=max(0, len(places) - PLACES_SHOWN),
        )

    def _need_plot(self, id: str, spreads: list[Spread]) -> Plot:
        need = self._world.definitions("need")[id]
        urgent = self._world.tuning()["urgent"] if need.urgent is None else need.urgent
        return _plot(need.label or id, spreads, urgent if urgent <= 1 else None)

    def _time_spent(self) -> list[Activity]:
        whole = sum(self._activities, Counter[tuple[str, str]]())
        ranked = [key for key, _ in whole.most_common()]
        groups = {key: [key] for key in ranked[:ACTIVITIES_SHOWN]}
        if ranked[ACTIVITIES_SHOWN:]:
            groups[_OTHER] = ranked[ACTIVITIES_SHOWN:]
        actions = self._world.definitions("action")

        def share(counts: Counter[tuple[str, str]], keys: list[tuple[str, str]]) -> float:
            return sum(counts[key] for key in keys) / (counts.total() or 1)

        return [
            Activity(
                (kind == "action" and getattr(actions.get(name), "label", None)) or name,
                share(whole, keys),
                [share(hour, keys) for hour in self._activities],
            )
            for (kind, name), keys in groups.items()
        ]

    def _places(self) -> list[PlaceRow]:
        """The busiest first."""
        definitions, sampled = self._world.definitions("place"), self._tally.samples_by_hour
        rows = [
            PlaceRow(
                definitions[id].name or id,
                sum(slot.count for slot in definitions[id].slots.values()),
                [heads if sampled[hour] else None for hour, heads in enumerate(by_hour)],
                max(by_hour),
            )
            for id, by_hour in self._tally.places().items()
            if id in definitions
        ]
        return sorted(rows, key=lambda row: -row.peak)


def _most_telling(busiest_first: list[PlaceRow]) -> list[PlaceRow]:
    """Half are kept for places with slots, which can fill up however few they hold."""
    indexes = range(len(busiest_first))
    with_slots = [index for index in indexes if busiest_first[index].slots][: PLACES_SHOWN // 2]
    shown = list(dict.fromkeys([*with_slots, *indexes]))[:PLACES_SHOWN]
    return [busiest_first[index] for index in sorted(shown)]


def _activity_of(person: Glimpse) -> tuple[str, str]:
    if person.doing == "action" and person.action is not None:
        return "action", person.action
    return _WALKING if person.doing == "walk" else _WAITING


def _spread(time: float, levels: list[float]) -> Spread:
    levels.sort()
    tenth = len(levels) // 10
    return Spread(time, fmean(levels), levels[tenth], levels[-1 - tenth])


def _plot(title: str, spreads: Sequence[Spread], mark: float | None = None) -> Plot:
    size = math.ceil(len(spreads) / MOST_POINTS)
    groups = (spreads[first : first + size] for first in range(0, len(spreads), size))
    points = [Spread(*map(fmean, zip(*group, strict=True))) for group in groups]
    return Plot(title, fmean(spread.mean for spread in spreads), points, mark)


def _ticks(start: float, end: float) -> list[tuple[int, str]]:
    """A few round times, each with its label."""
    span = end - start
    step = next(
        (s for s in (60, 180, 360, 720) if span <= 4 * s), DAY * math.ceil(span / (5 * DAY))
    )
    times = range(math.ceil(start / step) * step, int(end) + 1, step)
    return [(time, clock_time(time) if time % DAY else f"day {time // DAY}") for time in times]
