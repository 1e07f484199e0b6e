# Compiled by mypyc.
"""When each person next wakes. Everyone has at most one such event queued."""

from typing import Final

from mypy_extensions import i64

from tyrell_actors.core.needs import next_urge
from tyrell_actors.core.person import ACTIVE, HELD_CHECK, WALKING, Person
from tyrell_actors.core.timetable import next_boundary
from tyrell_regions.queue import Event

THINK: Final = 0
CHECK: Final = 1
END: Final = 2
RETURN: Final = 3
TIMER: Final = 4
UPKEEP: Final = 5
EVENT_KINDS: Final = ("think", "check", "end", "return", "timer", "upkeep")

TOO_LATE_MS: Final = 600
"""A check this close to the end of a doing is skipped."""


def set_wake(person: Person, kind: i64, time: i64) -> None:
    if person.wake.queued:
        if person.wake.kind == kind and person.wake.time == time:
            return
        cancel_wake(person)
    wake = person.wake
    wake.kind = kind
    wake.subject = person
    person.world.schedule(wake, time)


def cancel_wake(person: Person) -> None:
    if person.wake.queued:
        person.world.queue.cancel(person.wake)
        person.wake = Event(THINK)


def think_soon(person: Person) -> None:
    """Has someone with nothing in hand think, once the event or input in progress is done."""
    if person.doing is None and person.status == ACTIVE and not person.bound_for:
        set_wake(person, THINK, person.world.now_ms)


def plan_wake(person: Person) -> None:
    """Queues their next check, or else the end of what they are doing."""
    doing = person.doing
    if doing is None or person.bound_for:
        return
    if person.wake.queued and person.wake.time <= person.world.now_ms:
        return  # Already due, and working it out afresh would step over it.
    check = doing.end_ms
    if not doing.crossing:
        check = next_boundary(person)
        if doing.mode != WALKING:
            check = min(check, next_urge(person, doing.option.what))
    if check <= doing.end_ms - TOO_LATE_MS:
        set_wake(person, CHECK, check)
    else:
        set_wake(person, END, doing.end_ms)


def check_soon(person: Person) -> None:
    """Has someone weigh their options again without dropping what they are doing."""
    doing = person.doing
    if doing is None:
        think_soon(person)
    elif doing.crossing:
        doing.held = max(doing.held, HELD_CHECK)
    elif doing.end_ms > person.world.now_ms and not person.bound_for:
        set_wake(person, CHECK, person.world.now_ms)
