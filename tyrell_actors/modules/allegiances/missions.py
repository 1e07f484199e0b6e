"""The parties that an allegiance sends out, and what befalls them where they are going.

Only `send` runs in "world". The rest runs in the party's region, on the holder's standing orders.
"""

from typing import Any, Literal

from tyrell_actors import DAY
from tyrell_actors.core.person import Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.allegiances import couriers
from tyrell_actors.modules.allegiances.definitions import KIND, NAME
from tyrell_actors.modules.allegiances.state import (
    Faction,
    Mission,
    believed_holder,
    distance,
    orders_of,
    realm_of,
    settings_of,
)
from tyrell_actors.modules.ceres import accounts, shops
from tyrell_actors.modules.ceres.amounts import CENTS, THOUSANDTHS, to_cents
from tyrell_actors.modules.ceres.state import count_outside
from tyrell_actors.modules.parties import bands, loads, roads
from tyrell_actors.modules.parties.quests import share_money
from tyrell_actors.modules.parties.state import Errand, Party
from tyrell_actors.modules.parties.state import settings_of as party_settings
from tyrell_mailbox.envelope import ROOT_REGION

MUSTER = "allegiances.muster"
REPORT = "allegiances.report"
Kind = Literal["shipment", "scouts", "war band"]

_DEPARTURES = {"shipment": "went-trading", "scouts": "went-scouting", "war band": "marched"}


def new_mission(world: RegionWorld, faction: Faction, kind: Kind, to: str) -> Mission:
    realm, walk = realm_of(world), distance(world, faction["seat"], to) or 0.0
    realm["missions"] += 1
    return Mission(
        id=f"mission:{realm['missions']}",
        side=faction["id"],
        kind=kind,
        to=to,
        holder=believed_holder(faction, world.rules.atlas.place(to)),
        sent=world.now,
        due=world.now + DAY + 2.0 * walk * settings_of(world).overdue,
    )


def send(world: RegionWorld, faction: Faction, mission: Mission, cents: int = 0) -> None:
    """Fills the party's purse, and has its crew mustered at the seat."""
    faction["missions"][mission["id"]] = mission
    accounts.transfer(world, faction["id"], mission["id"], cents, "shipment")
    seat = world.rules.atlas.place(faction["seat"])
    world.send_to_region(seat.region, MUSTER, mission, seat.id, faction["origin"], cents)


def muster(world: RegionWorld, mission: Mission, seat: str, origin: str, cents: int) -> None:
    settings, side, kind = settings_of(world), mission["side"], mission["kind"]
    who, orders = getattr(world.rules.table(KIND).get(origin), "crew", ()), orders_of(world, side)
    ruler = None if orders is None else orders["ruler"]
    for conditions in (who, ()):
        free = bands.volunteers(world, world.rules.atlas.place(seat), conditions)
        crew = [person for person in free if person.id != ruler and roads.side_of(person) == side]
        if crew:
            break
    if kind == "war band":
        crew.sort(key=lambda person: -person.trait("courage") - person.trait("strength"))
    size = {"shipment": settings.traders, "scouts": settings.scouts}.get(kind, settings.warriors)
    del crew[min(size, party_settings(world).most_members) :]
    if not crew:
        world.send_to_region(ROOT_REGION, loads.HAND_ON, mission["id"], side, cents, {})
        world.send_to_region(ROOT_REGION, REPORT, mission, "no crew", {})
        return
    share_money(crew, side, to_cents(settings.wage) * len(crew), "wage")
    name = f"the {kind} of {roads.side_name(world.rules.table('group'), side)}"
    party = bands.form(crew, name, mission["id"])
    party["purse"], party["hold"] = cents, settings.hold if kind == "shipment" else 0.0
    verbs = {"shipment": f"buy {mission.get('good')} at", "scouts": "scout", "war band": "take"}
    label = f"{verbs[kind]} {roads.place_name(world.rules.table('place'), mission['to'])}"
    errand = bands.new_errand(label, mission["to"], seat, disbands=True)
    errand["data"] = {NAME: mission}
    bands.begin(crew[0], errand)
    told = {"allegiance": side, "place": mission["to"], "good": mission.get("good")}
    world.log(_DEPARTURES[kind], crew[0].id, told)


def _mission_of(errand: Errand) -> Mission | None:
    mission: Mission | None = errand.get("data", {}).get(NAME)
    return mission


