"""Saltby, an invented fishing town of thirty people in four regions.

It is a world file's data written in Python: a module's content goes in a table under its name.
"""

from typing import Any

from tyrell_actors import World
from tyrell_actors.samples.town.cast import CAST
from tyrell_actors.samples.town.content import bring_to_life, world_data
from tyrell_actors.samples.town.people import Folk
from tyrell_actors.samples.town.places import LINKS, PLACES


def town_data() -> dict[str, Any]:
    folk = Folk()
    folk.add(CAST)
    return world_data("saltby", PLACES, LINKS, folk, window=5)


def build(**settings: Any) -> World:
    """The town before dawn on day 0. `settings` are `create`'s keywords."""
    return bring_to_life(town_data(), settings)
