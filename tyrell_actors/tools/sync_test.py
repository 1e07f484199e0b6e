"""Lives each step twice, to catch a callback that is not a function of the state."""

from typing import Self

from tyrell_actors.api.commands import checked
from tyrell_actors.definitions.types import Minutes, Positive
from tyrell_actors.errors import Desync
from tyrell_actors.tools.differences import Difference, between_checkpoints
from tyrell_actors.tools.tally import sample_times
from tyrell_actors.world import World
from tyrell_mailbox.envelope import ROOT_REGION
from tyrell_regions.time import to_minutes

_FOR_EVER = 1e9


class OutOfSync(Desync):
    """A step came out differently the second time. `difference.a` is the first time's value."""

    def __init__(self, difference: Difference) -> None:
        super().__init__(difference.region or ROOT_REGION, difference.time)
        self.args = (difference,)
        self.difference = difference

    def __str__(self) -> str:
        return (
            f"a step did not repeat. At {self.difference}. A callback probably reads the wall "
            "clock, `random` or live game state, or keeps something that is not saved."
        )


def replay_difference(world: World) -> Difference | None:
    """How the world differs from a scratch copy that replays it from the last checkpoint."""
    engine = world._engine
    timeline = engine.history_in_place()
    present = timeline.snapshot()
    scratch = timeline.relive(timeline.now, engine.audience(quiet=True))
    try:
        for _ in scratch.freezing():
            pass
        return between_checkpoints(present, scratch.checkpoint(present.cursor))
    finally:
        scratch.release()


class SyncTest:
    """A context manager. Call `check` after each step of your own, or let `advance` make them."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.checks = 0
        world.prepare()
        self._begin_step()

    def check(self) -> None:
        """Replays all that happened since the last check, inputs too; raises `OutOfSync`."""
        difference = replay_difference(self.world)
        self.checks += 1
        self._begin_step()
        if difference is not None:
            raise OutOfSync(difference)

    def advance(self, minutes: Minutes, every: Positive | None = None) -> None:
        """Moves on, with a check after each window or each `every` minutes."""
        world = self.world
        minutes = checked("sync_test.advance", "minutes", Minutes, minutes)
        step = checked("sync_test.advance", "every", Positive | None, every)
        window = to_minutes(world._engine.cluster.window)
        for time in sample_times(world.now, minutes, step or window):
            world.advance_to(time)
            self.check()

    def close(self) -> None:
        """Lets the world take its own checkpoints again."""
        self.world._engine.timeline.history.rest_after(0.0)

    def _begin_step(self) -> None:
        timeline = self.world._engine.timeline
        timeline.checkpoint()
        # A checkpoint inside the step would hide from the replay what came before it.
        timeline.history.rest_after(_FOR_EVER)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
