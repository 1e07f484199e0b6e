"""Who a soak may pick on, and how it keeps their number steady."""

from collections.abc import Iterator
from random import Random
from typing import Any

from tyrell_actors.core.person import AWAY, GONE
from tyrell_actors.views import Card
from tyrell_actors.world import World

Call = tuple[str, dict[str, Any]]
"""A method of the world, such as "reverie.feel", and its keywords."""

_ONE_BYSTANDER_IN = 3
_CIRCLE = 6
"""How many people a run of calls is about, so that their dealings add up."""
_STAY = 0.8
_TOGETHER = 0.25
_MOST_AWAY = 0.1
_MOST_EXTRA = 0.05
_COPIED = ("name", "home", "job", "routine", "traits", "values", "tags", "vars", "inventory")


def _some_households(homes: dict[str, str | None], random: Random) -> set[str]:
    """The members of whole households, up to a third of everyone. The homeless count as alone."""
    households: dict[tuple[str | None, str], list[str]] = {}
    for id, home in homes.items():
        households.setdefault((home, "" if home else id), []).append(id)
    chosen: set[str] = set()
    for members in random.sample(list(households.values()), len(households)):
        if len(chosen) + len(members) <= len(homes) // _ONE_BYSTANDER_IN:
            chosen.update(members)
    return chosen


class Population:
    """No input names a bystander, so whatever goes wrong for one is the world's own doing.

    Nor does any name their homes or their housemates, whose followers would take their beds.
    """

    def __init__(self, world: World, random: Random) -> None:
        self._engine = world._engine
        self._random = random
        records = {
            id: record["profile"] | record
            for region in world.s["regions"].values()
            for id, record in region["people"].items()
            if record["status"] != GONE
        }
        self._holders = sorted(records)
        """Who has each of the first people's homes and jobs now."""
        self._definitions = [
            {name: records[id][name] for name in _COPIED if records[id].get(name)}
            for id in self._holders
        ]
        homes = {id: records[id].get("home") for id in self._holders}
        self.bystanders = _some_households(homes, random)
        self.quiet_homes = {home for id in self.bystanders if (home := homes[id]) is not None}
        self._spared: set[str] = set()
        self.added = 0
        self._cast: list[str] = []
        self._gone: list[str] = []
        self._circle: list[str] = []
        self.recount()

    def statuses(self) -> dict[str, str]:
        cards = self._engine.rules.cards.values
        return {id: Card(*cards[id]).status for id in sorted(cards)}

    def recount(self) -> dict[str, str]:
        """Call after anyone may have come or gone. Returns everyone's status."""
        statuses, held = self.statuses(), set(self._holders)
        everyone = [*self._holders, *(id for id in statuses if id not in held)]
        living = (id for id in everyone if statuses.get(id, GONE) != GONE)
        cards = self._engine.rules.cards.values
        housemates = (id for id in statuses if Card(*cards[id]).home in self.quiet_homes)
        self._spared = {*self.bystanders, *housemates}
        self._cast = [id for id in living if id not in self._spared]
        self._gone = [id for id, status in statuses.items() if status == GONE]
        self._circle = []
        self.turn()
        return statuses

    def may_name(self, word: str) -> bool:
        return word not in self._spared and word not in self.quiet_homes

    def turn(self) -> None:
        """Now and then looks to other people: neighbours in the list, or those at one place."""
        random, cast = self._random, self._cast
        if self._circle and random.random() < _STAY:
            return
        first = random.randrange(len(cast)) if cast else 0
        self._circle = (cast[first : first + _CIRCLE] + cast[:_CIRCLE])[:_CIRCLE]
        if cast and random.random() < _TOGETHER:
            self._circle = self._at_the_place_of(cast[first])[:3] or self._circle

    def _at_the_place_of(self, id: str) -> list[str]:
        world = self._engine.world
        person = world.get(id)
        if person is None or not person.place or person.place not in world.definitions("place"):
            return []
        return [id for id in world.ring.occupants(person.place) if self.may_name(id)]

    def two_together(self) -> list[str] | None:
        """Two who are at one place, if a short search finds any."""
        for id in self._random.sample(self._cast, min(len(self._cast), _CIRCLE)):
            if len(there := self._at_the_place_of(id)) >= 2:
                return self._random.sample(there, 2)
        return None

    def is_living(self, id: str) -> bool:
        card = self._engine.rules.cards.values.get(id)
        return card is not None and Card(*card).status != GONE

    def someone(self) -> str:
        random = self._random
        if self._gone and (random.random() < 0.02 or not self._circle):
            return random.choice(self._gone)
        return random.choice(self._circle) if self._circle else "nobody"

    def tend(self) -> Iterator[Call]:
        """The inputs that replace the gone, and bring back or remove whoever is too many."""
        statuses, random = self.recount(), self._random
        held = set(self._holders)
        away = [id for id in self._cast if statuses[id] == AWAY]
        extra = [id for id in self._cast if id not in held]
        for id in random.sample(away, max(0, len(away) - int(len(held) * _MOST_AWAY))):
            yield "bring_back", {"id": id}
        for id in random.sample(extra, max(0, len(extra) - 2 - int(len(held) * _MOST_EXTRA))):
            yield "remove", {"id": id}
        for index, id in enumerate(self._holders):
            if statuses.get(id, GONE) == GONE:
                self.added += 1
                self._holders[index] = f"newcomer-{self.added}"
                yield "person", {"id": self._holders[index], **self._definitions[index]}
        self.recount()

    def holders(self) -> list[str]:
        return self._holders.copy()

    def restore(self, holders: list[str]) -> None:
        """After going back to when `holders` was taken."""
        self._holders = holders.copy()
        self.recount()
