"""`world.allegiances`: declaring them, the game's interventions, and questions about them."""

from typing import Any

from tyrell_actors import DAY
from tyrell_actors.api.commands import Face, command, query
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.types import Id, PlaceId
from tyrell_actors.errors import DefinitionError, InputError, Refused, suggest
from tyrell_actors.modules.allegiances import census, state, tidings, trade, wars
from tyrell_actors.modules.allegiances.definitions import KIND, NAME, AllegianceDef
from tyrell_actors.modules.allegiances.founding import stores_of
from tyrell_actors.modules.allegiances.settings import Regard
from tyrell_actors.modules.allegiances.state import Faction, factions_of
from tyrell_actors.modules.allegiances.views import AllegianceView, Ruling
from tyrell_actors.modules.ceres import accounts
from tyrell_actors.modules.ceres.amounts import from_cents, from_thousandths
from tyrell_actors.modules.ceres.state import OUTSIDE
from tyrell_actors.modules.knowledge.definitions import KIND as KNOWLEDGE_KIND
from tyrell_actors.modules.parties.definitions import NATURE
from tyrell_actors.modules.parties.roads import holder_of, side_name

_BUILDS_ON = ("fellowship", "ceres", "parties")


def _faction(world: RegionWorld, id: str, error: type[Exception] = Refused) -> Faction:
    factions = factions_of(world)
    if id not in factions:
        raise error(f"there is no allegiance {id!r}.{suggest(id, sorted(factions))}")
    return factions[id]


def _dealing(world: RegionWorld, id: str, other: str) -> Faction:
    if _faction(world, id) is _faction(world, other):
        raise Refused(f"other must be another allegiance than {id!r}.")
    return _faction(world, id)


def set_regard(world: RegionWorld, id: Id, other: Id, regard: Regard) -> None:
    """Sets what one allegiance thinks of another."""
    faction = _dealing(world, id, other)
    faction["regard"][other] = regard
    state.publish(world, faction)


def declare_war(world: RegionWorld, id: Id, other: Id, aim: PlaceId | None = None) -> None:
    """Has one allegiance go to war and call its allies. It sends war bands to take `aim`."""
    faction = _dealing(world, id, other)
    place = None if aim is None else world.rules.atlas.place(aim).root
    if other in faction["wars"]:
        raise Refused(f"{id!r} is at war with {other!r} already.")
    if place is not None and state.believed_holder(faction, place) != other:
        raise Refused(f"aim must be a place that {id!r} believes {other!r} holds, got {aim!r}.")
    wars.declare_war(world, faction, other, None if place is None else place.id)
    state.publish(world, faction)


def make_peace(world: RegionWorld, id: Id, other: Id) -> None:
    """Has one allegiance end a war. The other stops when the letter arrives."""
    faction = _dealing(world, id, other)
    if other not in faction["wars"]:
        raise Refused(f"{id!r} is not at war with {other!r}.")
    wars.make_peace(world, faction, other)
    state.publish(world, faction)


def inform(world: RegionWorld, id: Id, place: PlaceId, holder: Id | None = None) -> None:
    """Tells a council who holds a place: by default the truth."""
    faction, root = _faction(world, id), world.rules.atlas.place(place).root
    told = holder_of(world, root) if holder is None else _faction(world, holder)["id"]
    if told is not None:
        tidings.learn_holder(world, faction, root.id, told, world.now)
    if id in factions_of(world):
        state.publish(world, faction)


