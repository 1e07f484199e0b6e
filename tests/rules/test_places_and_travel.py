import itertools
import math
import random

import pytest
from rules_scenes import DAY, HOUR, MOMENT, doing, logged, option, options, starts
from society_scenes import heard


@pytest.fixture
def coast(bare):
    def coast(**settings):
        world = bare(**settings)
        for place in ("hut", "quay", "isle"):
            world.place(place)
        world.place("mill", hours=(10, 1), tags=["workshop"])
        world.place("loft", inside="mill", hours=(19, 3))
        world.link("hut", "mill", 7)
        world.link("mill", "quay", 4)
        world.link("hut", "quay", 15)
        world.link("quay", "isle", 20, one_way=True)
        return world

    return coast


@pytest.mark.parametrize(
    ("origin", "to", "minutes"),
    [
        ("hut", "quay", 11),
        ("hut", "isle", 31),
        ("isle", "hut", math.inf),
        ("mill", "loft", 0),
        ("loft", "hut", 7),
        ("isle", "isle", 0),
    ],
)
def test_travel_is_the_shortest_path_between_outermost_places(coast, origin, to, minutes):
    assert coast().ring.travel(origin, to) == minutes


def test_a_link_to_a_room_joins_its_building_and_may_be_added_in_play(coast):
    world = coast()
    world.advance(1)
    assert world.ring.travel("isle", "hut") == math.inf

    world.link("isle", "loft", 3)

    assert world.ring.travel("isle", "hut") == 10


@pytest.mark.parametrize("seed", range(25))
def test_travel_and_the_nearest_places_match_a_brute_force_search(bare, seed):
    draw = random.Random(seed)
    world = bare(places_per_action=3)
    places = [f"p{number}" for number in range(9)]
    bars = draw.sample(places, 5)
    best = {(a, b): 0 if a == b else math.inf for a in places for b in places}
    for place in places:
        world.place(place, tags=["bar"] * (place in bars))
        world.person(place, home=place)
    for _ in range(draw.randint(6, 13)):
        (a, b), minutes, one_way = draw.sample(places, 2), draw.randint(0, 4), draw.random() < 0.3
        world.link(a, b, minutes, one_way)
        for pair in [(a, b)] if one_way else [(a, b), (b, a)]:
            best[pair] = min(best[pair], minutes)
    for via, a, b in itertools.product(places, repeat=3):
        best[a, b] = min(best[a, b], best[a, via] + best[via, b])
    world.action("drink", minutes=10, base=1, at="tag:bar")

    assert {pair: world.ring.travel(*pair) for pair in best} == best
    for place in places:
        nearest = sorted((best[place, bar], bar) for bar in bars)[:3]
        weights = [(bar, pytest.approx(30 / (30 + minutes))) for minutes, bar in nearest]
        assert [(c.place, c.weight) for c in options(world, place)] == weights


@pytest.mark.parametrize(
    ("minute", "is_open"), [(1139, False), (1140, True), (1499, True), (1500, False)]
)
def test_a_room_is_open_only_while_its_building_is_too(coast, minute, is_open):
    assert coast().ring.is_open("loft", minute) == is_open
    assert coast(start=minute).ring.is_open("loft") == is_open


@pytest.mark.parametrize("hours", [(5, 5), (0, 24), None])
def test_equal_hours_mean_always_open(bare, hours):
    world = bare()
    world.place("inn", hours=hours)

    assert all(world.ring.is_open("inn", minute) for minute in (0, 299, 300, DAY - MOMENT))


def test_a_closed_fact_shuts_a_place_and_its_rooms_but_evicts_nobody(coast):
    world = coast(start=20 * HOUR)
    world.action("nap", minutes=60, base=1, at="loft")
    world.person("ann", home="loft")
    world.advance(1)

    world.fact("closed:mill", True)
    world.advance(58)
    assert not world.ring.is_open("loft")
    assert doing(world) == ("action", "nap", "loft")

    world.fact("closed:mill", False)
    assert world.ring.is_open("loft")


def test_whoever_is_in_a_room_is_in_its_building_and_walkers_are_nowhere(coast):
    world = coast()
    world.action("fish", minutes=10, at="quay")
    for name, home in {"ann": "loft", "bob": "mill", "cy": "mill"}.items():
        world.person(name, home=home)
    world.direct("cy", "fish")

    world.advance(1)

    assert world.ring.occupants("mill") == ["ann", "bob"]
    assert world.ring.occupants("loft") == ["ann"]
    assert world.ring.occupants("quay") == []
    assert world.get("cy").place is None


