"""An allegiance's daily needs, and where it sends for more. It runs in "world"."""

from typing import NamedTuple

from tyrell_actors import DAY
from tyrell_actors.core.maths import clamp
from tyrell_actors.core.places import Place
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.modules.allegiances import missions
from tyrell_actors.modules.allegiances.census import culture_of
from tyrell_actors.modules.allegiances.founding import stores_of
from tyrell_actors.modules.allegiances.state import (
    Faction,
    believed_holder,
    decide,
    definition_of,
    distance,
    hardship_of,
    people_of,
    regard_for,
    settings_of,
)
from tyrell_actors.modules.ceres import accounts, stores
from tyrell_actors.modules.ceres.amounts import THOUSANDTHS, to_cents, to_thousandths
from tyrell_actors.modules.ceres.state import OUTSIDE, count_outside

_SPURT = 0.5


class Offer(NamedTuple):
    """A market as an allegiance knows it. The cheapest, and then the nearest, sorts first."""

    price: float
    minutes: float
    place: str
    is_friendly: bool


def _markets(rules: Rules) -> dict[str, list[Place]]:
    markets: dict[str, list[Place]] = {}
    for place in map(rules.atlas.place, sorted(rules.table("place"))):
        for good in sorted(missions.prices_at(place)):
            markets.setdefault(good, []).append(place)
    return markets


def markets_for(world: RegionWorld, good: str) -> list[Place]:
    return world.rules.derived(_markets).get(good, [])


def daily_needs(world: RegionWorld, faction: Faction) -> dict[str, int]:
    settings, needs = settings_of(world), definition_of(world, faction).needs
    scale = people_of(faction) * (1.0 + settings.growth_needs * faction["growth"])
    if world.now < faction["rationing_until"]:
        scale *= settings.ration
    return {good: to_thousandths(needs[good] * scale) for good in sorted(needs)}


def live_a_day(world: RegionWorld, faction: Faction) -> None:
    """Uses up the day's goods and takes the day's tax. Want slows both growth and tax."""
    settings, id, before = settings_of(world), faction["id"], faction["hardship"]
    faction["hardship"] = {}
    for good, wanted in daily_needs(world, faction).items():
        used = stores.take_from_pantry(world, id, good, wanted)
        count_outside(world, good, -used)
        level, lacking = before.get(good, 0.0), 1.0 - used / wanted if wanted else 0.0
        faction["hardship"][good] = level + (lacking - level) * settings.hardship_rate
    ease = 1.0 - hardship_of(faction)
    tax = definition_of(world, faction).tax * people_of(faction) * (1.0 + ease) / 2.0
    accounts.transfer(world, OUTSIDE, id, to_cents(tax), "tax")
    drive = (culture_of(faction)["ambition"] - settings.content_at) / settings.spurt_span
    growth = faction["growth"]
    faction["growth"] += (clamp(drive) * ease - growth) * settings.growth_rate
    if growth < _SPURT <= faction["growth"]:
        decide(world, faction, "began-to-grow")


def set_supply(world: RegionWorld, faction: Faction) -> None:
    """An ambitious people holds back whatever it believes nobody else sells."""
    is_greedy = culture_of(faction)["ambition"] >= settings_of(world).withhold_at
    withheld = [
        good
        for good, places in sorted(world.rules.derived(_markets).items())
        if is_greedy and all(believed_holder(faction, place) == faction["id"] for place in places)
    ]
    for good in withheld:
        if good not in faction["withheld"]:
            decide(world, faction, "held-back", good=good)
    faction["withheld"] = withheld


def best_offer(world: RegionWorld, faction: Faction, good: str) -> Offer | None:
    settings, offers = settings_of(world), []
    for place in markets_for(world, good):
        holder = believed_holder(faction, place)
        minutes = distance(world, faction["seat"], place.id)
        if minutes is None or holder in faction["wars"] or place.id in faction["closed"]:
            continue
        is_agreed = holder == faction["id"] or holder in faction["agreements"]
        is_desperate = world.now < faction["rationing_until"]
        is_known = is_agreed or place.id in faction["prices"]
        if is_known or is_desperate or minutes <= settings.trade_range:
            price = faction["prices"].get(place.id, {}).get(good, missions.prices_at(place)[good])
            is_friendly = regard_for(faction, holder) >= settings.friendly_at
            offers.append(Offer(price, minutes, place.id, is_friendly))
    cheapest = min(offers, default=None)
    friend = min((offer for offer in offers if offer.is_friendly), default=None)
    if cheapest is None or friend is None or cheapest.price <= friend.price * settings.bargain:
        return cheapest
    return friend


def is_awaited(faction: Faction, good: str) -> bool:
    awaited = faction["missions"].values()
    return any(mission["kind"] == "shipment" and mission["good"] == good for mission in awaited)


def buy(world: RegionWorld, faction: Faction) -> None:
    settings, held = settings_of(world), stores_of(world, faction)
    for good, daily in daily_needs(world, faction).items():
        offer = None if is_awaited(faction, good) else best_offer(world, faction, good)
        if offer is None:
            continue
        journey = 2.0 * offer.minutes / DAY
        count = int(daily * (settings.order_days + journey))
        budget = to_cents(offer.price * settings.margin * count / THOUSANDTHS)
        cents = min(budget, accounts.purse(world, faction["id"]))
        if cents > 0 and held.get(good, 0) < daily * (settings.reserve_days + journey):
            mission = missions.new_mission(world, faction, "shipment", offer.place)
            mission["good"], mission["count"] = good, count
            missions.send(world, faction, mission, cents)


def look_for_the_overdue(world: RegionWorld, faction: Faction) -> None:
    """Gives up on parties that are overdue. After a shipment it sends scouts, and waits."""
    for id, mission in sorted(faction["missions"].items()):
        if world.now <= mission["due"]:
            continue
        del faction["missions"][id]
        if mission["kind"] == "shipment":
            decide(world, faction, "sent-scouts", place=mission["to"], good=mission["good"])
            scouts = missions.new_mission(world, faction, "scouts", mission["to"])
            scouts["sent"] = mission["sent"]
            faction["closed"].setdefault(mission["to"], {"until": scouts["due"], "by": None})
            missions.send(world, faction, scouts)
