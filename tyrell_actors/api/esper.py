"""`world.esper`: the time walk's marks and reach."""

from functools import partial

from tyrell_actors.api.commands import Face, checked
from tyrell_actors.definitions.types import Id
from tyrell_actors.views import HistorySize
from tyrell_regions.time import to_minutes


class Esper(Face):
    """The time walk's marks and reach. Marks are history, not state."""

    namespace = "esper"

    def earliest(self) -> float:
        """The earliest time that `seek` can reach."""
        return self.span()[0]

    def span(self) -> tuple[float, float]:
        """The earliest time that `seek` can reach, and the furthest that the world has been."""
        timeline = self._engine.history_in_place()
        return to_minutes(timeline.earliest()), to_minutes(timeline.latest)

    def size(self) -> HistorySize:
        """How much history is held."""
        history = self._engine.history_in_place().history
        return HistorySize(len(history.checkpoints), len(history.journal.entries), history.size())

    def mark(self, name: Id) -> None:
        """Names the present time."""
        timeline = self._engine.history_in_place()
        timeline.history.marks[checked("esper.mark", "name", Id, name)] = timeline.now

    def marks(self) -> dict[str, float]:
        """The marks that can still be reached, with their times."""
        timeline = self._engine.history_in_place()
        marks = timeline.history.marks.items()
        return {name: to_minutes(time) for name, time in marks if time >= timeline.earliest()}

    def seek_mark(self, name: Id) -> bool:
        """Goes to a mark, forward or back. False if it is unknown or has been forgotten."""
        if checked("esper.seek_mark", "name", Id, name) not in self.marks():
            return False
        clock = self._engine.clock
        clock.run(partial(clock.go_to, self._engine.timeline.history.marks[name]))
        return True
