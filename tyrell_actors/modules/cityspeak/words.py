"""Cityspeak in words: for the log and the inspector."""

from operator import itemgetter
from typing import Any

from tyrell_actors.core.person import Person
from tyrell_actors.modules.cityspeak.definitions import NAME
from tyrell_actors.modules.cityspeak.practices import fills, going_on
from tyrell_actors.tools.english import spaced
from tyrell_actors.views import LogEntry
from tyrell_actors.world import World

_LINES_SHOWN = 5


def said(entry: LogEntry, world: World) -> str:
    """The log holds only the key, so it quotes a line only if that has one wording."""
    lines = world.definitions("line").get(entry.data["key"], ())
    texts = {text for line in lines for text in line.text}
    to = entry.data["to"]
    listener = "" if to is None else f" to {world.irulan.name(to)}"
    if len(texts) == 1:
        return f'said "{texts.pop()}"{listener}'
    topic = next((line.topic for line in lines if line.topic), None)
    return f"spoke{listener}" + (f" ({spaced(topic)})" if topic else "")


def social(entry: LogEntry, world: World) -> str:
    id = entry.data["act"]
    label = getattr(world.definitions("act").get(id), "label", None) or spaced(id)
    answer = "got a yes from" if entry.data["ok"] else "was turned down by"
    return f"{answer} {world.irulan.name(entry.data['target'])} ({label})"


def inspect(person: Person) -> dict[str, Any]:
    ctx = person.world.ctx(person)
    roles = [
        part.label
        for practice in going_on(person.world, ctx.at)
        for part in practice.parts
        if fills(ctx, part)
    ]
    times = sorted(person.parts.get(NAME, {}).items(), key=itemgetter(1, 0), reverse=True)
    found = {"roles": roles, "lately said": [key for key, _ in times[:_LINES_SHOWN]]}
    return {heading: ", ".join(names) for heading, names in found.items() if names}
