# Compiled by mypyc.
"""How badly the authorities want someone. Their owner keeps it, and the board has a copy."""

from typing import Final

from tyrell_actors.core.maths import clamp, power
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.wormtongue.definitions import NAME
from tyrell_actors.modules.wormtongue.state import knob, record_of, shared
from tyrell_regions.time import DAY_MS, to_minutes

HEAT: Final = "heat"

_MOST_HEAT: Final = 1e300


def heat_of(world: RegionWorld, actor: str) -> float:
    """Anyone's, from any region."""
    return float(world.read(HEAT, actor) or 0.0)


def add_heat(world: RegionWorld, actor: str, by: float) -> float:
    """In the actor's region. Returns the new total, which is never below 0."""
    record = record_of(world, actor)
    heat = clamp(record.get("heat", 0.0) + by, 0.0, _MOST_HEAT)
    if "heat" in record or heat > 0:
        if "heat" not in record:  # While it is there, a timer is set to cool it.
            until_midnight = to_minutes(DAY_MS - world.now_ms % DAY_MS)
            world.after(
                until_midnight, NAME, ["cool", actor, actor in world.people], world.get(actor)
            )
        record["heat"] = heat
        world.write(HEAT, actor, "=", heat or None)
    return heat


def cool(world: RegionWorld, actor: str, was_person: bool) -> None:
    config = world.rules.settings_of(NAME)
    kept = power(config.heat_decay, knob(world, actor, "cooling"))
    record = record_of(world, actor) if was_person else shared(world)["subjects"][actor]
    heat = record.pop("heat") * kept
    world.write(HEAT, actor, "=", None)
    if heat >= config.heat_floor:
        # By mail if someone in another region has since been given the id.
        world.send(actor, "wormtongue.add_heat", actor, heat)
