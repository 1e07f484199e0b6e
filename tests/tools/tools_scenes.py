"""Small worlds for the tests of the log, the narrator, the checks and the recordings."""

import tyrell_actors as tyrell
from tyrell_actors.views import LogEntry


def harbour(seed="harbour", **settings):
    """Oda and Bram sleep on the hill and eat on the quay, ten minutes away."""
    world = tyrell.create(seed, start=8 * tyrell.HOUR, **settings)
    world.need("hunger", rise=0.06, start=0.5)
    world.place("loft", region="hill", slots={"bed": 2})
    world.place("canteen", region="quay", slots={"seat": 2})
    world.link("loft", "canteen", 10)
    world.action("eat", at="canteen", slot="seat", minutes=30, relieves={"hunger": 0.6})
    world.action("whittle", at="home", minutes=(40, 80), base=0.05)
    world.action("sleep", at="home", slot="bed", minutes=480, rank=-1, tags=["sleep"])
    for id, name in (("oda", "Oda"), ("bram", "Bram")):
        world.person(id, name=name, home="loft", routine=[(6, None, "*"), (22, "home", "sleep")])
    return world


def stage(create, **settings):
    """Places and people with nothing to do until they are told."""
    world = create(seed="stage", start=8 * tyrell.HOUR, **settings)
    world.place("loft")
    world.place("canteen")
    world.link("loft", "canteen", 10)
    world.action("eat", at="canteen", minutes=30, rank=-1)
    for id in ("oda", "bram", "cass"):
        world.person(id, name=id.title(), home="loft")
    return world


def entry(time, kind, who=None, /, **data):
    return LogEntry(time, kind, who, data)


def listen(world):
    heard = []
    world.on("log", heard.append)
    return heard
