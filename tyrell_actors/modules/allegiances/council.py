"""An allegiance's day. It runs in "world"."""

from tyrell_actors import DAY
from tyrell_actors.core.maths import clamp
from tyrell_actors.core.person import GONE
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.allegiances import census, trade, wars
from tyrell_actors.modules.allegiances.state import (
    Faction,
    definition_of,
    factions_of,
    hardship_of,
    publish,
    settings_of,
)


def on_the_hour(world: RegionWorld) -> None:
    settings, factions = settings_of(world), sorted(factions_of(world).items())
    census.keep_count(world, [id for id, one in factions if hardship_of(one) >= settings.crippled])
    if world.now % DAY == settings.council_hour * 60:
        for _, faction in factions:
            if faction["wards"]:
                _sit(world, faction)


def _sit(world: RegionWorld, faction: Faction) -> None:
    ruler = world.card(faction["ruler"] or "")
    if ruler is None or ruler.status == GONE:
        faction["ruler"] = None
        census.recount(world)
    faction["closed"] = {id: c for id, c in faction["closed"].items() if c["until"] > world.now}
    _forgive(world, faction)
    trade.live_a_day(world, faction)
    trade.set_supply(world, faction)
    trade.look_for_the_overdue(world, faction)
    trade.buy(world, faction)
    wars.face_crisis(world, faction)
    wars.covet(world, faction)
    wars.wage_wars(world, faction)
    publish(world, faction)


def _forgive(world: RegionWorld, faction: Faction) -> None:
    """In peace, regard drifts back to where it began."""
    step, is_declared = settings_of(world).forgiving, faction["id"] == faction["origin"]
    began = definition_of(world, faction).regard if is_declared else {}
    for other, level in faction["regard"].items():
        if other not in faction["wars"]:
            faction["regard"][other] = level + clamp(began.get(other, 0.0) - level, -step, step)
