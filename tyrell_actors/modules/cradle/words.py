"""Cradle in words: for the log and the inspector."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tyrell_actors.core.person import Person
from tyrell_actors.modules.cradle.ages import age_of, stage_of
from tyrell_actors.modules.cradle.kin import children_of, parents_of
from tyrell_actors.tools.english import listed, spaced
from tyrell_actors.views import LogEntry

if TYPE_CHECKING:
    from tyrell_actors.world import World


def _paired(entry: LogEntry, world: World) -> str:
    return f"became partners with {world.irulan.name(entry.data['target'])}"


def _born(entry: LogEntry, world: World) -> str:
    parents = listed([world.irulan.name(id) for id in entry.data["parents"]])
    return f"was born to {parents}" if parents else "was born"


def _stage(entry: LogEntry, world: World) -> str:
    stage = spaced(entry.data["to"])
    return f"became {'an' if stage[0].lower() in 'aeiou' else 'a'} {stage}"


WORDS = {"paired": _paired, "born": _born, "stage": _stage}


def inspect(person: Person) -> dict[str, Any]:
    world, id = person.world, person.id
    ages = "born" in person.profile
    found = {
        "age": f"{int(age_of(world, id))}, {stage_of(world, id)}" if ages else "",
        "parents": ", ".join(parents_of(world, id)),
        "children": ", ".join(children_of(world, id)),
    }
    return {heading: value for heading, value in found.items() if value}
