"""`world.cityspeak`, for the game and for code that runs inside a region."""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from itertools import chain
from typing import Any

import attrs

from tyrell_actors.api import merges
from tyrell_actors.api.commands import Face, command, query
from tyrell_actors.api.engine import Engine
from tyrell_actors.core.inside import Inside
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.definitions.references import first_problem
from tyrell_actors.definitions.schema import Reference, show
from tyrell_actors.errors import DefinitionError
from tyrell_actors.modules.cityspeak import calls
from tyrell_actors.modules.cityspeak.definitions import NAME, ActDef, LineDef, PracticeDef
from tyrell_actors.modules.cityspeak.views import Said

Choose = Callable[..., Said | None]


def _taking_functions(choose: Choose, rules: Callable[[], Rules]) -> Choose:
    """Lets `avoid` and `skip` be functions, which run on the caller's side and never travel."""

    @wraps(choose)
    def with_functions(*args: Any, **keywords: Any) -> Said | None:
        if callable(avoid := keywords.get("avoid")):
            keywords["avoid"] = [key for key in rules().table("line") if avoid(key)]
        if callable(skip := keywords.get("skip")):
            lines = chain.from_iterable(rules().table("line").values())
            keywords["skip"] = [line.id for line in lines if skip(line)]
        return choose(*args, **keywords)

    return with_functions


class CityspeakFace(Face):
    """Lines, barks, practices and social acts."""

    namespace = NAME

    say = command(calls.say)
    resolve = command(calls.resolve, by=["to"])

    choose = query(calls.choose)
    answer = query(calls.answer, by=["by"])
    converse = query(calls.converse)
    room = query(calls.room, by=["place"])
    active_at = query(calls.active_at)
    role_of = query(calls.role_of)
    recent_acts = query(calls.recent_acts, merge=merges.oldest_first)

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        vars(self)["choose"] = _taking_functions(self.choose, lambda: engine.rules)

    def line(self, key: str, **fields: Any) -> None:
        """Adds a line, with the fields of `LineDef`. Lines that share a key are all kept."""
        self.add_lines([{"key": key, **fields}])

    def add_lines(self, lines: Iterable[Mapping[str, Any]]) -> None:
        """Adds lines, which may reply to one another. If one is wrong, none is added."""
        engine = self._engine
        engine.ready()
        if isinstance(lines, (str, Mapping)) or not isinstance(lines, Iterable):
            raise DefinitionError(f"add_lines: lines must be a list, got {show(lines)}.")
        read = [self._read_line(fields) for fields in lines]
        own = {("line", line.key) for line, _ in read}
        for line, references in read:
            references[:] = [found for found in references if found[:2] not in own]
            if not engine.setting_up and (problem := first_problem(references, engine.rules)):
                raise DefinitionError(f"line {line.key!r}: {problem}")
        for line, references in read:
            earlier = engine.rules.table("line").get(line.key, ())
            number = len(earlier) + 1
            label = f"line {line.key!r}" + (f" (number {number} with that key)" if earlier else "")
            numbered = attrs.evolve(line, id=f"{line.key}#{number}")
            engine.catalog.declare("line", line.key, (*earlier, numbered), references, label)

    def _read_line(self, fields: object) -> tuple[LineDef, list[Reference]]:
        if not isinstance(fields, Mapping):
            raise DefinitionError(f"add_lines: a line is a table of fields, got {show(fields)}.")
        references: list[Reference] = []
        label = f"line {show(fields.get('key'))}"
        return self._engine.catalog.read("line", label, LineDef, fields, references)[0], references

    def practice(self, id: str, **fields: Any) -> None:
        """Declares a practice, with the fields of `PracticeDef`."""
        self._engine.catalog.define("practice", PracticeDef, {"id": id, **fields})

    def act(self, id: str, **fields: Any) -> None:
        """Declares a social act, with the fields of `ActDef`."""
        catalog, label = self._engine.catalog, f"act {show(id)}"
        references: list[Reference] = []
        act, _ = catalog.read("act", label, ActDef, {"id": id, **fields}, references)
        if "reverie" in self._engine.rules.module_by_name:
            feelings = filter(None, attrs.astuple(act.feelings))
            references += [Reference("feeling", feeling, "feelings") for feeling in feelings]
        catalog.declare("act", act.id, act, references, label)


class CityspeakInside(Inside):
    """`ctx.world.cityspeak`."""

    def __init__(self, world: RegionWorld, namespace: str) -> None:
        super().__init__(world, namespace)
        self.choose = _taking_functions(self.choose, lambda: world.rules)  # type: ignore[has-type]
