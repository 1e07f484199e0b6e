"""Fellowship in words: for the log and the inspector."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import msgspec

from tyrell_actors.core.person import Person
from tyrell_actors.modules.fellowship.face import relations
from tyrell_actors.modules.fellowship.groups import groups_of
from tyrell_actors.modules.fellowship.ties import partner_of
from tyrell_actors.views import LogEntry

if TYPE_CHECKING:
    from tyrell_actors.world import World

_DESCRIBED = 3


def _met(entry: LogEntry, world: World) -> str:
    return f"spent time with {world.irulan.name(entry.data['target'])}"


def _turned(entry: LogEntry, world: World, reason: str) -> str:
    verb = "cooled toward" if entry.data["by"] < 0 else "warmed to"
    return f"{verb} {world.irulan.name(entry.data['target'])} ({entry.data[reason]})"


WORDS = {
    "met": _met,
    "regard": lambda entry, world: _turned(entry, world, "why"),
    "sentiment": lambda entry, world: _turned(entry, world, "label"),
}


def describe(person: Person) -> Iterator[str]:
    if partner := partner_of(person):
        yield f"partner: {partner}"
    if groups := groups_of(person.world, person.id):
        yield f"groups: {', '.join(groups)}"
    known = relations(person.world, person.id)
    liked = [relation for relation in known if relation.regard > 0]
    disliked = [relation for relation in reversed(known) if relation.regard < 0]
    for heading, some in (("likes", liked[:_DESCRIBED]), ("dislikes", disliked[:_DESCRIBED])):
        if some:
            yield f"{heading}: {', '.join(f'{r.id} {r.regard:+.2f}' for r in some)}"


def inspect(person: Person) -> dict[str, Any]:
    found = {
        "partner": partner_of(person),
        "groups": ", ".join(groups_of(person.world, person.id)),
        "relations": msgspec.to_builtins(relations(person.world, person.id)),
    }
    return {heading: value for heading, value in found.items() if value}
