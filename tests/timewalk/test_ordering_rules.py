"""Each rule of order between regions, in a scene that turns out otherwise without it."""

import pytest
from ordering_scenes import Errands, at_once, later, note, notes, owner, plan
from timewalk_scenes import hear


def test_events_at_one_time_run_in_the_order_they_were_queued(towns):
    world = towns()
    for n in (3, 1, 2):
        later(world, "a", 5, ["send_to_region", "a", "note", n])
    world.advance_to(5)
    assert notes(world, "a") == [3, 1, 2]


def test_at_a_grid_time_events_come_first_then_inputs_then_the_barrier_then_what_it_queues(towns):
    world = towns()
    world.define_message("queue_now", lambda region: region.after(0, "errands", [QUEUED]))
    later(world, "a", 4.5, ["send_to_region", "b", "queue_now"])
    later(world, "a", 4.6, ["send_to_region", "b", "note", "barrier"])
    later(world, "b", 5, ["send_to_region", "b", "note", "event"])
    world.advance_to(5)
    at_once(world, "b", ["send_to_region", "b", "note", "input"])
    assert notes(world, "b") == ["event", "input"]
    world.advance(0.001)
    assert notes(world, "b") == ["event", "input", "barrier", "queued"]


QUEUED = ["send_to_region", "b", "note", "queued"]


def test_stopping_inside_a_window_delivers_nothing_and_the_mail_is_state(towns):
    world, twin = towns(window=10), towns(window=10)
    later(world, "a", 1, ["send_to_region", "b", "note", "one"])
    later(twin, "a", 1, ["send_to_region", "b", "note", "two"])
    for each in (world, twin):
        later(each, "c", 5, ["say", "the run goes on after a stop"])
    for time in (2, 7, 10):
        world.advance_to(time)
        twin.advance_to(time)
        assert notes(world, "b") == []
        assert world.hash() != twin.hash()
    twin.load(world.save())
    twin.advance(1)
    assert notes(twin, "b") == ["one"]


def test_the_grid_is_anchored_at_zero_and_not_at_the_start(create):
    world = create(modules=[], start=7, config={"window": 10}, extra=[Errands()])
    world.place("a_yard", region="a")
    world.define_message("note", note)
    world.define_input("plan", plan)
    later(world, "a", 8, ["send_to_region", "world", "note", "here"])
    world.advance_to(10.5)
    assert notes(world, "world") == ["here"]


def test_letters_arrive_by_time_sent_then_sender_then_the_senders_own_order(towns):
    world = towns()
    later(world, "c", 4.2, *[["send_to_region", "world", "note", n] for n in ("c2", "c1")])
    later(world, "b", 4.2, ["send_to_region", "world", "note", "b"])
    later(world, "a", 4.7, ["send_to_region", "world", "note", "a late"])
    later(world, "c", 4.1, ["send_to_region", "world", "note", "c early"])
    world.advance_to(6)
    assert notes(world, "world") == ["c early", "b", "c2", "c1", "a late"]


def test_a_letter_sees_a_board_write_that_was_sent_after_it(towns):
    world = towns()
    world.define_message("read", lambda region: note(region, region.fact("tide")))
    later(world, "a", 4.1, ["send_to_region", "b", "read"])
    later(world, "c", 4.9, ["fact", "tide", "high"])
    world.advance_to(6)
    assert notes(world, "b") == ["high"]


def test_a_letter_follows_a_walker_who_set_out_after_it_was_sent(towns):
    world = towns()
    later(world, "c", 4.1, ["send", "a_idler", "note_to", "a_idler"])
    later(world, "c", 4.1, ["send_to_region", "b", "note_to", "a_idler"])
    world.advance_to(4.5)
    world.direct("a_idler", do="stand", at="b_yard")
    world.advance_to(6)
    assert notes(world, "a") == []
    assert notes(world, "b") == [["a_idler", True], ["a_idler", True]]


def test_what_the_barrier_and_its_events_send_waits_for_the_next_barrier(towns):
    world = towns()
    later(world, "a", 4.5, ["send_to_region", "b", "relay", ["c", "a"]])
    reached = []
    for time in (5.5, 6.5, 7.5):
        world.advance_to(time)
        reached.append([region for region in "bca" if notes(world, region)])
    assert reached == [["b"], ["b", "c"], ["b", "c", "a"]]


def test_listeners_hear_of_the_barrier_at_the_next_stop_and_before_what_it_queued(towns):
    world = towns()
    world.define_message("say", lambda region, words: region.emit("voiced", words=words))
    world.define_message("queue", lambda region: region.after(0, "errands", [["say", "queued"]]))
    later(world, "b", 4.5, ["send_to_region", "a", "queue"], ["send_to_region", "c", "say", "mail"])
    heard = []
    world.on("voiced", lambda event: heard.append((event.words, event.time, world.now)))
    world.advance_to(5)
    assert heard == []
    world.advance_to(9)
    assert heard == [("mail", 5, 6), ("queued", 5, 6)]


