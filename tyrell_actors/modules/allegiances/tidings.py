"""All that a council comes to know: letters, its parties' reports, and what its ruler hears."""

from collections.abc import Callable
from typing import Any

from tyrell_actors import DAY
from tyrell_actors.core.person import Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.allegiances import couriers, founding, trade, wars
from tyrell_actors.modules.allegiances.state import (
    Faction,
    Mission,
    believed_holder,
    decide,
    factions_of,
    orders_of,
    publish,
    regard_for,
    set_agreement,
    settings_of,
    shift_regard,
)
from tyrell_actors.modules.knowledge.definitions import KIND
from tyrell_actors.modules.knowledge.items import Item, make_item
from tyrell_actors.modules.knowledge.learning import learn
from tyrell_actors.modules.parties.roads import side_of

CONQUEST = "conquest"
"""The kind of knowledge that says who has taken a place. Its data is the new holder."""


def captured(world: RegionWorld, place: Place, former: str | None, side: str) -> None:
    """Both sides send word home, and whoever is there has something to tell."""
    for council in (former, side):
        couriers.send(world, place.id, council, "holder", place.id, side, world.now)
    if CONQUEST in world.rules.table(KIND):
        item = make_item(world, CONQUEST, None, place.id, side)
        for person in sorted(world.site(place).occupants, key=lambda person: person.id):
            learn(person, item)


def learnt(person: Person, item: Item, teller: str | None) -> None:
    """What a ruler hears, the council hears."""
    if item.kind == CONQUEST and item.place is not None and isinstance(item.data, str):
        world, side = person.world, side_of(person)
        orders = orders_of(world, side)
        if orders is not None and orders["ruler"] == person.id:
            couriers.send(world, person.at.id, side, "holder", item.place, item.data, item.time)


def learn_holder(world: RegionWorld, faction: Faction, id: str, holder: str, when: float) -> None:
    place, news = world.rules.atlas.place(id), faction["holders"].get(id)
    if news is not None and news[1] > when:
        return
    former, faction["holders"][id] = believed_holder(faction, place), [holder, when]
    if former == holder:
        return
    for market, closure in sorted(faction["closed"].items()):
        if closure["by"] == former and world.rules.atlas.place(market).root is place:
            del faction["closed"][market]
    if former != faction["id"]:
        what = "gained-place" if holder == faction["id"] else "heard-of-conquest"
        decide(world, faction, what, place=id, holder=holder)
        return
    decide(world, faction, "lost-place", holder, place=id)
    shift_regard(world, faction, holder, -2.0 * settings_of(world).offence)
    if holder in faction["wars"]:
        faction["wars"][holder]["aim"] = faction["wars"][holder]["aim"] or id
    founding.lose_place(world, faction, id, holder)


def report(
    world: RegionWorld, mission: Mission, failure: str | None, seen: dict[str, list[Any]]
) -> None:
    """A party is home, perhaps long after it was given up."""
    factions, side = factions_of(world), mission["side"]
    for place, (holder, when) in seen.items():
        if side in factions:
            learn_holder(world, factions[side], place, holder, when)
    if side in factions:
        was_awaited = factions[side]["missions"].pop(mission["id"], None) is not None
        if "outcome" in mission and (was_awaited or mission["outcome"] == "traded"):
            _weigh_outcome(world, factions[side], mission)
        publish(world, factions[side])


def _weigh_outcome(world: RegionWorld, faction: Faction, mission: Mission) -> None:
    settings, market, holder = settings_of(world), mission["to"], mission["met"]
    outcome, closure = mission["outcome"], faction["closed"].get(market)
    if outcome in ("refused", "seized"):
        faction["closed"][market] = {"until": world.now + settings.closed_days * DAY, "by": holder}
        set_agreement(faction, str(holder), on=False)
        shift_regard(world, faction, holder, -settings.offence * (1 + (outcome == "seized")))
        decide(world, faction, "broke-off-trade", holder, place=market, why=outcome)
        return
    if closure is not None and closure["by"] is None:
        del faction["closed"][market]
    if outcome != "traded":
        return
    if "price" in mission:
        faction["prices"].setdefault(market, {})[mission["good"]] = mission["price"]
    is_gouged = mission.get("withheld", False)
    shift_regard(world, faction, holder, settings.goodwill * (-1.0 if is_gouged else 1.0))
    if 2 * mission["bought"] < mission["count"]:
        until = world.now + settings.sold_out_days * DAY
        faction["closed"][market] = {"until": until, "by": holder if is_gouged else None}


