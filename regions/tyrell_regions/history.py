"""Which checkpoints to take and keep. History is not state, so this may read the wall clock."""

from bisect import bisect_left, bisect_right
from operator import attrgetter
from time import perf_counter

from tyrell_mailbox.journal import Journal
from tyrell_regions.checkpoint import Checkpoint

_REST_PER_WORK = 24
"""Real time to let pass after a checkpoint, as a multiple of what it took."""
_MOST_CHECKPOINTS = 48
_FEWEST_CHECKPOINTS = 4
_MOST_BYTES = 128 * 2**20
"""A large world keeps only as many checkpoints as fit in this."""
_ENTRIES_WORTH_A_CHECKPOINT = 20_000

_position = attrgetter("position")


def _room_for(checkpoint: Checkpoint) -> int:
    size = sum(region.size() for region in checkpoint.regions.values())
    return max(_FEWEST_CHECKPOINTS, min(_MOST_BYTES // max(size, 1), _MOST_CHECKPOINTS))


class History:
    """Checkpoints in order, the journal that joins them, and the game's marks."""

    def __init__(self, first: Checkpoint, *, every: int, keep: int | None) -> None:
        self.every = every
        self.keep = keep
        """How far back must stay reachable; None keeps only what recovery needs."""
        self.journal = Journal()
        self.journal.first = self.journal.cursor = first.cursor
        self.checkpoints = [first]
        self.marks: dict[str, int] = {}
        self._rested_at = 0.0

    def latest_at(self, time: int, cursor: int) -> Checkpoint:
        index = bisect_right(self.checkpoints, (time, cursor), key=_position)
        return self.checkpoints[max(0, index - 1)]

    def time_after(self, time: int) -> int | None:
        """When the first checkpoint later than `time` was taken."""
        if self.checkpoints[-1].time <= time:
            return None
        return next(checkpoint.time for checkpoint in self.checkpoints if checkpoint.time > time)

    def wants_checkpoint(self, now: int) -> bool:
        last = self.checkpoints[-1]
        return (
            now - last.time >= self.every
            or self.journal.cursor - last.cursor >= _ENTRIES_WORTH_A_CHECKPOINT
        ) and perf_counter() >= self._rested_at

    def rest_after(self, seconds_spent: float) -> None:
        self._rested_at = perf_counter() + seconds_spent * _REST_PER_WORK

    def add(self, checkpoint: Checkpoint) -> None:
        index = bisect_left(self.checkpoints, checkpoint.position, key=_position)
        if index > 0:
            earlier = self.checkpoints[index - 1].regions
            for id, frozen in checkpoint.regions.items():
                if frozen.is_copy_of(earlier.get(id)):
                    checkpoint.regions[id] = earlier[id]
        self.checkpoints.insert(index, checkpoint)
        self._thin(checkpoint)

    def forget_old(self) -> None:
        """Only time's advance calls this, so that going back never shortens the way back."""
        if self.keep is not None:
            newest = self.checkpoints[-1]
            self.begin_at(self.latest_at(newest.time - self.keep, newest.cursor))

    def _thin(self, newest: Checkpoint) -> None:
        checkpoints = self.checkpoints
        if self.keep is None:
            self.begin_at(newest)
        elif len(checkpoints) > _room_for(newest):
            # Drop the one whose loss leaves the smallest gap for its distance from the present.
            def loss(index: int) -> float:
                gap = checkpoints[index + 1].time - checkpoints[index - 1].time
                return gap / (abs(newest.time - checkpoints[index].time) + self.every + 1)

            inner = [i for i in range(1, len(checkpoints) - 1) if checkpoints[i] is not newest]
            del checkpoints[min(inner, key=loss)]

    def begin_at(self, checkpoint: Checkpoint) -> None:
        """Forgets everything before one of the checkpoints."""
        del self.checkpoints[: self.checkpoints.index(checkpoint)]
        self.journal.forget_before(checkpoint.cursor)
        self.marks = {name: time for name, time in self.marks.items() if time >= checkpoint.time}

    def cut(self, now: int) -> None:
        """Forgets the checkpoints and marks of the future that a new input replaces."""
        here = (now, self.journal.cursor)
        del self.checkpoints[bisect_right(self.checkpoints, here, key=_position) :]
        self.marks = {name: time for name, time in self.marks.items() if time <= now}

    def size(self) -> int:
        """Bytes held by checkpoints, counting what they share once."""
        parts = {id(part): part for c in self.checkpoints for part in c.parts().values()}
        return sum(part.size() for part in parts.values())
