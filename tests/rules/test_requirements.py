"""Routines and jobs, and the ranks of what is required."""

import pytest
from rules_scenes import DAY, HOUR, MOMENT, SMITH, doing, logged, option, options, starts

import tyrell_actors as tyrell


def test_each_layer_has_its_rank(town):
    world = town(start=9 * HOUR)
    world.need("thirst", rise=0, start=0.9)
    world.need("hunger", rise=0, start=0.99)
    world.action("sip", minutes=5, relieves={"thirst": 0.5})
    world.action("eat", minutes=5, relieves={"hunger": 0.5})
    world.action("hum", minutes=5, base=9)
    world.person("ann", home="hut", job=SMITH, routine=[(7, None, "read")])
    world.direct("ann", "pray")

    assert [(c.id, c.layer, c.rank) for c in options(world)] == [
        ("pray", "story", 3),
        ("eat", "need", 2.7),
        ("hammer", "job", 2),
        ("sip", "need", 1.5),
        ("read", "routine", 1),
        ("hum", "need", 0),
    ]


def test_the_ranks_are_settings(town):
    world = town(start=9 * HOUR, routine_rank=7, job_rank=6, story_rank=5)
    world.person("ann", home="hut", job=SMITH, routine=[(7, None, "read")])
    world.direct("ann", "pray")

    assert [(c.id, c.rank) for c in options(world)] == [("read", 7), ("hammer", 6), ("pray", 5)]


def test_an_entry_holds_until_the_next_and_the_last_until_tomorrows_first(town):
    world = town()
    world.person("ann", home="hut", routine=[(22, "home", "sleep"), (7.5, "well", "read")])

    world.advance(DAY + 8 * HOUR)

    assert starts(world) == [(0, "sleep"), (465, "read"), (1335, "sleep"), (DAY + 465, "read")]


def test_an_entry_may_be_a_table_or_a_record_and_carry_a_rank_and_a_companion(town):
    world = town(start=9 * HOUR)
    routine = [
        (9, None, "pray", {"rank": 2.2, "together_with": "bob"}),
        {"hour": 10, "do": "read"},
        tyrell.RoutineEntry(11, "sleep", "forge", rank=2.1),
    ]
    world.person("ann", home="forge", job=SMITH, routine=routine)

    world.advance(1)
    assert world.body("ann").together_with == "bob"
    world.advance(2 * HOUR)
    assert starts(world) == [(540, "pray"), (600, "hammer"), (660, "sleep")]


def test_an_entry_with_no_place_uses_the_actions_own_and_one_with_a_place_overrides_it(town):
    world = town()
    world.action("fetch", minutes=5, at="well")
    world.person("ann", home="hut", routine=[(0, None, "fetch")])
    world.person("bob", home="hut", routine=[(0, "forge", "fetch")])

    assert option(world, "fetch", "ann").place == "well"
    assert option(world, "fetch", "bob").place == "forge"


@pytest.mark.parametrize("entry", [(0, None, "*"), (0, "here", "*"), (0, None, "free")])
def test_a_free_entry_requires_nothing(town, entry):
    world = town()
    world.action("hum", minutes=5, base=1)
    world.person("ann", home="hut", routine=[entry])

    assert [(c.id, c.rank) for c in options(world)] == [("hum", 0)]


def test_anything_at_a_place_means_what_the_nearest_match_offers(bare):
    world = bare()
    world.place("hut")
    world.place("inn", tags=["lodging"])
    world.place("taproom", inside="inn", tags=["bar"], offers=["darts"])
    world.place("far bar", tags=["bar"])
    world.link("hut", "inn", 5)
    world.link("hut", "far bar", 6)
    offered = {
        "anywhere": {},
        "here": {"at": "here"},
        "named": {"at": ["hut", "taproom"]},
        "own tag": {"at": "tag:bar"},
        "inherited tag": {"at": "tag:lodging"},
        "workplace": {"at": "work"},
        "darts": {"at": "hut"},
        "her job": {"job": "maid", "rank": 0},
    }
    not_offered = {
        "elsewhere": {"at": "hut"},
        "at home": {"at": "home"},
        "aimed": {"target": "person"},
        "only on orders": {"rank": -1},
        "another job": {"job": "smith", "rank": 0},
    }
    for name, fields in (offered | not_offered).items():
        world.action(name, minutes=20, **fields)
    job = {"id": "maid", "place": "inn"}
    world.person("ann", home="hut", job=job, routine=[(0, "tag:bar", "*")])
    world.person("bob", home="taproom")

    assert {(c.id, c.place, c.rank) for c in options(world)} == {
        (name, "taproom", 1) for name in offered
    }
    world.advance(5)
    assert world.get("ann").doing.end == 25  # It is not stretched to fill the day.


