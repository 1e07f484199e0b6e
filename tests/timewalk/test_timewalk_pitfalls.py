import pytest
from timewalk_scenes import REGIONS, hear, valley

from tyrell_actors import DAY


@pytest.mark.parametrize("workers", [0, 1])
def test_a_world_saved_mid_errand_carries_on_as_if_it_never_stopped(create, workers):
    def declared(**settings):
        world = valley(create, modules=None, **settings)
        world.task("day_out", [["bathe", "eat"]])
        world.define_message("parcel", lambda region: region.get("p2").vars.update(parcel=True))
        world.effect("post", lambda ctx, *_: ctx.world.send("p2", "parcel"))
        world.action("write", minutes=12.2, then="post:now", rank=-1)
        return world

    world = declared()
    world.advance_to(600)
    world.relocate("p1", "quay_house")
    world.direct("p1", do="write")
    world.advance_to(612.25)
    world.relocate("p0", "hill_square")
    world.direct("p0", do="day_out")  # The baths are 10 + 10 + 3 minutes away.
    world.advance_to(612.4)
    assert "parcel" not in world.get("p2").vars
    assert (world.get("p0").doing.kind, world.get("p0").doing.layer) == ("walk", "plan")

    fresh = declared(workers=workers)
    fresh.load(world.save(with_history=True))
    fresh.focus(["wood"])
    arrivals = hear(fresh, "arrive")
    fresh.advance_to(636)
    assert [person.id for person in fresh.people()].count("p0") == 1
    assert [(e.place, e.time) for e in arrivals if e.id == "p0"] == [("baths", 635.25)]
    assert fresh.get("p2").vars["parcel"]
    fresh.advance_to(612.4 + DAY)
    world.advance_to(612.4 + DAY)
    assert fresh.hash() == world.hash()


@pytest.mark.parametrize("workers", [0, 2])
def test_ties_at_the_target_are_each_heard_once_in_a_fixed_order(create, workers):
    world = create(modules=[], start=450, workers=workers)
    world.action("work", minutes=30, rank=-1)
    for region in reversed(REGIONS):
        world.place(region, region=region)
        world.person(region, home=region)
        world.direct(region, do="work")
    for name in "daceb":
        world.at(480, name)
    world.at(480.01, "late")
    heard = []
    world.on("timer", lambda event: heard.append(event.name))
    world.on("log", lambda event: event.kind == "finished" and heard.append(event.who))
    for _ in range(2):
        world.advance_to(480)
        assert (heard, world.now) == ([*REGIONS, *"daceb"], 480)
