# Compiled by mypyc.
"""Recognises an input that a rewound game makes for the second time."""

from typing import final

from tyrell_mailbox.journal import Entry, Journal


@final
class Echoes:
    """Each recorded input answers for one repeat, on each pass through its time."""

    def __init__(self) -> None:
        self._claimed: set[int] = set()
        self._replayed_through = 0
        """Entries before this number were applied from the journal, not by a call."""

    def rewound(self, journal: Journal) -> None:
        self._claimed.clear()
        self._replayed_through = journal.end

    def branched(self) -> None:
        self._claimed.clear()
        self._replayed_through = 0

    def claim(self, entry: Entry, journal: Journal, now: int, window: int) -> int | None:
        """The number of the recorded input that `entry` repeats, if there is one."""
        if self._replayed_through == 0:
            return None
        # A listener hears of an event at the next stop, which frames may bring forward.
        latest = now if entry.cause is None else now + window
        end = min(self._replayed_through, journal.count_through(latest))
        for number in range(journal.count_through(now - 1), end):
            if number not in self._claimed and journal.get(number).repeats(entry):
                self._claimed.add(number)
                return number
        return None
