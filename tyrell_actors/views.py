"""What queries return: frozen copies that hold nothing live. Times are game minutes."""

from typing import Any

from msgspec import Struct


class View(Struct, frozen=True):
    """The base of everything that a query returns or a listener hears."""


class DoingView(View, frozen=True):
    """What someone is in the middle of."""

    kind: str
    """"action", "walk" or "wait"."""
    action: str | None
    """The action, or on a walk the one ahead."""
    place: str | None
    """Where it happens, or where the walk leads."""
    origin: str | None
    """Where a walk began."""
    target: str | None
    start: float
    end: float
    rank: float
    layer: str
    until: float | None
    """When the requirement behind it runs out."""
    serial: int


class DirectiveView(View, frozen=True):
    do: str
    at: tuple[str, ...]
    target: str | None
    until: float | None
    rank: float
    repeat: bool
    label: str | None


class PersonView(View, frozen=True):
    id: str
    name: str
    status: str
    """"active", "away" or "gone"."""
    place: str | None
    """None on a walk, or when away or gone."""
    slot: str | None
    doing: DoingView | None
    traits: dict[str, float]
    tags: tuple[str, ...]
    vars: dict[str, Any]
    inventory: dict[str, float]
    values: dict[str, float]
    needs: dict[str, float]
    home: str | None
    job: str | None
    leader: str | None
    directive: DirectiveView | None
    data: Any


class Travel(View, frozen=True):
    origin: str | None
    to: str | None
    start: float
    end: float
    fraction: float


class Body(View, frozen=True):
    """Someone as the game should show them. It is also what `embody` and `step` carry."""

    time: float
    id: str
    name: str
    place: str | None
    """None on a walk."""
    action: str
    """An action's id, "travel" or "wait"."""
    pose: str
    start: float
    end: float
    progress: float
    serial: int
    """Identifies this doing of this person, for `report`."""
    slot: str | None = None
    seat: int | None = None
    """An index within the slot, which stays put while it is held."""
    target: str | None = None
    next: str | None = None
    """On a walk: the action to come, or "@go:<place>"."""
    travel: Travel | None = None
    together_with: str | None = None
    data: Any = None
    emotion: str | None = None
    mood: float | None = None
    event: str = "body"


class Candidate(View, frozen=True):
    """One option in a decision."""

    id: str
    kind: str
    """"action" or "task"."""
    place: str | None
    target: str | None
    rank: float
    layer: str
    weight: float
    parts: tuple[tuple[str, float], ...]
    """What the weight is the product of, base first, without the 1s."""
    blocked: str | None
    """Why it was ruled out."""
    detail: str | None
    """The condition that failed, or how long a bar has left."""
    until: float | None


class Decision(View, frozen=True):
    time: float
    who: str
    picked: Candidate | None
    """None if there was nothing to do."""
    candidates: tuple[Candidate, ...]
    """Best first."""
    reason: str
    full: bool
    """False when only the finalists were kept; `why(id, full=True)` recovers the rest."""


class WhyNot(View, frozen=True):
    """Why someone is not doing something. As a string it is the explanation."""

    who: str
    action: str
    verdict: str
    """"undeclared", "away", "doing", "ruled_out", "outranked", "outweighed" or "possible"."""
    text: str
    candidates: tuple[Candidate, ...] = ()
    """The action, weighed at each place."""
    rival: Candidate | None = None

    def __str__(self) -> str:
        return self.text


class Habit(View, frozen=True):
    fast: float
    slow: float
    factor: float
    """Their mean, which multiplies the action's weight."""


class HistorySize(View, frozen=True):
    snapshots: int
    inputs: int
    bytes: int
    """Held by the snapshots."""


class Card(View, frozen=True):
    """What every region knows about a person."""

    name: str
    home: str | None
    status: str


class Stimulus(View, frozen=True):
    """Something perceived, as the `sensed` hook gets it."""

    kind: str
    actor: str | None
    what: Any
    place: str | None
    seen_by: tuple[str, ...]
    named: bool
    """Whether the game named the witnesses, or they are just everyone at the place."""
    strength: float = 1.0
    disguise: float = 0.0
    data: Any = None


class LogEntry(View, frozen=True):
    time: float
    kind: str
    who: str | None
    data: dict[str, Any]


class RegionRow(View, frozen=True):
    id: str
    people: int
    """How many it owns, the gone left out."""
    pid: int
    """The process that runs it."""
    restarts: int
    """How often that host has been replaced."""


class Stats(View, frozen=True):
    """Counts since the world began."""

    decisions: int
    starts: dict[str, int]
    """By action."""
