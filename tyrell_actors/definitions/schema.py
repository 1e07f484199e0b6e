"""Reads a game's values into annotated types, strictly, with errors that name the field.

The annotation is the one declaration: `Annotated` metadata adds limits (`Between`), references
to other definitions (`Known`) and looser spellings (`Accept`).
"""

import math
import reprlib
import types
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from functools import partial
from numbers import Real
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import attrs
import cattrs

from tyrell_actors.errors import suggest
from tyrell_mailbox.plain import INPUT_DEPTH, NotPlain, plain, plain_text

Hook = Callable[[Any, Any], Any]

_NUMBERS = (float, int)
_LARGEST = 1e300

_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 80


def show(value: object) -> str:
    """A value as an error quotes it: never a flood."""
    return repr(value) if type(value) is str and len(value) < 40 else _brief.repr(value)


class Wrong(Exception):
    """A value does not fit. `path` leads to it from the outside in."""

    def __init__(self, problem: str) -> None:
        self.problem = problem
        self.path = ""

    def under(self, step: str | int) -> "Wrong":
        head = f"[{step}]" if isinstance(step, int) else step
        self.path = head + ("." if self.path[:1] not in ("", "[") else "") + self.path
        return self

    def __str__(self) -> str:
        return f"{self.path} {self.problem}".strip()


def expected(what: str, value: object, advice: str = "") -> Wrong:
    return Wrong(f"must be {what}, got {show(value)}.{advice}")


class Reference(NamedTuple):
    """A name that must be declared somewhere else."""

    kind: str
    id: str
    field: str = ""


_reference = partial(tuple.__new__, Reference)
"""Several times quicker than the class, which a large world would call a million times."""
_references: ContextVar[list[Reference]] = ContextVar("references")


def refer(kind: str, id: str) -> None:
    _references.get().append(_reference((kind, id, "")))


@attrs.frozen
class Known:
    """The text names a definition of this kind, or a person."""

    kind: str

    def __call__(self, id: str) -> str:
        refer(self.kind, id)
        return id


@attrs.frozen
class Between:
    low: float
    high: float = math.inf

    def __call__(self, number: float) -> float:
        if self.low <= number <= self.high:
            return number
        value = plain(number)
        if self.high == math.inf or (number < self.low and self.high > 1e6):
            raise expected(f"at least {self.low:g}", value)
        raise expected(f"from {self.low:g} to {self.high:g}", value)


@attrs.frozen
class Accept:
    """Rewrites a looser spelling before the type is read."""

    rewrite: Callable[[Any], Any]


@attrs.frozen
class Parse:
    """Reads the value itself, for a type that annotations cannot describe."""

    parse: Callable[[Any], Any]


def _text(value: object, _: object) -> str:
    if type(value) is str and value.isascii():
        return value
    if not isinstance(value, str):
        raise expected("text", value)
    try:
        return plain_text(value)
    except NotPlain as error:
        raise Wrong(f"must be valid text: {error}.") from None


def _number(value: Any, _: object) -> float:
    if type(value) not in _NUMBERS and (not isinstance(value, Real) or isinstance(value, bool)):
        raise expected("a number", value)
    if not -_LARGEST < value < _LARGEST:
        raise expected("a finite number", value)
    return float(value)


def _whole(value: object, _: object) -> int:
    number = _number(value, None)
    if not number.is_integer() or abs(number) > 2**53:
        raise expected("a whole number", value)
    return int(number)


def _flag(value: object, _: object) -> bool:
    if not isinstance(value, bool):
        raise expected("true or false", value)
    return value


def _json(value: object, _: object) -> Any:
    try:
        return plain(value, INPUT_DEPTH)
    except NotPlain as error:
        raise Wrong(f"must be plain JSON data, but {error}.") from None


def _annotated(annotation: Any) -> Hook:
    base, *extras = get_args(annotation)
    rewrites = [extra.rewrite for extra in extras if isinstance(extra, Accept)]
    parsers = [extra.parse for extra in extras if isinstance(extra, Parse)]
    checks = [extra for extra in extras if callable(extra)]
    inner: Hook = (lambda value, _: parsers[0](value)) if parsers else hook_for(base)

    def hook(value: object, _: object) -> object:
        for rewrite in rewrites:
            value = rewrite(value)
        value = inner(value, base)
        for check in checks:
            value = check(value)
        return value

    if rewrites or parsers or len(checks) != 1:
        return hook
    # The commonest values of a large world take one call here, not three.
    check = checks[0]
    if base is float and isinstance(check, Between):
        low, high = max(check.low, -_LARGEST / 2), min(check.high, _LARGEST / 2)
        return lambda x, _: x if type(x) is float and low <= x <= high else hook(x, None)
    if base is str:
        return lambda x, _: check(x) if type(x) is str and x.isascii() else hook(x, None)
    return hook


def _optional(annotation: Any) -> Hook:
    (base,) = (arg for arg in get_args(annotation) if arg is not types.NoneType)
    inner = hook_for(base)
    return lambda value, _: None if value is None else inner(value, base)


