"""What Reverie's queries return and its listeners hear. Times are game minutes."""

from typing import Any

from tyrell_actors.events import Event
from tyrell_actors.views import View


class Feeling(View, frozen=True):
    """One stack of a feeling."""

    id: str
    label: str
    weight: float
    """What this stack weighs, before the `feelings` knob."""
    time: float
    until: float
    emotion: str | None
    cause: str | None


class Memory(View, frozen=True):
    kind: str
    time: float
    importance: float
    strength: float
    """When this copy was made."""
    recalls: int
    about: str | None
    place: str | None
    text: str | None
    core: bool
    who: str
    """Whose it is."""
    serial: int
    """Identifies it among their memories."""


class Shift(View, frozen=True):
    """A change that a core memory made to a trait."""

    trait: str
    by: float
    cause: str
    """The memory's kind."""
    time: float


class Belief(View, frozen=True):
    key: str
    value: Any
    source: str
    """"saw", "told", "assumed" or "knew"."""
    teller: str | None
    time: float
    """When it was last confirmed."""
    strength: float
    hops: int
    """How many tellings it is from whoever saw it."""
    silenced: bool


class Note(View, frozen=True):
    verb: str
    time: float
    what: Any


class PersonFile(View, frozen=True):
    """What someone knows of another's deeds."""

    met: int
    """Meetings since it was opened."""
    first: float
    last: float
    tally: dict[str, int]
    """Deeds by verb."""
    notes: list[Note]
    """The latest deeds, oldest first."""


class Felt(Event, frozen=True):
    """Someone was given a feeling."""

    id: str
    feeling: str
    label: str
    emotion: str | None


class Broke(Event, frozen=True):
    """Someone's mood gave way."""

    id: str
    kind: str
    """The break's id."""
    level: str
    label: str


class Changed(Event, frozen=True):
    """A memory became a core memory."""

    id: str
    memory: str
    """Its kind."""
    shifts: dict[str, float]
