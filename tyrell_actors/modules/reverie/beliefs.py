# Compiled by mypyc.
"""What people take to be true, where they got it and how firmly they hold it."""

from typing import Any

from mypy_extensions import i64

from tyrell_actors.core.context import Ctx
from tyrell_actors.core.language import read_fact
from tyrell_actors.core.person import GONE, Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.syntax import Malformed
from tyrell_actors.modules.reverie.belief_index import index_if_any, index_of
from tyrell_actors.modules.reverie.content import Content, content_of, steps_to_floor
from tyrell_actors.modules.reverie.state import BeliefTrace, Psyche, peek, psyche_of
from tyrell_mailbox.plain import encode, plain
from tyrell_regions.time import DAY_MS, NEVER


def belief_of(person: Person, key: str) -> BeliefTrace | None:
    """The live record. `strength(world.now_ms)` is how firmly it is held."""
    psyche = peek(person)
    belief = None if psyche is None else psyche.beliefs.get(key)
    return belief if belief is not None and belief.until_ms > person.world.now_ms else None


def may_deny_anything(person: Person) -> bool:
    """False if they surely believe nothing to be false, which is quicker to tell than which."""
    psyche = peek(person)
    return psyche is not None and (psyche.index is None or psyche.index.denials > 0)


def held_beliefs(person: Person) -> list[BeliefTrace]:
    """In no meaningful order, but one that saves and loads."""
    psyche, now = peek(person), person.world.now_ms
    return [] if psyche is None else [b for b in psyche.beliefs.values() if b.until_ms > now]


def beliefs_of(person: Person) -> list[BeliefTrace]:
    """Strongest first, then newest, then by key."""
    now = person.world.now_ms
    ranked = [(-b.strength(now), -b.time_ms, b.key, b) for b in held_beliefs(person)]
    return [entry[3] for entry in sorted(ranked)]


def same_value(a: object, b: object) -> bool:
    """For plain data. True is not 1."""
    return a is b or encode(a) == encode(b)


def believe(
    person: Person,
    key: str,
    value: Any,
    source: str = "knew",
    teller: str | None = None,
    strength: float = 1.0,
    hops: i64 = 0,
    *,
    given: bool = False,
) -> bool:
    """Offers a belief, and says whether they took it. The cap spares one `given` by the game."""
    if person.status == GONE:
        return False
    content, psyche, now = content_of(person), psyche_of(person), person.world.now_ms
    value = value if isinstance(value, bool) else plain(value)
    strength, belief = float(strength), belief_of(person, key)
    held = 0.0 if belief is None else belief.strength(now)
    is_same = belief is not None and same_value(belief.value, value)
    if (
        belief is not None
        and not is_same
        and source == "told"
        and _withstands(belief, held, strength)
    ):
        return False
    index = index_if_any(psyche, now)
    if belief is not None and index is not None:
        index.remove(index.slot_of(belief))
    if belief is not None and is_same:
        belief.level, belief.time_ms, belief.since_ms = max(held, strength), now, now
        if source == "saw":
            belief.source, belief.teller, belief.hops = source, teller, hops
    else:
        belief = psyche.beliefs[key] = BeliefTrace(key, value, source, now, strength)
        belief.teller, belief.hops = teller, hops
        belief.spared = _is_about_outsider(person.world, content.doers_in(key))
    belief.spared = belief.spared or given
    _set_pace(person, belief, content)
    if index is not None:
        index.add(belief, now)
    if len(psyche.beliefs) > content.belief_cap:
        _trim(psyche, content.belief_cap, now)
        return belief_of(person, key) is not None
    return belief.until_ms > now


def _withstands(belief: BeliefTrace, held: float, hearsay: float) -> bool:
    return held >= hearsay if belief.source == "saw" else held > hearsay


def _is_about_outsider(world: RegionWorld, doers: list[str]) -> bool:
    """Whether it is about the deed of an id that is no person's, such as a player's."""
    for id in doers:
        if world.has_card(id):
            return False
    return len(doers) > 0


def _set_pace(person: Person, belief: BeliefTrace, content: Content) -> None:
    now = person.world.now_ms
    pace = content.saw_pace if belief.source == "saw" else content.belief_pace
    pace = content.pace_for(person, pace)
    if pace != belief.pace:
        belief.level, belief.since_ms, belief.pace = belief.strength(now), now, pace
    days = steps_to_floor(belief.level, content.belief_floor, pace)
    if belief.level < content.belief_floor:
        belief.until_ms = now
    elif days > 1e7:
        belief.until_ms = NEVER
    else:
        belief.until_ms = (belief.since_ms // DAY_MS + i64(days) + 1) * DAY_MS


def _trim(psyche: Psyche, cap: i64, now: i64) -> None:
    index = index_of(psyche, now)
    if len(psyche.beliefs) > len(index.beliefs):
        for key in index.lapsed:
            if psyche.beliefs[key].until_ms <= now:  # Or else they have come to believe it again.
                del psyche.beliefs[key]
    index.lapsed.clear()
    while len(index.beliefs) - index.spared > cap:
        del psyche.beliefs[index.remove(index.weakest(now)).key]


def repace_beliefs(person: Person) -> None:
    """Takes on the settings now in force, from the present strengths."""
    for belief in held_beliefs(person):
        _set_pace(person, belief, content_of(person))
        psyche_of(person).index = None


def forget(person: Person, key: str) -> None:
    psyche = peek(person)
    if psyche is not None:
        psyche.beliefs.pop(key, None)
        psyche.index = None


def silence(person: Person, key: str, on: bool = True) -> None:
    belief = belief_of(person, key)
    if belief is not None:
        belief.silenced = on
        psyche_of(person).index = None


def thinks(ctx: Ctx, key: str) -> object:
    """Their belief; else the fact; else the key read as a term."""
    belief = None if ctx.person is None else belief_of(ctx.person, key)
    if belief is not None:
        return belief.value
    fact = ctx.world.fact(key)
    if fact is not None:
        return fact
    try:
        reading = ctx.world.rules.language.reading(key)
    except Malformed:
        return read_fact(ctx, key)
    return reading.value(ctx)
