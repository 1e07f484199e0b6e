# Compiled by mypyc.
"""What Wormtongue keeps about a subject: on the person, or in "world" for any other id."""

from typing import Any

from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.wormtongue.definitions import NAME


def peek(world: RegionWorld, id: str) -> dict[str, Any]:
    """A subject's record, which may be an empty stand-in. It changes nothing."""
    if id in world.people:
        record: dict[str, Any] = world.people[id].parts.get(NAME, {})
    else:
        record = world.parts.get(NAME, {}).get("subjects", {}).get(id, {})
    return record


def record_of(world: RegionWorld, id: str) -> dict[str, Any]:
    """A subject's record, to write to. The gone are refused."""
    if id in world.people:
        record: dict[str, Any] = world.living(id).parts.setdefault(NAME, {})
    else:
        record = shared(world).setdefault("subjects", {}).setdefault(id, {})
    return record


def shared(world: RegionWorld) -> dict[str, Any]:
    """The region's own record, to write to."""
    part: dict[str, Any] = world.parts.setdefault(NAME, {})
    return part


def knob(world: RegionWorld, id: str, name: str) -> float:
    """The world's knob, times the subject's own if they are a person."""
    person = world.get(id)
    common: float = getattr(world.rules.settings_of(NAME), name)
    return common if person is None else common * person.knob(NAME, name)


def announce(world: RegionWorld, event: str, role: str, /, **payload: Any) -> None:
    """Emits an event, and logs it under whoever has `role` in it."""
    world.emit(event, **payload)
    world.log(event, payload.pop(role), payload)
