from collections import Counter

import pytest
from brain_scenes import cottage, starve, terrify, with_ada
from society_scenes import heard

from tyrell_actors import DAY, HOUR


def reasons(world, id):
    return {c.id: c.blocked for c in world.why(id).candidates}


def test_a_new_brain_has_its_signals_chemicals_and_needs(create):
    world = cottage(create)
    world.person("ada", home="room", brain=True)
    state = world.brain.state("ada")
    assert (len(state.body), len(state.needs)) == (18, 7)
    assert list(state.chemicals.values()) == [50, 50, 30, 40, 40, 40]
    assert state.confidence == 50
    assert state.body["circadian"] == 9


def test_a_chemical_returns_to_its_baseline_at_its_own_pace(create):
    world = with_ada(create, formulas={"chemistry.serotonin": {"comfort": 0}})
    world.brain.release("ada", "dopamine", 40)
    world.brain.release("ada", "serotonin", 40)
    world.advance(10)
    chemicals = world.brain.state("ada").chemicals
    assert chemicals["dopamine"] == pytest.approx(70, abs=0.5)
    assert chemicals["serotonin"] == pytest.approx(89, abs=0.5)


def test_fasting_brings_hunger_and_stress_and_a_meal_ends_them(create):
    world = cottage(create, step=10)
    world.action("dine", minutes=20, tags="eat")
    world.person("ada", home="room", brain=True)
    fed = world.brain.state("ada")
    world.advance(10 * HOUR)
    fasting = world.brain.state("ada")
    assert fasting.body["ghrelin"] > fed.body["ghrelin"] + 20
    assert fasting.body["glucose"] < fed.body["glucose"] - 5
    assert fasting.needs["hunger"] > 60
    assert fasting.chemicals["cortisol"] > 35

    world.direct("ada", "dine")
    world.advance(20)
    after = world.brain.state("ada")
    assert after.needs["hunger"] < 35
    assert after.body["stomach"] > 50
    assert after.chemicals["dopamine"] > 65
    assert after.chemicals["endorphins"] > fasting.chemicals["endorphins"]


@pytest.mark.parametrize(
    ("kind", "sense", "rises"),
    [
        ("scream", "hearing", "cortisol"),
        ("hug", "touch", "oxytocin"),
        ("hug", "touch", "serotonin"),
        ("hit", "touch", "cortisol"),
        ("treat", "taste", "endorphins"),
        ("foul", "taste", "cortisol"),
        ("smoke", "smell", "cortisol"),
        ("fall", "proprioception", "norepinephrine"),
        ("comet", "vision", "norepinephrine"),
    ],
)
def test_each_sense_acts_at_once(create, kind, sense, rises):
    world = with_ada(create)
    before = world.brain.state("ada").chemicals[rises]
    world.sense(kind, place="room", data={"direction": "north"})
    state = world.brain.state("ada")
    assert (state.percepts[0].sense, state.percepts[0].details) == (sense, {"direction": "north"})
    assert state.chemicals[rises] > before + 3


def test_a_friends_voice_warms_and_a_strangers_does_not(create):
    world = with_ada(create)
    world.fellowship.adjust("ada", "friend", 0.6)
    levels = [world.brain.state("ada").chemicals["oxytocin"]]
    for speaker in ("stranger", "friend"):
        world.sense("speech", actor=speaker, place="room")
        levels.append(world.brain.state("ada").chemicals["oxytocin"])
    assert levels[0] == levels[1] < levels[2]


def test_hunger_turns_attention_to_food_and_leaks_back(create):
    world = cottage(create)
    world.place("larder", brain={"things": {"a pie": "food", "a broom": "object"}})
    world.person("ada", home="larder", brain=True)
    starve(world, "ada")
    thoughts = heard(world, "thought")
    world.advance(5)
    assert world.brain.state("ada").attention == "a pie"
    assert {("need", "i am hungry"), ("observation", "a pie")} <= {
        (t.kind, t.text) for t in thoughts
    }


def test_all_seven_kinds_of_thought_occur(create):
    world = with_ada(create, drift=0.02)
    world.place("room", brain={"things": {"a pie": "food"}})
    world.person("ben", home="room")
    world.fellowship.adjust("ada", "ben", 0.5)
    world.sense("impact", place="room")
    starve(world, "ada")
    kinds = set()
    for _ in range(240):
        kinds.add(world.brain.state("ada").thought.kind)
        world.advance(1)
    world.sense("impact", place="room")
    kinds.add(world.brain.state("ada").thought.kind)
    assert kinds == {"need", "confusion", "observation", "memory", "social", "idle", "drift"}


