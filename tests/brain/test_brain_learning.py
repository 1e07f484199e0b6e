"""Each kind of learning, against a control that cannot learn."""

from statistics import mean

import pytest
from brain_scenes import cottage, with_ada

from tyrell_actors import DAY, HOUR

SEEDS = ("ash", "elm", "yew")


def listen_to_the_mill(world, turns):
    """It knocks every third minute. The first level's mean error, and the levels reached."""
    errors, levels = [], []
    for _ in range(turns):
        world.sense("footsteps", place="room", strength=0.6)
        for _ in range(3):
            state = world.brain.state("ada")
            errors.append(state.errors[0])
            levels.append(state.level)
            world.advance(1)
    return mean(errors), levels


@pytest.mark.parametrize("seed", SEEDS)
def test_a_routine_is_learnt_and_only_a_surprise_reaches_the_third_level(create, seed):
    learner = with_ada(create, seed=seed, modules=["brain"])
    frozen = with_ada(create, seed=seed, modules=["brain"], prediction_learning=0)
    at_first, _ = listen_to_the_mill(learner, 3)
    listen_to_the_mill(learner, 200)
    listen_to_the_mill(frozen, 20)
    in_the_end, levels = listen_to_the_mill(learner, 8)
    control, control_levels = listen_to_the_mill(frozen, 8)

    assert in_the_end < at_first / 2
    assert in_the_end < control / 2
    assert 3 not in levels
    assert 3 in control_levels

    learner.sense("tremor", place="room")
    assert learner.brain.state("ada").level == 3
    assert learner.brain.state("ada").thought.kind == "confusion"


def test_a_rustle_is_absorbed_by_the_first_level(create):
    world = with_ada(create)
    world.sense("wind", place="room", strength=0.1)
    assert world.brain.state("ada").level == 1


def unmet_needs(create, seed, learning):
    """The mean of the worst bodily need on days 4 and 5, with only the network to choose."""
    world = cottage(
        create,
        seed=seed,
        modules=["brain"],
        step=30,
        action_learning=learning,
        prediction_learning=0,
        exploration_choices=15,
    )
    for tag in ("eat", "drink", "urinate", "defecate", "examine", "wander", "work"):
        world.action(tag, minutes=30, base=1, tags=tag)
    world.person("ada", home="room", brain=True)
    world.advance(4 * DAY)
    worst = []
    for _ in range(48):
        world.advance(HOUR)
        state = world.brain.state("ada")
        body, needs = state.body, state.needs
        worst.append(max(needs["hunger"], needs["thirst"], body["bladder"], body["bowel"]))
    return mean(worst)


def test_a_trained_network_meets_needs_better_than_an_untrained_one(create):
    trained = [unmet_needs(create, seed, learning=1) for seed in SEEDS]
    # An untrained network has fixed tastes, which on some seeds happen to be good ones.
    untrained = [unmet_needs(create, seed, learning=0) for seed in SEEDS]
    assert all(ours < theirs for ours, theirs in zip(trained, untrained, strict=True))
    assert mean(trained) < 0.7 * mean(untrained)


def live_through(world, events):
    kinds = ("scream", "hug", "treat", "foul", "impact")
    for number in range(events):
        world.sense(kinds[number % 5], place="room", what=f"event {number}")
        world.advance(40)


@pytest.mark.parametrize("seed", SEEDS)
def test_old_memories_come_back_less_accurately_than_fresh_ones(create, seed):
    world = with_ada(create, seed=seed, modules=["brain"], step=20, brake=101)
    world.sense("hit", place="room")
    (fresh,) = world.brain.memories("ada")
    felt = world.brain.state("ada")
    assert fresh.clarity > 0.9
    assert fresh.valence == pytest.approx(felt.valence, abs=10)

    control = with_ada(create, seed=seed, modules=["brain"], step=20, brake=101)
    control.sense("hit", place="room")
    control.tune("brain", {"prediction_learning": 0, "memorable": 1})
    control.advance(40)
    assert control.brain.memories("ada", True)[0].clarity > 0.9

    live_through(world, 60)
    memories = world.brain.memories("ada", everything=True)
    oldest, newest = memories[:10], memories[-3:]
    assert mean(m.clarity for m in oldest) < mean(m.clarity for m in newest) - 0.1
    assert abs(memories[0].valence - felt.valence) > abs(fresh.valence - felt.valence)


@pytest.mark.parametrize("seed", SEEDS)
def test_two_witnesses_remember_one_event_differently(create, seed):
    world = cottage(create, seed=seed, modules=["brain"], step=20, brake=101)
    for id in ("ada", "ben"):
        world.person(id, home="room", brain=True)
    world.advance(21)
    live_through(world, 20)
    ada, ben = (world.brain.memories(id, everything=True)[0] for id in ("ada", "ben"))
    assert (ada.time, ada.kind) == (ben.time, ben.kind)
    assert max(abs(ada.chemicals[name] - ben.chemicals[name]) for name in ada.chemicals) > 3


def test_sleep_replays_memories_and_sharpens_them(create):
    world = with_ada(create, modules=["brain"], step=20, brake=101)
    world.action("sleep", minutes=8 * HOUR, tags="sleep")
    live_through(world, 20)
    before = mean(m.clarity for m in world.brain.memories("ada", everything=True))
    world.direct("ada", "sleep")
    world.advance(8 * HOUR)
    assert mean(m.clarity for m in world.brain.memories("ada", everything=True)) > before + 0.02


def test_the_records_are_capped_and_five_come_to_mind(create):
    world = with_ada(create, modules=["brain"], step=20, brake=101, memories=8)
    live_through(world, 14)
    assert world.brain.character("ada").memories == 8
    assert len(world.brain.memories("ada")) == 5


def test_what_comes_to_mind_follows_the_chemistry_of_the_moment(create):
    world = with_ada(create, modules=["brain"], step=20, brake=101)
    for kind in ("scream", "treat"):
        world.sense(kind, place="room")
        world.advance(8 * HOUR)
    world.brain.release("ada", "cortisol", 40)
    world.brain.release("ada", "norepinephrine", 50)
    assert world.brain.memories("ada")[0].kind == "scream"
