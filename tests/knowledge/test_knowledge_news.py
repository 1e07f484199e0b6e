"""How news gets about."""

from knowledge_scenes import GOSSIPS, only, shores, subjects
from society_scenes import busy_village, hashes_every_way, heard, together

from tyrell_actors import DAY, HOUR

EVERYONE_HEARS = {"overhear": 1}


def test_news_moves_only_when_someone_carries_it(create):
    world = shores(create, GOSSIPS, people=("ann",), strict=True)
    world.person("cal", home="inn")
    learnt = heard(world, "learnt")
    world.action("sit", minutes=HOUR)
    world.knowledge.learn("ann", "raid", "wolves")
    world.advance(DAY)
    assert subjects(world, "cal") == []

    world.direct("cal", "sit")
    world.direct("ann", "sit", at="inn")
    world.advance(HOUR)
    last = learnt[-1]
    assert (last.id, last.teller, last.source, last.time) == ("cal", "ann", "told", DAY + 10)
    assert only(world, "cal").time == 0


def test_the_most_interesting_item_is_told_first_and_private_ones_never(create):
    world = shores(create, GOSSIPS)
    world.knowledge.kind("diary", importance=1, spreads=False)
    for kind in ("raid", "diary", "weather"):
        world.knowledge.learn("ann", kind, kind)
    told = []
    for _ in range(3):
        together(world, "ann", "bob", 30)
        told.append(subjects(world, "bob"))
    assert told == [["raid"], ["raid", "weather"], ["raid", "weather"]]


def test_nobody_wastes_breath_on_a_price_that_the_listener_has_newer_word_of(create):
    world = shores(create, GOSSIPS, start=100)
    said = heard(world, "said")
    world.knowledge.learn("ann", "price", "salt", data=4, time=10)
    world.knowledge.learn("bob", "price", "salt", data=9, time=20)
    together(world, "bob", "ann", 30)
    assert [event.teller for event in said] == ["bob"]
    assert only(world, "ann").data == 9


def test_a_listener_with_no_trust_learns_nothing(create):
    world = shores(create, GOSSIPS, wormtongue={"trust_alone": 0})
    said = heard(world, "said")
    world.knowledge.learn("ann", "raid")
    together(world, "ann", "bob", 30)
    assert (len(said), subjects(world, "bob")) == (1, [])


def test_the_room_and_the_far_end_of_a_shaft_overhear_but_not_a_sleeper_or_a_closed_room(create):
    world = shores(create, people=("ann", "bob", "near", "asleep"), knowledge=EVERYONE_HEARS)
    for room in ("loft", "cellar", "pantry"):
        world.place(room, inside="mill")
        world.person(f"in {room}", home=room)
    world.knowledge.opening("mill", "loft")
    world.knowledge.opening("cellar", "mill", one_way=True)
    world.action("sleep", minutes=HOUR, tags="sleep")
    world.direct("asleep", "sleep")
    world.advance(1)
    item = world.knowledge.learn("ann", "raid")
    learnt, said = heard(world, "learnt"), heard(world, "said")

    world.knowledge.tell("ann", "bob", item)
    world.advance(1)
    sources = {event.id: event.source for event in learnt}
    assert sources == {"bob": "told", "near": "overheard", "in loft": "overheard"}
    assert said[0].heard_in == ["mill", "loft"]


def test_a_scream_fills_a_building_and_crosses_a_border_through_an_opening(create):
    world = shores(create, people=[f"p{n}" for n in range(20)], strict=True)
    world.place("loft", inside="mill")
    world.person("above", home="loft")
    for number in range(40):
        world.person(f"far{number}", home="inn")
    world.knowledge.opening("mill", "inn", clarity=0.5)
    item = world.knowledge.announce("mill", "raid")
    world.advance(HOUR)
    beyond = sum(bool(world.knowledge.held(f"far{number}")) for number in range(40))
    assert 10 < beyond < 30
    assert world.knowledge.holders(item) == 21 + beyond


def test_one_hash_on_workers_across_a_save_and_after_a_rewind(create):
    modules = ["reverie", "fellowship", "wormtongue", "knowledge"]

    def build(workers=0):
        tuning = {"capacity": 12, "short_minutes": 100, "mull_minutes": 200}
        world = busy_village(create, modules, workers=workers, knowledge=tuning)
        world.knowledge.kind("bread", joy=0.7, supersedes=True)
        world.knowledge.kind("brawl", anger=0.6, fear=0.3)
        world.knowledge.opening("mill", "inn", clarity=0.3)
        world.action("eat", at="mill", minutes=70, relieves={"hunger": 0.6}, then="discover:bread")
        world.action("drink", at="inn", minutes=80, relieves={"thirst": 0.6}, then="discover:brawl")
        return world

    def play(world):
        world.knowledge.announce("inn", "brawl", "p1", {"teeth": 2.0})

    world, hashes = hashes_every_way(build, play, 16 * HOUR)
    assert len(set(hashes)) == 1
    assert world.knowledge.outlook("p0").long_term == 6
    assert world.knowledge._problems() == []


def test_a_save_made_while_someone_is_between_regions_keeps_what_they_know(create):
    world = shores(create)
    world.action("sit", minutes=HOUR)
    world.knowledge.learn("ann", "raid", "wolves")
    world.direct("ann", "sit", at="inn")
    for _ in range(12):
        world.advance(1)
        world.load(world.save())
        assert subjects(world, "ann") == ["wolves"]
    assert (world.get("ann").place, world.knowledge.stored()) == ("inn", 1)
