"""Reactions, priorities and personality."""

import pytest
from knowledge_scenes import only, shores

import tyrell_actors as tyrell
from tyrell_actors import DAY, HOUR
from tyrell_actors.modules.knowledge.emotions import Emotions
from tyrell_actors.modules.knowledge.views import Reaction

LEADER = {"extraversion": 1, "perceiving": 0}
PEASANT = {"extraversion": 0, "perceiving": 1, "feeling": 1}


def test_a_reaction_is_in_steps_and_never_neutral(create):
    world = shores(create)
    world.knowledge.kind("ruin", anger=1, fear=1, worry=1, grief=1, joy=-1)
    world.knowledge.kind("feast", joy=1)
    for kind in ("weather", "raid", "ruin", "feast"):
        world.person(kind, home="mill")
        world.knowledge.learn(kind, kind)
    assert only(world, "weather").reaction == Reaction(0, 0, 0, 0, 1)
    assert only(world, "raid").reaction == Reaction(4, 2, 0, 0, -3)
    assert only(world, "ruin").reaction == Reaction(7, 7, 7, 7, -8)
    assert only(world, "feast").reaction == Reaction(0, 0, 0, 0, 8)


def test_a_changed_reaction_is_averaged_with_the_last_two(create):
    world = shores(create, knowledge={"colouring": 0})
    world.knowledge.kind("ghost", fear=1)
    world.knowledge.learn("ann", "ghost")
    world.knowledge.kind("ghost", fear=0)
    fears = []
    for _ in range(4):
        world.knowledge.learn("ann", "ghost")
        fears.append(only(world, "ann").reaction.fear)
    assert fears == [(0 + 7 + 7) // 3, (0 + 4 + 7) // 3, (0 + 3 + 4) // 3, (0 + 2 + 3) // 3]


def test_the_fearless_and_the_fearful_take_one_item_differently(create):
    world = shores(create, people=())
    for id, courage in (("bold", 1), ("timid", 0)):
        world.person(id, home="mill", traits={"courage": courage})
        world.knowledge.learn(id, "raid")
    assert [only(world, id).reaction.fear for id in ("bold", "timid")] == [1, 3]


def test_emotions_halve_in_four_hours_and_colour_what_is_learnt_meanwhile(create):
    world = shores(create)
    world.knowledge.stir("ann", anger=1)
    world.knowledge.learn("ann", "raid")
    assert only(world, "ann").reaction.anger == 5
    world.advance(4 * HOUR)
    mind = world.knowledge.outlook("ann")
    assert (mind.emotions["anger"], mind.colour) == (pytest.approx(0.5), "red")


def test_fear_brings_a_fearful_item_to_mind_without_changing_its_lasting_priority(create):
    world = shores(create, knowledge={"stirring": 0})
    world.knowledge.kind("ghost", importance=0.3, fear=1)
    world.knowledge.learn("ann", "raid")
    world.knowledge.learn("ann", "ghost")
    calm = world.knowledge.held("ann")
    world.knowledge.stir("ann", fear=1)
    afraid = world.knowledge.held("ann")
    assert [held.kind for held in (*calm, *afraid)] == ["raid", "ghost", "ghost", "raid"]
    assert afraid[0].priority == calm[1].priority
    assert afraid[0].momentary == pytest.approx(afraid[0].priority / 2 + 0.5)


def test_tiredness_overrides_every_priority(create):
    world = shores(create)
    world.need("energy", rise=0, start=0)
    world.action("rally", minutes=30, base=1, when="minds:raid>0.1")
    world.knowledge.learn("ann", "raid")
    world.knowledge.learn("bob", "raid")
    rested = only(world, "ann").momentary
    world.set_need("ann", "energy", 0.75)
    assert only(world, "ann").momentary == pytest.approx(rested / 2)
    world.set_need("ann", "energy", 0.9)
    assert only(world, "ann").momentary == 0
    world.advance(1)
    assert [world.get(id).doing.action for id in ("ann", "bob")] == [None, "rally"]


def test_a_leader_nurses_anger_and_grows_strong_while_a_peasant_seeks_joy(create):
    world = shores(create, people=())
    world.knowledge.kind("feast", importance=0.4, joy=0.6)
    for id, traits in (("leader", LEADER), ("peasant", PEASANT)):
        world.person(id, home="mill", traits=traits)
        world.knowledge.learn(id, "raid", lasting=True)
        world.knowledge.learn(id, "feast", lasting=True)
    world.advance(40 * DAY)
    assert (only(world, "leader").kind, only(world, "leader").priority) == ("raid", 1)
    assert (only(world, "peasant").kind, only(world, "peasant").priority) == ("feast", 1)
    leader, peasant = world.get("leader").traits, world.get("peasant").traits
    assert (leader["strength"] > 0.52, "skill" in leader) == (True, False)
    assert (peasant["skill"] > 0.52, "strength" in peasant) == (True, False)


def test_a_perceiver_cares_less_and_forgets_sooner(create):
    world = shores(create, people=())
    for id, perceiving in (("judger", 0), ("idler", 1)):
        world.person(id, home="mill", traits={"perceiving": perceiving})
        world.knowledge.learn(id, "price")
    judger, idler = only(world, "judger"), only(world, "idler")
    assert (judger.until, idler.until) == (24 * HOUR, 8 * HOUR)
    assert judger.priority / idler.priority == pytest.approx(1.25 / 0.75, rel=0.02)


def test_a_child_inherits_a_personality_with_some_drift(create):
    world = shores(create, ["cradle", "knowledge"], people=())
    traits = {"extraversion": 0.8, "intuition": 0.8, "feeling": 0.2, "perceiving": 0.2}
    world.person("ma", home="mill", traits=traits)
    world.person("pa", home="mill", traits=traits)
    world.cradle.birth(["ma", "pa"], id="kid")
    world.advance(HOUR)
    mind = world.knowledge.outlook("kid")
    assert mind.type == "ENTJ"
    assert mind.personality != traits
    assert mind.personality == pytest.approx(traits, abs=0.2)


def test_a_strong_reaction_is_a_feeling_that_ends_its_opposite(create):
    world = shores(create, ["reverie", "knowledge"])
    world.knowledge.kind("feast", joy=0.9)
    world.knowledge.kind("omen", joy=0.9, emotion="hope")
    felt = []
    for kind in ("weather", "raid", "omen", "feast"):
        world.knowledge.learn("ann", kind)
        felt.append(sorted(feeling.id for feeling in world.reverie.feelings("ann")))
    assert felt == [[], ["anger"], ["anger", "hope"], ["hope", "joy"]]
    assert [only(world, "ann", kind=k).colour for k in ("raid", "omen")] == ["red", "green"]


def test_the_vocabulary_has_eight_pairs_and_spares_the_games_own_feeling(create):
    world = create()
    world.reverie.feeling("hope", weight=0.5, minutes=5)
    world.knowledge.kind("omen")
    names = {emotion.name: emotion for emotion in world.knowledge.vocabulary()}
    paired = [emotion for emotion in names.values() if emotion.opposite]
    assert (len(names), len(paired)) == (22, 16)
    assert all(names[emotion.opposite].positive != emotion.positive for emotion in paired)
    assert names.keys() <= world.reverie.feeling_defs.keys()
    assert world.reverie.feeling_defs["hope"].weight == 0.5


class Loyalties(tyrell.Module):
    name = "loyalties"

    def appraise(self, person, item, usual):
        return Emotions(joy=1) if item.subject == person.id else None

    def learnt(self, person, item, teller):
        person.vars["heard"] = person.vars.get("heard", 0) + 1


def test_another_module_hears_of_news_once_and_says_what_it_means(create):
    world = create(modules=["knowledge"], extra=[Loyalties()])
    world.knowledge.kind("raid", anger=1)
    world.person("ann")
    for subject in ("ann", "ann", "wolves"):
        world.knowledge.learn("ann", "raid", subject)
    assert world.get("ann").vars == {"heard": 2}
    assert [only(world, "ann", subject=s).emotion for s in ("ann", "wolves")] == ["joy", "anger"]


def test_the_inspector_and_the_narrator_tell_what_someone_knows(create):
    world = shores(create)
    world.knowledge.kind("raid", anger=1, label="a raid")
    item = world.knowledge.learn("ann", "raid", "wolves", "inn")
    world.knowledge.tell("ann", "bob", item)
    assert "on their mind: a raid (wolves) at inn" in world.describe("ann")
    (row,) = world.palantir.inspect("ann")["modules"]["knowledge"]["knows"]
    assert (row["memory"], row["colour"]) == ("short", "red")
    assert "heard from ann of a raid (wolves) at" in world.irulan.day("bob").lower()
