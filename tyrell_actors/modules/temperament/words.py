"""Temperament in words: for the log, `describe` and the inspector."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from tyrell_actors.core.person import Person
from tyrell_actors.modules.temperament.definitions import ATTRIBUTE, TRAIT
from tyrell_actors.modules.temperament.face import attributes, drives
from tyrell_actors.views import LogEntry

if TYPE_CHECKING:
    from tyrell_actors.world import World


def shaped(entry: LogEntry, world: World) -> str:
    trait = world.definitions(TRAIT).get(entry.data["trait"])
    label = getattr(trait, "label", None) or entry.data["trait"].replace("_", " ")
    return f"gained in {label}" if entry.data["rose"] else f"lost some {label}"


def _attributes(person: Person) -> dict[str, float]:
    declared, found = person.world.rules.table(ATTRIBUTE), attributes(person.world, person.id)
    return {declared[id].label or id: level for id, level in found.items()}


def describe(person: Person) -> Iterator[str]:
    if found := drives(person.world, person.id):
        yield "at ease with: " + ", ".join(
            f"{id} {drive.equilibrium:.2f}" for id, drive in found.items()
        )
    if levels := _attributes(person):
        yield "attributes: " + ", ".join(f"{id} {level:.2f}" for id, level in levels.items())


def inspect(person: Person) -> dict[str, Any]:
    found = {
        "drives": [
            {
                "drive": id,
                **{name: round(getattr(view, name), 3) for name in view.__struct_fields__},
            }
            for id, view in drives(person.world, person.id).items()
        ],
        "attributes": [
            {"attribute": id, "level": round(level, 3)} for id, level in _attributes(person).items()
        ],
    }
    return {heading: rows for heading, rows in found.items() if rows}
