# Compiled by mypyc.
"""Feelings, the mood and emotion that they add up to, and their pull on what people do."""

from typing import Final

from librt.vecs import append, pop
from mypy_extensions import i64

from tyrell_actors.core.maths import clamp
from tyrell_actors.core.needs import strain_of, whole_urgency
from tyrell_actors.core.options import Option
from tyrell_actors.core.person import ACTING, GONE, Doing, Person
from tyrell_actors.modules.reverie.content import FeelingKind, content_for, content_of
from tyrell_actors.modules.reverie.state import NAME, Held, Psyche, peek, psyche_of
from tyrell_actors.modules.reverie.stress import add_stress, strain_with
from tyrell_regions.time import NEVER

NO_MOOD: Final = 0.5
"""The mood of nobody."""
FINE: Final = "fine"


def feel(person: Person, feeling: str, cause: str | None = None) -> None:
    """Gives a feeling. An undeclared one does nothing, and nor does any to someone gone."""
    kind = content_of(person).feelings.get(feeling)
    if kind is not None and person.status != GONE:
        feel_with(person, psyche_of(person), kind, cause)


def feel_with(person: Person, psyche: Psyche, kind: FeelingKind, cause: str | None) -> None:
    world, content = person.world, content_for(person, psyche)
    held = Held(kind.id, world.now_ms, world.now_ms + kind.length_ms, cause)
    held.kind = kind
    _hold(psyche, held, kind)
    if kind.stress != 0.0:
        strain_with(person, psyche, content, kind.stress)
    world.book.add("felt", person.id, kind.id, cause, None, None)
    if world.wants("felt"):
        world.emit("felt", id=person.id, feeling=kind.id, label=kind.label, emotion=kind.emotion)


def _hold(psyche: Psyche, new: Held, kind: FeelingKind) -> None:
    """Drops what has run out, and puts `new` after the stacks of its kind that may stay."""
    feelings, now = psyche.feelings, new.time_ms
    extra = _stacks(psyche, kind, now) + 1 - kind.stack
    kept: i64 = 0
    position: i64 = -1
    for held in feelings:
        if held.until_ms <= now:
            continue
        if held.kind is kind:
            extra -= 1
            if extra >= 0:
                continue
            position = kept + 1
        feelings[kept] = held
        kept += 1
    while len(feelings) > kept:
        feelings, _ = pop(feelings)
    feelings = append(feelings, new)
    while kept > position >= 0:
        feelings[kept] = feelings[kept - 1]
        kept -= 1
    feelings[kept] = new
    psyche.feelings, psyche.felt_until_ms = feelings, -1


def _stacks(psyche: Psyche, kind: FeelingKind, now: i64) -> i64:
    count: i64 = 0
    for held in psyche.feelings:
        if held.kind is kind and held.until_ms > now:
            count += 1
    return count


def shake_off(person: Person, feeling: str) -> None:
    """Ends every stack of a feeling now."""
    for held, kind, _ in feelings_of(person):
        if kind.id == feeling:
            held.until_ms = psyche_of(person).felt_until_ms = person.world.now_ms


def stacks_of(person: Person, feeling: str) -> int:
    """How many stacks of a feeling they hold."""
    psyche = peek(person)
    kind = None if psyche is None else content_for(person, psyche).feelings.get(feeling)
    return 0 if psyche is None or kind is None else _stacks(psyche, kind, person.world.now_ms)


def feelings_of(person: Person) -> list[tuple[Held, FeelingKind, float]]:
    """Each stack that they hold, with its weight."""
    psyche = peek(person)
    found: list[tuple[Held, FeelingKind, float]] = []
    if psyche is not None:
        content_for(person, psyche)
        _weigh(psyche, person.world.now_ms, found)
    return found


def _weigh(psyche: Psyche, now: i64, out: list[tuple[Held, FeelingKind, float]] | None) -> None:
    """Notes what their feelings add up to, and until when."""
    whole = weight = 0.0
    until: i64 = NEVER
    last: FeelingKind | None = None
    for held in psyche.feelings:
        kind = held.kind
        if kind is not None and held.until_ms > now:
            weight = weight * kind.stack_mul if kind is last else kind.weight
            whole += weight
            last, until = kind, min(until, held.until_ms)
            if out is not None:
                out.append((held, kind, weight))
    psyche.felt, psyche.felt_until_ms = whole, until


def mood_of(person: Person) -> float:
    """From 0 to 1."""
    return mood_with(person, peek(person))


def mood_with(person: Person, psyche: Psyche | None) -> float:
    content = content_of(person) if psyche is None else content_for(person, psyche)
    mood, count = content.base, len(person.world.rules.needs)
    if psyche is not None:
        if psyche.felt_until_ms <= person.world.now_ms:
            _weigh(psyche, person.world.now_ms, None)
        mood += psyche.felt * content.feelings_knob * person.knob(NAME, "feelings")
    if count > 0:
        mood -= whole_urgency(person) / float(count) * 2.0 * content.need_weight
    return clamp(mood)


def emotion_of(person: Person) -> str:
    """The strongest, or "fine". Of equals, the first by name."""
    config = content_of(person).config
    totals: dict[str, float] = {}
    for _, kind, weight in feelings_of(person):
        if kind.emotion is not None:
            totals[kind.emotion] = totals.get(kind.emotion, 0.0) + abs(weight)
    for need in person.world.rules.needs:
        fed: str | None = need.definition.emotion
        if fed:
            excess = max(0.0, strain_of(person, need) - config.need_emotion)
            totals[fed] = totals.get(fed, 0.0) + excess * config.need_emotion_weight
    showing = FINE
    most: float = config.emotion_floor
    for emotion in sorted(totals):
        if totals[emotion] > most:
            showing, most = emotion, totals[emotion]
    return showing


def pulls_on(person: Person, option: Option) -> list[tuple[str, float]] | None:
    """The factors that feelings and values give an option."""
    psyche = peek(person)
    content = content_of(person) if psyche is None else content_for(person, psyche)
    colouring = content.actions[option.what.id]
    factors: list[tuple[str, float]] | None = None
    for boost in colouring.boosts:
        if psyche is not None and _stacks(psyche, boost.kind, person.world.now_ms) > 0:
            factors = factors or []
            factors.append((boost.name, boost.factor))
    for value in colouring.against:
        held = person.values.get(value, 0.0)
        if held > 0.0:
            config = content.config
            factor = clamp(1.0 - held * config.against_pull, config.against_floor)
            factors = factors or []
            factors.append(("against " + value, factor))
    return factors


def prick_conscience(person: Person, doing: Doing) -> None:
    """Charges someone for starting an action against their values."""
    if doing.mode != ACTING:
        return
    content, action, offended = content_of(person), doing.option.what.id, 0.0
    for value in content.actions[action].against:
        offended += person.values.get(value, 0.0)
    if offended > 0.0:
        add_stress(person, offended * content.config.against_stress)
        feel(person, "conscience", action)
