# Compiled by mypyc.
"""Game time: whole milliseconds inside the engine, minutes outside it."""

from typing import Final

from mypy_extensions import i64

MINUTE_MS: Final = 60_000
HOUR_MS: Final = 3_600_000
DAY_MS: Final = 86_400_000

NEVER: Final = 4_503_599_627_370_496
"""Later than any game time, yet exact in a float and in JSON."""
LAST_MINUTE: Final = 5_256_000_000
"""Ten thousand years: the longest time or duration that a game may name."""


def to_ms(minutes: float) -> i64:
    """Rounds to the nearest millisecond; anything endless becomes `NEVER`."""
    exact = minutes * 60_000.0
    if exact >= 4_503_599_627_370_496.0:
        return NEVER
    return int(exact + 0.5) if exact >= 0.0 else -int(0.5 - exact)


def to_minutes(ms: i64) -> float:
    return float(ms) / 60_000.0
