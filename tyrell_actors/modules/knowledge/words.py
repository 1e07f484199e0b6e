"""Knowledge in words: for the log, `describe` and the inspector."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from tyrell_actors.core.person import Person
from tyrell_actors.modules.knowledge.content import content_of
from tyrell_actors.modules.knowledge.definitions import KIND, KindDef
from tyrell_actors.modules.knowledge.queries import held, outlook
from tyrell_actors.modules.knowledge.recall import uppermost
from tyrell_actors.modules.knowledge.state import peek
from tyrell_actors.views import LogEntry

if TYPE_CHECKING:
    from tyrell_actors.world import World

_ROWS = 20
_VERBS = {"told": "heard from {} of", "heard": "heard {} call out", "overheard": "overheard {} on"}


def _topic(kind: KindDef, subject: str | None, place: str | None) -> str:
    words = kind.label or kind.id.replace("_", " ")
    words += "" if subject is None else f" ({subject})"
    return words if place is None else f"{words} at {place}"


def learnt(entry: LogEntry, world: World) -> str:
    data, name = entry.data, world.irulan.name
    kind = world.definitions(KIND).get(data["kind"]) or KindDef(id=data["kind"])
    subject, place = (
        None if data[key] is None else name(data[key]) for key in ("subject", "place")
    )
    verb = _VERBS.get(data["source"]) if data["teller"] else None
    verb = "learnt of" if verb is None else verb.format(name(data["teller"]))
    return f"{verb} {_topic(kind, subject, place)}"


def describe(person: Person) -> Iterator[str]:
    if peek(person) is None:
        return
    mind, first = outlook(person.world, person.id), uppermost(person)
    yield f"knows: {mind.short_term} new, {mind.long_term} of {mind.capacity} for good"
    if first is not None:
        item = first.item
        yield f"on their mind: {_topic(content_of(person).kind(item.kind), *item[2:4])}"
    if mind.emotion is not None:
        yield f"stirred to: {mind.emotion} ({mind.colour})"


def inspect(person: Person) -> dict[str, Any]:
    if peek(person) is None:
        return {}
    mind, content = outlook(person.world, person.id), content_of(person)
    rows = [
        {
            "item": _topic(content.kind(view.kind), view.subject, view.place),
            "memory": "long" if view.until is None else "short",
            "priority": round(view.priority, 2),
            "now": round(view.momentary, 2),
            "emotion": view.emotion,
            "colour": view.colour,
        }
        for view in held(person.world, person.id)[:_ROWS]
    ]
    emotions = [{name: round(level, 2) for name, level in mind.emotions.items()}]
    return {"personality": mind.type, "emotions": emotions, "knows": rows}
