# Compiled by mypyc.
"""Exact amounts. The rules count money in cents and goods in thousandths."""

import math
from typing import Final

from tyrell_mailbox.plain import plain_number

CENTS: Final = 100
THOUSANDTHS: Final = 1000

LIMIT: Final = 1_000_000_000_000_000
"""The most cents or thousandths that survive being stored as whole units in a float."""

_HALF: Final = 0.500000001
"""A hair over, because a decimal such as 1.005 is stored a hair under."""


def _counted(amount: object, scale: int) -> int:
    if isinstance(amount, int):
        return 0 if isinstance(amount, bool) else max(-LIMIT, min(amount * scale, LIMIT))
    if amount is not None and isinstance(amount, float):  # The first test is the quicker.
        return math.floor(max(-1e15, min(amount * float(scale), 1e15)) + _HALF)
    return 0


def to_cents(amount: object) -> int:
    """Rounds half up. Whatever is not a number counts as 0."""
    return _counted(amount, CENTS)


def to_thousandths(count: object) -> int:
    return _counted(count, THOUSANDTHS)


def from_cents(cents: int) -> float:
    return float(cents) / 100.0


def from_thousandths(count: int) -> float:
    return float(count) / 1000.0


def as_money(cents: int) -> object:
    """As a variable holds it: a whole amount is an int."""
    return plain_number(from_cents(cents))
