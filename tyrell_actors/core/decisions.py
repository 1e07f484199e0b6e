# Compiled by mypyc.
"""The record of a decision: a note beside the state, never hashed or saved."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from tyrell_actors.core.options import FREE, Option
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
        self.finalists_in_brief = vec[float]()
        """Of each: its action's index, its place's, its target's number or -1, and its weight."""

    def abridge(self, finalists: vec[Option], count: i64) -> None:
        """Keeps only the finalists, and those as bare numbers if they are plain free choices.

        Options kept until a person's next decision would have left the cache by then.
        """
        self.plain = None
        self._options = _NO_OPTIONS
        if len(self.finalists_in_brief) < 4 * count:
            self.finalists_in_brief = vec[float]([0.0] * (4 * count))
        brief = self.finalists_in_brief
        for index in range(count):
            option = finalists[index]
            is_nameless = option.target is not None and option.target_number < 0
            if option.layer is not FREE or is_nameless or option.until_ms != NEVER:
                self._options = [finalists[each].lasting() for each in range(count)]
                return
            self._rank = option.rank
            brief[4 * index] = float(option.what.index)
            brief[4 * index + 1] = float(option.at.index)
            brief[4 * index + 2] = float(option.target_number)
            brief[4 * index + 3] = option.weight

    def row(self) -> list[Any]:
        """[time, full, index of the pick or None, number of finalists, candidates best first]."""
        if self.plain is not None:
            return self.plain
        options = self._options or [self._unabridged(i) for i in range(self.finalists)]
        if self.full:  # Finalists are in order already.
            options = sorted(options, key=_best_first)
        picked = None if self.picked < 0 else self.picked
        row = [self.time, self.full, picked, self.finalists, [o.candidate_row() for o in options]]
        if self.full:  # A short one is quicker made again than walked by the garbage collector.
            self.plain = row
        return row

    def brief(self) -> list[Any] | None:
        """Much less than `row`, if the finalists are bare numbers."""
        if self.full or self.plain is not None or self._options:
            return None
        row: list[Any] = [self.time, self.picked, self._rank]
        for index in range(self.finalists):
            option = self._unabridged(index)
            row += [option.what.id, option.at.id, option.target, option.weight]
        return row

    def _unabridged(self, index: i64) -> Option:
        brief, rules = self.finalists_in_brief, self._rules
        action = rules.known_actions[int(brief[4 * index])]
        option = Option(action, rules.atlas.by_index[int(brief[4 * index + 1])], self._rank, FREE)
        target, option.weight = int(brief[4 * index + 2]), brief[4 * index + 3]
        option.target = None if target < 0 else rules.names.texts[target]
        return option


def _best_first(option: Option) -> tuple[bool, float, float, str, str, str]:
    what, at, target = option.what.id, option.at.id, option.target or ""
    return option.blocked is not None, -option.rank, -option.weight, what, at, target


def record_from(row: list[Any], rules: Rules) -> DecisionRecord:
    record = DecisionRecord([], rules, full=row[1])
    record.time, record.plain = row[0], row
    return record


def record_from_brief(row: list[Any], rules: Rules) -> DecisionRecord:
    finalists = vec[Option]()
    for at in range(3, len(row), 4):
        option = Option(rules.action(row[at]), rules.atlas.place(row[at + 1]), row[2], FREE)
        option.target, option.weight = row[at + 2], row[at + 3]
        if option.target is not None:
            option.target_number = rules.names.number(option.target)
        finalists = append(finalists, option)
    record = DecisionRecord([], rules, full=False)
    record.abridge(finalists, len(finalists))
    record.time, record.picked, record.finalists = row[0], row[1], len(finalists)
    return record
