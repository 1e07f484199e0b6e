"""What Cityspeak's queries return and its listeners hear."""

from typing import ClassVar

from tyrell_actors.events import Event
from tyrell_actors.views import View


class Said(View, frozen=True):
    """A line, as chosen for a speaker."""

    who: str
    key: str
    text: str | None
    to: str | None
    topic: str | None
    reply: str | None


class BarkLine(Said, frozen=True):
    after: float
    """Real seconds from the start of the exchange."""


class Answered(View, frozen=True):
    """A social act that was put to someone."""

    time: float
    act: str
    origin: str
    to: str
    ok: bool


class Say(Event, frozen=True):
    """Someone said a line."""

    who: str
    key: str
    text: str | None
    to: str | None
    topic: str | None
    reply: str | None


class Bark(Event, frozen=True):
    """Two people made small talk, and at least one of them has a body."""

    needs_body: ClassVar[tuple[str, ...]] = ("a", "b")

    a: str
    b: str
    lines: list[BarkLine]


class Social(Event, frozen=True):
    """Someone accepted or refused a social act."""

    act: str
    origin: str
    to: str
    ok: bool
