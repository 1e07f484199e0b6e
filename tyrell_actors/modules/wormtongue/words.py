"""Wormtongue in words: for the log and the inspector."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tyrell_actors.core.person import Person
from tyrell_actors.modules.wormtongue.definitions import SOMEONE
from tyrell_actors.modules.wormtongue.favors import OWED, OWES, favors
from tyrell_actors.modules.wormtongue.heat import heat_of
from tyrell_actors.tools.english import spaced
from tyrell_actors.views import LogEntry

if TYPE_CHECKING:
    from tyrell_actors.world import World


def _deed(world: World, actor: str, kind: str) -> str:
    whose = "a stranger" if actor == SOMEONE else world.irulan.name(actor)
    return f"{whose}'s {spaced(kind)}"


def _topic(world: World, key: str) -> str:
    prefix, _, about = key.partition(":")
    if prefix == "behind" and about:
        return f"{world.irulan.name(about)} being behind on the rent"
    actor, _, kind = key.removeprefix("did:").rpartition(":")
    return _deed(world, actor, kind) if key.startswith("did:") and actor else f'"{key}"'


def _witnessed(entry: LogEntry, world: World) -> str:
    return f"witnessed {_deed(world, entry.data['actor'], entry.data['kind'])}"


def _report(entry: LogEntry, world: World) -> str:
    words = f"reported {_deed(world, entry.data['actor'], entry.data['kind'])}"
    authority = world.definitions("group").get(entry.data["to"])
    return words if authority is None else f"{words} to {authority.label or f'the {authority.id}'}"


def _silenced(entry: LogEntry, world: World) -> str:
    if entry.data["how"] == "pay":
        answer = "took a bribe to" if entry.data["ok"] else "could not be paid to"
    else:
        answer = "was frightened enough to" if entry.data["ok"] else "could not be scared to"
    return f"{answer} keep quiet about {world.irulan.name(entry.data['actor'])}"


def _told(entry: LogEntry, world: World) -> str:
    verb = "lied to" if entry.data["lie"] else "told"
    return f"{verb} {world.irulan.name(entry.data['to'])} about {_topic(world, entry.data['key'])}"


def _exposed(entry: LogEntry, world: World) -> str:
    key, own = entry.data["key"], f"did:{entry.who}:"
    if key.startswith(own):
        return f"could no longer hide the {spaced(key.removeprefix(own))}"
    return f"had a secret get out: {_topic(world, key)}"


def _owes(entry: LogEntry, world: World) -> str:
    creditor = world.irulan.name(entry.data["to"])
    if entry.data["by"] > 0:
        return f"came to owe {creditor} a favor"
    return f"repaid {creditor} a favor" if entry.data["count"] else f"was quits with {creditor}"


WORDS = {
    "witnessed": _witnessed,
    "report": _report,
    "silenced": _silenced,
    "told": _told,
    "exposed": _exposed,
    "owes": _owes,
}


def inspect(person: Person) -> dict[str, Any]:
    found: dict[str, Any] = {"heat": round(heat_of(person.world, person.id), 2)}
    for side, heading in ((OWES, "owes favors to"), (OWED, "is owed favors by")):
        counts = favors(person.world, person.id, side).items()
        found[heading] = ", ".join(f"{other} ({count})" for other, count in counts)
    return {heading: value for heading, value in found.items() if value}
