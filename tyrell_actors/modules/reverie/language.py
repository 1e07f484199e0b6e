"""Reverie's terms and effects."""

from collections.abc import Callable
from functools import wraps

from tyrell_actors.core.context import Ctx
from tyrell_actors.core.effects import Change
from tyrell_actors.core.person import Person
from tyrell_actors.core.terms import Term
from tyrell_actors.modules.reverie import beliefs, feelings, files, memories
from tyrell_actors.modules.reverie.stress import stress_of
from tyrell_regions.board import operate


def _personal(read: Callable[[Person, str], object]) -> Term:
    @wraps(read)
    def term(ctx: Ctx, argument: str) -> object:
        return None if ctx.person is None else read(ctx.person, argument)

    return term


@_personal
def mood(person: Person, _: str) -> object:
    return feelings.mood_of(person)


@_personal
def stress(person: Person, _: str) -> object:
    return stress_of(person)


@_personal
def emotion(person: Person, wanted: str) -> object:
    showing = feelings.emotion_of(person)
    return showing == wanted if wanted else showing


@_personal
def felt(person: Person, feeling: str) -> object:
    return feelings.stacks_of(person, feeling)


@_personal
def believes(person: Person, key: str) -> object:
    belief = beliefs.belief_of(person, key)
    return None if belief is None else belief.value


@_personal
def knows(person: Person, key: str) -> object:
    return beliefs.belief_of(person, key) is not None


@_personal
def file(person: Person, argument: str) -> object:
    """`file:<subject>.<verb>` is a tally, and `file:<subject>` whether there is a file."""
    subject, dot, verb = argument.rpartition(".")
    found = files.file_on(person, subject)
    if found is None:
        return files.file_on(person, argument) is not None or (0 if dot else False)
    return found.tally.get(verb, found.met if verb == "met" else 0)


@_personal
def count_memories(person: Person, kind: str) -> object:
    return sum(kind in ("", memory.kind) for memory in memories.held_memories(person))


def feel(ctx: Ctx, feeling: str, _operator: str, _value: object) -> None:
    if ctx.person is not None:
        feelings.feel(ctx.person, feeling, ctx.target or ctx.action)


def believe(ctx: Ctx, key: str, operator: str, value: object) -> None:
    if ctx.person is not None and key:
        result = operate(believes(ctx, key), operator, value) if operator else True
        beliefs.believe(ctx.person, key, result)


def forget(ctx: Ctx, key: str, _operator: str, _value: object) -> None:
    if ctx.person is not None:
        beliefs.forget(ctx.person, key)


def remember(ctx: Ctx, kind: str, _operator: str, _value: object) -> None:
    if ctx.person is not None and kind:
        memories.remember(ctx.person, kind, None, ctx.target, ctx.place)


STEADY_TERMS: dict[str, Term] = {
    "mood": mood,
    "stress": stress,
    "emotion": emotion,
    "felt": felt,
    "believes": believes,
    "knows": knows,
    "file": file,
    "memories": count_memories,
}
TERMS: dict[str, Term] = {**STEADY_TERMS, "thinks": beliefs.thinks}
EFFECTS: dict[str, Change] = {
    "feel": feel,
    "believe": believe,
    "forget": forget,
    "remember": remember,
}
