"""Scenes that the tests of Knowledge share."""

from society_scenes import two_shores

ALONE = ["knowledge"]
GOSSIPS = ["wormtongue", "knowledge"]


def shores(create, modules=ALONE, *, people=("ann", "bob"), wormtongue=None, **settings):
    """People at a mill in one region, and an empty inn in another."""
    tuning = {"knowledge": settings.pop("knowledge", {})}
    if "wormtongue" in modules:
        tuning["wormtongue"] = {"gossip_chance": 1, "trust_alone": 1, **(wormtongue or {})}
    world = two_shores(create, modules, **tuning, **settings)
    world.knowledge.kind("raid", importance=0.6, anger=4 / 7, fear=2 / 7, joy=-0.3)
    world.knowledge.kind("weather", importance=0.1)
    world.knowledge.kind("price", supersedes=True)
    for id in people:
        world.person(id, home="mill")
    return world


def subjects(world, id, **match):
    return sorted(held.subject for held in world.knowledge.held(id, **match))


def only(world, id, **match):
    (held,) = world.knowledge.held(id, **match)
    return held
