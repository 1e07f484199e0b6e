"""The Nine Marches, an invented realm of 1,500 people in ten allegiances, generated from a seed.

It has 9 capitals, 10 towns, 20 open areas and 40 special places, and a region for each capital.
"""

from typing import Any

from tyrell_actors import HOUR, World, from_dict
from tyrell_actors.core.streams import Stream, key_of
from tyrell_actors.samples.realm import folk, land, life

SEED = "nine marches"


def realm_data(seed: str | int = SEED, marches: int = 9, people: int = 1500) -> dict[str, Any]:
    """A world file's data. A smaller realm has from 2 to 9 `marches`."""
    stream = Stream(key_of("realm", str(seed)))
    sites = land.lay_out(stream, marches)
    links = land.links(sites)
    return {
        "seed": seed,
        "start": 5 * HOUR,
        "config": {"window": 60, "meet_max": 1},
        "module_config": {"cradle": {"auto_pair": None}},
        "needs": life.NEEDS,
        "actions": life.ACTIONS,
        "places": [land.place(site, people) for site in sites],
        "links": [(a.id, b.id, land.minutes(a, b)) for a, b in links],
        "people": folk.people(stream, sites, people),
        "ceres": {"goods": life.GOODS},
        "parties": {
            "roads": [land.road(a, b) for a, b in links],
            "foes": life.FOES,
            "items": life.ITEMS,
            "quests": life.quests(stream, sites),
        },
        "allegiances": {"allegiances": folk.allegiances(stream, sites, people)},
    }


def build(seed: str | int = SEED, **settings: Any) -> World:
    """The realm before dawn on day 0. `settings` are `create`'s keywords."""
    return from_dict(realm_data(seed), **settings)
