"""What Fellowship, Wormtongue and Cradle add to a decision, and whether their state stays flat."""

from functools import partial
from time import process_time
from typing import Any

import msgspec
from harness import argument_parser, city_data, medians, print_figure, print_machine

import tyrell_actors as tyrell

SOCIETY = ["reverie", "fellowship", "wormtongue", "cradle"]
YEAR = 365 * tyrell.DAY
ACTIONS = [
    {"id": "pilfer", "at": "tag:market", "minutes": 5, "base": 0.3, "cooldown": 2 * tyrell.DAY}
    | {"crime": "theft", "who": "is:thief"},
    {"id": "treat", "at": "tag:bar", "minutes": 10, "base": 0.3, "cooldown": 2 * tyrell.DAY}
    | {"target": "person", "tags": ["social"], "deed": "treated", "who": "is:generous"},
]


def with_society(city: dict[str, Any]) -> dict[str, Any]:
    """One in fifty steals, one in fifty keeps the watch and one in ten stands rounds."""
    people = [
        {
            **person,
            "born": -(18 + number * 7 % 60) * YEAR,
            "values": {"law": number % 10 / 10, "kin": number % 7 / 7},
            "tags": ["thief"] if number % 50 == 0 else ["generous"] if number % 10 == 1 else [],
            "groups": ["watch"] if number % 50 == 25 else [],
        }
        for number, person in enumerate(city["people"])
    ]
    return {
        **city,
        "people": people,
        "actions": city["actions"] + ACTIONS,
        "deeds": [{"id": "treated", "regard": 0.05, "fame": 0.01}],
        "fellowship": {"groups": [{"id": "watch", "kind": "authority"}]},
        "wormtongue": {"crimes": [{"kind": "theft", "severity": 0.3}]},
    }


def microseconds_a_decision(world: tyrell.World, days: float) -> float:
    """Of processor time, over the next few days."""
    decisions, began = world.stats().decisions, process_time()
    world.advance(days * tyrell.DAY)
    return 1e6 * (process_time() - began) / (world.stats().decisions - decisions)


def state_size(world: tyrell.World) -> int:
    return len(msgspec.msgpack.encode(world.s))


def print_state_growth(city: dict[str, Any], modules: list[str], days: int) -> None:
    with tyrell.from_dict(city, modules=modules) as world:
        world.advance(days * tyrell.DAY)
        halfway = state_size(world)
        world.advance(days * tyrell.DAY)
        growth = 100 * (state_size(world) / halfway - 1)
    print_figure(f"State growth from day {days} to {2 * days}", growth, "%", at_most=10)


def main() -> None:
    quick = argument_parser(__doc__).parse_args().quick
    people, settling, repeats = (100, 1, 1) if quick else (1500, 30, 5)
    city = with_society(city_data(people))
    with (
        tyrell.from_dict(city, modules=["reverie"]) as without,
        tyrell.from_dict(city, modules=SOCIETY) as society,
    ):
        without.advance(tyrell.DAY)
        society.advance(settling * tyrell.DAY)  # Until ties and beliefs have piled up.
        measures = [partial(microseconds_a_decision, world, 1) for world in (without, society)]
        alone, together = medians(repeats, *measures)
    print_machine()
    print_figure("With Reverie alone", alone, "µs a decision")
    print_figure("The three modules add", together - alone, "µs a decision", at_most=3)

    people, days = (50, 2) if quick else (200, 180)
    print_state_growth(with_society(city_data(people)), SOCIETY, days)


if __name__ == "__main__":
    main()
