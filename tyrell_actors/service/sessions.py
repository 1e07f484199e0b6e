"""One client's subscriptions, focus and numbered events. It outlives a lost connection."""

import secrets
from collections import deque
from itertools import islice
from typing import Protocol

_EVENTS_PER_NOTICE = 500
_BYTES_PER_NOTICE = 256 << 10


class Line(Protocol):
    """The connection that a session is using."""

    session: "Session"

    def wake(self) -> None:
        """There are events to send."""

    def hang_up(self, code: int, reason: str) -> None: ...


class Session:
    def __init__(self, backlog_bytes: int) -> None:
        self.id = secrets.token_urlsafe(16)
        self.line: Line | None = None
        self.left_at = 0.0
        """When it last lost its connection."""
        self.events: set[str] = set()
        self.focus: set[str] = set()
        self.embodied: set[str] = set()
        self.latest = 0
        """The number of the newest event. The first is 1."""
        self.sent = 0
        self._held: deque[bytes] = deque()
        """The newest events as JSON, sent or not. Sessions share the bytes."""
        self._room = backlog_bytes

    def add(self, event: bytes) -> bool:
        """False if an event that has not been sent had to make way."""
        self.latest += 1
        self._held.append(event)
        self._room -= len(event)
        while self._room < 0:
            self._room += len(self._held.popleft())
        if self.line is not None:
            self.line.wake()
        return self.can_follow(self.sent)

    def can_follow(self, number: int) -> bool:
        """Whether every event after this one is still held."""
        return 0 <= self.latest - number <= len(self._held)

    def take(self) -> list[bytes]:
        """The next events to send, each with its number."""
        unsent = list(islice(reversed(self._held), self.latest - self.sent))
        taken: list[bytes] = []
        size = 0
        for event in unsent[: -_EVENTS_PER_NOTICE - 1 : -1]:
            size += len(event)
            if taken and size > _BYTES_PER_NOTICE:
                break
            self.sent += 1
            taken.append(b'%b,"seq":%d}' % (event[:-1], self.sent))
        return taken
