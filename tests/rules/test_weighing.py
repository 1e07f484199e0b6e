import math
from collections import Counter

import pytest
from rules_scenes import HOUR, MOMENT, doing, option, options, starts

import tyrell_actors as tyrell


def thirsty(world, level, *, need=None, **sip):
    """Ann is at the hut, 15 minutes from a well of quality 1.25."""
    world.need("thirst", rise=0.12, **(need or {}))
    world.place("well", quality=1.25)
    world.action("sip", **{"minutes": 40, "at": "well", "relieves": {"thirst": 0.4}, **sip})
    world.person("ann", home="hut", needs={"thirst": level})
    return world


def factor_of(world, *considerations, **person):
    world.action("muse", minutes=10, base=1, considerations=considerations)
    world.person("ann", **person)
    return option(world, "muse").weight


def test_a_weight_is_the_base_times_each_factor(village):
    considerations = [{"input": "trait.calm"}, {"input": "value.thrift", "name": "thrifty"}]
    world = thirsty(village(habits=0), 0.6, base=0.05, considerations=considerations)
    world.redefine("ann", values={"thrift": 0.8})
    world.advance(55)  # She has walked there and sipped once.
    world.set_need("ann", "thirst", 0.6)
    world.tune("core", {"inertia": 1})
    world.relocate("ann", "hut")

    sip = option(world, "sip")
    names, factors = zip(*sip.parts, strict=True)
    assert names == ("base", "trait.calm", "thrifty", "travel", "did it last")
    assert factors == pytest.approx((0.300023, 0.625, 0.88, 2 / 3, 0.75), abs=1e-6)
    assert sip.weight == pytest.approx(0.082506, abs=1e-6)


@pytest.mark.parametrize(
    ("level", "rank"), [(0.80, 0), (0.82, 1.5), (0.83, 1.5), (0.96, 2.7), (1, 2.8)]
)
def test_the_level_on_arrival_lifts_an_option(village, level, rank):
    assert option(thirsty(village(), level), "sip").rank == rank


@pytest.mark.parametrize(
    ("need", "relief", "rank"),
    [
        pytest.param({}, 0.23, 0, id="too little relief"),
        pytest.param({}, 0.24, 2.7, id="just enough, with quality"),
        pytest.param({"urgent": 1.01}, 0.4, 0, id="never urgent"),
        pytest.param({"urgent": 0.995}, 0.4, 0, id="desperate only once urgent"),
    ],
)
def test_what_a_desperate_need_lifts(village, need, relief, rank):
    world = thirsty(village(), 0.96, need=need, relieves={"thirst": relief})
    assert option(world, "sip").rank == rank


def test_the_highest_lift_wins_and_needs_add_up(bare):
    world = bare()
    world.need("hunger", rise=0, start=0.98, curve="linear")
    world.need("thirst", rise=0, start=0.9, curve="linear")
    world.action("soup", minutes=10, relieves={"hunger": 0.5, "thirst": (0.2, 0.4)})
    world.person("ann")

    assert option(world, "soup").rank == 2.6
    assert option(world, "soup").weight == pytest.approx(0.98 * 0.5 + 0.9 * 0.3)


def test_a_lift_never_lowers_an_actions_own_rank(village):
    assert option(thirsty(village(), 0.9, rank=2.2), "sip").rank == 2.2


@pytest.mark.parametrize(("level", "counted"), [(0.9, 0.4), (0.2, 0.2), (0.01, 0.05)])
def test_relief_counts_only_as_far_as_the_need_goes_or_the_floor(bare, level, counted):
    world = bare()
    world.need("thirst", rise=0, start=level, curve="linear")
    world.action("sip", minutes=10, relieves={"thirst": 0.4})
    world.person("ann")

    assert option(world, "sip").weight == pytest.approx(level * counted)


def test_the_level_on_arrival_is_projected_at_the_plain_rise(village):
    world = thirsty(village(needs=3), 0.6)
    assert option(world, "sip").parts[0] == ("base", pytest.approx(0.63**1.5 * 0.5))


@pytest.mark.parametrize(("base", "weight"), [(0.5, 1.5), (0, 1), (-3, 1)])
def test_a_required_option_gains_one(bare, base, weight):
    world = bare()
    world.action("pray", minutes=10, base=base)
    world.person("ann", routine=[(0, None, "pray")])

    assert option(world, "pray").weight == weight


@pytest.mark.parametrize(
    ("curve", "value"),
    [
        ("linear", 0.6),
        ("inverse", 0.4),
        ("quadratic", 0.36),
        ("cubic", 0.216),
        ("sqrt", math.sqrt(0.6)),
        ("pow1.5", 0.6**1.5),
        ("smooth", 0.648),
        ("logistic", 1 / (1 + math.exp(-1.2))),
        ("step", 1),
        ([(0.8, 0.2), (0, 0), (0.4, 1)], 0.6),
        ([(0.7, 0.3), (1, 1)], 0.3),
        ([(0, 1), (0.5, 0.3)], 0.3),
        (lambda x: x / 2, 0.3),
        (lambda x: x * 5, 1),
    ],
)
def test_curves(bare, curve, value):
    consideration = {"input": "trait.wit", "curve": curve}
    assert factor_of(bare(), consideration, traits={"wit": 0.6}) == pytest.approx(value)