def errand_reached(leader: Person, party: Party, errand: Errand) -> None:
    world, mission = leader.world, _mission_of(errand)
    if mission is None:
        return
    place = leader.at
    holder = mission["met"] = roads.holder_of(world, place.root)
    if holder is not None:
        party["seen"][place.root.id] = [holder, world.now]
    if mission["kind"] == "war band":
        errand["assault"] = roads.stance(world, mission["side"], holder) == "hostile"
    elif mission["kind"] == "scouts":
        seized_at = world.site(place).parts.get(NAME, {}).get(mission["side"])
        is_held = seized_at is not None and seized_at >= mission["sent"]
        mission["outcome"] = "seized" if is_held else "all well"
    else:
        _come_to_market(leader, party, errand, mission, holder)


def _reception(world: RegionWorld, mission: Mission, holder: str | None) -> str:
    """A place that has changed hands honours no agreement that was made with its last holder."""
    settings, orders, side = settings_of(world), orders_of(world, holder), mission["side"]
    if orders is None or holder == side or side in orders["agreements"]:
        return "traded"
    regard = orders["regard"].get(side, 0.0) - (settings.wary if holder != mission["holder"] else 0)
    if side in orders["wars"] or regard <= settings.seize_at:
        return "seized"
    return "refused" if regard < settings.refuse_at else "traded"


def _come_to_market(
    leader: Person, party: Party, errand: Errand, mission: Mission, holder: str | None
) -> None:
    world, place, side = leader.world, leader.at, mission["side"]
    reception = _reception(world, mission, holder)
    if holder is not None and holder != side:
        couriers.send(world, place.id, holder, "visited", side, reception, place.id)
    if reception == "traded":
        mission["outcome"] = "traded"
        _buy(leader, party, mission, holder)
        return
    errand["failure"] = mission["outcome"] = "seized" if reception == "seized" else "refused"
    told = {"allegiance": side, "other": holder, "place": place.id, "good": mission["good"]}
    world.log(f"was-{reception}", leader.id, told)
    if reception == "seized":
        loads.unload_all(world, party, str(holder))
        errand["until"] = world.now + settings_of(world).captive_days * DAY
        world.site(place).parts.setdefault(NAME, {})[side] = world.now


def prices_at(place: Place) -> dict[str, float]:
    prices: dict[str, float] = getattr(place.extra(NAME), "sells", {})
    return prices


def _buy(leader: Person, party: Party, mission: Mission, holder: str | None) -> None:
    world, place, good = leader.world, leader.at, mission["good"]
    settings, orders = settings_of(world), orders_of(world, holder)
    shop = shops.shop_at(world.rules, place)
    mission["bought"] = 0
    if good not in prices_at(place):
        return
    is_withheld = orders is not None and holder != mission["side"] and good in orders["withheld"]
    price = max(0.01, prices_at(place)[good] * (settings.markup if is_withheld else 1.0))
    affordable = int(party["purse"] * THOUSANDTHS / (price * CENTS))
    count = min(mission["count"], affordable, loads.cargo_room(leader, good))
    if shop.unlimited:
        count_outside(world, good, count)
    else:
        offered = shops.stock_of(world, place, good) * (1 - settings.withheld * is_withheld)
        count = shops.take_stock(world, place, good, min(count, int(offered)))
    accounts.deliver(world, party["id"], 0, {good: count}, "cargo")
    loads.note_cargo(party, 0, {good: count})
    cost = min(party["purse"], to_cents(price * count / THOUSANDTHS))
    loads.unload(world, party, shop.owner if orders is None else str(holder), cost, {})
    mission["price"], mission["bought"], mission["withheld"] = price, count, is_withheld


def errand_ended(leader: Person, party: Party, errand: Errand, is_home: bool) -> None:
    """Only a party that gets home can report."""
    mission = _mission_of(errand)
    if mission is None or not is_home:
        return
    world, failure = leader.world, errand["failure"]
    if mission["kind"] == "shipment" and failure in (None, "beaten"):
        count = party["cargo"].get(mission["good"], 0) / THOUSANDTHS
        told: dict[str, Any] = {"good": mission["good"], "count": count, "place": mission["to"]}
        kind = "was-robbed" if failure else "brought-goods" if count >= 1 else "found-none"
        world.log(kind, leader.id, told)
    world.send_to_region(ROOT_REGION, REPORT, mission, failure, party["seen"])
