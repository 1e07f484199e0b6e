"""A small world for the tests of skills, pastimes and wishes."""


def studio(create, config=None, *, start=0, workers=0, **person):
    """Ida, alone in a room. No module is asked for."""
    world = create(seed=9, modules=[], config=config, start=start, workers=workers)
    world.place("studio")
    world.person("ida", home="studio", **person)
    return world


def factors(world, action):
    """What the action's weight was multiplied by, in Ida's latest decision."""
    return dict(next(c for c in world.why("ida").candidates if c.id == action).parts[1:])


def news(world):
    """A list that fills with (time, event, wish)."""
    events = []
    for name in ("wished", "granted", "wish_faded"):
        world.on(name, lambda event: events.append((event.time, event.event, event.wish)))
    return events
