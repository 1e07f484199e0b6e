"""One story that passes through most of the modules, and through two regions."""

from types import SimpleNamespace

import pytest

from tyrell_actors import DAY, HOUR

THEFT = "did:lark:theft"


def market_town(create, workers):
    """Chances are 0 or 1, and people stay where they are until they are sent somewhere."""
    certain = {"crime_seen": 1, "recognize_stranger": 1, "gossip": 100, "reporting": 100}
    world = create(
        seed="one story",
        start=9 * HOUR,
        workers=workers,
        config={"strict": True, "idle": HOUR},
        module_config={
            "wormtongue": certain | {"report_delay": 3 * HOUR},
            "fellowship": {"meet_gain": 0},
            "reverie": {"breaks": 1000},
        },
    )
    world.place("stalls", region="market")
    world.place("garret", region="market")
    world.place("inn", name="the Wet Dog", region="harbour")
    world.link("garret", "stalls", 2)
    world.link("stalls", "inn", 10)
    world.action("pilfer", at="stalls", minutes=5, crime="theft", tell="stole a ham at {place}")
    world.action("sup", at="inn", minutes=40)
    world.action("weep", at="home", minutes=HOUR, rank=-1)
    world.wormtongue.crime("theft", 0.5, report=1)
    world.fellowship.group("watch", kind="authority")
    world.reverie.feeling("fleeced", weight=-0.12, minutes=3 * DAY)
    world.reverie.breakdown("despair", level="minor", do="weep", tell="broke down in tears")
    rent = {"amount": 30, "every_days": 1, "to": "marta"}
    world.person("lark", name="Lark", home="garret", vars={"money": 110}, rent=rent)
    world.person("oda", name="Oda", home="stalls")
    world.person("dario", name="Dario", home="stalls", traits={"greed": 1, "honesty": 0})
    world.person("marta", name="Marta", home="inn")
    world.person("cass", name="Cass", home="garret", groups="watch")
    return world


def play(world):
    """Lark steals in front of two people and buys one of them off, with her rent money."""
    log = []
    world.on("log", log.append)
    world.direct("lark", "pilfer")
    world.advance(30)
    witnesses = world.wormtongue.witnesses("lark")
    world.wormtongue.silence("dario", "lark", "pay", 100, payer="lark")
    world.reverie.feel("lark", "fleeced")
    for id in ("marta", "oda"):
        world.direct(id, "sup")
    world.advance(HOUR)
    beliefs = {id: world.reverie.belief_record(id, THEFT) for id in ("oda", "dario", "marta")}
    world.advance_to(DAY + 23 * HOUR)
    mood_before = world.reverie.mood("lark")
    world.advance(2 * HOUR + 30)
    return SimpleNamespace(
        world=world, log=log, witnesses=witnesses, beliefs=beliefs, mood_before=mood_before
    )


@pytest.fixture
def story(create):
    return play(market_town(create, workers=0))


def test_a_theft_is_seen_and_its_rumour_weakens_on_the_way_to_another_region(story):
    assert story.witnesses == ["dario", "oda"]
    seen, heard = story.beliefs["oda"], story.beliefs["marta"]
    assert (seen.source, seen.strength) == ("saw", 1)
    # A stranger is trusted 0.6, and a telling keeps 0.9.
    assert (heard.source, heard.teller, heard.strength) == ("told", "oda", pytest.approx(0.54))


def test_the_bribed_witness_keeps_quiet_and_the_other_reports_it(story):
    world = story.world
    assert story.beliefs["dario"].silenced
    assert [report.witness for report in world.wormtongue.reports("lark")] == ["oda"]
    assert world.wormtongue.heat("lark") == pytest.approx(5 * 0.85 * 0.85)
    assert world.reverie.belief_record("cass", THEFT).teller == "oda"
    assert (world.ceres.money("lark"), world.ceres.money("dario")) == (10, 100)


def test_the_tenant_misses_the_rent_and_her_mood_falls_into_a_break(story):
    world = story.world
    assert story.mood_before == pytest.approx(0.6 - 0.12)
    assert world.reverie.belief("marta", "behind:lark") is True
    (missed,) = world.westmarch.find(kind="rent")
    (broke,) = world.westmarch.find(kind="broke")
    assert (missed.time, missed.data) == (2 * DAY, {"missed": 30})
    assert (broke.who, broke.data["kind"]) == ("lark", "despair")
    assert missed.time < broke.time


def test_the_narrator_tells_it_in_order(story):
    text = story.world.irulan.tell(story.log, minimum=0.3)
    moments = [
        "stole a ham at the stalls",
        "witnessed Lark's theft",
        "Dario took a bribe to keep quiet about Lark",
        "told Marta about Lark's theft",
        "Oda reported Lark's theft to the watch",
        "Lark could not pay the rent of 30",
        "broke down in tears",
    ]
    places = [text.find(moment) for moment in moments]
    assert min(places) >= 0, text
    assert places == sorted(places), text


def test_it_is_one_story_and_one_hash_on_two_workers(create, story):
    spread = play(market_town(create, workers=2))
    assert spread.world.hash() == story.world.hash()
    assert spread.world.irulan.tell(spread.log) == story.world.irulan.tell(story.log)