def test_a_room_takes_its_buildings_region_even_if_declared_first(bare):
    world = bare()
    world.place("till", inside="shop")
    world.person("ann", home="till")
    world.place("shop", inside="market")
    world.place("market", region="docks")
    world.place("field")

    assert [world.ring.region_of(place) for place in ("till", "field")] == ["docks", "world"]
    assert world.ring.root_of("till") == "market"
    assert {region.id: region.people for region in world.regions()} == {"docks": 1, "world": 0}


def test_moving_within_a_building_is_instant(coast):
    world = coast(start=20 * HOUR)
    world.action("nap", minutes=60, base=1, at="loft")
    world.person("ann", home="mill")
    arrivals = heard(world, "arrive")

    world.advance(1)

    assert [(event.time, event.place) for event in arrivals] == [(1200, "loft")]
    assert starts(world) == [(1200, "nap")]


def test_a_room_does_not_inherit_quality(bare):
    world = bare()
    world.need("thirst", rise=0, start=0.8)
    world.place("spa", quality=2)
    world.place("tap", inside="spa")
    world.action("sip", minutes=10, relieves={"thirst": 0.2})
    world.person("ann", home="spa")
    world.person("bob", home="tap")

    world.advance(10)

    assert [person.needs["thirst"] for person in world.people()] == pytest.approx([0.4, 0.6])


@pytest.mark.parametrize(
    ("spec", "places"),
    [
        ("quay", ["quay"]),
        ("tag:workshop", ["mill"]),
        ("tag:none", []),
        ("home", ["hut"]),
        ("work", ["loft"]),
        ("here", ["quay"]),
        (None, ["quay"]),
        ("person:bob", ["isle"]),
        ("person:walker", []),
        ("person:remote", []),
        (["home", "hut", "person:bob", "tag:workshop"], ["mill", "hut", "isle"]),
    ],
)
def test_place_specs(coast, spec, places):
    world = coast(start=20 * HOUR)
    world.place("moor", region="north")
    world.action("go", minutes=10, at=spec)
    world.person("ann", home="hut", place="quay", job={"id": "hand", "place": "loft"})
    world.person("bob", home="isle")
    world.person("remote", home="moor")
    world.person("walker", home="hut", routine=[(0, "quay", "go")])
    world.advance(1)

    world.direct("ann", "go")

    assert [c.place for c in options(world)] == places


def test_a_place_that_offers_an_action_is_weighed_unless_a_requirement_names_another(coast):
    world = coast()
    world.place("hut", offers=["fish"])
    world.action("fish", minutes=10, at="quay")
    world.person("ann", home="hut", routine=[(0, None, "fish")])
    world.person("bob", home="hut", routine=[(0, "isle", "fish")])

    assert [c.place for c in options(world, "ann")] == ["hut", "quay"]
    assert [c.place for c in options(world, "bob")] == ["isle"]


def test_someone_with_no_home_begins_nowhere_and_can_start_anywhere(coast):
    world = coast()
    world.action("fish", minutes=10, base=1, at="isle")

    assert world.person("ann").place is None
    world.advance(1)
    assert doing(world) == ("action", "fish", "isle")


def hall(world, **sitters):
    world.place("hall", slots={"bench": 4, "desk": 1, "hook": 3})
    for slot, names in sitters.items():
        world.action(slot, minutes=10, slot=slot)
        for name in names:
            world.person(name, home="hall")
            world.direct(name, slot)
    world.advance(1)
    return world


def test_crowd_is_the_share_of_declared_slots_held(bare):
    world = hall(bare(), bench="cab", desk="d", floor="efg")

    assert world.ring.crowd("hall") == 0.5
    assert [world.ring.free("hall", slot) for slot in ("bench", "desk", "hook")] == [1, 0, 3]
    assert world.ring.holders("hall", "bench") == ["c", "a", "b"]


def test_an_undeclared_slot_is_unlimited_and_one_of_zero_admits_nobody(bare):
    world = hall(bare(), floor="abcdefgh")
    assert world.ring.free("hall", "floor") == math.inf
    assert len(world.ring.holders("hall", "floor")) == 8

    world.place("hall", slots={"floor": 0})
    world.interrupt("a")
    assert option(world, "floor", "a").blocked == "no_free_slot"
    assert world.ring.crowd("hall") == 0


