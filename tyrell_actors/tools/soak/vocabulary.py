"""The words that a world's content uses, as material for random arguments."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

import attrs

from tyrell_actors.core.rules import Rules
from tyrell_actors.definitions.types import PERSONAL_PLACES

STOCK = ("player", "world", "x", "y", "two words", "é中🙂", "a.b:c", "'\"<{0}%s>\\", "=1", "1")
"""Words that no content needs to declare, some of them awkward."""

_DEEPEST = 8
_ALSO = {"verb": ("deed",), "kind": ("crime", "log"), "item": ("good",)}
"""Kinds of word that suit a parameter and are not named for it."""


class Vocabulary:
    """All lists are sorted, so that a seed draws the same words in any process."""

    def __init__(self, rules: Rules, may_name: Callable[[str], bool]) -> None:
        found: dict[str, set[str]] = defaultdict(set)
        for kind, table in rules.tables.items():
            _gather(table, kind, found, _DEEPEST)
        for module in rules.modules:
            found["log"].update(getattr(module, "words", ()))
        for words in found.values():
            words.intersection_update([*filter(may_name, words)])
        self._by_field = {field: sorted(words) for field, words in sorted(found.items()) if words}
        self.ids = {kind: sorted(table) for kind, table in sorted(rules.tables.items()) if table}
        """What is declared, by kind."""
        if places := [*filter(may_name, self.ids.pop("place", ()))]:
            self.ids["place"] = places
        self.ids["region"] = sorted(rules.region_ids())
        terms = [
            name + ending
            for name in self.ids.get("term", []) + sorted(rules.language.terms)
            for ending in ("", ".x", ":x", " > 0", *self._arguments(rules, name))
        ]
        self.everything = sorted({*STOCK, *PERSONAL_PLACES, "*", *terms}.union(*found.values()))

    def _arguments(self, rules: Rules, term: str) -> list[str]:
        kind = rules.setup.argument_kinds.get(term, "").rstrip(".")
        return [f":{id}" for id in self.ids.get(kind, [])[:3]]

    def declared_by(self, module: object) -> list[str]:
        """The ids in the tables that a module has in a world file."""
        tables: Mapping[str, str] = getattr(module, "tables", {})
        kinds = {*tables.values(), *(name.removesuffix("s") for name in tables)}
        return [id for kind in sorted(kinds) for id in self.ids.get(kind, ())]

    def suited_to(self, parameter: str) -> list[str]:
        """The words that the content gives to fields and tables of a like name."""
        names = (parameter, parameter + "s", *_ALSO.get(parameter, ()))
        return [
            word
            for field, words in self._by_field.items()
            if field in names or field.endswith(("_" + parameter, " " + parameter))
            for word in words
        ]


def _gather(value: Any, field: str, found: dict[str, set[str]], depth: int) -> None:
    if isinstance(value, str):
        if value:
            found[field].add(value)
    elif depth == 0:
        return
    elif attrs.has(type(value)):
        for name, item in attrs.asdict(value, recurse=False).items():
            _gather(item, field if name == "id" else name, found, depth - 1)
    elif isinstance(value, Mapping):
        for key, item in value.items():
            _gather(key, field, found, depth - 1)
            _gather(item, field, found, depth - 1)
    elif isinstance(value, (list, tuple)):
        for item in value:
            _gather(item, field, found, depth - 1)
