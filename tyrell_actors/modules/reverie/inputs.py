"""Reverie's inputs."""

from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.types import Count, Id, Json, PersonId, PlaceId, Share, Subject
from tyrell_actors.modules.reverie import beliefs, feelings, memories
from tyrell_actors.modules.reverie.definitions import FeelingId, Source
from tyrell_actors.modules.reverie.queries import memory_view
from tyrell_actors.modules.reverie.settings import Importance
from tyrell_actors.modules.reverie.views import Memory


def feel(world: RegionWorld, id: PersonId, feeling: FeelingId, cause: str | None = None) -> None:
    """Gives someone a feeling."""
    feelings.feel(world.living(id), feeling, cause)


def remember(
    world: RegionWorld,
    id: PersonId,
    kind: Id,
    importance: Importance | None = None,
    about: Subject | None = None,
    place: PlaceId | None = None,
    text: str | None = None,
) -> None:
    """Gives someone a memory. The importance is by default its kind's."""
    memories.remember(world.living(id), kind, importance, about, place, text)


def recall(
    world: RegionWorld,
    id: PersonId,
    about: Subject | None = None,
    kind: Id | None = None,
    place: PlaceId | None = None,
    n: Count = 3,
) -> list[Memory]:
    """Brings someone's `n` strongest matching memories to mind, which may make one core."""
    person = world.living(id)
    return [memory_view(person, found) for found in memories.recall(person, about, kind, place, n)]


def believe(
    world: RegionWorld,
    id: PersonId,
    key: Id,
    value: Json,
    source: Source = "knew",
    teller: Subject | None = None,
    strength: Share = 1.0,
    hops: Count = 0,
) -> None:
    """Gives someone a belief, unless it is hearsay too weak to replace the one they hold."""
    person = world.living(id)
    beliefs.believe(person, key, value, source, teller, strength, hops, given=world.in_input)


def forget(world: RegionWorld, id: PersonId, key: Id) -> None:
    """Drops one of someone's beliefs."""
    beliefs.forget(world.living(id), key)


def silence(world: RegionWorld, id: PersonId, key: Id, on: bool = True) -> None:
    """Marks a belief as one that they will not pass on, or with `on=False` frees it."""
    beliefs.silence(world.living(id), key, on)
