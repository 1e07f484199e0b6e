"""What the queries of `world.allegiances` return and its listeners hear."""

from typing import Any

from tyrell_actors.events import Event
from tyrell_actors.views import View


class AllegianceView(View, frozen=True):
    id: str
    label: str
    seat: str
    government: str | None
    """None until its first census, unless it was declared."""
    ruler: str | None
    governors: dict[str, str]
    """By place."""
    territory: tuple[str, ...]
    """The places that it believes it holds."""
    people: int
    culture: dict[str, float]
    growth: float
    hardship: float
    needs: dict[str, float]
    """For a day."""
    treasury: float
    stores: dict[str, float]
    withheld: tuple[str, ...]
    regard: dict[str, float]
    agreements: tuple[str, ...]
    wars: tuple[str, ...]


class Ruling(View, frozen=True):
    """One decision of an allegiance toward another."""

    time: float
    what: str


class AllegianceDecided(Event, frozen=True):
    """A council decided or learnt something."""

    id: str
    what: str
    """The kind of the log entry, such as "declared-war"."""
    other: str | None
    details: dict[str, Any]
