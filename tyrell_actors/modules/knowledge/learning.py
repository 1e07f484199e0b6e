"""Taking an item in, keeping it or letting it go, and carrying it between regions."""

from __future__ import annotations

from typing import Final

from tyrell_actors.core.maths import clamp
from tyrell_actors.core.person import GONE, Person
from tyrell_actors.modules.knowledge.content import Content, content_of
from tyrell_actors.modules.knowledge.definitions import NAME
from tyrell_actors.modules.knowledge.emotions import stir
from tyrell_actors.modules.knowledge.items import Item, Library, library_of
from tyrell_actors.modules.knowledge.reactions import (
    appraisal,
    as_priority,
    averaged,
    first_priority,
    forgetfulness,
    from_steps,
)
from tyrell_actors.modules.knowledge.state import TOP_PRIORITY, Head, head_of, mark_of, peek
from tyrell_actors.modules.knowledge.vocabulary import feel_reaction
from tyrell_regions.time import to_minutes, to_ms

_SLOWEST: Final = 1e-3
"""Keeps the time in short-term memory finite for someone who never forgets."""


def learn(
    person: Person,
    item: Item,
    teller: str | None = None,
    source: str = "saw",
    *,
    lasting: bool = False,
) -> bool:
    """Gives someone an item, and says whether it was news. `source` is a word for the log.

    With `lasting` it goes straight to long-term memory. One that they hold is rehearsed.
    """
    if person.status == GONE:
        return False
    world, content, head = person.world, content_of(person), head_of(person)
    library = library_of(world)
    at = position_of(head, library, item.id)
    if at >= 0:
        _rehearse(person, head, at, item, content, lasting=lasting)
        return False
    if content.kind(item.kind).supersedes and (at := rival_of(head, library, item)) >= 0:
        if library.items[ord(head.shelves[at])].time_ms > item.time_ms:
            return False
        library.give_back(head.take_out(at))
    reaction = appraisal(person, item, content)
    mark = mark_of(first_priority(person, item, reaction, content), reaction, reaction)
    _file(person, head, library.borrow(item), mark, content, lasting=lasting)
    told = {"kind": item.kind, "place": item.place, "source": source, "subject": item.subject}
    told["teller"] = teller
    world.book.add("learnt", person.id, told, None, None, None)
    if world.wants("learnt"):
        world.emit("learnt", id=person.id, item=item.id, data=item.data, **told)
    emotions = from_steps(reaction)
    stir(person, emotions, content.config.stirring)
    feel_reaction(person, item, emotions, content)
    for hook in content.learnt:
        hook(person, item, teller)
    return True


def forget(person: Person, id: str) -> None:
    """Drops an item, if they hold it."""
    head, library = peek(person), library_of(person.world)
    if head is not None and (at := position_of(head, library, id)) >= 0:
        library.give_back(head.take_out(at))


def position_of(head: Head, library: Library, id: str) -> int:
    """-1 if it is not held."""
    shelf = library.shelves.get(id)
    return -1 if shelf is None else head.shelves.find(chr(shelf))


def rival_of(head: Head, library: Library, item: Item) -> int:
    """The position of an item with the same kind, subject and place, or -1."""
    items = library.items
    for at, code in enumerate(head.shelves):
        other: Item = items[ord(code)]
        if other.subject == item.subject and other.kind == item.kind and other.place == item.place:
            return at
    return -1


def capacity_of(person: Person) -> int:
    """How many items their long-term memory holds."""
    return int(clamp(person.trait("knowledge")) * content_of(person).config.capacity + 0.5)


def _rehearse(
    person: Person, head: Head, at: int, item: Item, content: Content, *, lasting: bool
) -> None:
    priority = min(TOP_PRIORITY, head.priority(at) + as_priority(content.config.rehearsal))
    last = head.reaction(at)
    reaction = averaged(appraisal(person, item, content), last, head.former_reaction(at))
    mark, lasting = mark_of(priority, reaction, last), lasting or at < head.lasting
    _file(person, head, head.take_out(at), mark, content, lasting=lasting)


def _file(
    person: Person, head: Head, shelf: int, mark: bytes, content: Content, *, lasting: bool
) -> None:
    """Makes an item the newest of one memory or the other."""
    if lasting:
        head.insert(head.lasting, shelf, mark)
        _make_room(person, head, content)
        return
    minutes = content.config.short_minutes / max(forgetfulness(person, content), _SLOWEST)
    due = person.world.now_ms + to_ms(min(minutes, 1e9))
    head.insert(len(head.shelves), shelf, mark)
    head.due = (*head.due, max((due, *head.due[-1:])))
    while len(head.due) > content.config.short_cap:
        _settle_oldest(person, head, content)
    if not head.settling:
        _plan_settling(person, head)


def _plan_settling(person: Person, head: Head) -> None:
    world, head.settling = person.world, len(head.due) > 0
    if head.settling:
        world.after(to_minutes(head.due[0] - world.now_ms), NAME, person.id, person)


def settle(person: Person) -> None:
    """Moves what has run its time in short-term memory to long-term memory, or drops it."""
    head, content = head_of(person), content_of(person)
    while head.due and head.due[0] <= person.world.now_ms:
        _settle_oldest(person, head, content)
    _plan_settling(person, head)


def _settle_oldest(person: Person, head: Head, content: Content) -> None:
    if head.priority(head.lasting) < as_priority(content.config.keep):
        library_of(person.world).give_back(head.take_out(head.lasting))
    else:
        head.due = head.due[1:]
        _make_room(person, head, content)


def _make_room(person: Person, head: Head, content: Content) -> None:
    capacity = capacity_of(person)
    while head.lasting > capacity:
        library_of(person.world).give_back(head.take_out(0))
    if head.mull_ms == 0:
        head.mull_ms = person.world.now_ms + to_ms(content.config.mull_minutes)


def pack_up(person: Person) -> None:
    """Takes their items out of the region's library, for a hand-over or for good."""
    head = peek(person)
    if head is not None:
        library, shelves = library_of(person.world), [ord(code) for code in head.shelves]
        head.carried, head.shelves = tuple([library.items[shelf] for shelf in shelves]), ""
        for shelf in shelves:
            library.give_back(shelf)


def move_in(person: Person) -> None:
    head = peek(person)
    if head is not None:
        library = library_of(person.world)
        head.shelves = "".join([chr(library.borrow(item)) for item in head.carried])
        head.carried = ()
