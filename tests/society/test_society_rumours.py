"""Gossip and the cap on beliefs, which both work from an index that a load builds afresh."""

import json

from society_scenes import busy_village

from tyrell_actors import DAY, HOUR

CAP = 6


def rumour_mill(create):
    """Everyone makes up news every few hours, far more than anyone can hold."""
    tuning = {"reverie": {"belief_cap": CAP, "forgetting": 20}, "wormtongue": {"gossip": 100}}
    world = busy_village(create, ["reverie", "fellowship", "wormtongue"], people=6, **tuning)

    def invent(ctx):
        stream = ctx.stream()
        key, value = f"news {stream.below(30)}", stream.choice([True, False, "rain"])
        ctx.world.reverie.believe(ctx.person.id, key, value, "saw", strength=stream.random())

    world.action("muse", minutes=10, base=1, cooldown=3 * HOUR, then=invent)
    return world


def test_a_world_reloaded_every_few_hours_gossips_and_forgets_as_an_unbroken_one(create):
    unbroken, reloaded = rumour_mill(create), rumour_mill(create)
    told = []
    unbroken.on("told", told.append)
    for _ in range(12):
        for world in (unbroken, reloaded):
            world.advance(DAY / 4 + 7)
        reloaded.load(json.dumps(reloaded.save()))
        assert reloaded.hash() == unbroken.hash()
    assert len(told) > 100
    assert max(len(unbroken.reverie.beliefs(person.id)) for person in unbroken.people()) == CAP
