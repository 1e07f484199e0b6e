"""Finding a storylet its place, and running it in that place's region."""

from bisect import insort
from operator import attrgetter, itemgetter
from typing import NoReturn

from tyrell_actors.core.context import Ctx
from tyrell_actors.core.language import apply_all
from tyrell_actors.core.person import ACTIVE
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.modules.gaff.definitions import NAME, StoryletDef
from tyrell_actors.modules.gaff.state import record_of
from tyrell_actors.modules.gaff.views import Firing
from tyrell_mailbox.envelope import ROOT_REGION

HISTORY_LENGTH = 100
_REGIONS_TRIED = 4


class StoryletError(RuntimeError):
    """A storylet's own code raised. The world goes back to before it fired."""


def blame(storylet: StoryletDef, error: Exception) -> NoReturn:
    """Names the storylet. It also keeps a refusal from being dropped with the firing half done."""
    if isinstance(error, StoryletError):
        raise error
    problem = f"{type(error).__name__}: {error}"
    raise StoryletError(f"storylet {storylet.id!r} raised {problem}") from error


class Hideaways:
    """The places that carry a tag, by region and then by id."""

    def __init__(self, rules: Rules) -> None:
        self._atlas = rules.atlas
        self._by_tag: dict[str, dict[str, list[str]]] = {}

    def tagged(self, tag: str) -> dict[str, list[str]]:
        places = self._atlas.tagged.get(tag)
        if places and tag not in self._by_tag:
            by_region = self._by_tag[tag] = {}
            for region, id in sorted((p.region, p.id) for p in places.values() if p.declared):
                by_region.setdefault(region, []).append(id)
        return self._by_tag.get(tag, {})


def empty_places(world: RegionWorld, tag: str) -> list[str]:
    """This region's, by id."""
    places = world.rules.derived(Hideaways).tagged(tag).get(world.id, ())
    return [id for id in places if id not in world.sites or not world.sites[id].occupants]


def dispatch(world: RegionWorld, storylet: StoryletDef, place: str | None) -> None:
    if place is not None or storylet.unseen is None:
        world.send_to_region(world.rules.atlas.place(place).region, "gaff:fire", storylet.id, place)
        return
    by_region = world.rules.derived(Hideaways).tagged(storylet.unseen)
    left, drawn = list(by_region), list[str]()
    while left and len(drawn) < _REGIONS_TRIED:
        weights = [float(len(by_region[region])) for region in left]
        drawn.append(left.pop(world.world_stream(NAME).weighted(weights)))
    _pass_on(world, storylet.id, storylet.unseen, drawn)


def _pass_on(world: RegionWorld, id: str, tag: str, regions: list[str]) -> None:
    if regions:
        world.send_to_region(regions[0], "gaff:hide", id, tag, regions[1:])
    else:
        world.send_to_region(ROOT_REGION, "gaff:fire", id, None)


def hide(world: RegionWorld, id: str, tag: str, others: list[str]) -> None:
    """Fires at an empty place here, or leaves it to the other regions drawn."""
    if places := empty_places(world, tag):
        fire(world, id, world.world_stream(NAME).choice(places))
    else:
        _pass_on(world, id, tag, others)


def fire(world: RegionWorld, id: str, place: str | None) -> None:
    storylet = world.rules.table("storylet").get(id)
    if storylet is None:  # It was on its way in a save that no longer has it declared.
        return
    world.send_to_region(ROOT_REGION, "gaff:fired", world.now_ms, id, place)
    world.log("director", None, {"storylet": id, "place": place})
    world.emit("director", id=id, place=place, label=storylet.label or id)
    try:
        _apply_effects(world, storylet, place)
        if storylet.fire is not None:
            storylet.fire(world, Firing(id, storylet.subject, place))
    except Exception as error:
        blame(storylet, error)


def _apply_effects(world: RegionWorld, storylet: StoryletDef, place: str | None) -> None:
    language, site = world.rules.language, world.sites.get(place or "")
    at = None if place is None else world.rules.atlas.place(place)
    apply_all(language.changes(storylet.then), Ctx(world, None, at))
    if storylet.on_present and site is not None:
        effects = language.changes(storylet.on_present)
        for person in sorted(site.occupants, key=attrgetter("id")):
            if person.status == ACTIVE:
                apply_all(effects, Ctx(world, person, at))


def note_fired(world: RegionWorld, time_ms: int, id: str, place: str | None) -> None:
    history = record_of(world).setdefault("history", [])
    insort(history, [time_ms, id, place], key=itemgetter(0))
    del history[:-HISTORY_LENGTH]
