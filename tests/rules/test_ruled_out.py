import pytest
from rules_scenes import HOUR, MOMENT, doing, logged, option, options, starts
from society_scenes import heard

import tyrell_actors as tyrell


class Bouncer(tyrell.Module):
    name = "bouncer"

    def block(self, person, option):
        return "barred" if person.world.fact("barred") else None


FAULTS = (
    "needs_job",
    "not_for_them",
    "cooling_down",
    "failed_recently",
    "unreachable",
    "wrong_hour",
    "closed",
    "slot_not_for_them",
    "no_free_slot",
    "condition",
    "target_absent",
    "barred",
    "weighed_nothing",
)


@pytest.mark.parametrize("first", range(len(FAULTS) + 1))
def test_the_first_failing_test_is_the_reason(bare, first):
    faults = FAULTS[first:]
    world = bare(extra=[Bouncer()])
    world.place("hut")
    world.place("inn")
    world.link("inn", "hut", 5, one_way="unreachable" in faults)
    world.action("sing", minutes=10, at="inn", cooldown=60 * ("cooling_down" in faults))
    world.person("ann", home="inn")
    world.person("bob", home="hut" if "target_absent" in faults else "inn")
    world.direct("ann", "sing")
    world.advance(1)
    world.report("ann", "failed" if "failed_recently" in faults else "done")
    world.direct("ann", None)
    world.relocate("ann", "hut")

    stage = {"count": int("no_free_slot" not in faults)}
    world.place(
        "inn",
        hours=(12, 13) if "closed" in faults else None,
        slots={"stage": stage | {"who": "is:bard" if "slot_not_for_them" in faults else None}},
    )
    world.action(
        "sing",
        minutes=10,
        at="inn",
        slot="stage",
        job="bard" if "needs_job" in faults else None,
        who="is:singer" if "not_for_them" in faults else None,
        hours=(12, 13) if "wrong_hour" in faults else None,
        when=["hour<5", "fact:asked"] if "condition" in faults else None,
        considerations={"input": "value.art"} if "weighed_nothing" in faults else None,
    )
    world.fact("barred", "barred" in faults)
    world.direct("ann", "sing", target="bob")

    sing = option(world, "sing")
    details = {
        "not_for_them": "is:singer",
        "cooling_down": "60 minutes left",
        "failed_recently": "15 minutes left",
        "slot_not_for_them": "is:bard",
        "condition": "fact:asked",
    }
    reason = faults[0] if faults else None
    assert (sing.blocked, sing.detail) == (reason, details.get(reason))
    assert doing(world)[0] == ("wait" if faults else "walk")


def test_a_routine_that_names_a_removed_action_is_ruled_out_as_undeclared(bare):
    old, new = bare(), bare()
    old.action("pray", minutes=10)
    old.person("ann", routine=[(0, None, "pray")])
    new.load(old.save())

    assert option(new, "pray").blocked == "undeclared"


def test_an_option_with_no_appeal_has_nothing_in_it(bare):
    world = bare()
    world.need("fun", rise=0, start=0)
    world.action("play", minutes=10, relieves={"fun": 0.5})
    world.action("mope", minutes=10, base=-1)
    world.person("ann")

    assert {c.id: c.blocked for c in options(world)} == dict.fromkeys(
        ["play", "mope"], "nothing_in_it"
    )


@pytest.mark.parametrize(("field", "reason"), [("action", "wrong_hour"), ("place", "closed")])
@pytest.mark.parametrize(
    ("minute", "allowed"), [(44, False), (45, True), (104, True), (105, False)]
)
def test_hours_are_tested_at_the_time_of_arrival(village, field, reason, minute, allowed):
    world = village(start=minute)
    world.place("well", hours=(1, 2) if field == "place" else None)
    world.action(
        "fetch", minutes=10, at="well", base=1, hours=(1, 2) if field == "action" else None
    )
    world.person("ann", home="hut")

    assert option(world, "fetch").blocked == (None if allowed else reason)


def test_a_cooldown_runs_from_the_end_and_covers_every_place(village):
    world = village(idle=1)
    world.action("hum", minutes=10, base=1, at=["hut", "forge"], cooldown=30)
    world.tune("core", {"top": 1})
    world.person("ann", home="hut")

    world.advance(39)
    assert [c.blocked for c in options(world)] == ["cooling_down"] * 2
    world.advance(1)
    assert starts(world) == [(0, "hum"), (40, "hum")]


