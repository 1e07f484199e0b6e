"""Who is where in one region, a page at a time. These run inside the region."""

from collections import defaultdict
from heapq import nsmallest
from typing import Annotated, Generic, TypeVar

from tyrell_actors.api.westmarch import find
from tyrell_actors.core.person import ACTIVE, GONE, Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.crowds import RegionId
from tyrell_actors.definitions.schema import Between
from tyrell_actors.definitions.types import AtLeastOne, Count, Id, PersonId, Subject
from tyrell_actors.tools.census import glimpse
from tyrell_actors.views import LogEntry, View

T = TypeVar("T")

PageSize = Annotated[int, Between(1, 500)]

WALKING, AWAY, NOWHERE = "@walking", "@away", "@nowhere"
_FACES = 8
"""How many of the people at a spot are listed with it."""


class Page(View, Generic[T], frozen=True):
    """Part of a longer list."""

    total: int
    rows: list[T]


class Sighting(View, frozen=True):
    """Someone as a list shows them."""

    id: str
    name: str
    region: str
    status: str
    place: str | None
    doing: str | None
    """"action", "walk", "wait" or "transfer"."""
    action: str | None
    """The action in hand, or on a walk the one ahead."""
    mood: float | None


class Spot(View, frozen=True):
    """A place, or "@walking", "@away" or "@nowhere" for those who are at none."""

    id: str
    name: str | None
    open: bool
    people: Page[Sighting]


def sighting(world: RegionWorld, id: PersonId) -> Sighting:
    """Where someone is, and what they are doing."""
    person = world.people[id]
    now = glimpse(person)
    return Sighting(
        id, person.name, now.region, now.status, now.place, now.doing, now.action, now.mood
    )


def spots(
    world: RegionWorld,
    region: RegionId,
    empty: bool = False,
    offset: Count = 0,
    limit: PageSize = 50,
) -> Page[Spot]:
    """A region's places in the order declared, each with the first few people there.

    Those with nobody in them are left out, unless `empty` is true.
    """
    crowds, atlas = _crowds(world), world.rules.atlas
    places = (p.id for p in atlas.places.values() if p.declared and p.region == region)
    ids = [id for id in (WALKING, AWAY, NOWHERE) if id in crowds]
    ids += [id for id in places if empty or id in crowds]
    return Page(len(ids), [_spot(world, id, crowds[id]) for id in ids[offset : offset + limit]])


def crowd(
    world: RegionWorld, region: RegionId, spot: Id, offset: Count = 0, limit: PageSize = 50
) -> Page[Sighting]:
    """The people at one of a region's `spots`, by name."""
    return _page_of(world, _crowds(world)[spot], offset, limit)


def latest_entries(
    world: RegionWorld, region: RegionId, who: Subject | None, most: AtLeastOne
) -> list[LogEntry]:
    return find(world, who=who)[-most:]


def _crowds(world: RegionWorld) -> defaultdict[str, list[Person]]:
    crowds = defaultdict(list)
    for person in world.people.values():
        if person.status != GONE:
            crowds[_spot_of(person)].append(person)
    return crowds


def _spot_of(person: Person) -> str:
    if person.status != ACTIVE:
        return AWAY
    is_moving = person.bound_for or (person.doing is not None and person.doing.kind == "walk")
    return person.place or (WALKING if is_moving else NOWHERE)


def _spot(world: RegionWorld, id: str, people: list[Person]) -> Spot:
    place, faces = world.rules.atlas.declared(id), _page_of(world, people, 0, _FACES)
    if place is None:
        return Spot(id, None, True, faces)
    return Spot(id, place.definition.name, world.is_open(place, world.now_ms), faces)


def _page_of(world: RegionWorld, people: list[Person], offset: int, limit: int) -> Page[Sighting]:
    first = nsmallest(offset + limit, ((person.name.casefold(), person.id) for person in people))
    return Page(len(people), [sighting(world, id) for _, id in first[offset:]])
