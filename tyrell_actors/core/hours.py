# Compiled by mypyc.
"""Hours of the day."""

from typing import final

from mypy_extensions import i64

from tyrell_regions.time import DAY_MS, to_ms


def hour_of(time: i64) -> float:
    return float(time % DAY_MS) / 3_600_000.0


@final
class Hours:
    """From one hour up to another, wrapping past midnight. Equal hours mean all day."""

    def __init__(self, first: float, last: float) -> None:
        opens = to_ms(first * 60.0) % DAY_MS
        self.opens: i64 = opens
        self.length: i64 = (to_ms(last * 60.0) - opens) % DAY_MS or DAY_MS

    def hold(self, time: i64) -> bool:
        return (time + DAY_MS - self.opens) % DAY_MS < self.length


def hours_from(span: tuple[float, float] | None) -> Hours | None:
    return None if span is None else Hours(span[0], span[1])