def hungry_beside_a_stranger(create, danger):
    world = cottage(create, brake=101)
    world.place("yard", brain={"ambience": {"scream": danger}})
    world.action("eat", minutes=20, base=1, tags="eat")
    world.action("greet", minutes=5, base=1, tags="approach", target="person")
    world.action("stand", minutes=3 * HOUR)
    world.person("ada", home="yard", brain=True)
    world.person("stranger", home="yard")
    for id in ("ada", "stranger"):
        world.direct(id, "stand")
    world.advance(2 * HOUR)
    starve(world, "ada")
    world.brain.release("ada", "norepinephrine", 1)
    if danger:
        world.sense("scream", place="yard")
    world.direct("ada", None)
    return world


def test_hungry_and_threatened_someone_eats_but_will_not_approach_a_stranger(create):
    assert reasons(hungry_beside_a_stranger(create, 0), "ada")["greet"] is None
    world = hungry_beside_a_stranger(create, 1)
    assert reasons(world, "ada") == {"eat": None, "greet": "inhibited"}
    assert world.body("ada").action == "eat"


def test_why_shows_the_networks_score_and_a_routine_outranks_it(create):
    world = cottage(create, exploration=(0, 0))
    world.action("eat", minutes=20, base=1, tags="eat")
    world.action("sweep", minutes=20)
    world.person("ada", home="room", brain=True, routine=[(10, "room", "sweep"), (11, None, "*")])
    world.advance(1)
    starve(world, "ada")
    world.interrupt("ada")
    score = world.brain.state("ada").scores["eat"]
    assert (f"brain: eat scores {score:.2f}", 4) in world.why("ada").picked.parts

    world.advance(HOUR)
    starve(world, "ada")
    world.interrupt("ada")
    assert world.body("ada").action == "sweep"
    assert world.brain.state("ada").monologue[-1].startswith("sweep, because")


def test_two_equal_needs_make_someone_hesitate_until_stress_forces_one(create):
    world = cottage(create)
    world.action("pee", minutes=5, base=1, tags="urinate")
    world.action("squat", minutes=5, base=1, tags="defecate")
    world.person("ada", home="room", brain=True)
    world.brain.set_body("ada", {"bladder": 100, "bowel": 100})
    world.advance(5)
    assert reasons(world, "ada") == {"pee": "hesitating", "squat": "hesitating"}
    assert "torn between two needs" in world.describe("ada")
    world.advance(7)
    assert world.body("ada").action in ("pee", "squat")


def test_nobody_sleeps_standing_or_eats_while_running(create):
    world = with_ada(create)
    world.action("nap", minutes=20, base=1, tags="sleep")
    world.action("eat", minutes=20, base=1, tags="eat")
    starve(world, "ada")
    for posture, blocked in (("standing", ["nap"]), ("running", ["eat", "nap"])):
        world.brain.hold_posture("ada", posture)
        world.interrupt("ada")
        why = reasons(world, "ada")
        assert sorted(id for id in why if why[id] == f"is_{posture}") == blocked


def reflex_shares(create, threat, times, *, enemy=False):
    world = with_ada(create, modules=["fellowship", "brain"], reflex_minutes=1, step=1)
    reflexes = heard(world, "reflex")
    world.tune("brain", {"prediction_learning": 0, "memorable": 1, "memories": 5})
    if enemy:
        world.fellowship.adjust("ada", "foe", -1)
        world.sense("scream", actor="foe", place="room", strength=0.1)
    world.tune("brain", {"half_lives": {"cortisol": 1e9, "norepinephrine": 1e9}})
    world.tune("brain", {"formulas": {"body.pain": {"pain": 0, "inflammation": 0, "bursting": 0}}})
    terrify(world, "ada", threat)
    world.advance(times)
    counts = Counter(event.reflex for event in reflexes)
    assert counts.total() >= times
    return [counts[name] / counts.total() for name in ("flee", "freeze", "fight")]


def test_the_brake_splits_sixty_thirty_ten(create):
    assert reflex_shares(create, 70, 800) == pytest.approx([0.6, 0.3, 0.1], abs=0.04)


def test_extreme_threat_freezes_and_an_enemy_angers(create):
    assert reflex_shares(create, 100, 120)[1] > 0.5
    assert reflex_shares(create, 70, 120, enemy=True)[2] > 0.25


@pytest.mark.parametrize(("tagged", "haven"), [(True, "cellar"), (False, "lane")])
def test_the_brake_overrides_even_the_storys_orders(create, tagged, haven):
    world = cottage(create, reflexes={"freeze": 0, "fight": 0})
    for place in ("lane", "cellar"):
        world.place(place)
    world.link("room", "lane", 1)
    world.link("lane", "cellar", 1)
    world.action("guard", at="room", minutes=HOUR)
    if tagged:
        world.action("hide", at="cellar", minutes=10, tags="flee")
    world.person("ada", home="room", brain=True)
    world.direct("ada", "guard", rank=50)
    world.advance(5)
    terrify(world, "ada", 62)
    assert world.brain.state("ada").posture == "running"
    world.advance(4)
    assert world.get("ada").place == haven
    world.advance(20)
    assert world.body("ada").action == "guard"


