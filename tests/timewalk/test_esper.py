import itertools
import threading

import pytest
from timewalk_scenes import hear, valley

from tyrell_actors import DAY, HOUR, Desync, InputError, RegionFailed, TyrellError

START = 8 * HOUR


def test_seeking_back_finds_every_moment_as_it_was(create):
    world, was = valley(create), {}
    for n, time in enumerate((500, 512.4, 600, 777.77, 900, 1300)):
        world.advance_to(time)
        world.set_need(f"p{n}", "hunger", 0.9)
        world.keep("n", n)
        was[time] = world.hash()
    for time in (900, 500, 1300, 512.4, 777.77, 600, 1300):
        world.seek(time)
        assert (world.now, world.hash()) == (time, was[time])


def test_seek_lands_after_the_inputs_at_its_time_and_rewind_is_relative(create):
    world = valley(create)
    world.advance_to(600)
    world.keep("door", "ajar")
    world.keep("door", "open")
    world.advance(60)
    world.rewind(60)
    assert world.kept("door") == "open"
    world.rewind(0.001)
    assert world.kept("door") is None


def test_a_target_before_history_is_clamped_and_set_up_is_never_undone(create):
    world = valley(create)
    world.advance(HOUR)
    world.seek(0)
    assert (world.now, len(world.people())) == (START, 9)


def test_going_back_is_silent_and_going_forward_emits_every_event_anew(create):
    world = valley(create)
    world.advance_to(540)
    heard = hear(world, "log", "arrive", "timer")
    world.advance_to(550)
    world.at(570, "bell")
    world.interrupt("p1")
    world.advance_to(700)
    first = heard.copy()
    heard.clear()
    seeks = hear(world, "seek")
    world.seek(540)
    assert (heard, [(seek.origin, seek.to) for seek in seeks]) == ([], [(700, 540)])
    world.seek(700)
    assert heard == first
    assert len(first) > 50


def test_after_a_seek_bodies_leave_then_change_then_appear(create):
    world = valley(create, people=30)
    world.focus(["quay"])
    world.advance_to(560)
    then = {body.id: body.serial for body in world.bodies()}
    world.advance_to(800)
    now = {body.id: body.serial for body in world.bodies()}
    heard = hear(world, "seek", "embody", "step", "disembody")
    world.seek(560)
    expected = [
        *[("disembody", id) for id in sorted(now.keys() - then.keys())],
        *[("step", id) for id in sorted(now.keys() & then.keys()) if now[id] != then[id]],
        *[("embody", id) for id in sorted(then.keys() - now.keys())],
    ]
    assert heard[0].event == "seek"
    assert [(event.event, event.id) for event in heard[1:]] == expected
    assert {name for name, _ in expected} == {"disembody", "step", "embody"}


def test_playing_backward_shows_the_past_and_halts_at_the_start_of_history(create):
    world, was = valley(create, config={"minutes_per_second": 10}), {}
    for time in range(START + 5, START + 61, 5):
        world.advance_to(time)
        was[time] = world.hash()
    ends = hear(world, "esper:start")
    world.speed = -1
    for time in range(START + 55, START, -5):
        world.tick(0.5)
        assert (world.now, world.hash(), ends) == (time, was[time], [])
    world.tick(2.0)
    assert (world.now, world.speed, len(ends)) == (START, 0, 1)


def test_a_new_input_in_the_past_drops_the_future_and_says_how_much(create):
    world, twin = valley(create), valley(create)
    for time in (500, 600, 700):
        world.advance_to(time)
        world.keep(f"at {time}", True)
        world.esper.mark(f"mark {time}")
    branches = hear(world, "branch")
    world.seek(550)
    world.remove("p0")
    assert [(event.time, event.dropped) for event in branches] == [(550, 2)]
    assert (world.esper.span(), world.esper.marks()) == ((START, 550), {"mark 500": 500})

    twin.advance_to(500)
    twin.keep("at 500", True)
    twin.advance_to(550)
    twin.remove("p0")
    for time in (800, 610):
        world.seek(time)
        twin.seek(time)
        assert world.hash() == twin.hash()


def test_a_refused_input_or_a_query_in_the_past_leaves_the_future(create):
    world = valley(create)
    world.advance_to(600)
    world.keep("door", "open")
    world.advance_to(700)
    end = world.hash()
    world.seek(550)
    with pytest.raises(InputError):
        world.bring_back("p0")
    world.describe("p0")
    world.seek(700)
    assert world.hash() == end


def paying(create):
    def pay(ctx, amount):
        ctx.person.vars["money"] = ctx.person.vars.get("money", 0) + amount
        return ctx.person.vars["money"]

    world = valley(create)
    world.define_input("pay", pay)
    return world


