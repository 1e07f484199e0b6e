import json

import pytest
from brain_scenes import cottage, with_ada
from society_scenes import heard

from tyrell_actors import DAY, HOUR
from tyrell_actors.errors import DefinitionError, InputError


def test_hours_together_move_someone_through_the_five_stages(create):
    world = with_ada(create)
    seen = []
    for hours in (0.49, 0.01, 1.5, 6, 17):
        known, model = world.brain.interact("ada", hours), world.speech.model("ada")
        seen.append((known.stage, known.tier, model and model.capacity))
    assert seen == [
        ("stranger", 2, None),
        ("acquaintance", 1, 500),
        ("friend", 1, 1500),
        ("close friend", 1, 3000),
        ("confidant", 1, 5000),
    ]
    assert world.brain.relationship("ada", "player") > 40


def test_a_new_friend_pushes_the_least_close_out_of_a_full_circle(create):
    world = cottage(create, circle=2)
    world.place("far", region="east")
    for id, home in (("ada", "room"), ("ben", "far"), ("cy", "far")):
        world.person(id, home=home, brain=True)
    world.brain.interact("ada", 30)
    world.brain.interact("ben", 3)
    moves = heard(world, "tier")
    world.brain.interact("cy", 1)
    assert world.brain.circle() == ["ada", "cy"]
    assert {(move.id, move.tier) for move in moves} == {("cy", 1), ("ben", 2)}
    assert world.speech.model("ben") is None
    world.remove("ada")
    assert world.brain.circle() == ["cy"]


def farmer_left_alone(create):
    world = cottage(create, step=60, unseen=DAY, start=0)
    world.action("reap", label="reaping", minutes=8 * HOUR, tags="work")
    world.speech.vocabulary("thing_nouns", {"the harvest": "reap"})
    world.person("hob", home="room", brain=True, routine=[(8, "room", "reap"), (16, None, "*")])
    return world


def test_someone_long_unseen_lies_dormant_and_catches_up_when_met(create):
    world = farmer_left_alone(create)
    world.advance(DAY - 1)
    running = len(json.dumps(world.save()))
    world.advance(2)
    assert world.brain.acquaintance("hob").tier == 3
    assert world.brain.state("hob") is None
    assert len(json.dumps(world.save())) < running / 3

    world.advance(10 * DAY)
    world.did("wolf", "hit", to="hob")
    world.advance(10 * DAY)
    before, weight = world.brain.character("hob"), world.speech.weights("hob").get("the harvest", 1)
    assert world.brain.interact("hob").tier == 2

    memories = world.brain.memories("hob", everything=True)[before.memories :]
    assert [m.kind for m in memories].count("work") == 20
    assert [(m.who, m.time // DAY) for m in memories if m.kind == "hit"] == [(["wolf"], 11)]
    assert world.speech.weights("hob")["the harvest"] > weight + 2
    assert world.brain.character("hob").habits["work"] > before.habits["work"] + 0.2


def test_memories_survive_dormancy_and_tallies_stay_bounded(create):
    world = farmer_left_alone(create)
    world.tune("brain", {"tally_days": 3})
    world.advance(DAY - 5)
    world.sense("scream", place="room")
    world.advance(20 * DAY)
    assert world.brain.memories("hob", everything=True)[-1].clarity > 0.85
    count = world.brain.character("hob").memories
    world.brain.interact("hob")
    assert world.brain.character("hob").memories == count + 3


def test_a_brain_can_be_given_in_play_and_waits_while_its_owner_is_away(create):
    world = cottage(create)
    world.action("eat", minutes=10, tags="eat")
    world.person("ada", home="room", brain=False)
    world.advance(10)
    assert world.brain.acquaintance("ada") is None
    world.brain.give("ada", {"optimism": 1})
    world.advance(2)
    assert world.body("ada").emotion == "content"
    hunger = world.brain.state("ada").needs["hunger"]
    world.away("ada", world.now + DAY)
    world.advance(DAY + 1)
    assert world.brain.state("ada").needs["hunger"] == pytest.approx(hunger, abs=5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda w: w.brain.give("ada"), "already has a brain"),
        (lambda w: w.brain.give("ben", {"optimsm": 1}), "Did you mean 'optimism'"),
        (lambda w: w.brain.give("ben", {"optimism": 2}), "optimism must be from 0 to 1"),
        (lambda w: w.brain.interact("ben"), "has no brain"),
        (lambda w: w.brain.interact("ada", -1), "hours"),
        (lambda w: w.brain.interact("ada", by="ada"), "themselves"),
        (lambda w: w.brain.release("ada", "dopamin", 1), "dopamine"),
        (lambda w: w.brain.set_body("ada", {"temperature": 50}), "from 36 to 42"),
        (lambda w: w.brain.set_body("ada", {"glucos": 5}), "Did you mean 'glucose'"),
        (lambda w: w.brain.stimulus("bell", sense="sound"), "sense"),
        (lambda w: w.tune("brain", {"formulas": {"needs.hungr": {}}}), "needs.hunger"),
        (lambda w: w.tune("brain", {"formulas": {"needs.hunger": {"grelin": 1}}}), "'ghrelin'"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(create, call, message):
    world = with_ada(create)
    world.person("ben", home="room")
    before = world.hash()
    with pytest.raises((InputError, DefinitionError), match=message):
        call(world)
    assert world.hash() == before
