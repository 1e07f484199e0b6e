# Compiled by mypyc.
"""What follows from what a person is (traits, job, partner), kept until that or a rule changes."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, final

from librt.vecs import vec

from tyrell_actors.core.actions import Action
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.language import all_hold
from tyrell_actors.core.person import Person

if TYPE_CHECKING:
    from tyrell_actors.core.rules import Rules


class Taste:
    """A number that follows from what someone is, worked out once for each person.

    It is valid for as long as a prepared hook or anything `derived` is.
    """

    def __init__(self, rules: Rules, name: str) -> None:
        self.name = name
        self._index = rules.taste_slot(type(self), name)

    def of(self, person: Person) -> float:
        if person.tastes_version != person.world.rules.version or self._index >= len(person.tastes):
            refresh_tastes(person)
        if math.isnan(person.tastes[self._index]):
            person.tastes[self._index] = self.work_out(person)
        return person.tastes[self._index]

    def work_out(self, person: Person) -> float:
        raise NotImplementedError


@final
class Trait(Taste):
    def work_out(self, person: Person) -> float:
        return person.trait(self.name)


def taste_for(person: Person, action: Action, ctx: Ctx) -> float:
    """The most that the considerations can come to, given what they are; 0 if it bars them."""
    index = action.taste_index
    if index < 0:
        return action.considerations.ceiling
    if math.isnan(person.tastes[index]):
        is_for_them = all_hold(action.fixed_gate, ctx)
        person.tastes[index] = action.considerations.most_to_taste(ctx) if is_for_them else 0.0
    return person.tastes[index]


def steady_product(person: Person, action: Action, ctx: Ctx) -> float:
    """The product of considerations that are the same at every place."""
    factors = action.considerations
    return taste_for(person, action, ctx) if factors.is_taste else factors.product(ctx)


def most_considered(person: Person, action: Action) -> float:
    """A bound on the product of the considerations."""
    if action.taste_index >= 0 and person.tastes[action.taste_index] >= 0.0:  # Not NaN.
        return person.tastes[action.taste_index]
    return action.considerations.ceiling


def refresh_tastes(person: Person) -> None:
    rules = person.world.rules
    if len(person.tastes) != rules.taste_slots:
        person.tastes = vec[float]([0.0] * rules.taste_slots)
    for index in range(rules.taste_slots):
        person.tastes[index] = math.nan
    person.tastes_version = rules.version