def test_listeners_hear_by_time_then_region_then_the_order_emitted(towns):
    world = towns()
    later(world, "c", 4.5, ["say", "c2"], ["say", "c1"])
    later(world, "b", 4.5, ["say", "b"])
    later(world, "a", 4.75, ["say", "a"])
    later(world, "c", 4.25, ["say", "first"])
    heard = hear(world, "voiced")
    world.focus(["c"])  # Near regions run first.
    world.advance_to(5)
    assert [event.words for event in heard] == ["first", "b", "c2", "c1", "a"]


@pytest.mark.parametrize(("yard", "arrival"), [("b_yard", 604.25), ("c_yard", 601.25)])
def test_the_origin_owns_a_walker_until_the_barrier_and_a_crossing_lasts_a_window(
    towns, yard, arrival
):
    world = towns()
    world.advance_to(600.25)
    arrivals = hear(world, "arrive")
    world.direct("a_idler", do="stand", at=yard)
    world.advance_to(601)
    assert owner(world, "a_idler") == "a"
    world.redefine("a_idler", name="Renamed on the road")
    world.advance_to(601.1)
    assert owner(world, "a_idler") == yard[0]
    assert world.get("a_idler").name == "Renamed on the road"
    world.advance_to(610)
    assert [(event.id, event.time) for event in arrivals] == [("a_idler", arrival)]


def test_a_walkers_timers_travel_with_them_in_their_old_order(towns):
    world = towns()
    for n in (2, 3, 1):
        steps = [["send", "a_idler", "note", n]]
        world.input("plan", {"at": 30, "steps": steps}, person="a_idler")
    world.direct("a_idler", do="stand", at="b_yard")
    world.advance_to(30)
    assert (notes(world, "a"), notes(world, "b")) == ([], [2, 3, 1])


@pytest.mark.parametrize(
    "halt", [lambda w: w.interrupt("a_idler"), lambda w: w.report("a_idler", "failed")]
)
def test_an_interruption_of_a_crossing_takes_effect_on_arrival(towns, halt):
    world = towns()
    world.advance_to(10)
    world.direct("a_idler", do="stand", at="b_yard")
    arrivals = hear(world, "arrive")
    world.advance_to(10.5)
    halt(world)
    assert world.get("a_idler").doing.kind == "walk"
    world.advance_to(14)
    assert [(event.place, event.time) for event in arrivals] == [("b_yard", 14)]


@pytest.mark.parametrize(
    ("act", "region"),
    [
        (lambda w: w.relocate("a_idler", "c_yard"), "c"),
        (lambda w: w.away("a_idler", 100), "a"),
        (lambda w: w.remove("a_idler"), "a"),
    ],
)
def test_relocate_away_and_remove_cancel_a_hand_over_at_once(towns, act, region):
    world = towns()
    world.advance_to(10.25)
    world.direct("a_idler", do="stand", at="b_yard")
    world.advance_to(10.5)
    world.direct("a_idler", do=None)  # Or they would set out again.
    act(world)
    assert owner(world, "a_idler") == region
    world.advance_to(11.25)
    assert owner(world, "a_idler") == region


def test_mail_for_the_gone_goes_to_their_last_region_and_for_nobody_to_world(towns):
    world = towns()
    world.relocate("a_idler", "b_yard")
    world.remove("a_idler")
    later(world, "c", 1, ["send", "a_idler", "note", "gone"], ["send", "player", "note", "nobody"])
    world.advance_to(3)
    assert (notes(world, "b"), notes(world, "world")) == (["gone"], ["nobody"])


def test_a_region_sees_its_own_writes_at_once_and_others_after_the_barrier(towns):
    world = towns()
    later(world, "a", 4.1, ["fact", "tide", "high"], ["read", "tide"])
    later(world, "b", 4.9, ["read", "tide"])
    later(world, "b", 5.1, ["read", "tide"])
    world.advance_to(6)
    assert (notes(world, "a"), notes(world, "b")) == (["high"], [None, "high"])


def test_additions_add_up_and_the_game_reads_through_them_before_the_barrier(towns):
    world = towns()
    world.fact("coins", 10)
    later(world, "a", 4.1, ["write", "facts", "coins", "+=", 1])
    later(world, "b", 4.2, ["write", "facts", "coins", "+=", 2])
    world.advance_to(4.15)
    assert world.fact("coins") == 11
    world.advance_to(4.5)
    assert world.fact("coins") == 13
    assert world.lang.test("fact:coins == 13", person="c_idler")
    world.advance_to(6)
    assert world.fact("coins") == 13


def test_the_games_assignment_discards_the_writes_waiting_for_that_key_alone(towns):
    world = towns()
    later(world, "a", 4.1, *[["write", "facts", key, "+=", 1] for key in ("coins", "bells")])
    world.advance_to(4.5)
    world.fact("coins", 50)
    assert world.fact("coins") == 50
    world.advance_to(6)
    assert (world.fact("coins"), world.fact("bells")) == (50, 1)