def test_the_first_variant_for_the_weekday_applies_and_with_none_the_day_is_free(town):
    world = town(week=3)
    routine = [
        {"days": [0], "plan": [(8, None, "pray"), (9, None, "*")]},
        tyrell.RoutineVariant([(10, None, "read"), (11, None, "*")], days=(0, 1)),
    ]
    world.person("ann", home="hut", routine=routine)

    world.advance(4 * DAY)

    assert starts(world) == [(480, "pray"), (DAY + 600, "read"), (3 * DAY + 480, "pray")]


def test_the_hours_before_a_days_first_entry_belong_to_the_day_before(town):
    world = town(start=21 * HOUR)
    routine = [
        {"days": [0], "plan": [(22, None, "patrol")]},
        {"plan": [(6, None, "read"), (20, None, "sleep")]},
    ]
    world.person("ann", home="hut", routine=routine)

    world.advance_to(DAY + 7 * HOUR)

    assert starts(world) == [(1260, "sleep"), (1320, "patrol"), (DAY + 360, "read")]


def test_a_free_day_ends_the_last_entry_at_midnight(town):
    world = town(start=22 * HOUR)
    world.person("ann", home="hut", routine=[{"days": [0], "plan": [(22, None, "patrol")]}])

    assert option(world, "patrol").until == DAY


def test_a_variants_conditions_are_tested_at_each_decision(town):
    world = town()
    world.action("read", minutes=30, fill=False)
    routine = [{"when": "fact:storm", "plan": [(0, None, "pray")]}, {"plan": [(0, None, "read")]}]
    world.person("ann", home="hut", routine=routine)

    world.advance(40)
    world.fact("storm", True)
    world.advance(40)

    assert starts(world) == [(0, "read"), (30, "read"), (60, "pray")]


def test_a_shift_is_worked_at_the_workplace_whatever_the_actions_own_place(town):
    world = town()
    world.action("hammer", minutes=30, at="well")
    world.person("ann", home="hut", job=SMITH, routine=[(0, "home", "read")])

    world.advance(17 * HOUR)

    assert [(e.time, e.data["place"], e.data["layer"]) for e in logged(world, "started")] == [
        (0, "hut", "routine"),
        (490, "forge", "job"),
        (970, "hut", "routine"),
    ]


def test_a_night_shift_belongs_to_the_day_it_began(town):
    world = town()
    world.person("ann", home="forge", job=SMITH | {"shifts": [(22, 6)], "days": [1]})

    world.advance(9 * DAY)

    assert starts(world) == [(DAY + 1320, "hammer"), (8 * DAY + 1320, "hammer")]
    assert [entry.time for entry in logged(world, "finished")] == [2 * DAY + 360]


def test_a_split_shift_has_a_break(town):
    world = town()
    world.person("ann", home="forge", job=tyrell.Job(**SMITH | {"shifts": [(13, 17), (8, 12)]}))

    world.advance(DAY)

    assert [time for time, _ in starts(world)] == [480, 780]
    assert [entry.time for entry in logged(world, "finished")] == [720, 1020]


def test_only_staff_enter_a_closed_workplace(town):
    world = town(start=8 * HOUR)
    for place in ("forge", "well"):
        world.place(place, hours=(12, 13))
    world.action("tinker", minutes=5, base=1, at=["forge", "well"], job="smith", rank=0)
    world.action("loiter", minutes=5, base=1, at="forge")
    world.person("ann", home="hut", job=SMITH)

    assert {(c.id, c.place): c.blocked for c in options(world)} == {
        ("hammer", "forge"): None,
        ("tinker", "forge"): None,
        ("tinker", "well"): "closed",
        ("loiter", "forge"): "closed",
    }
    world.advance(10)
    assert doing(world) == ("action", "hammer", "forge")


@pytest.mark.parametrize(
    ("minutes", "fill", "until", "end"),
    [
        (30, True, 100, 100),
        (30, True, 12, 12),
        (30, True, 2, 5),
        (3, True, 2, 3),
        (30, False, 100, 30),
        (30, True, None, 30),
    ],
)
def test_a_required_action_fills_its_requirement(town, minutes, fill, until, end):
    world = town()
    world.action("pray", minutes=minutes, fill=fill)
    world.person("ann", home="hut")
    world.direct("ann", "pray", until=until)

    world.advance(MOMENT)

    assert world.get("ann").doing.end == end