def _view(world: RegionWorld, faction: Faction) -> AllegianceView:
    id, needs = faction["id"], trade.daily_needs(world, faction)
    return AllegianceView(
        id=id,
        label=side_name(world.rules.table("group"), id),
        seat=faction["seat"],
        government=faction["government"],
        ruler=faction["ruler"],
        governors={place: ward["head"][1] for place, ward in sorted(faction["wards"].items())},
        territory=tuple(state.territory_of(world, faction)),
        people=state.people_of(faction),
        culture=census.culture_of(faction),
        growth=float(faction["growth"]),
        hardship=state.hardship_of(faction),
        needs={good: from_thousandths(count) for good, count in needs.items()},
        treasury=from_cents(accounts.purse(world, id)),
        stores={good: from_thousandths(n) for good, n in stores_of(world, faction).items()},
        withheld=tuple(faction["withheld"]),
        regard={other: float(level) for other, level in sorted(faction["regard"].items())},
        agreements=tuple(faction["agreements"]),
        wars=tuple(sorted(faction["wars"])),
    )


def get(world: RegionWorld, id: Id) -> AllegianceView:
    """One allegiance, as its council sees it."""
    return _view(world, _faction(world, id, InputError))


def standing(world: RegionWorld) -> list[AllegianceView]:
    """Every allegiance that now exists, by id."""
    return [_view(world, faction) for _, faction in sorted(factions_of(world).items())]


def decisions(world: RegionWorld, id: Id, other: Id) -> list[Ruling]:
    """One allegiance's latest decisions toward another, oldest first."""
    record = _faction(world, id, InputError)["decisions"].get(other, ())
    return [Ruling(float(time), what) for time, what in record]


def believed_holder(world: RegionWorld, id: Id, place: PlaceId) -> str | None:
    """Who an allegiance believes holds a place. `parties.holder` is the truth."""
    return state.believed_holder(_faction(world, id, InputError), world.rules.atlas.place(place))


def supplier(world: RegionWorld, id: Id, good: Id) -> str | None:
    """The market that an allegiance would now send to for a good."""
    offer = trade.best_offer(world, _faction(world, id, InputError), good)
    return None if offer is None else offer.place


class Allegiances(Face):
    """Factions that hold land, trade and go to war."""

    namespace = NAME

    set_regard = command(set_regard)
    declare_war = command(declare_war)
    make_peace = command(make_peace)
    inform = command(inform)

    get = query(get)
    all = query(standing)
    decisions = query(decisions)
    believed_holder = query(believed_holder)
    supplier = query(supplier)

    def allegiance(self, id: str, **fields: Any) -> None:
        """Declares an allegiance with the fields of `AllegianceDef`, and the groups for it."""
        engine, label = self._engine, f"{KIND} {id!r}"
        fields = {**fields, "id": id}
        world: Any = engine.world
        declared, _ = engine.catalog.read(KIND, label, AllegianceDef, fields, [])
        if off := [name for name in _BUILDS_ON if name not in engine.rules.module_by_name]:
            raise DefinitionError(f"{label}: it needs these modules on: {', '.join(off)}.")
        if id in (OUTSIDE, NATURE) or id in engine.rules.cards.values:
            raise DefinitionError(f'{label}: id cannot be "world", "nature" or a person\'s.')
        if id in declared.regard:
            raise DefinitionError(f"{label}: regard is for other allegiances, and names itself.")
        engine.catalog.define(KIND, AllegianceDef, fields)
        name, groups = declared.label or id, engine.rules.table("group")
        free = declared.splinter or f"Free {name.removeprefix('the ')}"
        for group, words in ((id, name), (declared.splinter_id, free)):
            members = groups[group].members if group in groups else ()
            world.fellowship.group(group, label=words, kind=KIND, members=members)
        if world.reverie is not None and census.HARDSHIP not in engine.rules.table("feeling"):
            told = {"label": "Hard times", "tell": "felt the pinch", "emotion": "tense"}
            world.reverie.feeling(census.HARDSHIP, weight=-0.12, minutes=7 * DAY, **told)
        if world.knowledge is not None and tidings.CONQUEST not in engine.rules.table(
            KNOWLEDGE_KIND
        ):
            told = {"label": "a change of masters"}
            world.knowledge.kind(
                tidings.CONQUEST, importance=0.8, worry=0.3, supersedes=True, **told
            )
