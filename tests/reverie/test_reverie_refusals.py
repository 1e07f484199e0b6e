import math

import pytest
from reverie_scenes import flat

from tyrell_actors import DefinitionError, InputError


@pytest.mark.parametrize(
    ("call", "args", "complaint"),
    [
        ("feel", ("kofy", "insulted"), "unknown person, 'kofy'.*kofi"),
        ("feel", ("kofi", "insultd"), "unknown feeling, 'insultd'.*insulted"),
        ("feel", ("ghost", "insulted"), "gone"),
        ("believe", ("kofi", "key", 1, "sore"), "source cannot be 'sore'"),
        ("believe", ("kofi", "key", 1, "told", "sam", 1.5), "strength must be from 0 to 1"),
        ("believe", ("kofi", "key", 1, "told", "sam", -0.1), "strength must be from 0 to 1"),
        ("believe", ("kofi", "key", {1, 2}), "value must be plain JSON"),
        ("believe", ("kofi", "key", math.nan), "value must be plain JSON"),
        ("believe", ("kofi", "", 1), "key must not be empty"),
        ("remember", ("kofi", "row", 11), "importance must be from 1 to 10"),
        ("recall", ("kofi", None, None, None, -1), "n must be at least 0"),
        ("forget", ("nobody", "key"), "unknown person"),
        ("silence", ("kofi", "key", "yes"), "true or false"),
        ("memories", ("nobody",), "unknown person"),
        ("strength", ({"kind": "row"},), "must be a Memory"),
    ],
)
def test_a_bad_call_is_refused_and_records_nothing(create, call, args, complaint):
    world = flat(create, "kofi", "ghost")
    world.remove("ghost")
    world.advance(10)
    before = world.save(with_history=True)
    with pytest.raises(InputError, match=complaint):
        getattr(world.reverie, call)(*args)
    assert world.save(with_history=True) == before


@pytest.mark.parametrize(
    ("declare", "complaint"),
    [
        (lambda w: w.reverie.feeling("x", weight=2, minutes=5), "weight must be from -1 to 1"),
        (lambda w: w.reverie.feeling("x", weight=0.1), "minutes is required"),
        (lambda w: w.reverie.breakdown("x", level="majr", do="sit"), "level.*major"),
        (lambda w: w.reverie.breakdown("x", level="major", do="sitt"), "unknown action.*sit"),
        (lambda w: w.reverie.memory_kind("x", importance=0), "from 1 to 10"),
        (lambda w: w.action("x", minutes=5, feels="greif"), "unknown feeling.*grief"),
        (lambda w: w.action("x", minutes=5, then="feel:greif"), "unknown feeling.*grief"),
        (lambda w: w.deed("x", witness_feeling="greif"), "unknown feeling.*grief"),
    ],
)
def test_a_bad_definition_is_named(create, declare, complaint):
    world = flat(create)
    world.action("sit", minutes=5)
    world.advance(1)
    with pytest.raises(DefinitionError, match=complaint):
        declare(world)


@pytest.mark.parametrize("level", [0, 1e299])
def test_the_widest_knobs_keep_the_state_finite(create, level):
    knobs = dict.fromkeys(("breaks", "forgetting", "feelings", "stress"), level)
    world = flat(create, reverie={**knobs, "memory_decay": 0, "belief_decay": 0})
    world.tune("reverie", knobs, person="kofi")
    world.action("sulk", minutes=600, rank=-1)
    world.reverie.breakdown("sulk", level="minor", do="sulk")
    world.reverie.feel("kofi", "grief")
    world.reverie.remember("kofi", "loss")
    world.reverie.believe("kofi", "key", 1)
    world.advance(1500)
    world.load(world.save())
    assert 0 <= world.reverie.mood("kofi") <= 1
    assert len(world.reverie.memories("kofi")) == len(world.reverie.beliefs("kofi")) == (level == 0)
