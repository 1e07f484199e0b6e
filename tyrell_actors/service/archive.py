"""Decides which declarations the database still needs once they are older than its history."""

from collections.abc import Hashable
from typing import Any

from tyrell_actors.definitions.content import LinkDef, PlaceDef


class Archive:
    """Of the declarations of one thing, it keeps the first and the latest.

    Declared in order, those leave the rules as all of them would: the first gives the thing its
    turn in its table, and the latest its value.
    """

    def __init__(self) -> None:
        self.count = 0
        """How many there have been, kept or not. The newest is always kept."""
        self._latest: dict[Hashable, tuple[Hashable, int | None]] = {}
        """For each thing: where it lies, and its latest number unless that must stay."""

    def add(self, number: int, declaration: Any) -> int | None:
        """Returns the number of the one that this makes needless, if any."""
        self.count = number + 1
        value = declaration.value
        # Links have no ids: each adds to the others.
        thing = value if isinstance(value, LinkDef) else (declaration.kind, declaration.id)
        # Every move stays: a region outlives its places, and half of the moves could make a cycle.
        where = (value.inside, value.region) if isinstance(value, PlaceDef) else None
        earlier = self._latest.get(thing)
        if earlier is None or earlier[0] != where:
            self._latest[thing] = where, None
            return None
        self._latest[thing] = where, number
        return earlier[1]
