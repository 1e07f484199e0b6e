"""Inputs and queries, each declared once as a function that runs inside a region.

Its signature gives the public method, the checks on its arguments, the region it goes to and
its journal entry. It receives its arguments as plain JSON: lists for sequences, dicts for records.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from functools import cached_property, wraps
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Concatenate,
    Generic,
    NamedTuple,
    ParamSpec,
    Self,
    TypeVar,
    get_args,
    get_type_hints,
    overload,
)

from tyrell_actors.api.glance import Glance
from tyrell_actors.api.shortcut import Shortcut
from tyrell_actors.definitions.references import first_problem
from tyrell_actors.definitions.schema import (
    Hook,
    Known,
    Reference,
    Wrong,
    gathering,
    hook_for,
    read,
    read_fields,
    to_plain,
)
from tyrell_actors.errors import InputError
from tyrell_mailbox.envelope import ROOT_REGION, TO_ALL, TO_REGION, TO_RESIDENT

if TYPE_CHECKING:
    from tyrell_actors.api.engine import Engine
    from tyrell_actors.core.region import RegionWorld
    from tyrell_actors.core.rules import Rules

P = ParamSpec("P")
R = TypeVar("R")

Merge = Callable[[list[Any]], Any]
"""Makes one answer of every region's, which come in order of region id."""

_SCALARS = (str, float, int, bool, type(None))


class Face:
    """A group of public methods, such as `world.ring` or a module's."""

    namespace: ClassVar[str] = ""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    @classmethod
    def commands(cls) -> dict[str, Command[..., Any]]:
        found = inspect.getmembers(cls, lambda member: isinstance(member, Command))
        return {member.name: member for _, member in found}


class _Shape(NamedTuple):
    hooks: dict[str, Hook]
    names: list[str]
    defaults: list[Any]
    required: list[str]
    routes: list[tuple[int, str]]
    """(position of an argument, what it names), in the order they are tried."""
    shortcut: Shortcut


class Command(Generic[P, R]):
    """A method of a `Face`, made by `command` or `query`."""

    def __init__(
        self, handler: Callable[..., Any], *, changes: bool, by: Sequence[str], merge: Merge | None
    ) -> None:
        self.handler = handler
        self.changes = changes
        self.by = by
        self.merge = merge
        self.name = self.attribute = ""
        self.__doc__ = handler.__doc__

    def __set_name__(self, owner: type[Face], attribute: str) -> None:
        self.attribute = attribute
        self.name = f"{owner.namespace}.{attribute}" if owner.namespace else attribute

    @property
    def label(self) -> str:
        """For errors: a private command stands behind the public method of the same name."""
        return self.name.removeprefix("_")

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_shape"}

    @overload
    def __get__(self, face: None, owner: type) -> Self: ...
    @overload
    def __get__(self, face: Face, owner: type) -> Callable[P, R]: ...
    def __get__(self, face: Face | None, owner: type) -> Any:
        if face is None:
            return self
        perform = face._engine.perform
        if not self.changes and self._shape.routes[:1] in ([(0, "person")], [(0, "")]):
            perform = Glance(face._engine).perform

        @wraps(self.handler)
        def method(*args: Any, **keywords: Any) -> Any:
            return perform(self, args, keywords)

        method.__signature__ = self.signature()  # type: ignore[attr-defined]
        vars(face)[self.attribute] = method
        return method

    def signature(self) -> inspect.Signature:
        """As the game calls it: without the region."""
        whole = inspect.signature(self.handler)
        return whole.replace(parameters=list(whole.parameters.values())[1:])

    def annotations(self) -> dict[str, Any]:
        """Of the parameters that the game gives."""
        scope = {"RegionWorld": object}
        hints = get_type_hints(self.handler, localns=scope, include_extras=True)
        return {name: hints[name] for name in self.signature().parameters}

    @cached_property
    def _shape(self) -> _Shape:
        parameters, hints = self.signature().parameters, self.annotations()
        names = list(parameters)
        by = self.by or [name for name in names[:1] if _names(hints[name]) == "person"]
        required = [name for name in names if parameters[name].default is inspect.Parameter.empty]
        defaults = [None if n in required else to_plain(parameters[n].default) for n in names]
        return _Shape(
            {name: hook_for(hint) for name, hint in hints.items()},
            names,
            defaults,
            required,
            [(names.index(name), _names(hints[name])) for name in by],
            Shortcut(hints, defaults, names.index(required[-1]) + 1 if required else 0),
        )

    def bind(
        self,
        args: tuple[Any, ...],
        keywords: dict[str, Any],
        rules: Rules,
        region: RegionWorld | None = None,
    ) -> list[Any]:
        """Every argument in order, checked and plain, or `InputError`."""
        shape = self._shape
        if (plainly_right := shape.shortcut.bind(args, keywords, rules)) is not None:
            return plainly_right
        given = dict(zip(shape.names, args, strict=False), **keywords)
        if len(given) < len(args) + len(keywords):
            raise InputError(
                f"{self.label} takes {', '.join(shape.names) or 'nothing'}, once each."
            )
        references: list[Reference] = []
        try:
            fields = gathering(references, read_fields, shape.hooks, given, shape.required)
        except Wrong as wrong:
            raise InputError(f"{self.label}: {wrong}") from None
        if region is not None:
            # Someone added in this window has no card yet.
            references = [r for r in references if r.kind != "person" or r.id not in region.people]
        if references and (problem := first_problem(references, rules)):
            raise InputError(f"{self.label}: {problem}")
        values = shape.defaults.copy()
        for name, value in fields.items():
            values[shape.names.index(name)] = value if type(value) in _SCALARS else to_plain(value)
        return values

    def names_owner(self, values: list[Any]) -> bool:
        """Whether the arguments say whose region it must run in."""
        return any(values[position] is not None for position, _ in self._shape.routes)

    def address(self, values: list[Any], rules: Rules) -> tuple[int, str]:
        if self.merge is not None:
            return TO_ALL, ""
        for position, kind in self._shape.routes:
            name = values[position]
            if name is None:
                continue
            if kind == "place":
                return TO_REGION, rules.atlas.place(name).region
            return (TO_REGION if kind == "region" else TO_RESIDENT), name
        return TO_REGION, ROOT_REGION


def checked(call: str, field: str, annotation: Any, value: object) -> Any:
    """One argument of a hand-written method, read as its type, or `InputError`."""
    try:
        return read(annotation, value)
    except Wrong as wrong:
        raise InputError(f"{call}: {wrong.under(field)}") from None


def _names(annotation: Any) -> str:
    """The kind of thing that an annotation's value names, or ""."""
    if isinstance(annotation, Known):
        return annotation.kind
    return next(filter(None, map(_names, get_args(annotation))), "")


def command(
    handler: Callable[Concatenate[RegionWorld, P], R], *, by: Sequence[str] = ()
) -> Command[P, R]:
    """An input: checked, numbered, journalled, and applied with every region stopped.

    It runs in the region that owns the first of the arguments named in `by` that is not None: a
    place, a region, a person, or any other id, which "world" owns. By default that is the first
    argument if it is a `PersonId`, and otherwise the input goes to "world".
    """
    return Command(handler, changes=True, by=by, merge=None)


def query(
    handler: Callable[Concatenate[RegionWorld, P], R],
    *,
    by: Sequence[str] = (),
    merge: Callable[[list[R]], R] | None = None,
) -> Command[P, R]:
    """A question. It must change nothing and return nothing live. With `merge` all are asked."""
    return Command(handler, changes=False, by=by, merge=merge)
