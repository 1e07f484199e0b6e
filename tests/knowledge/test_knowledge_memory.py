"""Holding, sharing and losing items."""

import gc
import json
import tracemalloc

import pytest
from knowledge_scenes import only, shores, subjects

import tyrell_actors as tyrell
from tyrell_actors import DAY, HOUR
from tyrell_actors.modules.knowledge.items import library_of, make_item
from tyrell_actors.modules.knowledge.learning import learn
from tyrell_actors.modules.knowledge.state import Head, head_of, mark_of, pack, unpack

FOUR_MB = 4_000_000


def test_an_item_is_stored_once_and_goes_with_its_last_holder(create):
    world = shores(create)
    item = world.knowledge.learn("ann", "raid", "wolves", "inn", {"lost": 3})
    assert world.knowledge.learn("bob", "raid", "wolves", "inn", {"lost": 3}) == item
    assert (world.knowledge.stored(), world.knowledge.holders(item)) == (1, 2)

    world.knowledge.forget("ann", item)
    assert (world.knowledge.stored(), world.knowledge.holders(item)) == (1, 1)
    world.remove("bob", "left")
    assert (world.knowledge.stored(), world.knowledge.holders(item)) == (0, 0)


def test_a_traveller_takes_their_items_out_of_one_region_and_into_the_next(create):
    world = shores(create, strict=True)
    world.action("sit", minutes=DAY)
    shared = world.knowledge.learn("ann", "raid", "wolves")
    world.knowledge.learn("bob", "raid", "wolves")
    world.knowledge.learn("ann", "raid", "bears", lasting=True)

    world.direct("ann", "sit", at="inn")
    world.advance(HOUR)
    assert subjects(world, "ann") == ["bears", "wolves"]
    assert (world.knowledge.stored(), world.knowledge.holders(shared)) == (3, 2)
    world.advance(12 * HOUR)
    assert world.knowledge.outlook("ann").long_term == 2


def test_short_term_memory_keeps_what_matters_and_drops_the_rest(create):
    world = shores(create)
    world.knowledge.learn("ann", "raid", "wolves")
    world.knowledge.learn("ann", "weather", "drizzle")
    world.advance(12 * HOUR - 1)
    assert [held.until for held in world.knowledge.held("ann")] == [12 * HOUR] * 2

    world.advance(2)
    assert (only(world, "ann").subject, only(world, "ann").until) == ("wolves", None)
    assert world.knowledge.stored() == 1


def test_a_trifle_heard_often_enough_is_kept(create):
    world = shores(create)
    for _ in range(3):
        world.knowledge.learn("ann", "weather", "drizzle", time=0)
        world.advance(HOUR)
    assert only(world, "ann").until == 14 * HOUR
    world.advance(12 * HOUR)
    assert only(world, "ann").priority == pytest.approx(0.31, abs=0.01)


def test_a_full_long_term_memory_replaces_its_oldest_item(create):
    world = shores(create, people=())
    world.person("ann", home="mill", traits={"knowledge": 3 / 256})
    for name in "abcde":
        world.knowledge.learn("ann", "raid", name)
        world.advance(1)
    assert world.knowledge.outlook("ann").short_term == 5
    world.advance(13 * HOUR)
    assert subjects(world, "ann") == ["c", "d", "e"]
    assert world.knowledge.stored() == 3


def test_a_flood_of_news_pushes_the_oldest_out_of_short_term_memory(create):
    world = shores(create, knowledge={"short_cap": 2})
    for kind, name in (("weather", "a"), ("raid", "b"), ("weather", "c"), ("weather", "d")):
        world.knowledge.learn("ann", kind, name)
    assert subjects(world, "ann") == ["b", "c", "d"]
    assert only(world, "ann", subject="b").until is None


def test_newer_word_supersedes_older_and_stale_word_is_ignored(create):
    world = shores(create, start=100)
    world.knowledge.learn("ann", "price", "salt", "inn", 4, time=50)
    world.knowledge.learn("ann", "price", "salt", "inn", 9, time=80)
    world.knowledge.learn("ann", "price", "salt", "inn", 1, time=20)
    world.knowledge.learn("ann", "price", "salt", "mill", 2, time=10)
    assert only(world, "ann", place="inn").data == 9
    assert world.knowledge.stored() == 2


def test_items_are_read_as_beliefs_and_steer_choices(create):
    world = shores(create, ["reverie", "knowledge"])
    world.action("stock_up", minutes=30, base=1, when="news:price.salt<5", then="discover:weather")
    world.knowledge.learn("ann", "price", "salt", data=4)
    world.knowledge.learn("bob", "price", "salt", data=9)
    assert world.knowledge.belief("ann", "price", "salt") == 4
    assert world.knowledge.belief("ann", "raid") is None
    assert world.reverie.thinks("bob", "news:price.salt") == 9

    world.advance(31)
    assert [world.get(id).doing.action for id in ("ann", "bob")] == ["stock_up", None]
    assert only(world, "ann", kind="weather").place == "mill"


