"""Gossip and the cap on beliefs, which both work from an index that a load builds afresh."""

import json

from society_scenes import busy_village, heard, together, two_shores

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
    told = heard(unbroken, "told")
    for _ in range(12):
        for world in (unbroken, reloaded):
            world.advance(DAY / 4 + 7)
        reloaded.load(json.dumps(reloaded.save()))
        assert reloaded.hash() == unbroken.hash()
    assert len(told) > 100
    assert max(len(unbroken.reverie.beliefs(person.id)) for person in unbroken.people()) == CAP


def test_what_is_too_faint_to_be_believed_is_not_told(create):
    world = two_shores(create, ["reverie", "wormtongue"], wormtongue={"gossip": 100})
    for id in ("oda", "bram"):
        world.person(id, home="mill")
    # A telling keeps 0.7 * 0.9 of it, and a belief needs 0.05.
    world.reverie.believe("oda", "did:player:whistled", True, strength=0.079)
    world.reverie.believe("oda", "the ford is up", True, strength=0.08)
    told = heard(world, "told")
    for _ in range(3):
        together(world, "oda", "bram", 10)
    assert [event.key for event in told] == ["the ford is up"]
