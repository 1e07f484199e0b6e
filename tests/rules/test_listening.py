import pytest
from rules_scenes import DAY, doing
from society_scenes import heard

import tyrell_actors as tyrell


@pytest.fixture
def world(village):
    """Ann reaches the forge at minute 9.5."""
    world = village()
    world.link("hut", "forge", 9.5)
    world.action("hammer", minutes=60, at="forge", base=1)
    world.action("rest", minutes=60)
    world.person("ann", home="hut")
    return world


def test_an_event_has_its_own_time_and_is_heard_at_the_end_of_its_window(world):
    calls = []
    world.on(
        "arrive", lambda e: calls.append((e.event, e.id, e.place, e.time, world.now, doing(world)))
    )

    world.advance(30)

    assert calls == [("arrive", "ann", "forge", 9.5, 10, ("action", "hammer", "forge"))]


def test_events_are_frozen(world):
    arrivals = heard(world, "arrive")
    world.advance(30)

    with pytest.raises(AttributeError):
        arrivals[0].place = "well"


def test_a_listener_is_stopped_by_off_or_by_what_on_returned(world):
    first, second, third = [], [], heard(world, "day")
    stop = world.on("day", first.append)
    world.on("day", second.append)
    world.advance(DAY)

    stop()
    stop()
    world.off("day", second.append)
    world.advance(DAY)

    assert [[event.day for event in days] for days in (first, second, third)] == [[1], [1], [1, 2]]


def test_a_star_hears_every_event_once_and_listening_changes_nothing(village):
    quiet, loud = village(), village()
    events = heard(loud, "*")
    for world in (quiet, loud):
        world.person("ann", home="hut")
        world.at(1, "bell")
        world.advance(5)

    assert [event.event for event in events] == ["log", "decided", "log", "timer"]
    assert quiet.hash() == loud.hash()


def test_a_listeners_input_applies_there_and_then_and_replays(world):
    seen = []

    def order_rest(event):
        world.direct(event.id, "rest")
        seen.append(doing(world))

    stop = world.on("arrive", order_rest)
    world.advance(30)
    ahead = world.hash()
    stop()
    world.seek(5)
    world.seek(30)

    assert seen == [("action", "rest", "forge")]
    assert (world.get("ann").doing.start, world.hash()) == (10, ahead)


def test_events_that_a_listener_causes_come_after_those_waiting(world):
    order = []
    world.on("timer", lambda event: (order.append(event.name), world.remove("ann")))
    world.on("gone", lambda event: order.append("gone"))
    world.at(3, "first")
    world.at(3, "second")

    world.advance(5)

    assert order == ["first", "second", "gone"]


def test_moving_time_in_a_listener_waits_for_the_outer_call(world):
    times = []
    world.on("arrive", lambda event: (world.advance(100), times.append(world.now)))

    world.advance(30)

    assert (times, world.now) == ([10], 130)


def test_a_listeners_exception_leaves_the_world_whole_at_that_stop(world):
    world.on("arrive", lambda event: 1 / 0)
    arrivals = heard(world, "arrive")

    with pytest.raises(ZeroDivisionError):
        world.advance(30)
    assert (world.now, doing(world)) == (10, ("action", "hammer", "forge"))

    world.advance(20)
    assert (world.now, len(arrivals)) == (30, 1)


def test_listeners_that_feed_themselves_are_stopped(world):
    world.on("log", lambda event: world.log("echo"))

    with pytest.raises(tyrell.InputError, match="time cannot pass"):
        world.advance(1)
