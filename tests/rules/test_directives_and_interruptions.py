"""Directives, and when someone busy thinks again."""

import pytest
from rules_scenes import HOUR, SMITH, doing, logged, starts
from society_scenes import heard


def test_a_directive_interrupts_at_once_and_is_dropped_when_done(town):
    world = town()
    world.person("ann", home="hut", routine=[(0, None, "read")])
    world.advance(10)

    world.direct("ann", "pray", at="forge", label="vigil")
    assert doing(world) == ("walk", "pray", "forge")
    assert world.get("ann").directive.label == "vigil"

    world.advance(60)
    assert starts(world) == [(0, "read"), (20, "pray"), (50, "read")]
    assert world.get("ann").directive is None
    assert [(e.time, e.data) for e in logged(world, "released")] == [(50, {"why": "done"})]


def test_a_repeating_directive_holds_until_it_expires(town):
    world = town()
    world.action("pray", minutes=30, fill=False)
    world.person("ann", home="hut")
    world.direct("ann", "pray", repeat=True, until=70)

    world.advance(200)

    assert [time for time, _ in starts(world)] == [0, 30, 60]
    assert [entry.time for entry in logged(world, "stopped")] == [70]
    assert [entry.data for entry in logged(world, "released")] == [{"why": "expired"}]


def test_a_new_directive_replaces_the_old_and_none_clears_it(town):
    world = town()
    world.person("ann", home="hut")
    world.direct("ann", "pray", repeat=True)
    world.advance(5)
    world.direct("ann", "read", repeat=True)
    world.advance(5)
    world.direct("ann", None)
    world.advance(100)

    assert starts(world) == [(0, "pray"), (5, "read")]
    assert [entry.time for entry in logged(world, "stopped")] == [5, 10]


def test_a_directive_of_low_rank_waits_for_the_shift_to_end(town):
    world = town(start=15 * HOUR)
    world.person("ann", home="forge", job=SMITH)
    world.direct("ann", "pray", rank=1.2)

    world.advance(3 * HOUR)

    assert starts(world) == [(900, "hammer"), (960, "pray")]


def test_a_directive_survives_an_interruption(town):
    world = town()
    world.person("ann", home="hut")
    world.direct("ann", "pray")
    world.advance(10)

    world.interrupt("ann")

    assert starts(world) == [(0, "pray"), (10, "pray")]


def test_a_directive_may_aim_at_the_player_who_is_no_person(town):
    world = town()
    world.action("hail", minutes=5, target="person", deed="greeted")
    world.person("ann", home="hut")
    world.direct("ann", "hail", at="forge", target="player")

    world.advance(15)

    (deed,) = logged(world, "did")
    assert (deed.time, deed.data["verb"], deed.data["to"]) == (15, "greeted", "player")


def test_one_long_advance_skips_nothing(town):
    def guard():
        world = town(start=21 * HOUR)
        world.person("ann", home="hut", routine=[(22, "home", "sleep"), (7, None, "*")])
        world.direct("ann", "patrol", at="forge", until=23.5 * HOUR)
        return world

    unwatched, watched = guard(), guard()
    unwatched.advance(9 * HOUR)
    watched.focus(["world"])
    for _ in range(54):
        watched.advance(10)

    assert starts(unwatched) == [(1270, "patrol"), (1420, "sleep")]
    assert logged(unwatched, "finished")[0].time == 1410
    assert unwatched.hash() == watched.hash()


@pytest.mark.parametrize(("layer", "leaves_at"), [("routine", 175), ("job", 235), ("story", None)])
def test_a_need_pulls_someone_from_a_routine_when_urgent_and_a_job_when_desperate(
    town, layer, leaves_at
):
    world = town()
    world.need("thirst", rise=0.12, start=0.5)
    world.action("sip", minutes=10, relieves={"thirst": 0.9})
    job = SMITH | {"shifts": [(0, 8)]} if layer == "job" else None
    world.person("ann", home="forge", job=job, routine=[(0, None, "hammer")])
    if layer == "story":
        world.direct("ann", "hammer", until=8 * HOUR)

    world.advance(5 * HOUR)

    expected = [0, leaves_at, leaves_at + 10] if leaves_at else [0]
    assert [time for time, _ in starts(world)] == pytest.approx(expected, abs=1e-4)


