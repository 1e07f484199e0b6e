import math

import pytest
from rules_scenes import DAY, HOUR, doing, logged, option

import tyrell_actors as tyrell


class Larder(tyrell.Module):
    name = "larder"

    def init(self):
        return {"rope": 5}

    def pantry(self, person):
        return person.world.parts["larder"]


@pytest.fixture
def inn(bare):
    """At 18:30 on day 9, Ann sits in the taproom, Bob is upstairs and Cy is on the way."""
    world = bare(
        start=9 * DAY + 18 * HOUR + 29,
        shell={"check": lambda key, ctx: {"door": "ajar", "set": 0}.get(key)},
    )
    world.need("thirst", rise=0, start=0.3)
    world.place("inn", tags=["lodging"], hours=(10, 23))
    world.place("taproom", inside="inn", slots={"stool": 4})
    world.place("st.ives", hours=(6, 9), slots={"pew": 9})
    world.place("moor", region="north")
    world.link("inn", "st.ives", 30)
    world.action("sit", minutes=60, at="taproom", slot="stool")
    world.person(
        "ann",
        home="st.ives",
        place="taproom",
        job={"id": "maid", "place": "inn"},
        traits={"wit": 0.9},
        values={"thrift": 0.7},
        tags=["tall"],
        vars={"money": 12, "mood": "sly", "zero": 0, "blank": "", "yes": True, "one": 1},
        inventory={"rope": 2},
        routine=[(0, None, "sit")],
    )
    world.person("bob", home="inn", traits={"wit": 0.2})
    world.person("cy", home="st.ives", routine=[(0, None, "sit")])
    world.person("dot", home="moor", traits={"wit": 1})
    world.reward("ann", "sit", 0.8)
    world.fact("set", 7)
    world.keep("chapter", 3)
    world.advance(1)
    return world


def test_what_each_term_reads(inn):
    terms = {
        "need.thirst": 0.3,
        "var.mood": "sly",
        "var:mood": "sly",
        "var.none": None,
        "money": 12,
        "trait.wit": 0.9,
        "trait.none": 0.5,
        "value.thrift": 0.7,
        "value.none": 0,
        "has:rope": 2,
        "has:none": 0,
        "is:tall": True,
        "is:short": False,
        "person": "ann",
        "home": "st.ives",
        "target": "bob",
        "job": "maid",
        "job:maid": True,
        "job:cook": False,
        "doing": "sit",
        "doing:sit": True,
        "place": "taproom",
        "place:inn": False,
        "topic:weather": True,
        "topic:gossip": False,
        "at:taproom": True,
        "at:inn": True,
        "at:work": True,
        "at:home": False,
        "at:tag:lodging": True,
        "at:tag:none": False,
        "in:world": True,
        "in:north": False,
        "with:bob": True,
        "with:cy": False,
        "with:dot": False,
        "habit": 1.5,
        "habit:sit": 1.5,
        "target.trait.wit": 0.2,
        "target.money": 0,
        "target.target": "ann",
        "target.target.money": 12,
        "hour": 18.5,
        "day": 9,
        "weekday": 2,
        "fact:set": 7,
        "fact:door": "ajar",
        "fact:none": None,
        "game:chapter": 3,
        "open:taproom": True,
        "open:st.ives": False,
        "free:taproom.stool": 3,
        "free:st.ives.pew": 9,
        "free:inn.floor": math.inf,
        "crowd": 0.25,
        "crowd:inn": 0,
        "chance:0": False,
        "chance:1": True,
        "set": 7,
    }
    scene = {"person": "ann", "target": "bob", "action": "sit", "topic": "weather"}

    assert {term: inn.lang.value(term, **scene) for term in terms} == terms


def test_a_walker_is_nowhere_and_doing_what_lies_ahead(inn):
    assert inn.lang.test(["doing:sit", "!at:home", "!at:inn", "!with:ann", "!in:world"], "cy")


def test_terms_about_a_person_give_none_without_one(inn):
    terms = "need.thirst var.x money trait.x value.x has:x is:x person home job doing at:inn"
    for term in [*terms.split(), "in:world", "with:ann", "habit:sit", "target", "target.money"]:
        assert inn.lang.value(term) is None, term


def test_a_target_in_another_region_is_known_only_by_their_card(inn):
    def read(term):
        return inn.lang.value(term, person="ann", target="dot")

    assert [read("target.home"), read("target.person"), read("target.trait.wit")] == [
        "moor",
        "dot",
        None,
    ]


