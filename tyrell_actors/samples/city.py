"""A city of any size with the town's content: districts on a grid, each one region.

A district has each of the town's public places, and three casts of thirty under other names and
with other characters. The grown-ups of every third cast work in the next district.
"""

import math
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Annotated, Any

from tyrell_actors import World
from tyrell_actors.api.setup import read_setting
from tyrell_actors.definitions.schema import Between
from tyrell_actors.samples.town.cast import CAST, Member
from tyrell_actors.samples.town.content import GIVEN_NAMES, bring_to_life, world_data
from tyrell_actors.samples.town.people import Folk
from tyrell_actors.samples.town.places import HUBS, LINKS, PLACES

DEFAULT_PEOPLE = 1500
MOST_PEOPLE = 500_000

_CASTS_IN_A_DISTRICT = 3
_CENTRE = HUBS["market"]
_MINUTES_BETWEEN_DISTRICTS = 18
_HOMES = {place["id"]: place for place in PLACES if "home" in place.get("tags", ())}
_SURNAME_STARTS = ("Ash", "Black", "Cold", "Dun", "Fair", "Hart", "Kings", "Marsh", "Red", "Stan")
_SURNAME_ENDS = ("by", "combe", "den", "field", "ford", "ley", "more", "well", "wick", "worth")


def build(people: int = DEFAULT_PEOPLE, **settings: Any) -> World:
    """The city before dawn on day 0. `settings` are `create`'s keywords."""
    return bring_to_life(city_data(people), settings)


def city_data(people: int = DEFAULT_PEOPLE) -> dict[str, Any]:
    """As a world file holds it. The same size always gives the same city, whatever the seed."""
    people = read_setting(Annotated[int, Between(1, MOST_PEOPLE)], people, "people")
    casts = math.ceil(people / len(CAST))
    districts = math.ceil(casts / _CASTS_IN_A_DISTRICT)
    side = math.isqrt(districts - 1) + 1
    places = [place for district in range(districts) for place in _public_places(district)]
    links = [link for district in range(districts) for link in _streets(district, side)]
    folk = Folk()
    for number in range(casts):
        district, suffix = number // _CASTS_IN_A_DISTRICT, f"_{number}"
        members = _recast(Random(number))[: people - number * len(CAST)]
        surnames = {member.home: member.resident.name.split()[-1] for member in members}
        for hub, home, minutes in LINKS:
            if home in surnames:
                name = f"{surnames[home]} House"
                places.append(
                    _HOMES[home] | {"id": home + suffix, "name": name, "region": f"d{district}"}
                )
                links.append((_in(district, hub), home + suffix, minutes))
        has_next = (district + 1) % side != 0 and district + 1 < districts
        commutes = has_next and number % _CASTS_IN_A_DISTRICT == 0
        folk.add(members, suffix, partial(_workplace, district, commutes))
    return world_data("city", places, links, folk, window=15)


def _in(district: int, place: str) -> str:
    return f"d{district}_{place}"


def _workplace(district: int, commutes: bool, place: str) -> str:
    return _in(district + (commutes and place != "school"), place)


def _public_places(district: int) -> Iterator[dict[str, Any]]:
    """With room and stock for all its casts."""

    def scaled(counts: dict[str, float]) -> dict[str, float]:
        return {name: count * _CASTS_IN_A_DISTRICT for name, count in counts.items()}

    for original in PLACES:
        if original["id"] in _HOMES:
            continue
        place: dict[str, Any] = dict(original)
        place |= {"id": _in(district, original["id"]), "region": f"d{district}"}
        place |= {field: scaled(place[field]) for field in ("slots", "stock") if field in place}
        if "restock" in place:
            place["restock"] = {
                item: (count * _CASTS_IN_A_DISTRICT, hours)
                for item, (count, hours) in place["restock"].items()
            }
        if "inside" in place:
            place["inside"] = _in(district, place["inside"])
        yield place


def _streets(district: int, side: int) -> Iterator[tuple[str, str, float]]:
    for a, b, minutes in LINKS:
        if b not in _HOMES:
            yield _in(district, a), _in(district, b), minutes
    west = [district - 1] if district % side else []
    north = [district - side] if district >= side else []
    for neighbour in west + north:
        yield _in(district, _CENTRE), _in(neighbour, _CENTRE), _MINUTES_BETWEEN_DISTRICTS


def _recast(dice: Random) -> list[Member]:
    """The town's parts, played by others. Only `random()` is the same in every Python."""

    def any_of(words: tuple[str, ...]) -> str:
        return words[int(dice.random() * len(words))]

    def near(value: float, reach: float) -> float:
        return round(value + reach * (2 * dice.random() - 1), 2)

    surnames: dict[str, str] = {}
    given_names = sorted(GIVEN_NAMES, key=lambda _: dice.random())
    members = []
    for (part, home, resident), given_name in zip(CAST, given_names, strict=False):
        family = resident.name.split()[-1]
        surname = surnames.setdefault(family, any_of(_SURNAME_STARTS) + any_of(_SURNAME_ENDS))
        traits: dict[str, Any] = {
            trait: min(1.0, max(0.0, near(getattr(resident, trait), 0.15)))
            for trait in ("sociable", "devout", "temper", "honesty")
        }
        other = resident._replace(
            name=f"{given_name} {surname}",
            age=near(resident.age, 2),
            rises=resident.rises + int(near(0, 3)) / 8,
            **traits,
        )
        members.append(Member(part, home, other))
    return members
