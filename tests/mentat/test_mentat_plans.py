import json

import pytest
from mentat_scenes import DAY, done, endings, order, starts, village

import tyrell_actors as tyrell
from tyrell_actors import DefinitionError
from tyrell_actors.core.options import Option
from tyrell_actors.module import Module
from tyrell_actors.modules.mentat.plans import begin
from tyrell_actors.modules.mentat.state import DO, Step


def test_a_plan_runs_each_kind_of_step_in_order(create):
    world = village(create)
    world.task("chores", [["sweep", "wash"]])
    quick = {"action": "knit", "at": "mill", "minutes": 3}
    heard = order(world, [["chores", "go:tag:shop", "wait:5", quick]])
    world.advance(21)
    assert world.body("ana").next == "@go:near"
    assert (world.get("ana").doing.layer, world.get("ana").doing.rank) == ("plan", 3)
    assert world.lang.test(["planning==errand", "planning:errand", "!planning:chores"], "ana")
    assert "plan: errand (go:tag:shop, then wait:5, then knit)" in world.describe("ana")
    world.advance(60)
    assert starts(world) == [(0, "sweep"), (10, "wash"), (61, "knit")]
    assert heard == [(64, "errand", True, None)]
    assert (world.get("ana").directive, world.lang.value("planning", "ana")) == (None, None)
    assert "mentat" not in world.s["regions"]["fell"]["people"]["ana"]["modules"]


def test_the_first_method_whose_conditions_hold_is_used(create):
    world = village(create)
    order(world, [(["sweep"], "var.dusty"), {"do": ["wash"], "name": "wet"}, ["knit"]])
    world.advance(30)
    assert done(world) == ["wash"]
    assert world.westmarch.find("plan-started")[0].data["method"] == "wet"


def test_a_free_task_is_weighed_by_its_promise_and_relieves_only_by_its_steps(create):
    world = village(create)
    world.need("hunger", rise=0, start=0.8)
    world.action("eat", minutes=10, relieves={"hunger": 0.1}, rank=-1)
    world.task("supper", [["wash", "eat"]], relieves={"hunger": 0.9}, cooldown=60)
    world.person("ana", home="hut")
    world.advance(1)
    assert (world.why("ana").picked.id, world.why("ana").picked.kind) == ("supper", "task")
    world.advance(80)
    assert starts(world) == [(0, "wash"), (10, "eat"), (80, "wash")]
    assert world.need_of("ana", "hunger") == pytest.approx(0.7)


def test_with_no_method_a_free_task_is_ruled_out_and_a_required_one_backs_off(create):
    world = village(create, config={"idle": 15})
    world.task("dream", [(["knit"], "var.never")], base=1)
    world.person("ana", home="hut")
    world.advance(1)
    assert world.why("ana").candidates[0].blocked == "no method fits"
    world.direct("ana", do="dream")
    world.advance(20)
    assert [entry.time for entry in world.westmarch.find("no-plan")] == [1, 16]


def test_a_failed_step_tries_the_innermost_tasks_next_method_then_moves_outward(create):
    world = village(create)
    world.action("fly", at="tag:sky", minutes=1)
    world.task("inner", [["sweep", "fly"], ["fly"]])
    heard = order(world, [["inner"], ["wash"]])
    world.advance(30)
    assert done(world) == ["sweep", "wash"]
    assert [e.data["method"] for e in world.westmarch.find("replanned")] == ["way 2", "way 2"]
    assert heard == [(20, "errand", True, None)]


@pytest.mark.parametrize(("persistence", "ok"), [(1, False), (1.5, True)])
def test_people_give_up_after_too_many_tries(create, persistence, ok):
    world = village(create, modules=["reverie", "mentat"])
    world.action("fly", minutes=1, when="var.wings")
    heard = order(world, [["fly"]] * 4 + [["wash"]], tune={"mentat": {"persistence": persistence}})
    world.advance(125)
    if ok:
        assert heard == [(10, "errand", True, None)]
    else:
        assert heard == [(0, "errand", False, "condition"), (120, "errand", False, "condition")]
        assert [feeling.id for feeling in world.reverie.feelings("ana")] == ["frustrated"] * 2


