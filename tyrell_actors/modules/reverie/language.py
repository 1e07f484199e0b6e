"""Reverie's terms and effects."""

from tyrell_actors.core.context import Ctx
from tyrell_actors.core.effects import Change
from tyrell_actors.core.person import Person
from tyrell_actors.definitions.types import Callback
from tyrell_actors.module import personal
from tyrell_actors.modules.reverie import beliefs, feelings, files, memories
from tyrell_actors.modules.reverie.stress import stress_of
from tyrell_regions.board import operate


def mood(person: Person, _: str) -> object:
    return feelings.mood_of(person)


def stress(person: Person, _: str) -> object:
    return stress_of(person)


def emotion(person: Person, wanted: str) -> object:
    showing = feelings.emotion_of(person)
    return showing == wanted if wanted else showing


def believes(person: Person, key: str) -> object:
    belief = beliefs.belief_of(person, key)
    return None if belief is None else belief.value


def knows(person: Person, key: str) -> object:
    return beliefs.belief_of(person, key) is not None


def file(person: Person, argument: str) -> object:
    """`file:<subject>.<verb>` is a tally, and `file:<subject>` whether there is a file."""
    subject, dot, verb = argument.rpartition(".")
    found = files.file_on(person, subject)
    if found is None:
        return files.file_on(person, argument) is not None or (0 if dot else False)
    return found.tally.get(verb, found.met if verb == "met" else 0)


def count_memories(person: Person, kind: str) -> object:
    return sum(kind in ("", memory.kind) for memory in memories.held_memories(person))


def feel(ctx: Ctx, feeling: str, _operator: str, _value: object) -> None:
    if ctx.person is not None:
        feelings.feel(ctx.person, feeling, ctx.target or ctx.action)


def believe(ctx: Ctx, key: str, operator: str, value: object) -> None:
    if ctx.person is not None and key:
        result = operate(believes(ctx.person, key), operator, value) if operator else True
        beliefs.believe(ctx.person, key, result)


def forget(ctx: Ctx, key: str, _operator: str, _value: object) -> None:
    if ctx.person is not None:
        beliefs.forget(ctx.person, key)


def remember(ctx: Ctx, kind: str, _operator: str, _value: object) -> None:
    if ctx.person is not None and kind:
        memories.remember(ctx.person, kind, None, ctx.target, ctx.place)


STEADY_TERMS: dict[str, Callback] = {
    "mood": personal(mood),
    "stress": personal(stress),
    "emotion": personal(emotion),
    "felt": personal(feelings.stacks_of),
    "believes": personal(believes),
    "knows": personal(knows),
    "file": personal(file),
    "memories": personal(count_memories),
}
TERMS: dict[str, Callback] = {**STEADY_TERMS, "thinks": beliefs.thinks}
EFFECTS: dict[str, Change] = {
    "feel": feel,
    "believe": believe,
    "forget": forget,
    "remember": remember,
}
