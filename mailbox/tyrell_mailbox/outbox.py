# Compiled by mypyc.
"""Mail that a region has sent and nobody has received yet."""

from typing import final

from tyrell_mailbox.envelope import HAND_OVER, WRITE, Envelope


@final
class Outbox:
    """Envelopes in the order sent, with the board writes among them indexed by key."""

    def __init__(self) -> None:
        self.mail: list[Envelope] = []
        self.writes: dict[tuple[str, str], list[Envelope]] = {}
        self.has_written = False
        """Whether there have been writes since it was last emptied."""

    def add(self, envelope: Envelope) -> None:
        self.mail.append(envelope)
        if envelope.kind == WRITE:
            self.has_written = True
            self.writes.setdefault((envelope.to, envelope.subject), []).append(envelope)

    def take(self) -> list[Envelope]:
        mail = self.mail
        self.mail = []
        self.writes.clear()
        self.has_written = False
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