def test_a_check_never_switches_to_something_of_the_same_rank(town):
    world = town()
    world.action("hum", minutes=100, base=0.1)
    world.action("feast", minutes=100, base=50, when="hour>=1")
    world.person("ann", home="hut", routine=[(1, None, "*"), (1.5, None, "*")])
    decisions = heard(world, "decided")

    world.advance(100)

    assert [(event.time, event.picked) for event in decisions] == [
        (0, "hum"),
        (60, "feast"),
        (90, "feast"),
        (100, "feast"),
    ]
    assert starts(world) == [(0, "hum"), (100, "feast")]


def test_an_expired_requirement_gives_way_to_something_of_lower_rank(town):
    world = town()
    world.action("read", minutes=500, fill=False)
    world.action("hum", minutes=100, base=0.1)
    world.person("ann", home="hut", routine=[(0, None, "read"), (1, None, "*")])

    world.advance(61)

    assert starts(world) == [(0, "read"), (60, "hum")]
    assert logged(world, "interrupted")[0].data == {"action": "read", "by": "hum"}


def test_being_required_to_do_what_one_is_doing_only_raises_its_rank(town):
    world = town()
    world.action("hum", minutes=100, base=1)
    world.person("ann", home="hut", routine=[(1, None, "hum"), (5, None, "*")])

    world.advance(61)

    assert starts(world) == [(0, "hum")]
    assert (world.get("ann").doing.rank, world.get("ann").doing.end) == (1, 100)


@pytest.mark.parametrize(("turns_back", "arrives"), [(7, 17), (7.5, 32.5)])
def test_a_walk_cut_short_ends_at_whichever_end_is_nearer(town, turns_back, arrives):
    world = town()
    routine = [(0, "well", "read"), (turns_back / HOUR, "forge", "hammer")]
    world.person("ann", home="hut", routine=routine)

    world.advance(HOUR)

    assert starts(world) == [(arrives, "hammer")]


def test_a_walker_who_carries_on_arrives_on_time(town):
    world = town(start=8 * HOUR)
    world.person("ann", home="hut", job=SMITH, routine=[(8.1, "well", "read")])

    world.advance(20)

    assert world.stats().decisions == 2
    assert starts(world) == [(490, "hammer")]


def test_a_boundary_on_a_walk_between_regions_waits_for_the_arrival(town):
    world = town()
    world.place("well", region="moor")
    world.person("ann", home="hut", routine=[(0, "well", "read"), (0.1, "forge", "hammer")])
    decisions = heard(world, "decided")

    world.advance(HOUR)

    assert [event.time for event in decisions] == [0, 15]
    assert starts(world) == [(40, "hammer")]


def test_then_and_the_deed_follow_only_an_uninterrupted_end(town):
    world = town()
    world.action("tease", minutes=10, target="person", then="teased+=1", deed="mocked")
    world.person("ann", home="hut")
    world.person("bob", home="hut")
    world.direct("ann", "tease", target="bob")

    world.advance(9)
    world.interrupt("ann")
    assert (world.get("ann").vars, logged(world, "did")) == ({}, [])

    world.advance(10)
    assert world.get("ann").vars == {"teased": 1}
    assert [(e.who, e.data) for e in logged(world, "did")] == [
        ("ann", {"verb": "mocked", "to": "bob", "what": None, "place": "hut", "seen_by": []})
    ]


def test_then_sees_the_relief_already_given(town):
    world = town()
    world.need("thirst", rise=0, start=0.5)
    world.action("sip", minutes=10, relieves={"thirst": 0.4}, then="need.thirst*=3")
    world.person("ann", home="hut")

    world.advance(10)

    assert world.need_of("ann", "thirst") == pytest.approx(0.3)
