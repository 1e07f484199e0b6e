import pytest
from coast_scenes import chronicle, coast, settle, whats
from society_scenes import heard

from tyrell_actors import DAY, HOUR


def test_a_shipment_carries_money_out_and_goods_home(create):
    world = coast(create)
    world.advance(11 * HOUR)
    (party,) = world.parties.find()
    assert (party.to, party.money) == ("port", 522)  # 14.5 days of 12, at 2, and half again.
    world.advance(4 * HOUR)
    assert world.parties.find()[0].cargo == {"grain": 174}
    world.advance(9 * HOUR)
    ard = world.allegiances.get("ard")
    assert ard.stores == {"grain": 144 - 12 + 174}
    assert (ard.treasury, world.ceres.money("bel")) == (3000 - 348 - 3 * 3, 348)
    world.advance(DAY)
    assert world.allegiances.get("ard").agreements == ("bel",)


@pytest.mark.parametrize(
    ("price", "regard", "market"),
    [(3, 0.5, "port"), (1.9, 0, "dunhall"), (1.3, -0.1, "port"), (1.2, -0.1, "dunhall")],
)
def test_it_buys_from_the_cheapest_friend_unless_another_is_much_cheaper(
    create, price, regard, market
):
    world = coast(create, farm=price, ard={"regard": {"dun": regard}})
    assert world.allegiances.supplier("ard", "grain") == market


@pytest.mark.parametrize(("farm", "paid"), [(None, 522), (5, 348)])
def test_only_a_sole_source_holds_back_supply_and_raises_its_price(create, farm, paid):
    world = coast(create, farm=farm, withhold_at=0.5)
    world.advance(DAY)
    assert world.allegiances.get("bel").withheld == (() if farm else ("grain",))
    assert world.ceres.money("bel") == paid  # At 3.6, the whole purse buys too little.


@pytest.mark.parametrize(("ambition", "needs"), [(0.3, 12), (0.9, 18)])
def test_an_ambitious_people_grows_and_needs_more(create, ambition, needs):
    world = coast(create, folk={"ambition": ambition}, growth_rate=1)
    world.advance(DAY)
    ard = world.allegiances.get("ard")
    assert ard.culture["ambition"] == pytest.approx(ambition)
    assert ard.needs == {"grain": needs}


@pytest.mark.parametrize(
    ("regard", "answer"),
    [(0.3, "agreed-to-trade"), (-0.1, "refused-shipment"), (-0.4, "seized-shipment")],
)
def test_a_ports_new_holder_trades_refuses_or_seizes(create, regard, answer):
    world = coast(create, cor={"regard": {"ard": regard}})
    events = chronicle(world, "cor")
    world.parties.capture("port", "cor")
    world.advance(DAY)
    assert whats(events) == ["gained-place", answer]
    assert world.ceres.money("cor") == {0.3: 348, -0.1: 0, -0.4: 522}[regard]


def test_a_shipment_can_be_stolen_on_the_road(create):
    world = coast(create)
    world.parties.foe("pirates", side=None, might=20, toughness=20)
    world.advance(14 * HOUR + 30)
    leader = world.parties.find()[0].members[0]
    world.relocate(leader, "port")
    world.parties.fight(leader, "pirates")
    world.advance(15 * HOUR)
    assert world.allegiances.get("ard").stores == {"grain": 132}
    assert world.ceres.totals().goods["grain"].destroyed == 12 + 174
    assert "waylaid fetching grain" in world.irulan.tell(minimum=0.4)


def test_enemies_who_meet_fight_and_the_victors_take_the_purse_home(create):
    world = coast(create)
    settle(world, "cor", "port", 8, {"strength": 1, "courage": 1})
    world.advance(9 * HOUR)
    world.allegiances.declare_war("ard", "cor")
    world.parties.form("port0", [f"port{number}" for number in range(1, 8)])
    ended = heard(world, "battle-ended")
    world.advance(7 * HOUR)
    assert len(ended) == 1
    world.parties.disband("port0")
    assert world.ceres.money("cor") >= 174


def test_a_council_believes_what_it_last_heard(create):
    world = coast(create, ard={"needs": {}})
    world.parties.capture("port", "cor")
    world.advance(5 * HOUR)
    assert world.allegiances.believed_holder("bel", "port") == "bel"
    world.advance(2 * HOUR)  # The road from the port takes six hours.
    assert world.allegiances.believed_holder("bel", "port") == "cor"
    world.advance(10 * DAY)
    assert world.allegiances.believed_holder("ard", "port") == "bel"
    world.allegiances.inform("ard", "port")
    assert world.allegiances.believed_holder("ard", "port") == "cor"


def test_a_traveller_who_tells_the_ruler_has_told_the_council(create):
    world = coast(create, ard={"needs": {}, "ruler": "ardhall3"})
    world.action("stay", minutes=DAY, rank=-1)
    world.person("pedlar", home="port")
    world.advance(HOUR)
    world.parties.capture("port", "cor")
    world.direct("pedlar", "stay", at="ardhall")
    world.advance(7 * HOUR)
    (news,) = world.knowledge.held("pedlar")
    world.knowledge.tell("pedlar", "ardhall3", news.item)
    world.advance(HOUR)
    assert world.allegiances.believed_holder("ard", "port") == "cor"
