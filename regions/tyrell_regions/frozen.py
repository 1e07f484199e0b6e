"""State at rest: compressed, immutable, and so shared freely between checkpoints."""

from typing import Any

import zstandard

from tyrell_mailbox.plain import decode, digest, encode


def _pack(value: object) -> bytes:
    # What zstandard returns keeps room for the whole input, several times its own length.
    return memoryview(zstandard.compress(encode(value), 1)).tobytes()


class Frozen:
    """A region or a board section, with the notes that travel beside it unhashed."""

    __slots__ = ("_digest", "packed_notes", "packed_state")

    def __init__(self, state: object, notes: object = None) -> None:
        self.packed_state = _pack(state)
        self.packed_notes = _pack(notes) if notes else b""
        self._digest: str | None = None

    @classmethod
    def from_packed(cls, state: bytes, notes: bytes) -> "Frozen":
        frozen = cls(None)
        frozen.packed_state, frozen.packed_notes = state, notes
        return frozen

    def state(self) -> Any:
        return decode(zstandard.decompress(self.packed_state))

    def notes(self) -> Any:
        return decode(zstandard.decompress(self.packed_notes)) if self.packed_notes else None

    def digest(self) -> str:
        if self._digest is None:
            self._digest = digest(self.state())
        return self._digest

    def size(self) -> int:
        return len(self.packed_state) + len(self.packed_notes)

    def is_copy_of(self, other: "Frozen | None") -> bool:
        return (
            other is not None
            and self.packed_state == other.packed_state
            and self.packed_notes == other.packed_notes
        )

    def same_state(self, other: "Frozen") -> bool:
        return self.packed_state == other.packed_state or self.digest() == other.digest()
