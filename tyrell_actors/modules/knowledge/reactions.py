"""How someone takes an item, and how much it matters to them."""

from __future__ import annotations

from typing import Final

from tyrell_actors.core.maths import clamp
from tyrell_actors.core.person import Person
from tyrell_actors.modules.knowledge.content import Content
from tyrell_actors.modules.knowledge.definitions import NAME
from tyrell_actors.modules.knowledge.emotions import (
    Emotions,
    Personality,
    alertness_of,
    emotions_of,
    personality_of,
    strongest,
)
from tyrell_actors.modules.knowledge.items import Item
from tyrell_actors.modules.knowledge.state import TOP_PRIORITY

_TOP_STEP: Final = 7
_FIELDS: Final = ((13, 7), (10, 7), (7, 7), (4, 7), (0, 15))
"""The shift and mask of each emotion in a reaction's 16 bits."""


def in_steps(emotions: Emotions) -> int:
    """A reaction: 8 steps for each of four emotions, and 16 from sadness to joy."""
    word = 0
    for level in emotions[:4]:
        word = word << 3 | int(clamp(level) * _TOP_STEP + 0.5)
    return word << 4 | min(15, int((clamp(emotions.joy, -1.0) + 1.0) * 8.0))


def steps_of(reaction: int) -> list[int]:
    """Four steps from 0 to 7, then one from -8 to -1 or from 1 to 8."""
    *steps, joy = [reaction >> shift & mask for shift, mask in _FIELDS]
    return [*steps, joy - 7 if joy >= 8 else joy - 8]


def from_steps(reaction: int) -> Emotions:
    return Emotions(
        (reaction >> 13) / _TOP_STEP,
        (reaction >> 10 & 7) / _TOP_STEP,
        (reaction >> 7 & 7) / _TOP_STEP,
        (reaction >> 4 & 7) / _TOP_STEP,
        ((reaction & 15) - 7.5) / 7.5,
    )


def averaged(new: int, last: int, former: int) -> int:
    """The mean of three reactions, rounded toward the new one so that it can be reached."""
    word = 0
    for shift, mask in _FIELDS:
        step = new >> shift & mask
        whole = step + (last >> shift & mask) + (former >> shift & mask)
        word |= ((whole + 2) // 3 if step * 3 > whole else whole // 3) << shift
    return word


def leanings(person: Person, axes: Personality) -> Emotions:
    """How far they lean toward each emotion, from -1 to 1."""
    bold = clamp(person.trait("courage"))
    return Emotions(
        anger=axes.extraversion - axes.perceiving,
        fear=1.0 - 2.0 * bold,
        worry=axes.intuition - axes.perceiving,
        grief=axes.feeling - axes.extraversion,
        joy=axes.perceiving + axes.feeling - 1.0,
    )


def forgetfulness(person: Person, content: Content) -> float:
    """1 for an average person, and more for a perceiver."""
    config = content.config
    lazy = 1.0 + config.personality * (2.0 * clamp(person.trait("perceiving")) - 1.0)
    return min(config.forgetting * person.knob(NAME, "forgetting"), 1e100) * lazy


def appraisal(person: Person, item: Item, content: Content) -> int:
    """Their reaction to an item now, before it is averaged with earlier ones."""
    config, kind = content.config, content.kind(item.kind)
    usual = Emotions(kind.anger, kind.fear, kind.worry, kind.grief, kind.joy)
    for hook in content.appraise:
        usual = hook(person, item, usual) or usual
    axes, now = personality_of(person), emotions_of(person)
    scale = min(config.reactions * person.knob(NAME, "reactions"), 1e100)
    scale *= 1.0 + config.personality * (axes.feeling - 0.5)
    levels = [
        scale * (level * (1.0 + config.personality * lean) + config.colouring * abs(level) * felt)
        for level, lean, felt in zip(usual, leanings(person, axes), now, strict=True)
    ]
    return in_steps(Emotions(*levels))


def first_priority(person: Person, item: Item, reaction: int, content: Content) -> int:
    """The item's importance, raised by the reaction to it, and lowered in a perceiver."""
    importance = content.kind(item.kind).importance
    keen = 1.0 + content.config.personality * (0.5 - clamp(person.trait("perceiving")))
    raised = importance * (1.0 + (1.0 - importance) * strongest(from_steps(reaction))[1])
    return as_priority(raised * keen)


def as_priority(share: float) -> int:
    return int(clamp(share) * TOP_PRIORITY + 0.5)


class Attention:
    """What matters to someone at this moment."""

    def __init__(self, person: Person, content: Content) -> None:
        config = content.config
        self.alertness = alertness_of(person)
        self._now = emotions_of(person)
        feeler = 2.0 * clamp(person.trait("feeling")) - 1.0
        self._pull = clamp(config.emotion_pull * (1.0 + config.personality * feeler))

    def priority(self, lasting: int, reaction: int) -> float:
        """From 0 to 1: the lasting priority, mixed with how far the reaction echoes their own."""
        echo = 0.0
        for level, felt in zip(from_steps(reaction), self._now, strict=True):
            echo = max(echo, level * felt)
        return self.alertness * ((1.0 - self._pull) * lasting / TOP_PRIORITY + self._pull * echo)
