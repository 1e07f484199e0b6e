# Compiled by mypyc.
"""Memories, which fade unless dwelling on one makes it part of who someone is."""

from tyrell_actors.core.maths import clamp
from tyrell_actors.core.person import GONE, Person
from tyrell_actors.modules.reverie.content import Content, content_of, steps_to_floor
from tyrell_actors.modules.reverie.state import peek, psyche_of
from tyrell_actors.modules.reverie.traces import MemoryTrace
from tyrell_regions.time import DAY_MS, NEVER, to_ms


def remember(
    person: Person,
    kind: str,
    importance: float | None = None,
    about: str | None = None,
    place: str | None = None,
    text: str | None = None,
) -> None:
    """Adds a memory. Over the cap the weakest goes, which may be this one."""
    if person.status == GONE:
        return
    content, psyche, now = content_of(person), psyche_of(person), person.world.now_ms
    if importance is None:
        declared = person.world.rules.table("memory kind").get(kind)
        importance = (declared and declared.importance) or content.config.memory_importance
    psyche.remembered += 1
    memory = MemoryTrace(psyche.remembered, kind, now, float(importance))
    memory.about, memory.place, memory.text = about, place, text
    _set_pace(person, memory, content)
    psyche.memories = [*held_memories(person), memory]
    fading = [(held.strength(now), held.serial) for held in psyche.memories if not held.core]
    extra = len(fading) - content.config.memory_cap
    if extra > 0:
        dropped = [serial for _, serial in sorted(fading)[:extra]]
        psyche.memories = [held for held in psyche.memories if held.serial not in dropped]


def _set_pace(person: Person, memory: MemoryTrace, content: Content) -> None:
    now, pace = person.world.now_ms, content.pace_for(person, content.memory_pace)
    if pace != memory.pace:
        memory.level, memory.since_ms, memory.pace = memory.strength(now), now, pace
    hours = steps_to_floor(memory.level, content.memory_floor, pace)
    too_weak = max(now, memory.since_ms + to_ms(hours * 60.0))
    memory.until_ms = min((too_weak // DAY_MS + 1) * DAY_MS, NEVER)


def repace_memories(person: Person) -> None:
    """Takes on the settings now in force, from the present strengths."""
    for memory in held_memories(person):
        if not memory.core:
            _set_pace(person, memory, content_of(person))


def held_memories(person: Person) -> list[MemoryTrace]:
    """Oldest first."""
    psyche, now = peek(person), person.world.now_ms
    return [] if psyche is None else [held for held in psyche.memories if held.until_ms > now]


def memories_of(person: Person) -> list[MemoryTrace]:
    """Strongest first, and of equals the newest."""
    now = person.world.now_ms
    ranked = [(-held.strength(now), -held.serial, held) for held in held_memories(person)]
    return [entry[2] for entry in sorted(ranked)]


def recall(
    person: Person, about: str | None, kind: str | None, place: str | None, count: int
) -> list[MemoryTrace]:
    """Brings the strongest matches to mind. None matches anything."""
    config = content_of(person).config
    matches = [
        memory
        for memory in memories_of(person)
        if about in (None, memory.about)
        and kind in (None, memory.kind)
        and place in (None, memory.place)
    ][:count]
    for memory in matches:
        memory.recalls += 1
        if (
            not memory.core
            and memory.importance >= config.core_importance
            and memory.recalls >= config.core_recalls
            and len([held for held in held_memories(person) if held.core]) < config.core_cap
            and person.stream.chance(config.core_chance)
        ):
            _make_core(person, memory)
    return matches


def _make_core(person: Person, memory: MemoryTrace) -> None:
    world = person.world
    memory.core, memory.level, memory.pace, memory.until_ms = True, memory.importance, 0.0, NEVER
    declared = world.rules.table("memory kind").get(memory.kind)
    shifts: dict[str, float] = {} if declared is None else declared.shifts
    made: dict[str, float] = {}
    for trait, by in shifts.items():
        before = float(person.trait(trait))
        after = person.traits[trait] = clamp(before + by)
        made[trait] = by if after == before + by else after - before
        psyche_of(person).shifts.append([trait, made[trait], memory.kind, world.now_ms])
    world.refresh_rates(person)
    world.log("changed", person.id, {"memory": memory.kind, "about": memory.about, "shifts": made})
    world.emit("changed", id=person.id, memory=memory.kind, shifts=made)
