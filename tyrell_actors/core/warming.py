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
    numbers, doing = _floats(person.gauges), person.doing
    wholes = person.claim + person.duties_until_ms + person.stream.count
    numbers += _floats(person.tastes)
    wholes += _of_parts(person)
    if doing is not None:
        wholes += doing.end_ms + doing.option.decision + _of_place(doing.option.at)
    if doing is None or doing.mode != WALKING:  # Few decide on arriving.
        numbers += _floats(person.habits)
        wholes += _of_home(person)
        wholes += _of_site(person)
        numbers += _of_record(person)
        wholes += _of_bars(person)
    _SINK[0] = numbers if wholes == 0 else 0.0


def _of_parts(person: Person) -> i64:
    read: i64 = 0
    for part in person.parts_at_hand:
        if part is not None:
            read += part.warm()
    return read


def _of_place(place: Place) -> i64:
    return place.index + len(place.exits) + (1 if place.declared else 0)


def _of_home(person: Person) -> i64:
    home = person.home_place
    if home is None or home.hub is None or home.gate is None:
        return 0
    return _of_place(home) + home.hub.ms + home.gate.ms


def _of_site(person: Person) -> i64:
    if person.spot is None:
        return 0
    site = person.spot.site
    return site.claims + len(site.seats) + len(site.occupants)


def _of_record(person: Person) -> float:
    return 0.0 if person.decision is None else _floats(person.decision.finalists_in_brief)


def _of_bars(person: Person) -> i64:
    read: i64 = 0
    for bar in person.bars:
        read += bar.until_ms
    for duty in person.duties:
        read += duty.until_ms
    return read


def _floats(numbers: vec[float]) -> float:
    read, at = 0.0, len(numbers) - 1
    while at >= 0:
        read += numbers[at]
        at -= _NUMBERS_IN_A_LINE
    return read
