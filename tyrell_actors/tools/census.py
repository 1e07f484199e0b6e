"""One cheap look at everyone, for the checks, recordings and reports that sample a run."""

from collections import Counter
from typing import Any

from tyrell_actors.core.needs import level_of
from tyrell_actors.core.person import Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.views import View


class Glimpse(View, frozen=True, gc=False):
    """Someone at one moment."""

    id: str
    region: str
    """The region that owns them."""
    status: str
    place: str | None
    slot: str | None
    doing: str | None
    """"action", "walk" or "wait"; "transfer" while changing region with nothing in hand."""
    action: str | None
    """The action in hand, or on a walk the one ahead."""
    layer: str | None
    target: str | None
    needs: dict[str, float]
    mood: float | None
    emotion: str | None


def census(world: RegionWorld) -> list[Glimpse]:
    """Everyone, the away and the gone too, by id."""
    return [glimpse(person) for person in world.people.values()]


def glimpse(person: Person) -> Glimpse:
    rules, doing = person.world.rules, person.doing
    shown: dict[str, Any] = {}
    if person.status != "gone":
        for hook in rules.hooks.body:
            shown.update(hook(person) or {})
    return Glimpse(
        person.id,
        person.world.id,
        person.status,
        person.place,
        person.slot,
        doing.kind if doing is not None else "transfer" if person.bound_for else None,
        None if doing is None else doing.action,
        None if doing is None else doing.layer,
        None if doing is None else doing.target,
        {need.id: level_of(person, need) for need in rules.needs},
        shown.get("mood"),
        shown.get("emotion"),
    )


def active(everyone: list[Glimpse]) -> list[Glimpse]:
    return [person for person in everyone if person.status == "active"]


def headcounts(people: list[Glimpse]) -> Counter[str]:
    """By place. Someone on a walk is at none."""
    return Counter(person.place for person in people if person.place is not None)
