"""What one person holds, at seven bytes an item."""

from __future__ import annotations

from binascii import a2b_base64, b2a_base64
from struct import Struct
from typing import Any, Final, final

from tyrell_actors.core.person import Person
from tyrell_actors.modules.knowledge.definitions import NAME
from tyrell_actors.modules.knowledge.items import Item

MARK: Final = 5
"""Bytes for each item: the lasting priority, the reaction, and the reaction before that."""
TOP_PRIORITY: Final = 255

LEVELS: Final = Struct("<5d")

_CALM: Final = bytes(LEVELS.size)
_SHELF_BYTES: Final = 3


@final
class Head:
    """Long-term memory comes first, oldest first; then short-term memory, likewise."""

    __slots__ = (
        "carried",
        "due",
        "levels",
        "marks",
        "mull_ms",
        "settling",
        "shelves",
        "stirred_ms",
        "turn",
    )

    def __init__(self) -> None:
        self.shelves = ""
        """One character an item, whose code is its shelf: two bytes, and found at C speed."""
        self.marks = b""
        self.due: tuple[int, ...] = ()
        """When each item in short-term memory leaves it."""
        self.levels = _CALM
        """The emotions that they were in at `stirred_ms`, packed as `LEVELS`."""
        self.stirred_ms = 0
        self.settling = False
        """Whether a timer is set for short-term memory."""
        self.mull_ms = 0
        """When they next think things over; 0 until there is something to think over."""
        self.turn = 0
        """The position of the next item to think over."""
        self.carried: tuple[Item, ...] = ()
        """Between regions, the items themselves, in place of `shelves`."""

    @property
    def lasting(self) -> int:
        """How many items are in long-term memory."""
        return len(self.shelves) - len(self.due)

    def priority(self, at: int) -> int:
        return self.marks[at * MARK]

    def reaction(self, at: int) -> int:
        return self.marks[at * MARK + 1] << 8 | self.marks[at * MARK + 2]

    def former_reaction(self, at: int) -> int:
        return self.marks[at * MARK + 3] << 8 | self.marks[at * MARK + 4]

    def insert(self, at: int, shelf: int, mark: bytes) -> None:
        self.shelves = self.shelves[:at] + chr(shelf) + self.shelves[at:]
        self.marks = self.marks[: at * MARK] + mark + self.marks[at * MARK :]

    def rewrite(self, at: int, mark: bytes) -> None:
        self.marks = self.marks[: at * MARK] + mark + self.marks[(at + 1) * MARK :]

    def take_out(self, at: int) -> int:
        """Removes an item, and returns its shelf."""
        shelf, short = ord(self.shelves[at]), at - self.lasting
        if short >= 0:
            self.due = self.due[:short] + self.due[short + 1 :]
        if at < self.turn:
            self.turn -= 1
        self.shelves = self.shelves[:at] + self.shelves[at + 1 :]
        self.rewrite(at, b"")
        return shelf


def mark_of(priority: int, reaction: int, former: int) -> bytes:
    return (priority << 32 | reaction << 16 | former).to_bytes(MARK, "big")


def peek(person: Person) -> Head | None:
    head: Head | None = person.parts.get(NAME)
    return head


def head_of(person: Person) -> Head:
    head = peek(person)
    if head is None:
        head = person.parts[NAME] = Head()
    return head


def _text(raw: bytes) -> str:
    return b2a_base64(raw, newline=False).decode()


def pack(head: Head) -> list[Any]:
    # The shelves' low, middle and high bytes go apart, so that the unused ones take no room.
    codes = head.shelves.encode("utf-32-le", "surrogatepass")
    planes = [_text(codes[byte::4].rstrip(b"\0")) for byte in range(_SHELF_BYTES)]
    counts = [len(head.shelves), head.stirred_ms, head.settling, head.mull_ms, head.turn]
    carried = [list(item) for item in head.carried]
    return [counts, planes, _text(head.marks), list(head.due), _text(head.levels), carried]


def unpack(row: list[Any]) -> Head:
    head = Head()
    counts, planes, marks, due, levels, carried = row
    count, head.stirred_ms, head.settling, head.mull_ms, head.turn = counts
    codes = bytearray(count * 4)
    for byte, plane in enumerate(planes):
        codes[byte::4] = a2b_base64(plane).ljust(count, b"\0")
    head.shelves, head.marks = codes.decode("utf-32-le", "surrogatepass"), a2b_base64(marks)
    head.due, head.levels = tuple(due), a2b_base64(levels)
    head.carried = tuple([Item(*item) for item in carried])
    return head
