import pytest
from ceres_scenes import DAY, apply, audit, blocked, household, market

from tyrell_actors import InputError
from tyrell_actors.module import Module


def dine_out(world, price=12, **fields):
    world.action("dine", at="inn", minutes=10, price=price, **fields)
    world.direct("ana", do="dine")


def test_members_pool_their_money_and_one_who_quits_leaves_it(create):
    world = household(create)
    assert [world.ceres.money(id) for id in ("kin", "bo")] == [100, 100]
    assert (world.get("bo").vars["money"], world.lang.value("money", "bo")) == (0, 100)
    assert world.ceres.purse_of("bo").id == "kin"
    world.ceres.pay("ana", "bo", 5)
    assert world.ceres.ledger() == []
    world.fellowship.join("kin", "bo", on=False)
    assert (world.ceres.money("bo"), world.ceres.purse_of("bo").kind) == (0, "person")
    assert "shares the purse of kin" in world.describe("ana")


def test_money_paid_to_a_household_before_it_has_members_is_kept(create):
    world = market(create, modules=["fellowship", "ceres"])
    world.fellowship.group("kin", kind="household", purse=True)
    world.ceres.pay("world", "kin", 7)
    world.person("ana", home="cottage", place="inn", groups="kin", vars={"money": 3})
    assert [world.ceres.money(id) for id in ("kin", "ana")] == [7, 3]
    world.relocate("ana", "cottage")
    assert [world.ceres.money(id) for id in ("kin", "ana")] == [10, 10]


def test_a_member_takes_a_share_to_another_region_and_brings_back_the_rest(create):
    world = household(create)
    dine_out(world)
    world.advance(2)
    assert [world.ceres.money(id) for id in ("ana", "kin")] == [33.33, 66.67]
    world.advance(14)
    assert world.ceres.money("ana") == 21.33
    world.direct("ana", do="rest")
    world.advance(6)
    assert world.ceres.money("kin") == 88
    assert audit(world) == []


def test_a_member_takes_the_price_ahead_if_it_is_more_than_their_share(create):
    world = household(create)
    dine_out(world, price=90)
    world.advance(6)
    assert [world.ceres.money(id) for id in ("ana", "kin", "innkeepers")] == [0, 10, 90]


def test_shopping_goes_in_the_pantry_on_return_and_other_goods_stay_their_own(create):
    world = household(create)
    dine_out(world, buys={"tea": 2}, gives="token")
    world.advance(16)
    assert (world.get("ana").inventory, world.ceres.pantry("kin")) == ({"tea": 2, "token": 1}, {})
    world.direct("ana", do="rest")
    world.advance(6)
    assert (world.get("ana").inventory, world.ceres.pantry("kin")) == ({"token": 1}, {"tea": 2})


def test_the_pantry_is_shared_at_home_and_only_a_note_elsewhere(create):
    world = household(create)
    world.action("fetch", minutes=1, buys={"rope": 5})
    world.action("climb", minutes=1, uses="rope")
    world.action("mend", at="home", minutes=1, base=1, rank=-1, uses="rope", price=99)
    world.direct("bo", do="fetch")
    world.advance(1)
    apply(world, "ana", "give:rope")
    assert world.lang.value("has:rope", "ana") == 6
    apply(world, "ana", "take:rope*3")
    assert (world.get("ana").inventory, world.ceres.pantry_count("ana", "rope")) == ({}, 3)
    world.relocate("ana", "inn")
    apply(world, "bo", "take:rope*2")
    apply(world, "ana", "take:rope")
    assert (world.lang.value("has:rope", "ana"), world.ceres.pantry("kin")) == (3, {"rope": 1})
    assert blocked(world, "ana", "climb") == "item_missing"
    assert blocked(world, "ana", "mend") is None
    assert audit(world) == []


def test_someone_short_of_a_price_sends_home_for_money_at_most_hourly(create):
    world = household(create)
    world.relocate("ana", "inn")
    dine_out(world, price=500)
    world.advance(59)
    assert [world.ceres.money(id) for id in ("ana", "kin")] == [100, 0]
    world.ceres.pay("world", "kin", 400)
    world.advance(0.5)
    assert world.ceres.money("kin") == 400
    world.advance(30)
    assert [world.ceres.money(id) for id in ("ana", "kin", "innkeepers")] == [0, 0, 500]


def test_a_free_choice_beyond_the_wallet_is_sent_for_only_if_the_purse_could_pay(create):
    world = household(create)
    world.action("gala", at="inn", minutes=10, base=1, price=101, who="person:ana")
    world.relocate("ana", "inn")
    world.advance(30)
    assert world.ceres.money("ana") == 33.33
    world.action("play", at="inn", minutes=600, base=1, price=50, who="person:ana")
    world.advance(40)
    assert world.ceres.money("innkeepers") == 50


def dues(world, why):
    return [payment.time for payment in world.ceres.ledger() if payment.why == why]


def test_rent_and_income_fall_due_at_midnights(create):
    world = market(create, start=500, config={"idle": DAY})
    world.person("ana", home="cottage", income={"amount": 10, "every_days": 3})
    world.ceres.rent("ana", 10, every_days=3, to="guild")
    world.advance_to(5000)
    world.ceres.rent("ana", 10, every_days=3, to="guild")  # The same terms keep the date.
    world.advance_to(10080)
    assert (dues(world, "income"), dues(world, "rent")) == ([1440, 5760, 10080], [5760, 10080])
    assert "rent: 10 to guild every 3 days, next on day 10" in world.describe("ana")
    world.ceres.rent("ana", 0)
    world.advance(4 * DAY)
    assert (len(dues(world, "income")), len(dues(world, "rent"))) == (4, 2)


