"""Where inputs, listeners and faults come in the order between regions."""

import pytest
from ordering_scenes import at_once, later, notes
from timewalk_scenes import hear

from tyrell_actors import InputError, RegionFailed


def test_an_inputs_mail_is_delivered_before_it_returns_while_waiting_mail_waits(towns):
    world = towns()
    later(world, "a", 4.1, ["send_to_region", "b", "note", "waiting"])
    world.advance_to(4.5)
    at_once(world, "a", ["send_to_region", "b", "relay", ["c", "a"]])
    assert [notes(world, region) for region in "bca"] == [[2], [1], [0]]


def test_an_inputs_rounds_of_mail_are_sorted(towns):
    world = towns()
    world.define_message("tell", lambda region: region.send_to_region("world", "note", region.id))
    at_once(world, "a", ["send_to_region", "c", "tell"], ["send_to_region", "b", "tell"])
    assert notes(world, "world") == ["b", "c"]


def test_an_inputs_events_are_heard_by_region(towns):
    world = towns()
    world.define_message("say", lambda region: region.emit("voiced", words=region.id))
    heard = hear(world, "voiced")
    at_once(world, "b", ["say", "b"], *[["send_to_region", region, "say"] for region in "ca"])
    assert [event.words for event in heard] == ["a", "b", "c"]


def test_an_inputs_rounds_of_mail_are_capped_and_the_rest_waits_for_the_barrier(towns):
    world = towns()
    at_once(world, "a", ["send_to_region", "b", "relay", ["a", "b"] * 20])
    assert len(notes(world, "a") + notes(world, "b")) == 31  # The input itself is one round.
    world.advance(20)
    assert len(notes(world, "a") + notes(world, "b")) == 41


def test_events_that_an_input_makes_due_run_before_it_returns_and_their_mail_waits(towns):
    world = towns()
    world.advance_to(4.5)
    later(world, "a", 4.5, *[["send_to_region", region, "note", "ran"] for region in "ab"])
    assert (notes(world, "a"), notes(world, "b")) == (["ran"], [])
    world.advance_to(5.5)
    assert notes(world, "b") == ["ran"]


def test_at_the_start_no_event_runs_until_time_first_moves(towns):
    world = towns()
    later(world, "a", 0, ["read", "tide"])
    world.fact("tide", "set afterwards")
    world.advance(0)
    assert notes(world, "a") == []
    world.advance(1)
    assert notes(world, "a") == ["set afterwards"]


def test_a_run_stops_for_listeners_at_each_windows_end_each_timer_and_the_target(towns):
    world = towns(window=10)
    for time in (3, 12, 16, 21):
        later(world, "a", time, ["say", time])
    world.at(13.5, "bell")
    heard = []
    world.on("voiced", lambda event: heard.append((event.time, world.now)))
    world.advance_to(24)
    assert heard == [(3, 10), (12, 13.5), (16, 20), (21, 24)]


def test_a_listeners_input_applies_there_and_then_and_its_events_join_the_queue(towns):
    world = towns()
    later(world, "a", 4.2, ["say", "one"], ["say", "two"])
    heard = []

    def listener(event):
        heard.append((event.words, event.time, world.kept("heard")))
        if event.words == "one":
            at_once(world, "b", ["keep", "heard", True], ["say", "three"])

    world.on("voiced", listener)
    world.advance_to(9)
    assert heard == [("one", 4.2, None), ("two", 4.2, True), ("three", 5, True)]


def test_moving_time_in_a_listener_waits_for_the_outer_call(towns):
    world = towns()
    world.at(3, "bell")
    seen = []
    world.on("timer", lambda _: (world.advance(100), seen.append(world.now)))
    world.advance_to(10)
    assert (seen, world.now) == ([3], 110)


def test_a_listeners_exception_leaves_the_world_whole_and_loses_no_event(towns):
    world, twin = towns(), towns()
    for each in (world, twin):
        later(each, "a", 4.2, ["say", 0], ["say", 1])
    heard = []
    world.on("voiced", lambda event: heard.append(1 / event.words))
    with pytest.raises(ZeroDivisionError):
        world.advance_to(9)
    assert world.now == 5
    world.advance_to(9)
    twin.advance_to(9)
    assert (heard, world.hash()) == ([1], twin.hash())


def test_listeners_that_feed_themselves_are_stopped(create):
    world = create(modules=[])
    world.on("log", lambda _: world.log("again"))
    with pytest.raises(InputError, match="keep making inputs"):
        world.log("once")


def test_an_idle_region_stores_no_clock_and_looking_stores_nothing(towns):
    world = towns()
    world.place("d_yard", region="d")
    world.advance(1)
    before = world.s["regions"]["d"]
    world.on("*", lambda _: None)
    world.focus(["a", "d"])
    world.advance(500)
    assert world.s["regions"]["d"] == before
    hash = world.hash()
    world.people(), world.bodies(), world.describe("a_idler"), world.why("a_idler", full=True)
    assert world.hash() == hash


def test_mail_shares_no_object_with_its_sender(towns):
    def send_then_spoil(ctx, _):
        words = ["as sent"]
        ctx.world.send_to_region("b", "note", words)
        words.append("spoilt")

    world = towns()
    world.define_input("spoil", send_then_spoil)
    world.input("spoil", place="a_yard")
    assert notes(world, "b") == [["as sent"]]


def test_times_round_to_the_millisecond_so_slices_add_up(towns):
    world = towns()
    for _ in range(10):
        world.advance(0.1)
    assert world.now == 1


def test_the_earliest_fault_is_reported_by_time_and_then_region(towns):
    world = towns()
    for region, time in (("c", 4.2), ("b", 4.2), ("a", 4.3)):
        later(world, region, time, ["no_such_method"])
    with pytest.raises(RegionFailed) as failure:
        world.advance_to(9)
    assert (failure.value.region, failure.value.time, world.now) == ("b", 4.2, 4)


def test_faults_at_the_barrier_are_reported_by_region_whatever_the_order_of_the_mail(towns):
    world = towns()
    world.define_message("fail", lambda region: 1 / 0)
    later(world, "a", 4.2, ["send_to_region", "c", "fail"], ["send_to_region", "b", "fail"])
    with pytest.raises(RegionFailed) as failure:
        world.advance_to(9)
    assert (failure.value.region, failure.value.time) == ("b", 5)
