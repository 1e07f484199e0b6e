# Compiled by mypyc.
"""A hash table of bare numbers, for what every person holds dozens of and changes all day.

A dict would be walked by the garbage collector, and rebuilt every few dozen deletions.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64, mypyc_attr

from tyrell_actors.core.item import Item

ABSENT: Final = -1

_FREE: Final = 0


def mark_of(key: object) -> i64:
    """64 bits that stand for a string or bytes in this process. Only their equality may matter."""
    mark: i64 = hash(key)
    return 1 if mark == _FREE else mark


@mypyc_attr(acyclic=True)
class Marks(Item):
    """Maps marks to slots: positions in the columns of a subclass."""

    def __init__(self) -> None:
        self.table = vec[i64]([_FREE] * 4)
        self._slots = vec[i32]([0] * 4)
        self._count: i64 = 0

    def holds(self, mark: i64) -> bool:
        return self.table[self._position_of(mark)] == mark

    def slot_of(self, mark: i64) -> i64:
        position = self._position_of(mark)
        return i64(self._slots[position]) if self.table[position] == mark else ABSENT

    def place(self, mark: i64, slot: i64) -> None:
        """Adds a mark, or moves it to another slot."""
        position = self._position_of(mark)
        self._slots[position] = i32(slot)
        if self.table[position] == _FREE:
            self.table[position] = mark
            self._count += 1
            if 3 * self._count > 2 * len(self.table):
                self._grow()

    def unmark(self, mark: i64) -> None:
        """Drops a mark, and moves back any that the gap would hide."""
        table, slots = self.table, self._slots
        last: i64 = len(table) - 1
        gap = self._position_of(mark)
        position = (gap + 1) & last
        while table[position] != _FREE:
            if (position - table[position]) & last >= (position - gap) & last:
                table[gap], slots[gap], gap = table[position], slots[position], position
            position = (position + 1) & last
        table[gap] = _FREE
        self._count -= 1

    def _position_of(self, mark: i64) -> i64:
        """Where a mark is, or else where it would go."""
        last: i64 = len(self.table) - 1
        position = mark & last
        while True:
            found = self.table[position]
            if found == mark or found == _FREE:  # noqa: PLR1714, SIM109 - this is native
                return position
            position = (position + 1) & last

    def _grow(self) -> None:
        table, slots = self.table, self._slots
        self.table = vec[i64]([_FREE] * (2 * len(table)))
        self._slots = vec[i32]([0] * (2 * len(table)))
        self._count = 0
        for position in range(len(table)):
            if table[position] != _FREE:
                self.place(table[position], i64(slots[position]))
