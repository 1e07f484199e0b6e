"""Reverie in words and tables: for stories, `describe` and the inspector."""

import json
from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from tyrell_actors.core.person import Person
from tyrell_actors.modules.reverie import queries
from tyrell_actors.modules.reverie.breaks import break_of
from tyrell_actors.modules.reverie.feelings import emotion_of, mood_of
from tyrell_actors.modules.reverie.state import peek
from tyrell_actors.modules.reverie.stress import stress_of
from tyrell_actors.tools.english import lowered, spaced
from tyrell_actors.views import LogEntry
from tyrell_actors.world import World

_MOST_SHOWN = 8


def felt(entry: LogEntry, world: World) -> str:
    id = str(entry.data.get("feeling", "something"))
    feeling = world.definitions("feeling").get(id)
    if feeling is not None and feeling.tell:
        return world.irulan.variant(id, feeling.tell, entry)
    words = lowered(feeling.label) if feeling is not None and feeling.label else spaced(id)
    is_a_thing = words.startswith(("a ", "an ", "the "))
    return f"had {words}" if is_a_thing else f"felt {words}"


def broke(entry: LogEntry, world: World) -> str:
    breakdown = world.definitions("breakdown").get(str(entry.data.get("kind")))
    if breakdown is not None and breakdown.tell:
        return world.irulan.variant(breakdown.id, breakdown.tell, entry)
    return f"broke down ({entry.data['label']})" if "label" in entry.data else "broke down"


def changed(entry: LogEntry, world: World) -> str:
    id = str(entry.data.get("memory", "something"))
    kind = world.definitions("memory kind").get(id)
    return f"was changed by a memory ({(kind and kind.label) or id})"


def describe(person: Person) -> Iterator[str]:
    world, breaking = person.world, break_of(person)
    yield f"mood: {mood_of(person):.2f}, {emotion_of(person)}; stress: {stress_of(person):.2f}"
    if breaking is not None:
        yield f"break: {breaking.label}"
    feelings = [f"{row.label} {row.weight:+.2f}" for row in queries.feelings(world, person.id)]
    memories = [row.text or row.kind for row in queries.memories(world, person.id)]
    beliefs = [
        f"{row.key} = {_as_text(row.value)} ({row.source}, {row.strength:.2f})"
        for row in queries.beliefs(world, person.id)
    ]
    for heading, items in (("feelings", feelings), ("memories", memories), ("beliefs", beliefs)):
        if items:
            more = [f"and {len(items) - _MOST_SHOWN} more"] if len(items) > _MOST_SHOWN else []
            yield f"{heading}: {'; '.join(items[:_MOST_SHOWN] + more)}"


def inspect(person: Person) -> dict[str, Any]:
    world, psyche, id = person.world, peek(person), person.id
    beliefs = to_builtins(queries.beliefs(world, id))
    files = [] if psyche is None else sorted(psyche.files.items())
    return {
        "mood": mood_of(person),
        "emotion": emotion_of(person),
        "stress": stress_of(person),
        "feelings": to_builtins(queries.feelings(world, id)),
        "memories": to_builtins(queries.memories(world, id)),
        "shifts": to_builtins(queries.shifts(world, id)),
        "beliefs": [row | {"value": _as_text(row["value"])} for row in beliefs],
        "files": [
            {"subject": subject, "met": file.met, "tally": _as_text(file.tally)}
            for subject, file in files
        ],
    }


def _as_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)
