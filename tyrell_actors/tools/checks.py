"""The behaviour checks that watch a world as it runs. None of them reads the log."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

import attrs

from tyrell_actors.core.presence import CARDS
from tyrell_actors.definitions.types import DAY, HOUR
from tyrell_actors.events import Logged
from tyrell_actors.tools.census import active
from tyrell_actors.world import World

STARVING_LEVEL = 0.999
STARVING_MINUTES = 720
IDLE_MINUTES = 240

Scratch = dict[str, Any]
"""A check's own notes. Under "people" is the latest `palantir.census()`."""


class Fail(Protocol):
    def __call__(self, text: str, who: str | None = None) -> None:
        """Records a failure at the present time."""


Step = Callable[[World, Scratch, Fail], object]


@attrs.frozen
class Check:
    """A behaviour check. Any object or dict with a `name` and some of these steps will do."""

    name: str
    start: Step | None = None
    """Before the first sample, and again with empty notes after the world seeks or loads."""
    sample: Step | None = None
    end: Step | None = None
    heard: Callable[[Logged, Scratch, Fail], object] | None = None
    """For each entry as it is logged."""


def _lasting(scratch: Scratch, now: float, present: Iterable[Any], minutes: float) -> list[Any]:
    """What has been present at every sample for over `minutes`. Each spell is given once."""
    before = scratch.get("since", {})
    since = scratch["since"] = {key: before.get(key, now) for key in present}
    overdue = [key for key, first in since.items() if first is not None and now - first > minutes]
    since.update(dict.fromkeys(overdue))
    return overdue


def nobody_starves(vital: Sequence[str]) -> Check:
    def sample(world: World, scratch: Scratch, fail: Fail) -> None:
        usual = world.tuning()["urgent"]
        needs = [
            id
            for id, need in world.definitions("need").items()
            if id in vital or (usual if need.urgent is None else need.urgent) <= 1
        ]
        full = [
            (person.id, need)
            for person in active(scratch["people"])
            for need in needs
            if person.needs[need] >= STARVING_LEVEL
        ]
        for who, need in _lasting(scratch, world.now, full, STARVING_MINUTES):
            fail(f"{need} has been at its worst for over {STARVING_MINUTES // HOUR} hours", who)

    return Check("nobody-starves", sample=sample)


def _capacity(world: World, scratch: Scratch, fail: Fail) -> None:
    places = world.definitions("place")
    holders = Counter((p.place, p.slot) for p in scratch["people"] if p.slot and p.place in places)
    for (place, slot), count in holders.items():
        room = places[place].slots.get(slot)
        if room is not None and count > room.count:
            fail(f"{count} hold {slot} at {place}, which has room for {room.count}")


def _no_stuck(world: World, scratch: Scratch, fail: Fail) -> None:
    people = active(scratch["people"])
    for person in people:
        if person.doing is None:
            fail("has nothing in hand, not even a wait", person.id)
    idle = [person.id for person in people if person.layer == "idle"]
    for who in _lasting(scratch, world.now, idle, IDLE_MINUTES):
        fail(f"has found nothing to do for over {IDLE_MINUTES // HOUR} hours", who)


def _conservation(world: World, scratch: Scratch, fail: Fail) -> None:
    engine = world._engine
    owners: dict[str, list[str]] = {id: [] for id in engine.rules.cards.values}
    for person in scratch["people"]:
        owners.setdefault(person.id, []).append(person.region)
    for who, regions in owners.items():
        # The card of someone forgotten in this window is only withdrawn at the barrier.
        if len(regions) > 1 or (not regions and engine.read(CARDS, who) is not None):
            fail(f"is owned by {' and '.join(regions) or 'no region'}", who)
    for module in engine.rules.modules:
        for problem in module.audit(world) if hasattr(module, "audit") else ():
            fail(f"{module.name}: {problem}")


def sleeps_in(world: World) -> set[str]:
    """The actions that count as sleep."""
    return {id for id, action in world.definitions("action").items() if "sleep" in action.tags}


def _start_nights(world: World, scratch: Scratch, fail: Fail) -> None:
    day = int(world.now // DAY)
    scratch["sleeps"], scratch["day"] = sleeps_in(world), day
    # A day that was already under way may have held a sleep that was never heard.
    is_first = world._engine.timeline.now == world._engine.cluster.start
    arrival = day * DAY if is_first else world.now + 1
    scratch["awake since"] = dict.fromkeys((p.id for p in active(scratch["people"])), arrival)


def _hear_nights(entry: Logged, scratch: Scratch, fail: Fail) -> None:
    _close_days(entry.time, scratch, fail)
    awake_since = scratch["awake since"]
    if entry.kind == "started":
        if entry.who in awake_since and str(entry.data.get("action")) in scratch["sleeps"]:
            awake_since[entry.who] = (entry.time // DAY + 1) * DAY
    elif entry.kind in ("joined", "back"):
        awake_since[entry.who] = entry.time
    elif entry.kind in ("away", "gone"):
        awake_since.pop(entry.who, None)


def _sample_nights(world: World, scratch: Scratch, fail: Fail) -> None:
    _close_days(world.now, scratch, fail)
    # A game's own `log("joined", ...)` makes nobody a person.
    ids = {person.id for person in scratch["people"]}
    scratch["awake since"] = {id: t for id, t in scratch["awake since"].items() if id in ids}


def _close_days(time: float, scratch: Scratch, fail: Fail) -> None:
    while time >= (scratch["day"] + 1) * DAY:
        day = scratch["day"]
        for who, since in scratch["awake since"].items():
            if since <= (day - 1) * DAY and scratch["sleeps"]:
                fail(f"slept on neither day {day - 1} nor day {day}", who)
        scratch["day"] = day + 1


def sampled_checks(vital: Sequence[str] = ()) -> dict[str, Check]:
    """By name."""
    checks = (
        nobody_starves(vital),
        Check("capacity", sample=_capacity),
        Check("everyone-sleeps", _start_nights, _sample_nights, heard=_hear_nights),
        Check("no-stuck", sample=_no_stuck),
        Check("conservation", sample=_conservation),
    )
    return {check.name: check for check in checks}
