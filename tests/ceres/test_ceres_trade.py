import pytest
from ceres_scenes import apply, audit, blocked, market

from tyrell_actors import DefinitionError, InputError


@pytest.mark.parametrize(
    ("money", "thrift", "factor"), [(60, 0.5, 0.88), (60, 1, 0.82), (9, 1, 0.05)]
)
def test_a_price_puts_off_the_poor_and_the_thrifty(create, money, thrift, factor):
    world = market(create)
    world.action("dine", minutes=10, base=1, price=9)
    world.person("ana", home="cottage", vars={"money": money}, traits={"thrift": thrift})
    world.advance(1)
    assert dict(world.why("ana").picked.parts)["price"] == factor


def test_the_prices_knob_is_the_worlds_times_their_own(create):
    world = market(create, module_config={"ceres": {"prices": 2}})
    world.action("dine", minutes=10, base=1, price=9)
    world.person("ana", home="cottage", vars={"money": 60}, tune={"ceres": {"prices": 1.5}})
    world.advance(1)
    assert dict(world.why("ana").picked.parts)["price"] == 0.64
    assert world.ceres.money("ana") == 51


def test_buying_pays_the_owner_and_moves_stock_at_the_start(create):
    world = market(create)
    world.action("shop", at="stall", minutes=10, price=2.5, buys={"bread": 2})
    world.person("ana", home="cottage", vars={"money": 10})
    world.direct("ana", do="shop")
    world.advance(1)
    assert world.ceres.money("ana") == 10
    world.advance(2)
    assert world.get("ana").vars["money"] == 7.5
    assert world.get("ana").inventory == {"bread": 2}
    assert (world.ceres.money("guild"), world.ceres.stock("stall", "bread")) == (2.5, 1)
    (payment,) = world.ceres.ledger("guild")
    assert (payment.time, payment.origin, payment.amount, payment.why) == (2, "ana", 2.5, "shop")
    assert audit(world) == []


def test_blocks_come_in_order_and_a_blocked_start_changes_nothing(create):
    world = market(create)
    world.action("feast", at="stall", minutes=5, price=5, buys={"bread": 4}, uses={"jam": 1})
    world.person("ana", place="stall", vars={"money": 4})
    world.direct("ana", do="feast")
    world.advance(1)
    assert blocked(world, "ana", "feast") == "unaffordable"
    world.ceres.pay("world", "ana", 1)
    assert blocked(world, "ana", "feast") == "sold_out"
    world.ceres.restock("stall", "bread", 1)
    assert blocked(world, "ana", "feast") == "item_missing"
    world.advance(60)
    assert (world.ceres.money("ana"), world.ceres.stock("stall", "bread")) == (5, 4)


def test_the_last_loaf_goes_to_one_of_two_who_set_out_for_it(create):
    world = market(create)
    world.action("shop", at="stall", minutes=10, price=1, buys={"bread": 3})
    for id in ("ana", "bo"):
        world.person(id, home="cottage", vars={"money": 1})
        world.direct(id, do="shop")
    world.advance(3)
    assert [world.ceres.money(id) for id in ("ana", "bo")] == [0, 1]
    assert world.westmarch.find("failed", "bo")[0].data["why"] == "sold_out"


def test_eating_what_the_same_action_buys_from_an_unlimited_shop(create):
    world = market(create)
    world.ceres.good("pie", price=4, satisfies={"hunger": 0.15}, kind="food")
    world.action("snack", at="inn", minutes=10, buys={"pie": 3}, uses={"pie": 2})
    world.person("ana", place="inn")
    world.direct("ana", do="snack")
    world.advance(1)
    assert world.need_of("ana", "hunger") == pytest.approx(0.2)
    assert world.ceres.of_kind("ana", "food") == world.lang.value("goods:food", "ana") == 1
    pies = world.ceres.totals().goods["pie"]
    assert (pies.held, pies.created, pies.destroyed) == (1, 3, 2)


