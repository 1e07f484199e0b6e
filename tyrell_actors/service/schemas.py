"""The JSON Schema of an annotation."""

import math
import os
import types
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Annotated, Any, Literal, Self, Union, get_args, get_origin, get_type_hints

import attrs
import msgspec

from tyrell_actors.definitions.schema import Accept, Between, Known, Parse

Schema = dict[str, Any]

_SCALARS = {str: "string", float: "number", int: "integer", bool: "boolean", types.NoneType: "null"}


def choices_of(annotation: Any) -> list[Any]:
    """The types that an annotation allows, without their metadata."""
    origin = get_origin(annotation)
    if origin is Annotated:
        return choices_of(get_args(annotation)[0])
    if origin in (Union, types.UnionType):
        return [choice for arg in get_args(annotation) for choice in choices_of(arg)]
    return [annotation]


def is_code(annotation: Any) -> bool:
    """Whether only a function, or None, will do."""
    given = [choice for choice in choices_of(annotation) if choice is not types.NoneType]
    return bool(given) and all((get_origin(choice) or choice) is Callable for choice in given)


def is_path(annotation: Any) -> bool:
    classes = [get_origin(choice) or choice for choice in choices_of(annotation)]
    return any(isinstance(cls, type) and issubclass(cls, os.PathLike) for cls in classes)


def record_fields(cls: Any) -> dict[str, tuple[Any, bool]]:
    """Of an attrs class, a struct or a `TypedDict`: each field's type, and whether it is needed."""
    if attrs.has(cls):
        fields = [field for field in attrs.fields(cls) if not field.metadata.get("internal")]
        return {field.name: (field.type, field.default is attrs.NOTHING) for field in fields}
    if issubclass(cls, msgspec.Struct):
        return {field.name: (field.type, field.required) for field in msgspec.structs.fields(cls)}
    hints = get_type_hints(cls, include_extras=True)
    return {name: (hint, name in cls.__required_keys__) for name, hint in hints.items()}


class Schemas:
    """Records are written once, in `components`, and referred to."""

    def __init__(self) -> None:
        self.components: dict[str, Schema] = {}
        self._names: dict[type, str] = {}

    def of(self, annotation: Any) -> Schema:
        origin, args = get_origin(annotation), get_args(annotation)
        if annotation is None or annotation is Self:
            return {"type": "null"}
        if origin is Annotated:
            return self._annotated(args[0], args[1:])
        if origin in (Union, types.UnionType):
            choices = [self.of(arg) for arg in args if not is_code(arg)]
            return choices[0] if len(choices) == 1 else {"anyOf": choices}
        if origin is Literal:
            return {"enum": list(args)}
        if isinstance(origin, type):
            return self._container(origin, args)
        if not isinstance(annotation, type):
            return {}
        if annotation in _SCALARS:
            return {"type": _SCALARS[annotation]}
        is_record = attrs.has(annotation) or issubclass(annotation, msgspec.Struct)
        return self._record(annotation) if is_record else {}

    def _annotated(self, base: Any, extras: Iterable[object]) -> Schema:
        schema, is_loose = self.of(base), False
        for extra in extras:
            if isinstance(extra, Between):
                schema["minimum"] = extra.low
                schema |= {"maximum": extra.high} if extra.high < math.inf else {}
            elif isinstance(extra, Known):
                schema["x-names"] = extra.kind
            is_loose |= isinstance(extra, (Accept, Parse))
        other = {"description": "A shorter spelling, such as one item in place of a list."}
        return {"anyOf": [schema, other]} if is_loose else schema

    def _container(self, origin: type, args: tuple[Any, ...]) -> Schema:
        if issubclass(origin, Awaitable):
            return self.of(args[-1])
        if issubclass(origin, Mapping):
            return {"type": "object", "additionalProperties": self.of(args[1])}
        if origin is tuple and args[-1] is not ...:
            items = [self.of(arg) for arg in args]
            return {"type": "array", "items": items, "minItems": len(args), "maxItems": len(args)}
        return {"type": "array", "items": self.of(args[0])} if issubclass(origin, Iterable) else {}

    def _record(self, cls: type) -> Schema:
        if cls not in self._names:
            taken = cls.__name__ in self.components
            name = self._names[cls] = f"{cls.__module__}.{cls.__name__}" if taken else cls.__name__
            schema = self.components[name] = {"type": "object"}
            fields = record_fields(cls)
            schema |= {"description": cls.__doc__} if cls.__doc__ else {}
            schema["properties"] = {field: self.of(hint) for field, (hint, _) in fields.items()}
            schema["required"] = [field for field, (_, needed) in fields.items() if needed]
        return {"$ref": f"#/components/schemas/{self._names[cls]}"}
