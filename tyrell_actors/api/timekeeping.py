"""The methods of `World` that move time, save and load."""

from functools import partial
from typing import Annotated, Any

from tyrell_actors.api import saves
from tyrell_actors.api.commands import Face, checked
from tyrell_actors.api.pieces import T, Work, finish
from tyrell_actors.api.save_files import FilePath, read_save, write_save
from tyrell_actors.api.save_format import unsealing
from tyrell_actors.definitions.schema import Between
from tyrell_actors.definitions.types import Amount, Minutes, Moment, Positive
from tyrell_regions.collector import collector_paused
from tyrell_regions.time import to_ms

Speed = Annotated[float, Between(-1e6, 1e6)]


class Timekeeping(Face):
    """Called in a listener, whatever moves time or loads runs after the outer call returns."""

    @property
    def now(self) -> float:
        """Minutes since the midnight that began day 0, as of the last stop."""
        self._engine.guard()
        return self._engine.now

    @property
    def speed(self) -> float:
        """Multiplies the pace of `tick`: 0 pauses, and below 0 plays backward."""
        return self._engine.clock.speed

    @speed.setter
    def speed(self, speed: Speed) -> None:
        self._engine.clock.speed = checked("world", "speed", Speed, speed)

    @property
    def minutes_per_second(self) -> float:
        """Game minutes in each real second given to `tick`, at speed 1."""
        return self._engine.clock.minutes_per_second

    @minutes_per_second.setter
    def minutes_per_second(self, pace: Positive) -> None:
        self._engine.clock.minutes_per_second = checked(
            "world", "minutes_per_second", Positive, pace
        )

    @property
    def budget_ms(self) -> float:
        """Real time that one `tick` may take."""
        return self._engine.clock.budget_ms

    @budget_ms.setter
    def budget_ms(self, budget: Positive) -> None:
        self._engine.clock.budget_ms = checked("world", "budget_ms", Positive, budget)

    def prepare(self) -> None:
        """Checks the content and hands regions to the workers, as time's first move would.

        Call it behind a loading screen, so that the first frame stays within its budget.
        """
        self._engine.ready()
        self._engine.prepare()
        self._engine.rules.atlas.roads()  # The first decision would otherwise build the graph.

    def tick(self, seconds: Amount) -> None:
        """Moves by one frame's real seconds, and returns within `budget_ms`."""
        if type(seconds) is not float or not 0.0 <= seconds < 1e9:
            seconds = checked("tick", "seconds", Amount, seconds)
        self._engine.clock.tick(seconds)

    def advance(self, minutes: Minutes) -> None:
        """Moves by some minutes, however long that takes."""
        clock = self._engine.clock
        clock.run(partial(clock.go_by, to_ms(checked("advance", "minutes", Minutes, minutes))))

    def advance_to(self, time: Moment) -> None:
        """Moves to a time. It is the same as `seek`."""
        self.seek(time)

    def seek(self, time: Moment) -> None:
        """Goes to a time, forward or back, and lands after all the inputs made at it."""
        clock = self._engine.clock
        clock.run(partial(clock.go_to, to_ms(checked("seek", "time", Moment, time))))

    def rewind(self, minutes: Minutes) -> None:
        """Goes back some minutes, or as far as history reaches."""
        clock = self._engine.clock
        clock.run(partial(clock.go_by, -to_ms(checked("rewind", "minutes", Minutes, minutes))))

    def hash(self) -> str:
        """A fingerprint of the whole state, the same on any machine and any number of workers."""
        return self._finish(saves.hashing(self._engine))

    @property
    def s(self) -> dict[str, Any]:
        """A plain-JSON copy of the whole state. Its times are game milliseconds."""
        self._engine.ready()
        with collector_paused():
            return self._finish(saves.thawing(self._engine.timeline.snapshot()))

    def save(self, with_history: bool = False) -> dict[str, Any]:
        """The state as plain JSON, with a format version and a checksum."""
        return self._finish(saves.saving(self._engine, with_history=with_history))

    def load(self, data: dict[str, Any] | str | bytes) -> None:
        """Replaces all state with a save's. A bad save raises `SaveError` and changes nothing."""
        with collector_paused():
            opened = saves.open_save(self._engine, *finish(unsealing(data), self._engine.pause))
        self._engine.clock.run(partial(saves.load, self._engine, *opened))

    def save_file(self, path: FilePath, with_history: bool = False) -> None:
        """Writes a save. If that fails or is cut off, the file that was there is left intact."""
        write_save(path, self._finish(saves.saving_text(self._engine, with_history=with_history)))

    def load_file(self, path: FilePath) -> None:
        """Loads a save from a file, as `load` does."""
        self.load(read_save(path))

    def _finish(self, work: Work[T]) -> T:
        # Before the collector is paused, since a step in flight ends in the game's listeners.
        self._engine.ready()
        return finish(work, self._engine.pause)
