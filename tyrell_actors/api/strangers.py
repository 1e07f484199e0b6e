"""`world.strangers`: passers-by who cost nothing until the game looks, and their promotion."""

from typing import Any, cast

from tyrell_actors.api.catalog import blaming
from tyrell_actors.api.commands import Face, checked, query
from tyrell_actors.core import presence, strangers
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.strangers import CROWD, PROMOTED
from tyrell_actors.definitions.crowds import CrowdDef, RegionId
from tyrell_actors.definitions.schema import Reference, read, show
from tyrell_actors.definitions.types import Callback, Id, Minutes
from tyrell_actors.errors import Refused
from tyrell_actors.views import Body
from tyrell_mailbox.envelope import ROOT_REGION, TO_REGION
from tyrell_mailbox.journal import Entry
from tyrell_regions.time import to_ms


def at(world: RegionWorld, region: RegionId, time: Minutes | None = None) -> list[Body]:
    return strangers.under_way(world, region, world.now_ms if time is None else to_ms(time))


def find(world: RegionWorld, id: Id, time: Minutes | None = None) -> Body | None:
    """One stranger, whose action is "gone" outside their trip; None if the id is no stranger's."""
    stranger = strangers.named(world, id)
    when = world.now_ms if time is None else to_ms(time)
    return None if stranger is None else strangers.body_at(world, stranger, when)


def promoted(world: RegionWorld, stranger: Id) -> str | None:
    """The id of the person that a stranger became, or None."""
    id: str | None = world.read(PROMOTED, stranger)
    return id


def _promote(world: RegionWorld, name: str, wanted: str | None, definition: dict[str, Any]) -> str:
    if (already := promoted(world, name)) is not None:
        return already
    stranger, id = strangers.named(world, name), wanted or "p:" + name[1:]
    if stranger is None:
        raise Refused(f"strangers.promote: there is no stranger {show(name)}.")
    if world.card(id) is not None:
        raise Refused(f"strangers.promote: {show(id)} is already a person; choose another id.")
    own, theirs = definition.get("data"), strangers.body_at(world, stranger, world.now_ms).data
    if isinstance(own, dict) and isinstance(theirs, dict):
        own = theirs | own
    definition["data"] = theirs if own is None else own
    definition["tags"] = list(dict.fromkeys([*definition.get("tags", ()), "promoted"]))
    definition.setdefault("place", strangers.bound_for(world, stranger, world.now_ms))
    world.write(PROMOTED, name, "=", id)
    presence.join(world, id, definition)
    return id


HANDLERS: dict[str, Callback] = {"promote": _promote}


class Strangers(Face):
    """Passers-by: bodies with no mind, worked out from the seed and the time."""

    namespace = "strangers"

    find = query(find)
    promoted = query(promoted)
    _at = query(at, by=["region"])

    def define(self, region: str, **fields: Any) -> None:
        """Declares a region's crowd, with the fields of `CrowdDef`."""
        engine, label = self._engine, f"strangers of {show(region)}"
        engine.ready()
        references: list[Reference] = []
        with blaming(label):
            crowd = read(CrowdDef, {"region": region, **fields}, references)
        if not engine.setting_up:
            strangers.check_errands(crowd, engine.rules)
        engine.catalog.declare(CROWD, crowd.region, crowd, references, label)

    def at(self, region: RegionId, time: Minutes | None = None) -> list[Body]:
        """The strangers of a region who are under way, now or at any time."""
        engine = self._engine
        is_glance = engine.timeline.flight is not None and time is None and type(region) is str
        here = engine.shard.regions.get(region) if is_glance else None
        if here is None:
            return self._at(region, time)
        # They depend on no region's state, so a step in flight need not finish first.
        engine.guard()
        return strangers.under_way(cast("RegionWorld", here), region, engine.timeline.now)

    def promote(self, stranger: Id, id: Id | None = None, **person: Any) -> str:
        """Makes a stranger a person, with the fields of `PersonDef`, and returns their id.

        They begin where the stranger is or is walking to. Doing it again returns the same id.
        """
        engine, call = self._engine, "strangers.promote"
        engine.ready()
        args = [checked(call, "stranger", Id, stranger), checked(call, "id", Id | None, id)]
        definition = engine.person_fields(call, person)
        if engine.setting_up:
            engine.catalog.check()  # The errand's places must exist, and no id be held back.
        results = engine.submit(Entry(TO_REGION, ROOT_REGION, "promote", [*args, definition]))
        return str(results[ROOT_REGION])
