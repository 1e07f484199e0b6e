# Compiled by mypyc.
"""A person's beliefs in brief, so that the cap and gossip need not visit each one."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from tyrell_actors.core.marks import Marks, mark_of
from tyrell_actors.core.maths import log
from tyrell_actors.core.warming import warm_floats, warm_ints
from tyrell_actors.modules.reverie.state import BeliefTrace, Psyche
from tyrell_mailbox.plain import encode
from tyrell_regions.time import DAY_MS

NEVER_TOLD: Final[i64] = 0x1000_0000_0000_0000

_FAINTEST: Final = 1e-300


def log_of(strength: float) -> float:
    """0 counts as the faintest that there is."""
    return log(max(strength, _FAINTEST))


def _mark_of(belief: BeliefTrace) -> i64:
    """Equal for two beliefs with one key and one value."""
    return mark_of(belief.key if belief.value is True else encode([belief.key, belief.value]))


@final
@mypyc_attr(acyclic=True)
class BeliefIndex(Marks):
    """Those held on one day, since they fade only at midnight. Neither it nor its order is state.

    A belief's `slot` is its position in each of the columns.
    """

    def __init__(self, psyche: Psyche, now_ms: i64) -> None:
        super().__init__()
        self.day: i64 = now_ms // DAY_MS
        self.beliefs = vec[BeliefTrace]()
        self.marks = vec[i64]()
        self.strengths = vec[float]()
        """As logarithms."""
        self.times = vec[float]()
        self.hops = vec[i64]()
        """`NEVER_TOLD` for what they keep to themselves."""
        self.spared: i64 = 0
        """How many the cap passes over."""
        self.denials: i64 = 0
        """How many hold that something is false."""
        self.lapsed: set[str] = set()
        """The keys of those that have been forgotten, and that may linger in the state."""
        for belief in psyche.beliefs.values():
            self.add(belief, now_ms)

    def add(self, belief: BeliefTrace, now_ms: i64) -> None:
        if belief.until_ms <= now_ms:
            self.lapsed.add(belief.key)
            return
        mark = belief.mark = _mark_of(belief)
        belief.log_level = log_of(belief.level)
        is_private = belief.silenced or belief.key.startswith("@")
        self.spared += 1 if belief.spared else 0
        self.denials += 1 if belief.value is False else 0
        self.mark(mark)
        belief.slot = len(self.beliefs)
        self.beliefs = append(self.beliefs, belief)
        self.marks = append(self.marks, mark)
        self.strengths = append(self.strengths, self._strength_of(belief))
        self.times = append(self.times, float(belief.time_ms))
        self.hops = append(self.hops, NEVER_TOLD if is_private else belief.hops)

    def _strength_of(self, belief: BeliefTrace) -> float:
        return belief.log_level - belief.pace * float(self.day - belief.since_ms // DAY_MS)

    def fade_to(self, now_ms: i64) -> None:
        """Moves on to a later day."""
        self.day = now_ms // DAY_MS
        slot: i64 = len(self.beliefs)
        while slot > 0:
            slot -= 1
            belief = self.beliefs[slot]
            self.strengths[slot] = self._strength_of(belief)
            if belief.until_ms <= now_ms:
                self.remove(belief)
                self.lapsed.add(belief.key)

    def warm_to_tell(self) -> None:
        warm_floats(self.strengths)
        warm_floats(self.times)
        warm_ints(self.marks)
        warm_ints(self.hops)

    def warm_to_hear(self) -> None:
        warm_ints(self.table)

    def remove(self, belief: BeliefTrace) -> None:
        slot = belief.slot
        self.spared -= 1 if belief.spared else 0
        self.denials -= 1 if belief.value is False else 0
        self.unmark(belief.mark)
        self.beliefs, last = pop(self.beliefs)
        self.marks, mark = pop(self.marks)
        self.strengths, strength = pop(self.strengths)
        self.times, time = pop(self.times)
        self.hops, hops = pop(self.hops)
        if last is not belief:
            last.slot = slot
            self.beliefs[slot], self.marks[slot], self.strengths[slot] = last, mark, strength
            self.times[slot], self.hops[slot] = time, hops

    def weakest(self) -> BeliefTrace | None:
        """Of those that the cap does not spare; of equals, the oldest and then the first by key."""
        least = 1e300
        found: BeliefTrace | None = None
        if self.spared == 0:  # Then no belief but the weakest need be visited.
            for strength in self.strengths:
                least = strength if strength < least else least
        slot: i64 = -1
        for strength in self.strengths:
            slot += 1
            if strength > least or self.beliefs[slot].spared:
                continue
            belief = self.beliefs[slot]
            if found is None or strength < least or _is_older(belief, found):
                found, least = belief, strength
        return found


def _is_older(belief: BeliefTrace, other: BeliefTrace) -> bool:
    if belief.time_ms != other.time_ms:
        return belief.time_ms < other.time_ms
    return belief.key < other.key


def index_if_any(psyche: Psyche, now_ms: i64) -> BeliefIndex | None:
    """Whoever changes a belief keeps this up to date, or else drops `psyche.index`."""
    index = psyche.index
    if index is not None and index.day != now_ms // DAY_MS:
        index.fade_to(now_ms)
    return index


def index_of(psyche: Psyche, now_ms: i64) -> BeliefIndex:
    index = index_if_any(psyche, now_ms)
    if index is None:
        index = psyche.index = BeliefIndex(psyche, now_ms)
    return index
