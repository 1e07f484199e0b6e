"""What someone holds. Nothing here changes anything."""

from __future__ import annotations

from typing import NamedTuple

from tyrell_actors.core.person import Person
from tyrell_actors.modules.knowledge.content import content_of
from tyrell_actors.modules.knowledge.emotions import Emotions
from tyrell_actors.modules.knowledge.items import Item, library_of
from tyrell_actors.modules.knowledge.learning import position_of
from tyrell_actors.modules.knowledge.reactions import Attention, from_steps
from tyrell_actors.modules.knowledge.state import TOP_PRIORITY, peek


class Holding(NamedTuple):
    """One person's hold on an item. Priorities run from 0 to 1."""

    item: Item
    reaction: int
    """In 16 bits; `emotions` spells it out."""
    priority: float
    momentary: float
    due_ms: int | None
    """When it leaves short-term memory; None in long-term memory."""

    @property
    def emotions(self) -> Emotions:
        return from_steps(self.reaction)


def holds(person: Person, item: Item) -> bool:
    head = peek(person)
    return head is not None and position_of(head, library_of(person.world), item.id) >= 0


def items_of(
    person: Person, kind: str | None = None, subject: str | None = None, place: str | None = None
) -> list[Item]:
    """The items that match, the longest held first. None matches anything."""
    head = peek(person)
    if head is None:
        return []
    items = library_of(person.world).items
    found: list[Item] = [items[ord(code)] for code in head.shelves]
    if kind is not None:
        found = [item for item in found if item.kind == kind]
    if subject is not None:
        found = [item for item in found if item.subject == subject]
    return found if place is None else [item for item in found if item.place == place]


def newest(
    person: Person, kind: str | None = None, subject: str | None = None, place: str | None = None
) -> Item | None:
    """The matching item that happened last: what they believe about it."""
    return max(reversed(items_of(person, kind, subject, place)), key=_when, default=None)


def _when(item: Item) -> int:
    return item.time_ms


def holdings_of(
    person: Person, kind: str | None = None, subject: str | None = None, place: str | None = None
) -> list[Holding]:
    """Like `items_of`, with their reactions and priorities."""
    head = peek(person)
    if head is None:
        return []
    attention, library = Attention(person, content_of(person)), library_of(person.world)
    found = []
    for item in items_of(person, kind, subject, place):
        at = position_of(head, library, item.id)
        priority, reaction = head.priority(at), head.reaction(at)
        momentary = attention.priority(priority, reaction)
        due = None if at < head.lasting else head.due[at - head.lasting]
        found.append(Holding(item, reaction, priority / TOP_PRIORITY, momentary, due))
    return found


def uppermost(person: Person) -> Holding | None:
    """What is most on their mind; of equals, the latest learnt. None when they are exhausted."""
    best = max(reversed(holdings_of(person)), key=_momentary, default=None)
    return best if best is not None and best.momentary > 0.0 else None


def _momentary(holding: Holding) -> float:
    return holding.momentary
