"""The benchmark city bent into shapes that an engine could be bad at, as world files' data."""

from collections.abc import Callable
from typing import Any

from harness import city_data

Data = dict[str, Any]


def one_region(people: int) -> Data:
    data = city_data(people)
    for place in data["places"]:
        place["region"] = "all"
    return data


def one_place(people: int) -> Data:
    """Everything is on offer in one hall, where everyone lives and works."""
    data = city_data(people)
    tags = sorted({tag for place in data["places"] for tag in place.get("tags", ())})
    slots = {slot: people for place in data["places"] for slot in place.get("slots", ())}
    data["places"] = [{"id": "hall", "region": "hall", "tags": tags, "slots": slots}]
    data["links"] = []
    for person in data["people"]:
        person["home"] = "hall"
        if "job" in person:
            person["job"]["place"] = "hall"
    return data


def tiny_regions(people: int) -> Data:
    """A region for every five people: each district's places are dealt out between twenty."""
    data = city_data(people)
    dealt: dict[str, int] = {}
    for place in data["places"]:
        district = place["region"]
        dealt[district] = dealt.get(district, 0) + 1
        place["region"] = f"{district}_{dealt[district] % 20}"
    return data


def short_window(people: int) -> Data:
    return city_data(people) | {"config": {"window": 1}}


def unoffered_actions(people: int) -> Data:
    """500 more actions, each for a kind of place that the city does not have."""
    data = city_data(people)
    needs = [need["id"] for need in data["needs"]]
    data["actions"] = data["actions"] + [
        {"id": f"rite{n}", "at": f"tag:shrine{n}", "minutes": 30, "relieves": {needs[n % 5]: 0.3}}
        for n in range(500)
    ]
    return data


SHAPES: dict[str, tuple[Callable[[int], Data], int]] = {
    "5,000 people in one region": (one_region, 5000),
    "1,000 people at one place": (one_place, 1000),
    "2,000 regions of 5": (tiny_regions, 10_000),
    "A window of 1 minute": (short_window, 1500),
    "500 actions that nobody is offered": (unoffered_actions, 1500),
}
"""Each with the number of people that it is measured at."""
