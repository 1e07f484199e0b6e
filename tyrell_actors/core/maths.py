# Compiled by mypyc.
"""Arithmetic that gives the same bits everywhere.

The C library's `exp`, `log` and `pow` differ between platforms, and `sum` between Pythons. These
use only + - * /, `sqrt` and exact scaling by two, so all state goes through them.
"""

import math
from collections.abc import Iterable
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

_PER_LN2: Final = 1.4426950408889634
_LN2_HIGH: Final = 0.6931471803691238
_LN2_LOW: Final = 1.9082149292705877e-10
_SQRT_HALF: Final = 0.7071067811865476
_EXP_LIMIT: Final = 708.0
_WHOLE: Final = 6755399441055744.0
"""Adding this and taking it away again rounds to a whole number."""
_MOST_TWOS: Final = 1022
_POWERS_OF_TWO: Final = vec[float]([math.ldexp(1.0, n) for n in range(-_MOST_TWOS, _MOST_TWOS + 1)])


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    if value < low:
        return low
    return high if value > high else value


def rounded(value: float, places: i64 = 0) -> float:
    """Rounds half up, unlike `round`."""
    scale = 1.0
    while places > 0:
        scale *= 10.0
        places -= 1
    return float(math.floor(value * scale + 0.5)) / scale


def total(values: Iterable[float]) -> float:
    result = 0.0
    for value in values:
        result += value
    return result


def exp(x: float) -> float:
    if x < -_EXP_LIMIT:
        return 0.0
    x = x if x < _EXP_LIMIT else _EXP_LIMIT
    twos = x * _PER_LN2 + _WHOLE - _WHOLE
    r = x - twos * _LN2_HIGH - twos * _LN2_LOW
    # Taylor's series, its even and odd terms apart so that the two are summed side by side.
    s = r * r
    even = 1 / 40320 + s * (1 / 3628800 + s * (1 / 479001600))
    even = 1 / 2 + s * (1 / 24 + s * (1 / 720 + s * even))
    odd = 1 / 362880 + s * (1 / 39916800 + s * (1 / 6227020800))
    odd = 1 / 6 + s * (1 / 120 + s * (1 / 5040 + s * odd))
    return (1.0 + (r + s * (even + r * odd))) * _POWERS_OF_TWO[int(twos) + _MOST_TWOS]


def log(x: float) -> float:
    if x <= 0.0:
        raise ValueError(f"log needs a positive number, got {x}")
    if x == 1.0:
        return 0.0
    # `frexp` is a slow call, and most numbers are only a few doublings from the right range.
    fraction, twos = (x, 0) if 0.001 < x < 1.0 else math.frexp(x)
    while fraction < _SQRT_HALF:
        fraction *= 2.0
        twos -= 1
    ratio = (fraction - 1.0) / (fraction + 1.0)
    s = ratio * ratio
    series = 1 / 13 + s * (1 / 15 + s * (1 / 17 + s * (1 / 19 + s * (1 / 21 + s * (1 / 23)))))
    series = 1.0 + s * (1 / 3 + s * (1 / 5 + s * (1 / 7 + s * (1 / 9 + s * (1 / 11 + s * series)))))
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
