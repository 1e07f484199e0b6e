"""Every hook, as a game's own module meets it."""

import pytest
from rules_scenes import DAY, HOUR, logged, option, options, starts

import tyrell_actors as tyrell
from tyrell_actors.core.options import Option, Requirement
from tyrell_actors.core.syntax import Malformed
from tyrell_regions.time import NEVER


def module(name="mine", **members):
    """A module whose hooks are these functions, each taking the module first."""
    return type(name, (tyrell.Module,), {"name": name, **members})()


def diarist(*hooks):
    """Writes each call of these hooks in the log, with people as ids and doings as kinds."""

    def hook_for(name):
        def hook(self, *args):
            plain = [getattr(arg, "id", None) or getattr(arg, "kind", arg) for arg in args]
            self.region.log("hook", None, {"call": [self.region.id, name, *plain]})

        return hook

    return module("diarist", **{name: hook_for(name) for name in hooks})


def diary(world):
    return [(entry.time, *entry.data["call"]) for entry in logged(world, "hook")]


def test_the_hooks_of_an_errand_come_in_order(farm):
    hooks = [
        "added",
        "deciding",
        "started",
        "ended",
        "arrived",
        "left",
        "entered",
        "failed",
        "removed",
    ]
    world = farm(diarist(*hooks), idle=500)
    world.direct("ann", "dig", at="moor")
    world.advance(50)
    world.direct("ann", "rest")
    world.advance(6)
    world.report("ann", "failed", "ants")
    world.remove("ann", "bored")

    assert diary(world) == [
        (0, "world", "added", "ann"),
        (0, "world", "deciding", "ann"),
        (0, "world", "started", "ann", "walk"),
        (1, "north", "entered", "ann"),  # The log merges entries of one time by region.
        (1, "world", "left", "ann"),
        (20, "north", "arrived", "ann", "moor"),
        (20, "north", "started", "ann", "action"),
        (50, "north", "ended", "ann", "action", 1, False),
        (50, "north", "deciding", "ann"),
        (50, "north", "ended", "ann", "wait", 0, True),
        (50, "north", "deciding", "ann"),
        (50, "north", "started", "ann", "action"),
        (56, "north", "ended", "ann", "action", 0.2, True),
        (56, "north", "failed", "ann", "ants"),
        (56, "north", "deciding", "ann"),
        (56, "north", "ended", "ann", "wait", 0, True),
        (56, "north", "removed", "ann", "bored"),
    ]


def test_upkeep_runs_once_in_each_region_with_the_day_before_the_hour(farm):
    world = farm(diarist("hour", "day"), start=22.5 * HOUR)

    world.advance(2 * HOUR)

    assert diary(world) == [
        (1380, "north", "hour", 1380),
        (1380, "world", "hour", 1380),
        (DAY, "north", "day", 1),
        (DAY, "north", "hour", DAY),
        (DAY, "world", "day", 1),
        (DAY, "world", "hour", DAY),
    ]


def test_a_deed_is_heard_in_the_actors_region_and_a_stimulus_in_its_places(farm):
    def sensed(self, stimulus):
        self.region.fact(
            "sensed", [self.region.id, stimulus.kind, stimulus.seen_by, stimulus.named]
        )

    def did(self, actor, verb, data):
        self.region.fact("did", [self.region.id, actor, verb, data["to"], data["what"]])

    world = farm(module(did=did, sensed=sensed))
    world.person("bob", home="moor")

    world.did("bob", "thanked", to="ann", what="soup")
    world.sense("smoke", actor="ann", place="moor")

    assert world.fact("did") == ["north", "bob", "thanked", "ann", "soup"]
    assert world.fact("sensed") == ["north", "smoke", ["bob"], False]


