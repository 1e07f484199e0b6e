"""`world.lang`: the condition language, from the game."""

from typing import Any

from tyrell_actors.api.commands import Face, query
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.language import all_hold
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.types import (
    ActionId,
    PersonId,
    PlaceId,
    SavedConditions,
    Subject,
    TermText,
)
from tyrell_mailbox.plain import plain


def scene(
    world: RegionWorld,
    person: str | None,
    place: str | None,
    target: str | None,
    action: str | None,
    topic: str | None,
) -> Ctx:
    ctx = world.ctx(world.get(person), target)
    if place is not None:
        ctx.at = world.rules.atlas.place(place)
    if action is not None:
        ctx.what = world.rules.action(action)
    ctx.topic = topic
    return ctx


def holds(
    world: RegionWorld,
    condition: SavedConditions,
    person: PersonId | None = None,
    place: PlaceId | None = None,
    target: Subject | None = None,
    action: ActionId | None = None,
    topic: str | None = None,
) -> bool:
    """Whether a condition, or each of a list, holds as the person's or the place's region sees."""
    conditions = world.rules.language.conditions(condition)
    return all_hold(conditions, scene(world, person, place, target, action, topic))


def value(
    world: RegionWorld,
    term: TermText,
    person: PersonId | None = None,
    place: PlaceId | None = None,
    target: Subject | None = None,
    action: ActionId | None = None,
    topic: str | None = None,
) -> Any:
    """What a term reads."""
    reading = world.rules.language.reading(term)
    found = reading.value(scene(world, person, place, target, action, topic))
    return plain(found) if isinstance(found, (list, dict)) else found


class Lang(Face):
    """The condition language."""

    namespace = "lang"

    test = query(holds, by=["person", "place"])
    value = query(value, by=["person", "place"])
