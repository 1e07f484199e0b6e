"""Small worlds for the tests of money and goods."""

from tyrell_actors.modules.ceres import MODULE

DAY = 1440


def audit(world):
    return MODULE().audit(world)


def market(create, **settings):
    """A cottage and a stall in one region, five minutes from an inn in another."""
    world = create(**{"seed": 1, "modules": ["ceres"], "config": {"strict": True}, **settings})
    world.need("hunger", rise=0, start=0.5)
    world.place("cottage", region="hill")
    world.place("stall", region="hill", owner="guild", stock={"bread": 3})
    world.place("inn", region="quay", owner="innkeepers")
    world.link("cottage", "stall", 2)
    world.link("cottage", "inn", 5)
    return world


def household(create, **settings):
    """Three people at the cottage share a purse of 100."""
    world = market(create, **{"modules": ["fellowship", "ceres"], **settings})
    for id, money in (("ana", 50), ("bo", 30), ("cy", 20)):
        world.person(id, home="cottage", vars={"money": money})
    world.fellowship.group("kin", kind="household", purse=True, members=["ana", "bo", "cy"])
    world.action("rest", at="home", minutes=5)
    return world


def blocked(world, id, action):
    return world.why_not(id, action).candidates[0].blocked


def apply(world, id, *effects):
    """Has someone run some effects, by doing something that takes a minute."""
    world.action("fiddle", minutes=1, then=effects)
    world.direct(id, do="fiddle")
    world.advance(1)
