"""The OpenRPC document that `rpc.discover` returns."""

import inspect
import re
from collections.abc import Iterable, Iterator, Mapping
from importlib.metadata import PackageNotFoundError, version
from typing import Any, Unpack, get_args, get_origin

from tyrell_actors.service import keys
from tyrell_actors.service.methods import Method
from tyrell_actors.service.records import record_classes
from tyrell_actors.service.schemas import Schemas, is_code, record_fields

_FIELDS_OF = re.compile(r"fields of `(\w+)`")
"""How a declaration's docstring names the record that its keywords make."""

_KEY = {
    "name": keys.PARAMETER,
    "description": "A retry with the same key gets the first result, and is not applied again.",
    "schema": {"type": "string", "minLength": 1, "maxLength": keys.LONGEST},
}


def describe(methods: Iterable[Method], events: Mapping[str, type]) -> dict[str, Any]:
    schemas, records = Schemas(), {cls.__name__: cls for cls in record_classes()}
    try:
        release = version("tyrell-actors")
    except PackageNotFoundError:
        release = "from source"
    return {
        "openrpc": "1.3.2",
        "info": {"title": "Tyrell Actors", "version": release},
        "methods": [
            _describe(method, schemas, records) for method in sorted(methods, key=lambda m: m.name)
        ],
        "x-events": {name: schemas.of(cls) for name, cls in sorted(events.items())},
        "components": {"schemas": schemas.components},
    }


def _describe(method: Method, schemas: Schemas, records: Mapping[str, type]) -> dict[str, Any]:
    params: dict[str, dict[str, Any]] = {}
    for name, hint, required in _parameters(method, records):
        if not is_code(hint):
            params.setdefault(
                name, {"name": name, "required": required, "schema": schemas.of(hint)}
            )
    listed = sorted(params.values(), key=lambda param: not param["required"])
    return {
        "name": method.name,
        "description": inspect.getdoc(method.function) or "",
        "params": [*listed, _KEY] if method.changes else listed,
        "result": {"name": "result", "schema": schemas.of(method.hints.get("return", Any))},
        "x-changes": method.changes,
        "x-websocket-only": method.needs_session,
    }


def _parameters(method: Method, records: Mapping[str, type]) -> Iterator[tuple[str, Any, bool]]:
    for name, parameter in method.signature.parameters.items():
        hint = method.hints[name]
        if parameter.kind is not parameter.VAR_KEYWORD:
            yield name, hint, parameter.default is parameter.empty
            continue
        named = _FIELDS_OF.search(method.function.__doc__ or "")
        record = (
            get_args(hint)[0] if get_origin(hint) is Unpack else named and records.get(named[1])
        )
        for field, (field_hint, required) in (record_fields(record) if record else {}).items():
            yield field, field_hint, required
