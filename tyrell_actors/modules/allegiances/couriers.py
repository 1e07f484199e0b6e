"""Letters to a council. Each takes as long as the road to its seat."""

from typing import Any

from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.allegiances.definitions import NAME
from tyrell_actors.modules.allegiances.state import Faction, distance, factions_of
from tyrell_mailbox.envelope import ROOT_REGION

DISPATCH = "allegiances.dispatch"


def send(world: RegionWorld, place: str, to: str | None, subject: str, *args: Any) -> None:
    """From a place in any region."""
    if to is not None:
        world.send_to_region(ROOT_REGION, DISPATCH, place, to, subject, args)


def write(world: RegionWorld, faction: Faction, to: str, subject: str, *args: Any) -> None:
    """From one council to another. The sender's id is the first argument."""
    dispatch(world, faction["seat"], to, subject, [faction["id"], *args])


def dispatch(world: RegionWorld, place: str, to: str, subject: str, args: list[Any]) -> None:
    faction = factions_of(world).get(to)
    minutes = None if faction is None else distance(world, place, faction["seat"])
    if minutes is not None:
        world.after(minutes, NAME, [to, world.now, subject, args])
