"""The service's methods, derived from the world's own."""

import inspect
import re
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple, get_origin, get_type_hints

import attrs
import msgspec

from tyrell_actors.api.commands import Command, Face, checked
from tyrell_actors.api.pieces import Work
from tyrell_actors.definitions.schema import show
from tyrell_actors.definitions.types import Amount, Id, Minutes, Moment
from tyrell_actors.errors import InputError, suggest
from tyrell_actors.service.schemas import is_code, is_path
from tyrell_actors.service.snapshots import sliced_methods
from tyrell_actors.world import World
from tyrell_regions.time import to_minutes, to_ms

_WITHHELD = {"budget_ms", "close", "define_event", "joi.allow", "joi.voice", "load", "prepare"}
"""These are the host's business. So is whatever takes a function or a path."""
_PATH_NAME = re.compile(r"(.*_)?(path|file|filename|folder|directory)s?")

_READERS = {
    *("body", "definitions", "hash", "regions", "save", "tuning", "why"),
    *("esper.earliest", "esper.marks", "esper.size", "esper.span", "joi.speak", "strangers.at"),
    *("irulan", "palantir", "westmarch"),
}
"""Hand-written methods, and whole faces, known to change no state. Any other is taken to."""
_READS_WITH = {"fact": 1, "minutes_per_second": 0, "speed": 0}
"""Methods that only read when given no more than this many arguments."""

Params = dict[str, Any] | list[Any]


class Move(NamedTuple):
    """A call that takes the clock to a time, so that the way there can be run in slices."""

    time: float
    result: object = None


@attrs.frozen(slots=False)
class Method:
    name: str
    function: Callable[..., Any]
    hints: dict[str, Any]
    changes: bool
    checks_itself: bool = False
    """Whether it answers missing and unknown arguments with `InputError`, as commands do."""
    move: Callable[..., Move] | None = None
    """For one that may take the clock forward: given the same arguments, how it will."""
    work: Callable[..., Work[bytes]] | None = None
    """For a long query: given the same arguments, the pieces that make its JSON."""
    needs_session: bool = False
    """Whether the function takes the client's session first."""

    @cached_property
    def signature(self) -> inspect.Signature:
        whole = inspect.signature(self.function)
        return whole.replace(parameters=list(whole.parameters.values())[self.needs_session :])

    def may_change(self, params: Params) -> bool:
        return self.changes and len(params) > _READS_WITH.get(self.name, -1)

    def bind(self, params: Params) -> tuple[list[Any], dict[str, Any]]:
        """The arguments and keywords to call the function with, or `InputError`."""
        args, keywords = ([], params) if isinstance(params, dict) else (params, {})
        names = self.signature.parameters
        if self.checks_itself:
            if keywords:  # A command checks arguments given in order much sooner.
                keywords = dict(keywords)
                args = [keywords.pop(name) for name in takewhile(keywords.__contains__, names)]
            return args, keywords
        takes_any = any(p.kind is p.VAR_KEYWORD for p in names.values())
        for name in keywords:
            if name == "self" or not (takes_any or name in names):
                raise InputError(f"{self.name}: has no field {show(name)}.{suggest(name, names)}")
        try:
            bound = self.signature.bind(*args, **keywords)
            for name, value in bound.arguments.items():
                if isinstance(hint := self.hints[name], msgspec.StructMeta):
                    bound.arguments[name] = msgspec.convert(value, hint)
        except (TypeError, msgspec.ValidationError) as error:
            raise InputError(f"{self.name}: {error}.") from None
        return list(bound.args), bound.kwargs


def method_of(name: str, function: Callable[..., Any], **traits: Any) -> Method:
    return Method(name, function, get_type_hints(function, include_extras=True), **traits)


def methods_of(world: World) -> dict[str, Method]:
    """Every input, query, declaration and time control that can be given as JSON."""
    faces = {f"{name}.": face for name, face in vars(world).items() if isinstance(face, Face)}
    methods = {
        method.name: method
        for prefix, face in {"": world, **faces}.items()
        for method in _methods_of_face(prefix, face)
    }
    for name, move in _moves(world).items():
        methods[name] = attrs.evolve(methods[name], move=move)
    for name, work in sliced_methods(world._engine).items():
        methods[name] = attrs.evolve(methods[name], work=work)
    return methods


def _methods_of_face(prefix: str, face: Face) -> Iterator[Method]:
    for attribute, member in inspect.getmembers(type(face)):
        name = prefix + attribute
        if attribute.startswith("_") or name in _WITHHELD:
            continue
        reads = name in _READERS or prefix[:-1] in _READERS
        if isinstance(member, Command):
            hints = member.annotations() | {"return": _returned_by(member.handler)}
            yield Method(name, getattr(face, attribute), hints, member.changes, checks_itself=True)
        elif isinstance(member, property):
            yield _property(name, face, attribute, member, changes=not reads)
        elif inspect.isfunction(member):
            try:
                method = method_of(name, getattr(face, attribute), changes=not reads)
            except NameError:  # An annotation that only a type checker can read.
                continue
            takes_json = all(_takes_json(method, name) for name in method.signature.parameters)
            # A change that awaits could not keep its turn.
            if takes_json and (reads or not _awaits(method)):
                yield method


def _returned_by(handler: Callable[..., Any]) -> Any:
    hints = get_type_hints(handler, localns={"RegionWorld": object}, include_extras=True)
    return hints.get("return", Any)


def _takes_json(method: Method, parameter: str) -> bool:
    hint = method.hints.get(parameter)
    return not (hint is None or is_code(hint) or is_path(hint) or _PATH_NAME.fullmatch(parameter))


def _awaits(method: Method) -> bool:
    returned = get_origin(method.hints.get("return"))
    return returned in (Awaitable, Coroutine) or inspect.iscoroutinefunction(method.function)


def _property(name: str, face: Face, attribute: str, member: property, *, changes: bool) -> Method:
    """It reads the property, after setting it if it can be set and a value is given."""

    def read() -> Any:
        return getattr(face, attribute)

    def write(value: Any = None) -> Any:
        if value is not None:
            setattr(face, attribute, value)
        return read()

    read.__doc__ = write.__doc__ = member.__doc__
    hints = {"return": get_type_hints(member.fget, include_extras=True).get("return", Any)}
    if member.fset is None:
        return Method(name, read, hints, changes=False)
    value = next(iter(get_type_hints(member.fset, include_extras=True).values()), Any)
    return Method(name, write, hints | {"value": value}, changes=changes)


def _moves(world: World) -> dict[str, Callable[..., Move]]:
    def advance(minutes: object) -> Move:
        length = to_ms(checked("advance", "minutes", Minutes, minutes))
        return Move(to_minutes(to_ms(world.now) + length))

    def seek(time: object) -> Move:
        return Move(checked("seek", "time", Moment, time))

    def tick(seconds: object) -> Move:
        # The speed belongs to the service's own clock, and is 0 when a client keeps time.
        return advance(checked("tick", "seconds", Amount, seconds) * world.minutes_per_second)

    def seek_mark(name: object) -> Move:
        time = world.esper.marks().get(checked("esper.seek_mark", "name", Id, name))
        return Move(world.now if time is None else time, time is not None)

    moves = {"advance": advance, "advance_to": seek, "seek": seek, "tick": tick}
    return {**moves, "esper.seek_mark": seek_mark}
