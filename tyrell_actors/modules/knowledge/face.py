"""`world.knowledge`: its declarations and inputs."""

from typing import Any

from tyrell_actors.api import merges
from tyrell_actors.api.catalog import read_field
from tyrell_actors.api.commands import Face, command, query
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.schema import Reference, show
from tyrell_actors.definitions.types import Id, Json, Moment, PersonId, PlaceId, Signed, Subject
from tyrell_actors.errors import DefinitionError, Refused, suggest
from tyrell_actors.modules.knowledge import emotions, learning, news, queries, recall
from tyrell_actors.modules.knowledge.definitions import (
    KIND,
    NAME,
    OPENING,
    KindDef,
    KindId,
    OpeningDef,
)
from tyrell_actors.modules.knowledge.items import make_item
from tyrell_actors.modules.knowledge.vocabulary import NAMED, feeling_definitions
from tyrell_regions.time import to_ms


def learn(
    world: RegionWorld,
    id: PersonId,
    kind: KindId,
    subject: Subject | None = None,
    place: PlaceId | None = None,
    data: Json = None,
    time: Moment | None = None,
    lasting: bool = False,
) -> str:
    """Has someone learn of something that happened at `time`, by default now. Returns its id.

    With `lasting` it goes straight to long-term memory.
    """
    person = world.living(id)
    item = make_item(world, kind, subject, place, data, None if time is None else to_ms(time))
    learning.learn(person, item, lasting=lasting)
    return item.id


def announce(
    world: RegionWorld,
    place: PlaceId,
    kind: KindId,
    subject: Subject | None = None,
    data: Json = None,
) -> str:
    """Makes something known to all who are awake in a place or hear it from there."""
    item = make_item(world, kind, subject, place, data)
    news.announce(world, world.rules.atlas.place(place), item)
    return item.id


def tell(world: RegionWorld, id: PersonId, to: PersonId, item: Id) -> None:
    """Has someone tell an item that they hold to another who is with them."""
    teller, listener = world.active(id), world.get(to)
    if listener is None or listener is teller or not teller.is_with(listener):
        raise Refused(f"knowledge.tell: {to!r} is not with {id!r}.")
    found = [held for held in recall.items_of(teller) if held.id == item]
    if not found:
        raise Refused(f"knowledge.tell: {id!r} holds no item {show(item)}.")
    news.tell(teller, listener, found[0])


def forget(world: RegionWorld, id: PersonId, item: Id) -> None:
    """Drops an item from someone's memory, if it is there."""
    learning.forget(world.living(id), item)


def stir(
    world: RegionWorld,
    id: PersonId,
    anger: Signed = 0.0,
    fear: Signed = 0.0,
    worry: Signed = 0.0,
    grief: Signed = 0.0,
    joy: Signed = 0.0,
) -> None:
    """Adds to the emotions that someone is in. Negative amounts calm, or for joy sadden."""
    emotions.stir(world.living(id), emotions.Emotions(anger, fear, worry, grief, joy))


class KnowledgeFace(Face):
    """What people have learnt, how they take it, and how news gets about."""

    namespace = NAME

    learn = command(learn)
    announce = command(announce, by=["place"])
    tell = command(tell)
    forget = command(forget)
    stir = command(stir)

    held = query(queries.held)
    belief = query(queries.belief)
    outlook = query(queries.outlook)
    vocabulary = query(queries.vocabulary)
    holders = query(queries.holders, merge=sum)
    stored = query(queries.stored, merge=sum)
    _problems = query(queries.problems, merge=merges.joined)

    def kind(self, id: str, **fields: Any) -> None:
        """Declares a kind of knowledge, with the fields of `KindDef`.

        The first also declares the named emotions as feelings, except those that the game has.
        """
        catalog, rules, name = self._engine.catalog, self._engine.rules, fields.get("emotion")
        if isinstance(name, str) and name not in NAMED:
            problem = f"{KIND} {show(id)}: emotion cannot be {show(name)}."
            raise DefinitionError(problem + suggest(name, NAMED))
        is_first = not rules.table(KIND)
        catalog.define(KIND, KindDef, {**fields, "id": id})
        if is_first and "reverie" in rules.module_by_name:
            for feeling in feeling_definitions():
                if feeling.id not in rules.table("feeling"):
                    catalog.declare("feeling", feeling.id, feeling)

    def opening(self, a: str, b: str, **fields: Any) -> None:
        """Lets a voice carry between two places, with the fields of `OpeningDef`."""
        label, found = f"{OPENING} {show(a)} to {show(b)}", list[Reference]()
        if read_field(label, "a", Id, a) == b:
            raise DefinitionError(f"{label}: it must join two different places.")
        catalog = self._engine.catalog
        opening, _ = catalog.read(OPENING, label, OpeningDef, {**fields, "a": a, "b": b}, found)
        catalog.declare(OPENING, opening.id, opening, found, label)
