# Compiled by mypyc.
"""Everything one region says to another, and the order in which it is heard."""

from typing import Any, Final, final

from mypy_extensions import mypyc_attr

WRITE: Final = 0
"""A board write: `to` is the section, `subject` the key, `body` [operator, value]."""
HAND_OVER: Final = 1
"""A resident changing owner: `to` is the new region, `subject` the resident."""
TO_REGION: Final = 2
"""A letter: `subject` names its handler and `body` holds the arguments."""
TO_RESIDENT: Final = 3
"""A letter for whichever region owns `to` once the hand-overs are done."""
TO_ALL: Final = 4
"""A letter for every region."""

ROOT_REGION: Final = "world"
"""Always exists, and receives the mail of any id that no region owns."""


@final
@mypyc_attr(acyclic=True)
class Envelope:
    """One piece of mail. Between processes its body is opaque bytes."""

    def __init__(
        self, time: int, sender: str, counter: int, kind: int, to: str, subject: str, body: Any
    ) -> None:
        self.time = time
        self.sender = sender
        self.counter = counter
        self.kind = kind
        self.to = to
        self.subject = subject
        self.body = body

    def row(self) -> list[Any]:
        return [self.time, self.sender, self.counter, self.kind, self.to, self.subject, self.body]

    def __reduce__(self) -> tuple[Any, ...]:
        return Envelope, tuple(self.row())

    def __lt__(self, other: "Envelope") -> bool:
        """Writes, then hand-overs, then letters; each by time sent, sender and counter."""
        turn, others_turn = min(self.kind, TO_REGION), min(other.kind, TO_REGION)
        if turn != others_turn:
            return turn < others_turn
        if self.time != other.time:
            return self.time < other.time
        if self.sender != other.sender:
            return self.sender < other.sender
        return self.counter < other.counter


@final
class Sack:
    """Pickles envelopes in bulk, several times quicker than one by one. It arrives as a list."""

    def __init__(self, mail: list[Envelope]) -> None:
        self._mail = mail

    def __reduce__(self) -> tuple[Any, ...]:
        return from_rows, ([envelope.row() for envelope in self._mail],)


def from_rows(rows: list[list[Any]]) -> list[Envelope]:
    return [Envelope(row[0], row[1], row[2], row[3], row[4], row[5], row[6]) for row in rows]


def sort_for_delivery(mail: list[Envelope]) -> None:
    mail.sort()
