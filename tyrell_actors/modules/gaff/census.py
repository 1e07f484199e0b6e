# Compiled by mypyc.
"""How many people there are and how they feel, as any region can read from the board."""

from typing import Final, final

from tyrell_actors.core.person import ACTIVE, Person
from tyrell_actors.core.presence import CARDS
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.core.streams import Deal
from tyrell_actors.modules.gaff.definitions import BUILT_IN_METRICS
from tyrell_actors.modules.gaff.state import SURVEY, arm, hour_after
from tyrell_actors.modules.reverie.feelings import NO_MOOD, mood_of
from tyrell_actors.views import Card

MOODS: Final = "moods"
"""On the board, by region: [how many are active, their mean mood]."""

_SAMPLE: Final = 64
_STATUS: Final = Card.__struct_fields__.index("status")


def surveys_mood(rules: Rules) -> bool:
    has_metrics = len(rules.table("metric")) > len(BUILT_IN_METRICS)
    return (has_metrics or bool(rules.table("storylet"))) and "reverie" in rules.module_by_name


def plan_survey(world: RegionWorld) -> None:
    """Has the region report at the last barrier before a coming hour."""
    if world.people and surveys_mood(world.rules):
        window = world.rules.settings.window_ms
        next_barrier = (world.now_ms // window + 1) * window
        arm(world, SURVEY, (hour_after(next_barrier) - 1) // window * window)


def welcome(person: Person) -> None:
    """A region with nobody in it has no survey planned."""
    if len(person.world.people) == 1:
        plan_survey(person.world)


def report_mood(world: RegionWorld) -> None:
    active = [person for person in world.roster.in_order() if person.status == ACTIVE]
    size, whole = min(len(active), _SAMPLE), 0.0
    deal = Deal(world.keyed_stream("mood", world.id, world.now_ms), len(active))
    for _ in range(size):
        whole += mood_of(active[deal.next()])
    world.write(MOODS, world.id, "=", [len(active), whole / size] if active else None)


@final
class Census:
    """The totals as of the last barrier or input, worked out again only after a change."""

    def __init__(self, rules: Rules) -> None:
        self._cards = rules.commons.board.section(CARDS)
        self._moods = rules.commons.board.section(MOODS)
        self._cards_version = self._moods_version = -1
        self._people = 0
        self._mood = NO_MOOD

    def people(self) -> float:
        if self._cards_version != self._cards.version:
            self._cards_version = self._cards.version
            self._people = sum(card[_STATUS] == ACTIVE for card in self._cards.values.values())
        return float(self._people)

    def mood(self) -> float:
        if self._moods_version != self._moods.version:
            self._moods_version = self._moods.version
            whole = people = 0.0
            for region in sorted(self._moods.values):
                count, mean = self._moods.values[region]
                whole += float(count) * float(mean)
                people += float(count)
            self._mood = whole / people if people > 0.0 else NO_MOOD
        return self._mood
