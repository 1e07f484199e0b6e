import pytest
from reverie_scenes import flat

from tyrell_actors import DAY, HOUR
from tyrell_actors.modules.reverie.views import Belief


def strength(world, key):
    return world.reverie.belief_record("kofi", key).strength


def test_a_belief_can_be_wrong(create):
    world = flat(create, start=600)
    world.fact("open:coil", True)
    world.reverie.believe("kofi", "open:coil", False, "told", "sam", 0.6)
    assert world.reverie.thinks("kofi", "open:coil") is False
    assert world.reverie.accurate("kofi", "open:coil") is False
    assert world.reverie.belief_record("kofi", "open:coil") == Belief(
        "open:coil", False, "told", "sam", time=600, strength=0.6, hops=0, silenced=False
    )


def test_thinking_falls_back_to_the_fact_and_then_to_the_term(create):
    world = flat(create)
    world.place("workshop", hours=(9, 17))
    assert world.reverie.thinks("kofi", "open:workshop") is False
    world.fact("open:workshop", "ajar")
    assert world.reverie.thinks("kofi", "open:workshop") == "ajar"
    world.reverie.believe("kofi", "open:workshop", True)
    assert world.lang.test("thinks:open:workshop==true", person="kofi")
    world.reverie.forget("kofi", "open:workshop")
    assert world.reverie.belief("kofi", "open:workshop") is None
    assert [world.reverie.thinks("kofi", key) for key in ("@mine", "chance:x", "a=b")] == [None] * 3


def test_accuracy_needs_a_fact_and_the_same_value(create):
    world = flat(create)
    world.reverie.believe("kofi", "bells", 1.0)
    answers = [world.reverie.accurate("kofi", "bells")]
    for fact in (1, True):
        world.fact("bells", fact)
        answers.append(world.reverie.accurate("kofi", "bells"))
    assert answers == [None, True, False]


def test_the_same_value_confirms_a_belief_and_seeing_upgrades_it(create):
    world = flat(create)
    world.reverie.believe("kofi", "fire", "mill", "told", "sam", 0.6, hops=2)
    world.reverie.silence("kofi", "fire")
    world.advance(30)
    world.reverie.believe("kofi", "fire", "mill", "told", "ada", 0.2)
    assert world.reverie.beliefs("kofi") == [
        Belief("fire", "mill", "told", "sam", 30, 0.6, 2, True)
    ]
    world.reverie.believe("kofi", "fire", "mill", "saw", strength=0.7)
    world.reverie.silence("kofi", "fire", False)
    assert world.reverie.beliefs("kofi") == [Belief("fire", "mill", "saw", None, 30, 0.7, 0, False)]


@pytest.mark.parametrize(
    ("held", "arriving", "force", "outcome"),
    [
        ("saw", "told", 0.5, "old"),
        ("saw", "told", 0.6, "new"),
        ("knew", "told", 0.4, "old"),
        ("told", "told", 0.5, "new"),
        ("saw", "saw", 0.1, "new"),
        ("saw", "assumed", 0.1, "new"),
    ],
)
def test_only_hearsay_has_to_outweigh_a_different_belief(create, held, arriving, force, outcome):
    world = flat(create)
    world.reverie.believe("kofi", "key", "old", held, strength=0.5)
    world.reverie.believe("kofi", "key", "new", arriving, strength=force)
    assert world.reverie.belief("kofi", "key") == outcome


def test_beliefs_fade_a_step_each_midnight_and_sights_half_as_fast(create):
    world = flat(create, start=23 * HOUR)
    world.reverie.believe("kofi", "heard", 1, "told")
    world.reverie.believe("kofi", "seen", 1, "saw")
    world.advance(59)
    assert strength(world, "heard") == 1
    world.advance(1)
    assert strength(world, "heard") == pytest.approx(0.97)
    world.advance(DAY + 23 * HOUR)
    assert [(b.key, b.strength) for b in world.reverie.beliefs("kofi")] == [
        ("seen", pytest.approx(0.97)),
        ("heard", pytest.approx(0.97**2)),
    ]


def test_a_belief_under_the_floor_is_forgotten_for_good(create):
    world = flat(create, reverie={"saw_decay": 0.5})
    world.reverie.believe("kofi", "seen", 1, "saw")
    world.reverie.believe("kofi", "whisper", 1, strength=0.04)
    assert world.reverie.belief("kofi", "whisper") is None
    world.advance(5 * DAY - 1)
    assert strength(world, "seen") == pytest.approx(0.0625)
    world.advance(1)
    world.tune("reverie", {"belief_floor": 0})
    assert world.reverie.beliefs("kofi") == []


def test_the_forgetting_knob_counts_from_the_next_midnight(create):
    world = flat(create)
    world.reverie.believe("kofi", "key", 1)
    world.advance(1.5 * DAY)
    world.tune("reverie", {"forgetting": 2})
    world.tune("reverie", {"forgetting": 2}, person="kofi")
    assert strength(world, "key") == pytest.approx(0.97)
    world.advance(DAY)
    assert strength(world, "key") == pytest.approx(0.97**5)
    world.tune("reverie", {"forgetting": 0})
    world.advance(10 * DAY)
    assert strength(world, "key") == pytest.approx(0.97**5)


def test_effects_believe_and_forget(create):
    world = flat(create)
    effects = ["believe:rats=2", "believe:rats+=1", "believe:safe=false", "believe:x", "forget:x"]
    world.action("look", minutes=5, base=1, when="!knows:rats", then=effects)
    world.advance(HOUR)
    holding = ["believes:rats==3", "knows:safe", "!believes:safe", "!knows:x"]
    assert [c for c in holding if not world.lang.test(c, person="kofi")] == []


def test_the_cap_drops_the_weakest_gathered_belief_and_spares_the_rest(create):
    def gossip(ctx):
        for key, force in (
            ("did:player:theft", 0.1),
            ("did:kofi:theft", 0.2),
            ("a", 1),
            ("b", 0.3),
        ):
            ctx.world.reverie.apply_believe("kofi", key, True, "told", strength=force)

    world = flat(create, reverie={"belief_cap": 2})
    world.action("listen", minutes=5, base=1, then=gossip)
    world.reverie.believe("kofi", "given", True, strength=0.06)
    world.advance(5)
    keys = [belief.key for belief in world.reverie.beliefs("kofi")]
    assert keys == ["a", "b", "did:player:theft", "given"]


def test_a_belief_shares_nothing_with_the_game(create):
    world = flat(create)
    suspects = ["sam"]
    world.reverie.believe("kofi", "suspects", suspects)
    suspects.append("ada")
    world.reverie.belief("kofi", "suspects").append("ben")
    world.reverie.thinks("kofi", "suspects").append("cy")
    assert world.reverie.belief("kofi", "suspects") == ["sam"]
