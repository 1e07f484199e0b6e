"""What Mentat's queries return and its listeners hear."""

from typing import NamedTuple

from tyrell_actors.events import Event
from tyrell_actors.views import View


class Acquisition(NamedTuple):
    """The cheapest way to get an item."""

    steps: list[str]
    """The actions, in order."""
    cost: float
    """In minutes."""


class PlanView(View, frozen=True):
    task: str
    step: str
    """The step in hand, as a task writes it."""
    ahead: tuple[str, ...]
    """The steps still to come. Tasks and `get:` steps among them are not expanded yet."""
    tries: int
    rank: float
    started: float
    set_aside: bool


class Planned(Event, frozen=True):
    """A plan was completed or given up."""

    id: str
    task: str
    ok: bool
    why: str | None
    """The reason that the last step failed; None on success."""
