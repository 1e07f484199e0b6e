"""A village with a watch and a crime, where chances are 0 or 1 unless a test says otherwise."""

from society_scenes import two_shores

SOCIETY = ("reverie", "fellowship", "wormtongue")
CERTAIN = {"recognize_stranger": 1, "reporting": 100, "gossip": 100, "report_delay": 30}


def village(create, *, modules=SOCIETY, strict=False, workers=0, **settings):
    """Oda and Bram are at the mill; Cass, and Dov of the watch, are at the inn."""
    world = two_shores(
        create,
        modules,
        strict=strict,
        workers=workers,
        wormtongue=CERTAIN | settings,
        fellowship={"meet_gain": 0, "decay": 0},
        reverie={"forgetting": 0},
    )
    world.wormtongue.crime("theft", 0.5)
    if world.fellowship is not None:
        world.fellowship.group("choir", members=["oda"])
        world.fellowship.group("watch", kind="authority", members=["dov"])
    for id, home in (("oda", "mill"), ("bram", "mill"), ("cass", "inn"), ("dov", "inn")):
        world.person(id, home=home)
    return world


def ask(world, id, rule):
    """What a rule gives for someone, inside their region."""
    world.define_input("ask", lambda ctx, _: rule(ctx.person))
    return world.input("ask", person=id)
