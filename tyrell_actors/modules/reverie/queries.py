"""Reverie's queries."""

from typing import Any

from tyrell_actors.core.language import read_fact
from tyrell_actors.core.person import GONE, Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.references import first_problem
from tyrell_actors.definitions.schema import Reference
from tyrell_actors.definitions.types import Count, Id, PersonId, Subject
from tyrell_actors.modules.reverie import beliefs as believing
from tyrell_actors.modules.reverie import stress as straining
from tyrell_actors.modules.reverie.feelings import NO_MOOD, emotion_of, feelings_of, mood_of
from tyrell_actors.modules.reverie.files import file_on
from tyrell_actors.modules.reverie.memories import held_memories, memories_of
from tyrell_actors.modules.reverie.state import peek
from tyrell_actors.modules.reverie.traces import BeliefTrace, MemoryTrace
from tyrell_actors.modules.reverie.views import Belief, Feeling, Memory, Note, PersonFile, Shift
from tyrell_mailbox.plain import plain
from tyrell_regions.time import to_minutes


def feelings(world: RegionWorld, id: PersonId) -> list[Feeling]:
    """What someone feels, a row for each stack."""
    return [
        Feeling(
            kind.id,
            kind.label,
            weight,
            to_minutes(held.time_ms),
            to_minutes(held.until_ms),
            kind.emotion,
            held.cause,
        )
        for held, kind, weight in feelings_of(world.people[id])
    ]


def mood(world: RegionWorld, id: Subject) -> float:
    """Someone's mood, from 0 to 1. It is 0.5 for an id that is no living person's."""
    person = world.get(id)
    return NO_MOOD if person is None or person.status == GONE else mood_of(person)


def emotion(world: RegionWorld, id: PersonId) -> str:
    """The emotion that someone shows, or "fine"."""
    return emotion_of(world.people[id])


def stress(world: RegionWorld, id: PersonId) -> float:
    """Someone's stress, from 0 to 1."""
    return straining.stress_of(world.people[id])


def stress_parts(world: RegionWorld, id: PersonId) -> tuple[float, float]:
    """Someone's short-term and long-term stress."""
    return straining.stress_parts(world.people[id])


def memory_view(person: Person, memory: MemoryTrace) -> Memory:
    return Memory(
        memory.kind,
        to_minutes(memory.time_ms),
        memory.importance,
        memory.strength(person.world.now_ms),
        memory.recalls,
        memory.about,
        memory.place,
        memory.text,
        memory.core,
        person.id,
        memory.serial,
    )


def memories(world: RegionWorld, id: PersonId) -> list[Memory]:
    """Someone's memories, strongest first. Unlike `recall`, it changes nothing."""
    person = world.people[id]
    return [memory_view(person, memory) for memory in memories_of(person)]


def memory_strength(world: RegionWorld, id: PersonId, serial: Count) -> float:
    """The strength now of the memory with this serial; 0 once it is forgotten."""
    held = held_memories(world.people[id])
    return next((memory.strength(world.now_ms) for memory in held if memory.serial == serial), 0.0)


def shifts(world: RegionWorld, id: PersonId) -> list[Shift]:
    """How core memories have changed someone's traits, oldest first."""
    psyche = peek(world.people[id])
    rows = () if psyche is None else psyche.shifts
    return [Shift(trait, float(by), cause, to_minutes(ms)) for trait, by, cause, ms in rows]


def _belief_view(world: RegionWorld, belief: BeliefTrace) -> Belief:
    return Belief(
        belief.key,
        plain(belief.value),
        belief.source,
        belief.teller,
        to_minutes(belief.time_ms),
        belief.strength(world.now_ms),
        belief.hops,
        belief.silenced,
    )


def belief(world: RegionWorld, id: PersonId, key: Id) -> Any:
    """The value that someone believes, or None."""
    found = believing.belief_of(world.people[id], key)
    return None if found is None else plain(found.value)


def belief_record(world: RegionWorld, id: PersonId, key: Id) -> Belief | None:
    """One of someone's beliefs in full, or None."""
    found = believing.belief_of(world.people[id], key)
    return None if found is None else _belief_view(world, found)


def beliefs(world: RegionWorld, id: PersonId) -> list[Belief]:
    """Someone's beliefs, strongest and then newest first."""
    return [_belief_view(world, found) for found in believing.beliefs_of(world.people[id])]


def thinks(world: RegionWorld, id: PersonId, key: Id) -> Any:
    """What someone takes to be true: their belief, else the fact, else the key read as a term."""
    person = world.people[id]
    is_term = first_problem([Reference("condition", key)], world.rules) is None
    read = believing.thinks if is_term or believing.belief_of(person, key) else read_fact
    found = read(world.ctx(person), key)
    return plain(found) if isinstance(found, (list, dict)) else found


def accurate(world: RegionWorld, id: PersonId, key: Id) -> bool | None:
    """Whether someone believes the fact. None when there is no such fact."""
    fact, found = world.fact(key), believing.belief_of(world.people[id], key)
    if fact is None:
        return None
    return found is not None and believing.same_value(found.value, plain(fact))


def file(world: RegionWorld, id: PersonId, subject: Subject) -> PersonFile | None:
    """Someone's file on another, or None."""
    found = file_on(world.people[id], subject)
    if found is None:
        return None
    notes = [Note(verb, to_minutes(ms), plain(what)) for verb, ms, what in found.notes]
    first, last = to_minutes(found.first_ms), to_minutes(found.last_ms)
    return PersonFile(found.met, first, last, plain(found.tally), notes)


def problems(world: RegionWorld) -> list[str]:
    """The invariants that do not hold among this region's people."""
    found = []
    for person in world.everyone():
        kinds = [kind for _, kind, _ in feelings_of(person)]
        for id, stack in sorted({(kind.id, kind.stack) for kind in kinds}):
            if (held := sum(kind.id == id for kind in kinds)) > stack:
                found.append(f"{person.id} holds {held} stacks of {id}")
        if not 0 <= (level := mood_of(person)) <= 1:
            found.append(f"{person.id} has a mood of {level}")
    return found
