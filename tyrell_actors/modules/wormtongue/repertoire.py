# Compiled by mypyc.
"""A person's beliefs in brief. Most meetings have no news, and this finds that out cheaply."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from tyrell_actors.core.streams import key_of
from tyrell_actors.modules.reverie.state import BeliefTrace, Psyche
from tyrell_regions.time import NEVER

_FREE: Final = 0


@final
class Repertoire:
    """It is not state: Reverie drops it whenever one of the beliefs changes."""

    def __init__(self, psyche: Psyche, now_ms: i64, max_hops: i64) -> None:
        size: i64 = 4
        while size < 2 * len(psyche.beliefs):
            size *= 2
        self.max_hops = max_hops
        self.until_ms: i64 = NEVER
        """When the first of the beliefs is forgotten."""
        self.tellable: list[BeliefTrace] = []
        self.marks = vec[i64]()
        """The mark of each that is tellable."""
        self._held = vec[i64]([_FREE] * size)
        """Every belief's mark, in an open hash table."""
        for belief in psyche.beliefs.values():
            if belief.until_ms > now_ms:
                self._add(belief)

    def _add(self, belief: BeliefTrace) -> None:
        if belief.mark == _FREE:
            belief.mark = key_of(belief.key, belief.value) or 1
        self._held[self._slot_of(belief.mark)] = belief.mark
        self.until_ms = min(self.until_ms, belief.until_ms)
        if belief.hops < self.max_hops and not belief.silenced and not belief.key.startswith("@"):
            self.tellable.append(belief)
            self.marks = append(self.marks, belief.mark)

    def _slot_of(self, mark: i64) -> i64:
        held = self._held
        last: i64 = len(held) - 1
        slot = mark & last
        while True:
            found = held[slot]
            if found == mark or found == _FREE:  # noqa: PLR1714, SIM109 - this is native
                return slot
            slot = (slot + 1) & last

    def holds(self, mark: i64) -> bool:
        """Whether they believe the same key to have the same value."""
        return self._held[self._slot_of(mark)] == mark


def repertoire_of(psyche: Psyche, now_ms: i64, max_hops: i64) -> Repertoire:
    known = psyche.summary
    if isinstance(known, Repertoire) and known.until_ms > now_ms and known.max_hops == max_hops:
        return known
    fresh = Repertoire(psyche, now_ms, max_hops)
    psyche.summary = fresh
    return fresh
