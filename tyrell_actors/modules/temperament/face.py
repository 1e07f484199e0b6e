"""`world.temperament`: its declarations, its input and its queries."""

from typing import Any

from tyrell_actors.api.commands import Face, command, query
from tyrell_actors.core.needs import level_of, strain_of
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.types import PersonId
from tyrell_actors.modules.temperament import traits
from tyrell_actors.modules.temperament.definitions import (
    ATTRIBUTE,
    NAME,
    THING,
    TRAIT,
    AttributeDef,
    ThingDef,
    TraitDef,
    TraitId,
    Weight,
)
from tyrell_actors.modules.temperament.drives import drives_of
from tyrell_actors.views import View


class DriveView(View, frozen=True):
    level: float
    equilibrium: float
    strain: float
    """From 0 at the equilibrium to 1 at either end."""
    rate: float
    """How far the level moves in an hour of what they are doing."""


def practise(world: RegionWorld, id: PersonId, trait: TraitId, amount: Weight) -> None:
    """Gives someone practice in a trait. A negative amount wears it down."""
    traits.practise(world.living(id), trait, amount)


def drives(world: RegionWorld, id: PersonId) -> dict[str, DriveView]:
    """Each of someone's drives, by id."""
    person = world.people[id]
    return {
        name: DriveView(
            level_of(person, drive.need),
            drive.equilibrium(person),
            strain_of(person, drive.need),
            person.gauges[drive.need.index * 3 + 2],
        )
        for name, drive in drives_of(world.rules).by_id.items()
    }


def attributes(world: RegionWorld, id: PersonId) -> dict[str, float]:
    """Each of someone's attributes, by id."""
    person = world.people[id]
    return {
        name: traits.attribute_of(person, name) for name in sorted(world.rules.table(ATTRIBUTE))
    }


class TemperamentFace(Face):
    """Drives, traits that practice changes, and things that advertise."""

    namespace = NAME

    practise = command(practise)

    drives = query(drives)
    attributes = query(attributes)

    def trait(self, id: str, **fields: Any) -> None:
        """Declares a trait that practice changes, with the fields of `TraitDef`."""
        self._engine.catalog.define(TRAIT, TraitDef, {**fields, "id": id})

    def attribute(self, id: str, **fields: Any) -> None:
        """Declares an attribute, with the fields of `AttributeDef`."""
        self._engine.catalog.define(ATTRIBUTE, AttributeDef, {**fields, "id": id})

    def thing(self, id: str, **fields: Any) -> None:
        """Declares what a sort of item, object or creature offers, as in `ThingDef`."""
        self._engine.catalog.define(THING, ThingDef, {**fields, "id": id})
