# Compiled by mypyc.
"""Stress, in a part that passes within hours and a part that lasts for weeks."""

from typing import Final

from tyrell_actors.core.maths import clamp
from tyrell_actors.core.person import GONE, Person
from tyrell_actors.modules.reverie.content import Content, content_of
from tyrell_actors.modules.reverie.state import NAME, Psyche, Stress, peek, psyche_of

_MOST: Final = 1e6
"""Keeps the parts finite whatever the knobs are."""


def _stored(person: Person) -> Stress | None:
    psyche = peek(person)
    return None if psyche is None else psyche.stress


def stress_parts(person: Person) -> tuple[float, float]:
    """Short-term and long-term."""
    stress = _stored(person)
    return (0.0, 0.0) if stress is None else stress.at(person.world.now_ms)


def stress_of(person: Person) -> float:
    config = content_of(person).config
    short, long = stress_parts(person)
    return clamp(short * config.stress_short_weight + long * config.stress_long_weight)


def add_stress(person: Person, amount: float) -> None:
    """A negative amount soothes."""
    if person.status != GONE:
        strain_with(person, psyche_of(person), content_of(person), amount)


def strain_with(person: Person, psyche: Psyche, content: Content, amount: float) -> None:
    now, knob = person.world.now_ms, min(content.stress_knob * person.knob(NAME, "stress"), _MOST)
    amount = clamp(amount, -_MOST, _MOST) * knob
    if amount == 0.0:
        return
    stress = psyche.stress
    if stress is None:
        stress = psyche.stress = Stress(
            now, content.config.stress_short, content.config.stress_long
        )
    stress.settle(now)
    stress.short = clamp(stress.short + amount, 0.0, _MOST)
    strain = content.strain if amount > 0.0 and stress.short > content.strain_at else 0.0
    stress.long = clamp(stress.long + amount * content.stress_carry + strain, 0.0, _MOST)


def release_stress(person: Person) -> None:
    stress = _stored(person)
    if stress is not None:
        stress.settle(person.world.now_ms)
        stress.short = 0.0
        stress.long *= content_of(person).config.catharsis_keep


def repace_stress(person: Person) -> None:
    """Takes on the half-lives now in force, from the present level."""
    stress, config = _stored(person), content_of(person).config
    if stress is None:
        return
    if stress.short_life != config.stress_short or stress.long_life != config.stress_long:
        stress.settle(person.world.now_ms)
        stress.short_life, stress.long_life = config.stress_short, config.stress_long
