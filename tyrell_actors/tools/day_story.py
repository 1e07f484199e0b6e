"""The short story of a run's last day, at a cost that does not grow with the run or the city."""

from heapq import heappush, heappushpop

from tyrell_actors.definitions.types import DAY
from tyrell_actors.events import Logged
from tyrell_actors.tools.scores import USUAL_BASE, bases_in
from tyrell_actors.world import World

CAST = 40
"""How many people are followed through all that they do."""
HEADLINES = 400
"""How many of the most newsworthy entries about anyone else are kept."""
MOST_PERSON_DAYS = 2000
"""In a larger city the story covers less than a day, since every entry has to be heard."""
BEATS_IN_A_PARAGRAPH = 5

_WEIGHTS = {"director": 0.6}
"""A game shows its storylets itself, but here nothing else would."""


class DayStory:
    """Call `listen` at the time `begins`, and `tell` at `end`."""

    def __init__(self, world: World, end: float) -> None:
        self._world, self._end = world, end
        ids = sorted(world._engine.rules.cards.values)
        self.begins = max(
            world.now, end - DAY * MOST_PERSON_DAYS // max(len(ids), MOST_PERSON_DAYS)
        )
        self._cast = {ids[index * len(ids) // CAST] for index in range(CAST) if ids}
        self._bases = bases_in(world._engine.rules) | _WEIGHTS
        self._followed: list[tuple[int, Logged]] = []
        self._headlines: list[tuple[float, int, Logged]] = []
        self._heard = 0

    def listen(self) -> None:
        self._world.on("log", self._hear)

    def _hear(self, entry: Logged) -> None:
        self._heard += 1
        if entry.who in self._cast:
            self._followed.append((self._heard, entry))
        elif (base := self._bases.get(entry.kind, USUAL_BASE)) > USUAL_BASE:
            keep = heappush if len(self._headlines) < HEADLINES else heappushpop
            keep(self._headlines, (base, self._heard, entry))

    def tell(self) -> str:
        """Paragraphs, or "" if nothing happened."""
        self._world.off("log", self._hear)
        kept = sorted([*self._followed, *((order, entry) for _, order, entry in self._headlines)])
        # What begins at the very end is the next day's story.
        entries = [entry for _, entry in kept if entry.time < self._end]
        return self._world.irulan.tell(
            _without_loose_ends(entries), BEATS_IN_A_PARAGRAPH, weights=_WEIGHTS
        )


def _without_loose_ends(entries: list[Logged]) -> list[Logged]:
    """Leaves out the end of whatever was under way when the story began."""
    begun: set[str | None] = set()
    kept = []
    for entry in entries:
        if entry.kind in ("set-out", "started"):
            begun.add(entry.who)
        if entry.who in begun or entry.kind not in ("finished", "stopped", "interrupted"):
            kept.append(entry)
    return kept