def test_loaded_and_tuned_are_heard_in_every_region(farm):
    world = farm(diarist("loaded", "tuned"))
    world.advance(1)
    world.load(world.save())
    world.advance(1)
    world.tune("core", {"top": 1})
    world.tune("core", {"needs": 2}, person="ann")

    assert diary(world) == [
        (1, "north", "loaded"),
        (1, "world", "loaded"),
        (2, "north", "tuned", "core", None),
        (2, "world", "tuned", "core", None),
        (2, "world", "tuned", "core", "ann"),
    ]


@pytest.mark.parametrize(("arrives", "meetings"), [(10, [20]), (27, [3]), (27.1, [])])
def test_people_meet_if_they_will_be_together_three_minutes(farm, arrives, meetings):
    world = farm(diarist("met"))
    world.person("bob", home="hut")
    world.person("idler", home="hut")
    world.person("elsewhere", home="well", routine=[(0, None, "dig")])
    world.direct("bob", "dig")
    world.advance(arrives)

    world.direct("ann", "rest")

    assert diary(world) == [(arrives, "world", "met", "ann", "bob", "hut", n) for n in meetings]


def test_in_a_crowd_someone_meets_a_fresh_sample_of_three(farm):
    world = farm(diarist("met"))
    for number in range(8):
        world.person(f"p{number}", home="hut", routine=[(0, None, "dig")])
    world.advance(1)

    world.direct("ann", "rest", repeat=True)
    world.advance(10 * 30 - 1)

    met = [(time, other) for time, _, _, who, other, *_ in diary(world) if who == "ann"]
    assert len(met) == len(set(met)) == 30
    assert len({other for _, other in met}) == 8


def test_modules_multiply_a_weight_in_order_after_the_cores_factors(farm):
    first = module("first", consider=lambda self, person, option: [("keen", 3), ("plain", 1)])
    second = module("second", consider=lambda self, person, option: [("wary", 0.5)])
    world = farm(first, second)
    world.action("dig", minutes=30, at="forge", base=2)

    assert option(world, "dig").parts == (("base", 2), ("travel", 0.75), ("keen", 3), ("wary", 0.5))
    assert option(world, "dig").weight == 2.25


def test_a_hook_runs_only_for_the_actions_that_its_module_wants(farm):
    def wants(self, hook, rules, action):
        return action is not None and "dirty" in action.tags

    world = farm(module(wants=wants, block=lambda self, person, option: "too grand"))
    world.action("dig", minutes=30, base=1, tags="dirty")
    world.action("rest", minutes=30, base=1)

    assert {c.id: c.blocked for c in options(world)} == {"rest": None, "dig": "too grand"}


def test_a_module_adds_options_and_requirements(farm):
    def candidates(self, person, out):
        rules = person.world.rules
        out.add(Option(rules.action("dig"), rules.atlas.place("well"), 4.0, "frenzy"))
        spent = Option(rules.action("dig"), person.at, 9.0, "frenzy")
        spent.weight = 0.0
        out.add(spent)
        out.require(Requirement(rules.action("rest"), None, 1.2, "custom", NEVER))

    world = farm(module(candidates=candidates))

    assert [(c.id, c.layer, c.rank, c.blocked) for c in options(world)] == [
        ("dig", "frenzy", 4, None),
        ("rest", "custom", 1.2, None),
        ("dig", "frenzy", 9, "weighed_nothing"),
    ]
    world.advance(20)
    assert starts(world) == [(15, "dig")]


def test_a_module_swaps_the_pick_and_supplies_the_next_step_without_a_decision(farm):
    def step(person, action):
        return Option(person.world.rules.action(action), person.at, 0.0, "plan")

    def chosen(self, person, option):
        person.parts["mine"] = ["rest"]
        return step(person, "dig")

    def next_step(self, person):
        return step(person, person.parts["mine"].pop()) if person.parts.get("mine") else None

    world = farm(module(chosen=chosen, next_step=next_step))

    world.advance(70)

    assert starts(world) == [(0, "dig"), (30, "rest"), (60, "dig")]
    assert world.stats().decisions == 2