def test_a_body_that_gets_stuck_makes_the_plan_find_another_way(create):
    world = village(create)
    order(world, [["go:far", "sweep"], ["wash"]])
    world.advance(2)
    world.report("ana", "failed", "door")
    assert starts(world) == [(2, "wash")]
    assert world.westmarch.find("replanned")[0].data["why"] == "door"


def test_a_step_skips_a_place_that_is_ruled_out(create):
    world = village(create)
    world.action("browse", at="tag:shop", minutes=5)
    world.fact("closed:near", True)
    order(world, [["browse"]])
    world.advance(13)
    assert world.get("ana").place == "far"


@pytest.mark.parametrize(
    "methods", [[["errand"]], [["errand", "errand"]] * 9, [["sweep", "errand"]]]
)
def test_a_task_that_refers_to_itself_for_ever_fails_in_bounded_time(create, methods):
    world = village(create, module_config={"mentat": {"persistence": 1e6, "give_up": DAY}})
    heard = order(world, methods)
    world.advance(300)
    assert [ending[2:] for ending in heard] == [(False, "too_deep")]
    assert len(done(world)) <= 16


def test_endless_expansion_with_nothing_to_do_fails(create):
    world = village(create)
    world.task("t0", [[]])
    for level in range(1, 10):
        world.task(f"t{level}", [[f"t{level - 1}"] * 10])
    heard = order(world, [["t9"]])
    world.advance(1)
    assert heard == [(0, "errand", False, "too_deep")]


def test_a_repeated_task_that_takes_no_time_does_not_stop_the_clock(create):
    world = village(create, config={"backoff": 0})
    world.task("stay", [["go:home"]])
    world.person("ana", home="hut", routine=[(0, None, "stay")])
    heard = endings(world)
    world.advance(50)
    assert [ending[0] for ending in heard] == [0, 20, 40]


def hobby(world, id="hobby", **fields):
    world.task(id, [["sweep", "wash", "knit"]], **{"base": 1, "cooldown": DAY, **fields})
    world.action("answer", minutes=5)
    world.person("ana", home="hut")
    world.advance(15)


def test_an_outranked_plan_waits_and_redoes_the_broken_step(create):
    world = village(create)
    hobby(world, when="hour<0.1")
    world.direct("ana", do="answer")
    assert [(p.task, p.step, p.set_aside) for p in world.mentat.plans("ana")] == [
        ("hobby", "wash", True)
    ]
    world.advance(60)
    assert starts(world)[1:] == [(10, "wash"), (15, "answer"), (20, "wash"), (30, "knit")]
    assert [e.kind for e in world.westmarch.find(["set-aside", "resumed"])] == [
        "set-aside",
        "resumed",
    ]


@pytest.mark.parametrize(("resumes", "step"), [(False, "sweep"), (True, "wash")])
def test_picking_the_same_task_again_starts_afresh_unless_it_resumes(create, resumes, step):
    world = village(create)
    hobby(world, resumes=resumes)
    world.direct("ana", do="answer")
    world.advance(6)
    assert starts(world)[-1] == (20, step)
    assert len(world.mentat.plans("ana")) == 1


def test_the_same_task_at_a_higher_rank_carries_on(create):
    world = village(create)
    hobby(world)
    world.direct("ana", do="hobby")
    world.advance(30)
    assert done(world) == ["sweep", "wash", "wash", "knit"]
    assert world.get("ana").directive is None


def test_a_plan_set_aside_for_too_long_is_dropped(create):
    world = village(create, module_config={"mentat": {"stale": 18}})
    hobby(world, when="hour<0.1")
    world.direct("ana", do="answer")
    world.advance(60)
    assert done(world) == ["sweep", "wash", "answer"]
    assert world.mentat.plans("ana") == []


def test_only_the_newest_plans_set_aside_are_kept(create):
    world = village(create)
    for rank in range(4):
        world.task(f"t{rank}", [["sweep"]], base=1, rank=rank, when=f"fact:turn=={rank}")
    world.person("ana", home="hut")
    for rank in range(4):
        world.fact("turn", rank)
        world.interrupt("ana")
        world.advance(1)
    assert [plan.task for plan in world.mentat.plans("ana")] == ["t3", "t2", "t1"]


