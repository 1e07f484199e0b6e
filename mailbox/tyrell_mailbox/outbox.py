# Compiled by mypyc.
"""Mail that a region has sent and nobody has received yet."""

from typing import final
from zlib import crc32

from mypy_extensions import i64

from tyrell_mailbox.envelope import HAND_OVER, WRITE, Envelope


def bit_of(section: str) -> i64:
    """Sections may share a bit."""
    return 1 << crc32(section.encode()) % 62


@final
class Outbox:
    """Envelopes in the order sent, with the board writes among them indexed by key."""

    def __init__(self) -> None:
        self.mail: list[Envelope] = []
        self.writes: dict[tuple[str, str], list[Envelope]] = {}
        self.written: i64 = 0
        """The `bit_of` each section written to since it was last emptied."""

    def add(self, envelope: Envelope) -> None:
        self.mail.append(envelope)
        if envelope.kind == WRITE:
            self.written |= bit_of(envelope.to)
            self.writes.setdefault((envelope.to, envelope.subject), []).append(envelope)

    def take(self) -> list[Envelope]:
        mail = self.mail
        self.mail = []
        self.writes.clear()
        self.written = 0
        return mail

    def discard_writes(self, section: str, key: str) -> bool:
        """Drops the writes to one key, and says whether there were any."""
        if self.writes.pop((section, key), None) is None:
            return False
        self.mail = [
            envelope
            for envelope in self.mail
            if envelope.kind != WRITE or envelope.to != section or envelope.subject != key
        ]
        return True

    def discard_hand_over(self, resident: str) -> None:
        self.mail = [
            envelope
            for envelope in self.mail
            if envelope.kind != HAND_OVER or envelope.subject != resident
        ]
