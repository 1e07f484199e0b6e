"""The core's questions about people. Each runs inside a region, and is a method of `World`."""

from collections import Counter
from typing import Any

from tyrell_actors.core.bodies import body_of, is_near
from tyrell_actors.core.person import ACTIVE, GONE
from tyrell_actors.core.portraits import view_of
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.types import Callback, Id, NeedId, PersonId, Subject
from tyrell_actors.views import Body, PersonView, Stats


def get(world: RegionWorld, id: Subject) -> PersonView | None:
    """A read-only copy of someone, or None if the id is no person's."""
    person = world.get(id)
    return None if person is None else view_of(person)


def people(world: RegionWorld, everyone: bool = False) -> list[PersonView]:
    """The active people, by id. With `everyone`, the away and the gone too."""
    return [view_of(p) for p in world.people.values() if everyone or p.status == ACTIVE]


def need_of(world: RegionWorld, id: PersonId, need: NeedId) -> float:
    """The level of a need now, from 0 (calm) to 1 (desperate)."""
    return world.need_of(world.people[id], need)


def kept(world: RegionWorld, key: Id) -> Any:
    """A value stored with `keep`, or None."""
    return world.kept(key)


def stats(world: RegionWorld) -> Stats:
    """How many decisions have been made, and how often each action has been started."""
    return Stats(world.decisions, dict(world.starts))


def merge_stats(answers: list[Stats]) -> Stats:
    starts: Counter[str] = Counter()
    for answer in answers:
        starts.update(answer.starts)
    return Stats(sum(answer.decisions for answer in answers), dict(sorted(starts.items())))


def body(world: RegionWorld, id: Subject) -> Body | None:
    person = world.get(id)
    return None if person is None else body_of(person)


def _shown_bodies(world: RegionWorld) -> list[Body | None]:
    everyone = world.rules.audience.all_bodies
    return [body_of(person) for person in world.people.values() if everyone or is_near(person)]


def _headcount(world: RegionWorld) -> int:
    return sum(person.status != GONE for person in world.people.values())


def _traffic(world: RegionWorld) -> list[int]:
    return [world.counter, world.events_handled, world.mail_sent]


def _own_knobs(world: RegionWorld, id: str, module: str) -> dict[str, float]:
    return dict(world.people[id].tune.get(module, {}))


HANDLERS: dict[str, Callback] = {
    "shown_bodies": _shown_bodies,
    "headcount": _headcount,
    "traffic": _traffic,
    "own_knobs": _own_knobs,
}