def test_a_game_that_repeats_its_inputs_after_a_rewind_is_echoed(create):
    def play(world):
        answers = []
        for time in (500, 520):
            world.advance_to(time)
            answers += [world.input("pay", 5, person="p0") for _ in range(2)]
        world.advance_to(540)
        return answers, world.hash()

    world = paying(create)
    branches = hear(world, "branch")
    first = play(world)
    for _ in range(2):
        world.seek(490)
        assert play(world) == first
    assert (first[0], branches) == ([5, 10, 15, 20], [])


def test_each_recorded_input_answers_for_only_one_echo(create):
    world = paying(create)
    world.advance_to(500)
    world.input("pay", 5, person="p0")
    world.advance(10)
    world.seek(500)
    branches = hear(world, "branch")
    assert (world.input("pay", 5.0, person="p0"), branches) == (5, [])
    assert (world.input("pay", 5, person="p0"), len(branches)) == (10, 1)


def test_true_is_no_echo_of_one(create):
    world = valley(create)
    world.advance_to(500)
    world.keep("lamp", 1)
    world.advance(10)
    world.seek(500)
    world.keep("lamp", True)
    assert world.kept("lamp") is True


@pytest.mark.parametrize(("recorded_in", "replayed_in"), [(120, 0.3), (0.3, 120), (0.7, 0.3)])
def test_a_listeners_inputs_are_echoed_at_their_own_times_whatever_the_frames(
    create, recorded_in, replayed_in
):
    def play(frame):
        while world.now < START + 120:
            world.advance_to(min(world.now + frame, START + 120))
        return world.hash()

    world = paying(create)
    world.on("arrive", lambda event: world.input("pay", 1, person=event.id))
    branches = hear(world, "branch")
    end = play(recorded_in)
    world.seek(START)
    assert (play(replayed_in), branches) == (end, [])
    assert sum(person.vars.get("money", 0) for person in world.people()) > 5


def test_marks_lead_both_ways_and_are_not_state(create):
    world = valley(create)
    world.advance_to(500)
    before = world.hash()
    world.esper.mark("morning")
    assert world.hash() == before
    world.advance_to(900)
    world.esper.mark("afternoon")
    assert (world.esper.seek_mark("morning"), world.now) == (True, 500)
    assert (world.esper.seek_mark("afternoon"), world.now) == (True, 900)
    assert (world.esper.seek_mark("never made"), world.now) == (False, 900)


def run_until_forgotten(world, time):
    """Checkpoints are paced by real time, so how soon history forgets is not fixed."""
    while world.esper.earliest() <= time:
        world.advance(HOUR)
        world.keep("hour", world.now)
        assert world.now < 1000 * DAY


def test_history_keeps_at_least_what_it_promises_and_forgets_the_rest(create):
    world = valley(create, people=3, esper={"keep": 3 * HOUR})
    world.advance(1)
    world.esper.mark("dawn")
    run_until_forgotten(world, DAY)
    earliest, latest = world.esper.span()
    assert earliest <= latest - 3 * HOUR
    assert world.esper.size().inputs <= (latest - earliest) / HOUR + 1
    assert not world.esper.seek_mark("dawn")


def test_going_back_never_shortens_the_way_back(create):
    world = valley(create, people=3, esper={"keep": HOUR})
    world.advance(2 * DAY)
    earliest = world.esper.earliest()
    world.rewind(1)
    world.rewind(30)
    world.seek(earliest)
    assert world.now == earliest


def test_checkpoints_are_thinned_however_many_are_taken(create):
    world, was = valley(create, people=3), {}
    for _ in range(80):
        world.advance(10)
        was[world.now] = world.hash()
        world.rewind(1)  # Each rewind from the present leaves a checkpoint there.
        world.advance(1)
    assert 10 < world.esper.size().snapshots <= 48
    for time in list(was)[::9]:
        world.seek(time)
        assert world.hash() == was[time]


def test_with_esper_off_the_past_is_ignored_and_the_hash_is_the_same(create):
    world, twin = valley(create, esper=False), valley(create)
    world.advance(DAY / 2)
    twin.advance(DAY / 2)
    world.rewind(HOUR)
    assert (world.hash(), world.esper.size().snapshots) == (twin.hash(), 1)
    assert world.esper.span() == (world.now, world.now)


def test_content_added_in_play_is_gone_before_its_moment_and_back_after(create):
    world = valley(create)
    world.advance_to(590)
    before = world.hash()
    world.advance_to(600)
    world.need("thirst", rise=0.5, start=0.8)
    world.place("spring", region="moor", tags=["spring"])
    world.link("spring", "hill_square", 2)
    world.action("drink", at="tag:spring", minutes=10, relieves={"thirst": 1})
    world.person("hermit", home="spring")
    world.advance_to(800)
    after = world.hash()
    assert world.stats().starts["drink"] > 3

    world.seek(590)
    assert (world.hash(), world.get("hermit")) == (before, None)
    assert "spring" not in world.definitions("place")
    assert "moor" not in [row.id for row in world.regions()]
    world.seek(800)
    assert world.hash() == after
    world.seek(700)
    world.seek(800)
    assert world.hash() == after


