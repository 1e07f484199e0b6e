# Compiled by mypyc.
"""Memories and beliefs. Each holds its own pace of fading, so reading it needs only the time."""

from sys import intern
from typing import Any, final

from mypy_extensions import i64, mypyc_attr

from tyrell_actors.core.maths import exp
from tyrell_regions.time import DAY_MS, NEVER


@mypyc_attr(acyclic=True)
class Trace:
    """A strength that was `level` at `since_ms`, and whose logarithm drops by `pace` each step."""

    def __init__(self, time_ms: i64, level: float) -> None:
        self.time_ms = time_ms
        self.level = level
        self.since_ms = time_ms
        self.pace = 0.0
        self.until_ms: i64 = NEVER
        """When it is forgotten. It may linger in the state, but nothing reads it after that."""

    def fading_row(self) -> list[Any]:
        return [self.time_ms, self.level, self.since_ms, self.pace, self.until_ms]

    def load_fading(self, row: list[Any]) -> None:
        self.time_ms, self.since_ms, self.until_ms = row[0], row[2], row[4]
        self.level, self.pace = float(row[1]), float(row[3])


@final
@mypyc_attr(acyclic=True)
class MemoryTrace(Trace):
    """It fades by the hour, smoothly."""

    def __init__(self, serial: int, kind: str, time_ms: i64, importance: float) -> None:
        super().__init__(time_ms, importance)
        self.serial = serial
        self.kind = kind
        self.importance = importance
        self.about: str | None = None
        self.place: str | None = None
        self.text: str | None = None
        self.recalls = 0
        self.core = False

    def strength(self, now_ms: i64) -> float:
        return self.level * exp(self.pace * float(self.since_ms - now_ms) / 3_600_000.0)


@final
@mypyc_attr(acyclic=True)
class BeliefTrace(Trace):
    """It fades by a step each midnight. `value` is plain data: replace it, never change it."""

    def __init__(self, key: str, value: Any, source: str, time_ms: i64, level: float) -> None:
        super().__init__(time_ms, level)
        self.serial: i64 = 0
        """Orders one person's beliefs by when they first held each key."""
        self.key = key
        self.value = value
        self.source = source
        self.teller: str | None = None
        self.hops: i64 = 0
        self.silenced = False
        self.spared = False
        """Whether the cap passes it over."""

    def strength(self, now_ms: i64) -> float:
        days = now_ms // DAY_MS - self.since_ms // DAY_MS
        return self.level if days == 0 else self.level * exp(-self.pace * float(days))


def memory_row(memory: MemoryTrace) -> list[Any]:
    head = [memory.serial, memory.kind, memory.importance, memory.about, memory.place, memory.text]
    return [*head, memory.recalls, memory.core, *memory.fading_row()]


def memory_from(row: list[Any]) -> MemoryTrace:
    memory = MemoryTrace(row[0], row[1], 0, float(row[2]))
    memory.about, memory.place, memory.text, memory.recalls, memory.core = row[3:8]
    memory.load_fading(row[8:])
    return memory


def belief_row(belief: BeliefTrace) -> list[Any]:
    head = [belief.key, belief.value, belief.source, belief.teller, belief.hops]
    return [*head, belief.silenced, belief.spared, *belief.fading_row()]


def belief_from(row: list[Any]) -> BeliefTrace:
    belief = BeliefTrace(intern(row[0]), row[1], intern(row[2]), 0, 0.0)  # Many hold the same.
    belief.teller, belief.hops, belief.silenced, belief.spared = row[3:7]
    belief.load_fading(row[7:])
    return belief