def test_chronic_stress_raises_the_baseline_blunts_reward_and_raises_the_threshold(create):
    world = cottage(create, modules=["brain"], step=60, brake=101, start=0, unseen=None)
    world.place("front", brain={"ambience": {"scream": 1}})
    world.person("ada", home="front", brain=True)
    world.person("ben", home="room", brain=True)
    world.advance(12 * DAY)
    ada, ben = (world.brain.character(id) for id in ("ada", "ben"))
    assert (ada.personality["cortisol"], ben.personality["cortisol"]) == (36, 30)
    assert ada.threshold > 45 >= ben.threshold

    def joy(id):
        before = world.brain.state(id).chemicals["dopamine"]
        world.sense("treat", seen_by=[id])
        return world.brain.state(id).chemicals["dopamine"] - before

    assert joy("ada") < 0.5 * joy("ben")


def test_what_someone_keeps_doing_changes_who_they_are(create):
    world = cottage(create, modules=["brain"], step=60, start=0)
    world.action("chat", minutes=20, tags="talk", fill=False)
    world.person("ada", home="room", brain=True)
    before = world.brain.character("ada")
    world.direct("ada", "chat", repeat=True)
    world.advance(2 * DAY)
    after = world.brain.character("ada")
    assert after.personality["talkativeness"] == pytest.approx(0.5 * 1.02)
    assert after.habits["talk"] > 0 > after.habits["eat"]
    assert after.self_model["i miss people"] > before.self_model["i miss people"] + 0.2
    assert after.self_model["i am quiet"] < before.self_model["i am quiet"] - 0.2
    assert after.personality["confidence_stability"] > 0.5
    assert after.exploration < before.exploration / 2


@pytest.mark.parametrize(("taste", "direction"), [(1, -1), (-1, 1)])
def test_outcomes_make_an_action_feel_safer_or_riskier(create, taste, direction):
    world = with_ada(create, step=10)
    world.action("eat", minutes=10, tags="eat", brain={"taste": taste, "portion": 0.3})
    for _ in range(5):
        world.brain.set_body("ada", {"ghrelin": 95 if taste > 0 else 0})
        world.direct("ada", "eat")
        world.advance(10)
    assert (world.brain.character("ada").risks["eat"] - 0.2) * direction > 0.002


def test_the_narrator_confabulates_denies_and_rewrites(create):
    world = with_ada(create, {"boldness": 0.9}, step=20, brake=101)
    world.person("ben", name="Ben", home="room")
    world.brain.release("ada", "cortisol", 30)
    world.sense("scream", place="room")
    state = world.brain.state("ada")
    assert "that must have been Ben" in state.monologue
    assert state.confidence < 50
    assert world.brain.memories("ada")[0].summary == "a scream, with Ben; it was nothing, really"

    world.action("sleep", minutes=HOUR, tags="sleep")
    world.advance(DAY)
    world.direct("ada", "sleep")
    world.advance(HOUR)
    assert world.brain.memories("ada")[0].summary == "a scream, with Ben; i was never afraid"


def test_a_body_shows_the_brains_emotion_in_place_of_reveries(create):
    world = with_ada(create, modules=["reverie", "brain"], brake=101)
    assert world.body("ada").emotion == "calm"
    terrify(world, "ada", 80)
    assert world.body("ada").emotion == "fearful"
    assert world.body("ada").mood < 0.3


def test_kindness_and_blows_move_a_relationship_on_its_own_scale(create):
    world = with_ada(create, brake=101)
    world.did("friend", "hug", to="ada")
    world.did("foe", "hit", to="ada")
    friend, foe = (world.brain.relationship("ada", id) for id in ("friend", "foe"))
    assert friend > 3 > -3 > foe
    assert friend == pytest.approx(200 * world.fellowship.regard("ada", "friend"))
    assert foe == pytest.approx(100 * world.fellowship.regard("ada", "foe"))


def test_a_child_inherits_a_mutated_personality(create):
    world = cottage(create, modules=["fellowship", "cradle", "brain"])
    world.person("ada", home="room", brain={"optimism": 0.9, "cortisol": 60})
    world.person("ben", home="room", brain={"optimism": 0.7, "cortisol": 50})
    twins = [world.cradle.birth(["ada", "ben"]) for _ in range(2)]
    first, second = (world.brain.character(getattr(id, "id", id)).personality for id in twins)
    assert first != second
    assert first["optimism"] == pytest.approx(0.8, abs=0.1)
    assert first["cortisol"] == pytest.approx(55, abs=10)
