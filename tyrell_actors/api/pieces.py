"""Long work on a whole world, done a region at a time so that an event loop can run in between."""

from collections.abc import Callable, Generator, Iterable
from typing import Any, TypeVar

import msgspec

from tyrell_mailbox.plain import plain_text
from tyrell_regions.collector import collector_paused

T = TypeVar("T")

Work = Generator[None, None, T]
"""It yields after each piece, and returns its result."""

_members = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


def finish(work: Work[T], pause: Callable[[], object] = lambda: None) -> T:
    """Does all of it, with a call of `pause` after each piece."""
    with collector_paused():
        while True:
            try:
                next(work)
            except StopIteration as end:
                result: T = end.value
                return result
            pause()


def encoding(
    value: object,
    levels: int,
    encode: Callable[[Any], bytes],
    order: Callable[[Iterable[str]], list[str]] = list,
) -> Work[object]:
    """The outer `levels` of dicts, with all below them encoded. The rest is then quick."""
    if levels and type(value) is dict and all(type(key) is str for key in value):
        outline = {}
        for key in order(value):
            outline[plain_text(key)] = yield from encoding(value[key], levels - 1, encode, order)
        return outline
    piece = msgspec.Raw(encode(value))
    yield
    return piece


def parsing(text: str | bytes | bytearray | msgspec.Raw, levels: int) -> Work[Any]:
    """JSON, with each value that lies `levels` objects deep as one piece."""
    start = text[:1] if isinstance(text, str) else bytes(memoryview(text)[:1])
    if not levels or start not in ("{", b"{"):
        value = msgspec.json.decode(text)
    else:
        value = {}
        for key, member in _members(text).items():
            value[key] = yield from parsing(member, levels - 1)
    yield
    return value
