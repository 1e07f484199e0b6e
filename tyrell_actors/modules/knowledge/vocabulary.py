"""The named emotions, their opposites and their colours, and which of them a reaction is."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tyrell_actors.modules.knowledge.emotions import Emotions, strongest
from tyrell_actors.modules.reverie.definitions import FeelingDef
from tyrell_actors.modules.reverie.feelings import feel, shake_off

if TYPE_CHECKING:
    from tyrell_actors.core.person import Person
    from tyrell_actors.modules.knowledge.content import Content
    from tyrell_actors.modules.knowledge.items import Item

COLOURS: Final = {
    "anger": "red",
    "fear": "pale",
    "worry": "yellow",
    "grief": "black",
    "joy": "green",
    "sadness": "blue",
}

NAMED: Final = {
    # Name: the emotion whose colour it shows, and how someone who feels it looks.
    "courage": ("joy", "bold"),
    "empathy": ("joy", "understanding"),
    "faith": ("joy", "trusting"),
    "freedom": ("joy", "carefree"),
    "gratitude": ("joy", "grateful"),
    "hope": ("joy", "hopeful"),
    "joy": ("joy", "happy"),
    "love": ("joy", "loving"),
    "pity": ("sadness", "compassionate"),
    "respect": ("joy", "respectful"),
    "pride": ("joy", "proud"),
    "anger": ("anger", "angry"),
    "apathy": ("sadness", "cold"),
    "conceit": ("joy", "smug"),
    "despair": ("grief", "sad"),
    "doubt": ("worry", "tense"),
    "envy": ("anger", "jealous"),
    "fear": ("fear", "scared"),
    "greed": ("worry", "greedy"),
    "guilt": ("grief", "guilty"),
    "hate": ("anger", "hostile"),
    "arrogance": ("anger", "haughty"),
}
POSITIVE: Final = tuple(NAMED)[:11]

_PAIRS: Final = {
    "anger": "joy",
    "apathy": "empathy",
    "despair": "hope",
    "fear": "freedom",
    "greed": "gratitude",
    "hate": "love",
    "doubt": "faith",
    "envy": "pity",
}
OPPOSITES: Final = _PAIRS | {good: bad for bad, good in _PAIRS.items()}

_BY_CHANNEL: Final = {
    # For a thinker and for a feeler.
    "anger": ("anger", "hate"),
    "fear": ("fear", "fear"),
    "worry": ("doubt", "doubt"),
    "grief": ("despair", "despair"),
    "joy": ("joy", "gratitude"),
    "sadness": ("apathy", "pity"),
}


def feeling_definitions() -> list[FeelingDef]:
    return [
        FeelingDef(
            id=name,
            weight=0.08 if name in POSITIVE else -0.08,
            minutes=360.0,
            stack=3,
            emotion=look,
            label=name.capitalize(),
            tell=(f"felt {name}",),
        )
        for name, (_, look) in NAMED.items()
    ]


def name_for(person: Person, channel: str) -> str:
    """The named emotion that one of the six shows as in this person."""
    return _BY_CHANNEL[channel][person.trait("feeling") > 0.5]


def feel_reaction(person: Person, item: Item, reaction: Emotions, content: Content) -> None:
    channel, strength = strongest(reaction)
    if content.has_feelings and strength >= content.config.felt_at:
        feel_named(person, content.kind(item.kind).emotion or name_for(person, channel), item.kind)


def feel_named(person: Person, name: str, cause: str | None = None) -> None:
    """Gives the Reverie feeling of that name, and ends its opposite."""
    if name in OPPOSITES:
        shake_off(person, OPPOSITES[name])
    feel(person, name, cause)
