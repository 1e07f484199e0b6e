import pytest
from party_scenes import TRIO, band, books_balance, borderland, enlist, places
from society_scenes import hashes_every_way, heard

from tyrell_actors import DAY, HOUR, Module


def test_a_party_crosses_regions_together_road_by_road(create):
    world = borderland(create)
    band(world)
    arrivals, ended = heard(world, "arrive"), heard(world, "errand-ended")
    world.parties.travel("ada", "barrow")
    world.advance(5 * HOUR)
    assert places(world) == ["barrow"] * 3
    for place in ("ford", "barrow"):
        together = [event for event in arrivals if event.place == place]
        assert sorted(event.id for event in together) == TRIO
        assert len({event.time for event in together}) == 1
    assert [event.ok for event in ended] == [True]
    assert world.parties.find("cade")[0].members == tuple(TRIO)


def test_a_party_travels_with_every_other_module_off(create):
    world = borderland(create, modules=["parties"])
    band(world)
    world.parties.foe("rats", might=0.1, toughness=0.1)
    world.parties.road("ford", "barrow", {"nature": 50})
    battles = heard(world, "battle-ended")
    world.parties.travel("ada", "barrow")
    world.advance(6 * HOUR)
    assert places(world) == ["barrow"] * 3
    assert [battle.winner for battle in battles] == [1]


@pytest.mark.parametrize(("patience", "members"), [(3 * HOUR, TRIO), (HOUR, ["ada", "bram"])])
def test_a_party_waits_for_a_straggler_as_long_as_its_patience_lasts(create, patience, members):
    world = borderland(create, patience=patience)
    enlist(world, ["cade"], home="ford")
    band(world, ["ada", "bram"])
    world.parties.join("cade", "ada")
    world.parties.travel("ada", "barrow")
    world.advance(8 * HOUR)
    assert list(world.parties.find("ada")[0].members) == members
    assert (world.get("cade").place == "barrow") == ("cade" in members)


def test_everyone_camps_when_one_is_tired(create):
    world = borderland(create)
    world.need("energy", rise=0.01, start=0)
    world.action("bivouac", minutes=6 * HOUR, relieves={"energy": 1}, rank=-1, tags=["camp"])
    band(world)
    world.set_need("cade", "energy", 0.64)  # It passes 0.65 on the way to the ford.
    world.parties.travel("ada", "barrow")
    world.advance(4 * HOUR)
    assert [world.get(id).doing.action for id in TRIO] == ["bivouac"] * 3
    assert places(world) == ["ford"] * 3
    world.advance(7 * HOUR)
    assert places(world) == ["barrow"] * 3


def test_the_next_member_leads_on_when_the_leader_is_gone(create):
    world = borderland(create)
    band(world)
    world.parties.travel("ada", "barrow")
    world.advance(3 * HOUR)
    world.remove("ada")
    world.advance(3 * HOUR)
    assert world.parties.find()[0].members == ("bram", "cade")
    assert places(world, ["bram", "cade"]) == ["barrow"] * 2


def test_those_who_leave_or_are_disbanded_stop_following(create):
    world = borderland(create)
    band(world)
    world.parties.leave("cade")
    world.parties.travel("ada", "ford")
    world.advance(3 * HOUR)
    world.parties.disband("ada")
    world.action("wait", minutes=10, rank=-1)
    world.direct("ada", "wait", at="barrow")
    world.advance(3 * HOUR)
    assert places(world) == ["barrow", "ford", "keep"]
    assert world.parties.find() == []


def test_an_errand_with_no_road_fails(create):
    world = borderland(create)
    world.place("island")
    band(world)
    ended = heard(world, "errand-ended")
    world.parties.travel("ada", "island")
    world.advance(HOUR)
    assert [event.why for event in ended] == ["unreachable"]


def quest_world(create, *, work="dig", **settings):
    world = borderland(create, start=7 * HOUR, keep={"stock": {"rope": 20}}, **settings)
    world.action("buy_rope", at="keep", minutes=10, price=3, buys="rope", rank=-1)
    world.action("dig", minutes=HOUR, gives="relic", rank=-1)
    world.task("excavate", [["dig", "dig"]])
    world.parties.foe("rats", might=0.2, toughness=0.2, money=3, loot="pelt")
    world.parties.quest(
        "delve",
        at="keep",
        to="barrow",
        foe="rats",
        do=work,
        supplies={"rope": 2},
        reward=30,
        patron="crown",
        who="!is:clerk",
        every_days=3,
    )
    enlist(world)
    enlist(world, ["dara"], tags=["clerk"])
    return world


