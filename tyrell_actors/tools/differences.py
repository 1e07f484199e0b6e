"""Where two states of a world part ways."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from msgspec.structs import replace

from tyrell_actors.definitions.schema import show
from tyrell_actors.views import View
from tyrell_regions.checkpoint import Checkpoint
from tyrell_regions.time import to_minutes

ABSENT = "(absent)"
"""Stands for the value that one side lacks."""

State = dict[str, Any]
Mismatch = tuple[str, Any, Any]
"""The path to a value, and what each side has there."""


class Difference(View, frozen=True):
    """The first thing that differs, and its value on each side."""

    time: float
    region: str | None
    """None for the board and the clock, which are no region's."""
    person: str | None
    field: str
    """A path into the person's record, or else into the region's or the world's."""
    a: Any
    b: Any
    notes: tuple[str, ...] = ()
    """What else is known, such as when the two last agreed."""

    def noting(self, *notes: str) -> "Difference":
        return replace(self, notes=(*self.notes, *notes))

    def __str__(self) -> str:
        where = [f"minute {self.time:.12g}"]
        where += [] if self.region is None else [f"region {self.region!r}"]
        where += [] if self.person is None else [f"person {self.person!r}"]
        return f"{', '.join(where)}: {self.field} is {show(self.a)} against {show(self.b)}"


def mismatches(a: Any, b: Any, path: str = "") -> Iterator[Mismatch]:
    """Each innermost value that differs. As in the hash, 1 is 1.0 but is not True."""
    if isinstance(a, dict) and isinstance(b, dict):
        for key in sorted(a.keys() | b.keys()):
            under = f"{path}.{key}" if path else key
            yield from mismatches(a.get(key, ABSENT), b.get(key, ABSENT), under)
    elif isinstance(a, list) and isinstance(b, list):
        for index, (ours, theirs) in enumerate(zip_longest(a, b, fillvalue=ABSENT)):
            yield from mismatches(ours, theirs, f"{path}[{index}]")
    elif a != b or isinstance(a, bool) != isinstance(b, bool):
        yield path, a, b


def between_states(a: State, b: State) -> Difference | None:
    """For two values of `world.s`. People come first, then regions, then the board."""
    time = to_minutes(min(a["now_ms"], b["now_ms"]))
    ours, theirs = _people(a), _people(b)
    for id in sorted(ours.keys() | theirs.keys()):
        region, record = ours.get(id, (ABSENT, None))
        other_region, other = theirs.get(id, (ABSENT, None))
        if region != other_region:
            owner = region if id in ours else other_region
            return Difference(time, owner, id, "region", region, other_region)
        # A count of draws or decisions shows that something differed, but not what.
        found = sorted(mismatches(record, other), key=lambda m: m[0].startswith("counts"))
        if found:
            others = ", ".join(path for path, _, _ in found[1:6])
            notes = (f"In the same record: {others}.",) if others else ()
            return Difference(time, region, id, *found[0], notes)
    for id in sorted(a["regions"].keys() & b["regions"].keys()):
        for mismatch in mismatches(a["regions"][id], b["regions"][id]):
            return Difference(time, id, None, *mismatch)
    for mismatch in mismatches(a, b):
        return Difference(time, None, None, *mismatch)
    return None


def between_checkpoints(a: Checkpoint, b: Checkpoint) -> Difference | None:
    """None exactly when they have one hash, which it seldom has to work out."""
    if a.time == b.time and a.start == b.start and a.first_difference(b) is None:
        return None
    return between_states(a.to_plain(), b.to_plain())


def _people(state: State) -> dict[str, tuple[str, Any]]:
    return {
        id: (name, record)
        for name, region in state["regions"].items()
        for id, record in region["people"].items()
    }
