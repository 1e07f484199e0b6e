"""What Ceres and Mentat add to each decision: on and unused, and running the city's economy."""

from functools import partial
from time import process_time
from typing import Any

from harness import argument_parser, city_data, medians, print_figure, print_machine

import tyrell_actors as tyrell

DEALS: dict[str, dict[str, Any]] = {
    "cook": {"uses": "groceries"},
    "eat_out": {"price": 9},
    "snack": {"price": 2.5},
    "drink": {"price": 6},
    "work": {"wage": 6},
}
"""By action."""
SHOP = {"id": "shop", "at": "tag:market", "minutes": 15, "price": 12, "buys": {"groceries": 4}}
SHOPPING = {
    "id": "shopping",
    "methods": [["get:groceries", "go:home"]],
    "at": "tag:market",
    "when": "!has:groceries",
    "base": 0.2,
}
MARKET = {"stock": {"groceries": 400}, "restock": {"groceries": [100, 6]}}
DUES = {"vars": {"money": 80}, "income": {"amount": 20, "every_days": 1}, "rent": {"amount": 40}}


def with_economy(city: dict[str, Any]) -> dict[str, Any]:
    """Prices, wages, stock, rent, a purse in each home, and a shopping errand."""
    places = [
        {**place, "owner": place["region"], **(MARKET if "market" in place.get("tags", ()) else {})}
        for place in city["places"]
    ]
    homes = sorted({person["home"] for person in city["people"]})
    return {
        **city,
        "places": places,
        "actions": [
            *({**action, **DEALS.get(action["id"], {})} for action in city["actions"]),
            SHOP,
        ],
        "tasks": [SHOPPING],
        "fellowship": {"groups": [{"id": id, "kind": "household", "purse": True} for id in homes]},
        "people": [{**person, **DUES, "groups": person["home"]} for person in city["people"]],
    }


def microseconds(city: dict[str, Any], modules: list[str], days: float) -> float:
    """Of processor time for each decision: the world runs in this process."""
    with tyrell.from_dict(city, modules=modules) as world:
        world.prepare()
        began = process_time()
        world.advance(days * tyrell.DAY)
        return (process_time() - began) * 1e6 / world.stats().decisions


def main() -> None:
    quick = argument_parser(__doc__).parse_args().quick
    people, days, repeats = (100, 1, 1) if quick else (1500, 7, 5)
    city = city_data(people)
    bare, unused, ties, economy = medians(
        repeats,
        partial(microseconds, city, [], days),
        partial(microseconds, city, ["ceres", "mentat"], days),
        partial(microseconds, city, ["fellowship"], days),
        partial(microseconds, with_economy(city), ["fellowship", "ceres", "mentat"], days),
    )
    print_machine()
    print_figure("The bare city", bare, "µs a decision")
    print_figure("Ceres and Mentat on, no content", 100 * bare / unused, "% of bare", at_least=90)
    print_figure("An economy, over Fellowship alone", economy - ties, "µs a decision", at_most=3)


if __name__ == "__main__":
    main()
