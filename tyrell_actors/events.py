"""What listeners hear. Each event is declared once, as a record of its payload."""

from typing import Any

from tyrell_actors.views import Body, View


class Event(View, frozen=True):
    event: str
    """The name it was listened for by."""
    time: float
    """When it happened, which may be before the stop at which it is heard."""


class Arrive(Event, frozen=True):
    """Someone reached a place."""

    id: str
    place: str


class Failed(Event, frozen=True):
    """Someone could not do what they set out to."""

    id: str
    why: str


class Decided(Event, frozen=True):
    """Someone weighed their options."""

    who: str
    picked: str | None
    place: str | None


class Back(Event, frozen=True):
    """Someone returned from being away."""

    id: str
    summary: str


class Gone(Event, frozen=True):
    """Someone left for good."""

    id: str
    why: str


class Disembody(Event, frozen=True):
    """Someone is no longer near."""

    id: str


class Timer(Event, frozen=True):
    """A timer set with `at` is due. It is also heard as `timer:<name>`."""

    name: str
    data: Any


class Day(Event, frozen=True):
    """Midnight."""

    day: int


class Logged(Event, frozen=True):
    """An entry was added to the log."""

    kind: str
    who: str | None
    data: dict[str, Any]


class Seek(Event, frozen=True):
    """The world went back in time, or was loaded."""

    origin: float
    to: float


class Branch(Event, frozen=True):
    """An input in the past replaced the recorded future."""

    dropped: int
    """How many recorded inputs were lost."""


class HistoryStart(Event, frozen=True):
    """Playing backward reached the start of history, and the speed is now 0."""


CORE_EVENTS: dict[str, type[View]] = {
    "embody": Body,
    "step": Body,
    "disembody": Disembody,
    "arrive": Arrive,
    "failed": Failed,
    "decided": Decided,
    "back": Back,
    "gone": Gone,
    "timer": Timer,
    "day": Day,
    "log": Logged,
    "seek": Seek,
    "branch": Branch,
    "esper:start": HistoryStart,
}
