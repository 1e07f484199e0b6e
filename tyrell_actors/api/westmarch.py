"""`world.westmarch`: the log."""

from itertools import chain
from operator import attrgetter

from tyrell_actors.api.commands import Face, query
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.types import Ids, Moment, Subject
from tyrell_actors.views import LogEntry
from tyrell_regions.time import NEVER, to_minutes, to_ms


def find(
    world: RegionWorld,
    kind: Ids = (),
    who: Subject | None = None,
    since: Moment | None = None,
    until: Moment | None = None,
) -> list[LogEntry]:
    """The entries still kept, oldest first. `who` also matches a `target` or `to` in the data."""
    first = -NEVER if since is None else to_ms(since)
    last = NEVER if until is None else to_ms(until)
    return [
        LogEntry(to_minutes(time), entry_kind, subject, data)
        for time, entry_kind, subject, data in world.book.entries()
        if first <= time <= last
        and (not kind or entry_kind in kind)
        and (who is None or who in (subject, data.get("target"), data.get("to")))
    ]


def _oldest_first(answers: list[list[LogEntry]]) -> list[LogEntry]:
    return sorted(chain.from_iterable(answers), key=attrgetter("time"))


class Westmarch(Face):
    """The log. Each region keeps its last `log_size` entries."""

    namespace = "westmarch"

    find = query(find, merge=_oldest_first)
