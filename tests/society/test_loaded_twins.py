"""Beliefs and ties are kept in an order that is not saved, so that order must never show.

One world takes random steps. Its twin takes the same ones, and is saved and loaded before each.
"""

import json
import random

import pytest
from society_scenes import two_shores

from tyrell_actors import DAY, HOUR

PEOPLE = [f"p{number}" for number in range(8)]
KEYS = ["bread", "ferry", "tide", "wool", "@dream", "did:p1:theft", "did:player:theft", "salt"]
VALUES = [True, True, False, 1, "dear", [1, 2], {"at": "noon"}]
STEPS = 60


def build(create, modules, **settings):
    world = two_shores(create, modules, **settings)
    world.action("sit", minutes=10, rank=-1)
    world.action("muse", minutes=1, rank=-1, then=run_errands)
    world.define_input("note", lambda ctx, calls: ctx.person.vars.update(errands=calls))
    for id in PEOPLE:
        world.person(id, home="mill")
    return world


def run_errands(ctx):
    for module, name, *args in ctx.person.vars.pop("errands", []):
        getattr(getattr(ctx.world, module), name)(*args)


def by_input(calls):
    return lambda world: [getattr(getattr(world, face), name)(*args) for face, name, *args in calls]


def in_play(id, calls):
    """The caps spare what an input gives, so these calls are made by an action's effect."""

    def step(world):
        world.input("note", calls, person=id)
        world.direct(id, "muse")
        world.advance(1)

    return step


def gathering(ids):
    def step(world):
        for id in ids:
            world.direct(id, "sit")
        world.advance(10)

    return step


def assert_twins(world, twin, steps, answers):
    """Returns the answers after each step."""
    seen = []
    for number, step in enumerate(steps):
        twin.load(json.dumps(twin.save(), sort_keys=True))
        step(world)
        step(twin)
        seen.append(answers(world))
        assert answers(twin) == seen[-1], f"step {number}"
        assert twin.hash() == world.hash(), f"step {number}"
    return seen


def belief_step(draw):
    id = draw.choice(PEOPLE[:3])

    def believe():
        source, strength = draw.choice(("saw", "told", "knew")), draw.choice((0.06, 0.3, 0.3, 1))
        key, value, hops = draw.choice(KEYS), draw.choice(VALUES), draw.choice((0, 0, 2, 3))
        return ["reverie", "believe", id, key, value, source, None, strength, hops]

    key, minutes, hops = draw.choice(KEYS), draw.choice((HOUR, DAY, 2 * DAY)), draw.randint(1, 4)
    steps = {
        in_play(id, [believe() for _ in range(3)]): 6,
        by_input([believe()]): 1,
        by_input([["reverie", "forget", id, key]]): 2,
        by_input([["reverie", "silence", id, key, draw.random() < 0.7]]): 2,
        gathering(draw.sample(PEOPLE[:4], 3)): 4,
        lambda world: world.advance(minutes): 3,
        lambda world: world.tune("wormtongue", {"max_hops": hops}): 1,
    }
    return draw.choices(list(steps), list(steps.values()))[0]


def beliefs(world):
    reverie = world.reverie
    held = [reverie.beliefs(id) for id in PEOPLE[:4]]
    for id, listed in zip(PEOPLE[:4], held, strict=True):
        found = {key: record for key in KEYS if (record := reverie.belief_record(id, key))}
        assert found == {belief.key: belief for belief in listed}
    return held


@pytest.mark.parametrize("seed", range(4))
def test_beliefs_are_the_same_however_often_the_world_is_loaded(create, seed):
    settings = {"reverie": {"belief_cap": 3, "forgetting": 15}, "wormtongue": {"gossip": 100}}
    world, twin = (build(create, ["reverie", "wormtongue"], **settings) for _ in range(2))
    draw = random.Random(seed)
    seen = assert_twins(world, twin, [belief_step(draw) for _ in range(STEPS)], beliefs)
    assert any(len(held) >= 3 for step in seen for held in step)
    assert any(belief.teller for step in seen for held in step for belief in held)


def tie_step(draw, living):
    id, other = draw.sample(living, 2)

    def change():
        subject = draw.choice([*living, *living, "player"])
        subject, by = other if subject == id else subject, draw.choice((0, 0, 0.2, 0.2, -0.2, 0.7))
        label, minutes = draw.choice(("kind", "rude", "odd")), draw.choice((None, 5, DAY))
        return draw.choice(
            [
                ["fellowship", "adjust", id, subject, by],
                ["fellowship", "attract", id, subject, by],
                ["fellowship", "sentiment", id, subject, label, by, minutes],
            ]
        )

    if len(living) > 6 and draw.random() < 0.06:
        living.remove(id)
        return lambda world: world.remove(id)
    minutes, place = draw.choice((6, HOUR, DAY)), draw.choice(("mill", "mill", "inn"))
    cap = draw.randint(2, 4)
    equals = draw.sample([each for each in living if each != id], 3)
    steps = {
        in_play(id, [change() for _ in range(4)]): 6,
        in_play(id, [["fellowship", "adjust", id, each, 0.2] for each in equals]): 2,
        by_input([change()]): 2,
        by_input([["fellowship", "set_partner", id, draw.choice((other, other, None))]]): 2,
        gathering(draw.sample(living, 4)): 3,
        lambda world: world.advance(minutes): 3,
        lambda world: world.relocate(id, place): 1,
        lambda world: world.tune("fellowship", {"tie_cap": cap}): 1,
    }
    return draw.choices(list(steps), list(steps.values()))[0]


def ties(world):
    fellowship, answers = world.fellowship, []
    for id in (person.id for person in world.people()):
        relations = fellowship.relations(id)
        regards = [fellowship.regard(id, tie.id) for tie in relations]
        assert regards == pytest.approx([tie.regard for tie in relations])
        sentiments = [fellowship.sentiments(id, tie.id) for tie in relations]
        answers.append((relations, sentiments, fellowship.partner(id)))
    return answers


@pytest.mark.parametrize("seed", range(4))
def test_ties_are_the_same_however_often_the_world_is_loaded(create, seed):
    settings = {"tie_cap": 3, "sentiments": 2, "decay": 0.05}
    world, twin = (build(create, ["fellowship"], fellowship=settings) for _ in range(2))
    draw, living = random.Random(seed), list(PEOPLE)
    seen = assert_twins(world, twin, [tie_step(draw, living) for _ in range(STEPS)], ties)
    assert any(len(relations) >= 3 for step in seen for relations, _, _ in step)
    assert any(any(sentiments) for step in seen for _, sentiments, _ in step)
