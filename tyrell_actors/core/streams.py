# Compiled by mypyc.
"""Random draws as a pure function of a key and a count, so a stream saves as one number."""

from __future__ import annotations

from collections.abc import Sequence
from hashlib import blake2b
from typing import Final, TypeVar, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from tyrell_mailbox.plain import encode, plain

T = TypeVar("T")

# Native integers wrap at 64 bits and Python's never do; keeping 63 makes the two agree.
_MASK: Final[i64] = 0x7FFF_FFFF_FFFF_FFFF
_STRIDE: Final[i64] = 0x1E37_79B9_7F4A_7C15
_FIRST: Final[i64] = 0x3F58_476D_1CE4_E5B9
_SECOND: Final[i64] = 0x14D0_49BB_1331_11EB
_UNIT: Final = 1.0 / 9007199254740992.0
_FEW: Final = 128


def key_of(*parts: object) -> i64:
    """A stable 63-bit hash of plain values."""
    return int.from_bytes(blake2b(encode(plain(parts)), digest_size=8).digest(), "big") >> 1


def mix(key: i64, count: i64) -> i64:
    """A new key, unrelated to the old one and to that of any other count."""
    bits = (key + (((count + 1) * _STRIDE) & _MASK)) & _MASK
    bits = ((bits ^ (bits >> 30)) * _FIRST) & _MASK
    bits = ((bits ^ (bits >> 27)) * _SECOND) & _MASK
    return bits ^ (bits >> 31)


def draw(key: i64, count: i64) -> float:
    """A number from 0 up to but not including 1."""
    return float(mix(key, count) >> 10) * _UNIT


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Stream:
    """The draws of one owner, in order."""

    def __init__(self, key: i64, count: i64 = 0) -> None:
        self.key = key
        self.count = count

    def random(self) -> float:
        self.count += 1
        return draw(self.key, self.count)

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def between(self, low: float, high: float) -> float:
        """Draws nothing when the two are equal."""
        return low if low == high else low + (high - low) * self.random()

    def below(self, limit: i64) -> i64:
        return int(self.random() * float(limit))

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def weighted(self, weights: list[float]) -> int:
        """An index, drawn in proportion to its weight."""
        whole = 0.0
        for weight in weights:
            whole += weight
        left = self.random() * whole
        for index, weight in enumerate(weights):
            left -= weight
            if left < 0.0:
                return index
        return len(weights) - 1

    def shuffled(self, items: Sequence[T]) -> list[T]:
        deal = Deal(self, len(items))
        return [items[deal.next()] for _ in items]


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Deal:
    """Indexes below `size` in random order, at a cost that does not grow with `size`."""

    def __init__(self, stream: Stream, size: i64) -> None:
        self.stream = stream
        self.left: i64 = 0
        # By position, how far the index now there is from it. For a few, an array is quicker.
        self._moved: dict[int, int] | None = None
        self._shifts = vec[i64]()
        self.restart(stream, size)

    def restart(self, stream: Stream, size: i64) -> Deal:
        """Quicker than making another."""
        self.stream, self.left = stream, size
        self._moved = {} if size > _FEW else None
        if len(self._shifts) < size <= _FEW:
            self._shifts = vec[i64]([0] * size)
        for position in range(min(size, len(self._shifts))):
            self._shifts[position] = 0
        return self

    def next(self) -> i64:
        position = self.stream.below(self.left)
        self.left -= 1
        moved, last = self._moved, self.left
        if moved is None:
            index = position + self._shifts[position]
            self._shifts[position] = last + self._shifts[last] - position
        else:
            index = position + moved.get(position, 0)
            moved[position] = last + moved.get(last, 0) - position
        return index
