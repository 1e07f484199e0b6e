# Compiled by mypyc.
"""What is required of a person, and what they could do."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from mypy_extensions import i64, mypyc_attr

from tyrell_regions.time import NEVER, to_minutes

if TYPE_CHECKING:
    from tyrell_actors.core.actions import Action
    from tyrell_actors.core.person import Person
    from tyrell_actors.core.places import Place
    from tyrell_actors.core.shortlists import Spec

FREE: Final = "need"
"""The layer of a free choice."""


@final
@mypyc_attr(acyclic=True)
class Requirement:
    """A routine entry, a shift or a directive, while it holds."""

    def __init__(
        self, what: Action | None, spec: Spec | None, rank: float, layer: str, until_ms: i64
    ) -> None:
        self.what = what
        """None for whatever is on offer at the place."""
        self.spec = spec
        """None for the action's own places."""
        self.rank = rank
        self.layer = layer
        self.until_ms = until_ms
        self.target: str | None = None
        self.together_with: str | None = None
        self.repeat = False
        self.label: str | None = None


@final
@mypyc_attr(acyclic=True)
class Part:
    """A factor of a weight. Kept as lists, these would be most of the garbage collector's work."""

    def __init__(self, name: str, factor: float, earlier: Part | None) -> None:
        self.name = name
        self.factor = factor
        self.earlier = earlier


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Option:
    """One action at one place. `id`, `place` and `target` are ids."""

    def __init__(self, what: Action, at: Place, rank: float, layer: str) -> None:
        self.what = what
        self.at = at
        self.rank = rank
        self.layer = layer
        self.target: str | None = None
        self.weight = 1.0
        self.travel_ms: i64 = -1
        """How long the walk takes; -1 until it is measured."""
        self.until_ms: i64 = NEVER
        """When the requirement behind it runs out."""
        self.length_ms: i64 = -1
        """A length to use instead of the action's own."""
        self.fill = False
        self.staff = False
        """Whether it may enter the person's workplace while that is closed."""
        self.decision: i64 = 0
        """Keys its `chance:` draws, so that arriving does not roll them again."""
        self.tested = False
        """Whether it needs no further test if it can start at once."""
        self.is_draft = False
        """Whether the ballot will write over it in the next decision."""
        self.is_target_vetted = False
        """Whether a draft's target has passed the very test that `obstacle` would make."""
        self.aimed_at: Person | None = None
        """The target's record, if it is at hand while the option is weighed."""
        self.target_number: i64 = -1
        """A draft's target's `number`."""
        self.together_with: str | None = None
        self.data: Any = None
        """Plain data for the module that made it."""
        self.blocked: str | None = None
        self.detail: str | None = None
        self.is_explained = False
        """Whether the decision is recorded in full."""
        self._last_part: Part | None = None

    @property
    def id(self) -> str:
        return self.what.id

    @property
    def kind(self) -> str:
        return "task" if self.what.is_task else "action"

    @property
    def place(self) -> str | None:
        return self.at.id or None

    @property
    def until(self) -> float | None:
        return None if self.until_ms == NEVER else to_minutes(self.until_ms)

    def scale(self, name: str, factor: float) -> None:
        """Multiplies its weight by a named factor of 0 or more."""
        self.weight *= factor
        if self.is_explained and factor != 1.0:
            self.note(name, factor)

    def note(self, name: str, factor: float) -> None:
        """Names a factor of its weight, for `why`."""
        self._last_part = Part(name, factor, self._last_part)

    @property
    def parts(self) -> list[tuple[str, float]]:
        parts: list[tuple[str, float]] = []
        part = self._last_part
        while part is not None:
            parts.append((part.name, part.factor))
            part = part.earlier
        return parts[::-1]

    def lasting(self) -> Option:
        """Itself, or a copy if it is a draft."""
        if not self.is_draft:
            return self
        copy = Option(self.what, self.at, self.rank, self.layer)
        copy.weight, copy.travel_ms = self.weight, self.travel_ms
        copy.target, copy.decision, copy.tested = self.target, self.decision, self.tested
        return copy

    def beats(self, other: Option) -> bool:
        """The order among options of one rank: by weight, then id, place and target."""
        if self.weight != other.weight:
            return self.weight > other.weight
        if self.what is not other.what:
            return self.what.id < other.what.id
        if self.at is not other.at:
            return self.at.id < other.at.id
        return (self.target or "") < (other.target or "")

    def candidate_row(self) -> list[Any]:
        """The fields of a `Candidate`."""
        head = [self.id, self.kind, self.place, self.target, self.rank, self.layer, self.weight]
        return [*head, self.parts, self.blocked, self.detail, self.until]
