"""How speech plugs into the engine and the brain."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from tyrell_actors.core.person import Person
from tyrell_actors.core.streams import Stream
from tyrell_actors.module import Module
from tyrell_actors.modules.brain.views import Thought
from tyrell_actors.modules.speech import face, lazy
from tyrell_actors.modules.speech.definitions import NAME, PersonFields, SpeechConfig
from tyrell_actors.modules.speech.views import Spoke, Utterance
from tyrell_actors.views import LogEntry

if TYPE_CHECKING:
    from tyrell_actors.world import World


def _spoke(entry: LogEntry, world: World) -> str:
    return f'said "{entry.data["text"]}" to {world.irulan.name(entry.data["target"])}'


def _favourites(person: Person, count: int) -> list[tuple[str, float]]:
    return lazy.learning.favourites(person)[:count] if NAME in person.parts else []


class Speech(Module):
    name = NAME
    settings = SpeechConfig
    face = face.SpeechFace
    fields = {"person": PersonFields}
    tables = {"vocabulary": "vocabulary"}
    events = {"spoke": Spoke}
    words = {"spoke": _spoke}
    newsworthiness = {"spoke": 0.15}

    def pack(self, part: Any) -> Any:
        return lazy.state.pack(part)

    def unpack(self, row: Any) -> Any:
        return lazy.state.unpack(row)

    def voice(self, person: Person, thought: Thought, to: str | None, cue: Any) -> Utterance | None:
        return lazy.talking.speak(person, thought, to, cue)

    def lived(self, person: Person, minutes: dict[str, float], valence: float) -> None:
        lazy.learning.live_day(person, minutes, valence)

    def retiered(self, person: Person) -> None:
        lazy.learning.resize_model(person)

    def genes(self, parent: Person) -> dict[str, float] | None:
        has_words = NAME in parent.parts or NAME in parent.profile
        return dict(lazy.state.peek(parent).weights) if has_words else None

    def inherit(self, child: Person, genes: list[Any], stream: Stream) -> None:
        if "brain" in child.parts and any(genes):
            lazy.learning.inherit(child, [weights or {} for weights in genes], stream)

    def describe(self, person: Person) -> Iterator[str]:
        if favourites := _favourites(person, 5):
            yield f"favourite words: {', '.join(word for word, _ in favourites)}"

    def inspect(self, person: Person) -> dict[str, Any] | None:
        if NAME not in person.parts:
            return None
        rows = [{"word": word, "weight": round(w, 2)} for word, w in _favourites(person, 20)]
        found: dict[str, Any] = {"words": rows} if rows else {}
        if model := face.model(person.world, person.id):
            found["language model"] = f"{model.tokens} of {model.capacity} tokens"
        return found