@pytest.mark.parametrize(
    ("consideration", "value"),
    [
        ({"input": "var.x", "range": (10, 50)}, 0.25),
        ({"input": "var.x", "range": (50, 10)}, 0.75),
        ({"input": "var.x", "range": (0, 10)}, 1),
        ({"input": "var.x", "range": (20, 20), "out": (0.1, 3)}, 3),
        ({"input": "var.x", "range": (21, 21), "out": (0.1, 3)}, 0.1),
        ({"input": "var.x", "range": (0, 40), "out": (2, 1)}, 1.5),
        ({"input": "var.missing", "out": (0.3, 1)}, 0.3),
        ({"input": "is:tall", "out": (0.3, 2)}, 2),
        ({"input": "trait.x", "curve": "step", "out": (0.1, 1)}, 1),
        ({"input": lambda ctx: ctx.person.vars["x"] / 50}, 0.4),
        (tyrell.Consideration("hour", range=(0, 24)), 0.25),
    ],
)
def test_a_consideration_scales_its_input_into_its_output(bare, consideration, value):
    weight = factor_of(bare(start=6 * HOUR), consideration, vars={"x": 20}, tags=["tall"])
    assert weight == pytest.approx(value)


def test_a_consideration_can_read_the_walk(village):
    world = thirsty(village(), 0.6, considerations={"input": "travel", "range": (0, 60)})
    assert option(world, "sip").parts[1] == ("travel", 0.25)


@pytest.mark.parametrize(("compensate", "weight"), [(True, (2 / 3) ** 2 * 2), (False, 0.5)])
def test_compensation_raises_only_factors_below_one(bare, compensate, weight):
    half, double = {"input": "trait.x"}, {"input": "trait.x", "out": (2, 2)}
    assert factor_of(bare(compensate=compensate), half, half, double) == pytest.approx(weight)


def test_one_consideration_at_zero_vetoes_even_a_requirement(bare):
    world = bare()
    veto = {"input": "trait.x", "out": (0, 0)}
    assert factor_of(world, veto, routine=[(0, None, "*")]) == 0
    world.direct("ann", "muse")

    assert {(c.layer, c.blocked) for c in options(world)} == {
        ("story", "weighed_nothing"),
        ("need", "weighed_nothing"),
    }


def test_travel_scale_is_the_walk_that_halves_a_weight(village):
    world = thirsty(village(travel_scale=15), 0.6)
    assert dict(option(world, "sip").parts)["travel"] == 0.5


@pytest.mark.parametrize(
    ("fields", "routine", "factor"),
    [
        pytest.param({}, None, 0.75, id="just done"),
        pytest.param({"cooldown": 80}, None, 0.75, id="80 minutes ago"),
        pytest.param({"cooldown": 90}, None, None, id="90 minutes ago"),
        pytest.param({"tags": ["sleep"]}, None, None, id="sleep"),
        pytest.param({"fill": False}, [(0, None, "hum")], None, id="required"),
    ],
)
def test_doing_the_last_thing_again_appeals_less(bare, fields, routine, factor):
    world = bare(idle=10)
    world.action("hum", minutes=10, base=1, **fields)
    world.person("ann", routine=routine)

    world.advance(10 + fields.get("cooldown", 0))

    assert len(starts(world)) == 2
    assert dict(option(world, "hum").parts).get("did it last") == factor


def test_carrying_on_favours_the_current_action_at_the_current_place(village):
    world = village(top=1)
    world.action("hum", minutes=100, base=1, at=["hut", "well"])
    world.person("ann", home="hut", routine=[(1, None, "*")])

    world.advance(HOUR)

    assert [(c.place, dict(c.parts).get("carrying on")) for c in options(world)] == [
        ("hut", 1.15),
        ("well", None),
    ]


def first_picks(world, weights, people):
    for name, weight in weights.items():
        world.action(name, minutes=10, base=weight)
    for number in range(people):
        world.person(f"p{number}")
    world.advance(MOMENT)
    return {name: count / people for name, count in world.stats().starts.items()}


def test_the_best_three_are_drawn_by_their_squared_weights(bare):
    world = bare(repeat=1, habits=0, log_size=0)
    first_picks(world, {"a": 0.8, "b": 0.4, "c": 0.3, "d": 0.25, "e": 0.1}, 4)

    world.advance(15_000 - 10)

    chances = {name: count / 6000 for name, count in world.stats().starts.items()}
    assert chances == pytest.approx({"a": 0.719101, "b": 0.179775, "c": 0.101124}, abs=0.015)


