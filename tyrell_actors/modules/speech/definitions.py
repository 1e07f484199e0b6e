"""Speech's settings, its categories of word, and what a game declares."""

from typing import Annotated, Literal

import attrs

from tyrell_actors.definitions.config import knob
from tyrell_actors.definitions.schema import Accept, Between, Wrong, show
from tyrell_actors.definitions.types import Amount, AtLeastOne, Count, Ids, Minutes, Share

NAME = "speech"
VOCABULARY = "vocabulary"
LONGEST_WORD = 24
LONGEST_TEXT = 280
MOST_WEIGHT = 8.0

Category = Literal[
    "pronouns", "be_verbs", "feel_verbs", "want_verbs", "think_verbs", "modal_verbs", "move_verbs",
    "do_verbs", "social_verbs", "question_words", "food_nouns", "drink_nouns", "thing_nouns",
    "place_nouns", "emotion_good", "emotion_bad", "emotion_okay", "qualifiers", "negation",
    "discourse_markers", "time_words", "connectors", "agreement", "disagreement",
    "hedges", "understood",
]  # fmt: skip
"""The speaker's own name is one more. Only the mouth uses `hedges`, and the ear `understood`."""


def _word(text: str) -> str:
    if not text.strip() or len(text) > LONGEST_WORD or not text.isprintable():
        raise Wrong(f"must be 1 to {LONGEST_WORD} printable characters, got {show(text)}.")
    return " ".join(text.lower().split())


def _short(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise Wrong(f"must be at most {LONGEST_TEXT} characters, got {len(text)}.")
    return text


def _list_or_table(words: object) -> object:
    if isinstance(words, (list, tuple)) and all(isinstance(word, str) for word in words):
        return dict.fromkeys(words, ())
    return words


Word = Annotated[str, _word]
Text = Annotated[str, _short]
Tokens = Annotated[Count, Between(0, 5000)]


@attrs.frozen(kw_only=True)
class VocabularyDef:
    id: Category
    words: Annotated[dict[Word, Ids], Accept(_list_or_table)]
    """A list, or a table that gives each word the cues which call for it."""
    replace: bool = False
    """Whether the built-in words of the category go."""


@attrs.frozen(kw_only=True)
class PersonFields:
    speech: dict[Word, Annotated[float, Between(0, MOST_WEIGHT)]] = attrs.Factory(dict)
    """Opening word weights. Any other word weighs 1."""


@attrs.frozen(kw_only=True)
class SpeechConfig:
    word_learning: Amount = knob()
    """Multiplies every change to a word's weight."""

    active: Share = 0.3
    """The activation above which a category becomes a pool of words."""
    most_words: AtLeastOne = 8
    failures: AtLeastOne = 3
    """How many incoherent picks in a row end an utterance."""
    priming: Amount = 0.6
    """What having lately been said or heard adds to a word's chance, as a share."""
    priming_minutes: Minutes = 30.0
    drift: Share = 0.05
    """The chance of a stray word or memory, before novelty and personality."""

    use: Amount = 0.03
    """What saying a word adds to its weight."""
    hearing: Amount = 0.02
    outcome: Amount = 0.01
    """What each point of chemical reward after speaking adds to the words used."""
    outcome_minutes: Minutes = 10.0
    living: Amount = 0.05
    """What an hour of an action adds to the words that have it as a cue."""
    decay: Share = 0.04
    """The share of its distance from 1 that a weight loses each day."""
    inherited: Count = 60
    """How many of the parents' most marked words a child takes."""
    mutation: Share = 0.1
    """The standard deviation of an inherited weight, as a share of it."""

    model_tokens: tuple[Tokens, Tokens, Tokens, Tokens] = (500, 1500, 3000, 5000)
    """The size of a close friend's language model, at each stage after "stranger"."""
    asides: Share = 0.3
    """The chance that the largest model adds a sentence of its own to a reply."""
    mirror: dict[Word, Word] = attrs.Factory(
        lambda: {
            "i": "you",
            "me": "you",
            "my": "your",
            "mine": "yours",
            "am": "are",
            "im": "you are",
            "ive": "you have",
            "i was": "you were",
            "myself": "yourself",
            "you": "me",
            "your": "my",
            "yours": "mine",
            "youre": "i am",
            "you are": "i am",
            "you were": "i was",
            "^ you": "i",
        }
    )
    """How what they are told turns around when they retell it. "^" is the start of a sentence."""
