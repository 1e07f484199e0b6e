"""The part of `world.palantir` that looks over a whole world. Every answer is of bounded size."""

from collections.abc import Callable
from heapq import nsmallest
from inspect import Parameter, getdoc
from typing import Any

import msgspec

from tyrell_actors.api.commands import Command, Face, checked, query
from tyrell_actors.definitions.schema import show
from tyrell_actors.definitions.types import Count, Id, Ids, Subject
from tyrell_actors.errors import InputError, suggest
from tyrell_actors.tools import whereabouts
from tyrell_actors.tools.beats import Beat
from tyrell_actors.tools.whereabouts import Page, PageSize, Sighting
from tyrell_actors.views import Card, View
from tyrell_regions.time import to_minutes

_STORY_ENTRIES = 3000
"""The most entries that one story is told from, shared among its regions."""
_LEAST_SCORE = 0.1
"""Below it are walks and meetings."""


class Outline(View, frozen=True):
    """What a world offers to look at."""

    seed: str
    urgent: dict[str, float | None]
    """By need: the level that is urgent. None for a need that has an equilibrium."""
    overviews: dict[str, str]
    """What `overview` takes, each with its description."""


class Names(View, frozen=True):
    """By id."""

    people: dict[str, str]
    places: dict[str, str]


class Survey(Face):
    namespace = "palantir"

    sighting = query(whereabouts.sighting)
    spots = query(whereabouts.spots, by=["region"])
    crowd = query(whereabouts.crowd, by=["region"])
    _latest_entries = query(whereabouts.latest_entries, by=["region"])

    def outline(self) -> Outline:
        """The seed, the needs and the modules' overviews."""
        engine = self._engine
        seed = engine.world.seed
        urgent = {n.id: n.urgent if n.equilibrium is None else None for n in engine.rules.needs}
        return Outline(seed, urgent, {n: getdoc(f) or "" for n, f in self._overviews().items()})

    def search(self, text: str, offset: Count = 0, limit: PageSize = 50) -> Page[Sighting]:
        """The people whose name or id holds every word of the text, in any case. By name."""
        words = checked("palantir.search", "text", str, text).casefold().split()
        offset, limit = _checked_page("palantir.search", offset, limit)
        found = [(card[0].casefold(), id) for id, card in self._cards().items() if card]
        for word in set(words):
            found = [row for row in found if word in row[0] or word in row[1].casefold()]
        page = nsmallest(offset + limit, found)[offset:]
        return Page(len(found), [self.sighting(id) for _, id in page])

    def names(self, ids: Ids) -> Names:
        """The names of those ids that are people's, and of those that are named places'."""
        ids, cards = checked("palantir.names", "ids", Ids, ids), self._cards()
        places = (self._engine.rules.table("place").get(id) for id in ids)
        return Names(
            {id: Card(*cards[id]).name for id in ids if cards.get(id)},
            {place.id: place.name for place in places if place is not None and place.name},
        )

    def story(self, regions: Ids, who: Subject | None = None, limit: PageSize = 12) -> list[Beat]:
        """The best beats of some regions' recent log, in time order; or the latest about `who`.

        What happened at the world's very first moment is set-up, and is not told.
        """
        call, engine = "palantir.story", self._engine
        regions = sorted(set(checked(call, "regions", Ids, regions)))
        who = checked(call, "who", Subject | None, who)
        limit = checked(call, "limit", PageSize, limit)
        start = to_minutes(engine.cluster.start)
        entries = [
            entry
            for region in regions
            for entry in self._latest_entries(region, who, _STORY_ENTRIES // len(regions) or 1)
            if entry.time > start
        ]
        if who is None:
            return engine.world.irulan.recap(entries, limit, minimum=_LEAST_SCORE)
        return engine.world.irulan.beats(entries, minimum=_LEAST_SCORE)[-limit:]

    def overview(self, name: Id, offset: Count = 0, limit: PageSize = 50) -> Page[Any]:
        """The answer to a module's query that needs no argument, as plain rows.

        A list gives a row for each item, a record or dict one for each key, and a value one row.
        """
        overviews = self._overviews()
        if checked("palantir.overview", "name", Id, name) not in overviews:
            problem = f"there is no overview {show(name)}.{suggest(name, overviews)}"
            raise InputError(f"palantir.overview: {problem}")
        offset, limit = _checked_page("palantir.overview", offset, limit)
        rows = _rows_of(overviews[name]())
        return Page(len(rows), msgspec.to_builtins(rows[offset : offset + limit]))

    def _overviews(self) -> dict[str, Callable[[], Any]]:
        world = self._engine.world
        faces = (getattr(world, module.name) for module in self._engine.rules.modules)
        return {
            name: getattr(face, command.attribute)
            for face in faces
            if isinstance(face, Face)
            for name, command in face.commands().items()
            if _is_overview(command)
        }

    def _cards(self) -> dict[str, Any]:
        self._engine.ready()
        self._engine.rules.refresh()
        return self._engine.rules.cards.values


def _checked_page(call: str, offset: object, limit: object) -> tuple[int, int]:
    return checked(call, "offset", Count, offset), checked(call, "limit", PageSize, limit)


def _is_overview(command: Command[..., Any]) -> bool:
    if command.changes or command.attribute.startswith("_"):
        return False
    return all(p.default is not Parameter.empty for p in command.signature().parameters.values())


def _rows_of(answer: Any) -> list[Any]:
    if isinstance(answer, msgspec.Struct):
        answer = msgspec.structs.asdict(answer)
    if isinstance(answer, dict):
        return [{"name": name, "value": value} for name, value in answer.items()]
    if isinstance(answer, (list, tuple)):
        return list(answer)
    return [] if answer is None else [answer]
