"""Arranges the inputs that chance alone would never get accepted, or would overdo."""

from collections.abc import Callable
from random import Random
from typing import Any

from tyrell_actors.tools.soak.population import Population
from tyrell_actors.tools.soak.repertoire import Repertoire, method_of
from tyrell_actors.world import World

_STAGED = 0.5
"""The rest are left as they were drawn, to be refused."""
_MOST_BRAINS = 4
"""A brain is costly to run, and a long soak would otherwise give everyone one."""

Keywords = dict[str, Any]


class Staging:
    def __init__(
        self,
        world: World,
        random: Random,
        population: Population,
        repertoire: Repertoire,
        make: Callable[[str, Keywords], bool],
    ) -> None:
        self._world, self._random = world, random
        self._population, self._repertoire, self._make = population, repertoire, make
        self._given_brains: list[str] = []
        self._scenes: dict[str, Callable[[str, str], Keywords]] = {
            "parties.attack": self._rivals,
            "parties.order": self._battle,
            "knowledge.tell": self._news,
        }

    def arrange(self, name: str, keywords: Keywords) -> Keywords:
        """Makes any inputs that must come first, and returns the keywords to call it with."""
        if name == "brain.give":
            return keywords | {"id": self._brain_for(keywords["id"])}
        if name in self._scenes and self._random.random() < _STAGED:
            pair = self._population.two_together()
            if pair is not None:
                return keywords | self._scenes[name](*pair)
        return keywords

    def _brain_for(self, id: str) -> str:
        """Once enough of the living have been given one, it is offered to them again."""
        given = self._given_brains = list(filter(self._population.is_living, self._given_brains))
        if len(given) >= _MOST_BRAINS:
            return self._random.choice(given)
        if id not in given:
            given.append(id)
        return id

    def _rivals(self, one: str, other: str) -> Keywords:
        for id in (one, other):
            self._first("parties.leave", id=id)
            self._first("parties.form", leader=id, members=[])
        return {"leader": one, "other": other}

    def _battle(self, one: str, other: str) -> Keywords:
        self._first("parties.attack", **self._rivals(one, other))
        return {"id": self._random.choice((one, other))}

    def _news(self, teller: str, listener: str) -> Keywords:
        self._first("knowledge.learn", id=teller)
        held = method_of(self._world, "knowledge.held")(teller)
        item = {"item": self._random.choice(held).item} if held else {}
        return {"id": teller, "to": listener, **item}

    def _first(self, name: str, /, **fixed: Any) -> None:
        """Makes an input, drawing its other arguments, unless it is skipped or unusable."""
        for method in self._repertoire.inputs:
            if method.name == name:
                self._make(name, method.draw() | fixed)
