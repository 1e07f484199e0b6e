# Compiled by mypyc.
"""Remembers what functions of one owner have returned."""

from collections.abc import Callable
from typing import Any, TypeVar, final

T = TypeVar("T")


@final
class Memo:
    """The latest two are found without a look-up: a rule asks for the same ones again and again."""

    def __init__(self) -> None:
        self._built: dict[object, Any] = {}
        self._latest: object = None
        self._latest_result: Any = None
        self._previous: object = None
        self._previous_result: Any = None

    def of(self, build: Callable[[Any], T], owner: object) -> T:
        result: T
        if build is self._latest:
            result = self._latest_result
        elif build is self._previous:
            result = self._previous_result
        else:
            result = self._look_up(build, owner)
        return result

    def _look_up(self, build: Callable[[Any], Any], owner: object) -> Any:
        result = self._built.get(build)
        if result is None and build not in self._built:
            result = self._built[build] = build(owner)
        self._previous, self._previous_result = self._latest, self._latest_result
        self._latest, self._latest_result = build, result
        return result

    def clear(self) -> None:
        self._built.clear()
        self._latest = self._previous = None
