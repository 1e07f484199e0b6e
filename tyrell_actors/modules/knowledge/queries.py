"""Knowledge's queries."""

from collections import Counter

from tyrell_actors.core.person import Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.types import Id, Json, PersonId, PlaceId, Subject
from tyrell_actors.modules.knowledge import recall
from tyrell_actors.modules.knowledge.content import content_of
from tyrell_actors.modules.knowledge.definitions import KindId
from tyrell_actors.modules.knowledge.emotions import (
    Emotions,
    emotions_of,
    personality_of,
    strongest,
    tiredness_of,
)
from tyrell_actors.modules.knowledge.items import library_of
from tyrell_actors.modules.knowledge.learning import capacity_of
from tyrell_actors.modules.knowledge.reactions import steps_of
from tyrell_actors.modules.knowledge.state import MARK, Head, peek
from tyrell_actors.modules.knowledge.views import Held, NamedEmotion, Outlook, Reaction
from tyrell_actors.modules.knowledge.vocabulary import COLOURS, NAMED, OPPOSITES, POSITIVE, name_for
from tyrell_mailbox.plain import plain
from tyrell_regions.time import to_minutes

_LETTERS = ("IE", "SN", "TF", "JP")


def _shown(
    person: Person, emotions: Emotions, named: str | None = None
) -> tuple[str | None, str | None]:
    """The name and the colour of the strongest emotion, if it is strong enough."""
    channel, strength = strongest(emotions)
    if strength < content_of(person).config.felt_at or strength == 0.0:
        return None, None
    colour = COLOURS[channel if named is None else NAMED[named][0]]
    return named or name_for(person, channel), colour


def view_of(person: Person, holding: recall.Holding) -> Held:
    item, due = holding.item, holding.due_ms
    return Held(
        *(item.id, item.kind, item.subject, item.place, item.time, plain(item.data)),
        None if due is None else to_minutes(due),
        holding.priority,
        holding.momentary,
        Reaction(*steps_of(holding.reaction)),
        *_shown(person, holding.emotions, content_of(person).kind(item.kind).emotion),
    )


def held(
    world: RegionWorld,
    id: PersonId,
    kind: KindId | None = None,
    subject: Subject | None = None,
    place: PlaceId | None = None,
) -> list[Held]:
    """The matching items that someone holds, by momentary priority, then the latest learnt."""
    person = world.people[id]
    holdings = reversed(recall.holdings_of(person, kind, subject, place))
    return [view_of(person, h) for h in sorted(holdings, key=lambda h: -h.momentary)]


def belief(
    world: RegionWorld,
    id: PersonId,
    kind: KindId,
    subject: Subject | None = None,
    place: PlaceId | None = None,
) -> Json:
    """The data of the newest matching item that someone holds: True if it has none, else None."""
    return belief_in(world.people[id], kind, subject, place)


def belief_in(person: Person, kind: str, subject: str | None, place: str | None = None) -> Json:
    item = recall.newest(person, kind, subject, place)
    return None if item is None else True if item.data is None else plain(item.data)


def outlook(world: RegionWorld, id: PersonId) -> Outlook:
    """Someone's emotions, personality and tiredness, and how full their memory is."""
    person = world.people[id]
    emotions, axes, head = emotions_of(person), personality_of(person), peek(person) or Head()
    return Outlook(
        emotions._asdict(),
        *_shown(person, emotions),
        axes._asdict(),
        "".join(pair[level > 0.5] for pair, level in zip(_LETTERS, axes, strict=True)),
        tiredness_of(person),
        len(head.due),
        head.lasting,
        capacity_of(person),
    )


def vocabulary(world: RegionWorld) -> list[NamedEmotion]:
    """The named emotions, the positive ones first."""
    return [
        NamedEmotion(name, name in POSITIVE, OPPOSITES.get(name), COLOURS[channel])
        for name, (channel, _) in NAMED.items()
    ]


def holders(world: RegionWorld, item: Id) -> int:
    """How many people hold an item, leaving out any who are being handed between regions."""
    library = library_of(world)
    return library.held[library.shelves[item]] if item in library.shelves else 0


def stored(world: RegionWorld) -> int:
    """How many items are stored, counting one copy for each region in which it is held."""
    return len(library_of(world).shelves)


def problems(world: RegionWorld) -> list[str]:
    """The invariants that do not hold."""
    found, counted = [], Counter[str]()
    for person in world.everyone():
        head = peek(person) or Head()
        counted.update(head.shelves)
        if len(set(head.shelves)) * MARK != len(head.marks) or head.lasting < 0:
            found.append(f"{person.id}'s items and reactions do not match")
    for shelf, count in enumerate(library_of(world).held):
        if count != (true := counted[chr(shelf)]):
            found.append(f"an item in {world.id} counts {count} holders but has {true}")
    return found
