import json
import math

import pytest
from mentat_scenes import DAY, done, order, starts, village

from tyrell_actors import InputError

WITH_CERES = ["reverie", "ceres", "mentat"]


def oil(create, *, buy=True, siphon=False, modules=WITH_CERES, **settings):
    world = village(create, modules=modules, **settings)
    if buy:
        world.action("buy_oil", at="tag:shop", minutes=10, price=12, buys="oil")
    if siphon:
        world.action("siphon_oil", at="near", minutes=5, tags="illegal", against="law", gives="oil")
    return world


@pytest.mark.parametrize(("money", "cost"), [(48, 36), (12, 46.8), (5, None)])
def test_a_price_costs_more_the_less_someone_has(create, money, cost):
    world = oil(create)
    world.person("ana", home="hut", vars={"money": money}, traits={"thrift": 0.7})
    assert world.mentat.acquire("ana", "oil") == (cost and (["buy_oil"], pytest.approx(cost)))
    assert world.mentat.cost("ana", "buy_oil") == pytest.approx(cost - 8 if cost else math.inf)


@pytest.mark.parametrize(
    ("honesty", "scruples", "money", "route"),
    [
        (0.2, 1, 0, (["siphon_oil"], 133)),
        (0.2, 1, 48, (["buy_oil"], 33)),
        (0.2, 0, 48, (["siphon_oil"], 13)),
        (0.8, 0, 0, None),
    ],
)
def test_honesty_and_scruples_price_a_theft(create, honesty, scruples, money, route):
    world = oil(create, siphon=True, module_config={"mentat": {"scruples": scruples}})
    world.person("ana", home="hut", vars={"money": money}, traits={"honesty": honesty})
    assert world.mentat.providers("oil") == ["buy_oil", "siphon_oil"]
    assert world.mentat.acquire("ana", "oil") == route


@pytest.mark.parametrize(
    ("held", "scruples", "cost"), [(0.4, 1, 243), (0.4, 0.5, 128), (0.9, 0, None)]
)
def test_heat_and_values_add_to_the_cost_of_a_theft(create, held, scruples, cost):
    world = oil(create, buy=False, siphon=True, modules=[*WITH_CERES, "wormtongue"])
    own = {"mentat": {"scruples": scruples}}
    world.person("ana", home="hut", traits={"honesty": 0.2}, values={"law": held}, tune=own)
    world.wormtongue.add_heat("ana", 1.5)
    assert world.mentat.acquire("ana", "oil") == (cost and (["siphon_oil"], pytest.approx(cost)))


def test_a_theft_on_the_way_to_an_item_is_witnessed(create):
    world = village(create, modules=[*WITH_CERES, "wormtongue"])
    world.wormtongue.crime("theft", 0.5)
    world.tune("wormtongue", {"crime_seen": 1})
    world.action("pinch", at="near", minutes=5, tags="illegal", crime="theft", gives="oil")
    world.person("bo", home="near")
    order(world, [["get:oil"]])
    world.advance(15)
    assert world.reverie.belief("bo", "did:ana:theft")


def basketry(create, **cut):
    world = village(create, modules=WITH_CERES)
    world.place("marsh", region="vale")
    world.link("hut", "marsh", 6)
    world.action("weave", minutes=(20, 40), uses={"reed": 3}, gives="basket")
    world.action("cut", at="marsh", minutes=15, gives={"reed": 2}, **cut)
    return world


def test_a_route_repeats_a_sub_route_until_there_is_enough(create):
    world = basketry(create)
    heard = order(world, [["get:basket", "get:basket"]])
    before = world.hash()
    assert world.mentat.acquire("ana", "basket") == (["cut", "cut", "weave"], 72)
    assert world.mentat.acquire("ana", "basket", depth=1) is None
    assert world.hash() == before
    world.advance(100)
    assert done(world) == ["cut", "cut", "weave"]
    assert world.get("ana").inventory == {"basket": 1, "reed": 1}
    assert heard[0][2] is True


def test_a_route_whose_prices_add_up_to_too_much_is_discarded(create):
    world = basketry(create, price=3)
    world.person("ana", home="hut", vars={"money": 5})
    assert world.mentat.acquire("ana", "basket") is None
    world.ceres.pay("world", "ana", 1)
    assert world.mentat.acquire("ana", "basket").steps == ["cut", "cut", "weave"]


def test_without_ceres_routes_follow_give_effects_and_has_conditions(create):
    world = village(create)
    world.action("forge", minutes=10, when=["has:ore", "!var.lazy"], then="give:key", price=99)
    world.action("dig", at="far", minutes=5, cost=4, then="give:ore*2")
    world.action("dig_too", at="far", minutes=9, then="give:ore")
    world.action("steal", minutes=1, who="is:thief", then="give:key")
    world.action("order", minutes=1, job="mayor", then="give:key")
    order(world, [["get:key"]])
    world.person("bo", home="hut", vars={"lazy": True})
    assert world.mentat.acquire("ana", "key") == (["dig", "forge"], 31)
    assert world.mentat.acquire("bo", "key") is None
    world.advance(60)
    assert world.get("ana").inventory == {"ore": 2, "key": 1}


