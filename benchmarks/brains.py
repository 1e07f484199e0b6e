"""A brain's step, the size of its save, and catching up on a month."""

import json
from time import perf_counter

from harness import argument_parser, medians, print_figure, print_machine, timed

import tyrell_actors as tyrell
from tyrell_actors.samples.village import VILLAGE

KINDS = ("scream", "hug", "impact", "treat", "foul")


def village(thinker: str = "wren", **settings: object) -> tyrell.World:
    """The sample, in which only one person has a brain."""
    people = [person | {"brain": person["id"] == thinker} for person in VILLAGE["people"]]
    return tyrell.from_dict(VILLAGE | {"people": people}, module_config={"brain": settings})


def fill(world: tyrell.World, memories: int, lines: int) -> None:
    """Gives Wren all the memories and language model that she has room for."""
    world.brain.interact("wren", 30)
    while (kept := world.brain.character("wren").memories) < memories:
        world.sense(KINDS[kept % 5], "tam", f"a memorable event, number {kept}", seen_by=["wren"])
        world.advance(1)
    for line in range(lines):
        world.speech.say("wren", f"I have story {line}, " + "which goes on and on " * 11)


def minute_ms(world: tyrell.World, minutes: int) -> float:
    """A minute of the village by day, when a brain takes one step in each."""
    world.advance((8 * tyrell.HOUR - world.now) % tyrell.DAY)
    return 1000 * timed(world.advance, minutes) / minutes


def save_kb(world: tyrell.World) -> float:
    whole = len(json.dumps(world.save()))
    world.remove("wren")
    return (whole - len(json.dumps(world.save()))) / 1000


def catch_up_ms(days: int) -> float:
    with village(unseen=1) as world:
        for day in range(days):
            world.advance(tyrell.DAY)
            world.sense(KINDS[day % 5], "tam", seen_by=["wren"])
        began = perf_counter()
        world.brain.interact("wren")
        return 1000 * (perf_counter() - began)


def main() -> None:
    quick = argument_parser(__doc__).parse_args().quick
    repeats, minutes, days = (1, 30, 2) if quick else (3, 600, 30)
    print_machine()
    with village(brake=101, memorable=0.2, unseen=None) as world, village("nobody") as bare:
        fill(world, *((20, 3) if quick else (1000, 100)))
        world.tune("brain", {"memorable": None})
        whole, rest = medians(
            repeats, lambda: minute_ms(world, minutes), lambda: minute_ms(bare, minutes)
        )
        print_figure("A full brain's step, with training", whole - rest, "ms", at_most=1)
        print_figure("A full brain, saved as JSON", save_kb(world), "KB", at_most=600)
    (waking,) = medians(repeats, lambda: catch_up_ms(days))
    print_figure(f"Catching up on {days} days", waking, "ms", at_most=100)


if __name__ == "__main__":
    main()