def test_a_shift_that_begins_exactly_between_two_steps_is_not_missed(create):
    world = village(create, start=40)
    world.action("toil", minutes=5)
    world.task("hobby", [["sweep", "wash", "knit"]], base=1, when="hour<0.9")
    world.person("ana", home="hut", job={"id": "j", "action": "toil", "shifts": [(1, 2)]})
    world.advance(120)
    assert starts(world) == [(40, "sweep"), (50, "wash"), (60, "toil"), (120, "knit")]


def test_a_plan_ends_with_the_order_behind_it(create):
    world = village(create)
    world.task("patrol", [["sweep", "wash", "knit"]])
    for id in ("ana", "bo", "cy"):
        world.person(id, home="hut")
        world.direct(id, do="patrol", until=15 if id == "ana" else None)
    world.advance(12)
    world.direct("bo", None)
    world.away("cy", 500)
    world.advance(60)
    dropped = [(e.time, e.who, e.data["why"]) for e in world.westmarch.find("dropped-plan")]
    assert dropped == [(12, "bo", "called_off"), (12, "cy", "away"), (15, "ana", "expired")]
    assert done(world) == done(world, "bo") == ["sweep", "wash"]


def test_a_jobs_steps_enter_the_closed_workplace_and_earn_its_wage(create):
    world = village(create, modules=["ceres", "mentat"])
    world.fact("closed:near", True)
    world.task("open_up", [[{"action": "sweep", "at": "work"}, "wash"]])
    job = {"id": "clerk", "place": "near", "action": "open_up", "shifts": [(0, 0.5)], "wage": 6}
    world.person("ana", job=job)
    world.advance(60)
    assert done(world) == ["sweep", "wash", "sweep"]
    assert world.ceres.money("ana") == 3


def test_a_break_can_be_a_task_and_brings_catharsis(create):
    world = village(
        create, modules=["reverie", "mentat"], module_config={"reverie": {"breaks": 1e9}}
    )
    world.task("rampage", [["sweep", "wash"]])
    world.reverie.feeling("gloom", weight=-0.4, minutes=30)
    world.reverie.breakdown("rage", level="minor", do="rampage")
    world.person("ana", home="hut")
    world.reverie.feel("ana", "gloom")
    world.advance(45)
    assert starts(world) == [(20, "sweep"), (30, "wash")]
    assert [feeling.id for feeling in world.reverie.feelings("ana")] == ["catharsis"]


def shopper(create):
    world = village(
        create, modules=["reverie", "mentat"], module_config={"mentat": {"recheck": 100}}
    )
    world.action("browse", at="near", minutes=5)
    world.fact("closed:near", True)
    order(world, [(["browse"], "thinks:open:near"), ["knit"]])
    world.reverie.believe("ana", "open:near", True, "told")
    return world


def test_someone_goes_to_a_shop_they_believe_open_learns_better_and_later_forgets(create):
    world = shopper(create)
    world.advance(9)
    belief = world.reverie.belief_record("ana", "open:near")
    assert (belief.value, belief.source, belief.strength) == (False, "saw", 1)
    assert world.westmarch.find("replanned")[0].data["place"] == "near"
    world.advance_to(107)
    assert world.reverie.belief("ana", "open:near") is False
    world.advance_to(108)
    assert world.reverie.belief("ana", "open:near") is None


def test_finding_a_place_open_corrects_a_false_belief(create):
    world = village(create, modules=["reverie", "mentat"])
    order(world, [["go:near"]])
    world.reverie.believe("ana", "open:near", False, "told")
    world.advance(8)
    assert world.reverie.belief("ana", "open:near") is True


@pytest.mark.parametrize(("home", "expected"), [("far", "greet"), ("mill", "knit")])
def test_a_step_reaches_its_target_only_within_the_region(create, home, expected):
    world = village(create)
    world.action("greet", minutes=1, target="person")
    world.task("visit", [["go:target", "greet"], ["knit"]])
    world.person("ana", home="hut")
    world.person("bo", home=home)
    world.direct("ana", do="visit", target="bo")
    world.advance(30)
    assert done(world) == [expected]


def test_a_task_aimed_at_someone_passes_them_to_its_aimed_steps(create):
    world = village(create)
    world.action("greet", minutes=1, target="person")
    world.task("host", [["sweep", "greet"]], base=1, target="person", target_if="target.is:guest")
    for id, tags in (("ana", []), ("bo", []), ("cy", ["guest"])):
        world.person(id, home="hut", tags=tags)
    world.advance(10)
    assert (world.get("ana").doing.action, world.get("ana").doing.target) == ("greet", "cy")


