"""Every input and query that a world has, each with a way to draw its arguments."""

import inspect
from collections.abc import Callable, Sequence
from itertools import accumulate
from random import Random
from typing import Any

import attrs

from tyrell_actors.definitions.people import PersonDef
from tyrell_actors.definitions.types import PersonId
from tyrell_actors.errors import InputError, suggest
from tyrell_actors.tools.soak.arguments import Arguments, Draw, NoValue, wrong_values
from tyrell_actors.tools.soak.population import Call, Population
from tyrell_actors.world import World

_DRASTIC = 0.1
"""The weight of an input that has been seen to add, remove or rename someone."""
_CENSUS_PEOPLE = 30
"""With more people than this, the queries that ask every region are rarer in proportion."""
_REDEFINED = ("name", "job", "routine", "traits", "values", "instincts", "tags", "data")
"""Not `home`: a stranger in the house would take a bystander's bed."""


@attrs.define
class Method:
    name: str
    annotations: dict[str, Any]
    required: Sequence[str]
    draw: Draw
    weight: float = 1.0


def method_of(world: World, name: str) -> Callable[..., Any]:
    """What a `Call` names. A declaration is made again with the world's own copy of it."""
    if name == "redeclare":
        engine = world._engine
        return lambda kind, id: engine.catalog.declare(kind, id, engine.rules.table(kind)[id])
    found: Any = world
    for attribute in name.split("."):
        found = getattr(found, attribute)
    method: Callable[..., Any] = found
    return method


class Repertoire:
    def __init__(self, world: World, random: Random, population: Population) -> None:
        self._world, self._random, self._population = world, random, population
        self.arguments = Arguments(world, random, population)
        self.inputs: list[Method] = []
        self.queries: list[Method] = []
        self.unusable: list[str] = []
        """Those that need a kind of thing which the world does not declare."""
        for name, command in sorted(world._engine.rules.commands.items()):
            parameters = command.signature().parameters.values()
            required = [p.name for p in parameters if p.default is inspect.Parameter.empty]
            module = world._engine.rules.module_by_name.get(name.partition(".")[0])
            self.arguments.own_words = self.arguments.vocabulary.declared_by(module)
            self._add(name, command.annotations(), required, changes=command.changes)
        self.arguments.own_words = []
        fields = attrs.fields_dict(PersonDef)
        redefinable = {name: fields[name].type for name in _REDEFINED}
        self._add("redefine", {"id": PersonId, **redefinable}, ["id"], changes=True)
        records: list[Any] = [PersonDef]
        records += [getattr(m, "fields", {}).get("person") for m in world._engine.rules.modules]
        own = {
            field.name: field.type
            for record in filter(None, records)
            for field in attrs.fields(record)
            if field.name not in ("home", "tune") and not field.metadata.get("internal")
        }
        self.a_person = self.arguments.keywords(own, [])
        """Draws the fields of someone new, the modules' too."""
        settings = world._engine.rules.setup.settings
        self._knobs = [
            (module, field.name)
            for module, values in settings.items()
            for field in attrs.fields(type(values))
            if field.metadata.get("personal")
        ]
        self.inputs.append(Method("tune", {"person": PersonId}, [], self._own_knob))
        self._weights = list(accumulate(method.weight for method in self.inputs))
        census_weight = min(1.0, _CENSUS_PEOPLE / max(1, len(population.holders())))
        commands = world._engine.rules.commands
        self._query_weights = list(
            accumulate(census_weight if commands[m.name].merge else 1.0 for m in self.queries)
        )

    def _add(
        self, name: str, annotations: dict[str, Any], required: list[str], *, changes: bool
    ) -> None:
        try:
            draw = self.arguments.keywords(annotations, required)
        except NoValue:
            self.unusable.append(name)
        else:
            method = Method(name, annotations, required, draw)
            (self.inputs if changes else self.queries).append(method)

    def _own_knob(self) -> dict[str, Any]:
        module, knob = self._random.choice(self._knobs)
        values = self._random.choice([None, {knob: 0}, {knob: self._random.uniform(0.5, 2)}])
        return {"module": module, "values": values, "person": self._population.someone()}

    def an_input(self) -> tuple[Method, dict[str, Any]]:
        return self._drawn(self.inputs, self._weights)

    def a_query(self) -> tuple[Method, dict[str, Any]]:
        return self._drawn(self.queries, self._query_weights)

    def _drawn(self, methods: list[Method], weights: list[float]) -> tuple[Method, dict[str, Any]]:
        self._population.turn()
        while True:
            (method,) = self._random.choices(methods, cum_weights=weights)
            try:
                return method, method.draw()
            except NoValue:
                continue

    def spoil(self, method: Method, keywords: dict[str, Any]) -> None:
        """Makes one thing wrong with a call."""
        random = self._random
        roll = random.random()
        if roll < 0.9 and method.annotations:
            name = random.choice(list(method.annotations))
            # To these two, None means "none".
            takes_none = method.name in ("redefine", "tune") and name != "id"
            wrong = wrong_values(method.annotations[name])
            keywords[name] = random.choice([w for w in wrong if w is not None or not takes_none])
        elif method.name in self._world._engine.rules.commands:
            if roll < 0.95 and method.required:
                del keywords[random.choice(method.required)]
            else:
                keywords["no_such_argument"] = 1
        else:
            keywords[next(iter(method.annotations))] = 3

    def leave_out(self, names: Sequence[str]) -> None:
        """Inputs, each by its own name or its module's."""
        known = sorted({n for m in self.inputs for n in (m.name, m.name.partition(".")[0])})
        for name in names:
            if name not in known:
                raise InputError(f"soak: skip names no input, {name!r}.{suggest(name, known)}")
        self.inputs = [m for m in self.inputs if not {m.name, m.name.partition(".")[0]} & {*names}]
        if not self.inputs:
            raise InputError("soak: skip leaves no input; ask for 0 inputs instead.")
        self._weights = list(accumulate(method.weight for method in self.inputs))

    def make_rarer(self, method: Method) -> None:
        if method.weight != _DRASTIC:
            method.weight = _DRASTIC
            self._weights = list(accumulate(method.weight for method in self.inputs))

    def a_tuning(self) -> tuple[Call, Call]:
        """A change to one of the world's numeric settings, and what undoes it."""
        random, settings = self._random, self._world._engine.rules.setup.settings
        module, name = random.choice(
            [
                (module, field.name)
                for module, values in settings.items()
                for field in attrs.fields(type(values))
                if type(getattr(values, field.name)) in (int, float, bool)
                and not field.metadata.get("fixed")
            ]
        )
        old = self._world.tuning(module)[name]
        new = not old if type(old) is bool else type(old)(old * random.choice((0, 0.5, 2)))
        change, undo = ({"module": module, "values": {name: value}} for value in (new, old))
        return ("tune", change), ("tune", undo)
