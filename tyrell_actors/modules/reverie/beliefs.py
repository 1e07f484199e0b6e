# Compiled by mypyc.
"""What people take to be true, where they got it and how firmly they hold it."""

from typing import Any

from mypy_extensions import i64

from tyrell_actors.core.context import Ctx
from tyrell_actors.core.language import read_fact
from tyrell_actors.core.person import GONE, Person
from tyrell_actors.core.syntax import Malformed
from tyrell_actors.modules.reverie.belief_store import BeliefStore
from tyrell_actors.modules.reverie.content import Content, content_for, content_of, steps_to_floor
from tyrell_actors.modules.reverie.state import peek, psyche_of
from tyrell_actors.modules.reverie.traces import BeliefTrace
from tyrell_mailbox.plain import encode, plain
from tyrell_regions.time import DAY_MS, NEVER


def store_of(person: Person) -> BeliefStore | None:
    psyche = peek(person)
    return None if psyche is None else psyche.beliefs


def belief_of(person: Person, key: str) -> BeliefTrace | None:
    """The live record. `strength(world.now_ms)` is how firmly it is held."""
    store = store_of(person)
    belief = None if store is None else store.find(key)
    return belief if belief is not None and belief.until_ms > person.world.now_ms else None


def may_deny_anything(person: Person) -> bool:
    """False if they surely believe nothing to be false, which is quicker to tell than which."""
    store = store_of(person)
    return store is not None and store.denials > 0


def held_beliefs(person: Person) -> list[BeliefTrace]:
    """In no meaningful order, but one that saves and loads."""
    store, now = store_of(person), person.world.now_ms
    return [] if store is None else [b for b in store.in_order() if b.until_ms > now]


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
    value, strength = value if isinstance(value, bool) else plain(value), float(strength)
    psyche, now = psyche_of(person), person.world.now_ms
    content, store = content_for(person, psyche), psyche.beliefs
    if store is None:
        store = psyche.beliefs = BeliefStore()
    former = store.take(key)
    belief = former if former is not None and former.until_ms > now else None
    if belief is not None and same_value(belief.value, value):
        belief.level = max(belief.strength(now), strength)
        belief.time_ms = belief.since_ms = now
        if source == "saw":
            belief.source, belief.teller, belief.hops = source, teller, hops
    elif belief is not None and source == "told" and _withstands(belief, now, strength):
        store.add(belief, former)
        return False
    else:
        belief = BeliefTrace(key, value, source, now, strength)
        belief.teller, belief.hops = teller, hops
        belief.spared = content.is_about_outsider(person.world, key)
    belief.spared = belief.spared or given
    _set_pace(person, belief, content)
    store.add(belief, former)
    if store.size() <= content.belief_cap:
        return belief.until_ms > now
    store.trim(content.belief_cap, now)
    _drop_if_empty(person, store)
    return store.find(key) is not None


def _withstands(belief: BeliefTrace, now_ms: i64, hearsay: float) -> bool:
    held = belief.strength(now_ms)
    return held >= hearsay if belief.source == "saw" else held > hearsay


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


def repace_beliefs(person: Person) -> None:
    """Takes on the settings now in force, from the present strengths."""
    for belief in held_beliefs(person):
        _set_pace(person, belief, content_of(person))
        _refile(person, belief)


def forget(person: Person, key: str) -> None:
    store = store_of(person)
    if store is not None:
        store.take(key)
        _drop_if_empty(person, store)


def _drop_if_empty(person: Person, store: BeliefStore) -> None:
    if store.size() == 0:
        psyche_of(person).beliefs = None


def silence(person: Person, key: str, on: bool = True) -> None:
    belief = belief_of(person, key)
    if belief is not None:
        belief.silenced = on
        _refile(person, belief)


def _refile(person: Person, belief: BeliefTrace) -> None:
    store = store_of(person)
    assert store is not None
    store.add(belief, store.take(belief.key))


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