def test_another_module_can_begin_a_plan_with_its_own_steps_and_hear_it_end(create):
    class Loom(Module):
        name = "loom"

        def next_step(self, person):
            if not person.vars:
                person.vars["loom"] = "busy"
                option = Option(person.world.rules.action("weave"), person.at, 1, "object")
                option.data = "loom 7"
                return begin(person, option, [Step(DO, "knit", ("far",)), Step(DO, "wash")])
            return None

        def plan_ended(self, person, plan, why):
            person.vars["loom"] = [plan.data, why]

    world = village(create, extra=[Loom()])
    world.task("weave", [["sweep"]])
    world.person("ana", home="hut")
    world.advance(40)
    assert starts(world) == [(12, "knit"), (22, "wash")]
    assert world.get("ana").vars == {"loom": ["loom 7", None]}


@pytest.mark.parametrize(
    ("methods", "fields", "message"),
    [
        ([["swep"]], {}, "task 'odd'.*Did you mean 'sweep'"),
        ([["go:nowhere"]], {}, "unknown place"),
        ([["wait:soon"]], {}, r"methods\[0\].do\[0\] must be wait:<minutes>"),
        ([["wait:-1"]], {}, "at least 0"),
        ([["get:"]], {}, "must not be empty"),
        ([[7]], {}, "a step"),
        ([], {}, "at least one method"),
        ([["sweep"]], {"minutes": 5}, "has no field 'minutes'"),
        ([["sweep"]], {"price": 5}, "Put it on one of its actions"),
    ],
)
def test_a_bad_task_says_what_is_wrong(create, methods, fields, message):
    world = village(create, modules=["ceres", "mentat"])
    world.advance(1)
    with pytest.raises(DefinitionError, match=message):
        world.task("odd", methods, **fields)
    assert "odd" not in world.definitions("action")


def test_an_unknown_step_declared_in_set_up_is_an_error_when_the_world_starts(create):
    world = village(create)
    world.task("odd", [["later"]])
    with pytest.raises(DefinitionError, match="'later'"):
        world.advance(1)


def test_with_mentat_off_a_task_is_ruled_out(create):
    world = village(create, modules=[])
    world.task("errand", [["sweep"]], base=1)
    world.person("ana", home="hut", routine=[(0, None, "errand")])
    world.advance(30)
    assert done(world) == []
    assert world.why("ana").candidates[0].blocked == "undeclared"


@pytest.mark.parametrize("kept", [(), ("errand",)])
def test_a_save_in_mid_plan_loads_into_a_game_without_its_content(create, kept):
    world = village(create)
    world.action("bathe", minutes=10)
    order(world, [["sweep", "bathe"], ["knit"]])
    world.advance(5)
    smaller = village(create)
    for task in kept:
        smaller.task(task, [["sweep"], ["knit"]])
    smaller.load(world.save())
    assert "plan: errand" in smaller.describe("ana")
    smaller.advance(60)
    assert done(smaller) == ["sweep"] + ["knit"] * len(kept)
    assert smaller.mentat.plans("ana") == []


@pytest.mark.parametrize(("modules", "loaves"), [(["ceres", "mentat"], {"loaf": 1}), ([], {})])
def test_a_world_file_declares_goods_and_tasks(tmp_path, modules, loaves):
    content = {
        "modules": modules,
        "places": [{"id": "bakery", "stock": {"loaf": 2}}],
        "actions": [{"id": "buy", "minutes": 1, "price": 1, "buys": {"loaf": 1}}],
        "tasks": [{"id": "stock_up", "methods": [{"do": ["get:loaf"]}]}],
        "ceres": {"goods": [{"id": "loaf", "kind": "food"}]},
        "people": [
            {
                "id": "ana",
                "home": "bakery",
                "vars": {"money": 5},
                "routine": [[0, None, "stock_up"]],
            }
        ],
    }
    (tmp_path / "world.json").write_text(json.dumps(content))
    with tyrell.from_file(tmp_path / "world.json") as world:
        world.advance(60)
        assert world.get("ana").inventory == loaves