def test_work_cut_short_pays_by_the_minute_makes_its_share_and_gives_nothing(create):
    world = market(create)
    skill = {"input": "trait.skill", "out": (0, 3)}
    world.action(
        "bake", at="stall", minutes=100, wage=11.25, makes={"bun": 10}, yields=skill, gives="crumb"
    )
    world.person("ana", place="stall")
    world.direct("ana", do="bake")
    world.advance(50)
    world.direct("ana", None)
    assert (world.ceres.money("ana"), world.ceres.money("guild")) == (9.38, -9.38)
    assert world.ceres.stock("stall", "bun") == 7.5
    assert world.get("ana").inventory == {}
    world.direct("ana", do="bake")
    world.advance(100)
    assert world.get("ana").inventory == {"crumb": 1}
    assert audit(world) == []


@pytest.mark.parametrize(("fields", "earned"), [({}, 16), ({"wage": 3}, 6), ({"wage": 0}, 0)])
def test_a_shift_pays_the_jobs_wage_unless_the_action_names_one(create, fields, earned):
    world = market(create)
    world.action("serve", minutes=30, **fields)
    job = {"id": "clerk", "place": "stall", "action": "serve", "shifts": [(0, 2)], "wage": 8}
    world.person("ana", job=job)
    world.advance(300)
    assert world.ceres.money("ana") == earned


def test_a_store_supplies_and_receives_goods_without_feeding_anyone(create):
    world = market(create)
    world.ceres.good("bread", satisfies={"hunger": 0.5})
    world.action(
        "toast", minutes=10, base=1, rank=-1, store="stall", uses={"bread": 2}, makes={"toast": 4}
    )
    world.person("ana", home="cottage")
    world.person("far", home="inn")
    world.direct("ana", do="toast")
    world.advance(10)
    assert [world.ceres.stock("stall", item) for item in ("bread", "toast")] == [1, 4]
    assert world.need_of("ana", "hunger") == 0.5
    assert blocked(world, "ana", "toast") == "item_missing"
    world.ceres.restock("stall", "bread", 9)
    assert blocked(world, "ana", "toast") is None
    assert blocked(world, "far", "toast") == "item_missing"


def test_goods_made_for_another_regions_store_travel_by_mail(create):
    world = market(create)
    world.action("brew", minutes=10, store="stall", makes={"ale": 2})
    world.person("far", home="inn")
    world.direct("far", do="brew")
    world.advance(10)
    assert (world.ceres.stock("stall", "ale"), world.ceres.totals().goods["ale"].in_flight) == (
        0,
        2,
    )
    world.advance(1)
    assert world.ceres.stock("stall", "ale") == 2


@pytest.mark.parametrize(("change", "after"), [(-3, 12), (3, 15), (-99, 5)])
def test_restocking_fills_up_to_the_opening_stock(create, change, after):
    world = market(create, start=70)
    world.place("depot", stock={"oil": 12}, restock={"oil": (5, 2), "wax": (4, 3)})
    world.ceres.restock("depot", "oil", change)
    world.advance_to(119)
    assert world.ceres.stock("depot", "oil") == max(0, 12 + change)
    world.advance_to(120)
    assert [world.ceres.stock("depot", item) for item in ("oil", "wax")] == [after, 0]
    world.advance_to(1000)
    assert [world.ceres.stock("depot", item) for item in ("oil", "wax")] == [max(after, 12), 4]
    assert audit(world) == []


def test_a_follower_who_cannot_pay_comes_along_and_gets_nothing(create):
    world = market(create)
    world.action("shop", at="stall", minutes=10, price=2, buys="bread", gives="receipt")
    world.person("ana", home="cottage", vars={"money": 2})
    world.person("kid", home="cottage")
    world.follow("kid", "ana")
    world.direct("ana", do="shop")
    world.advance(5)
    assert world.get("kid").doing.action == "shop"
    world.advance(10)
    assert world.get("ana").inventory == {"bread": 1, "receipt": 1}
    assert (world.get("kid").inventory, world.ceres.money("kid")) == ({}, 0)


def test_terms_read_prices_stock_and_funds(create):
    world = market(create)
    world.ceres.good("bread", price=1.5)
    world.action("shop", minutes=5, price=2)
    world.person("ana", place="stall", vars={"money": 3})
    terms = ("purse", "afford:3", "afford:3.01", "price:bread", "price", "stock:bread")
    assert [world.lang.value(t, "ana", action="shop") for t in terms] == [3, True, False, 1.5, 2, 3]
    world.ceres.restock("stall", "bread", 2)
    assert world.lang.value("stock:stall.bread", "ana") == 5
    assert world.lang.value("stock:stall.bread", place="inn") == 3  # From afar: as declared.


