"""Scenes, and ways of watching them, that the tests of several areas share."""

import json

from tyrell_actors import DAY


def two_shores(create, modules, *, seed="shores", workers=0, strict=False, start=0, **tuning):
    """A mill and an inn in two regions, ten minutes apart. People stay put until directed."""
    world = create(
        seed=seed,
        start=start,
        modules=modules,
        module_config=tuning,
        config={"strict": strict, "idle": DAY, "meet_max": 9},
        workers=workers,
    )
    world.place("mill", region="east")
    world.place("inn", region="west")
    world.link("mill", "inn", 10)
    return world


def together(world, first, second, minutes):
    """One meeting: `second` starts to sit with `first`. Time moves until both have finished."""
    world.action("sit", minutes=minutes)
    world.direct(first, "sit")
    world.direct(second, "sit")
    world.advance(minutes)


def heard(world, name):
    """A list that gathers an event as it is heard."""
    events = []
    world.on(name, events.append)
    return events


def busy_village(create, modules, *, people=9, **settings):
    """People who cross between two regions to eat and drink together."""
    world = two_shores(create, modules, **settings)
    world.need("hunger", rise=0.1)
    world.need("thirst", rise=0.12)
    world.action("eat", at="mill", minutes=(60, 120), relieves={"hunger": 0.6})
    world.action("drink", at="inn", minutes=(60, 120), relieves={"thirst": 0.6})
    for number in range(people):
        world.person(f"p{number}", home=("mill", "inn")[number % 2], values={"law": number / 10})
    return world


def hashes_every_way(build, play, minutes):
    """The hash after `play` and twice `minutes`: plain, on workers, rewound and loaded."""
    world, parallel, loaded = build(), build(workers=2), build()
    for each in (world, parallel):
        play(each)
        each.advance(minutes)
    loaded.load(json.dumps(world.save()))
    for each in (world, parallel, loaded):
        each.advance(minutes)
    hashes = [world.hash(), parallel.hash(), loaded.hash()]
    end = world.now
    world.rewind(min(minutes, DAY) - 7)
    world.advance_to(end)
    return world, [*hashes, world.hash()]
