"""The methods of `World` that declare content."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

import msgspec

from tyrell_actors.api.catalog import read_field
from tyrell_actors.api.commands import Face, checked
from tyrell_actors.core.syntax import Malformed, split_term
from tyrell_actors.definitions.content import ActionDef, DeedDef, LinkDef, NeedDef, PlaceDef
from tyrell_actors.definitions.schema import Reference, show
from tyrell_actors.definitions.types import Callback, Function, Id
from tyrell_actors.errors import DefinitionError, InputError
from tyrell_actors.events import Event


class Declaring(Face):
    """Declaring an id again replaces it. After time has moved, a declaration enters history."""

    def need(self, id: str, **fields: Any) -> None:
        """Declares a need, with the fields of `NeedDef`."""
        self._engine.catalog.define("need", NeedDef, {"id": id, **fields})

    def place(self, id: str, **fields: Any) -> None:
        """Declares a place, with the fields of `PlaceDef`."""
        self._engine.catalog.define("place", PlaceDef, {"id": id, **fields})

    def link(self, a: str, b: str, minutes: float, one_way: bool = False) -> None:
        """Declares a way between two places."""
        label = f"link from {show(a)} to {show(b)}"
        references: list[Reference] = []
        fields = {"a": a, "b": b, "minutes": minutes, "one_way": one_way}
        link, _ = self._engine.catalog.read("link", label, LinkDef, fields, references)
        self._engine.catalog.declare("link", "", link, references, label)

    def action(self, id: str, **fields: Any) -> None:
        """Declares an action, with the fields of `ActionDef`."""
        if id in ("*", "free", "@wait"):
            raise DefinitionError(f"action {id!r}: that id is reserved; choose another.")
        self._engine.catalog.define("action", ActionDef, {"id": id, **fields})

    def task(self, id: str, methods: Sequence[Any], **fields: Any) -> None:
        """Declares a task, with the fields of `TaskDef`. With Mentat off nobody can do it."""
        if (planner := getattr(self, "mentat", None)) is not None:
            planner.task(id, methods, **fields)
        else:
            stand_in = {"id": id, "minutes": 0}
            self._engine.catalog.define("action", ActionDef, stand_in, carried_by="mentat")

    def deed(self, id: str, **fields: Any) -> None:
        """Declares a deed, with the fields of `DeedDef`."""
        self._engine.catalog.define("deed", DeedDef, {"id": id, **fields})

    def term(self, name: str, fn: Callback, *, steady: bool = False) -> None:
        """Adds a term, `fn(ctx, argument)`. A `steady` one ignores the option being weighed."""
        self._engine.catalog.declare("term", name, (_word("term", name, fn), steady))

    def effect(self, name: str, fn: Callback) -> None:
        """Adds an effect, `fn(ctx, argument, operator, value)`."""
        self._engine.catalog.declare("effect", name, _word("effect", name, fn))

    def define_input(self, name: str, fn: Callback) -> None:
        """Adds an input, `fn(ctx, args)`, which `input` runs inside a region."""
        self._engine.catalog.declare("input", name, _function("input", name, fn))

    def define_message(self, name: str, fn: Callback) -> None:
        """Adds a handler, `fn(region, *args)`, for the mail that `ctx.world.send` sends."""
        self._engine.ready()
        _function("message", name, fn)
        if name in self._engine.rules.setup.handlers:
            raise DefinitionError(f"message {name!r}: the engine uses that name; choose another.")
        self._engine.catalog.declare("message", name, fn)

    def define_event(self, name: str, *fields: str) -> None:
        """Adds an event that `ctx.world.emit(name, **payload)` sends, with its payload's fields."""
        engine = self._engine
        engine.ready()
        read_field(f"event {show(name)}", "name", Id, name)
        read_field(f"event {show(name)}", "fields", tuple[Id, ...], fields)
        if name in engine.listeners.built_in or name == "*" or name.startswith("timer:"):
            raise DefinitionError(f"event {name!r}: the engine uses that name; choose another.")
        for field in fields:
            taken = field in ("event", "time") or fields.count(field) > 1
            if taken or not field.isidentifier() or field.startswith("_"):
                raise DefinitionError(
                    f"event {name!r}: a field cannot be {show(field)}. Each is an identifier of "
                    "its own with no leading '_', and every event already has event and time."
                )
        payload = [(field, Any, None) for field in fields]
        record: Any = msgspec.defstruct(name, payload, bases=(Event,))
        engine.listeners.kinds[name] = record
        engine.attend()

    def definitions(self, kind: str) -> Mapping[str, Any]:
        """What is declared of one kind, such as "need", "place" or "action", by id."""
        self._engine.ready()
        rules, kind = self._engine.rules, checked("definitions", "kind", Id, kind)
        if kind not in rules.tables and (one := kind.removesuffix("s")) in rules.tables:
            raise InputError(f"definitions: there is no kind {show(kind)}. Did you mean {one!r}?")
        return MappingProxyType(rules.table(kind))

    @property
    def needs(self) -> Mapping[str, NeedDef]:
        """The declared needs, by id."""
        return self.definitions("need")

    @property
    def actions(self) -> Mapping[str, ActionDef]:
        """The declared actions, by id."""
        return self.definitions("action")


def _function(kind: str, name: str, fn: Callback) -> Callback:
    read_field(f"{kind} {show(name)}", "name", Id, name)
    read_field(f"{kind} {show(name)}", "fn", Function, fn)
    return fn


def _word(kind: str, name: str, fn: Callback) -> Callback:
    _function(kind, name, fn)
    try:
        is_word = split_term(name)[0] == name
    except Malformed:
        is_word = False
    if not is_word:
        raise DefinitionError(f"{kind} {name!r}: the name must be one word, with no '.' or ':'.")
    return fn
