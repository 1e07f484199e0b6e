# Compiled by mypyc.
"""Tiring of pastimes, and what that and wishes do to an option's weight."""

from tyrell_actors.core.needs import HOURS_PER_MS
from tyrell_actors.core.options import Option
from tyrell_actors.core.person import Person
from tyrell_actors.modules.growth.state import content_of, growing, peek


def tolerance_of(person: Person, pastime: str) -> float:
    part = peek(person)
    row = None if part is None else part.tolerance.get(pastime)
    if row is None:
        return 0.0
    hours = float(person.world.now_ms - row[1]) * HOURS_PER_MS
    return max(0.0, float(row[0]) - float(row[2]) * hours)


def tire_of(person: Person, pastime: str, gain: float) -> None:
    level = min(1.0, tolerance_of(person, pastime) + gain)
    world = person.world
    growing(person).tolerance[pastime] = [level, world.now_ms, world.rules.config.pall_decay]


def repace_tolerance(person: Person) -> None:
    """Takes on the `pall_decay` now in force, from the present levels."""
    part = peek(person)
    if part is not None:
        for pastime, row in list(part.tolerance.items()):
            if row[2] != person.world.rules.config.pall_decay:
                tire_of(person, pastime, 0.0)


def pulls_on(person: Person, option: Option) -> list[tuple[str, float]] | None:
    part = peek(person)
    if part is None:
        return None
    bearing, config = content_of(person).actions[option.what.id], person.world.rules.config
    factors: list[tuple[str, float]] = []
    if bearing.pastime is not None:
        tolerance = tolerance_of(person, bearing.pastime)
        if tolerance > config.pall_from:
            factors.append(("pastime", 1.0 - config.pall_penalty * tolerance))
    strongest = -1.0
    for wish in bearing.wished:
        if wish.id == part.dream:
            factors.append(("dream", wish.pull))
        elif wish.id in part.wishes:
            strongest = max(strongest, wish.pull)
    if strongest >= 0.0:
        factors.append(("wish", strongest))
    return factors