@pytest.mark.parametrize("shelves", [[], [0], [5, 0, 255], [256, 0xD800, 0xDC00, 7], [70_000, 0]])
def test_a_head_survives_packing_whatever_its_shelves(shelves):
    head = Head()
    for at, shelf in enumerate(shelves):
        head.insert(at, shelf, mark_of(255, 0xFFFF, at))
    again = unpack(json.loads(json.dumps(pack(head))))
    assert ([ord(code) for code in again.shelves], again.marks) == (shelves, head.marks)


def fill_heads(ctx, _):
    """Everyone holds a different 256 of 1,000 items. The last is learnt in the usual way."""
    world = ctx.world
    items = [make_item(world, "raid", f"band {n}", "mill", {"size": n}) for n in range(1000)]
    library = library_of(world)
    for number, person in enumerate(world.everyone()):
        own = [items[(number + 3 * n) % 1000] for n in range(256)]
        head = head_of(person)
        head.shelves = "".join([chr(library.borrow(item)) for item in own[1:]])
        head.marks = mark_of(200, number, number) * 255
        learn(person, own[0], lasting=True)


def test_1500_people_hold_256_items_each_in_4_mb(create):
    world = create(modules=["knowledge"], esper=False, config={"log_size": 0})
    world.place("mill")
    world.knowledge.kind("raid", anger=0.5)
    world.define_input("fill", fill_heads)
    for number in range(1500):
        world.person(f"p{number}", home="mill", traits={"knowledge": 1})
    world.advance(1)
    empty = len(json.dumps(world.save(), separators=(",", ":")))

    tracemalloc.start()
    try:
        world.input("fill")
        gc.collect()
        in_memory = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    in_save = len(json.dumps(world.save(), separators=(",", ":"))) - empty

    assert world.knowledge.outlook("p1499").long_term == 256
    assert (world.knowledge.stored(), world.knowledge._problems()) == (1000, [])
    assert 1500 * 256 * 5 < in_memory <= FOUR_MB
    assert 1500 * 256 * 5 < in_save <= FOUR_MB


def test_a_world_without_kinds_has_no_trace_of_knowledge(create):
    def village(modules):
        world = create(modules=modules)
        world.place("mill")
        world.action("sit", minutes=60, base=1)
        world.person("ann", home="mill")
        world.person("bob", home="mill")
        world.advance(DAY)
        return world

    world = village(["reverie", "wormtongue", "knowledge"])
    assert world.knowledge.held("ann") == []
    assert world.hash() == village(["reverie", "wormtongue"]).hash()
    assert "despair" not in world.reverie.feeling_defs


def test_a_world_file_declares_kinds_openings_and_what_is_known():
    data = {
        "places": [{"id": "hall"}, {"id": "cellar"}],
        "people": [{"id": "ann", "home": "hall"}, {"id": "bob", "home": "cellar"}],
        "knowledge": {
            "kinds": [{"id": "plot", "fear": 0.9}],
            "openings": [{"a": "hall", "b": "cellar"}],
            "known": [{"id": "ann", "kind": "plot", "subject": "cook", "lasting": True}],
        },
    }
    with tyrell.from_dict(data) as world:
        world.knowledge.announce("hall", "plot", "butler")
        assert (subjects(world, "ann"), subjects(world, "bob")) == (["butler", "cook"], ["butler"])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda k: k.learn("ann", "rade"), "'rade'.*Did you mean 'raid'"),
        (lambda k: k.learn("anne", "raid"), "'anne'.*Did you mean 'ann'"),
        (lambda k: k.learn("ann", "raid", place="mil"), "Did you mean 'mill'"),
        (lambda k: k.learn("ann", "raid", data=float("nan")), "data"),
        (lambda k: k.stir("ann", anger=2), "anger.*-1.*1"),
        (lambda k: k.tell("ann", "bob", "nothing"), "holds no item 'nothing'"),
        (lambda k: k.tell("ann", "ann", "nothing"), "is not with"),
        (lambda k: k.kind("omen", fear=-1), "'omen'.*fear"),
        (lambda k: k.kind("omen", feer=1), "Did you mean 'fear'"),
        (lambda k: k.kind("omen", emotion="hoep"), "Did you mean 'hope'"),
        (lambda k: k.opening("mill", "mill"), "two different places"),
        (lambda k: k.opening("mill", "in"), "Did you mean 'inn'"),
        (lambda k: k.opening("mill", "inn", clarity=3), "clarity"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(create, call, message):
    world = shores(create)
    world.advance(1)
    before = world.hash()
    with pytest.raises((tyrell.InputError, tyrell.DefinitionError), match=message):
        call(world.knowledge)
    assert world.hash() == before


@pytest.mark.parametrize(
    ("condition", "message"),
    [("news:rade", "Did you mean 'raid'"), ("news", "which kind"), ("stirred:rage>0", "one of")],
)
def test_a_misused_term_is_refused_before_time_moves(create, condition, message):
    world = shores(create)
    world.action("fret", minutes=5, when=condition)
    with pytest.raises(tyrell.DefinitionError, match=message):
        world.advance(1)
