# Compiled by mypyc.
"""Draws records into the processor's cache just before the rules need them.

In a large world each part of a person has gone cold since their last event. The rules would wait
for memory part by part, whereas reads that follow one another closely are fetched side by side.
Nothing here has any other effect. Call it only while `rules.is_cold`.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from tyrell_actors.core.marks import Marks
from tyrell_actors.core.person import WALKING, Person
from tyrell_actors.core.places import Place

_NUMBERS_IN_A_LINE: Final = 8
_SINK: Final = vec[float]([0.0])


def keep(numbers: float, wholes: i64 = 0) -> None:
    """Takes what was read, since the compiler would drop reads that lead nowhere."""
    _SINK[0] = numbers if wholes == 0 else 0.0


def warm_to_wake(person: Person) -> None:
    numbers, doing = floats(person.gauges) + floats(person.tastes), person.doing
    wholes = person.claim + person.duties_until_ms + person.stream.count + parts(person)
    if doing is not None:
        wholes += doing.end_ms + doing.option.decision + _of_place(doing.option.at)
    if doing is None or doing.mode != WALKING:  # Few decide on arriving.
        numbers += floats(person.habits)
        wholes += _of_surroundings(person)
        if person.decision is not None:
            numbers += floats(person.decision.finalists_in_brief)
        for bar in person.bars:
            wholes += bar.until_ms
        for duty in person.duties:
            wholes += duty.until_ms
    keep(numbers, wholes)


def warm_to_be_met(person: Person) -> None:
    numbers = floats(person.gauges) + floats(person.value_row) + floats(person.tastes)
    keep(numbers, person.stream.count + parts(person))


def parts(person: Person) -> i64:
    read: i64 = 0
    for part in person.parts_at_hand:
        if part is not None:
            read += part.warm()
    return read


def _of_place(place: Place) -> i64:
    return place.index + len(place.exits) + (1 if place.declared else 0)


def _of_surroundings(person: Person) -> i64:
    read: i64 = 0
    home = person.home_place
    if home is not None and home.hub is not None and home.gate is not None:
        read += home.hub.ms + home.gate.ms
    if person.spot is not None:
        read += person.spot.site.claims + len(person.spot.site.occupants)
    return read


def floats(numbers: vec[float]) -> float:
    return first_floats(numbers, len(numbers))


def first_floats(numbers: vec[float], count: i64) -> float:
    read, at = 0.0, count - 1
    while at >= 0:
        read += numbers[at]
        at -= _NUMBERS_IN_A_LINE
    return read


def slots(marks: Marks) -> i64:
    read, at = ints(marks.marks), len(marks.table) - 1
    while at >= 0:
        read += i64(marks.table[at])
        at -= 2 * _NUMBERS_IN_A_LINE
    return read


def ints(numbers: vec[i64]) -> i64:
    read: i64 = 0
    at = len(numbers) - 1
    while at >= 0:
        read ^= numbers[at]
        at -= _NUMBERS_IN_A_LINE
    return read
