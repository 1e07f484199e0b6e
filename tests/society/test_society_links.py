"""What the modules do to each other's state."""

import pytest
from society_scenes import heard, together, two_shores

from tyrell_actors import HOUR


def test_a_file_alone_lets_a_witness_recognise_someone(create):
    tuning = {"recognize_stranger": 0}
    world = two_shores(create, ["reverie", "fellowship", "wormtongue"], wormtongue=tuning)
    for id in ("oda", "bram"):
        world.person(id, home="mill")
    world.did("player", "waved", to="oda")
    assert not world.fellowship.knows("oda", "player")
    witnessed = heard(world, "witnessed")
    world.sense("theft", "player", place="mill")
    assert {event.id: event.actor for event in witnessed} == {"oda": "player", "bram": "someone"}


def test_a_threat_frightens_a_witness_and_marks_only_that_actors_deeds_silenced(create):
    world = two_shores(create, ["reverie", "wormtongue"], wormtongue={"scare_base": 1})
    world.wormtongue.crime("theft", 0.5)
    world.person("oda", home="mill", traits={"honesty": 0})
    for actor in ("player", "pedlar"):
        world.reverie.believe("oda", f"did:{actor}:theft", True, "saw")
    world.wormtongue.silence("oda", "player", "scare")
    silenced = {belief.key: belief.silenced for belief in world.reverie.beliefs("oda")}
    assert silenced == {"did:player:theft": True, "did:pedlar:theft": False}
    assert world.reverie.emotion("oda") == "scared"


def test_a_false_rumour_changes_the_method_that_a_plan_takes(create):
    modules = ["reverie", "wormtongue", "mentat"]
    world = two_shores(create, modules, wormtongue={"gossip": 100})
    world.action("sup", at="inn", minutes=30)
    world.action("cook", at="home", minutes=30)
    world.task("dine", [(["sup"], "thinks:open:inn"), ["cook"]])
    for id in ("oda", "bram", "cass"):
        world.person(id, home="mill")
    world.reverie.believe("oda", "open:inn", False)
    together(world, "oda", "bram", 10)
    for id in ("bram", "cass"):
        world.direct(id, "dine")
    world.advance(15)
    assert [world.get(id).doing.action for id in ("bram", "cass")] == ["cook", "sup"]


def about_to_break(create, workers=0):
    """Her next decision, at minute 10, sends her on a spree to the other region and back."""
    world = two_shores(create, ["reverie", "mentat"], workers=workers, reverie={"breaks": 1e9})
    world.action("spin", at="home", minutes=10, base=1)
    world.action("carouse", at="inn", minutes=HOUR, rank=-1)
    world.task("spree", [["carouse", "go:home"]])
    world.reverie.feeling("gloom", weight=-0.4, minutes=15)
    world.reverie.breakdown("wild", level="minor", do="spree")
    world.person("oda", home="mill")
    world.reverie.feel("oda", "gloom")
    return world


def test_a_break_that_is_a_task_crosses_regions_and_relieves_only_at_its_end(create):
    alone, spread = about_to_break(create), about_to_break(create, workers=2)
    for world in (alone, spread):
        world.advance(85)  # She caroused from 20 to 80, and is on her way home.
        assert [plan.task for plan in world.mentat.plans("oda")] == ["spree"]
        assert world.reverie.feelings("oda") == []
        world.advance(10)
        assert [feeling.id for feeling in world.reverie.feelings("oda")] == ["catharsis"]
        assert world.reverie.stress_parts("oda")[0] == 0
    assert alone.hash() == spread.hash()


def test_a_break_whose_task_fails_brings_frustration_and_no_relief(create):
    world = about_to_break(create)
    world.fact("closed:inn", True)
    world.advance(12)
    assert [event.data["why"] for event in world.westmarch.find(kind="gave-up")] == ["closed"]
    assert {feeling.id for feeling in world.reverie.feelings("oda")} == {"gloom", "frustrated"}
    assert world.get("oda").doing.action == "spin"


@pytest.mark.parametrize(("tags", "meetings"), [((), 1), ("sleep", 0)])
@pytest.mark.parametrize("first", ["rest", "read"])
def test_nobody_meets_someone_who_is_asleep(create, first, tags, meetings):
    world = two_shores(create, ["fellowship"])
    world.action("rest", minutes=HOUR, tags=tags)
    world.action("read", minutes=HOUR)
    for id, action in (("oda", first), ("bram", "read" if first == "rest" else "rest")):
        world.person(id, home="mill")
        world.direct(id, action)
    world.advance(30)
    assert len(world.westmarch.find(kind="met")) == meetings


def test_an_effect_moves_attraction_and_a_term_knows_kin(create):
    world = two_shores(create, ["fellowship", "cradle"])
    world.action("woo", minutes=5, target="person", target_if="!kin", then="attraction+=0.25")
    world.person("oda", home="mill")
    world.person("pip", home="mill", parents="oda")
    world.person("bram", home="mill")
    assert world.lang.test(["kin:pip", "!kin:bram"], person="oda")
    world.direct("oda", "woo")
    world.advance(6)
    assert [world.fellowship.attraction("oda", id) for id in ("bram", "pip")] == [0.25, 0]


@pytest.mark.parametrize(
    ("label", "words"),
    [("A good meal", "had a good meal"), ("Lonely", "felt lonely"), (None, "felt left out")],
)
def test_a_feeling_with_no_tell_reads_as_a_sentence(create, label, words):
    world = two_shores(create, ["reverie"])
    world.reverie.feeling("left_out", weight=0.1, minutes=HOUR, label=label)
    world.person("oda", home="mill")
    world.reverie.feel("oda", "left_out")
    assert [world.westmarch.describe(e) for e in world.westmarch.find(kind="felt")] == [words]
