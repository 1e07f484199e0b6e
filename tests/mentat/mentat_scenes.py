"""Small worlds for the tests of plans."""

DAY = 1440


def village(create, **settings):
    """A hut with two shops, 8 and 12 minutes off, and a mill in another region."""
    world = create(**{"seed": 1, "modules": ["mentat"], "config": {"strict": True}, **settings})
    world.place("hut", region="vale")
    world.place("near", region="vale", tags="shop")
    world.place("far", region="vale", tags="shop")
    world.place("mill", region="fell")
    world.link("hut", "near", 8)
    world.link("hut", "far", 12)
    world.link("hut", "mill", 20)
    for action in ("sweep", "wash", "knit"):
        world.action(action, minutes=10)
    return world


def starts(world, who="ana"):
    return [(e.time, e.data["action"]) for e in world.westmarch.find("started", who)]


def done(world, who="ana"):
    return [action for _, action in starts(world, who)]


def endings(world):
    """A list that grows with (time, task, ok, why) as plans end."""
    heard = []
    world.on("planned", lambda e: heard.append((e.time, e.task, e.ok, e.why)))
    return heard


def order(world, methods, **person):
    """Directs Ana, at home in the hut, to do a task."""
    world.task("errand", methods)
    world.person("ana", home="hut", **person)
    world.direct("ana", do="errand")
    return endings(world)
