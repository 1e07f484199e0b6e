# Compiled by mypyc.
"""Factors that map a term through a curve."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, final

from librt.vecs import vec

from tyrell_actors.core.context import Ctx
from tyrell_actors.core.curves import Curve, not_nan
from tyrell_actors.core.language import Language
from tyrell_actors.core.maths import clamp
from tyrell_actors.core.options import Option
from tyrell_regions.time import to_minutes


@final
class Factor:
    def __init__(self, definition: Any, language: Language) -> None:
        source = definition.input
        written = isinstance(source, str)
        reading = language.reading(source) if written and source != "travel" else None
        curve = Curve(definition.curve)
        first, last = definition.out
        self.name: str = definition.name or (source if written else "consideration")
        self.steady = reading is not None and reading.is_steady()
        self.is_taste = reading is not None and reading.binding.is_fixed
        self.is_taste &= not callable(definition.curve)
        self.highest: float = first + max(
            (last - first) * curve.lowest, (last - first) * curve.highest
        )
        self._reading = reading
        self._function = None if written else source
        self._curve = curve
        self._low: float = definition.range[0]
        self._high: float = definition.range[1]
        self._first: float = first
        self._last: float = last

    def value(self, ctx: Ctx) -> float:
        number = self._input(ctx)
        if self._low == self._high:
            x = 1.0 if number >= self._high else 0.0
        else:
            x = clamp((number - self._low) / (self._high - self._low))
        return self._first + (self._last - self._first) * self._curve.at(x)

    def _input(self, ctx: Ctx) -> float:
        if self._reading is not None:
            value = self._reading.value(ctx)
        elif self._function is not None:
            value = self._function(ctx)
        else:
            return to_minutes(ctx.travel_ms)
        if isinstance(value, float) and value == value:  # noqa: PLR0124 - not NaN
            return value
        return 0.0 if value is None or isinstance(value, str) else not_nan(value, self.name)


@final
class Considerations:
    """A product of factors, any of which can veto with a 0."""

    def __init__(self, definitions: Iterable[Any], language: Language, *, compensate: bool) -> None:
        factors = [Factor(definition, language) for definition in definitions]
        makeup = 1.0 - 1.0 / len(factors) if compensate and factors else 0.0
        ceiling = 1.0
        for factor in factors:
            ceiling *= _compensated(factor.highest, makeup)
        self.ceiling = ceiling
        """The most that the product can be."""
        self.steady = all(factor.steady for factor in factors)
        self.empty = len(factors) == 0
        self.is_taste = len(factors) > 0 and all(factor.is_taste for factor in factors)
        """Whether the product changes only with the person's traits."""
        self.has_taste = any(factor.is_taste for factor in factors)
        self._factors = vec[Factor](factors)
        self._makeup = makeup

    def product(self, ctx: Ctx, explained: Option | None = None) -> float:
        product = 1.0
        for factor in self._factors:
            value = _compensated(factor.value(ctx), self._makeup)
            if explained is not None and value != 1.0:
                explained.note(factor.name, value)
            if value == 0.0:
                return 0.0
            product *= value
        return product

    def most_to_taste(self, ctx: Ctx) -> float:
        """The most that the product can be, given the person's traits."""
        most = 1.0
        for factor in self._factors:
            value = factor.value(ctx) if factor.is_taste else factor.highest
            most *= _compensated(value, self._makeup)
        return most


def _compensated(value: float, makeup: float) -> float:
    if value <= 0.0:
        return 0.0
    return value + (1.0 - value) * makeup * value if value < 1.0 else value
