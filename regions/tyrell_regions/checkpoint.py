"""A whole world at one stop."""

from typing import Any, Self

import attrs

from tyrell_mailbox.plain import NotPlain, digest
from tyrell_regions.errors import RegionFailed
from tyrell_regions.frozen import Frozen


@attrs.frozen(eq=False)
class Checkpoint:
    time: int
    start: int
    """When the world began. No event runs until time moves on from it."""
    cursor: int
    """How many journal entries had been applied."""
    declared: int
    """How many declarations were in force."""
    board: dict[str, Frozen]
    regions: dict[str, Frozen]

    @property
    def position(self) -> tuple[int, int]:
        return self.time, self.cursor

    def digests(self) -> dict[str, str]:
        """One for each region, and one for each section of the board."""
        digests = {}
        for name, part in self.parts().items():
            try:
                digests[name] = part.digest()
            except NotPlain as error:
                message = f"a callback put something in region {name!r} that is not JSON: {error}"
                raise RegionFailed(message, name) from None
        return digests

    def parts(self) -> dict[str, Frozen]:
        return {f"board:{name}": part for name, part in self.board.items()} | self.regions

    def hash(self) -> str:
        return digest([self.time, self.start, self.digests()])

    def first_difference(self, other: "Checkpoint") -> str | None:
        ours, theirs = self.parts(), other.parts()
        for name in [*sorted(self.regions), *sorted(ours.keys() | theirs.keys())]:
            if name not in ours or name not in theirs or not ours[name].same_state(theirs[name]):
                return name
        return None

    def to_plain(self) -> dict[str, Any]:
        return {
            "now_ms": self.time,
            "start_ms": self.start,
            "board": {name: self.board[name].state() for name in sorted(self.board)},
            "regions": {id: self.regions[id].state() for id in sorted(self.regions)},
        }

    @classmethod
    def from_plain(cls, state: dict[str, Any]) -> Self:
        board = {name: Frozen(values) for name, values in state["board"].items()}
        regions = {id: Frozen(region) for id, region in state["regions"].items()}
        return cls(int(state["now_ms"]), int(state["start_ms"]), 0, 0, board, regions)
