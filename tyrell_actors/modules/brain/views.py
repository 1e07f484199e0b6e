"""What the brain's queries return and its listeners hear."""

from typing import Any

from tyrell_actors.events import Event
from tyrell_actors.views import View


class Percept(View, frozen=True):
    """One thing taken in by one sense."""

    sense: str
    kind: str
    label: str
    sort: str = "object"
    source: str | None = None
    """Who it came from."""
    strength: float = 1.0
    details: Any = None
    """Such as a direction, a position, an expression or a texture."""


class Thought(View, frozen=True):
    kind: str
    """need, confusion, observation, memory, social, idle or drift."""
    topic: str
    """A need, a sort of thing, "feeling", "self", "activity", "greeting" and so on."""
    target: str | None
    """Whom or what it is about, by the name they would use."""
    tone: float
    """From -1 to 1."""
    urgency: float
    text: str
    holds: bool = True
    """False for a denial, as in "i am not hungry"."""


class Acquaintance(View, frozen=True):
    """How well the game's players know someone."""

    hours: float
    stage: str
    tier: int
    """1 in the close circle, 2 outside it, 3 while dormant."""


class BrainState(View, frozen=True):
    """A brain as of its latest step."""

    body: dict[str, float]
    chemicals: dict[str, float]
    needs: dict[str, float]
    valence: float
    arousal: float
    emotion: str
    posture: str
    percepts: list[Percept]
    attention: str | None
    intention: str | None
    """The need that has won."""
    torn: bool
    inhibition: float
    scores: dict[str, float]
    """The Q-network's, at the latest decision."""
    errors: list[float]
    """The largest miss of each predictive level."""
    level: int
    """The highest level that the latest error reached."""
    confidence: float
    thought: Thought | None
    monologue: list[str]


class Character(View, frozen=True):
    """What changes slowly."""

    personality: dict[str, float]
    self_model: dict[str, float]
    habits: dict[str, float]
    risks: dict[str, float]
    threshold: float
    dopamine_sensitivity: float
    exploration: float
    memories: int


class Recollection(View, frozen=True):
    """A record, and below it what the narrator's network makes of it now."""

    time: float
    kind: str
    who: list[str]
    place: str | None
    strength: float
    recalls: int
    summary: str
    valence: float
    arousal: float
    chemicals: dict[str, float]
    needs: dict[str, float]
    clarity: float
    """From 0 to 1: how nearly those chemicals match the ones in the record."""


class Thinks(Event, frozen=True):
    """Someone had a new thought."""

    id: str
    kind: str
    text: str
    urgency: float


class Braked(Event, frozen=True):
    """The emergency brake took over."""

    id: str
    reflex: str
    threat: float


class Retiered(Event, frozen=True):
    """Someone moved to another stage or tier."""

    id: str
    stage: str
    tier: int
