import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reverie_scenes import factors, flat
from society_scenes import heard

import tyrell_actors as tyrell
from tyrell_actors import DAY, HOUR


def test_each_insult_stings_less_and_a_fourth_refreshes_the_oldest(create):
    world = flat(create)
    moods = [world.reverie.mood("kofi")]
    for _ in range(4):
        world.reverie.feel("kofi", "insulted", "the player")
        moods.append(world.reverie.mood("kofi"))
        world.advance(HOUR)

    assert moods == pytest.approx([0.6, 0.45, 0.33, 0.234, 0.234])
    held = world.reverie.feelings("kofi")
    assert [feeling.until - 2 * DAY for feeling in held] == [60, 120, 180]
    assert [feeling.weight for feeling in held] == pytest.approx([-0.15, -0.12, -0.096])
    assert (held[0].label, held[0].emotion, held[0].cause) == ("insulted", "angry", "the player")


def test_stacks_run_out_one_by_one(create):
    world = flat(create)
    world.reverie.feel("kofi", "insulted")
    world.advance(DAY)
    world.reverie.feel("kofi", "insulted")
    world.advance(DAY - 1)
    assert world.reverie.mood("kofi") == pytest.approx(0.33)
    world.advance(1)
    assert world.reverie.mood("kofi") == pytest.approx(0.45)
    world.advance(DAY)
    assert world.reverie.feelings("kofi") == []


def test_stacks_are_counted_apart_when_feelings_interleave(create):
    world = flat(create)
    world.reverie.feeling("blip", weight=0.01, minutes=1)
    world.reverie.feeling("praised", weight=0.1, minutes=DAY, stack=2, stack_mul=0.5)
    for feeling in ["blip", "insulted", "praised"] * 5:
        world.reverie.feel("kofi", feeling)
        world.advance(1)
    assert world.reverie.mood("kofi") == pytest.approx(0.234 + 0.1 + 0.05)


@pytest.mark.parametrize(
    ("id", "label", "weight", "hours", "stack", "emotion"),
    [
        ("catharsis", "Got it out of my system", 0.25, 48, 1, "relieved"),
        ("conscience", "A guilty conscience", -0.1, 24, 3, "guilty"),
        ("witnessed", "Saw something bad", -0.06, 12, 2, "tense"),
        ("frustrated", "Nothing went right", -0.06, 6, 3, "angry"),
        ("grief", "Grieving", -0.3, 168, 1, "sad"),
        ("scared", "Frightened", -0.15, 24, 2, "scared"),
        ("helped", "Someone helped me", 0.1, 24, 3, "happy"),
        ("wronged", "Someone did me wrong", -0.12, 48, 3, "angry"),
    ],
)
def test_the_built_in_feelings_need_no_declaring(create, id, label, weight, hours, stack, emotion):
    world = flat(create)
    for _ in range(4):
        world.reverie.feel("kofi", id)
    first, *rest = world.reverie.feelings("kofi")
    assert (first.label, first.weight, first.until) == (label, weight, hours * HOUR)
    assert (first.emotion, len(rest) + 1) == (emotion, stack)


def test_a_game_can_replace_a_built_in_feeling(create):
    world = flat(create)
    world.reverie.feeling("grief", weight=-0.5, minutes=10).feel("kofi", "grief")
    assert world.reverie.mood("kofi") == pytest.approx(0.1)
    assert world.reverie.feeling_defs["grief"].minutes == 10


def test_needs_drag_the_mood_by_their_mean_urgency(create):
    world = flat(create)
    world.need("hunger", rise=0, start=0.64)  # Urgency 0.64 ** 1.5 = 0.512.
    world.need("rest", rise=0, start=0.2, curve="linear")
    assert world.reverie.mood("kofi") == pytest.approx(0.6 - (0.512 + 0.2) / 2 * 0.5)


def test_mood_stays_between_0_and_1_and_is_a_half_for_nobody(create):
    world = flat(create, "kofi", "sam")
    world.reverie.feeling("bliss", weight=1, minutes=5).feeling("ruin", weight=-1, minutes=5)
    world.reverie.feel("kofi", "bliss")
    world.reverie.feel("sam", "ruin")
    assert [world.reverie.mood(id) for id in ("kofi", "sam", "player")] == [1, 0, 0.5]


def test_the_feelings_knob_is_the_worlds_times_the_persons(create):
    world = flat(create, reverie={"feelings": 2})
    world.person("stoic", home="flat", tune={"reverie": {"feelings": 0.25}})
    world.reverie.feel("kofi", "insulted")
    world.reverie.feel("stoic", "insulted")
    assert world.reverie.mood("kofi") == pytest.approx(0.3)
    assert world.reverie.mood("stoic") == pytest.approx(0.525)
    world.tune("reverie", {"feelings": 0})
    assert (world.reverie.mood("kofi"), world.reverie.config.feelings) == (0.6, 0)


