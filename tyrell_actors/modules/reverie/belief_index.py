# Compiled by mypyc.
"""A person's beliefs in brief, so that the cap and gossip need not visit each one."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from tyrell_actors.core.marks import Marks, mark_of
from tyrell_actors.core.maths import log
from tyrell_actors.core.warming import warm_first_floats, warm_ints
from tyrell_actors.modules.reverie.state import BeliefTrace, Psyche
from tyrell_mailbox.plain import encode
from tyrell_regions.time import DAY_MS, NEVER

NO_SLOT: Final[i64] = -1

_FAINTEST: Final = 1e-300
_ROW: Final = 4


def log_of(strength: float) -> float:
    """0 counts as the faintest that there is."""
    return log(max(strength, _FAINTEST))


def _mark_of(belief: BeliefTrace) -> i64:
    """Equal for two beliefs with one key and one value."""
    return mark_of(belief.key if belief.value is True else encode([belief.key, belief.value]))


@final
@mypyc_attr(acyclic=True)
class BeliefIndex(Marks):
    """The beliefs that are held. Neither it nor its order is state.

    A belief's slot is its position in each of the columns. Those that may be told come first.
    """

    def __init__(self, psyche: Psyche, now_ms: i64, max_hops: i64) -> None:
        super().__init__()
        self.first_lapse_ms: i64 = NEVER
        """None is forgotten before then."""
        self.max_hops = max_hops
        self.tellable: i64 = 0
        """How many are not private, and have made fewer than `max_hops`."""
        self.marks = vec[i64]()
        self.denials: i64 = 0
        """How many hold that something is false."""
        self._rows = vec[float]()
        """Of each: the logarithm of its level, its pace, the day of that level, and its time."""
        self.beliefs = vec[BeliefTrace]()
        self._untils = vec[i64]()
        self.spared: i64 = 0
        """How many the cap passes over."""
        self.lapsed: set[str] = set()
        """The keys of those that have been forgotten, and that may linger in the state."""
        for belief in psyche.beliefs.values():
            self.add(belief, now_ms)

    def strength(self, slot: i64, day: float) -> float:
        """As a logarithm."""
        at = slot * _ROW
        return self._rows[at] - self._rows[at + 1] * (day - self._rows[at + 2])

    def time_ms(self, slot: i64) -> float:
        return self._rows[slot * _ROW + 3]

    def add(self, belief: BeliefTrace, now_ms: i64) -> None:
        if belief.until_ms <= now_ms:
            self.lapsed.add(belief.key)
            return
        mark, slot = _mark_of(belief), len(self.marks)
        self.mark(mark)
        self._count_in(belief, 1)
        self.first_lapse_ms = min(self.first_lapse_ms, belief.until_ms)
        self.beliefs = append(self.beliefs, belief)
        self.marks = append(self.marks, mark)
        self._untils = append(self._untils, belief.until_ms)
        while len(self._rows) < (slot + 1) * _ROW:
            self._rows = append(self._rows, 0.0)
        if belief.hops < self.max_hops and not (belief.silenced or belief.key.startswith("@")):
            self._move(self.tellable, slot)
            slot = self.tellable
            self.tellable += 1
            self.beliefs[slot], self.marks[slot], self._untils[slot] = belief, mark, belief.until_ms
        rows, at = self._rows, slot * _ROW
        rows[at], rows[at + 1] = log_of(belief.level), belief.pace
        rows[at + 2], rows[at + 3] = float(belief.since_ms // DAY_MS), float(belief.time_ms)

    def slot_of(self, belief: BeliefTrace) -> i64:
        mark = _mark_of(belief)
        slot: i64 = 0
        while self.marks[slot] != mark:
            slot += 1
        return slot

    def remove(self, slot: i64) -> BeliefTrace:
        belief = self.beliefs[slot]
        self._count_in(belief, -1)
        self.unmark(self.marks[slot])
        if slot < self.tellable:
            self.tellable -= 1
            self._move(self.tellable, slot)
            slot = self.tellable
        self._move(len(self.marks) - 1, slot)
        self.beliefs, _ = pop(self.beliefs)
        self.marks, _mark = pop(self.marks)
        self._untils, _until = pop(self._untils)
        return belief

    def _count_in(self, belief: BeliefTrace, by: i64) -> None:
        if belief.spared:
            self.spared += by
        if belief.value is False:
            self.denials += by

    def _move(self, origin: i64, to: i64) -> None:
        self.beliefs[to] = self.beliefs[origin]
        self.marks[to], self._untils[to] = self.marks[origin], self._untils[origin]
        for cell in range(i64(_ROW)):
            self._rows[to * _ROW + cell] = self._rows[origin * _ROW + cell]

    def drop_lapsed(self, now_ms: i64) -> None:
        self.first_lapse_ms = NEVER
        slot: i64 = len(self._untils)
        while slot > 0:  # Backward, since a removal moves later ones.
            slot -= 1
            if self._untils[slot] <= now_ms:
                self.lapsed.add(self.remove(slot).key)
            else:
                self.first_lapse_ms = min(self.first_lapse_ms, self._untils[slot])

    def weakest(self, now_ms: i64) -> i64:
        """Of those that the cap does not spare; of equals, the oldest and then the first by key."""
        day, least, found = float(now_ms // DAY_MS), 1e300, NO_SLOT
        for slot in range(len(self.marks)):
            strength = self.strength(slot, day)
            if strength > least or (self.spared > 0 and self.beliefs[slot].spared):
                continue
            if found == NO_SLOT or strength < least or self._is_older(slot, found):
                found, least = slot, strength
        return found

    def _is_older(self, slot: i64, other: i64) -> bool:
        if self.time_ms(slot) != self.time_ms(other):
            return self.time_ms(slot) < self.time_ms(other)
        return self.beliefs[slot].key < self.beliefs[other].key

    def warm_to_tell(self) -> None:
        warm_first_floats(self._rows, self.tellable * _ROW)
        warm_ints(self.marks)

    def warm_to_hear(self) -> None:
        warm_ints(self.table)


def index_if_any(psyche: Psyche, now_ms: i64) -> BeliefIndex | None:
    """Whoever changes a belief keeps this up to date, or else drops `psyche.index`."""
    index = psyche.index
    if index is not None and index.first_lapse_ms <= now_ms:
        index.drop_lapsed(now_ms)
    return index


def index_of(psyche: Psyche, now_ms: i64, max_hops: i64 = -1) -> BeliefIndex:
    """Whoever reads `tellable` gives the `max_hops` that it must go by."""
    index = index_if_any(psyche, now_ms)
    if index is None or (max_hops >= 0 and index.max_hops != max_hops):
        index = psyche.index = BeliefIndex(psyche, now_ms, max_hops)
    return index
