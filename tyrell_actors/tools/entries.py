"""Log entries as the tools take them. A game can log any data under any kind."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any

import msgspec

from tyrell_actors.api.commands import checked
from tyrell_actors.api.engine import Engine
from tyrell_actors.definitions.types import Moment
from tyrell_actors.errors import InputError
from tyrell_actors.events import Logged
from tyrell_actors.views import LogEntry

Entry = LogEntry | Logged | Mapping[str, Any]
"""What `find` returns, what a `log` listener hears, or either as a dict."""
Entries = Iterable[Entry] | float | None
"""Entries, or the time to read the log from, or None for all of the log."""


def read_entry(call: str, entry: Entry) -> LogEntry:
    if isinstance(entry, LogEntry):
        return entry
    try:
        return msgspec.convert(entry, LogEntry, from_attributes=True)
    except msgspec.ValidationError as error:
        raise InputError(f"{call}: an entry has time, kind, who and data. {error}.") from None


def read_entries(engine: Engine, call: str, entries: Entries) -> list[LogEntry]:
    """Oldest first."""
    if isinstance(entries, Iterable) and not isinstance(entries, (str, Mapping)):
        return sorted((read_entry(call, entry) for entry in entries), key=attrgetter("time"))
    return engine.world.westmarch.find(since=checked(call, "since", Moment | None, entries))


def text_in(entry: LogEntry, *keys: str) -> str | None:
    """The first of these fields of its data that holds text."""
    for key in keys:
        value = entry.data.get(key)
        if value and isinstance(value, str):
            return value
    return None


def number_in(entry: LogEntry, key: str) -> float | None:
    value = entry.data.get(key)
    return value if isinstance(value, (int, float)) else None


def concerns(entry: LogEntry, who: str) -> bool:
    """Whether it is about someone, or about something done to them."""
    return who in (entry.who, entry.data.get("target"), entry.data.get("to"))
