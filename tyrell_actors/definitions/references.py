"""Checks that the names a definition or an input refers to exist."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING

from tyrell_actors.core.effects import EFFECTS, goods
from tyrell_actors.core.syntax import Malformed, Phrase, parse_condition, parse_effect, split_term
from tyrell_actors.definitions.schema import Reference, show
from tyrell_actors.definitions.tuning import TUNING
from tyrell_actors.definitions.types import PERSONAL_PLACES
from tyrell_actors.errors import suggest

if TYPE_CHECKING:
    from tyrell_actors.core.rules import Rules

Names = Iterator[tuple[str, str]]
"""(kind, id) of each thing that must be declared."""

ARGUMENT_KINDS = {
    "need": "need",
    "habit": "action",
    "at": "place",
    "open": "place",
    "crowd": "place",
    "free": "place",
}
"""What the argument of a core term names. A module adds its own through `names`."""

_NEED_ARGUMENT = ("need", "var", "trait", "value", "has", "is", "in", "fact", "game")
_JOINED = re.compile(r"&&|\|\||\s(and|or)\s+!?\w+[.:]\S")


def first_problem(references: Iterable[Reference], rules: Rules) -> str | None:
    """A sentence about the first name that nothing declares."""
    for reference in references:
        if reference.kind == "weekday":
            if int(reference.id) >= (week := _week(rules)):
                return f"{reference.field}.days must be from 0 to {week - 1}, got {reference.id}."
            continue
        try:
            for kind, id in _names_in(reference, rules):
                known = _known(kind, rules)
                if id not in known:
                    takes_spec = kind == "place" and reference.field in ("at", "routine")
                    hint = suggest(id, [*PERSONAL_PLACES, *known] if takes_spec else known)
                    return f"{reference.field} names an unknown {kind}, {show(id)}.{hint}"
        except Malformed as error:
            return f"{reference.field} cannot be {show(reference.id)}: {error}."
    return None


def _week(rules: Rules) -> int:
    tuned = rules.commons.board.section(TUNING).values.get("core", {})
    return int(tuned.get("week", rules.setup.settings["core"].week))


def _known(kind: str, rules: Rules) -> Collection[str]:
    if kind == "person":
        return rules.cards.values
    if kind == "region":
        return rules.region_ids()
    if kind == "effect":
        return [name for name, binding in rules.language.effects.items() if binding.function]
    return rules.table(kind)


def _names_in(reference: Reference, rules: Rules) -> Names:
    if reference.kind == "condition":
        phrase = parse_condition(reference.id)
        _ask_modules(reference.kind, phrase, rules)
        yield from _names_in_term(phrase.term, rules)
    elif reference.kind == "effect":
        phrase = parse_effect(reference.id)
        _ask_modules(reference.kind, phrase, rules)
        yield from _names_in_effect(phrase, rules)
    else:
        yield "action" if reference.kind == "offer" else reference.kind, reference.id


def _ask_modules(kind: str, phrase: Phrase, rules: Rules) -> None:
    for module in rules.modules:
        if hasattr(module, "check_phrase"):
            module.check_phrase(kind, phrase)


def _names_in_term(term: str, rules: Rules) -> Names:
    name, argument = split_term(term)
    if _JOINED.search(argument):
        raise Malformed("a string holds one test; give a list for 'and', a function for 'or'")
    if _is_the_games("term", name, rules):
        return
    if name == "target" and argument:
        yield from _names_in_term(argument, rules)
    elif name == "chance":
        _check_chance(argument)
    elif name == "free":
        argument = argument.rpartition(".")[0]
        if not argument:
            raise Malformed("write free:<place>.<slot>")
    elif name in _NEED_ARGUMENT and not argument:
        raise Malformed(f"say which, as in {name}:<name>")
    yield from _named_by(name, argument, rules)


def _names_in_effect(phrase: Phrase, rules: Rules) -> Names:
    name, argument = split_term(phrase.term)
    if argument:
        yield "effect", name
    if _is_the_games("effect", name, rules):
        return
    if name in EFFECTS:
        _check_core_effect(name, argument, phrase)
    yield from _named_by(name, argument, rules)


def _is_the_games(kind: str, name: str, rules: Rules) -> bool:
    """Whether the game gave a word its meaning. A module that replaces one keeps its grammar."""
    declared = rules.table(kind).get(name)
    function = declared[0] if isinstance(declared, tuple) else declared
    return function is not None and all(
        getattr(module, kind + "s", {}).get(name) is not function for module in rules.modules
    )


def _named_by(name: str, id: str, rules: Rules) -> Names:
    kind = rules.setup.argument_kinds.get(name)
    if kind and kind.endswith("."):
        kind = kind[:-1]
        while "." in id and id not in rules.table(kind):
            id = id.rpartition(".")[0]
    if kind and id and not (kind == "place" and (id in PERSONAL_PLACES or id.startswith("tag:"))):
        yield kind, id


def _check_core_effect(name: str, argument: str, phrase: Phrase) -> None:
    if name == "money" and argument:
        raise Malformed("money takes no argument")
    if name != "money" and not argument:
        raise Malformed(f"say which, as in {name}:<name>")
    if name in ("money", "need") and type(phrase.literal) not in (int, float):
        raise Malformed(f"{name} needs =, +=, -= or *= and a number")
    if name in ("give", "take"):
        _check_goods(argument, phrase.operator)
    if name == "log" and phrase.operator:
        raise Malformed("log takes no operator")


def _check_chance(argument: str) -> None:
    try:
        valid = 0 <= float(argument) <= 1
    except ValueError:
        valid = False
    if not valid:
        raise Malformed("a chance is a number from 0 to 1")


def _check_goods(argument: str, operator: str) -> None:
    try:
        item, count = goods(argument)
    except ValueError:
        item, count = "", 0
    if operator or not item or not 0 <= count < 1e300:
        raise Malformed("write an item, or item*count with a count of 0 or more")
