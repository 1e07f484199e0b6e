"""What Fellowship's queries return."""

from tyrell_actors.views import View


class Relation(View, frozen=True):
    """One of a person's ties."""

    id: str
    regard: float
    attraction: float
    met: int
    """How many meetings it has seen."""


class SentimentView(View, frozen=True):
    """A named part of someone's regard."""

    label: str
    by: float
    until: float | None


class Standing(View, frozen=True):
    """A group's view of a subject."""

    fame: float
    infamy: float
    label: str
