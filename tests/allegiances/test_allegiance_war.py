from functools import partial

import pytest
from coast_scenes import DOVE, HAWK, MISER, chronicle, coast, settle, whats, when
from society_scenes import hashes_every_way

from tyrell_actors import DAY, HOUR
from tyrell_actors.tools import voight_kampff


def lose_the_port(world, days):
    """The one scripted step."""
    events = chronicle(world)
    world.parties.capture("port", "cor")
    with voight_kampff.Monitor(world, checks=["conservation"]) as monitor:
        for _ in range(days):
            world.advance(DAY)
            monitor.sample()
    assert monitor.failures == []
    return events


def test_a_port_is_taken_ships_vanish_scouts_bring_word_trade_fails_and_war_follows(create):
    world = coast(create)
    events = lose_the_port(world, 30)
    assert whats(events)[:7] == [
        "sent-scouts",
        "heard-of-conquest",
        "broke-off-trade",
        "appealed",
        "declared-war",
        "gained-place",
        "made-peace",
    ]
    (seized,) = world.westmarch.find(kind="was-seized")
    assert seized.time < DAY < when(events, "sent-scouts")
    assert when(events, "heard-of-conquest") >= when(events, "sent-scouts") + 12 * HOUR
    assert [ruling.what for ruling in world.allegiances.decisions("ard", "cor")] == [
        "broke-off-trade",
        "declared-war",
        "made-peace",
    ]
    assert world.parties.holder("port") == "ard"
    assert world.allegiances.get("ard").stores["grain"] > 0
    story = world.irulan.tell(minimum=0.5)
    assert "led Ard to war against Cor, to take port and its grain" in story


def test_with_another_supplier_there_is_no_war(create):
    world = coast(create, farm=3)
    events = lose_the_port(world, 30)
    assert whats(events) == ["sent-scouts", "heard-of-conquest", "broke-off-trade"]
    assert world.allegiances.get("ard").hardship == 0
    assert world.ceres.money("dun") > 0


def test_a_distant_partner_who_steps_in_averts_the_war(create):
    world = coast(create, farm=3, trade_range=7 * HOUR)
    offers = chronicle(world, "dun")
    events = lose_the_port(world, 35)
    assert whats(events)[-1] == "appealed"
    assert whats(offers) == ["stepped-in"]
    assert world.allegiances.get("ard").hardship < 0.1


@pytest.mark.parametrize(("folk", "solution"), [(DOVE, "paid-tribute"), (MISER, "rationed")])
def test_other_peoples_choose_other_solutions(create, folk, solution):
    world = coast(create, folk=folk)
    events = lose_the_port(world, 28)
    assert whats(events)[-1] == solution
    assert ("grain" in world.allegiances.get("ard").stores) == (solution == "paid-tribute")


def test_a_solution_that_failed_is_not_tried_again(create):
    world = coast(create, folk=MISER, ard={"stores": {}}, appeal_days=1, crisis_days=2)
    assert whats(lose_the_port(world, 9))[-3:] == ["rationed", "appealed", "paid-tribute"]


def test_anyone_is_sent_when_nobody_meets_the_conditions_for_a_crew(create):
    world = coast(create, ard={"crew": "is:sailor"})
    world.advance(11 * HOUR)
    assert len(world.parties.find()[0].members) == 3


@pytest.mark.parametrize(
    ("government", "solution"),
    [("monarchy", "rationed"), ("council", "paid-tribute"), ("republic", "declared-war")],
)
def test_the_form_of_government_says_whose_solution_counts(create, government, solution):
    world = coast(create, ard={"government": government, "ruler": "queen"})
    world.person("queen", home="ardhall", groups=["ard"], traits=MISER | {"ambition": 1})
    for village in ("north", "south"):
        world.place(village, held_by="ard")
        settle(world, "ard", village, 1, DOVE)
    assert solution in whats(lose_the_port(world, 24))


def test_a_province_that_wants_another_solution_breaks_away_with_a_clean_record(create):
    world = coast(create, ard={"government": "monarchy", "stores": {"grain": 288}})
    world.place("march", region="vale", held_by="ard")
    world.link("march", "ardhall", 4 * HOUR)
    settle(world, "ard", "march", 12, DOVE | {"extraversion": 0.9})
    lose_the_port(world, 24)
    free = world.allegiances.get("ard_free")
    assert (free.label, free.territory, free.government) == ("Free Ard", ("march",), "republic")
    assert free.ruler in world.fellowship.members("ard_free")
    assert len(world.fellowship.members("ard_free")) == free.people == 12
    assert free.treasury > 0
    assert free.wars == ()
    assert "broke-off-trade" in [one.what for one in world.allegiances.decisions("ard", "cor")]
    assert [one.what for one in world.allegiances.decisions("ard_free", "cor")] == ["paid-tribute"]


@pytest.mark.parametrize(("regard", "answer"), [(0.7, "joined-war"), (0.3, "stayed-out")])
def test_only_a_close_friend_answers_the_call_to_arms(create, regard, answer):
    world = coast(create, ard={"regard": {"dun": 0.5}})
    events = chronicle(world, "dun")
    world.allegiances.set_regard("dun", "ard", regard)
    world.allegiances.declare_war("ard", "cor")
    world.advance(DAY)
    assert whats(events) == [answer]
    assert when(events, answer) == 8 * HOUR
    assert world.lang.test("at_war:ard", person="corhall0")
    world.allegiances.make_peace("ard", "cor")
    world.advance(DAY)
    assert "ard" not in world.allegiances.get("cor").wars


def test_a_growing_warlike_people_covets_an_unfriendly_market(create):
    world = coast(
        create, folk=HAWK | {"ambition": 1}, ard={"regard": {"bel": -0.3}}, covet=1, growth_rate=1
    )
    world.advance(4 * DAY)
    assert world.parties.holder("port") == "ard"
    assert world.allegiances.get("bel").territory == ("belhall",)


def test_an_allegiance_moves_its_seat_and_falls_with_its_last_place(create):
    world = coast(create)
    world.ceres.pay("world", "bel", 50)
    world.parties.capture("belhall", "cor")
    world.advance(HOUR)
    assert world.allegiances.get("bel").seat == "port"
    world.parties.capture("port", "cor")
    world.advance(7 * HOUR)
    assert [one.id for one in world.allegiances.all()] == ["ard", "cor", "dun"]
    assert world.ceres.money("cor") == 50
    assert world.fellowship.groups_of("belhall0") == ["cor"]


def test_a_dead_ruler_is_succeeded_by_the_fittest(create):
    world = coast(create, ard={"ruler": "ardhall0"})
    world.person("heir", home="ardhall", groups=["ard"], traits={"ambition": 1})
    world.advance(DAY)
    assert "allegiance: ruler of Ard" in world.describe("ardhall0")
    world.remove("ardhall0")
    world.advance(DAY)
    assert world.allegiances.get("ard").ruler == "heir"


def test_the_chain_gives_one_hash(create):
    def play(world):
        world.parties.capture("port", "cor")

    build = partial(coast, create, ard={"stores": {}}, appeal_days=1)
    world, hashes = hashes_every_way(build, play, 5 * DAY + 11 * HOUR)
    assert len(set(hashes)) == 1
    assert world.westmarch.find(kind="declared-war")
