# Compiled by mypyc.
"""Draws records into the processor's cache just before the rules need them.

In a large world each part of a person has gone cold since their last event. The rules would wait
for memory part by part, whereas reads that follow one another closely are fetched side by side.
Nothing here has any other effect. Call it only while `rules.is_cold`.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from tyrell_actors.core.person import WALKING, Person
from tyrell_actors.core.places import Place

_NUMBERS_IN_A_LINE: Final = 8
_SINK: Final = vec[float]([0.0])


def keep_read(total: float) -> None:
    """The compiler would drop reads that lead nowhere."""
    _SINK[0] = total


def warm_to_wake(person: Person) -> None:
    warm_to_be_met(person)
    read = person.claim + person.failed_at_ms + person.duties_until_ms
    if person.doing is not None and person.doing.mode == WALKING:
        keep_read(float(read + _of_place(person.doing.option.at)))
        return  # Few decide on arriving.
    warm_floats(person.habits)
    read += _of_place(person.at) + len(person.vars) + len(person.inventory)
    home, spot, decision = person.home_place, person.spot, person.decision
    if home is not None:
        read += _of_place(home)
    if decision is not None:
        warm_floats(decision.finalists_in_brief)
    if spot is not None:
        site = spot.site
        read += site.claims + len(site.seats)
        warm_ints(site.counts)
        if len(site.occupants) > 0:
            read += site.occupants[len(site.occupants) - 1].claim
    if home is not None and home.hub is not None and home.gate is not None:
        read += home.hub.ms + home.gate.ms
    for bar in person.bars:
        read += bar.until_ms
    for duty in person.duties:
        read += duty.until_ms
    keep_read(float(read))


def warm_to_be_met(person: Person) -> None:
    warm_to_be_seen(person)
    read = person.stream.count
    for part in person.parts_at_hand:
        if part is not None:
            read += part.warm()
    warm_floats(person.value_row)
    warm_floats(person.tastes)
    keep_read(float(read))


def warm_to_be_seen(person: Person) -> None:
    """Their needs and their doing."""
    warm_floats(person.gauges)
    doing = person.doing
    if doing is not None:
        keep_read(doing.rank + doing.option.rank)


def _of_place(place: Place) -> i64:
    return place.index + len(place.exits) + (1 if place.declared else 0)


def warm_floats(numbers: vec[float]) -> None:
    warm_first_floats(numbers, len(numbers))


def warm_first_floats(numbers: vec[float], count: i64) -> None:
    read, at = 0.0, count - 1
    while at >= 0:
        read += numbers[at]
        at -= _NUMBERS_IN_A_LINE
    keep_read(read)


def warm_ints(numbers: vec[i64]) -> None:
    read: i64 = 0
    at = len(numbers) - 1
    while at >= 0:
        read ^= numbers[at]
        at -= _NUMBERS_IN_A_LINE
    keep_read(float(read & 1))
