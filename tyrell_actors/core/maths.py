# Compiled by mypyc.
"""Arithmetic that gives the same bits everywhere.

The C library's `exp`, `log` and `pow` differ between platforms, and `sum` between Pythons. These
use only + - * /, `sqrt` and exact scaling by two, so all state goes through them.
"""

import math
from collections.abc import Iterable
from typing import Final

_LN2: Final = 0.6931471805599453
_LN2_HIGH: Final = 0.6931471803691238
_LN2_LOW: Final = 1.9082149292705877e-10
_SQRT_HALF: Final = 0.7071067811865476
_EXP_LIMIT: Final = 709.0


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    if value < low:
        return low
    return high if value > high else value


def rounded(value: float, places: int = 0) -> float:
    """Rounds half up, unlike `round`."""
    scale = 1.0
    for _ in range(places):
        scale *= 10.0
    return float(math.floor(value * scale + 0.5)) / scale


def total(values: Iterable[float]) -> float:
    result = 0.0
    for value in values:
        result += value
    return result


def exp(x: float) -> float:
    if x < -_EXP_LIMIT:
        return 0.0
    x = min(x, _EXP_LIMIT)
    twos = math.floor(x / _LN2 + 0.5)
    rest = x - twos * _LN2_HIGH - twos * _LN2_LOW
    series = 1.0
    term = 13.0
    while term > 0.0:
        series = 1.0 + series * rest / term
        term -= 1.0
    return math.ldexp(series, twos)


def log(x: float) -> float:
    if x <= 0.0:
        raise ValueError(f"log needs a positive number, got {x}")
    fraction, twos = math.frexp(x)
    if fraction < _SQRT_HALF:
        fraction *= 2.0
        twos -= 1
    ratio = (fraction - 1.0) / (fraction + 1.0)
    series = 0.0
    odd = 23.0
    while odd > 0.0:
        series = 1.0 / odd + series * ratio * ratio
        odd -= 2.0
    return twos * _LN2_HIGH + (2.0 * ratio * series + twos * _LN2_LOW)


def power(base: float, exponent: float) -> float:
    """`base ** exponent`, for a base of 0 or more."""
    if exponent == 2.0:
        return base * base
    if exponent == 1.0:
        return base
    if exponent == 0.0:
        return 1.0
    return 0.0 if base == 0.0 else exp(exponent * log(base))
