# Compiled by mypyc.
"""What one person carries."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from tyrell_actors.core.item import Item
from tyrell_actors.core.marks import mark_of
from tyrell_actors.core.maths import exp
from tyrell_actors.core.parts import PartKey
from tyrell_actors.core.person import Person
from tyrell_actors.modules.reverie.belief_store import BeliefStore
from tyrell_actors.modules.reverie.traces import (
    MemoryTrace,
    belief_from,
    belief_row,
    memory_from,
    memory_row,
)

if TYPE_CHECKING:
    from tyrell_actors.modules.reverie.content import Content, FeelingKind

NAME: Final = "reverie"
_PART: Final = PartKey(NAME)

_ONE: Final[i64] = 1
_HALVING_PER_MINUTE_MS: Final = 0.6931471805599453 / 60_000.0


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Held:
    """One stack of a feeling."""

    def __init__(self, id: str, time_ms: i64, until_ms: i64, cause: str | None) -> None:
        self.id = id
        self.time_ms = time_ms
        self.until_ms = until_ms
        self.cause = cause
        self.kind: FeelingKind | None = None
        """Derived: see `content_for`. None if the feeling is no longer declared."""


@final
@mypyc_attr(acyclic=True)
class Stress:
    """Both parts as they were at `since_ms`, with their half-lives in minutes."""

    def __init__(self, since_ms: i64, short_life: float, long_life: float) -> None:
        self.short = 0.0
        self.long = 0.0
        self.since_ms = since_ms
        self.short_life = short_life
        self.long_life = long_life

    def at(self, now_ms: i64) -> tuple[float, float]:
        if now_ms == self.since_ms:
            return self.short, self.long
        passed = float(self.since_ms - now_ms) * _HALVING_PER_MINUTE_MS
        return self.short * exp(passed / self.short_life), self.long * exp(passed / self.long_life)

    def settle(self, now_ms: i64) -> None:
        self.short, self.long = self.at(now_ms)
        self.since_ms = now_ms


@final
class Dossier:
    """A file on someone."""

    def __init__(self, first_ms: i64) -> None:
        self.met = 0
        self.first_ms = first_ms
        self.last_ms = first_ms
        self.tally: dict[str, int] = {}
        self.notes: list[list[Any]] = []
        """[verb, time in ms, what], oldest first."""
        self.spared = False
        """Whether the cap passes it over."""


@final
class Psyche(Item):
    def __init__(self) -> None:
        self.content: Content | None = None
        """Derived, like the `version` of the rules that it came from: see `content_for`."""
        self.version: i64 = -1
        self.felt = 0.0
        """Derived: what their feelings add up to, until `felt_until_ms`."""
        self.felt_until_ms: i64 = -1
        self.filed: i64 = 0
        """Derived: it has the `file_bit` of everyone they have a file on, and perhaps others."""
        self.beliefs: BeliefStore | None = None
        """Never empty."""
        self.checked_ms: i64 = -1
        """When they were last checked for a break."""
        self.breaking: str | None = None
        """The id of the break that they are in."""
        self.feelings = vec[Held]()
        """The stacks of one feeling lie together, oldest first. Some may have run out."""
        self.stress: Stress | None = None
        self.memories: list[MemoryTrace] = []
        self.remembered = 0
        """How many memories they have ever had."""
        self.shifts: list[list[Any]] = []
        """[trait, by, cause, time in ms]"""
        self.files: dict[str, Dossier] = {}

    def warm(self) -> i64:
        return self.version + self.checked_ms

    def add_file(self, subject: str, file: Dossier) -> None:
        self.files[subject] = file
        self.filed |= file_bit(mark_of(subject))


def file_bit(mark: i64) -> i64:
    return _ONE << (mark & 63)


def peek(person: Person) -> Psyche | None:
    """What they carry, if anything. Unlike `psyche_of` it changes nothing."""
    return cast("Psyche | None", _PART.get(person))


def psyche_of(person: Person) -> Psyche:
    psyche = peek(person)
    if psyche is None:
        psyche = Psyche()
        _PART.put(person, psyche)
    return psyche


def pack(psyche: Psyche) -> dict[str, Any]:
    """Leaves out whatever is empty."""
    row: dict[str, Any] = {}
    stress = psyche.stress
    if psyche.checked_ms >= 0:
        row["checked"] = psyche.checked_ms
    if psyche.breaking is not None:
        row["breaking"] = psyche.breaking
    if len(psyche.feelings) > 0:
        row["feelings"] = [[h.id, h.time_ms, h.until_ms, h.cause] for h in psyche.feelings]
    if stress is not None:
        lives = [stress.short_life, stress.long_life]
        row["stress"] = [stress.short, stress.long, stress.since_ms, *lives]
    if psyche.remembered > 0:
        row["remembered"] = psyche.remembered
        row["memories"] = [memory_row(memory) for memory in psyche.memories]
        row["shifts"] = psyche.shifts
    if psyche.beliefs is not None:
        row["beliefs"] = [belief_row(belief) for belief in psyche.beliefs.in_order()]
    if psyche.files:
        row["files"] = [
            [subject, file.met, file.first_ms, file.last_ms, file.tally, file.notes, file.spared]
            for subject, file in psyche.files.items()
        ]
    return row


def unpack(row: dict[str, Any]) -> Psyche:
    psyche = Psyche()
    psyche.checked_ms, psyche.breaking = row.get("checked", -1), row.get("breaking")
    psyche.feelings = vec[Held]([Held(h[0], h[1], h[2], h[3]) for h in row.get("feelings", ())])
    if "stress" in row:
        short, long, since_ms, short_life, long_life = row["stress"]
        stress = psyche.stress = Stress(since_ms, float(short_life), float(long_life))
        stress.short, stress.long = float(short), float(long)
    psyche.remembered, psyche.shifts = row.get("remembered", 0), row.get("shifts", [])
    psyche.memories = [memory_from(memory) for memory in row.get("memories", ())]
    if "beliefs" in row:
        beliefs = psyche.beliefs = BeliefStore()
        for belief in row["beliefs"]:
            beliefs.add(belief_from(belief), None)
    for file in row.get("files", ()):
        psyche.add_file(file[0], _file_from(file))
    return psyche


def _file_from(row: list[Any]) -> Dossier:
    file = Dossier(row[2])
    file.met, file.last_ms = row[1], row[3]
    file.tally, file.notes, file.spared = row[4:]
    return file