def test_everyones_income_comes_before_anyones_rent(create):
    world = household(create)
    world.ceres.rent("ana", 110, every_days=1)
    world.ceres.income("cy", 10)
    world.advance(DAY)
    assert world.ceres.money("kin") == 0
    assert world.westmarch.find("rent")[0].data == {"paid": 110}


def test_someone_away_owes_rent_and_earns_nothing(create):
    world = market(create)
    world.person("ana", home="cottage", vars={"money": 5}, rent={"amount": 4, "every_days": 1})
    world.ceres.income("ana", 100, every_days=1)
    world.away("ana", None)
    world.advance(2 * DAY)
    assert [entry.data for entry in world.westmarch.find("rent")] == [{"paid": 4}, {"missed": 4}]
    assert world.ceres.money("ana") == 1


def test_missed_rent_weighs_on_the_tenant_and_a_far_landlord_learns_of_it(create):
    world = market(create, modules=["reverie", "ceres"])
    world.person("ana", home="cottage", vars={"money": 3})
    world.person("far", home="inn")
    world.ceres.rent("ana", 4, every_days=1, to="far")
    heard = []
    world.on("rent-missed", lambda event: heard.append((event.id, event.amount)))
    world.advance(DAY + 1)
    assert heard == [("ana", 4)]
    (feeling,) = world.reverie.feelings("ana")
    assert (feeling.id, feeling.weight, feeling.until) == ("behind_on_rent", -0.15, 8 * DAY)
    belief = world.reverie.belief_record("far", "behind:ana")
    assert (belief.value, belief.source) == (True, "saw")


@pytest.mark.parametrize(
    ("rent", "entry", "left"), [(80, {"paid": 80}, [0, 20]), (101, {"missed": 101}, [33.33, 66.67])]
)
def test_the_purse_makes_up_an_absent_members_rent_or_refunds_it(create, rent, entry, left):
    world = household(create)
    world.ceres.rent("ana", rent, every_days=1, to="guild")
    world.relocate("ana", "inn")
    world.advance(DAY)
    assert (world.ceres.money("ana"), world.ceres.totals().money.in_flight) == (0, 33.33)
    world.advance(2)
    assert world.westmarch.find("rent")[0].data == entry
    assert [world.ceres.money(id) for id in ("ana", "kin")] == left
    assert world.ceres.money("guild") == entry.get("paid", 0)


def test_a_windows_payments_to_one_account_share_a_letter(create):
    world = market(create)
    world.action("dine", minutes=10, price=2)
    for id in ("a", "b", "c"):
        world.person(id, home="inn", vars={"money": 2})
        world.direct(id, do="dine")
    world.advance(0.5)
    assert str(world.s).count("ceres.deliver") == 1
    assert (world.ceres.money("innkeepers"), world.ceres.totals().money.in_flight) == (0, 6)
    world.advance(1)
    assert world.ceres.money("innkeepers") == 6


def test_what_the_gone_own_or_are_owed_goes_to_their_household_or_outside(create):
    world = household(create)
    world.person("lone", home="inn", vars={"money": 9}, inventory={"hat": 1})
    world.relocate("ana", "inn")
    apply(world, "ana", "give:hat")
    for id in ("ana", "lone"):
        world.remove(id)
        world.ceres.pay("world", id, 1)
    assert (world.ceres.money("kin"), world.ceres.pantry("kin")) == (101, {"hat": 1})
    assert world.ceres.totals().money.held == 101
    assert audit(world) == []


def test_a_payment_to_the_gone_is_split_among_the_heirs_a_module_names(create):
    class Will(Module):
        name = "will"

        def heirs(self, world, id):
            return ["cy", "ana", "bo"]

    world = market(create, extra=[Will()])
    for id in ("old", "ana", "bo", "cy"):
        world.person(id, home="inn" if id == "bo" else "cottage")
    world.remove("old")
    world.ceres.pay("guild", "old", 100)
    assert [world.ceres.money(id) for id in ("ana", "bo", "cy")] == [33.34, 33.33, 33.33]


def test_a_save_still_balances_without_the_shop_or_the_household(create):
    world = household(create)
    world.ceres.restock("stall", "bread", 1)
    world.advance(1)
    smaller = create(modules=["fellowship", "ceres"])
    smaller.place("cottage", region="hill")
    smaller.load(world.save())
    smaller.advance(1)
    assert smaller.ceres.totals().goods["bread"].destroyed == 4
    assert smaller.ceres.purse_of("ana").kind == "person"
    assert audit(smaller) == []


def test_nobody_can_have_the_id_of_the_outside_account(create):
    world = household(create)
    before = world.hash()
    with pytest.raises(InputError, match="'world' is Ceres's outside account"):
        world.person("world", home="inn")
    assert world.hash() == before


def test_a_watcher_for_people_hears_of_declarations_only_once_there_are_some(create):
    class Registrar(Module):
        name = "registrar"
        watches = ("group",)
        watches_for_people = True

        def declared(self, kind, id):
            self.region.keep(id, True)

    world = create(modules=["fellowship", "ceres"], extra=[Registrar()])
    world.fellowship.group("early")
    world.person("ana")
    world.fellowship.group("late")
    assert (world.kept("early"), world.kept("late")) == (None, True)
