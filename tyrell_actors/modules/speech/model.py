"""A close friend's language model: trigrams, backing off to bigrams, over a bounded corpus.

The corpus is the whole state. Searching one joined string takes microseconds, so no table of
counts is kept beside it.
"""

import re
from collections.abc import Callable, Mapping

from tyrell_actors.core.streams import Stream
from tyrell_actors.modules.speech.state import Voice

START, END = "^", "."

_BOOTSTRAP = 40
"""The tokens kept by someone who has no model yet."""
_BACK_OFF = 0.05


def size_of(sentences: list[str]) -> int:
    return " ".join(sentences).count(" ") + 1 if sentences else 0


def fit(voice: Voice) -> None:
    """Forgets the oldest sentences. Chatter goes first, until it has only half of the room."""
    room = voice.capacity or _BOOTSTRAP
    told, chatter = size_of(voice.told), size_of(voice.chatter)
    while told + chatter > room:
        if told > chatter:
            told -= size_of([voice.told.pop(0)])
        else:
            chatter -= size_of([voice.chatter.pop(0)])


def mirrored(tokens: list[str], mirror: Mapping[str, str]) -> list[str]:
    """What was said to them, as they would say it back."""
    left, turned = [START, *tokens], []
    while left:
        pair = " ".join(left[:2])
        if len(left) > 1 and pair in mirror and not (left[0] == START and _is_pair(left, mirror)):
            turned += mirror[pair].split()
            del left[:2]
        elif (token := left.pop(0)) != START:
            turned += mirror.get(token, token).split()
    return turned


def _is_pair(left: list[str], mirror: Mapping[str, str]) -> bool:
    return " ".join(left[1:3]) in mirror and len(left) > 2


class Model:
    def __init__(self, voice: Voice) -> None:
        sentences = [*voice.told, *voice.chatter] if voice.capacity else []
        self._corpus = f" {START} " + f" {END} {START} ".join(sentences) + f" {END} "

    def count(self, previous: str, word: str) -> int:
        return self._corpus.count(f" {previous} {word} ")

    def followers(self, context: list[str]) -> list[str]:
        """Each token that has followed these, once for every time it did."""
        return re.findall(re.escape(f" {' '.join(context)} ") + r"(?=(\S+))", self._corpus)

    def go_on(
        self, opening: list[str], most: int, stream: Stream, weight: Callable[[str], float]
    ) -> list[str]:
        """Finishes a sentence."""
        said = [START, *opening]
        while len(said) <= most:
            choices = self.followers(said[-2:])
            if not choices or (END not in choices and stream.chance(_BACK_OFF)):
                choices = self.followers(said[-1:])
            token = choices[stream.weighted([weight(c) for c in choices])] if choices else END
            if token == END:
                break
            said.append(token)
        return said[1:]


def opening_about(voice: Voice, keywords: list[str], most: int) -> list[str] | None:
    """The latest thing they were told that has most of these words, up to the last of them."""
    best, most_shared = None, 0
    for sentence in reversed(voice.told if voice.capacity else []):
        tokens = sentence.split()
        shared = [index for index, token in enumerate(tokens) if token in keywords]
        if len(shared) > most_shared:
            best, most_shared = tokens[: shared[-1] + 1][-most:], len(shared)
    return best
