from collections import Counter

import pytest
from streaming_scenes import commute


def kitchen(create, minutes=30.2):
    """A cook stirs until `minutes`, and then has an eight-minute walk home."""
    world = create(modules=[])
    world.need("hunger", rise=0, start=0.8)
    world.place("kitchen")
    world.place("cottage")
    world.link("kitchen", "cottage", 8)
    world.action("stir", minutes=minutes, rank=-1, relieves={"hunger": 0.4}, then="var.stews += 1")
    world.action("rest", at="home", minutes=600, base=1)
    world.person("cook", home="cottage", place="kitchen")
    world.direct("cook", "stir", at="kitchen")
    world.focus(["world"])
    return world


def test_done_ends_an_action_now_with_all_its_relief_and_effects(create):
    world = kitchen(create)
    world.advance(5)
    world.report("cook", "done", serial=world.body("cook").serial)

    assert world.need_of("cook", "hunger") == pytest.approx(0.4)
    assert world.get("cook").vars == {"stews": 1}
    assert (world.body("cook").action, world.body("cook").start) == ("travel", 5)


def test_failed_keeps_the_relief_so_far_and_bars_the_action_there(create):
    world, failures = kitchen(create, minutes=40), []
    world.on("failed", lambda event: failures.append((event.id, event.why)))
    world.advance(10)
    world.report("cook", "failed", "the pot cracked")

    assert failures == [("cook", "the pot cracked")]
    assert world.need_of("cook", "hunger") == pytest.approx(0.7)
    assert world.get("cook").vars == {}
    assert world.body("cook").next == "rest"


@pytest.mark.parametrize(
    ("outcome", "walked", "place"),
    [("done", 1, "cottage"), ("failed", 3.9, "kitchen"), ("failed", 4, "cottage")],
)
def test_a_reported_walk_ends_at_its_goal_or_its_nearer_end(create, outcome, walked, place):
    world = kitchen(create, minutes=30)
    world.advance(30 + walked)
    world.report("cook", outcome)
    assert world.get("cook").place == place


def test_a_report_on_a_walk_between_regions_takes_effect_on_arrival(create):
    world, failures = commute(create), []
    world.on("failed", lambda event: failures.append(event.time))
    world.advance(2)
    world.report("oda", "failed")
    assert world.body("oda").action == "travel"
    world.advance(10)
    assert failures == [490]


def test_a_late_answer_changes_nothing(create):
    world = kitchen(create)
    world.advance(30)
    serial = world.body("cook").serial
    world.advance(1)
    before = world.hash()
    world.report("cook", "done", serial=serial)

    assert world.hash() == before
    assert world.get("cook").vars == {"stews": 1}
    assert (world.body("cook").start, world.body("cook").end) == (30.2, 38.2)


def test_failing_every_step_cannot_stop_time(create):
    world, failures, steps = create(modules=[]), Counter(), []
    world.place("yard")
    for number in range(20):
        world.action(f"chore{number}", minutes=10, base=1)
    world.person("jinx", home="yard")
    world.person("tam", home="yard")

    def spoil(body):
        steps.append(body)
        if body.id == "jinx":
            world.report("jinx", "failed", serial=body.serial)

    world.focus(["world"])
    world.on("step", spoil)
    world.on("failed", lambda event: failures.update([event.time]))
    world.advance(60)

    assert world.now == 60
    assert set(failures.values()) == {10}
    assert world.body("jinx").action == "wait"
    assert [body.start for body in steps if body.id == "tam"] == [0, 10, 20, 30, 40, 50, 60]
