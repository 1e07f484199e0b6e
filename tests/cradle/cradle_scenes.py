"""A couple who live in two regions, with a year of twenty days."""

from society_scenes import two_shores

from tyrell_actors import DAY

YEAR = 20 * DAY
FAMILY = ("reverie", "fellowship", "cradle")


def aged(years):
    return -years * YEAR


def village(create, *, modules=FAMILY, strict=False, seed="shores", **settings):
    """Nobody is born unless a test asks for it."""
    world = two_shores(
        create,
        modules,
        strict=strict,
        seed=seed,
        cradle={"year": YEAR, "births": 0, **settings},
        fellowship={"decay": 0},
    )
    world.person("oda", home="mill", born=aged(25), traits={"courage": 0.4, "wit": 1})
    world.person("bram", home="inn", born=aged(30), traits={"courage": 0.8})
    return world


def smitten(world, a, b, regard=0.6, attraction=0.5):
    for one, other in ((a, b), (b, a)):
        world.fellowship.adjust(one, other, regard)
        world.fellowship.attract(one, other, attraction)


def ask(world, rule):
    """What a rule gives in the region "world"."""
    world.define_input("ask", lambda ctx, _: rule(ctx.world))
    return world.input("ask")
