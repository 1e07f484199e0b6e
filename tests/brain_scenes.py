"""Scenes that the tests of brains and of speech share."""

from tyrell_actors import HOUR

MODULES = ["fellowship", "brain", "speech"]


def cottage(create, *, seed="cottage", modules=MODULES, start=9 * HOUR, speech=None, **brain):
    """One room and nothing to do. Personalities are the usual one, and nobody muses."""
    settings = {"brain": {"variation": 0, "drift": 0, **brain}}
    if "speech" in modules:
        settings["speech"] = speech or {}
    world = create(seed=seed, start=start, modules=modules, module_config=settings)
    world.place("room")
    return world


def with_ada(create, personality=True, **settings):
    """Ada, three minutes after getting a brain."""
    world = cottage(create, **settings)
    world.person("ada", name="Ada", home="room", brain=personality)
    world.advance(3)
    return world


def starve(world, id):
    world.brain.set_body(id, {"ghrelin": 95, "stomach": 0, "glucose": 25, "leptin": 5})


def terrify(world, id, level=70):
    """Takes cortisol, pain and norepinephrine, and so the threat, to about a level."""
    world.brain.set_body(id, {"pain": level})
    for chemical in ("cortisol", "norepinephrine"):
        world.brain.release(id, chemical, level - world.brain.state(id).chemicals[chemical])