@pytest.mark.parametrize(
    "end",
    [
        lambda world: world.advance(9),
        lambda world: world.report("a", "done"),
        lambda world: world.report("a", "failed"),
        lambda world: world.direct("a", None),
        lambda world: world.away("a", 100),
        lambda world: world.relocate("a", "yard"),
        lambda world: world.remove("a"),
    ],
)
def test_a_slot_is_released_however_the_action_ends(bare, end):
    world = bare()
    world.place("yard", region="outside")
    world.action("desk", minutes=10, slot="desk")
    hall(world, desk="a")
    world.action("desk", minutes=10, slot="desk", at="hall")
    assert world.get("a").slot == "desk"

    end(world)

    assert (world.get("a").slot, world.ring.free("hall", "desk")) == (None, 1)


@pytest.mark.parametrize("workers", [0, 2])
def test_of_two_who_reach_the_last_bed_together_one_gets_it(bare, workers):
    world = bare(workers=workers, strict=True)
    world.place("inn", region="town", slots={"bed": 1})
    world.action("sleep", minutes=400, at="inn", slot="bed", base=1)
    world.action("doze", minutes=30, base=0.01)
    for name, region in {"ann": "west", "bob": "east"}.items():
        world.place(region, region=region)
        world.link(region, "inn", 10)
        world.person(name, home=region)

    world.advance(9)
    assert world.ring.holders("inn", "bed") == []  # Nothing is claimed on the way.
    world.advance(1)

    assert world.ring.holders("inn", "bed") == ["bob"]  # "east" sorts before "west".
    assert [(e.who, e.data["why"]) for e in logged(world, "failed")] == [("ann", "no_free_slot")]
    assert option(world, "sleep").blocked == "failed_recently"
    assert doing(world) == ("action", "doze", "inn")


def test_a_full_place_in_another_region_looks_free_until_arrival(village):
    world = village()
    world.place("well", region="moor", slots={"rope": 1})
    world.action("draw", minutes=100, at="well", slot="rope")
    world.person("ann", home="hut")
    world.person("bob", home="well", routine=[(0, None, "draw")])
    world.advance(1)

    world.direct("ann", "draw")
    assert doing(world) == ("walk", "draw", "well")
    world.advance(15)
    assert logged(world, "failed")[0].data["why"] == "no_free_slot"


@pytest.mark.parametrize(("minutes", "arrives"), [(4, 604.25), (0.3, 601.25), (0, 601.25)])
def test_a_walk_to_another_region_is_handed_over_at_the_windows_end(bare, minutes, arrives):
    world = bare(start=600.25)
    world.place("hut")
    world.place("moor", region="north")
    world.link("hut", "moor", minutes)
    world.action("roam", minutes=100, at="moor", base=1)
    world.person("ann", home="hut")

    world.advance_to(601)
    assert [region.people for region in world.regions()] == [0, 1]
    world.advance(MOMENT)
    assert [region.people for region in world.regions()] == [1, 0]
    world.advance(10)
    assert starts(world) == [(arrives, "roam")]


def test_the_shell_prices_every_match_when_there_are_no_links(bare):
    def travel(origin, to, ctx):
        blocked = to == "b" and ctx.world.fact("flood")
        return math.inf if blocked else {"a": 30, "b": 10, "c": 20}[to] * ctx.person.trait("slow")

    world = bare(shell={"travel": travel}, places_per_action=2, top=1)
    world.place("hut")
    for place in "abc":
        world.place(place, tags=["bar"])
    world.action("drink", minutes=100, at="tag:bar", base=1)
    world.person("ann", home="hut", traits={"slow": 2})

    assert [c.place for c in options(world)] == ["b", "c"]
    assert world.get("ann").doing.end == 20

    world.fact("flood", True)
    world.relocate("ann", "hut")
    assert [c.place for c in options(world)] == ["c", "a"]


def test_links_shortlist_the_places_that_the_shell_then_prices(bare):
    prices = {"a": 30, "b": 20, "c": 1}
    world = bare(shell={"travel": lambda origin, to, ctx: prices[to]}, places_per_action=2)
    world.place("hut")
    for minutes, place in enumerate("abc", 1):
        world.place(place, tags=["bar"])
        world.link("hut", place, minutes)
    world.action("drink", minutes=100, at="tag:bar", base=1)
    world.person("ann", home="hut")

    assert [c.place for c in options(world)] == ["b", "a"]
    assert world.ring.travel("hut", "a") == 30


def test_a_town_whose_routines_name_hundreds_of_places_follows_a_new_link(bare):
    world = bare()
    world.place("square")
    world.action("rest", minutes=60)
    for number in range(300):
        world.place(f"house{number}")
        world.link("square", f"house{number}", 9)
        world.person(f"p{number}", home="square", routine=[(0, f"house{number}", "rest")])
    world.advance(1)
    assert {person.doing.end for person in world.people()} == {9}

    world.link("square", "house299", 2)
    world.interrupt("p299")

    assert world.get("p299").doing.end == 3
