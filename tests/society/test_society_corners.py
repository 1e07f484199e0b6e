"""Corners where a short cut in deciding, meeting or gossip could change what happens."""

import pytest

import tyrell_actors as tyrell
from tyrell_actors.module import personal
from tyrell_actors.modules.fellowship.ties import ties_of
from tyrell_actors.modules.reverie.beliefs import believe
from tyrell_actors.modules.wormtongue.gossip import trust_in
from tyrell_actors.modules.wormtongue.settings import WormtongueConfig

DAY = tyrell.DAY


def kitchen(*people, **settings):
    world = tyrell.create(seed="kitchen", **settings)
    world.place("hearth")
    world.action("stir", minutes=30, base=0.01)
    for id in people:
        world.person(id, home="hearth")
    return world


@pytest.mark.parametrize("recording", [True, False])
def test_a_cooldown_holds_while_a_condition_asks_why_someone_else_does_not_act(recording):
    world = kitchen("bram")
    world.palantir.enabled = recording
    world.action("feast", minutes=30, base=5, cooldown=600)
    world.action("nap", minutes=5)
    world.action("pry", minutes=30, when=lambda ctx: ctx.world.why_not("bram", "nap") is None)
    world.person("oda", home="hearth", routine=[(0, "hearth", "pry")])
    world.advance(300)
    assert world.stats().starts["feast"] == 2


@pytest.mark.parametrize(("strength", "forgetting"), [(0, 1), (1, 5000)])
def test_with_no_floor_the_faintest_belief_is_still_told(strength, forgetting):
    settings = {"reverie": {"belief_floor": 0, "forgetting": forgetting}}
    world = kitchen("oda", modules=["reverie", "wormtongue"], module_config=settings)
    world.reverie.believe("oda", "fire", True, strength=strength)
    world.advance(9 * DAY)
    world.person("bram", home="hearth")
    world.advance(DAY)
    assert [belief.key for belief in world.reverie.beliefs("bram")] == ["fire"]


def test_may_pair_is_asked_before_the_meeting_is_counted():
    counts = []

    class Chaperone:
        name = "chaperone"

        def may_pair(self, person):
            counts.extend(tie.met for tie in ties_of(person))
            return True

    world = kitchen(*"abcdef", modules=["fellowship"], extra=[Chaperone()])
    world.advance(600)
    assert min(counts) == 0 < max(counts)


def test_a_belief_that_is_refused_leaves_nothing_behind():
    def hash_after(value):
        def try_to_believe(ctx, _):
            person = ctx.world.people["oda"]
            with pytest.raises(ValueError, match="JSON"):
                believe(person, "fire", value)

        world = kitchen("oda", "bram", modules=["reverie", "wormtongue"])
        world.define_input("try", try_to_believe if value else lambda *_: None)
        world.input("try", None)
        world.advance(DAY)
        return world.hash()

    assert hash_after({"a set"}) == hash_after(None)


def test_a_module_can_ask_how_far_someone_trusts_a_teller():
    world = kitchen("oda", "bram", modules=["fellowship", "wormtongue"])
    world.term("trust", personal(trust_in))
    stranger = world.lang.value("trust:bram", person="oda")
    world.fellowship.adjust("oda", "bram", 0.5)
    config = WormtongueConfig()
    assert stranger == config.trust_base
    friend = world.lang.value("trust:bram", person="oda")
    assert friend == pytest.approx(config.trust_base + 0.5 * config.trust_regard)
