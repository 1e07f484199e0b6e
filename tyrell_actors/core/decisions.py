# Compiled by mypyc.
"""The record of a decision: a note beside the state, never hashed or saved."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tyrell_actors.core.options import FREE, Option, names_of
from tyrell_regions.time import NEVER

if TYPE_CHECKING:
    from tyrell_actors.core.rules import Rules

_NO_OPTIONS: Final[list[Option]] = []


@final
class DecisionRecord:
    def __init__(self, options: list[Option], rules: Rules, *, full: bool) -> None:
        self._rules = rules
        self.time: i64 = 0
        self.full = full
        self.picked: i64 = -1
        """The pick's position among the candidates, best first."""
        self.finalists: i64 = 0
        self.plain: list[Any] | None = None
        self._options = options
        self._rank = 0.0
        self._spots = vec[i64]()
        self._weights = vec[float]()

    def abridge(self, finalists: vec[Option], count: i64) -> None:
        """Keeps only the finalists, and those as bare numbers if they are plain free choices.

        Options kept until a person's next decision would have left the cache by then.
        """
        self.plain = None
        self._options = _NO_OPTIONS
        if len(self._weights) < count:
            self._spots = vec[i64]([0] * count)
            self._weights = vec[float]([0.0] * count)
        for index in range(count):
            option = finalists[index]
            if option.layer is not FREE or option.target is not None or option.until_ms != NEVER:
                self._options = [finalists[each].lasting() for each in range(count)]
                return
            self._rank = option.rank
            self._spots[index] = option.what.index << 32 | option.at.index
            self._weights[index] = option.weight

    def row(self) -> list[Any]:
        """[time, full, index of the pick or None, number of finalists, candidates best first]."""
        if self.plain is None:
            options = self._options or [self._unabridged(i) for i in range(self.finalists)]
            candidates = [option.candidate_row() for option in sorted(options, key=_best_first)]
            picked = None if self.picked < 0 else self.picked
            self.plain = [self.time, self.full, picked, self.finalists, candidates]
        return self.plain

    def _unabridged(self, index: i64) -> Option:
        spot, rules = self._spots[index], self._rules
        action, place = rules.known_actions[spot >> 32], rules.atlas.by_index[spot & 0xFFFF_FFFF]
        option = Option(action, place, self._rank, FREE)
        option.weight = self._weights[index]
        return option


def _best_first(option: Option) -> tuple[bool, float, float, tuple[str, str, str]]:
    return option.blocked is not None, -option.rank, -option.weight, names_of(option)


def record_from(row: list[Any], rules: Rules) -> DecisionRecord:
    record = DecisionRecord([], rules, full=row[1])
    record.time, record.plain = row[0], row
    return record
