"""Personality, tiredness, and the emotions that someone is in."""

from __future__ import annotations

from typing import Final, NamedTuple

from tyrell_actors.core.maths import clamp, power
from tyrell_actors.core.needs import level_of
from tyrell_actors.core.person import GONE, Person
from tyrell_actors.modules.knowledge.content import content_of
from tyrell_actors.modules.knowledge.state import LEVELS, head_of, peek
from tyrell_regions.time import MINUTE_MS


class Emotions(NamedTuple):
    """Each from 0 to 1, except `joy`, which runs down to -1 for sadness."""

    anger: float = 0.0
    fear: float = 0.0
    worry: float = 0.0
    grief: float = 0.0
    joy: float = 0.0


class Personality(NamedTuple):
    """Four traits from 0 to 1. At 0 they are introvert, sensor, thinker and judger."""

    extraversion: float
    intuition: float
    feeling: float
    perceiving: float


CALM: Final = Emotions()
CHANNELS: Final = ("anger", "fear", "worry", "grief", "joy", "sadness")


def personality_of(person: Person) -> Personality:
    return Personality(
        clamp(person.trait("extraversion")),
        clamp(person.trait("intuition")),
        clamp(person.trait("feeling")),
        clamp(person.trait("perceiving")),
    )


def tiredness_of(person: Person) -> float:
    """From 0 to 1; 0 in a world that has none of the `tired_needs`."""
    tiredness = 0.0
    for need in content_of(person).tiring:
        tiredness = max(tiredness, level_of(person, need))
    return tiredness


def alertness_of(person: Person) -> float:
    """What tiredness leaves of every priority."""
    config, tiredness = content_of(person).config, tiredness_of(person)
    if tiredness >= config.exhausted:
        return 0.0
    if tiredness <= config.tired_from:
        return 1.0
    return (config.exhausted - tiredness) / (config.exhausted - config.tired_from)


def emotions_of(person: Person) -> Emotions:
    """The emotions that they are in now."""
    head = peek(person)
    if head is None:
        return CALM
    minutes = (person.world.now_ms - head.stirred_ms) / MINUTE_MS
    left = power(0.5, minutes / content_of(person).config.calm_minutes)
    anger, fear, worry, grief, joy = LEVELS.unpack(head.levels)
    return Emotions(anger * left, fear * left, worry * left, grief * left, joy * left)


def stir(person: Person, by: Emotions, share: float = 1.0) -> None:
    """Adds `by`, times `share`, to the emotions that they are in. Negative amounts calm."""
    if person.status == GONE:
        return
    now, head = emotions_of(person), head_of(person)
    head.stirred_ms = person.world.now_ms
    head.levels = LEVELS.pack(
        clamp(now.anger + by.anger * share),
        clamp(now.fear + by.fear * share),
        clamp(now.worry + by.worry * share),
        clamp(now.grief + by.grief * share),
        clamp(now.joy + by.joy * share, -1.0),
    )


def strongest(emotions: Emotions) -> tuple[str, float]:
    """One of `CHANNELS`, and its strength. Of equals, the first."""
    levels = (*emotions, -emotions.joy)
    most = max(levels)
    return CHANNELS[levels.index(most)], most
