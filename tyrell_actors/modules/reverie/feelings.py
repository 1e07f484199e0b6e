# Compiled by mypyc.
"""Feelings, the mood and emotion that they add up to, and their pull on what people do."""

from typing import Final

from mypy_extensions import i64

from tyrell_actors.core.maths import clamp
from tyrell_actors.core.needs import level_of
from tyrell_actors.core.options import Option
from tyrell_actors.core.person import ACTING, GONE, Doing, Person
from tyrell_actors.modules.reverie.content import Content, FeelingKind, content_of
from tyrell_actors.modules.reverie.state import NAME, Held, Psyche, peek, psyche_of
from tyrell_actors.modules.reverie.stress import add_stress

NO_MOOD: Final = 0.5
"""The mood of nobody."""
FINE: Final = "fine"


def feel(person: Person, feeling: str, cause: str | None = None) -> None:
    """Gives a feeling. An undeclared one does nothing, and nor does any to someone gone."""
    world, kind = person.world, content_of(person).feelings.get(feeling)
    if kind is None or person.status == GONE:
        return
    now = world.now_ms
    _hold(psyche_of(person).feelings, Held(kind.id, now, now + kind.length_ms, cause), kind.stack)
    if kind.stress != 0.0:
        add_stress(person, kind.stress)
    world.book.add("felt", person.id, {"cause": cause, "feeling": kind.id}, None, None, None)
    if world.wants("felt"):
        world.emit("felt", id=person.id, feeling=kind.id, label=kind.label, emotion=kind.emotion)


def _hold(feelings: list[Held], new: Held, most: i64) -> None:
    """Drops what has run out, and puts `new` after the stacks of its kind that may stay."""
    index, position = len(feelings), -1
    stacks: i64 = 1
    while index > 0:
        index -= 1
        held = feelings[index]
        stays = held.until_ms > new.time_ms
        if stays and held.id == new.id:
            position = max(position, index + 1)
            stacks += 1
            stays = stacks <= most
        if not stays:
            feelings.pop(index)
            position -= 1
    if position < 0:
        feelings.append(new)
    else:
        feelings.insert(position, new)


def stacks_of(person: Person, feeling: str) -> int:
    """How many stacks of a feeling they hold."""
    psyche, count = peek(person), 0
    if psyche is not None:
        for held in psyche.feelings:
            if held.until_ms > person.world.now_ms and held.id == feeling:
                count += 1
    return count


def feelings_of(person: Person) -> list[tuple[Held, FeelingKind, float]]:
    """Each stack that they hold, with its weight."""
    psyche = peek(person)
    found: list[tuple[Held, FeelingKind, float]] = []
    if psyche is not None:
        _weigh(psyche, content_of(person), person.world.now_ms, found)
    return found


def _weigh(
    psyche: Psyche, content: Content, now: i64, out: list[tuple[Held, FeelingKind, float]] | None
) -> float:
    whole = weight = 0.0
    last: FeelingKind | None = None
    for held in psyche.feelings:
        kind = content.feelings.get(held.id) if held.until_ms > now else None
        if kind is not None:
            weight = weight * kind.stack_mul if kind is last else kind.weight
            whole += weight
            last = kind
            if out is not None:
                out.append((held, kind, weight))
    return whole


def mood_of(person: Person) -> float:
    """From 0 to 1."""
    return mood_with(person, peek(person), content_of(person))


def mood_with(person: Person, psyche: Psyche | None, content: Content) -> float:
    mood, needs = content.base, person.world.rules.needs
    if psyche is not None and psyche.feelings:
        felt = _weigh(psyche, content, person.world.now_ms, None)
        mood += felt * content.feelings_knob * person.knob(NAME, "feelings")
    if len(needs) > 0:
        urgency = 0.0
        for need in needs:
            urgency += need.curve.at(level_of(person, need))
        mood -= urgency / float(len(needs)) * 2.0 * content.need_weight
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
            excess = max(0.0, level_of(person, need) - config.need_emotion)
            totals[fed] = totals.get(fed, 0.0) + excess * config.need_emotion_weight
    showing = FINE
    most: float = config.emotion_floor
    for emotion in sorted(totals):
        if totals[emotion] > most:
            showing, most = emotion, totals[emotion]
    return showing


def pulls_on(person: Person, option: Option) -> list[tuple[str, float]]:
    """The factors that feelings and values give an option."""
    content = content_of(person)
    colouring = content.actions[option.what.id]
    factors: list[tuple[str, float]] = []
    for kind, boost in colouring.boosts:
        if stacks_of(person, kind.id) > 0:
            factors.append(("feeling " + kind.id, boost))
    for value in colouring.against:
        held = person.values.get(value, 0.0)
        if held > 0.0:
            config = content.config
            factor = clamp(1.0 - held * config.against_pull, config.against_floor)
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
