"""Saltby, an invented fishing town of thirty people in four regions.

It is a world file's data written in Python: a module's content goes in a table under its name.
"""

from typing import Any

from tyrell_actors import HOUR, World, from_dict
from tyrell_actors.samples.town.actions import ACTIONS, DEEDS, NEEDS
from tyrell_actors.samples.town.people import PEOPLE
from tyrell_actors.samples.town.places import LINKS, PLACES

TOWN: dict[str, Any] = {
    "seed": "saltby",
    "start": 5 * HOUR,
    "config": {"window": 5},
    "needs": NEEDS,
    "places": PLACES,
    "links": LINKS,
    "actions": ACTIONS,
    "deeds": DEEDS,
    "people": PEOPLE,
}


def build(**settings: Any) -> World:
    """The town before dawn on day 0. `settings` are `create`'s keywords."""
    return from_dict(TOWN, **settings)
