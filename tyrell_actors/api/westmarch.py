"""`world.westmarch`: the log."""

from tyrell_actors.api import merges
from tyrell_actors.api.commands import Face, checked, query
from tyrell_actors.api.explain import clock_time
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.types import Ids, Moment, Subject
from tyrell_actors.tools.entries import Entries, Entry, concerns, read_entries, read_entry
from tyrell_actors.tools.wording import Wording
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
    found = (
        LogEntry(to_minutes(time), entry_kind, subject, data)
        for time, entry_kind, subject, data in world.book.entries(first, last, kind, who)
    )
    return [entry for entry in found if who is None or concerns(entry, who)]


class Westmarch(Face):
    """The log. Each region keeps its last `log_size` entries."""

    namespace = "westmarch"

    find = query(find, merge=merges.oldest_first)

    def describe(self, entry: Entry) -> str:
        """The words that follow the person's name. An unknown kind gives itself and its data."""
        return Wording(self._engine).describe(read_entry("westmarch.describe", entry))

    def chronicle(self, who: Subject | None = None, since: Entries = None) -> list[str]:
        """`HH:MM words` lines about someone, or everyone, from a time or a list of entries.

        A line about what somebody else did begins with their name.
        """
        who = checked("westmarch.chronicle", "who", Subject | None, who)
        wording, lines = Wording(self._engine), []
        for entry in read_entries(self._engine, "westmarch.chronicle", since):
            if who is None or concerns(entry, who):
                name = "" if entry.who in (who, None) else f"{wording.name(entry.who)} "
                lines.append(f"{clock_time(entry.time)} {name}{wording.describe(entry)}")
        return lines
