"""What practice does to traits, and the attributes that they add up to."""

from __future__ import annotations

from typing import final

from tyrell_actors.core.maths import clamp, exp, rounded, total
from tyrell_actors.core.person import ACTING, GONE, Doing, Person
from tyrell_actors.core.rules import Rules
from tyrell_actors.modules.temperament.definitions import ATTRIBUTE, NAME, TRAIT
from tyrell_actors.modules.temperament.drives import hourly, note_walk
from tyrell_regions.time import HOUR_MS


@final
class Training:
    """For each action that shapes any: (trait, the need exerted or None, weight)."""

    def __init__(self, rules: Rules) -> None:
        traits = rules.table(TRAIT)
        self.by_action: dict[str, list[tuple[str, str | None, float]]] = {}
        for action in rules.actions:
            fields, rates = action.extra(NAME), action.definition.rates
            shapes = {} if fields is None else fields.shapes
            found: list[tuple[str, str | None, float]] = []
            for id in sorted(traits):
                exerted = sorted(traits[id].exertion.items())
                found += [(id, need, by) for need, by in exerted if rates.get(need, 1.0) > 1.0]
                found += [(id, None, shapes[id])] if id in shapes else []
            if found:
                self.by_action[action.id] = found


def ended(person: Person, doing: Doing, fraction: float, _interrupted: bool) -> None:
    note_walk(person, doing)
    if doing.mode != ACTING:
        return
    rules, action = person.world.rules, doing.option.what
    hours = fraction * float(doing.end_ms - doing.start_ms) / HOUR_MS
    for trait, exerted, weight in rules.derived(Training).by_action.get(action.id, ()):
        effort = 1.0
        if exerted is not None:
            effort = hourly(person, rules.need(exerted), action.definition.rates[exerted])
        practise(person, trait, weight * effort * hours)


def practise(person: Person, trait: str, amount: float) -> None:
    """Moves a declared trait toward 1, or with a negative amount toward 0."""
    world = person.world
    config = world.rules.settings_of(NAME)
    factors = (config.malleability, person.knob(NAME, "malleability"), abs(amount))
    pace: float = world.rules.table(TRAIT)[trait].malleability
    for factor in factors:
        pace = min(pace * min(factor, 1e100), 1e100)
    if pace == 0.0 or person.status == GONE:
        return
    before, limit = clamp(person.trait(trait)), 1.0 if amount > 0.0 else 0.0
    after = person.traits[trait] = limit + (before - limit) * exp(-pace)
    noted = person.parts.setdefault(NAME, {}).setdefault("noted", {})
    if abs(after - noted.setdefault(trait, before)) >= config.notable:
        data = {"trait": trait, "level": rounded(after, 3), "rose": after > noted[trait]}
        noted[trait] = after
        world.log("shaped", person.id, data)


def attribute_of(person: Person, id: str) -> float:
    weights = person.world.rules.table(ATTRIBUTE)[id].traits
    return total([weights[trait] * person.trait(trait) for trait in sorted(weights)])
