"""Checks that the names a definition or an input refers to exist."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING

from tyrell_actors.core.effects import goods
from tyrell_actors.core.syntax import Malformed, parse_condition, parse_effect, split_term
from tyrell_actors.definitions.schema import Reference, show
from tyrell_actors.definitions.types import PERSONAL_PLACES
from tyrell_actors.errors import suggest

if TYPE_CHECKING:
    from tyrell_actors.core.rules import Rules

ARGUMENT_KINDS = {
    "need": "need",
    "habit": "action",
    "at": "place",
    "open": "place",
    "crowd": "place",
    "free": "place",
}
"""What the argument of a core term or effect names. A module adds its own through `names`."""


def first_problem(references: Iterable[Reference], rules: Rules) -> str | None:
    """A sentence about the first name that nothing declares."""
    for reference in references:
        try:
            for kind, id in _names_in(reference, rules):
                known = _known(kind, rules)
                if id not in known:
                    return f"{reference.field} names an unknown {kind}, {show(id)}." + suggest(
                        id, known
                    )
        except Malformed as error:
            return f"{reference.field} cannot be {show(reference.id)}: {error}."
    return None


def _known(kind: str, rules: Rules) -> Collection[str]:
    if kind == "person":
        return rules.cards.values
    if kind == "region":
        return rules.region_ids()
    if kind == "effect":
        return [name for name, binding in rules.language.effects.items() if binding.function]
    return rules.table(kind)


def _names_in(reference: Reference, rules: Rules) -> Iterator[tuple[str, str]]:
    if reference.kind == "condition":
        yield from _names_in_term(parse_condition(reference.id).term, rules)
    elif reference.kind == "effect":
        term = parse_effect(reference.id).term
        name, argument = split_term(term)
        if argument:
            yield "effect", name
        if name in ("give", "take"):
            _check_count(argument)
        yield from _names_in_term(term, rules)
    else:
        yield "action" if reference.kind == "offer" else reference.kind, reference.id


def _names_in_term(term: str, rules: Rules) -> Iterator[tuple[str, str]]:
    name, argument = split_term(term)
    if name in rules.table("term") and name in (*ARGUMENT_KINDS, "chance", "target"):
        return  # The game has given the name a meaning of its own.
    if name == "target" and argument:
        yield from _names_in_term(argument, rules)
    elif name == "chance":
        _check_chance(argument)
    kind = rules.setup.argument_kinds.get(name)
    id = argument.rpartition(".")[0] if name == "free" else argument
    if name == "free" and not id:
        raise Malformed("write free:<place>.<slot>")
    if kind and id and not (kind == "place" and (id in PERSONAL_PLACES or id.startswith("tag:"))):
        yield kind, id


def _check_chance(argument: str) -> None:
    try:
        valid = 0 <= float(argument) <= 1
    except ValueError:
        valid = False
    if not valid:
        raise Malformed("a chance is a number from 0 to 1")


def _check_count(argument: str) -> None:
    try:
        item, count = goods(argument)
    except ValueError:
        item, count = "", 0
    if not item or not 0 <= count < 1e300:
        raise Malformed("write an item, or item*count with a count of 0 or more")
