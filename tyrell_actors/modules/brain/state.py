"""A brain as a record, kept in `person.parts`."""

from typing import Any

import msgspec
from msgspec import Struct

from tyrell_actors.core.person import Person
from tyrell_actors.modules.brain.anatomy import NAME, OUTPUTS
from tyrell_actors.modules.brain.networks import Network
from tyrell_actors.modules.brain.views import Percept, Thought
from tyrell_actors.modules.brain.wiring import Wiring

Q_NETWORK = 3
"""Its place in `Brain.networks`, after the three predictive levels."""
SIZES = ((8, 128, 128, 8), (31, 96, 96, 31), (41, 64, 64, 41), (37, 64, 32, 14))
LONG_AGO = -(10**12)


class Memory(Struct, array_like=True):
    """An index. What the moment was like is in the weights of the third level."""

    serial: int
    time_ms: int
    kind: str
    who: list[str]
    place: str | None
    strength: float
    chemicals: bytes
    subject: str
    fact: str
    gloss: str = ""
    """What the narrator has since made of it."""
    recalls: int = 0


class Lesson(Struct, array_like=True):
    """An action and what came of it."""

    before: list[int]
    output: int
    reward: float = 0.0
    after: list[int] = []


class Tally(Struct, array_like=True):
    """A dormant brain's day."""

    day: int
    actions: dict[str, tuple[int, float, str | None]] = {}
    """By action: how often, for how many minutes, and where last."""
    events: dict[str, tuple[int, float, str | None]] = {}
    """By kind of stimulus: how often, the greatest strength, and from whom that came."""


class Waking(Struct):
    """What a brain has only while it runs."""

    levels: dict[str, float]
    """Signals, chemicals, needs and whatever else a formula can read, by name."""
    updated_ms: int
    day: int
    due_ms: int = -1
    """When its next regular step is. Any other regular timer is stale."""
    startled: bool = False
    """Whether an extra step is queued."""
    output: str = "nothing"
    last_output: str = "nothing"
    posture: str = "standing"
    held_posture: tuple[str, int] | None = None

    pending: list[Percept] = []
    percepts: list[Percept] = []
    channels: list[float] = msgspec.field(default_factory=lambda: [0.0] * 8)
    noticed: dict[str, int] = {}
    """When each thing now perceived was first noticed."""
    attention: Percept | None = None
    company: list[str] = []
    visitor: tuple[str, int] | None = None
    """Who from the game is with them, and until when."""
    menace: str | None = None
    reflex: tuple[str, int] | None = None

    seen: list[list[int]] = []
    """Each predictive level's inputs at the previous step."""
    errors: list[float] = msgspec.field(default_factory=lambda: [0.0] * 3)
    level: int = 1
    surprise: float = 0.0
    episodes: list[tuple[int, list[int], list[int]]] = []
    """Errors to replay: (level, inputs, what should have come out)."""
    last_valence: float = 0.0
    encoded_ms: int = LONG_AGO
    recalled: tuple[float, float] = (0.0, 0.0)
    """The clarity and tone of what they last recalled, fading."""

    cravings: dict[str, float] = {}
    intention: str | None = None
    torn: bool = False
    scores: list[float] = []
    factors: dict[str, float] = {}
    exploring: str | None = None
    stance: dict[str, float] = {}
    """The pressures and the inhibition at the latest decision."""
    trying: Lesson | None = None
    lessons: list[Lesson] = []
    reward: float = 0.0
    """The running total of the chemicals released, cortisol counting against."""

    thought: Thought | None = None
    held: tuple[Thought, int] | None = None
    """A thought that the valve has kept in, and when they first had it."""
    dwelt: dict[str, int] = {}
    spoke_ms: int = LONG_AGO
    day_sums: dict[str, float] = {}
    day_actions: dict[str, float] = {}


class Brain(Struct):
    personality: dict[str, float]
    risks: dict[str, float]
    seen_ms: int
    hours: float = 0.0
    close: bool = False
    confidence: float = 50.0
    stress_load: float = 30.0
    threshold_shift: float = 0.0
    self_model: dict[str, float] = {}
    habits: dict[str, float] = msgspec.field(default_factory=lambda: dict.fromkeys(OUTPUTS, 0.0))
    uses: dict[str, int] = msgspec.field(default_factory=lambda: dict.fromkeys(OUTPUTS, 0))
    uses_today: dict[str, int] = {}
    week: list[dict[str, float]] = []
    """Each chemical's mean on each of the last seven days."""
    haunts: dict[str, float] = {}
    """The minutes spent at each place they know."""
    memories: list[Memory] = []
    remembered: int = 0
    monologue: list[str] = []
    networks: list[Network] = []
    waking: Waking | None = None
    stored: list[Any] = []
    """While dormant: a coarse copy of the networks."""
    tallies: list[Tally] = []


class Mind:
    """A running brain with its owner: what the rules are given. It is not state."""

    def __init__(self, person: Person, brain: Brain, waking: Waking) -> None:
        self.person = person
        self.world = person.world
        self.brain = brain
        self.now = waking
        self.levels = waking.levels
        self.personality = brain.personality
        self.stream = person.stream
        self.now_ms = person.world.now_ms
        self.wiring = person.world.rules.derived(Wiring)
        self.config = self.wiring.config

    def knob(self, name: str) -> float:
        world_wide: float = getattr(self.config, name)
        return world_wide * self.person.knob(NAME, name)


def mind_of(person: Person) -> Mind | None:
    """None for someone with no brain, or a dormant one."""
    brain: Brain | None = person.parts.get(NAME)
    return None if brain is None or brain.waking is None else Mind(person, brain, brain.waking)


def pack(brain: Brain) -> Any:
    return msgspec.to_builtins(brain, enc_hook=Network.pack)


def unpack(row: Any) -> Brain:
    return msgspec.convert(row, Brain, dec_hook=lambda _, rows: Network.unpack(rows))