def test_comparisons(inn):
    holds = [
        *("money", "!var.zero", "!var.blank", "not var.none", "! var.none", "var.mood", "var.yes"),
        *("money>11", "money >= 12", "money<=12", "money<1e2", "money>-.5", "!money>12"),
        *("money=12", "money==12.0000000001", "money!=12.00001", "money!='12'"),
        *("var.mood==sly", "var.mood = 'sly'", 'var.mood=="sly"', "var.mood!='a>=b'"),
        *("var.yes==true", "var.yes!=1", "var.one!=true", "var.yes>0.5", "var.yes!='true'"),
        *("var.none<1", "var.none>=0", "var.none==null", "var.none!=0", "var.none!=false"),
        *("var.zero!=null", "var.blank==''", "!var.mood>0", "!var.mood<=0", "!money>many"),
    ]
    for condition in holds:
        opposite = condition.removeprefix("not ").lstrip("! ")
        opposite = "!" + condition if opposite == condition else opposite
        assert inn.lang.test(condition, "ann"), condition
        assert not inn.lang.test(opposite, "ann"), opposite


def test_an_argument_runs_up_to_the_operator_and_negation_covers_the_comparison(bare):
    world = bare()
    assert world.lang.test("!fact:gate:north.bars>=2")

    world.fact("gate:north.bars", 2)
    assert not world.lang.test("!fact:gate:north.bars>=2")
    assert world.lang.test("gate:north.bars==2")  # An unregistered term is a fact.


def test_a_list_of_conditions_stops_at_the_first_failure(bare):
    world = bare()
    world.action("hum", minutes=5, base=1, when=["hour<5", "hour>3", lambda ctx: 1 / 0])
    world.person("ann")

    assert option(world, "hum").detail == "hour>3"


def test_a_function_sees_the_option_being_weighed(village):
    def suits(ctx):
        scene = ctx.person.id, ctx.action, ctx.place, ctx.target, ctx.world.now
        return scene == ("ann", "tease", "well", "bob", 0)

    world = village()
    world.action("tease", minutes=5, base=1, at=["well", "hut"], target="person", when=suits)
    for name, home in {"ann": "hut", "bob": "well", "cy": "hut"}.items():
        world.person(name, home=home)

    world.advance(1)

    assert [(c.target, c.detail) for c in world.why("ann").candidates] == [
        ("bob", None),
        ("cy", "suits"),
    ]


def after(world, *effects, **person):
    """Ann, once she has done something with these effects."""
    world.action("act", minutes=1, then=effects)
    world.person("ann", **person)
    world.direct("ann", "act")
    world.advance(1)
    return world.get("ann")


def test_sums_compare_equal_within_rounding(bare):
    world = bare()
    after(world, "x+=0.1", "x+=0.2")

    assert world.lang.test("var.x==0.3", "ann")
    assert not world.lang.test("var.x!=0.3", "ann")


def test_effects_run_in_order(bare):
    assert after(bare(), "money-=4", "money*=1.5", vars={"money": 10}).vars == {"money": 9}


def test_variables_take_any_literal(bare):
    ann = after(bare(), "var.a=red", "b = 'two words'", "c=false", "d", "var.e-=2", "f*=3", "g='7'")

    assert ann.vars == {
        "a": "red",
        "b": "two words",
        "c": False,
        "d": True,
        "e": -2,
        "f": 0,
        "g": "7",
    }


@pytest.mark.parametrize(
    ("effect", "level"), [("+=0.25", 0.75), ("-=2", 0), ("*=9", 1), ("=0.1", 0.1)]
)
def test_an_effect_changes_a_need_within_its_bounds(bare, effect, level):
    world = bare()
    world.need("thirst", rise=6, start=0.4)

    assert after(world, "need.thirst" + effect).needs == pytest.approx({"thirst": level})


def test_giving_and_taking_goods(bare):
    effects = "give:egg", "give:egg*2.5", "take:nail", "take:rope*9", "take:none", "give:air*0"
    ann = after(bare(), *effects, inventory={"nail": 3, "rope": 2})

    assert ann.inventory == {"egg": 3.5, "nail": 2}


def test_goods_include_the_pantry_and_are_taken_from_ones_own_first(bare):
    world = bare(extra=[Larder()])
    world.person("ann", inventory={"rope": 1})
    assert world.lang.value("has:rope", "ann") == 6

    assert after(world, "take:rope*3").inventory == {}
    assert world.lang.value("has:rope", "ann") == 3


