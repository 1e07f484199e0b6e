import pytest
from timewalk_scenes import valley

from tyrell_actors import DAY, InputError, RegionFailed

STRICT = {"strict": True}


def hoarding(create, **settings):
    """A world whose callbacks keep hold of p0, who lives on the hill."""
    world, hoard = create(modules=[], **settings), []
    for id, region in (("p0", "hill"), ("p1", "quay")):
        world.place(region, region=region)
        world.person(id, home=region)
    world.define_input("grab", lambda ctx, _: hoard.append(ctx.person))
    world.define_input("tamper", lambda ctx, _: hoard[0].vars.update(tampered=True))
    world.term("peek", lambda ctx, _: ctx.person.vars.setdefault("peeked", True))
    return world


def test_an_honest_world_has_the_same_hash_in_strict_mode(create):
    world, strict = valley(create), valley(create, config=STRICT)
    world.advance(DAY / 3)
    strict.advance(DAY / 3)
    assert strict.hash() == world.hash()


def test_an_input_that_touches_another_region_goes_unnoticed_unless_strict(create):
    world = hoarding(create)
    world.input("grab", person="p0")
    world.input("tamper", person="p1")
    assert world.get("p0").vars == {"tampered": True}

    world = hoarding(create, config=STRICT)
    world.input("grab", person="p0")
    with pytest.raises(RegionFailed, match="region 'quay' changed the state of region 'hill'"):
        world.input("tamper", person="p1")
    assert world.get("p0").vars == {}


def test_an_event_that_touches_another_region_is_caught(create):
    world, grabbed = hoarding(create, config=STRICT), []
    world.effect("grab", lambda ctx, *_: grabbed.append(ctx.person))
    world.effect("spoil", lambda *_: grabbed[-1].vars.update(spoilt=True))
    world.action("show_off", minutes=1, then="grab:now", rank=-1)
    world.action("spoil", minutes=1.5, then="spoil:now", rank=-1)
    world.direct("p0", do="show_off", repeat=True)
    world.direct("p1", do="spoil")
    with pytest.raises(RegionFailed, match="region 'quay' changed the state of region 'hill'"):
        world.advance(10)


def test_a_query_that_changes_state_is_caught(create):
    world = hoarding(create, config=STRICT)
    with pytest.raises(RegionFailed, match=r"the query 'lang\.test' changed the state"):
        world.lang.test("peek", person="p0")


def test_a_refusal_that_comes_after_a_change_is_caught(create):
    def change_then_refuse(region):
        region.get("p0").vars["changed"] = True
        region.living("nobody")

    world = hoarding(create, config=STRICT)
    world.define_message("sloppy", change_then_refuse)
    world.define_input("ask", lambda ctx, _: ctx.world.send("p0", "sloppy"))
    with pytest.raises(RegionFailed, match="'sloppy', which was refused, changed the state"):
        world.input("ask", person="p1")


def test_an_honest_refusal_is_still_an_input_error(create):
    world = hoarding(create, config=STRICT)
    with pytest.raises(InputError, match="not away"):
        world.bring_back("p0")
