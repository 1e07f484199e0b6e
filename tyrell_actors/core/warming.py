# Compiled by mypyc.
"""Draws a person's records into the processor's cache just before the rules need them.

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
"""The compiler would drop reads that lead nowhere."""


def warm_to_wake(person: Person) -> None:
    numbers, doing = _floats(person.gauges) + _floats(person.tastes), person.doing
    wholes = person.claim + person.duties_until_ms + person.stream.count + _of_parts(person)
    if doing is not None:
        wholes += doing.end_ms + doing.option.decision + _of_place(doing.option.at)
    if doing is None or doing.mode != WALKING:  # Few decide on arriving.
        numbers += _floats(person.habits)
        wholes += len(person.vars) + len(person.inventory) + _of_place(person.at)
        if person.decision is not None:
            numbers += _floats(person.decision.finalists_in_brief)
        for bar in person.bars:
            wholes += bar.until_ms
        for duty in person.duties:
            wholes += duty.until_ms
    _SINK[0] = numbers if wholes == 0 else 0.0


def _of_parts(person: Person) -> i64:
    read: i64 = 0
    for part in person.parts_at_hand:
        if part is not None:
            read += part.warm()
    return read


def _of_place(place: Place) -> i64:
    return place.index + len(place.exits) + (1 if place.declared else 0)


def _floats(numbers: vec[float]) -> float:
    read, at = 0.0, len(numbers) - 1
    while at >= 0:
        read += numbers[at]
        at -= _NUMBERS_IN_A_LINE
    return read
