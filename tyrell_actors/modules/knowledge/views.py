"""What Knowledge's queries return and its listeners hear."""

from typing import Any

from tyrell_actors.events import Event
from tyrell_actors.views import View


class Reaction(View, frozen=True):
    """Steps from 0 to 7. `joy` runs from -8, the saddest, to 8, and is never 0."""

    anger: int
    fear: int
    worry: int
    grief: int
    joy: int


class Held(View, frozen=True):
    """An item as one person holds it."""

    item: str
    kind: str
    subject: str | None
    place: str | None
    time: float
    """When it happened."""
    data: Any
    until: float | None
    """When it leaves short-term memory; None in long-term memory."""
    priority: float
    momentary: float
    reaction: Reaction
    emotion: str | None
    """The named emotion that the reaction amounts to, if it is strong enough."""
    colour: str | None


class Outlook(View, frozen=True):
    """The state of someone's mind."""

    emotions: dict[str, float]
    emotion: str | None
    """The strongest, by name, if it is strong enough."""
    colour: str | None
    personality: dict[str, float]
    type: str
    """Four letters, such as "ENTJ"."""
    tiredness: float
    short_term: int
    long_term: int
    capacity: int


class NamedEmotion(View, frozen=True):
    name: str
    positive: bool
    opposite: str | None
    colour: str


class Learnt(Event, frozen=True):
    """Someone learnt something new to them."""

    id: str
    item: str
    kind: str
    subject: str | None
    place: str | None
    data: Any
    source: str
    teller: str | None


class Said(Event, frozen=True):
    """Someone told another of an item, in a voice that carries to the places `heard_in`."""

    teller: str
    to: str
    item: str
    kind: str
    subject: str | None
    heard_in: list[str]