@pytest.mark.parametrize(("work", "relics"), [("dig", 1), ("excavate", 2)])
def test_unwatched_people_form_a_party_buy_fight_work_are_paid_and_split_up(create, work, relics):
    world = quest_world(create, work=work)
    formed, split = heard(world, "party-formed"), heard(world, "party-split")
    world.advance(DAY)
    assert sorted(formed[0].members) == sorted(split[0].members) == TRIO
    assert places(world) == ["keep"] * 3
    for id in TRIO:
        assert world.ceres.money(id) == 10 - 2 * 3 + 1 + 10
        assert world.get(id).inventory.items() >= {"rope": 2, "relic": relics}.items()
    assert world.ceres.money("crown") == -30
    assert books_balance(world)
    assert "reward of 30" in world.irulan.tell(minimum=0.4)
    world.advance(2 * DAY + 2 * HOUR)
    assert [event.time for event in formed] == [8 * HOUR, 3 * DAY + 8 * HOUR]


def test_work_that_cannot_be_done_earns_no_reward(create):
    world = quest_world(create, work_minutes=HOUR)
    world.action("dig", minutes=HOUR, when="has:spade", rank=-1)
    ended = heard(world, "errand-ended")
    world.advance(3 * DAY - 2 * HOUR)
    assert [event.why for event in ended] == ["unfinished"]
    assert world.ceres.money("crown") == 0


def test_the_overloaded_share_their_load_and_leave_the_rest(create):
    world = borderland(create)
    world.parties.item("anvil", 10)
    enlist(world, ["ada"], inventory={"anvil": 9})
    enlist(world, ["bram"], traits={"strength": 1})
    world.parties.form("ada", ["bram"])
    assert world.parties.load("ada").weight == world.parties.load("ada").capacity == 30
    assert world.get("bram").inventory == {"anvil": 4.5}
    assert world.ceres.stock("keep", "anvil") == 1.5
    assert books_balance(world)


def test_nobody_in_a_party_carries_over_256_items_even_weightless_ones(create):
    world = borderland(create)
    world.parties.item("spell", 0)
    band(world, ["ada"], inventory={"spell": 300})
    assert world.parties.load("ada").items == 256


def test_a_friendly_guard_lowers_encounters_except_while_it_changes(create):
    world = borderland(create, start=5 * HOUR, keep={"held_by": "crown", "guard": 0.8})
    world.parties.road("keep", "ford", {"nature": 1, "crown": 2, "rebels": 0.5})

    def rates(side):
        return world.parties.encounter_rates("ford", "keep", side)

    assert rates("crown") == pytest.approx({"nature": 0.6, "rebels": 0.3})
    assert rates("rebels") == {"nature": 1, "crown": 2}
    world.advance(HOUR)
    assert rates("crown")["nature"] == pytest.approx(0.9)
    world.advance(HOUR)
    assert rates("crown")["nature"] == pytest.approx(0.6)
    world.parties.capture("keep", "rebels")
    assert rates("crown")["nature"] == 1


def test_encounters_come_at_about_the_declared_rate(create):
    world = borderland(create)
    world.parties.foe("gnats", might=0, toughness=0.01, fewest=1, most=1)
    world.parties.road("keep", "ford", {"nature": 0.25})
    for number in range(100):
        band(world, [f"p{number}"])
        world.parties.travel(f"p{number}", "ford")
    battles = heard(world, "battle-began")
    world.advance(3 * HOUR)
    assert 28 <= len(battles) <= 50  # 100 * (1 - exp(-0.25 * 2)) is 39.


def test_quests_and_ambushes_give_one_hash(create):
    def build(**settings):
        world = quest_world(create, **settings)
        world.parties.foe("wolves", might=0.7)
        world.parties.road("ford", "barrow", {"nature": 2})
        return world

    # The save falls in the middle of the ambush at the barrow.
    world, hashes = hashes_every_way(build, lambda world: None, 5 * HOUR + 26)
    assert len(set(hashes)) == 1
    assert world.westmarch.find(kind="fought")


def test_a_story_tells_of_a_quest_that_a_games_module_cut_short(create):
    class Tolls(Module):
        name = "tolls"

        def errand_reached(self, leader, party, errand):
            errand["failure"] = "toll unpaid"

    world = create(extra=[Tolls()])
    world.place("keep")
    world.place("ford")
    world.link("keep", "ford", 5)
    world.parties.quest("cross", at="keep", to="ford")
    world.person("ada", home="keep")
    world.parties.form("ada")
    world.parties.take_quest("ada", "cross")
    world.advance(HOUR)
    assert "(toll unpaid), having failed to cross" in world.irulan.tell(minimum=0)
