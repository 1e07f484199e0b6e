"""What Cradle's queries return, its callbacks are given and its listeners hear."""

from typing import Any

from tyrell_actors.events import Event
from tyrell_actors.views import View


class Parent(View, frozen=True):
    """A copy of a parent's definition, for `template` and `namer`."""

    id: str
    name: str
    born: float | None
    home: str | None
    place: str | None
    """Where they are, or where their walk began."""
    job: str | None
    traits: dict[str, float]
    values: dict[str, float]
    tags: list[str]
    groups: list[str]
    household: str | None
    data: Any


class Departed(View, frozen=True):
    """Someone who is gone for good."""

    name: str
    born: float | None
    left: float
    why: str


class Paired(Event, frozen=True):
    """Two people became a couple."""

    a: str
    b: str


class Born(Event, frozen=True):
    """A child joined the world."""

    id: str
    parents: list[str]


class Aged(Event, frozen=True):
    """Someone entered another stage of life."""

    id: str
    origin: str
    to: str
