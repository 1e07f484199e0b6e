"""Thinking things over: how personality shapes lasting priorities, and the traits that grow."""

from tyrell_actors.core.maths import clamp
from tyrell_actors.core.person import Person
from tyrell_actors.modules.knowledge.content import Content, content_of
from tyrell_actors.modules.knowledge.emotions import CHANNELS, personality_of, strongest
from tyrell_actors.modules.knowledge.items import library_of
from tyrell_actors.modules.knowledge.reactions import (
    appraisal,
    as_priority,
    averaged,
    forgetfulness,
    from_steps,
    leanings,
)
from tyrell_actors.modules.knowledge.state import TOP_PRIORITY, Head, mark_of, peek
from tyrell_regions.time import to_ms


def mull(person: Person) -> None:
    """Before a decision, if it is due: thinks over the next few items of long-term memory."""
    head, now = peek(person), person.world.now_ms
    if head is None or not 0 < head.mull_ms <= now:
        return
    content = content_of(person)
    period = to_ms(content.config.mull_minutes)
    head.mull_ms = now + period - (now - head.mull_ms) % period
    for _ in range(min(content.config.mull_items, head.lasting)):
        _think_over(person, head, head.turn if head.turn < head.lasting else 0, content)


def _think_over(person: Person, head: Head, at: int, content: Content) -> None:
    config, library, last = content.config, library_of(person.world), head.reaction(at)
    item = library.items[ord(head.shelves[at])]
    reaction = averaged(appraisal(person, item, content), last, head.former_reaction(at))
    channel, strength = strongest(from_steps(reaction))
    leans = leanings(person, personality_of(person))
    dwelt = strength * (*leans, -leans.joy)[CHANNELS.index(channel)]
    change = config.dwelling * dwelt - config.fading * forgetfulness(person, content)
    priority = as_priority(head.priority(at) / TOP_PRIORITY + change)
    head.turn = at + 1
    if priority == 0:
        library.give_back(head.take_out(at))
    else:
        head.rewrite(at, mark_of(priority, reaction, last))
    for emotion, trait in config.grows.items():
        if emotion == channel and dwelt > 0.0:
            level = person.trait(trait)
            person.traits[trait] = level + clamp(1.0 - level) * config.growth * dwelt
