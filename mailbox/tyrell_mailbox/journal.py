# Compiled by mypyc.
"""The numbered record of everything that came into a world from outside."""

from typing import Any, final

from tyrell_mailbox.plain import digest


@final
class Entry:
    """One input: a letter from the game, a declaration, or a declaration and then a letter."""

    def __init__(
        self, kind: int, to: str, name: str, args: list[Any], declaration: object = None
    ) -> None:
        self.kind = kind
        self.to = to
        self.name = name
        """The handler, or "" for a declaration that no region needs to hear of."""
        self.args = args
        self.declaration = declaration
        self.time = 0
        self.cause: str | None = None
        """The event whose listener made this input."""
        self.result: Any = None

    def repeats(self, other: "Entry") -> bool:
        return (
            self.name == other.name
            and self.to == other.to
            and self.cause == other.cause
            and self.args == other.args
            and digest(self.args) == digest(other.args)  # True equals 1, yet is another input.
            and bool(self.declaration == other.declaration)
        )


@final
class Journal:
    """Entries by number. Those from `cursor` on lie in the future of a rewound world."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.first = 0
        """The number of the oldest entry kept."""
        self.cursor = 0
        """The number of the next entry to apply."""

    @property
    def end(self) -> int:
        return self.first + len(self.entries)

    def get(self, number: int) -> Entry:
        return self.entries[number - self.first]

    def upcoming(self) -> Entry | None:
        return self.get(self.cursor) if self.cursor < self.end else None

    def count_through(self, time: int) -> int:
        """The cursor once every entry made at or before `time` is applied."""
        low, high = self.first, self.end
        while low < high:
            middle = (low + high) // 2
            if self.get(middle).time <= time:
                low = middle + 1
            else:
                high = middle
        return low

    def record(self, entry: Entry) -> None:
        """Numbers an entry that was just applied; any recorded future is dropped."""
        if self.cursor < self.end:
            del self.entries[self.cursor - self.first :]
        self.entries.append(entry)
        self.cursor += 1

    def forget_before(self, number: int) -> None:
        del self.entries[: number - self.first]
        self.first = number
