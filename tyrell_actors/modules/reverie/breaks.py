# Compiled by mypyc.
"""Breaks: what someone does when their mood gives way, and what the end of an action brings."""

from typing import final

from tyrell_actors.core.ballot import Ballot
from tyrell_actors.core.maths import exp
from tyrell_actors.core.options import Option
from tyrell_actors.core.person import ACTING, GONE, Doing, Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.prepared import Prepared
from tyrell_actors.core.shortlists import nearest
from tyrell_actors.core.walks import standing_point
from tyrell_actors.modules.reverie.content import (
    LEVELS,
    BreakKind,
    Content,
    content_for,
    content_of,
)
from tyrell_actors.modules.reverie.feelings import feel, feel_with, mood_with
from tyrell_actors.modules.reverie.state import NAME, peek, psyche_of
from tyrell_actors.modules.reverie.stress import release_stress
from tyrell_regions.time import DAY_MS, NEVER


@final
class Breaks(Prepared):
    def deciding(self, person: Person) -> None:
        """Draws whether they have broken since they last decided."""
        psyche = psyche_of(person)
        content, now = content_for(person, psyche), person.world.now_ms
        elapsed = now - (now if psyche.checked_ms < 0 else psyche.checked_ms)
        psyche.checked_ms = now
        if psyche.breaking is not None:
            if _is_pressed(person, content):
                return
            psyche.breaking = None  # It failed, or was cut short on the way.
        mood = mood_with(person, psyche)
        if mood < content.breaking_point and elapsed > 0 and not _is_pressed(person, content):
            kind = _draw(person, content, mood, float(min(elapsed, DAY_MS)) / float(DAY_MS))
            if kind is not None:
                psyche.breaking = kind.id
                world, level, label = person.world, kind.level, kind.label
                world.log("broke", person.id, {"kind": kind.id, "level": level, "label": label})
                world.emit("broke", id=person.id, kind=kind.id, level=level, label=label)

    def candidates(self, person: Person, out: Ballot) -> None:
        kind = break_of(person)
        place = None if kind is None else _place(person, kind)
        if kind is not None and place is not None:
            out.add(Option(kind.action, place, content_of(person).config.break_rank, "break"))

    def ended(self, person: Person, doing: Doing, done: float, interrupted: bool) -> None:
        if doing.mode == ACTING:
            wind_up(person, doing.option.what.id, done, interrupted)


def _is_pressed(person: Person, content: Content) -> bool:
    """Whether what they have in hand, or are told to do, is more than a break could replace."""
    rank: float = content.config.break_rank
    doing, directive = person.doing, person.directive
    return (doing is not None and doing.rank >= rank) or (
        directive is not None and directive.rank > rank
    )


def _draw(person: Person, content: Content, mood: float, days: float) -> BreakKind | None:
    config, level = content.config, len(LEVELS) - 1
    while mood >= getattr(config, LEVELS[level])[0]:
        level -= 1
    rate = config.breaks * person.knob(NAME, "breaks") / getattr(config, LEVELS[level])[1]
    while level >= 0 and not content.breaks_by_level[level]:
        level -= 1
    if level < 0 or rate <= 0.0 or not person.stream.chance(1.0 - exp(-days * rate)):
        return None
    ctx = person.world.ctx(person)
    kinds = content.breaks_by_level[level]
    weights = [0.0 if _place(person, kind) is None else kind.weight.product(ctx) for kind in kinds]
    return kinds[person.stream.weighted(weights)] if max(weights) > 0.0 else None


def _place(person: Person, kind: BreakKind) -> Place | None:
    ways = nearest(person, kind.spec, standing_point(person), None, person.world.ctx(person)).ways
    return ways[0].place if len(ways) > 0 and ways[0].ms < NEVER else None


def break_of(person: Person) -> BreakKind | None:
    """The break that they are in, or on the way to."""
    psyche = peek(person)
    if psyche is None or psyche.breaking is None:
        return None
    return content_of(person).breaks.get(psyche.breaking)


def wind_up(person: Person, action: str, done: float, interrupted: bool) -> None:
    """An action or a task is over with `done` of it done: its feelings, and a break's relief."""
    if person.status == GONE:
        return
    psyche = peek(person)
    content = content_of(person) if psyche is None else content_for(person, psyche)
    if not interrupted:
        for feeling in content.actions[action].feels:
            psyche = psyche_of(person) if psyche is None else psyche
            feel_with(person, psyche, feeling, action)
    kind = None if psyche is None or psyche.breaking is None else break_of(person)
    if kind is not None and kind.action.id == action:
        psyche_of(person).breaking = None
        if done > content.config.break_done:
            release_stress(person)
            if kind.after is not None:
                feel(person, kind.after, kind.id)