def _visited(world: RegionWorld, faction: Faction, buyer: str, reception: str, place: str) -> None:
    """A harbour master's account of a shipment. Trading with a friend makes an agreement."""
    settings = settings_of(world)
    if reception != "traded":
        decide(world, faction, f"{reception}-shipment", buyer, place=place)
        return
    shift_regard(world, faction, buyer, settings.goodwill)
    if buyer not in faction["agreements"] and regard_for(faction, buyer) >= settings.friendly_at:
        _offer_trade(world, faction, buyer, "agreed-to-trade")


def _offer_trade(world: RegionWorld, faction: Faction, buyer: str, what: str, **told: str) -> None:
    if buyer not in faction["wars"]:
        set_agreement(faction, buyer, on=True)
        decide(world, faction, what, buyer, **told)
        couriers.write(world, faction, buyer, "agreement")


def _agreement(world: RegionWorld, faction: Faction, seller: str) -> None:
    if seller not in faction["wars"]:
        set_agreement(faction, seller, on=True)
        wars.reopen(faction, seller)


def _appeal(world: RegionWorld, faction: Faction, asker: str, good: str) -> None:
    sells = any(
        believed_holder(faction, p) == faction["id"] for p in trade.markets_for(world, good)
    )
    is_willing = regard_for(faction, asker) >= settings_of(world).friendly_at
    if sells and is_willing and asker not in faction["agreements"]:
        _offer_trade(world, faction, asker, "stepped-in", good=good)


def _tribute(world: RegionWorld, faction: Faction, payer: str) -> None:
    shift_regard(world, faction, payer, 2.0 * settings_of(world).offence)
    _offer_trade(world, faction, payer, "agreed-to-trade")


def _war(world: RegionWorld, faction: Faction, enemy: str) -> None:
    if enemy not in faction["wars"]:
        wars.take_up_arms(world, faction, enemy, None)
        decide(world, faction, "took-up-arms", enemy)
        if len(faction["wars"]) == 1:
            wars.call_allies(world, faction, enemy, None)


def _call_to_arms(
    world: RegionWorld, faction: Faction, friend: str, enemy: str, aim: str | None
) -> None:
    if enemy in faction["wars"] or enemy not in factions_of(world):
        return
    preference = regard_for(faction, friend) - regard_for(faction, enemy)
    is_free = not faction["wars"] and not wars.in_truce(world, faction, enemy)
    is_friend = regard_for(faction, friend) >= settings_of(world).friendly_at
    if is_free and is_friend and preference >= settings_of(world).rally:
        shift_regard(world, faction, friend, settings_of(world).offence)
        wars.take_up_arms(world, faction, enemy, aim)
        decide(world, faction, "joined-war", enemy, friend=friend)
        couriers.write(world, faction, enemy, "war")
    else:
        decide(world, faction, "stayed-out", friend, enemy=enemy)


def _peace(world: RegionWorld, faction: Faction, enemy: str) -> None:
    if enemy in faction["wars"]:
        wars.lay_down_arms(world, faction, enemy, "accepted-peace")


_LETTERS: dict[str, Callable[..., None]] = {
    "holder": learn_holder,
    "visited": _visited,
    "agreement": _agreement,
    "appeal": _appeal,
    "tribute": _tribute,
    "war": _war,
    "call to arms": _call_to_arms,
    "peace": _peace,
}


def open_letter(world: RegionWorld, to: str, sent: float, subject: str, args: list[Any]) -> None:
    """One for or about an allegiance that has since fallen is dropped."""
    factions = factions_of(world)
    concerned = [to] if subject == "holder" else [to, args[0]]
    if all(id in factions and factions[id]["founded"] <= sent for id in concerned):
        _LETTERS[subject](world, factions[to], *args)
        if to in factions:
            publish(world, factions[to])
