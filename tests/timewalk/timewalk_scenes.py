"""Small worlds shared by the tests of ordering, time walk, saves and workers."""

import tyrell_actors as tyrell
from tyrell_actors import HOUR

REGIONS = ("hill", "quay", "wood")


def declare_valley(world, without=()):
    """Three regions ten minutes apart. `without` leaves out "baths", "bathe" or "grime"."""
    world.need("hunger", rise=0.08, start=0.4)
    world.need("energy", rise=0.045)
    world.need("fun", rise=0.07, urgent=1.1)
    if "grime" not in without:
        world.need("grime", rise=0.05, start=0.5)
    for region in REGIONS:
        world.place(f"{region}_square", region=region, tags=["square"])
        world.place(f"{region}_house", region=region, slots={"bed": 40})
        world.link(f"{region}_square", f"{region}_house", 2.5)
    world.link("hill_square", "quay_square", 10)
    world.link("quay_square", "wood_square", 10)
    world.place("canteen", region="quay", tags=["food"], hours=(6, 23), slots={"seat": 4})
    world.link("canteen", "quay_square", 1.5)
    if "baths" not in without:
        world.place("baths", region="wood", tags=["water"], slots={"tub": 2})
        world.link("baths", "wood_square", 3)
    world.action("sleep", at="home", slot="bed", minutes=(400, 480), relieves={"energy": 1})
    world.action("cook", at="home", minutes=(30, 50), relieves={"hunger": 0.3})
    world.action(
        "eat",
        at="tag:food",
        slot="seat",
        minutes=(20, 40),
        relieves={"hunger": 0.7},
        then=["fact:meals += 1"],
    )
    world.action(
        "loaf", at="tag:square", minutes=(15, 45), relieves={"fun": 0.2}, when="chance:0.7"
    )
    if "bathe" not in without:
        relieves = {} if "grime" in without else {"grime": 0.8}
        world.action("bathe", at="tag:water", slot="tub", minutes=40, relieves=relieves)
    return world


def populate(world, people):
    for n in range(people):
        world.person(
            f"p{n}",
            home=f"{REGIONS[n % 3]}_house",
            needs={"hunger": n * 7 % 10 / 12},
            routine=[(7, None, "*"), (23, "home", "sleep")],
        )
    return world


def valley(create=tyrell.create, people=9, without=(), **settings):
    """The core alone, from 08:00."""
    world = create(**{"seed": "valley", "start": 8 * HOUR, "modules": [], **settings})
    return populate(declare_valley(world, without), people)


def hear(world, *names):
    """A list that fills with the events of these names."""
    heard = []
    for name in names:
        world.on(name, heard.append)
    return heard
