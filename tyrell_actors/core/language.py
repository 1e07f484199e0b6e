# Compiled by mypyc.
"""Conditions and effects, parsed once and bound to whatever their names are registered as."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from sys import intern
from typing import TYPE_CHECKING, Any, Final, final

from mypy_extensions import i64

from tyrell_actors.core.context import Ctx
from tyrell_actors.core.prepared import PlainTerm, Term, is_subclass
from tyrell_actors.core.syntax import Phrase, parse_condition, parse_effect, split_term
from tyrell_regions.watch import Watch

if TYPE_CHECKING:
    from tyrell_actors.core.rules import Rules

_SAME_NUMBER: Final = 1e-9
_MOST_CACHED: Final = 4096


@final
class Binding:
    """What a name means. Registering it again changes everything that holds the binding."""

    def __init__(self) -> None:
        self.function: Callable[..., Any] | None = None
        self.steady = False
        """Whether the term gives one value for all of a person's options in a decision."""
        self.steady_with_argument = False
        self.is_fixed = False
        """Whether it reads only what the person is, so that their `tastes` can keep the result."""
        self.is_need = False
        """Whether it is the core's term for the level of a need."""


@final
class Reading:
    """A term with its argument."""

    def __init__(self, text: str, language: Language) -> None:
        name, argument = split_term(text)
        self.text = text
        self.argument = intern(argument)
        self.binding = language.term(name)
        self._term: Term | None = None
        self._version: i64 = -1

    def is_steady(self) -> bool:
        return self.binding.steady or (self.binding.steady_with_argument and self.argument != "")

    def value(self, ctx: Ctx) -> object:
        term = self._term
        if term is None or self._version != ctx.world.rules.version:
            term = self._term = self.prepare(ctx.world.rules)
            self._version = ctx.world.rules.version
        return term.value(ctx)

    def prepare(self, rules: Rules) -> Term:
        function = self.binding.function
        if function is None:
            return Fact(rules, self.text)
        if not is_subclass(function, Term):
            return PlainTerm(function, self.argument)
        term: Term = function(rules, self.argument)
        return term


@final
class Fact(Term):
    """A name that is no term's is read as a fact too."""

    def __init__(self, rules: Rules, argument: str) -> None:
        super().__init__(rules, argument)
        self._watch = Watch(rules.facts, argument)

    def value(self, ctx: Ctx) -> object:
        is_unset = self._watch.peek(ctx.world) is None and ctx.world.rules.shell_check is None
        return None if is_unset else read_fact(ctx, self.argument)


def read_fact(ctx: Ctx, key: str) -> object:
    value = ctx.world.fact(key)
    check = ctx.world.rules.shell_check
    return check(key, ctx) if value is None and check is not None else value


def as_number(value: object) -> float | None:
    """None counts as 0 and a boolean as 0 or 1; anything else is no number."""
    if isinstance(value, float):
        return value
    if isinstance(value, int):
        return float(value)
    return 0.0 if value is None else None


def _equal(value: object, literal: object) -> bool:
    if value is None or literal is None or isinstance(value, bool) or isinstance(literal, bool):
        return value is literal
    left, right = as_number(value), as_number(literal)
    if left is None or right is None:
        return value == literal
    return abs(left - right) <= _SAME_NUMBER


