# Compiled by mypyc.
"""What is required of a person, what they could do, and the record of choosing."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, final

from mypy_extensions import i64, mypyc_attr

from tyrell_regions.time import NEVER, to_minutes

if TYPE_CHECKING:
    from tyrell_actors.core.actions import Action
    from tyrell_actors.core.considerations import Parts
    from tyrell_actors.core.places import Place
    from tyrell_actors.core.shortlists import Spec


@final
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
        self.together_with: str | None = None
        self.data: Any = None
        """Plain data for the module that made it."""
        self.blocked: str | None = None
        self.detail: str | None = None
        self.parts: Parts | None = None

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

    def beats(self, other: Option) -> bool:
        """The order among options of one rank: by weight, then id, place and target."""
        if self.weight != other.weight:
            return self.weight > other.weight
        return _names(self) < _names(other)

    def candidate_row(self) -> list[Any]:
        """The fields of a `Candidate`."""
        head = [self.id, self.kind, self.place, self.target, self.rank, self.layer, self.weight]
        return [*head, self.parts or [], self.blocked, self.detail, self.until]


def _names(option: Option) -> tuple[str, str, str]:
    return option.what.id, option.at.id, option.target or ""


def _best_first(option: Option) -> tuple[bool, float, float, tuple[str, str, str]]:
    return option.blocked is not None, -option.rank, -option.weight, _names(option)


@final
class DecisionRecord:
    """A note beside the state: never hashed or saved."""

    def __init__(self, options: list[Option], *, full: bool) -> None:
        self.time: i64 = 0
        self.options = options
        """All of them, or else only the first `finalists` count."""
        self.picked: Option | None = None
        self.finalists: i64 = 0
        self.full = full
        self.plain: list[Any] | None = None

    def row(self) -> list[Any]:
        """[time, full, index of the pick or None, number of finalists, candidates best first]."""
        if self.plain is None:
            options = sorted(self.options[: None if self.full else self.finalists], key=_best_first)
            picked = None if self.picked is None else options.index(self.picked)
            candidates = [option.candidate_row() for option in options]
            self.plain = [self.time, self.full, picked, self.finalists, candidates]
        return self.plain


def record_from(row: list[Any]) -> DecisionRecord:
    record = DecisionRecord([], full=row[1])
    record.time, record.plain = row[0], row
    return record
