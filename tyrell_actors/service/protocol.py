"""JSON-RPC 2.0: reading requests and writing replies. It does no I/O."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Any, NamedTuple

import msgspec

from tyrell_actors.api.commands import Face
from tyrell_actors.errors import DefinitionError, InputError, TyrellError
from tyrell_actors.service.limits import Limits


class Code(IntEnum):
    PARSE_ERROR = -32700
    INVALID_REQUEST = -32600
    METHOD_NOT_FOUND = -32601
    INVALID_PARAMS = -32602
    INTERNAL_ERROR = -32603
    WORLD_FAILED = -32000
    UNAUTHORISED = -32001
    FORBIDDEN = -32002
    OVER_LIMIT = -32003
    KEY_REUSED = -32004
    NEEDS_WEBSOCKET = -32005
    UNAVAILABLE = -32006


class RpcError(TyrellError):
    """What a client is told in place of a result."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code


NO_ID: Any = object()
"""The id of a notification, which gets no reply."""


class Call(NamedTuple):
    method: str
    params: dict[str, Any] | list[Any]
    id: Any


def _as_json(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Face):  # Some declarations return their face, for chaining.
        return None
    if callable(value):
        return "<function>"
    raise NotImplementedError(f"a {type(value).__name__} has no JSON form")


encode = msgspec.json.Encoder(enc_hook=_as_json).encode
_decode = msgspec.json.Decoder().decode


def parse(message: bytes, limits: Limits) -> Any:
    """The JSON of one request or a batch, or `RpcError`."""
    too_deep = f"a message may nest at most {limits.nesting} deep."
    try:
        parsed = _decode(message)
    except RecursionError:
        raise RpcError(Code.OVER_LIMIT, too_deep) from None
    except ValueError as error:
        raise RpcError(Code.PARSE_ERROR, f"the message is not JSON: {error}.") from None
    if parsed == []:
        raise RpcError(Code.INVALID_REQUEST, "a batch needs at least one call.")
    if type(parsed) is list and len(parsed) > limits.batch:
        problem = f"a batch may hold {limits.batch} calls, got {len(parsed)}."
        raise RpcError(Code.OVER_LIMIT, problem)
    if _nests_beyond(parsed, limits.nesting):
        raise RpcError(Code.OVER_LIMIT, too_deep)
    return parsed


def _nests_beyond(value: object, depth: int) -> bool:
    level: list[Any] = [[value]]
    for _ in range(depth + 1):
        level = [
            item
            for holder in level
            for item in (holder.values() if type(holder) is dict else holder)
            if type(item) in (dict, list)
        ]
        if not level:
            return False
    return True


def id_of(request: object) -> Any:
    """What a reply to a request is addressed by, even if the rest of it is wrong."""
    id = request.get("id") if type(request) is dict else None
    return id if type(id) in (str, int, float) else None


def read_call(request: Any) -> Call:
    if type(request) is not dict or request.get("jsonrpc") != "2.0":
        raise RpcError(Code.INVALID_REQUEST, 'a call is an object with "jsonrpc": "2.0".')
    call = Call(request.get("method", 0), request.get("params", []), request.get("id", NO_ID))
    if type(call.method) is not str:
        raise RpcError(Code.INVALID_REQUEST, "method must be text.")
    if type(call.params) not in (dict, list):
        raise RpcError(Code.INVALID_REQUEST, "params must be an object or an array.")
    if type(call.id) in (bool, dict, list):
        raise RpcError(Code.INVALID_REQUEST, "id must be text, a number or null.")
    return call


def success(id: object, result: bytes) -> bytes:
    return b'{"jsonrpc":"2.0","id":%b,"result":%b}' % (encode(id), result)


def failure(id: object, error: TyrellError) -> bytes:
    body: dict[str, Any]
    if isinstance(error, RpcError):
        body = {"code": error.code, "message": str(error)}
    else:
        refused = isinstance(error, (InputError, DefinitionError))
        code = Code.INVALID_PARAMS if refused else Code.WORLD_FAILED
        body = {"code": code, "message": str(error), "data": {"type": type(error).__name__}}
    return encode({"jsonrpc": "2.0", "id": id, "error": body})


def events_notice(events: list[bytes]) -> bytes:
    return b'{"jsonrpc":"2.0","method":"events","params":{"events":[%b]}}' % b",".join(events)
