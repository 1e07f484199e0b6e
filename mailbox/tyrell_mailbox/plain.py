# Compiled by mypyc.
"""Plain data: the one form of JSON that mail, inputs and state are kept in."""

import math
from collections.abc import Mapping
from hashlib import blake2b
from numbers import Integral, Real
from typing import Any, Final

from msgspec import msgpack

INPUT_DEPTH: Final = 32
"""How deeply a value given by the game may nest."""
STATE_DEPTH: Final = 96
"""How deeply state may nest: it wraps such values in records of its own."""

_EXACT_FLOATS: Final = 9007199254740992.0
_SMALL_INT: Final = 1073741823
_LARGEST_INT: Final = 9223372036854775807

encode: Final = msgpack.Encoder().encode
decode: Final = msgpack.Decoder().decode


class NotPlain(ValueError):
    """A value has no JSON form."""


def plain(value: object, depth: int = STATE_DEPTH) -> Any:
    """A copy with sorted keys and whole numbers as ints, so equal values encode alike."""
    if isinstance(value, str):
        return plain_text(value)
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, float):
        return plain_number(value)
    if isinstance(value, int):
        return _plain_int(value)
    if depth == 0:
        raise NotPlain("it is nested too deeply, or contains itself")
    if isinstance(value, list):
        return [plain(item, depth - 1) for item in value]
    if isinstance(value, tuple):
        return [plain(item, depth - 1) for item in value]
    if isinstance(value, dict):
        return _plain_mapping(value, depth - 1)
    if isinstance(value, Mapping):
        return _plain_mapping(dict(value), depth - 1)
    return _plain_scalar(value)


def _plain_int(value: int) -> int:
    # The first test is on machine words, and nearly always enough.
    if not -_SMALL_INT <= value <= _SMALL_INT and not -_LARGEST_INT <= value <= _LARGEST_INT:
        raise NotPlain("a whole number must fit in 64 bits")
    return int(value)


def without_sets(value: object, depth: int = STATE_DEPTH) -> object:
    """The value itself. The encoder would write a set as a list, in an order that varies."""
    if isinstance(value, (set, frozenset)):
        raise NotPlain("a set has no JSON form; keep a sorted list")
    if depth > 0 and isinstance(value, dict):
        for item in value.values():
            without_sets(item, depth - 1)
    elif depth > 0 and isinstance(value, (list, tuple)):
        for item in value:
            without_sets(item, depth - 1)
    return value


def plain_number(value: float) -> object:
    if -_EXACT_FLOATS <= value <= _EXACT_FLOATS:
        whole = int(value)
        if float(whole) == value:
            return whole
    elif math.isnan(value) or math.isinf(value):
        raise NotPlain(f"{value!r} is not a finite number")
    return float(value)


def plain_text(value: str) -> str:
    if type(value) is str and value.isascii():
        return value
    try:
        return value.encode().decode()
    except UnicodeEncodeError:
        raise NotPlain(f"{value!r} holds half of a surrogate pair") from None


def _plain_mapping(value: dict[Any, object], depth: int) -> dict[str, object]:
    if not value:
        return {}
    keys = list(value.keys())
    for key in keys:
        if not isinstance(key, str):
            raise NotPlain(f"keys must be text, got {key!r}")
    keys.sort()
    return {plain_text(key): plain(value[key], depth) for key in keys}


def _plain_scalar(value: object) -> object:
    if isinstance(value, Integral):
        return plain(int(value))
    if isinstance(value, Real):
        return plain_number(float(value))
    raise NotPlain(f"a {type(value).__name__} has no JSON form")


def digest(value: object) -> str:
    """A fingerprint that is the same for equal plain values, on any machine."""
    return digest_of_bytes(encode(plain(value)))


def digest_of_bytes(encoded: bytes) -> str:
    return blake2b(encoded, digest_size=16).hexdigest()