def test_items_that_need_each_other_have_no_route(create):
    world = village(create, modules=WITH_CERES)
    world.action("hatch", minutes=1, uses="egg", gives="hen")
    world.action("lay", minutes=1, when="has:hen", gives="egg")
    heard = order(world, [["get:egg"]])
    world.advance(1)
    assert heard == [(0, "errand", False, "no_route")]


def test_a_search_through_a_thicket_of_providers_keeps_its_best_so_far(create):
    world = village(create, modules=WITH_CERES)
    for level in range(8):
        for way in range(8):
            needs = {f"part{level + 1}": 1} if level < 7 else {}
            world.action(f"make{level}.{way}", minutes=1, uses=needs, gives=f"part{level}")
    world.person("ana", home="hut")
    assert world.mentat.acquire("ana", "part0", depth=16).cost == 8


def test_a_route_passes_over_a_shop_that_is_shut_or_sold_out(create):
    world = oil(create)
    world.place("near", region="vale", tags="shop", stock={"oil": 0})
    world.person("ana", home="hut", vars={"money": 48})
    assert world.mentat.acquire("ana", "oil").cost == 37
    world.fact("closed:far", True)
    assert world.mentat.acquire("ana", "oil") is None


@pytest.mark.parametrize(("start", "cost"), [(47, None), (48, 37), (52, 33), (112, None)])
def test_a_route_needs_a_shop_that_is_open_on_arrival(create, start, cost):
    world = oil(create, start=start)
    for shop in ("near", "far"):
        world.place(shop, region="vale", tags="shop", hours=(1, 2))
    world.person("ana", home="hut", vars={"money": 48})
    assert world.mentat.acquire("ana", "oil") == (cost and (["buy_oil"], cost))


def test_a_faraway_shop_found_sold_out_leads_to_a_new_search(create):
    world = oil(create)
    world.place("kiosk", region="fell", tags="shop", stock={"oil": 0})
    world.link("hut", "kiosk", 3)
    heard = order(world, [["get:oil", "knit"]], vars={"money": 12})
    world.advance(60)
    assert world.westmarch.find("replanned")[0].data["why"] == "sold_out"
    assert starts(world) == [(14, "buy_oil"), (24, "knit")]
    assert heard == [(34, "errand", True, None)]


def test_what_the_pantry_holds_need_not_be_fetched(create):
    world = oil(create, modules=["fellowship", *WITH_CERES])
    world.fellowship.group("kin", kind="household", purse=True)
    world.person("bo", place="near", groups="kin", vars={"money": 50})
    world.direct("bo", do="buy_oil")
    world.advance(1)
    order(world, [["get:oil", "knit"]], groups="kin")
    assert done(world) == ["knit"]


def test_bad_queries_are_named(create):
    world = oil(create)
    world.person("ana", home="hut")
    with pytest.raises(InputError, match="Did you mean 'buy_oil'"):
        world.mentat.cost("ana", "buy_oyl")
    with pytest.raises(InputError, match="depth"):
        world.mentat.acquire("ana", "oil", depth=-1)


def errands(create, **settings):
    world = village(create, modules=WITH_CERES, start=590, **settings)
    world.place("mill", region="fell", owner="miller", stock={"flour": 5})
    world.action("buy_flour", at="mill", minutes=2.2, price=2, buys="flour")
    world.action("bake", at="home", minutes=(20, 30), uses="flour", gives="loaf")
    world.task("baking", [["get:loaf", "wait:3", "knit"], ["sweep"]], base=1, cooldown=200)
    return world


def test_saved_mid_errand_with_a_payment_in_the_mail(create):
    world = errands(create)
    world.person("ana", home="hut", vars={"money": 9})
    world.person("bo", home="hut", place="mill", vars={"money": 9})
    world.action("tip", minutes=22.2, then="pay:miller=1")
    world.direct("bo", do="tip")
    world.advance_to(612.4)
    assert (world.get("ana").doing.place, world.mentat.plans("ana")[0].step) == ("hut", "bake")
    assert world.ceres.totals().money.in_flight == 3

    loaded = errands(create)
    loaded.load(json.loads(json.dumps(world.save())))
    loaded.focus(["vale"])
    arrivals = []
    loaded.on("arrive", lambda event: arrivals.append((event.time, event.id, event.place)))
    assert [person.id for person in loaded.people()] == ["ana", "bo"]
    for each in (world, loaded):
        each.advance(DAY)
    assert arrivals[0] == (632.2, "ana", "hut")
    assert loaded.hash() == world.hash()


def test_plans_give_one_hash_on_workers_and_across_a_rewind(create):
    hashes = []
    for workers in (0, 2):
        world = errands(create, workers=workers, config={"strict": workers == 0})
        world.action("munch", minutes=5, base=0.5, rank=0.5, uses="loaf", when="chance:0.5")
        for index in range(6):
            world.person(f"p{index}", home=("hut", "mill")[index % 2], vars={"money": 3 * index})
        world.advance(300)
        world.interrupt("p2")
        world.advance(300)
        hashes.append(world.hash())
        world.rewind(450)
        world.advance(450)
        hashes.append(world.hash())
    assert len(set(hashes)) == 1
    assert {"done-plan", "replanned", "route"} <= {entry.kind for entry in world.westmarch.find()}
