# Compiled by mypyc.
"""Response curves from 0..1 to a factor."""

import math
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tyrell_actors.core.maths import clamp, exp

_POW_1_5: Final = 0
_LINEAR: Final = 1
_SMOOTH: Final = 2
_QUADRATIC: Final = 3
_CUBIC: Final = 4
_SQRT: Final = 5
_LOGISTIC: Final = 6
_STEP: Final = 7
_INVERSE: Final = 8
_POINTS: Final = 9
_FUNCTION: Final = 10

NAMED_CURVES: Final = {
    "linear": _LINEAR,
    "inverse": _INVERSE,
    "quadratic": _QUADRATIC,
    "cubic": _CUBIC,
    "sqrt": _SQRT,
    "pow1.5": _POW_1_5,
    "smooth": _SMOOTH,
    "logistic": _LOGISTIC,
    "step": _STEP,
}


@final
class Curve:
    """Made from a name, a list of (x, y) points or a function."""

    def __init__(self, definition: Any) -> None:
        named, custom = isinstance(definition, str), callable(definition)
        points = () if named or custom else definition
        heights = [float(y) for _, y in points]
        shape = NAMED_CURVES[definition] if named else _FUNCTION if custom else _POINTS
        self.lowest: float = min(heights, default=0.0)
        self.highest: float = max(heights, default=1.0)
        self.never_falls = shape not in (_INVERSE, _FUNCTION) and heights == sorted(heights)
        self._shape: i64 = shape
        self._function = definition
        self._xs = vec[float]([float(x) for x, _ in points])
        self._ys = vec[float](heights)

    def is_usual(self) -> bool:
        """Whether it is `three_halves`, which the weighing of every option calls directly."""
        return self._shape == _POW_1_5

    def at(self, x: float) -> float:
        shape = self._shape
        if shape == _POW_1_5:
            return three_halves(x)
        if shape == _LINEAR:
            return x
        if shape == _POINTS:
            return self._interpolate(x)
        if shape == _SMOOTH:
            return x * x * (3.0 - 2.0 * x)
        if shape == _QUADRATIC:
            return x * x
        if shape == _CUBIC:
            return x * x * x
        if shape == _SQRT:
            return math.sqrt(x)
        if shape == _LOGISTIC:
            return 1.0 / (1.0 + exp(-12.0 * (x - 0.5)))
        if shape == _STEP:
            return 1.0 if x >= 0.5 else 0.0
        if shape == _INVERSE:
            return 1.0 - x
        return clamp(not_nan(self._function(x), "a curve"))

    def _interpolate(self, x: float) -> float:
        xs, ys = self._xs, self._ys
        if x <= xs[0]:
            return ys[0]
        for right in range(1, len(xs)):
            if x <= xs[right]:
                left = right - 1
                return ys[left] + (ys[right] - ys[left]) * (x - xs[left]) / (xs[right] - xs[left])
        return ys[len(ys) - 1]


def three_halves(x: float) -> float:
    return x * math.sqrt(x)


def not_nan(value: Any, source: str) -> float:
    """A callback's answer as a number."""
    number = float(value)
    if math.isnan(number):
        raise ValueError(f"{source} gave NaN")
    return number