def test_effects_write_facts_kept_values_and_the_log(bare):
    world = bare()
    world.fact("old", 1)
    after(
        world, "fact:rung", "fact:bells+=2", "fact:old=null", "game:act=two", "game:won", "log:sang"
    )

    assert [world.fact(key) for key in ("rung", "bells", "old")] == [True, 2, None]
    assert [world.kept(key) for key in ("act", "won")] == ["two", True]
    assert [(entry.time, entry.who) for entry in logged(world, "sang")] == [(1, "ann")]


def test_a_region_sees_its_own_writes_at_once_and_the_others_after_the_barrier(bare):
    def note(ctx):
        ctx.person.vars.setdefault("seen", []).append(ctx.world.fact("bells"))

    world = bare()
    world.fact("bells", 1)
    world.action("ring", minutes=0.5, then=["fact:bells+=2", note], cooldown=60)
    world.action("listen", minutes=0.75, base=1, then=note)
    for name in ("ann", "bob", "cy"):
        world.place(name, region=name)
        world.person(name, home=name)
    world.direct("ann", "ring")
    world.direct("bob", "ring")

    world.advance(1)
    assert world.fact("bells") == 5  # The game reads through every waiting write.
    world.advance(0.5)

    assert [person.vars["seen"] for person in world.people()] == [[3, 5], [3, 5], [1, 5]]


@pytest.mark.parametrize("condition", ["crowd>0.5", "!crowd<0.5", "free:well.rope==0"])
def test_a_condition_on_a_remote_place_passes_until_arrival(village, condition):
    world = village()
    world.place("well", region="moor", slots={"rope": 1})
    world.action("gawp", minutes=5, base=1, at=["well", "forge"], when=condition)
    world.person("ann", home="hut")

    world.advance(1)
    assert [(c.place, c.blocked) for c in world.why("ann").candidates] == [
        ("well", None),
        ("forge", "condition"),
    ]
    assert doing(world) == ("walk", "gawp", "well")

    world.advance(14)
    assert logged(world, "failed")[0].data["why"] == "condition"


def test_a_consideration_takes_a_remote_place_to_be_empty(village):
    world = village()
    world.place("well", region="moor", slots={"rope": 1})
    world.action("draw", minutes=100, slot="rope")
    world.action(
        "gawp", minutes=5, base=1, at="well", considerations={"input": "crowd", "out": (0.5, 1)}
    )
    world.person("bob", home="well", routine=[(0, None, "draw")])
    world.advance(1)
    world.person("ann", home="hut")

    assert dict(option(world, "gawp").parts)["crowd"] == 0.5


def test_a_chance_in_an_effect_draws_afresh_each_time(bare):
    def toss(ctx):
        ctx.person.vars["heads"] += sum(ctx.chance(0.25) for _ in range(400))

    assert 75 < after(bare(), toss, vars={"heads": 0}).vars["heads"] < 125


def test_a_game_adds_and_replaces_terms(bare):
    world = bare()
    world.action("howl", minutes=5, base=1, when="moon:phase>=4")
    world.term("moon", lambda ctx, argument: len(argument))
    world.person("ann")
    assert option(world, "howl").blocked is None
    assert world.lang.value("moon") == 0

    world.term("moon", lambda ctx, argument: None)
    world.interrupt("ann")
    assert option(world, "howl").blocked == "condition"


def test_a_game_adds_effects(bare):
    def curse(ctx, argument, operator, value):
        ctx.person.vars["calls"].append([ctx.action, argument, operator, value])

    world = bare()
    world.effect("curse", curse)

    assert after(world, "curse", "curse:luck.bad-=2.0", vars={"calls": []}).vars["calls"] == [
        ["act", "", "", None],
        ["act", "luck.bad", "-=", 2],
    ]


@pytest.mark.parametrize("name", ["open", "chance", "free", "give", "need"])
def test_a_games_effect_may_take_a_name_that_the_core_uses(bare, name):
    world = bare()
    world.effect(name, lambda ctx, argument, operator, value: ctx.world.fact(argument, value))

    after(world, f"{name}:gate*x=wide")

    assert world.fact("gate*x") == "wide"


def test_a_games_term_may_take_a_name_that_the_core_uses(bare):
    world = bare()
    world.term("open", lambda ctx, argument: argument == "gate")

    assert world.lang.test("open:gate")
