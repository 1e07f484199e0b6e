# Compiled by mypyc.
"""Hours of the day."""

from typing import Final, final

from mypy_extensions import i64

from tyrell_regions.time import DAY_MS, to_ms

ALL_DAY: Final[i64] = 0xFFFF_FFFF_FFFF

_HALF_HOUR_MS: Final = 1_800_000
_ONE: Final[i64] = 1


def hour_of(time: i64) -> float:
    return float(time % DAY_MS) / 3_600_000.0


def half_hours(first: i64, last: i64) -> i64:
    """A bit for each half hour of the day that holds a time from `first` to `last`."""
    count, offset = last // _HALF_HOUR_MS - first // _HALF_HOUR_MS + 1, first // _HALF_HOUR_MS % 48
    if count >= 48:
        return ALL_DAY
    run = (_ONE << count) - 1
    return (run << offset | run >> (48 - offset)) & ALL_DAY


@final
class Hours:
    """From one hour up to another, wrapping past midnight. Equal hours mean all day."""

    def __init__(self, first: float, last: float) -> None:
        opens = to_ms(first * 60.0) % DAY_MS
        self.opens: i64 = opens
        self.length: i64 = (to_ms(last * 60.0) - opens) % DAY_MS or DAY_MS
        self.half_hours = half_hours(self.opens, self.opens + self.length - 1)

    def hold(self, time: i64) -> bool:
        return (time + DAY_MS - self.opens) % DAY_MS < self.length


def hours_from(span: tuple[float, float] | None) -> Hours | None:
    return None if span is None else Hours(span[0], span[1])


def half_hours_of(hours: Hours | None) -> i64:
    return ALL_DAY if hours is None else hours.half_hours
