"""What speech's inputs and queries return, and its listeners hear."""

from tyrell_actors.events import Event
from tyrell_actors.views import View


class Utterance(View, frozen=True):
    text: str
    """As the mouth delivered it."""
    words: list[str]
    """As they were chosen. An entry of the vocabulary may be a short phrase."""
    thought: str
    """The kind of thought behind it."""
    manner: list[str]
    """Any of: hedging, clipped, slow, emphatic, stammering, whispering, soft, direct."""
    volume: float
    """From 0 to 1; 0.6 is ordinary."""
    pace: float
    """1 is ordinary."""


class LanguageModel(View, frozen=True):
    tokens: int
    capacity: int


class Spoke(Event, frozen=True):
    """Someone with a brain said something."""

    id: str
    to: str | None
    text: str
    manner: list[str]
    volume: float
    pace: float
