import random

import pytest
from streaming_scenes import Screen, commute, three_wards

from tyrell_actors import HOUR, InputError

NO_TIME = 1e-6
"""A budget that is always spent, so that each tick does one slice of work."""


def test_a_tick_moves_by_seconds_times_pace_times_speed(create):
    world = commute(create, config={"minutes_per_second": 3, "budget_ms": 1e6})
    world.speed = 2
    world.tick(0.5)
    assert world.now == 483


def test_frames_shorter_than_a_game_millisecond_add_up(create):
    world = commute(create, config={"minutes_per_second": 0.001, "budget_ms": 1e6})
    for _ in range(2400):
        world.tick(1 / 240)
    assert world.now == 480.01


def test_speed_zero_pauses_and_inputs_still_apply(create):
    world = commute(create)
    world.advance(15)
    world.speed = 0
    world.tick(100)
    world.relocate("oda", "lighthouse")
    world.tick(100)
    assert (world.now, world.body("oda").travel.origin) == (495, "lighthouse")


def test_a_negative_speed_plays_back_to_the_start_of_history_and_stops(create):
    world, heard = commute(create), []
    world.on("esper:start", lambda event: heard.append(event.time))
    world.focus(["quay"])
    world.advance(15)
    world.budget_ms, world.speed = 1e6, -5

    world.tick(2)
    assert (world.now, world.bodies()[0].travel.fraction) == (485, 0.5)
    world.tick(2)
    assert (world.now, world.speed, heard) == (480, 0, [480])


@pytest.mark.parametrize("seconds", [-1, float("nan"), "1", None])
def test_a_frame_must_last_a_real_time(create, seconds):
    with pytest.raises(InputError, match="tick: seconds"):
        commute(create).tick(seconds)


@pytest.mark.parametrize("workers", [0, 2])
def test_looking_and_frame_rate_leave_no_trace(create, workers):
    jumper, watcher, dice = (
        three_wards(create),
        three_wards(create, workers=workers),
        random.Random(2),
    )
    jumper.advance(6 * HOUR)
    Screen(watcher)
    while watcher.now < 12.5 * HOUR:
        watcher.budget_ms = dice.choice([NO_TIME, 4])
        watcher.tick(dice.uniform(0, 7))
        watcher.focus(dice.sample(["north", "south", "east"], dice.randint(0, 2)))
        watcher.bodies()
        watcher.why_not(f"p{dice.randrange(18)}", "drink")
        watcher.describe(f"p{dice.randrange(18)}")
    watcher.advance_to(13 * HOUR)

    assert watcher.hash() == jumper.hash()


def rush(create):
    """Three hundred people all decide in the first minute, and the budget has run out."""
    world = three_wards(create, people=300)
    world.strangers.define("east", per_hour=60, errands=[{"origin": "south", "to": "east"}])
    world.focus(["east"])
    world.prepare()
    world.bodies()
    world.budget_ms = NO_TIME
    world.tick(1)
    return world


def test_a_step_too_big_for_a_frame_stays_in_flight_and_the_game_sees_the_last_stop(create):
    world, frames = rush(create), 1
    while world.now == 420:
        assert {body.action for body in world.bodies()} == {"wait"}
        assert world.body("p2").action == "wait"
        assert all(body.time == 420 for body in world.strangers.at("east"))
        world.tick(0)
        frames += 1

    assert frames > 5
    assert (world.now, world.body("p2").action) == (421, "travel")


def test_any_other_call_first_finishes_the_step(create):
    world = rush(create)
    assert world.now == 420
    assert world.get("p0").doing is not None
    assert world.now == 421


def test_near_regions_go_first(create):
    world, order = three_wards(create), []
    world.action("idle", minutes=5, when=lambda ctx: order.append(ctx.world.id), base=1)
    world.focus(["east"])
    world.advance(0.5)
    assert list(dict.fromkeys(order)) == ["east", "north", "south"]


def test_the_clock_catches_up_by_one_real_second_at_most(create):
    world = rush(create)
    for _ in range(4):
        world.tick(1)
    assert world.now == 420

    world.budget_ms = 1e6
    world.tick(0.25)
    assert world.now == pytest.approx(421.25, abs=1e-4)


def test_even_one_regions_checkpoint_is_spread_over_frames(create):
    world = create(modules=[], esper={"every": 1})
    world.action("sleep", minutes=10 * HOUR, base=1)
    for number in range(160):
        world.person(f"p{number}")
    world.advance(1)
    world.budget_ms, taken = NO_TIME, world.esper.size().snapshots
    # Everyone sleeps, so only a checkpoint can hold the clock back. Real time says when one is due.
    while world.esper.size().snapshots == taken:
        before, frames = world.now, 1
        world.at(before + 0.0001, "nudge")
        world.tick(0.0001)
        while world.now == before:
            world.tick(0)
            frames += 1
    assert frames >= 10
