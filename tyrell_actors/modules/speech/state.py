"""Someone's way with words, kept in `person.parts`."""

from typing import Any

import msgspec
from msgspec import Struct

from tyrell_actors.core.person import Person
from tyrell_actors.modules.speech.definitions import NAME


class Voice(Struct):
    weights: dict[str, float] = {}
    """Any other word weighs 1."""
    primed: dict[str, int] = {}
    """When each of the latest words was said or heard."""
    awaiting: tuple[list[str], float, int] | None = None
    """The words last said, the brain's running reward then, and the time."""
    capacity: int = 0
    """Of the language model; 0 outside the close circle."""
    told: list[str] = []
    """The model's sentences from those who spoke to them directly, oldest first."""
    chatter: list[str] = []
    """Those that they said or overheard. Without a model, the last few, to start one from."""


def peek(person: Person) -> Voice:
    """For reading: it stores nothing."""
    voice: Voice | None = person.parts.get(NAME)
    if voice is not None:
        return voice
    return Voice({word: float(weight) for word, weight in person.profile.get(NAME, {}).items()})


def voice_of(person: Person) -> Voice:
    voice = person.parts[NAME] = peek(person)
    return voice


def pack(voice: Voice) -> Any:
    return msgspec.to_builtins(voice)


def unpack(row: Any) -> Voice:
    return msgspec.convert(row, Voice)
