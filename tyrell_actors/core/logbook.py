# Compiled by mypyc.
"""A region's log: a ring of its latest entries."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from tyrell_mailbox.plain import plain

if TYPE_CHECKING:
    from tyrell_actors.core.region import RegionWorld

FIELDS: Final = {
    "joined": ("place",),
    "set-out": ("action", "origin", "to", "layer"),
    "arrived": ("place",),
    "started": ("action", "place", "layer", "target"),
    "finished": ("action", "place"),
    "stopped": ("action", "place"),
    "interrupted": ("action", "by"),
    "failed": ("action", "place", "why"),
    "met": ("target", "place"),
    "felt": ("feeling", "cause"),
}
"""The kinds written on every decision store bare values, which stand for these fields."""

_CELLS: Final = 6


@final
@mypyc_attr(acyclic=True)
class Line:
    """`a` to `d` are the kind's `FIELDS`, or `a` is a dict of any data."""

    def __init__(self) -> None:
        self.time: i64 = 0
        self.kind = ""
        self.who: str | None = None
        self.a: object = None
        self.b: object = None
        self.c: object = None
        self.d: object = None

    def write(
        self, time: i64, kind: str, who: str | None, a: object, b: object, c: object, d: object
    ) -> None:
        self.time = time
        self.kind = kind
        self.who = who
        self.a = a
        self.b = b
        self.c = c
        self.d = d

    def data(self) -> dict[str, Any]:
        if isinstance(self.a, dict):
            data: dict[str, Any] = plain(self.a)
            return data
        values = zip(FIELDS[self.kind], (self.a, self.b, self.c, self.d), strict=False)
        return {name: None if value in ("", "@wait") else value for name, value in values}


@final
class Logbook:
    """The oldest line is written over, so that a full log allocates nothing."""

    def __init__(self, world: RegionWorld) -> None:
        self._world = world
        self._lines = vec[Line]()
        self._oldest: i64 = 0

    def add(self, kind: str, who: str | None, a: object, b: object, c: object, d: object) -> None:
        world, oldest = self._world, self._oldest
        if len(self._lines) >= world.rules.settings.log_size > 0:
            line = self._lines[oldest]
            self._oldest += 1
            if self._oldest == len(self._lines):
                self._oldest = 0
        else:
            line = self._new_line()
        line.write(world.now_ms, kind, who, a, b, c, d)
        if world.rules.audience.log:
            world.report("log", {"kind": kind, "who": who, "data": line.data()})

    def _new_line(self) -> Line:
        line = Line()
        if self._world.rules.settings.log_size > 0:
            self._lines = append(self._lines, line)
        return line

    def _in_order(self) -> list[Line]:
        lines = list(self._lines)
        return lines[self._oldest :] + lines[: self._oldest]

    def dump(self) -> dict[str, Any]:
        lines = self._in_order()
        cells: list[Any] = []
        for line in lines:
            cells.extend((line.kind, line.who, line.a, line.b, line.c, line.d))
        return {"times": [line.time for line in lines], "cells": cells}

    def load(self, state: dict[str, Any]) -> None:
        times: list[int] = state["times"]
        cells: list[Any] = state["cells"]
        lines = [Line() for _ in times]
        for index, line in enumerate(lines):
            at = index * _CELLS
            a, b, c, d = cells[at + 2], cells[at + 3], cells[at + 4], cells[at + 5]
            line.write(times[index], cells[at], cells[at + 1], a, b, c, d)
        self._lines, self._oldest = vec[Line](lines), 0

    def fit(self) -> None:
        """Call when `log_size` may have changed."""
        extra = max(0, len(self._lines) - self._world.rules.settings.log_size)
        self._lines, self._oldest = vec[Line](self._in_order()[extra:]), 0

    def entries(self) -> list[tuple[int, str, str | None, dict[str, Any]]]:
        """(time, kind, who, data), oldest first."""
        return [(line.time, line.kind, line.who, line.data()) for line in self._in_order()]
