"""Small scenes and readers shared by the tests of the core's rules."""

import pytest

HOUR = 60
DAY = 1440
MOMENT = 0.001
"""Long enough for everyone to make their first decision."""
SMITH = {"id": "smith", "place": "forge", "action": "hammer", "shifts": [(8, 16)]}


@pytest.fixture
def bare(create):
    """Makes a world with no modules. Keywords that `create` lacks are core settings."""

    def bare(seed=1, *, start=0, extra=(), shell=None, workers=0, module_config=None, **config):
        return create(
            seed,
            start=start,
            modules=[],
            config=config,
            module_config=module_config,
            extra=extra,
            shell=shell,
            workers=workers,
        )

    return bare


@pytest.fixture
def village(bare):
    """Makes a hut, with a well 15 minutes away and a forge 10 minutes away. Nobody lives there."""

    def village(*args, **settings):
        world = bare(*args, **settings)
        for place in ("hut", "well", "forge"):
            world.place(place)
        world.link("hut", "well", 15)
        world.link("hut", "forge", 10)
        return world

    return village


@pytest.fixture
def hamlet(village):
    """Ann reads at the hut all day. The moor, in another region, is 20 minutes away."""

    def hamlet(**settings):
        world = village(**settings)
        world.place("moor", region="north")
        world.link("hut", "moor", 20)
        world.need("thirst", rise=0.12, start=0.5)
        world.action("read", minutes=60)
        world.action(
            "sip", minutes=40, relieves={"thirst": 0.4}, then="sips+=1", when="need.thirst>0.8"
        )
        world.action("dig", minutes=30, slot="spade", then="holes+=1")
        world.person("ann", home="hut", routine=[(0, "home", "read")])
        return world

    return hamlet


def options(world, who="ann"):
    """Every candidate of someone's latest decision. It starts the clock if they have made none."""
    if world.why(who) is None:
        world.advance(MOMENT)
    return world.why(who).candidates


def option(world, action, who="ann"):
    """The one candidate for an action."""
    (found,) = (candidate for candidate in options(world, who) if candidate.id == action)
    return found


def doing(world, who="ann"):
    """(kind, action, place)."""
    found = world.get(who).doing
    return found.kind, found.action, found.place


def logged(world, kind, who=None):
    return [e for e in world.westmarch.find(kind=kind) if who in (None, e.who)]


def starts(world, who="ann"):
    """(time, action) of everything that someone has started."""
    return [(entry.time, entry.data["action"]) for entry in logged(world, "started", who)]


@pytest.fixture
def farm(village):
    def farm(*modules, **settings):
        world = village(extra=modules, strict=True, **settings)
        world.place("moor", region="north")
        world.link("hut", "moor", 20)
        world.action("dig", minutes=30)
        world.action("rest", minutes=30)
        world.person("ann", home="hut")
        return world

    return farm


@pytest.fixture
def town(village):
    def town(**settings):
        world = village(**settings)
        for action in ("sleep", "read", "hammer", "pray", "patrol"):
            world.action(action, minutes=30)
        return world

    return town
