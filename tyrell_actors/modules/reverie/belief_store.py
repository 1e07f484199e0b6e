# Compiled by mypyc.
"""One person's beliefs, in columns, so that the cap and gossip need not visit each one."""

from __future__ import annotations

from operator import attrgetter
from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from tyrell_actors.core.marks import NO_SLOT, Marks, grown, mark_of, swap_rows
from tyrell_actors.core.maths import log
from tyrell_actors.modules.reverie.traces import BeliefTrace
from tyrell_mailbox.plain import encode
from tyrell_regions.time import DAY_MS, NEVER

_ROW: Final[i64] = 4
_KEY_BITS: Final[i64] = 0xFF_FFFF
"""The part of a belief's mark that depends on its key alone."""
_FAINTEST: Final = 1e-300


def log_of(strength: float) -> float:
    """0 counts as the faintest that there is."""
    return log(max(strength, _FAINTEST))


def _mark_of(belief: BeliefTrace) -> i64:
    """Equal for two beliefs with one key and one value."""
    mark = mark_of(belief.key)
    return mark if belief.value is True else mark ^ (mark_of(encode(belief.value)) & ~_KEY_BITS)


@final
@mypyc_attr(acyclic=True)
class BeliefStore(Marks):
    """A belief's slot is its position in each column. Those that may be told come first.

    Only `in_order` is state. Whoever changes a belief must `take` it out and `add` it again.
    """

    def __init__(self) -> None:
        super().__init__()
        self.denials: i64 = 0
        """How many of those in the columns hold that something is false."""
        self.tellable: i64 = 0
        """How many are not private, and have made fewer hops than `_max_hops`."""
        self._max_hops: i64 = 0
        self._first_lapse_ms: i64 = NEVER
        self._rows = vec[float]()
        """Of each: the logarithm of its level, its pace, the day of that level, and its time."""
        self.beliefs = vec[BeliefTrace]()
        self._untils = vec[i64]()
        self._spared: i64 = 0
        self._serials: i64 = 0
        self._lapsed = vec[BeliefTrace]()
        """Forgotten, and out of the columns. They linger in the state until the cap is passed."""
        self._lapsed_marks = vec[i64]()

    def size(self) -> i64:
        return len(self.marks) + len(self._lapsed)

    def in_order(self) -> list[BeliefTrace]:
        """The forgotten too."""
        return sorted([*self.beliefs, *self._lapsed], key=attrgetter("serial"))

    def find(self, key: str) -> BeliefTrace | None:
        """It may have been forgotten."""
        slot = self._slot_of(key, mark_of(key))
        return None if slot == NO_SLOT else self.beliefs[slot]

    def take(self, key: str) -> BeliefTrace | None:
        """Removes the belief with a key, even a forgotten one."""
        mark = mark_of(key)
        slot = self._slot_of(key, mark)
        if slot != NO_SLOT:
            return self._remove(slot)
        for index in range(len(self._lapsed)):
            may_match = (self._lapsed_marks[index] ^ mark) & _KEY_BITS == 0
            if may_match and self._lapsed[index].key == key:
                self._lapsed, belief = pop(self._lapsed, index)
                self._lapsed_marks, _ = pop(self._lapsed_marks, index)
                return belief
        return None

    def add(self, belief: BeliefTrace, former: BeliefTrace | None) -> None:
        """`former` is what was taken out under its key, whose place in the order it has."""
        self._serials += 1
        belief.serial = self._serials if former is None else former.serial
        mark, slot = _mark_of(belief), len(self.marks)
        self.append_mark(mark)
        self._count_in(belief, 1)
        self._first_lapse_ms = min(self._first_lapse_ms, belief.until_ms)
        self.beliefs = append(self.beliefs, belief)
        self._untils = append(self._untils, belief.until_ms)
        rows = self._rows = grown(self._rows, (slot + 1) * _ROW)
        at = slot * _ROW
        rows[at], rows[at + 1] = log_of(belief.level), belief.pace
        rows[at + 2], rows[at + 3] = float(belief.since_ms // DAY_MS), float(belief.time_ms)
        self._put_first_if_tellable(slot)

    def strength(self, slot: i64, day: float) -> float:
        """As a logarithm."""
        at = slot * _ROW
        return self._rows[at] - self._rows[at + 1] * (day - self._rows[at + 2])

    def time_ms(self, slot: i64) -> float:
        return self._rows[slot * _ROW + 3]

    def lapse(self, now_ms: i64) -> None:
        """Takes what has been forgotten out of the columns. A query must not call it."""
        if self._first_lapse_ms > now_ms:
            return
        self._first_lapse_ms = NEVER
        slot: i64 = len(self._untils)
        while slot > 0:  # Backward, since a removal moves later ones.
            slot -= 1
            if self._untils[slot] <= now_ms:
                self._lapsed_marks = append(self._lapsed_marks, self.marks[slot])
                self._lapsed = append(self._lapsed, self._remove(slot))
            else:
                self._first_lapse_ms = min(self._first_lapse_ms, self._untils[slot])

    def trim(self, cap: i64, now_ms: i64) -> None:
        """The forgotten go, and then the weakest."""
        self.lapse(now_ms)
        self._lapsed, self._lapsed_marks = vec[BeliefTrace](), vec[i64]()
        while len(self.marks) - self._spared > cap:
            self._remove(self._weakest(float(now_ms // DAY_MS)))

    def limit_hops(self, max_hops: i64) -> None:
        """Call before reading `tellable`."""
        if self._max_hops != max_hops:
            self._max_hops, self.tellable = max_hops, 0
            for slot in range(len(self.marks)):
                self._put_first_if_tellable(slot)

    def _slot_of(self, key: str, mark: i64) -> i64:
        position = self.seek(mark, mark, _KEY_BITS)
        while (slot := i64(self.table[position])) != NO_SLOT and self.beliefs[slot].key != key:
            position = self.seek(position + 1, mark, _KEY_BITS)
        return slot

    def _remove(self, slot: i64) -> BeliefTrace:
        if slot < self.tellable:
            self.tellable -= 1
            self._swap(self.tellable, slot)
            slot = self.tellable
        self._swap(len(self.marks) - 1, slot)
        self.beliefs, belief = pop(self.beliefs)
        self.pop_mark()
        self._untils = pop(self._untils)[0]
        self._count_in(belief, -1)
        return belief

    def _put_first_if_tellable(self, slot: i64) -> None:
        belief = self.beliefs[slot]
        if belief.hops < self._max_hops and not (belief.silenced or belief.key.startswith("@")):
            self._swap(self.tellable, slot)
            self.tellable += 1

    def _count_in(self, belief: BeliefTrace, by: i64) -> None:
        if belief.spared:
            self._spared += by
        if belief.value is False:
            self.denials += by

    def _swap(self, a: i64, b: i64) -> None:
        if a == b:
            return
        beliefs, untils = self.beliefs, self._untils
        self.swap_marks(a, b)
        swap_rows(self._rows, _ROW, a, b)
        beliefs[a], beliefs[b], untils[a], untils[b] = beliefs[b], beliefs[a], untils[b], untils[a]

    def _weakest(self, day: float) -> i64:
        """Of those that the cap does not spare; of equals, the oldest and then the first by key."""
        least, found = 1e300, NO_SLOT
        for slot in range(len(self.marks)):
            strength = self.strength(slot, day)
            if strength > least or (self._spared > 0 and self.beliefs[slot].spared):
                continue
            if found == NO_SLOT or strength < least or self._is_older(slot, found):
                found, least = slot, strength
        return found

    def _is_older(self, slot: i64, other: i64) -> bool:
        if self.time_ms(slot) != self.time_ms(other):
            return self.time_ms(slot) < self.time_ms(other)
        return self.beliefs[slot].key < self.beliefs[other].key
