# Compiled by mypyc.
"""A region's log: a ring of its latest entries."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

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
}
"""The kinds written on every decision store bare values, which stand for these fields."""

_CELLS: Final = 6


def data_of(kind: str, values: list[Any]) -> dict[str, Any]:
    if isinstance(values[0], dict):
        data: dict[str, Any] = plain(values[0])
        return data
    names = FIELDS[kind]
    return {name: None if values[i] in ("", "@wait") else values[i] for i, name in enumerate(names)}


@final
class Logbook:
    """Entries lie side by side in one list, so that writing one allocates nothing."""

    def __init__(self, world: RegionWorld) -> None:
        self._world = world
        self._times = vec[i64]()
        self._cells: list[Any] = []
        self._oldest: i64 = 0

    def add(self, kind: str, who: str | None, a: object, b: object, c: object, d: object) -> None:
        """`a` to `d` are the kind's `FIELDS`, or `a` is a dict of any data."""
        world = self._world
        if world.rules.audience.log:
            world.report("log", {"kind": kind, "who": who, "data": data_of(kind, [a, b, c, d])})
        size = world.rules.settings.log_size
        if len(self._times) < size:
            self._times = append(self._times, world.now_ms)
            self._cells.extend((kind, who, a, b, c, d))
        elif size > 0:
            cells, at = self._cells, self._oldest * _CELLS
            self._times[self._oldest] = world.now_ms
            cells[at] = kind
            cells[at + 1] = who
            cells[at + 2] = a
            cells[at + 3] = b
            cells[at + 4] = c
            cells[at + 5] = d
            self._oldest = self._oldest + 1 if self._oldest + 1 < len(self._times) else 0

    def dump(self) -> dict[str, Any]:
        times, split = list(self._times), self._oldest
        cells = self._cells[split * _CELLS :] + self._cells[: split * _CELLS]
        return {"times": times[split:] + times[:split], "cells": cells}

    def load(self, state: dict[str, Any]) -> None:
        self._times = vec[i64](state["times"])
        self._cells = state["cells"]
        self._oldest = 0

    def fit(self) -> None:
        """Call when `log_size` may have changed."""
        state = self.dump()
        extra = max(0, len(self._times) - self._world.rules.settings.log_size)
        self.load({"times": state["times"][extra:], "cells": state["cells"][extra * _CELLS :]})

    def entries(self) -> list[tuple[int, str, str | None, dict[str, Any]]]:
        """(time, kind, who, data), oldest first."""
        state = self.dump()
        rows = [state["cells"][at : at + _CELLS] for at in range(0, len(self._cells), _CELLS)]
        return [
            (time, row[0], row[1], data_of(row[0], row[2:]))
            for time, row in zip(state["times"], rows, strict=True)
        ]