@final
class Condition:
    def __init__(self, source: Any, language: Language) -> None:
        written = isinstance(source, str)
        phrase = parse_condition(source) if written else Phrase("")
        self.text: str = source if written else getattr(source, "__name__", "a function")
        self._function = source
        self._reading = Reading(phrase.term, language) if written else None
        self._literal = phrase.literal
        self._negated = phrase.negated
        threshold = as_number(phrase.literal)
        self._threshold = math.nan if threshold is None else threshold
        self._is_bare = not phrase.operator
        self._is_ordering = phrase.operator in ("<", "<=", ">", ">=")
        self._if_below = phrase.operator in ("<", "<=")
        self._if_equal = phrase.operator in ("<=", ">=", "==", "=")
        self._if_above = phrase.operator in (">", ">=")

    def is_steady(self) -> bool:
        return self._reading is not None and self._reading.is_steady()

    def is_fixed(self) -> bool:
        return self._reading is not None and self._reading.binding.is_fixed

    def need_compared(self) -> str:
        """The need that it compares with a number by size, or ""."""
        reading = self._reading
        is_need = reading is not None and reading.binding.is_need and self._is_ordering
        return reading.argument if reading is not None and is_need else ""

    def holds_at(self, level: float) -> bool:
        """If it has a `need_compared`."""
        return self._is_in_order(level) != self._negated

    def holds(self, ctx: Ctx) -> bool:
        ctx.unknown = False
        if self._reading is None:
            passed = bool(self._function(ctx))
        else:
            passed = self._passes(self._reading.value(ctx))
        # What cannot be known from here is tested again on arrival.
        return passed != self._negated or ctx.unknown

    def _passes(self, value: object) -> bool:
        if self._is_bare:
            if isinstance(value, bool):
                return value
            return isinstance(value, (list, dict)) or bool(value)
        if not self._is_ordering:
            return _equal(value, self._literal) == self._if_equal
        if isinstance(value, float):
            return self._is_in_order(value)
        number = as_number(value)
        return number is not None and self._is_in_order(number)

    def _is_in_order(self, number: float) -> bool:
        if number < self._threshold:
            return self._if_below
        if number > self._threshold:
            return self._if_above
        return self._if_equal and number == self._threshold


def first_failing(conditions: list[Condition], ctx: Ctx) -> Condition | None:
    for condition in conditions:
        if not condition.holds(ctx):
            return condition
    return None


def all_hold(conditions: list[Condition], ctx: Ctx) -> bool:
    return first_failing(conditions, ctx) is None


@final
class Effect:
    def __init__(self, source: Any, language: Language) -> None:
        written = isinstance(source, str)
        phrase = parse_effect(source) if written else Phrase("function")
        name, argument = split_term(phrase.term)
        self._function = None if written else source
        self._name = name
        self._argument = argument
        self._operator = phrase.operator
        self._value = phrase.literal
        self._binding = language.effect(name)
        self._variable = language.effect("var")

    def apply(self, ctx: Ctx) -> None:
        registered, variable = self._binding.function, self._variable.function
        if self._function is not None:
            self._function(ctx)
        elif registered is not None:
            registered(ctx, self._argument, self._operator, self._value)
        elif variable is not None and not self._argument:
            variable(ctx, self._name, self._operator, self._value)


def apply_all(effects: list[Effect], ctx: Ctx) -> None:
    for effect in effects:
        effect.apply(ctx)


@final
class Language:
    """The terms and effects of one world."""

    def __init__(self) -> None:
        self.terms: dict[str, Binding] = {}
        self.effects: dict[str, Binding] = {}
        self._readings: dict[str, Reading] = {}
        self._conditions: dict[str, Condition] = {}

    def term(self, name: str) -> Binding:
        return self.terms.setdefault(name, Binding())

    def effect(self, name: str) -> Binding:
        return self.effects.setdefault(name, Binding())

    def reading(self, text: str) -> Reading:
        reading = self._readings.get(text)
        if reading is None:
            if len(self._readings) >= _MOST_CACHED:
                self._readings.clear()
            reading = self._readings[text] = Reading(text, self)
        return reading

    def condition(self, source: object) -> Condition:
        if not isinstance(source, str):
            return Condition(source, self)
        condition = self._conditions.get(source)
        if condition is None:
            if len(self._conditions) >= _MOST_CACHED:
                self._conditions.clear()
            condition = self._conditions[source] = Condition(source, self)
        return condition

    def conditions(self, sources: Iterable[object]) -> list[Condition]:
        return [self.condition(source) for source in sources]

    def changes(self, sources: Iterable[object]) -> list[Effect]:
        return [Effect(source, self) for source in sources]
