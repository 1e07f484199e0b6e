# Compiled by mypyc.
"""People as the game shows them. Nothing here changes the state."""

from typing import Any, Final

from tyrell_actors.core.person import ACTING, ACTIVE, WALKING, Person
from tyrell_actors.views import Body, Travel
from tyrell_mailbox.plain import plain
from tyrell_regions.time import to_minutes

BODY: Final = "@body"
"""The news that someone's body changed: (id, their body, or if out of view their serial)."""


def is_near(person: Person) -> bool:
    """Active and in a focused region, or walking from or to one."""
    focus, doing = person.world.rules.audience.focus, person.doing
    if person.status != ACTIVE:
        return False
    return person.at.region in focus or (doing is not None and doing.option.at.region in focus)


def note_shown(person: Person) -> None:
    """Call before a change that may take someone out of view."""
    person.shown = person.shown or is_near(person)


def show(person: Person) -> None:
    """Tells the game of a new doing, if it is watching this person or just was."""
    in_view = person.world.rules.audience.all_bodies or is_near(person)
    if in_view or person.shown:
        body = body_of(person) if in_view else None
        person.world.report(BODY, (person.id, person.serial if body is None else body))
    person.shown = False


def body_of(person: Person) -> Body | None:
    if person.status != ACTIVE:
        return None
    world, doing = person.world, person.doing
    now = world.now
    fields: dict[str, Any] = {}
    for hook in world.rules.hooks.body:
        fields.update(hook(person) or {})
    action, pose, start, end, progress = "wait", "idle", now, now, 0.0
    if doing is not None:
        option = doing.option
        start, end = to_minutes(doing.start_ms), to_minutes(doing.end_ms)
        progress = doing.share_done(world.now_ms)
        fields["target"] = option.target
        fields["together_with"] = option.together_with
        if doing.mode == ACTING:
            action, pose = option.what.id, option.what.pose
        elif doing.mode == WALKING:
            action, pose = "travel", "walk"
            fields["next"] = doing.action or "@go:" + option.at.id
            fields["travel"] = Travel(person.at.id or None, option.place, start, end, progress)
    if person.slot is not None:
        fields["slot"] = person.slot
        fields["seat"] = person.seat
    fields["data"] = plain(person.data)
    id, name, place, serial = person.id, person.name, person.place, person.serial
    return Body(now, id, name, place, action, pose, start, end, progress, serial, **fields)