def test_a_rate_hook_changes_the_rise_from_the_moment_it_is_refreshed(farm):
    def fever(ctx, args):
        ctx.person.vars["fever"] = True
        ctx.world.refresh_rates(ctx.person)

    def rate(self, person, need):
        return 4 if need == "thirst" and person.vars.get("fever") else None

    world = farm(module(rate=rate))
    world.need("thirst", rise=0.1, start=0)
    world.need("fun", rise=0.1, start=0)
    world.define_input("fever", fever)

    world.advance(HOUR)
    world.input("fever", person="ann")
    world.advance(HOUR)

    assert world.get("ann").needs == pytest.approx({"thirst": 0.5, "fun": 0.2})


def test_a_persons_timer_travels_with_them_and_dies_with_them(farm):
    def added(self, person):
        person.world.after(30, "mine", ["own", person.id], person)
        person.world.after(30, "mine", ["region's", person.id])

    def timer(self, item):
        self.region.log("hook", None, {"call": [self.region.id, *item]})

    world = farm(module(added=added, timer=timer))
    world.person("bob", home="hut")
    world.direct("ann", "dig", at="moor")
    world.remove("bob")

    world.advance(HOUR)

    assert diary(world) == [
        (30, "north", "own", "ann"),
        (30, "world", "region's", "ann"),
        (30, "world", "region's", "bob"),
    ]


def test_a_module_colours_bodies_and_descriptions(farm):
    world = farm(
        module(
            body=lambda self, person: {"emotion": "smug", "mood": 0.5},
            describe=lambda self, person: [f"{person.name} looks smug"],
        )
    )

    assert (world.body("ann").emotion, world.body("ann").mood) == ("smug", 0.5)
    assert "  ann looks smug" in world.describe("ann").splitlines()


def test_a_module_checks_the_content_before_time_moves(farm):
    def check(self, rules):
        if "thirst" not in rules.table("need"):
            raise tyrell.DefinitionError("mine: declare thirst.")

    world = farm(module(check=check))
    with pytest.raises(tyrell.DefinitionError, match="declare thirst"):
        world.advance(1)

    world.need("thirst", rise=0)
    world.advance(1)
    assert world.now == 1


def test_a_module_hears_of_going_away_and_of_the_declarations_it_watches(farm):
    watcher = diarist("went_away", "declared")
    watcher.watches = ("need",)
    world = farm(watcher)
    world.advance(1)

    world.action("hum", minutes=5)
    world.need("fun", rise=0)
    world.away("ann", None)

    assert diary(world) == [
        (1, "north", "declared", "need", "fun"),
        (1, "world", "declared", "need", "fun"),
        (1, "world", "went_away", "ann"),
    ]


def test_a_module_hears_of_a_place_that_a_save_has_lost(farm):
    def arrived(self, person, place):
        person.world.site(person.at).parts["mine"] = "footprints"

    def losing(self, place):
        self.region.fact("lost", [place.id, self.region.site(place).parts["mine"]])

    old, new = (farm(module(arrived=arrived, losing=losing)) for _ in range(2))
    old.place("shed", inside="hut")
    old.direct("ann", "dig", at="shed")
    old.advance(1)
    new.load(old.save())

    new.advance(1)

    assert new.fact("lost") == ["shed", "footprints"]


def test_a_module_refuses_a_misuse_of_its_words(farm):
    def check_phrase(self, kind, phrase):
        if kind == "effect" and phrase.term == "bless" and not phrase.operator:
            raise Malformed("say how much")

    world = farm(module(check_phrase=check_phrase))
    world.action("pray", minutes=5, then=["bless+=1", "bless"])

    with pytest.raises(tyrell.DefinitionError, match="then cannot be 'bless': say how much"):
        world.advance(1)


def test_any_object_with_a_name_is_a_module(farm):
    class Plain:
        name = "plain"

        def attach(self, world):
            world.term("answer", lambda ctx, _: 42)

        def block(self, person, option):
            return "no"

    world = farm(Plain())
    world.direct("ann", "dig")

    assert (world.lang.value("answer"), option(world, "dig").blocked) == (42, "no")