def test_options_under_a_quarter_of_the_best_are_cut(bare):
    assert first_picks(bare(power=0), {"a": 0.8, "b": 0.2, "c": 0.199}, 40).keys() == {"a", "b"}


def test_power_sharpens_or_flattens_the_draw(bare):
    assert first_picks(bare(power=60), {"a": 1, "b": 0.8}, 40) == {"a": 1}
    assert first_picks(bare(power=0), {"a": 1, "b": 0.3}, 100)["b"] == pytest.approx(0.5, abs=0.12)


def test_equal_weights_go_by_id_then_place_then_target(bare):
    world = bare(top=1)
    world.place("inn")
    for room in ("taproom", "cellar"):
        world.place(room, inside="inn")
    for name in ("wave", "greet"):
        world.action(name, minutes=10, base=1, at=["taproom", "cellar"], target="person")
    for name in ("ann", "cy", "bob"):
        world.person(name, home="inn")

    listed = [(c.id, c.place, c.target) for c in options(world)]

    assert listed == sorted(listed)
    assert len(listed) == 8
    assert world.why("ann").picked == options(world)[0]


def test_a_higher_rank_beats_any_weight(bare):
    world = bare()
    world.action("feast", minutes=10, base=1000)
    world.action("chore", minutes=10, base=0.001, rank=0.1)

    assert first_picks(world, {}, 10) == {"chore": 1}


def test_with_no_option_someone_waits_and_thinks_again(bare):
    world = bare()
    world.person("ann")

    world.advance(50)

    waiting = world.get("ann").doing
    assert (waiting.kind, waiting.start, waiting.end) == ("wait", 40, 60)
    assert (waiting.layer, waiting.rank) == ("idle", -1)
    assert world.why("ann").picked is None


def test_only_actions_with_something_to_offer_are_free_choices(bare):
    world = bare()
    world.need("fun", rise=0)
    world.action("blank", minutes=10)
    world.action("ordered", minutes=10, base=1, rank=-1)
    world.action("forge", minutes=10, base=1, job="smith")
    world.action("tinker", minutes=10, base=1, job="smith", rank=0)
    world.action("play", minutes=10, relieves={"fun": 0.1})
    world.person("ann")
    world.person("smith", job={"id": "smith"})

    assert {c.id for c in options(world, "ann")} == {"play"}
    assert {c.id for c in options(world, "smith")} == {"play", "tinker"}


def test_only_the_nearest_four_places_are_weighed(bare):
    world = bare()
    world.place("hut")
    for name, minutes in {"f": 1, "e": 2, "d": 3, "c": 4, "b": 4, "a": 9}.items():
        world.place(name, tags=["bar"])
        world.link("hut", name, minutes)
    world.action("drink", minutes=10, base=1, at="tag:bar")
    world.person("ann", home="hut")

    assert [c.place for c in options(world)] == ["f", "e", "d", "b"]

    world.tune("core", {"places_per_action": 5})
    world.relocate("ann", "hut")
    assert [c.place for c in options(world)] == ["f", "e", "d", "b", "c"]


@pytest.mark.parametrize(("level", "layers"), [(0.5, ["routine"]), (0.9, ["need", "routine"])])
def test_a_free_twin_of_a_requirement_stays_only_if_lifted_above_it(village, level, layers):
    world = thirsty(village(), level)
    world.redefine("ann", routine=[(0, "well", "sip")])

    assert [c.layer for c in options(world)] == layers


def test_an_aimed_action_gives_an_option_for_each_fitting_person_in_the_building(village):
    world = village()
    world.place("loft", inside="hut")
    world.action("tease", minutes=5, base=1, target="person", target_if="target.is:young")
    world.person("ann", home="hut", tags=["young"])
    world.person("bob", home="loft", tags=["young"])
    world.person("cy", home="hut")
    world.person("dot", home="well", tags=["young"])

    assert [c.target for c in options(world)] == ["bob"]
    assert world.get("ann").doing.target == "bob"


def test_in_a_crowd_six_targets_are_sampled_afresh_each_time(village):
    world = village()
    world.action("tease", minutes=5, base=1, target="person", who="person:ann")
    for name in ["ann", *(f"p{number}" for number in range(10))]:
        world.person(name, home="hut")

    seen = Counter()
    for _ in range(10):
        world.advance(5)
        targets = [c.target for c in options(world)]
        assert targets == sorted(set(targets))
        assert len(targets) == 6
        seen.update(targets)

    assert seen.keys() == {f"p{number}" for number in range(10)}


def test_a_chance_met_while_weighing_is_not_rolled_again_on_arrival(village):
    world = village()
    world.action("fetch", minutes=100, base=1, at="well", when="chance:0.5")
    for number in range(40):
        world.person(f"p{number}", home="hut")

    world.advance(MOMENT)
    walkers = {p.id for p in world.people() if p.doing.kind == "walk"}
    world.advance(15)

    assert 10 < len(walkers) < 30
    assert {p.id for p in world.people() if doing(world, p.id)[0] == "action"} == walkers
