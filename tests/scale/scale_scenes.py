"""Worlds of several regions, for the tests of Ray and of balance."""

import tyrell_actors as tyrell
from tyrell_actors import HOUR

ISLANDS = ("ash", "birch", "cedar", "dogwood")


def islands(create=tyrell.create, ferries=(("ash", "dogwood"),), people=3, **settings):
    """Four equal regions. Where a ferry runs, people cross to the other side every hour."""
    world = create(seed="islands", start=8 * HOUR, modules=[], **settings)
    world.need("fun", rise=0.3, urgent=1.1)
    for island in ISLANDS:
        world.place(island, region=island)
    world.action("play", minutes=(10, 30), relieves={"fun": 0.1}, then=["fact:games += 1"])
    across = {}
    for one, other in ferries:
        world.link(one, other, 15)
        across |= {one: other, other: one}
    for island in ISLANDS:
        sides = (island, across.get(island, island))
        routine = [(hour, sides[hour % 2], "*") for hour in range(24)]
        for n in range(people):
            world.person(f"{island}{n}", home=island, routine=routine)
    return world
