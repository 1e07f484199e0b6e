"""What Wormtongue's queries return and its listeners hear."""

from typing import Any

from tyrell_actors.events import Event
from tyrell_actors.views import View


class Report(View, frozen=True):
    """A crime that was reported."""

    time: float
    witness: str
    actor: str
    kind: str
    what: Any
    to: str | None
    """The authority, if there is one."""
    heat: float
    """The actor's heat afterwards."""


class Secret(View, frozen=True):
    """A belief that those who hold it keep to themselves, unless out of spite."""

    id: str
    about: str
    key: str
    value: Any
    known_by: tuple[str, ...]
    """In the order they learnt it. The list stops growing once it is exposed."""
    exposed: bool


class Witnessed(Event, frozen=True):
    """Someone saw something happen."""

    id: str
    actor: str
    """"someone" unless recognised."""
    kind: str
    recognized: bool


class Reported(Event, frozen=True):
    """A crime was reported."""

    witness: str
    actor: str
    kind: str
    what: Any
    to: str | None
    heat: float
    """The actor's heat afterwards."""


class Silenced(Event, frozen=True):
    """A witness answered a bribe or a threat."""

    witness: str
    actor: str
    how: str
    ok: bool


class Told(Event, frozen=True):
    """Someone passed on a belief."""

    teller: str
    to: str
    key: str
    value: Any
    lie: bool


class Exposed(Event, frozen=True):
    """Enough people know a secret that it is one no longer."""

    about: str
    key: str
