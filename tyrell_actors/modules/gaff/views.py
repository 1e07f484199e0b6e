"""What Gaff's queries return, its storylets are given and its listeners hear."""

from tyrell_actors.events import Event
from tyrell_actors.views import View


class Firing(View, frozen=True):
    """The `ctx` of a storylet's `fire`."""

    id: str
    subject: str
    place: str | None


class Fired(View, frozen=True):
    """An entry in the history."""

    time: float
    id: str
    place: str | None


class Directed(Event, frozen=True):
    """A storylet fired."""

    id: str
    place: str | None
    label: str
