# Compiled by mypyc.
"""A hash table of bare numbers, for what every person holds dozens of and changes all day.

A dict would take more reads from memory to search, and be rebuilt every few dozen deletions.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from tyrell_actors.core.item import Item

NO_MARK: Final[i64] = 0
FIRST_SIZE: Final = 4


def mark_of(key: object) -> i64:
    """64 bits that stand for a string or bytes in this process. Only their equality may matter."""
    mark: i64 = hash(key)
    return mark + 1 if mark == NO_MARK else mark


@mypyc_attr(acyclic=True)
class Marks(Item):
    """A set of marks. A subclass may keep something beside each, by its position in `table`."""

    def __init__(self) -> None:
        self.table = vec[i64]([NO_MARK] * FIRST_SIZE)
        self._count: i64 = 0

    def holds(self, mark: i64) -> bool:
        return self.table[self.position_of(mark)] == mark

    def position_of(self, mark: i64) -> i64:
        """Where a mark is, or else where it would go."""
        last: i64 = len(self.table) - 1
        position = mark & last
        while True:
            found = self.table[position]
            if found == mark or found == NO_MARK:  # noqa: PLR1714, SIM109 - this is native
                return position
            position = (position + 1) & last

    def mark(self, mark: i64) -> i64:
        """Adds a new mark, and returns its position."""
        self._count += 1
        if 3 * self._count > 2 * len(self.table):
            self._grow()
        position = self.position_of(mark)
        self.table[position] = mark
        return position

    def unmark(self, mark: i64) -> i64:
        """Drops a mark and moves back any that the gap would hide. Returns the position freed."""
        table = self.table
        last: i64 = len(table) - 1
        gap = self.position_of(mark)
        position = (gap + 1) & last
        while table[position] != NO_MARK:
            if (position - table[position]) & last >= (position - gap) & last:
                table[gap] = table[position]
                self.moved(position, gap)
                gap = position
            position = (position + 1) & last
        table[gap] = NO_MARK
        self._count -= 1
        return gap

    def _grow(self) -> None:
        marks = self.table
        self.table = vec[i64]([NO_MARK] * (2 * len(marks)))
        for mark in marks:
            if mark != NO_MARK:
                self.table[self.position_of(mark)] = mark
        self.grown()

    def moved(self, origin: i64, to: i64) -> None:
        """A mark has changed position."""

    def grown(self) -> None:
        """The table is larger, and every mark may have changed position."""
