"""Crises, and the wars, tributes and splits that come of them. It runs in "world"."""

from tyrell_actors import DAY
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.allegiances import census, couriers, founding, missions, trade
from tyrell_actors.modules.allegiances.state import (
    SOLUTIONS,
    Faction,
    Solution,
    War,
    believed_holder,
    decide,
    distance,
    factions_of,
    regard_for,
    set_agreement,
    settings_of,
    shift_regard,
)
from tyrell_actors.modules.ceres import accounts
from tyrell_actors.modules.ceres.amounts import from_cents


def _lately(world: RegionWorld, faction: Faction, other: str, days: float) -> set[str]:
    record = faction["decisions"].get(other, ())
    return {what for when, what in record if world.now - when < days * DAY}


def in_truce(world: RegionWorld, faction: Faction, other: str) -> bool:
    decided = _lately(world, faction, other, settings_of(world).truce_days)
    return "made-peace" in decided or "accepted-peace" in decided


def _untried(world: RegionWorld, faction: Faction, other: str) -> list[Solution]:
    """A solution that has just failed is not put to the vote again."""
    decided = _lately(world, faction, other, settings_of(world).lesson_days)
    ruled_out = {
        "ration": "rationed" in decided,
        "tribute": "paid-tribute" in decided,
        "war": in_truce(world, faction, other),
    }
    return [solution for solution in SOLUTIONS if not ruled_out[solution]] or ["ration"]


def take_up_arms(world: RegionWorld, faction: Faction, enemy: str, aim: str | None) -> None:
    faction["wars"][enemy] = War(since=world.now, aim=aim, next_band=world.now)
    set_agreement(faction, enemy, on=False)
    shift_regard(world, faction, enemy, -2.0 * settings_of(world).offence)


def declare_war(
    world: RegionWorld, faction: Faction, enemy: str, aim: str | None, good: str | None = None
) -> None:
    take_up_arms(world, faction, enemy, aim)
    decide(world, faction, "declared-war", enemy, place=aim, good=good)
    couriers.write(world, faction, enemy, "war")
    call_allies(world, faction, enemy, aim)


def call_allies(world: RegionWorld, faction: Faction, enemy: str, aim: str | None) -> None:
    """Writes to its trade partners and to all whom it likes."""
    liked = [
        id for id, level in faction["regard"].items() if level > settings_of(world).friendly_at
    ]
    for id in sorted({*liked, *faction["agreements"]} - {enemy, *faction["wars"]}):
        couriers.write(world, faction, id, "call to arms", enemy, aim)


def lay_down_arms(world: RegionWorld, faction: Faction, enemy: str, what: str) -> None:
    """Peace leaves the two cool, and free to trade."""
    del faction["wars"][enemy]
    faction["regard"][enemy] = max(regard_for(faction, enemy), -settings_of(world).offence)
    reopen(faction, enemy)
    decide(world, faction, what, enemy)


def make_peace(world: RegionWorld, faction: Faction, enemy: str) -> None:
    lay_down_arms(world, faction, enemy, "made-peace")
    couriers.write(world, faction, enemy, "peace")


def reopen(faction: Faction, holder: str) -> None:
    faction["closed"] = {id: c for id, c in faction["closed"].items() if c["by"] != holder}


def wage_wars(world: RegionWorld, faction: Faction) -> None:
    settings = settings_of(world)
    for enemy, war in sorted(faction["wars"].items()):
        aim = war["aim"]
        is_won = aim is not None and believed_holder(faction, world.rules.atlas.place(aim)) != enemy
        if is_won or world.now - war["since"] >= settings.war_days * DAY:
            make_peace(world, faction, enemy)
        elif aim is not None and world.now >= war["next_band"]:
            mission = missions.new_mission(world, faction, "war band", aim)
            war["next_band"] = max(mission["due"], world.now + settings.campaign_days * DAY)
            missions.send(world, faction, mission)


def _culprit(world: RegionWorld, faction: Faction, good: str) -> tuple[str, str] | None:
    """Whom it blames for the want of a good, and the nearest of that one's markets."""
    blamed = []
    for place in trade.markets_for(world, good):
        closure, holder = faction["closed"].get(place.id), believed_holder(faction, place)
        minutes = distance(world, faction["seat"], place.id)
        if closure and closure["by"] == holder and holder in factions_of(world):
            blamed.append((minutes or 0.0, str(holder), place.root.id))
    return min(blamed)[1:] if blamed else None


def face_crisis(world: RegionWorld, faction: Faction) -> None:
    """Crippled, it first asks the others for a supplier. If none steps in, it votes."""
    settings, hardship = settings_of(world), faction["hardship"]
    good = max(sorted(hardship), key=hardship.__getitem__, default=None)
    if good is None or hardship[good] < settings.crippled:
        faction["appealed"] = None
    elif world.now < faction["next_vote"]:
        return
    elif faction["appealed"] is None:
        faction["appealed"] = world.now
        decide(world, faction, "appealed", good=good)
        for id in sorted(factions_of(world).keys() - {faction["id"], *faction["wars"]}):
            couriers.write(world, faction, id, "appeal", good)
    elif trade.is_awaited(faction, good):
        return
    elif world.now >= faction["appealed"] + settings.appeal_days * DAY:
        faction["appealed"] = None
        faction["next_vote"] = world.now + settings.crisis_days * DAY
        _resolve(world, faction, good)


def _resolve(world: RegionWorld, faction: Faction, good: str) -> None:
    culprit = _culprit(world, faction, good)
    if culprit is None or culprit[0] in faction["wars"]:
        _carry_out(world, faction, "ration", "", "", good)
        return
    chosen = census.vote(faction, _untried(world, faction, culprit[0]))
    splinter = founding.split(world, faction, chosen)
    _carry_out(world, faction, chosen, *culprit, good)
    if splinter is not None:
        _carry_out(world, splinter, census.vote(splinter), *culprit, good)


def _carry_out(
    world: RegionWorld, faction: Faction, solution: Solution, other: str, place: str, good: str
) -> None:
    settings = settings_of(world)
    if solution == "war":
        declare_war(world, faction, other, place, good)
    elif solution == "tribute":
        cents = int(max(0, accounts.purse(world, faction["id"])) * settings.tribute)
        accounts.transfer(world, faction["id"], other, cents, "tribute")
        decide(world, faction, "paid-tribute", other, amount=from_cents(cents), good=good)
        couriers.write(world, faction, other, "tribute")
    else:
        faction["rationing_until"] = world.now + settings.crisis_days * DAY
        decide(world, faction, "rationed", other or None, good=good)


def covet(world: RegionWorld, faction: Faction) -> None:
    """A growing people at peace may vote to take the nearest unfriendly market that it needs."""
    settings, factions = settings_of(world), factions_of(world)
    chance = settings.covet * settings.ambition * faction["growth"]
    if faction["wars"] or not world.world_stream("allegiances").chance(chance):
        return
    prizes = []
    for good in trade.daily_needs(world, faction):
        for place in trade.markets_for(world, good):
            other = factions.get(believed_holder(faction, place) or "")
            minutes = distance(world, faction["seat"], place.id)
            if other is None or minutes is None or minutes > settings.trade_range:
                continue
            is_seat = world.rules.atlas.place(other["seat"]).root is place.root
            is_foe = regard_for(faction, other["id"]) < settings.friendly_at
            if is_foe and not is_seat and not in_truce(world, faction, other["id"]):
                prizes.append((minutes, other["id"], place.root.id))
    if prizes and census.vote(faction) == "war":
        founding.split(world, faction, "war")
        declare_war(world, faction, *min(prizes)[1:])
