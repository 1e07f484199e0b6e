# Compiled by mypyc.
"""What follows from a person's traits, tags and job, kept until those or the rules change."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from librt.vecs import vec

from tyrell_actors.core.actions import Action
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.language import all_hold
from tyrell_actors.core.person import Person

if TYPE_CHECKING:
    from tyrell_actors.core.rules import Rules


@final
class Trait:
    """Stands for `person.trait(name)` in a prepared hook, without the look-up by name."""

    def __init__(self, rules: Rules, name: str) -> None:
        self._name = name
        self._index = rules.taste_slot(name)

    def of(self, person: Person) -> float:
        if person.tastes_version != person.world.rules.version:
            forget_tastes(person)
        if person.tastes[self._index] < 0.0:
            person.tastes[self._index] = person.trait(self._name)
        return person.tastes[self._index]


def taste_for(person: Person, action: Action, ctx: Ctx) -> float:
    """The most that the considerations can come to, given what they are; 0 if it bars them."""
    index = action.taste_index
    if index < 0:
        return action.considerations.ceiling
    if person.tastes[index] < 0.0:
        is_for_them = all_hold(action.fixed_gate, ctx)
        person.tastes[index] = action.considerations.most_to_taste(ctx) if is_for_them else 0.0
    return person.tastes[index]


def steady_product(person: Person, action: Action, ctx: Ctx) -> float:
    """The product of considerations that are the same at every place."""
    factors = action.considerations
    return taste_for(person, action, ctx) if factors.is_taste else factors.product(ctx)


def most_considered(person: Person, action: Action) -> float:
    """A bound on the product of the considerations."""
    if action.taste_index >= 0 and person.tastes[action.taste_index] >= 0.0:
        return person.tastes[action.taste_index]
    return action.considerations.ceiling


def forget_tastes(person: Person) -> None:
    rules = person.world.rules
    if len(person.tastes) != rules.taste_slots:
        person.tastes = vec[float]([0.0] * rules.taste_slots)
    for index in range(rules.taste_slots):
        person.tastes[index] = -1.0
    person.tastes_version = rules.version
