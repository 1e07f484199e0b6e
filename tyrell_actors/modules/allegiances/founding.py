"""How allegiances begin, split and fall."""

from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.allegiances import census
from tyrell_actors.modules.allegiances.definitions import KIND
from tyrell_actors.modules.allegiances.state import (
    ORDERS,
    Faction,
    Solution,
    decide,
    definition_of,
    factions_of,
    hardship_of,
    people_of,
    publish,
    realm_of,
    set_agreement,
    settings_of,
    territory_of,
)
from tyrell_actors.modules.ceres import accounts, stores
from tyrell_actors.modules.ceres.amounts import to_cents, to_thousandths
from tyrell_actors.modules.ceres.state import OUTSIDE, books_of, count_outside
from tyrell_actors.modules.parties.loads import hand_on
from tyrell_actors.modules.parties.roads import HOLDERS


def _new_faction(world: RegionWorld, id: str, origin: str, seat: str) -> Faction:
    faction = realm_of(world)["factions"][id] = Faction(
        id=id,
        origin=origin,
        founded=world.now,
        seat=seat,
        ruler=None,
        government=None,
        wards={},
        growth=0.0,
        hardship={},
        rationing_until=0.0,
        appealed=None,
        next_vote=0.0,
        withheld=[],
        regard={},
        agreements=[],
        wars={},
        decisions={},
        holders={},
        prices={},
        closed={},
        missions={},
    )
    census.recount(world)
    return faction


def found_declared(world: RegionWorld) -> None:
    """In "world". Declaring an allegiance again changes its needs, and not what it has."""
    for id, declared in sorted(world.rules.table(KIND).items()):
        if id in realm_of(world)["founded"]:
            continue
        realm_of(world)["founded"] = sorted([id, *realm_of(world)["founded"]])
        faction = _new_faction(world, id, id, declared.seat)
        faction["ruler"], faction["government"] = declared.ruler, declared.government
        faction["regard"] = dict(declared.regard)
        accounts.transfer(world, OUTSIDE, id, to_cents(declared.treasury), "treasury")
        for good, count in sorted(declared.stores.items()):
            count_outside(world, good, to_thousandths(count))
            stores.put_in_pantry(world, id, good, to_thousandths(count))
        publish(world, faction)


def stores_of(world: RegionWorld, faction: Faction) -> dict[str, int]:
    pantry = books_of(world).pantries.get(faction["id"], {})
    return {good: stores.count_in(pantry, good) for good in sorted(pantry)}


def _give_share(world: RegionWorld, faction: Faction, to: str, share: float) -> None:
    cents = int(max(0, accounts.purse(world, faction["id"])) * share)
    goods = {good: int(count * share) for good, count in stores_of(world, faction).items()}
    hand_on(world, faction["id"], to, cents, goods)


def split(world: RegionWorld, faction: Faction, chosen: Solution) -> Faction | None:
    """The places that are set on another solution break away, if there are enough of them."""
    settings, id = settings_of(world), definition_of(world, faction).splinter_id
    if id in factions_of(world) or id not in world.rules.table("group"):
        return None
    bar = settings.split_at - settings.crumbling * hardship_of(faction)
    wards, camps = faction["wards"], dict[Solution, list[str]]()
    for place in territory_of(world, faction):
        ward = wards.get(place)
        if ward is None or ward["ruler_vote"] or place == _seat_root(world, faction):
            continue
        wish = census.favourite(ward["votes"])
        if wish != chosen and ward["votes"][wish] >= bar * ward["people"]:
            camps.setdefault(wish, []).append(place)
    sizes = {wish: sum(wards[place]["people"] for place in camps[wish]) for wish in camps}
    wish = census.favourite(sizes)
    if sizes.get(wish, 0) < settings.least_splinter:
        return None
    _give_share(world, faction, id, sizes[wish] / people_of(faction))
    seat = max(camps[wish], key=lambda place: wards[place]["people"])
    splinter = _new_faction(world, id, faction["origin"], seat)
    for place in camps[wish]:
        world.write(HOLDERS, place, "=", id)
        world.emit("captured", place=place, side=id, former=faction["id"])
        faction["holders"][place] = [id, world.now]
        splinter["wards"][place] = wards.pop(place)
    splinter["holders"] = {place: list(news) for place, news in faction["holders"].items()}
    splinter["regard"][faction["id"]] = faction["regard"][id] = -settings.offence
    splinter["government"] = census.government_for(splinter)
    _, splinter["ruler"], splinter["wards"][seat]["ruler_vote"] = splinter["wards"][seat]["head"]
    told = {"places": camps[wish], "wanted": wish, "government": splinter["government"]}
    decide(world, splinter, "broke-away", faction["id"], **told)
    publish(world, splinter)
    return splinter


def _seat_root(world: RegionWorld, faction: Faction) -> str:
    return world.rules.atlas.place(faction["seat"]).root.id


def lose_place(world: RegionWorld, faction: Faction, place: str, conqueror: str) -> None:
    """A council that has lost its seat moves. With nowhere to go, the allegiance falls."""
    census.recount(world)
    if place != _seat_root(world, faction):
        return
    wards, left = faction["wards"], territory_of(world, faction)
    if left:
        faction["seat"] = max(left, key=lambda id: wards[id]["people"] if id in wards else 0)
        decide(world, faction, "moved-seat", place=faction["seat"])
        return
    factions, id = factions_of(world), faction["id"]
    decide(world, faction, "surrendered", conqueror)
    _give_share(world, faction, conqueror if conqueror in factions else OUTSIDE, 1.0)
    del factions[id]
    world.write(ORDERS, id, "=", None)
    for _, other in sorted(factions.items()):
        # Whoever next takes this id begins with a clean record.
        other["regard"].pop(id, None)
        other["wars"].pop(id, None)
        other["decisions"].pop(id, None)
        set_agreement(other, id, on=False)
        publish(world, other)
