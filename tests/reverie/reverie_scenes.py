"""Small worlds for Reverie's tests."""

from tyrell_actors import DAY


def flat(create, *people, reverie=None, **settings):
    """One room, no needs, and an insult to feel."""
    settings = {"seed": 4, "modules": ["reverie"], **settings}
    world = create(module_config={"reverie": reverie or {}}, **settings)
    world.place("flat")
    world.reverie.feeling("insulted", weight=-0.15, minutes=2 * DAY, stack=3, emotion="angry")
    for id in people or ("kofi",):
        world.person(id, home="flat")
    return world


def three_districts(create, **settings):
    """Ada, Ben and Cy each live in a region of their own, and all eat at Ben's canteen."""
    world = create(seed="districts", **{"modules": ["reverie"], **settings})
    world.need("hunger", rise=0.15, emotion="angry")
    for id, region in (("ada", "hill"), ("ben", "quay"), ("cy", "marsh")):
        world.place(f"{id}_home", region=region)
    world.place("canteen", region="quay")
    for id in ("ada", "ben", "cy"):
        world.link(f"{id}_home", "canteen", 10)
    world.action("eat", at="canteen", minutes=30, relieves={"hunger": 0.7}, feels="fed")
    world.action("rest", at="home", minutes=60, base=0.2)
    world.action("sulk", at="home", minutes=90, rank=-1)
    world.deed("snubbed", feeling="wronged", witness_feeling="witnessed", memory=8)
    world.reverie.feeling("fed", weight=0.05, minutes=120, emotion="happy")
    world.reverie.breakdown("sulk", level="minor", do="sulk")
    world.reverie.memory_kind("snubbed", shifts={"trust": -0.2})
    for id in ("ada", "ben", "cy"):
        world.person(id, home=f"{id}_home")
    return world


def factors(world, person, action):
    """What the action's weight was multiplied by, in their latest decision."""
    return dict(next(c for c in world.why(person).candidates if c.id == action).parts[1:])