def test_a_condition_on_faraway_stock_waits_for_arrival(create):
    world = market(create)
    world.action("browse", at="stall", minutes=5, when="stock:bread>=9")
    world.person("far", home="inn")
    world.direct("far", do="browse")
    world.advance(8)
    assert world.westmarch.find("failed")[0].time == 7


def test_effects_on_money_and_goods_are_exact_and_counted(create):
    world = market(create)
    world.person("ana", home="cottage", vars={"money": 10}, inventory={"rope": 0.1})
    money = ("money-=4", "money*=1.5", "var.money+=0.1", "pay:guild=2", "pay=0.2")
    apply(world, "ana", *money, "give:rope*0.2", "give:nail", "take:nail*5", "count+=1")
    assert world.get("ana").vars == {"money": 6.9, "count": 1}
    assert world.get("ana").inventory == {"rope": 0.3}
    world.advance(1)
    assert world.ceres.money("guild") == 2
    assert audit(world) == []


def test_the_audit_notices_money_and_goods_made_by_hand(create):
    def forge(ctx):
        ctx.person.vars["money"] = 5
        ctx.person.inventory.clear()

    world = market(create)
    world.person("ana", home="cottage", inventory={"rope": 2})
    apply(world, "ana", forge)
    money, rope = audit(world)
    assert "5 too much" in money
    assert "'rope'" in rope
    assert "2 too little" in rope


def test_payments_round_half_up_and_may_leave_a_debt(create):
    world = market(create)
    world.person("ana", home="cottage")
    world.person("far", home="inn")
    world.ceres.pay("ana", "far", 1.005)
    world.ceres.pay("ana", "ana", 5)
    world.ceres.pay("ana", "far", 0.004)
    assert [world.ceres.money(id) for id in ("ana", "far")] == [-1.01, 1.01]
    assert len(world.ceres.ledger()) == 1


def test_a_ledger_keeps_its_last_200_payments(create):
    world = market(create)
    for amount in range(1, 204):
        world.ceres.pay("world", "bank", amount)
    assert [payment.amount for payment in world.ceres.ledger()] == list(range(4, 204))


@pytest.mark.parametrize(
    ("call", "args", "message"),
    [
        ("pay", ("ana", "guild", -1), "amount must be at least 0"),
        ("pay", ("ana", "guild", float("nan")), "finite"),
        ("pay", ("ana", "", 1), "to must not be empty"),
        ("restock", ("stal", "bread", 1), "Did you mean 'stall'"),
        ("rent", ("anna", 5), "Did you mean 'ana'"),
        ("income", ("ana", 5, 0), "every_days"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(create, call, args, message):
    world = market(create)
    world.person("ana", home="cottage", vars={"money": 3})
    before = world.hash()
    with pytest.raises(InputError, match=message):
        getattr(world.ceres, call)(*args)
    assert world.hash() == before


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"price": -1}, "price must be at least 0"),
        ({"buys": {"bread": -1}}, "buys.bread"),
        ({"store": "stal"}, "Did you mean 'stall'"),
        ({"then": "pay:guild=-2"}, "0 or more"),
        ({"then": "pay:guild"}, "0 or more"),
        ({"when": "afford:lots"}, "afford:<amount>"),
    ],
)
def test_a_bad_definition_says_what_is_wrong(create, fields, message):
    world = market(create)
    world.advance(1)
    with pytest.raises(DefinitionError, match=message):
        world.action("odd", minutes=1, **fields)


def test_with_ceres_off_its_fields_and_effects_do_nothing(create):
    world = market(create, modules=[])
    world.action("shop", minutes=1, price=5, gives="bread", then=["pay=1", "money+=1"])
    world.person("ana", home="cottage", rent={"amount": 5})
    world.direct("ana", do="shop")
    world.advance(2)
    assert world.ceres is None
    assert (world.get("ana").vars, world.get("ana").inventory) == ({"money": 1}, {})