def test_the_heaviest_emotion_shows_once_it_is_above_the_floor(create):
    world = flat(create)
    world.reverie.feel("kofi", "witnessed")  # 0.06 tense.
    assert world.reverie.emotion("kofi") == "fine"
    world.reverie.feel("kofi", "witnessed")  # 0.108.
    world.reverie.feel("kofi", "helped")  # 0.1 happy.
    assert world.reverie.emotion("kofi") == "tense"
    world.reverie.feel("kofi", "insulted")
    body = world.body("kofi")
    assert (body.emotion, body.mood) == ("angry", pytest.approx(0.6 - 0.108 + 0.1 - 0.15))


@pytest.mark.parametrize(("level", "emotion"), [(0.79, "fine"), (0.81, "angry")])
def test_a_high_need_feeds_its_emotion(create, level, emotion):
    world = flat(create)
    world.need("hunger", rise=0, start=level, emotion="angry")  # (level - 0.7) * 0.8 against 0.08.
    assert world.reverie.emotion("kofi") == emotion


def test_an_action_gives_its_feelings_only_if_it_is_finished(create):
    world = flat(create, "kofi", "sam")
    world.reverie.feeling("good_meal", label="A good meal", weight=0.08, minutes=4 * HOUR)
    world.action("eat", minutes=40, base=1, feels=["good_meal"])
    felt = heard(world, "felt")
    world.advance(20)
    world.interrupt("sam")
    world.advance(20)
    assert [(e.id, e.time, e.feeling, e.label, e.emotion) for e in felt] == [
        ("kofi", 40, "good_meal", "A good meal", None)
    ]


def test_a_feeling_boosts_actions_by_tag_while_it_lasts(create):
    world = flat(create)
    boost = {"social": 1.5, "solitary": 0.6}
    world.reverie.feeling("lonely", weight=-0.1, minutes=25, stack=2, boost=boost)
    world.action("chat", minutes=30, base=1, tags=["social"])
    world.action("read", minutes=30, base=1, tags=["solitary"])
    world.reverie.feel("kofi", "lonely")
    world.reverie.feel("kofi", "lonely")
    world.advance(1)
    assert factors(world, "kofi", "chat") == {"feeling lonely": 1.5}
    assert factors(world, "kofi", "read") == {"feeling lonely": 0.6}
    world.advance(30)
    assert "feeling lonely" not in factors(world, "kofi", "chat")


def test_conditions_read_feelings_and_effects_give_them(create):
    world = flat(create)
    world.action("brood", minutes=10, base=1, when="!felt:insulted", then=["feel:insulted"] * 2)
    world.advance(60)
    holding = ["felt:insulted==2", "emotion:angry", "emotion==angry", "mood==0.33", "stress>0.09"]
    assert [c for c in holding if not world.lang.test(c, person="kofi")] == []
    assert world.lang.value("mood") is None


def test_stories_use_a_feelings_own_words(create):
    world = flat(create)
    world.reverie.feeling("fed", weight=0.1, minutes=5, tell=["ate well", "dined in style"])
    for feeling in ["insulted", "frustrated"] + ["fed"] * 12:
        world.reverie.feel("kofi", feeling)
        world.advance(1)
    told = [world.westmarch.describe(entry) for entry in world.westmarch.find(kind="felt")]
    assert "felt insulted" in told[0]
    assert "was frustrated" in told[1]
    assert {"ate well" in line for line in told[2:]} == {True, False}
    assert all("ate well" in line or "dined in style" in line for line in told[2:])


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 12)), max_size=30))
@settings(max_examples=25)
def test_any_run_of_feelings_keeps_the_newest_stacks_of_each(history):
    minutes, untils = (10, 25, 40), ([], [], [])
    with flat(tyrell.create) as world:
        for kind in range(3):
            world.reverie.feeling(f"f{kind}", weight=0.05, minutes=minutes[kind], stack=kind + 1)
        for kind, wait in history:
            world.reverie.feel("kofi", f"f{kind}")
            untils[kind].append(world.now + minutes[kind])
            world.advance(wait)
        held = [sum(until > world.now for until in untils[k][-k - 1 :]) for k in range(3)]
        lift = sum(0.05 * 0.8**stack for count in held for stack in range(count))
        assert world.reverie.mood("kofi") == pytest.approx(0.6 + lift)


def test_declaring_a_feeling_again_changes_those_already_held(create):
    world = flat(create)
    for _ in range(3):
        world.reverie.feel("kofi", "insulted")
    world.advance(1)
    world.reverie.feeling("insulted", weight=-0.1, minutes=DAY, stack=3, stack_mul=1)
    assert world.reverie.mood("kofi") == pytest.approx(0.3)