def test_a_place_that_shuts_on_the_way_fails_the_walker_who_backs_off_only_there(village):
    world = village(top=1, idle=1)
    world.action("fetch", minutes=100, base=1, at=["forge", "well"])
    world.person("ann", home="hut")
    failures = heard(world, "failed")

    world.advance(5)
    world.fact("closed:forge", True)
    assert doing(world) == ("walk", "fetch", "forge")

    world.advance(5)
    assert [(e.time, e.id, e.why) for e in failures] == [(10, "ann", "closed")]
    assert [(c.place, c.blocked) for c in options(world)] == [
        ("well", None),
        ("forge", "failed_recently"),
    ]


def test_the_bar_after_a_failure_lasts_for_the_backoff(village):
    world = village(idle=1, backoff=7)
    world.action("hum", minutes=100, base=1)
    world.person("ann", home="hut")

    world.advance(3)
    world.report("ann", "failed")
    world.advance(20)

    assert starts(world) == [(0, "hum"), (10, "hum")]


@pytest.mark.parametrize(
    ("fact", "reason"),
    [
        ("not_who", "not_for_them"),
        ("not_when", "condition"),
        ("not_slot", "slot_not_for_them"),
        ("barred", "barred"),
    ],
)
def test_the_tests_are_repeated_on_arrival(village, fact, reason):
    world = village(extra=[Bouncer()])
    world.place("well", slots={"rope": {"count": 1, "who": "!not_slot"}})
    world.action(
        "fetch", minutes=9, base=1, at="well", slot="rope", who="!not_who", when="!not_when"
    )
    world.person("ann", home="hut")

    world.advance(5)
    world.fact(fact, True)
    world.advance(10)

    (failure,) = logged(world, "failed")
    assert (failure.time, failure.data) == (15, {"action": "fetch", "place": "well", "why": reason})
    assert starts(world) == []


def test_a_target_who_has_left_by_the_time_of_arrival_is_absent(village):
    world = village()
    world.action("tease", minutes=5, target="person")
    world.person("ann", home="hut")
    world.person("bob", home="well")
    world.direct("ann", "tease", target="bob")

    world.advance(5)
    assert doing(world) == ("walk", "tease", "well")
    world.relocate("bob", "forge")
    world.advance(10)

    assert [entry.data["why"] for entry in logged(world, "failed")] == ["target_absent"]


def test_a_slot_already_held_is_not_full_for_its_holder(village):
    world = village()
    world.place("hut", slots={"stool": 1})
    world.action("sit", minutes=100, base=1, slot="stool")
    for name in ("ann", "bob"):
        world.person(name, home="hut", routine=[(1, None, "*")])

    world.advance(HOUR)

    assert world.why("ann").time == HOUR
    assert option(world, "sit", "ann").blocked is None
    assert option(world, "sit", "bob").blocked == "no_free_slot"


def test_the_tenth_failure_in_one_instant_idles_the_person(bare):
    world = bare(backoff=0)
    world.action("hum", minutes=100, base=1)
    world.person("ann")
    world.advance(1)

    for _ in range(9):
        world.report("ann", "failed")
    assert doing(world)[0] == "action"
    for _ in range(3):
        world.report("ann", "failed")

    assert len(logged(world, "failed")) == 10
    assert (doing(world)[0], world.get("ann").doing.end) == ("wait", 21)
    world.advance(20)
    assert doing(world)[0] == "action"


def test_an_unreachable_home_never_hangs_the_clock(village):
    world = village()
    world.place("isle")
    world.action("sleep", minutes=400, at="home")
    world.person("ann", home="isle", place="hut", routine=[(0, "home", "sleep")])

    world.advance(10 * HOUR)

    assert option(world, "sleep").blocked == "unreachable"
    assert world.stats().decisions == 31


def test_an_action_or_a_walk_of_no_length_still_takes_half_a_minute(bare):
    world = bare()
    world.place("hut")
    world.place("porch")
    world.link("hut", "porch", MOMENT)
    world.action("blink", minutes=0, at="porch", base=1)
    world.person("ann", home="hut")

    world.advance(2)

    assert [time for time, _ in starts(world)] == [0.5, 1, 1.5, 2]
