"""`world.speech`."""

from typing import Annotated, Any, Self

from tyrell_actors.api.commands import Face, command, query
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.schema import Between
from tyrell_actors.definitions.types import PersonId, Subject
from tyrell_actors.errors import Refused
from tyrell_actors.modules.brain.face import PLAYER, visited
from tyrell_actors.modules.speech import lazy
from tyrell_actors.modules.speech.definitions import NAME, VOCABULARY, Text, VocabularyDef
from tyrell_actors.modules.speech.views import LanguageModel, Utterance


def say(
    world: RegionWorld,
    id: PersonId,
    text: Text,
    by: Subject = PLAYER,
    minutes: Annotated[float, Between(0, 1440)] = 1.0,
) -> Utterance | None:
    """Says something to someone, which counts as `minutes` of interaction.

    The result is their reply, or None if they are asleep or hold their tongue.
    """
    if "brain" not in world.rules.module_by_name:
        raise Refused("speech.say: the module 'brain' is off.")
    return lazy.talking.be_addressed(visited(world, id, by), text, by, minutes)


def weights(world: RegionWorld, id: PersonId) -> dict[str, float]:
    """The weight of each word that someone favours or avoids, heaviest first. Others weigh 1."""
    found = lazy.state.peek(world.people[id]).weights
    return {word: found[word] for word in sorted(found, key=lambda word: (-found[word], word))}


def model(world: RegionWorld, id: PersonId) -> LanguageModel | None:
    """The size of someone's language model; None outside the close circle."""
    voice = lazy.state.peek(world.people[id])
    tokens = lazy.model.size_of([*voice.told, *voice.chatter])
    return LanguageModel(tokens, voice.capacity) if voice.capacity else None


class SpeechFace(Face):
    """Talking with people who have brains."""

    namespace = NAME

    say = command(say)
    weights = query(weights)
    model = query(model)

    def vocabulary(self, id: str, words: Any, replace: bool = False) -> Self:
        """Declares the game's words for one category, with the fields of `VocabularyDef`."""
        fields = {"id": id, "words": words, "replace": replace}
        self._engine.catalog.define(VOCABULARY, VocabularyDef, fields)
        return self
