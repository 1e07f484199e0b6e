# Compiled by mypyc.
"""Accepts a call's arguments at a glance when they are plainly right.

It never refuses. Whatever it is unsure of goes to the full reader, which words the errors.
"""

import types
from typing import Annotated, Any, Final, Literal, Union, final, get_args, get_origin

from tyrell_actors.core.rules import Rules
from tyrell_actors.definitions.schema import Between, Known
from tyrell_actors.definitions.types import Id
from tyrell_mailbox.plain import INPUT_DEPTH, NotPlain, plain

_UNSURE: Final = object()


@final
class _Parameter:
    def __init__(self, position: int, annotation: Any) -> None:
        self.position = position
        self.optional = get_origin(annotation) in (Union, types.UnionType)
        if self.optional:
            annotation = next(arg for arg in get_args(annotation) if arg is not types.NoneType)
        is_annotated = get_origin(annotation) is Annotated
        base = get_args(annotation)[0] if is_annotated else annotation
        extras = get_args(annotation)[1:] if is_annotated else ()
        self.names = ""
        """The kind of definition that the text must name."""
        self.low, self.high = -1e299, 1e299
        self.choices: tuple[Any, ...] = get_args(base) if get_origin(base) is Literal else ()
        for extra in extras:
            if base is float and isinstance(extra, Between):
                self.low = max(self.low, float(extra.low))
                self.high = min(self.high, float(extra.high))
            elif isinstance(extra, Known) and extra.kind != "effect" and not self.names:
                self.names = extra.kind
            elif base is not str or extra not in get_args(Id)[1:]:
                base, self.choices = None, ()
        self.is_text: bool = base is str
        self.is_number: bool = base is float
        self.is_json: bool = base is Any and not extras

    def read(self, value: object, rules: Rules) -> object:
        if self.is_json:
            try:
                return plain(value, INPUT_DEPTH)
            except NotPlain:
                return _UNSURE
        if value is None:
            return None if self.optional else _UNSURE
        if type(value) is str:
            return value if self._takes(value, rules) else _UNSURE
        if self.is_number and type(value) is float:
            return value if self.low <= value <= self.high else _UNSURE
        if self.is_number and type(value) is int and -1_000_000_000 < value < 1_000_000_000:
            return float(value) if self.low <= float(value) <= self.high else _UNSURE
        return _UNSURE

    def _takes(self, text: str, rules: Rules) -> bool:
        if not self.is_text:
            return text in self.choices
        if self.names == "person":
            return text in rules.cards.values
        if self.names:
            return text != "" and text in rules.table(self.names)
        return text != "" and text.isascii()


@final
class Shortcut:
    """For one command. `required` is how many of its first arguments must be given."""

    def __init__(self, annotations: dict[str, Any], defaults: list[Any], required: int) -> None:
        self._by_name = {
            name: _Parameter(position, annotations[name])
            for position, name in enumerate(annotations)
        }
        self._in_order = list(self._by_name.values())
        self._defaults = defaults
        self._required = required

    def bind(
        self, args: tuple[Any, ...], keywords: dict[str, Any], rules: Rules
    ) -> list[Any] | None:
        """Every argument in order, checked and plain; None if unsure."""
        if len(args) > len(self._in_order):
            return None
        missing = self._required - len(args)
        values = self._defaults.copy()
        for position in range(len(args)):
            value = values[position] = self._in_order[position].read(args[position], rules)
            if value is _UNSURE:
                return None
        for name, given in keywords.items():
            parameter = self._by_name.get(name)
            if parameter is None or parameter.position < len(args):
                return None
            value = values[parameter.position] = parameter.read(given, rules)
            if value is _UNSURE:
                return None
            if parameter.position < self._required:
                missing -= 1
        return values if missing <= 0 else None
