# Compiled by mypyc.
"""Tiring of pastimes, and what that and wishes do to an option's weight."""

from typing import final

from tyrell_actors.core.actions import Action
from tyrell_actors.core.needs import HOURS_PER_MS
from tyrell_actors.core.options import Option
from tyrell_actors.core.person import Person
from tyrell_actors.core.prepared import Prepared
from tyrell_actors.core.rules import Rules
from tyrell_actors.modules.growth.state import Content, Tolerance, content_of, growing, peek


def tolerance_of(person: Person, pastime: str) -> float:
    part = peek(person)
    held = None if part is None else part.tolerance.get(pastime)
    if held is None:
        return 0.0
    hours = float(person.world.now_ms - held.since_ms) * HOURS_PER_MS
    return max(0.0, held.level - held.decay * hours)


def tire_of(person: Person, pastime: str, gain: float) -> None:
    level = min(1.0, tolerance_of(person, pastime) + gain)
    world = person.world
    growing(person).tolerance[pastime] = Tolerance(
        level, world.now_ms, content_of(person).pall_decay
    )


def repace_tolerance(person: Person) -> None:
    """Takes on the `pall_decay` now in force, from the present levels."""
    part = peek(person)
    if part is not None:
        for pastime, held in list(part.tolerance.items()):
            if held.decay != content_of(person).pall_decay:
                tire_of(person, pastime, 0.0)


@final
class Pulls(Prepared):
    def __init__(self, rules: Rules, action: Action) -> None:
        self._bearing = rules.derived(Content).actions[action.id]
        self._pall_from: float = rules.config.pall_from
        self._pall_penalty: float = rules.config.pall_penalty

    def consider(self, person: Person, option: Option) -> None:
        part, bearing = peek(person), self._bearing
        if part is None:
            return
        if bearing.pastime is not None:
            tolerance = tolerance_of(person, bearing.pastime)
            if tolerance > self._pall_from:
                option.scale("pastime", max(0.0, 1.0 - self._pall_penalty * tolerance))
        strongest = -1.0
        for wish in bearing.wished:
            if wish.id == part.dream:
                option.scale("dream", wish.pull)
            elif wish.id in part.wishes:
                strongest = max(strongest, wish.pull)
        if strongest >= 0.0:
            option.scale("wish", strongest)