def _literal(annotation: Any) -> Hook:
    choices = get_args(annotation)

    def hook(value: object, _: object) -> object:
        if value not in choices:
            raise Wrong(f"cannot be {show(value)}.{suggest(value, choices)}")
        return choices[choices.index(value)]

    return hook


def _under(step: str | int, hook: Hook, value: object) -> Any:
    try:
        return hook(value, None)
    except Wrong as wrong:
        raise wrong.under(step) from None


def _tuple(annotation: Any) -> Hook:
    any_length = get_origin(annotation) is Sequence or get_args(annotation)[-1] is ...
    hooks = [hook_for(arg) for arg in get_args(annotation) if arg is not ...]

    def hook(value: Any, _: object) -> tuple[Any, ...]:
        if any_length and isinstance(value, (set, frozenset)):
            value = sorted(value, key=repr)
        if isinstance(value, (str, bytes, Mapping)) or not isinstance(value, Iterable):
            raise expected("a list", value)
        if any_length:
            return tuple([_under(i, hooks[0], item) for i, item in enumerate(value)])
        items = list(value)
        if len(items) != len(hooks):
            raise expected(f"a list of {len(hooks)}", value)
        return tuple([_under(i, hooks[i], item) for i, item in enumerate(items)])

    return hook


def _dict(annotation: Any) -> Hook:
    read_key, read_value = map(hook_for, get_args(annotation))

    def hook(value: object, _: object) -> dict[str, Any]:
        if not isinstance(value, (dict, Mapping)):  # The first is much quicker to test.
            raise expected("a table of names and values", value)
        table, items = {}, {read_key(key, None): item for key, item in value.items()}
        for key in sorted(items):
            try:
                table[key] = read_value(items[key], None)
            except Wrong as wrong:
                raise wrong.under(key) from None
        return table

    return hook


def _record(cls: Any) -> Hook:
    fields = [field for field in attrs.fields(cls) if not field.metadata.get("internal")]
    hooks = {field.name: hook_for(field.type) for field in fields}
    required = [field.name for field in fields if field.default is attrs.NOTHING]

    def hook(value: Any, _: object) -> object:
        if isinstance(value, cls):
            value = {name: getattr(value, name) for name in hooks}
        elif not isinstance(value, (dict, Mapping)):
            raise expected("a table of fields", value)
        return cls(**read_fields(hooks, value, required))

    return hook


def read_fields(
    hooks: Mapping[str, Hook], values: Mapping[str, Any], required: Iterable[str] = ()
) -> dict[str, Any]:
    """Reads each value with its own hook, and notes which field made which reference."""
    found = _references.get()
    fields = {}
    for name, value in values.items():
        if name not in hooks:
            raise Wrong(f"has no field {show(name)}.{suggest(name, hooks)}")
        first = len(found)
        try:
            fields[name] = hooks[name](value, None)
        except Wrong as wrong:
            raise wrong.under(name) from None
        if len(found) > first:
            for at in range(first, len(found)):
                found[at] = _reference((found[at][0], found[at][1], name))
    for name in required:
        if name not in fields:
            raise Wrong("is required.").under(name)
    return fields


_converter = cattrs.Converter(omit_if_default=True)
for _type, _hook in ((str, _text), (float, _number), (int, _whole), (bool, _flag)):
    _converter.register_structure_hook(_type, _hook)
_converter.register_structure_hook_func(lambda annotation: annotation is Any, _json)
_converter.register_structure_hook_factory(attrs.has, _record)
_FACTORIES: dict[object, Callable[[Any], Hook]] = {
    Annotated: _annotated,
    Union: _optional,
    types.UnionType: _optional,
    Literal: _literal,
    tuple: _tuple,
    Sequence: _tuple,
    dict: _dict,
}
_converter.register_structure_hook_factory(
    lambda annotation: get_origin(annotation) in _FACTORIES,
    lambda annotation: _FACTORIES[get_origin(annotation)](annotation),
)


hook_for: Callable[[Any], Hook] = _converter.get_structure_hook


def gathering(references: list[Reference], reader: Callable[..., Any], *args: Any) -> Any:
    """Calls a reader, adding the names that its values refer to to `references`."""
    token = _references.set(references)
    try:
        return reader(*args)
    finally:
        _references.reset(token)


def read(annotation: Any, value: object, references: list[Reference] | None = None) -> Any:
    """`value` as the annotated type, or `Wrong`."""
    return gathering([] if references is None else references, hook_for(annotation), value, None)


def read_some(cls: Any, values: Mapping[str, Any], references: list[Reference]) -> dict[str, Any]:
    """Some of a record's fields, read as they would be in the whole."""
    hooks = {f.name: hook_for(f.type) for f in attrs.fields(cls) if not f.metadata.get("internal")}
    fields: dict[str, Any] = gathering(references, read_fields, hooks, values)
    return fields


def to_plain(value: object) -> Any:
    """A value that was read, as JSON again. Records leave out their defaults."""
    return plain(_converter.unstructure(value))
