"""The sample city with its eight modules in use: its speed, and whether a year stays flat."""

from functools import partial
from statistics import median
from time import process_time
from typing import Any

import msgspec
from harness import argument_parser, city, medians, print_figure, print_machine

import tyrell_actors as tyrell
from tyrell_actors.samples import sample

SOCIETY = ["fellowship", "ceres", "wormtongue", "mentat", "cradle", "gaff", "cityspeak", "joi"]
MODULES = ["reverie", *SOCIETY]
WEEK = 7


def society_city(people: int, modules: list[str] = MODULES) -> tyrell.World:
    world = sample("city")(people=people, modules=modules)
    world.prepare()
    return world


def seconds_a_day(world: tyrell.World, days: float) -> float:
    """Of processor time, over the next few days: the world runs in this process."""
    began = process_time()
    world.advance(days * tyrell.DAY)
    return (process_time() - began) / days


def state_size(world: tyrell.World) -> int:
    return len(msgspec.msgpack.encode(world.s))


def microseconds_a_decision(world: tyrell.World, days: float) -> float:
    decisions, seconds = world.stats().decisions, seconds_a_day(world, days) * days
    return 1e6 * seconds / (world.stats().decisions - decisions)


def print_state_growth(data: dict[str, Any], modules: list[str], days: int) -> None:
    with tyrell.from_dict(data, modules=modules) as world:
        world.advance(days * tyrell.DAY)
        halfway = state_size(world)
        world.advance(days * tyrell.DAY)
        growth = 100 * (state_size(world) / halfway - 1)
    print_figure(f"State growth from day {days} to {2 * days}", growth, "%", at_most=10)


def compare_speeds(people: int, settling: float, days: float, repeats: int) -> None:
    """A turn must span several checkpoints: the society takes one about every other week."""
    with (
        city(people) as bare,
        city(people, modules=MODULES) as unused,
        society_city(people, modules=[]) as without,
        society_city(people) as society,
    ):
        society.advance(settling * tyrell.DAY)  # Until ties and beliefs have piled up.
        decisions = society.stats().decisions
        measures = [partial(seconds_a_day, world, days) for world in (bare, society)]
        alone, in_use = medians(repeats, *measures)
        decisions = society.stats().decisions - decisions
        idle, core_only = seconds_a_day(unused, days), seconds_a_day(without, days)
    print_figure("The bare city", people / alone, "person-days/s")
    print_figure("The modules on, with no content", people / idle, "person-days/s")
    print_figure("The society city, modules off", people / core_only, "person-days/s")
    print_figure("The society city", people / in_use, "person-days/s")
    print_figure("Its decisions", decisions / (people * days * repeats), "a person-day")
    print_figure("Its speed", 100 * alone / in_use, "% of bare", at_least=33.4)


def follow_a_year(people: int, days: float) -> None:
    """A quarter's time is its median week's. The caps are reached in the first half."""
    sizes, times = [], []
    with society_city(people) as world:
        for quarter in range(1, 5):
            times.append(median(seconds_a_day(world, days) for _ in range(13)))
            sizes.append(state_size(world))
            living = sum(region.people for region in world.regions())
            print_figure(f"Quarter {quarter}: people", living)
            print_figure(f"Quarter {quarter}: state", sizes[-1] / living / 1000, "kB a person")
            print_figure(f"Quarter {quarter}: time", 1000 * times[-1], "ms a day")
    for label, figures in (("State", sizes), ("Time a day", times)):
        growth = 100 * (figures[-1] / figures[1] - 1)
        print_figure(f"{label}, growth in the second half", growth, "%", at_most=10)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--year", action="store_true", help="follow the city for 52 weeks instead")
    parser.add_argument("--people", type=int, help="default: 1,500")
    args = parser.parse_args()
    print_machine()
    if args.year:
        follow_a_year(args.people or (5 if args.quick else 1500), 0.1 if args.quick else WEEK)
    elif args.quick:
        compare_speeds(args.people or 30, settling=0.5, days=0.5, repeats=1)
    else:
        compare_speeds(args.people or 1500, settling=4 * WEEK, days=4 * WEEK, repeats=5)


if __name__ == "__main__":
    main()
