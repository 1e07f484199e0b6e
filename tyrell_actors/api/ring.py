"""`world.ring`: questions about places."""

import math
from collections.abc import Mapping
from types import MappingProxyType

from tyrell_actors.api.commands import Face, query
from tyrell_actors.core import terms
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.shortlists import travel_ms
from tyrell_actors.core.sites import Site
from tyrell_actors.definitions.content import PlaceDef
from tyrell_actors.definitions.types import Id, Minutes, PlaceId
from tyrell_regions.time import NEVER, to_minutes, to_ms


def _site(world: RegionWorld, place: str) -> Site:
    return world.site(world.rules.atlas.place(place))


def travel(world: RegionWorld, origin: PlaceId, to: PlaceId) -> float:
    """Minutes by the shortest way, or infinity if there is none."""
    atlas = world.rules.atlas
    ms = travel_ms(None, atlas.place(origin), atlas.place(to), world.ctx())
    return math.inf if ms >= NEVER else to_minutes(ms)


def is_open(world: RegionWorld, place: PlaceId, time: Minutes | None = None) -> bool:
    """Whether it and every place around it are open, now or at a time."""
    when = world.now_ms if time is None else to_ms(time)
    return world.is_open(world.rules.atlas.place(place), when)


def region_of(world: RegionWorld, place: PlaceId) -> str:
    """The region that owns a place."""
    return world.rules.atlas.place(place).region


def root_of(world: RegionWorld, place: PlaceId) -> str:
    """The outermost place around it, which may be itself."""
    return world.rules.atlas.place(place).root.id


def occupants(world: RegionWorld, place: PlaceId) -> list[str]:
    """Who is in it or in a place inside it, by id."""
    return sorted(person.id for person in _site(world, place).occupants)


def holders(world: RegionWorld, place: PlaceId, slot: Id) -> list[str]:
    """Who holds a slot, in the order they claimed it."""
    return [person.id for person in _site(world, place).holders().get(slot, ())]


def free(world: RegionWorld, place: PlaceId, slot: Id) -> float:
    """Vacancies in a slot; infinity if it is not declared."""
    return terms.vacancies(world.ctx(), world.rules.atlas.place(place), slot)


def crowd(world: RegionWorld, place: PlaceId) -> float:
    """The share of its own slots that are held; 0 if it has none."""
    return _site(world, place).crowd()


class Ring(Face):
    """Questions about places."""

    namespace = "ring"

    travel = query(travel)
    is_open = query(is_open)
    region_of = query(region_of)
    root_of = query(root_of)
    occupants = query(occupants, by=["place"])
    holders = query(holders, by=["place"])
    free = query(free, by=["place"])
    crowd = query(crowd, by=["place"])

    @property
    def defs(self) -> Mapping[str, PlaceDef]:
        """The declared places, by id."""
        self._engine.ready()
        return MappingProxyType(self._engine.rules.table("place"))
