# Compiled by mypyc.
"""A small hash table, for records that every person holds dozens of and changes all day.

Their fields are kept in columns of bare numbers. A dict of objects would take several times the
memory, and a large world spends much of its time waiting for that.
"""

from typing import Final

from librt.vecs import append, pop, vec
from mypy_extensions import i32, i64, mypyc_attr

from tyrell_actors.core.item import Item

NO_SLOT: Final[i64] = -1
_ALL_BITS: Final[i64] = -1


def mark_of(key: object) -> i64:
    """64 bits that stand for a string or bytes in this process. Only their equality may matter."""
    return hash(key)


@mypyc_attr(acyclic=True)
class Marks(Item):
    """Finds a record's slot, which is its position in `marks` and in a subclass's own columns."""

    def __init__(self) -> None:
        self.table = vec[i32]([-1] * 4)
        """Slots, each as near as there is room to where the low bits of its mark point."""
        self.marks = vec[i64]()

    def slot_of(self, mark: i64) -> i64:
        return i64(self.table[self.seek(mark, mark, _ALL_BITS)])

    def seek(self, start: i64, mark: i64, bits: i64) -> i64:
        """The first position in `table` from `start` that is free, or has these bits of a mark."""
        last: i64 = len(self.table) - 1
        position = start & last
        while True:
            slot = i64(self.table[position])
            if slot == NO_SLOT or (self.marks[slot] ^ mark) & bits == 0:
                return position
            position = (position + 1) & last

    def append_mark(self, mark: i64) -> None:
        self.marks = append(self.marks, mark)
        if 3 * len(self.marks) <= 2 * len(self.table):
            self._list(len(self.marks) - 1)
            return
        self.table = vec[i32]([-1] * (2 * len(self.table)))
        for slot in range(len(self.marks)):
            self._list(slot)

    def pop_mark(self) -> None:
        self._unlist(len(self.marks) - 1)
        self.marks, _ = pop(self.marks)

    def replace_mark(self, slot: i64, mark: i64) -> None:
        self._unlist(slot)
        self.marks[slot] = mark
        self._list(slot)

    def swap_marks(self, a: i64, b: i64) -> None:
        first, second = self._position_of(a), self._position_of(b)
        self.table[first], self.table[second] = i32(b), i32(a)
        self.marks[a], self.marks[b] = self.marks[b], self.marks[a]

    def _position_of(self, slot: i64) -> i64:
        return self.seek(self.marks[slot], self.marks[slot], _ALL_BITS)

    def _list(self, slot: i64) -> None:
        self.table[self._position_of(slot)] = i32(slot)

    def _unlist(self, slot: i64) -> None:
        """Moves back any slots that the gap would hide."""
        table, gap = self.table, self._position_of(slot)
        last: i64 = len(table) - 1
        position = (gap + 1) & last
        while table[position] >= 0:
            if (position - self.marks[i64(table[position])]) & last >= (position - gap) & last:
                table[gap], gap = table[position], position
            position = (position + 1) & last
        table[gap] = -1


def grown(numbers: vec[float], length: i64) -> vec[float]:
    """A column with at least this many numbers."""
    while len(numbers) < length:
        numbers = append(numbers, 0.0)
    return numbers


def swap_rows(numbers: vec[float], width: i64, a: i64, b: i64) -> None:
    """For a column that has several numbers side by side for each slot."""
    for cell in range(width):
        first, second = a * width + cell, b * width + cell
        numbers[first], numbers[second] = numbers[second], numbers[first]
