"""What Growth's queries return and its listeners hear."""

from tyrell_actors.events import Event
from tyrell_actors.views import View


class Wish(View, frozen=True):
    id: str
    label: str
    dream: bool
    until: float | None
    """When it fades; None for a dream."""
    progress: float | None
    """From 0 to 1, if it is measured."""


class WishNews(Event, frozen=True):
    """Someone made a wish, had one granted or let one fade."""

    id: str
    wish: str
    label: str
    dream: bool
