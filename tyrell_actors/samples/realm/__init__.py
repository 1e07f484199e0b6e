"""The Nine Marches, an invented realm of 1,500 people in ten allegiances, generated from a seed.

It has 9 capitals, 10 towns, 20 open areas and 40 special places, and a region for each capital.
"""

from typing import Annotated, Any

from tyrell_actors import HOUR, World, from_dict
from tyrell_actors.api.setup import read_setting
from tyrell_actors.core.streams import Stream, key_of
from tyrell_actors.definitions.schema import Between
from tyrell_actors.samples.realm import folk, land, life

SEED = "nine marches"
PEOPLE = 1500
_Population = Annotated[int, Between(20, 100_000)]


def realm_data(
    people: int = PEOPLE, layout: str = SEED, marches: int | None = None
) -> dict[str, Any]:
    """A world file's data, generated from `layout`. Fewer people get fewer marches, down to 2."""
    people = read_setting(_Population, people, "people")
    if marches is None:
        marches = max(2, min(len(land.MARCHES), people * len(land.MARCHES) // PEOPLE))
    stream = Stream(key_of("realm", layout))
    sites = land.lay_out(stream, read_setting(Annotated[int, Between(2, 9)], marches, "marches"))
    links = land.links(sites)
    return {
        "seed": layout,
        "start": 5 * HOUR,
        "config": {"window": 60, "meet_max": 1},
        "module_config": {"cradle": {"auto_pair": None}},
        "needs": life.NEEDS,
        "actions": life.ACTIONS,
        "places": [land.place(site, people) for site in sites] + list(map(land.quarters, sites)),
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


def build(people: int = PEOPLE, **settings: Any) -> World:
    """The realm before dawn on day 0. `settings` are `create`'s keywords."""
    return from_dict(realm_data(people), **settings)