def test_a_branch_drops_the_content_declared_in_the_lost_future(create):
    world, twin = valley(create), valley(create)
    world.advance_to(600)
    world.action("loaf", minutes=5, base=9)
    world.advance_to(700)
    world.seek(550)
    for each in (world, twin):
        each.advance_to(550)
        each.keep("changed", True)
        each.advance_to(800)
    assert world.hash() == twin.hash()


def test_why_in_full_answers_for_the_unwatched_at_any_moment_as_if_they_were_watched(create):
    world, watched = valley(create, people=510), valley(create, people=510)
    watched.focus(["hill", "quay", "wood"])
    ids, answers = ("p0", "p256", "p509"), {}
    for time in (481, 495, 510):
        watched.advance_to(time)
        answers[time] = [watched.why(id) for id in ids]
    world.advance_to(510)
    for time in (510, 481, 495):
        world.seek(time)
        before = world.hash()
        assert not world.why("p0").full
        assert [world.why(id, full=True) for id in ids] == answers[time]
        assert all(decision.full for decision in answers[time])
        assert (world.hash(), world.esper.span()[1]) == (before, 510)


def impure(create):
    world, calls = valley(create), itertools.count()
    world.effect("stamp", lambda ctx, *_: ctx.person.vars.update(stamp=next(calls)))
    world.action("scribble", minutes=10, then="stamp:now", rank=-1)
    world.direct("p2", do="scribble")
    return world


def test_a_replay_that_differs_raises_desync_and_carries_on_from_the_record(create):
    world = impure(create)
    world.advance(14)
    recorded = world.hash()
    world.seek(START)
    with pytest.raises(Desync, match="region 'wood' differs") as desync:
        world.advance(60)
    assert (desync.value.region, desync.value.time, world.hash()) == ("wood", START + 14, recorded)
    world.advance(60)


def test_a_replay_in_frames_is_verified_too(create):
    world = impure(create)
    world.advance(14)
    world.seek(START)
    world.budget_ms = 10_000
    for _ in range(14):
        world.tick(1.0)
    with pytest.raises(Desync):
        world.tick(0.001)


def test_a_recorded_input_that_raises_on_replay_is_a_desync(create):
    world, fuse = valley(create), [1]
    world.define_input("once", lambda ctx, _: fuse.pop())
    world.advance(5)
    world.input("once", person="p0")
    world.seek(START)
    with pytest.raises(Desync):
        world.advance(10)


@pytest.mark.parametrize(
    ("fault", "message"),
    [(lambda ctx: 1 / 0, "ZeroDivisionError"), (lambda ctx: ctx.world.living("nobody"), "nobody")],
)
def test_an_input_that_raises_part_way_is_undone_and_not_recorded(create, fault, message):
    def half_done(ctx, _):
        ctx.person.vars["spoilt"] = True
        ctx.world.fact("spoilt", True)
        fault(ctx)

    world, twin = valley(create), valley(create)
    for each in (world, twin):
        each.define_input("half_done", half_done)
        each.advance_to(612.4)
    heard = hear(world, "*")
    with pytest.raises(InputError, match=message):
        world.input("half_done", person="p0")
    assert (world.hash(), heard) == (twin.hash(), [])
    world.advance(60)
    twin.advance(60)
    world.seek(500)
    world.seek(twin.now)
    assert world.hash() == twin.hash()


def test_a_fault_that_vanishes_on_replay_is_logged_and_the_run_goes_on(create, caplog):
    world, twin, fuse = valley(create), valley(create), [0]
    world.effect("flaky", lambda *_: fuse and 1 / fuse.pop())
    twin.effect("flaky", lambda *_: None)
    for each in (world, twin):
        each.action("risk", minutes=10, then="flaky:now", rank=-1)
        each.direct("p0", do="risk")
        each.advance(HOUR)
    assert world.hash() == twin.hash()
    assert ["not pure" in record.message for record in caplog.records] == [True]


def test_a_step_left_in_flight_still_reports_its_fault(create):
    world = valley(create, people=300)
    world.effect("explode", lambda *_: 1 / 0)
    world.action("risk", minutes=0.5, then="explode:now", rank=-1)
    world.direct("p2", do="risk")
    world.prepare()
    world.budget_ms = 1e-6
    world.tick(1.0)
    with pytest.raises(RegionFailed):
        world.people()


def test_a_callback_cannot_use_the_world(create):
    world = valley(create)
    world.define_input("cheat", lambda ctx, _: world.keep("key", 1))
    with pytest.raises(TyrellError, match=r"ctx\.world"):
        world.input("cheat")


def test_an_in_process_world_starts_no_thread(create):
    threads = threading.active_count()
    valley(create).advance(HOUR)
    assert threading.active_count() <= threads
