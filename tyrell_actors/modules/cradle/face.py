"""`world.cradle`: its declarations, inputs and queries."""

from collections.abc import Sequence
from typing import Any

from tyrell_actors.api.catalog import blaming
from tyrell_actors.api.commands import Face, command, query
from tyrell_actors.core.inside import Inside
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.schema import read, to_plain
from tyrell_actors.definitions.types import Callback, Function, Id, Json, PersonId
from tyrell_actors.errors import DefinitionError, InputError, Refused
from tyrell_actors.modules.cradle import births, departures
from tyrell_actors.modules.cradle.ages import age_of, lifetimes_of, may_pair, stage_of
from tyrell_actors.modules.cradle.children import CALLBACKS, read_fields
from tyrell_actors.modules.cradle.kin import children_of, parents_of
from tyrell_actors.modules.cradle.settings import NAME
from tyrell_actors.modules.cradle.views import Departed
from tyrell_actors.modules.fellowship.face import require_not_gone
from tyrell_mailbox.envelope import ROOT_REGION


def pair(world: RegionWorld, a: PersonId, b: PersonId) -> None:
    """Makes two people a couple, ending any partnership that either had."""
    if "fellowship" not in world.rules.module_by_name:
        raise Refused("cradle.pair: couples need the module 'fellowship', which is off.")
    if a == b:
        raise Refused(f"cradle.pair: {a!r} cannot pair with themselves.")
    require_not_gone(world, "cradle.pair", a, b)
    for id in (a, b):
        if not may_pair(world, id):
            stages = ", ".join(map(repr, lifetimes_of(world).config.pair_stages))
            raise Refused(
                f"cradle.pair: {id!r} is at the stage {stage_of(world, id)!r}; "
                f"pair_stages has {stages or 'none'}."
            )
    world.send_to_region(ROOT_REGION, "cradle:pair", a, b)


def depart(world: RegionWorld, id: PersonId, why: str = "left") -> None:
    """Removes someone for good, leaving grief and an inheritance. Doing it twice does nothing."""
    departures.depart(world.people[id], why)


def bear(
    world: RegionWorld,
    id: Id | None = None,
    parents: Sequence[PersonId] = (),
    fields: dict[str, Json] | None = None,
) -> str:
    """Adds a child and returns their id: `birth`, with the person's fields as one table."""
    if len(set(parents)) < len(parents):
        raise Refused(f"cradle.birth: parents names someone twice, in {list(parents)}.")
    if id is not None and births.is_taken(world, id):
        raise Refused(f"cradle.birth: the id {id!r} is in use; choose another.")
    require_not_gone(world, "cradle.birth", *parents)
    try:
        given = read_fields(world.rules, "cradle.birth", fields or {})
    except DefinitionError as error:
        raise Refused(str(error)) from None
    return births.begin(world, list(parents), id, given)


def age(world: RegionWorld, id: PersonId) -> float:
    """Someone's age now, in years."""
    return age_of(world, id)


def stage(world: RegionWorld, id: PersonId) -> str:
    """Someone's stage of life now."""
    return stage_of(world, id)


def parents(world: RegionWorld, id: PersonId) -> list[str]:
    """A living person's parents, gone or not."""
    return parents_of(world, id)


def children(world: RegionWorld, id: PersonId) -> list[str]:
    """A living person's children who are not gone, in the order they joined."""
    return children_of(world, id)


def departed(world: RegionWorld) -> dict[str, Departed]:
    """Those who are gone for good, by id."""
    return {
        id: Departed(row["name"], row["born"], row["left"], row["why"])
        for id, row in sorted(departures.departed(world).items())
    }


def _as_table(fields: dict[str, Any]) -> Any:
    """Records, such as a `Job`, as plain data."""
    try:
        return to_plain(fields)
    except ValueError as error:
        raise InputError(f"cradle.birth: the fields must be plain data, but {error}.") from None


class CradleFace(Face):
    """Ages, couples, births and departures."""

    namespace = NAME

    pair = command(pair)
    depart = command(depart)
    bear = command(bear)

    age = query(age)
    stage = query(stage)
    parents = query(parents)
    children = query(children)
    departed = query(departed)

    def birth(self, parents: Sequence[PersonId], id: Id | None = None, **fields: Any) -> str:
        """Adds a child at once and returns their id. `fields`, a person's, override the rest."""
        return self.bear(id, parents, _as_table(fields))

    def template(self, fn: Callback) -> None:
        """Declares `fn(stream, parents)`, which returns fields for each child's definition."""
        self._declare("template", fn)

    def namer(self, fn: Callback) -> None:
        """Declares `fn(stream, parents)`, which returns each child's name."""
        self._declare("namer", fn)

    def __setattr__(self, name: str, value: Any) -> None:
        # Assigning one of the two would otherwise hide the method and do nothing.
        if name in ("template", "namer"):
            self._declare(name, value)
        else:
            super().__setattr__(name, value)

    def _declare(self, name: str, fn: Callback) -> None:
        with blaming(f"cradle.{name}"):
            read(Function, fn)
        self._engine.catalog.declare(CALLBACKS, name, fn)


class CradleInside(Inside):
    """`ctx.world.cradle`."""

    def birth(self, parents: Sequence[str], id: str | None = None, **fields: Any) -> str | None:
        """Outside the region "world" the id is not known yet, and the result is None."""
        child: str | None = self.bear(id, parents, _as_table(fields))
        return child

    apply_birth = birth
