"""A decision that nobody records skips hopeless options. That must never change the run."""

import random

import pytest
from rules_scenes import HOUR

import tyrell_actors as tyrell

NEEDS = ("hunger", "thirst", "fun")
TAGS = ("bar", "shop", "park")
CURVES = (
    *("linear", "inverse", "quadratic", "cubic", "sqrt", "pow1.5", "smooth", "logistic", "step"),
    [(0, 0.1), (0.5, 3), (1, 0.2)],
    [(0.2, 0), (0.9, 2.5)],
    [(0, -1), (1, 1)],
    lambda x: 4 * x * (1 - x),
)
CONDITIONS = (
    *("chance:0.5", "!chance:0.2", "hour<15", "trait.wit>0.3", "crowd<0.6", "need.fun>0.3"),
    *("var.done<8", "!at:home", "fact:count>3", "free:p0.seat>0", "habit>0.95"),
    *("is:keen", "!is:keen", "job:hand", "!job", "at:tag:bar"),
)
INPUTS = (
    *("travel", "trait.wit", "hour", "need.hunger", "crowd", "chance:0.5", "var.done", "habit"),
    *("is:keen", "target.trait.wit", "at:home", "mood", lambda ctx: ctx.stream().random()),
)
HOURS = (None, None, (8, 20), (18, 9), (9.49, 9.51), (12.5, 12.4), (23.9, 7.1))
PEOPLE = 8
CROWD = 501


class Whim(tyrell.Module):
    """Boosts, blocks and adds options, for some actions only."""

    name = "whim"

    def wants(self, hook, rules, action):
        return action is None or action.id in ("a0", "a1")

    def most_favoured(self, rules, action):
        return 20 if action.id == "a0" else None

    def consider(self, person, option):
        return [("whim", 20 if option.place == "p1" else 0.7)]

    def block(self, person, option):
        return "sulking" if person.decisions % 5 == 0 else None


def some(draw, items, chance=0.3):
    return [draw.choice(items) for _ in range(3) if draw.random() < chance]


def settings(draw):
    choices = {
        "top": (1, 2, 5),
        "cut": (0, 0.8, 1),
        "power": (0, 0.7, 3),
        "repeat": (0.2, 6),
        "inertia": (0.5, 8),
        "travel_scale": (2, 500),
        "compensate": (False,),
        "places_per_action": (1, 7),
        "targets": (1, 2),
        "window": (7,),
        "urgent_rank": (0, 1, 2.6),
        "routine_rank": (0, 1.5, 2),
        "relief_floor": (0, 0.6),
    }
    return {name: draw.choice(values) for name, values in choices.items() if draw.random() < 0.25}


def add_places(world, draw):
    places = [f"p{number}" for number in range(10)]
    regions = ["world", "east", "west"][: draw.randint(1, 3)]
    for number, place in enumerate(places):
        nested = number > 2 and draw.random() < 0.2
        world.place(
            place,
            **{"inside": draw.choice(places[:number])}
            if nested
            else {"region": draw.choice(regions)},
            tags=some(draw, TAGS, 0.6),
            quality=draw.choice((1, 1, 0.3, 3)),
            hours=draw.choice(HOURS),
            slots=draw.choice(({}, {"seat": 2}, {"seat": {"count": 3, "who": "chance:0.7"}})),
            offers=some(draw, ("a2", "a3"), 0.05),
        )
        for _ in range(draw.choice((1, 1, 2)) if number else 0):
            minutes = draw.choice((0, 2, 2, 9, 25, 70))
            world.link(place, draw.choice(places[:number]), minutes, draw.random() < 0.1)
    return places


def consideration(draw):
    source = draw.choice(INPUTS)
    return {
        "input": source,
        "range": (0, 24) if source in ("hour", "travel", "var.done") else (0, 1),
        "curve": draw.choice(CURVES),
        "out": draw.choice(((0, 1), (0.2, 1), (3, 0.5), (-0.5, 6))),
    }


def add_actions(world, draw, specs):
    actions = [f"a{number}" for number in range(9)]
    for action in actions:
        aimed = draw.random() < 0.2
        world.action(
            action,
            minutes=draw.choice((25, 90, (10, 120))),
            at=some(draw, specs, 0.4),
            slot=draw.choice((None, "seat")),
            relieves={
                n: draw.choice((0.1, 0.35, (0.2, 0.9), -0.2)) for n in some(draw, NEEDS, 0.4)
            },
            rates=dict.fromkeys(some(draw, NEEDS, 0.1), 2),
            base=draw.choice((0, 0, 0.05, 0.05, 0.4, -0.05)),
            rank=draw.choice((*[None] * 8, -1, 1, 1.5)),
            considerations=[consideration(draw) for _ in range(draw.choice((0, 0, 1, 1, 3)))],
            who=some(draw, CONDITIONS, 0.08),
            when=some(draw, CONDITIONS, 0.15),
            then=some(draw, ("done+=1", "fact:count+=1", "need.fun+=0.2")),
            hours=draw.choice(HOURS) if draw.random() < 0.3 else None,
            cooldown=draw.choice((0, 0, 0, 100)),
            fill=draw.random() < 0.5,
            target="person" if aimed else None,
            target_if=some(draw, ("chance:0.6", "target.trait.wit>0.4")) if aimed else None,
        )
    return actions


def random_world(bare, seed):
    draw = random.Random(seed)
    priced = draw.random() < 0.15
    world = bare(
        seed,
        start=6 * HOUR,
        extra=[Whim()] if draw.random() < 0.3 else [],
        shell={"travel": lambda a, b, ctx: abs(int(a[1]) - int(b[1])) * 3} if priced else None,
        **settings(draw),
    )
    world.term("mood", lambda ctx, _: ctx.person.decisions % 3 / 2, steady=True)
    for need in NEEDS:
        curve = draw.choice(CURVES) if draw.random() < 0.5 else None
        world.need(need, rise=draw.choice((0.05, 0.2, 0.7)), curve=curve)
    places = add_places(world, draw)
    specs = ["home", "work", "here", "person:n0", *places[:2], *(f"tag:{t}" for t in TAGS * 3)]
    actions = add_actions(world, draw, specs)
    for number in range(PEOPLE):
        plan = [
            (draw.randrange(24), some(draw, specs), draw.choice([*actions, *"*" * 6]))
            for _ in range(draw.choice((0, 0, 4)))
        ]
        job = {"id": "hand", "place": draw.choice(places), "action": "a4", "shifts": [(9, 13)]}
        world.person(
            f"n{number}",
            home=draw.choice(places),
            traits={"wit": draw.random()},
            tags=some(draw, ["keen"], 0.2),
            instincts={action: draw.choice((0, 0.3, 9)) for action in some(draw, actions)},
            routine=[{"when": some(draw, ["chance:0.8"], 0.1), "plan": plan}],
            job=draw.choice((None, None, job)),
        )
        world.reward(f"n{number}", draw.choice(actions), draw.choice((-1, 3)))
    world.direct("n1", "a5", rank=draw.choice((0, 1, 3)), repeat=True, until=12 * HOUR)
    world.follow("n2", "n3")
    return world


def with_a_crowd(world):
    """Adds so many people, all off stage, that only the near are recorded in full."""
    for number in range(CROWD):
        world.person(f"extra{number}")
        world.away(f"extra{number}", None)
    return world


@pytest.mark.parametrize("seed", range(60))
def test_skipping_hopeless_options_never_changes_the_run(bare, seed):
    recorded, pruned = random_world(bare, seed), random_world(bare, seed)
    pruned.palantir.enabled = False

    for world in (recorded, pruned):
        world.advance(5 * HOUR)
        world.redefine("n4", tags=["keen"], job=None)
        world.redefine("n5", tags=[], traits={"wit": 0.9})
        world.advance(5 * HOUR)

    assert recorded.why("n0").full
    assert pruned.why("n0") is None
    assert recorded.hash() == pruned.hash()


@pytest.mark.parametrize("vast", ["action", "directive"])
def test_no_rank_is_so_vast_that_skipping_changes_the_run(bare, vast):
    def crossroads():
        world = bare()
        world.place("cross")
        for inn in "abc":
            world.place(inn, tags=["inn"])
            world.link("cross", inn, 5)
        world.action("idle", minutes=10, base=1)
        rank = 1e250 if vast == "action" else 0
        # A curve that falls leaves the appeal without a bound.
        world.need("thirst", rise=0.1, curve="inverse")
        world.action("sup", at="tag:inn", minutes=10, relieves={"thirst": 0.1}, rank=rank)
        for number in range(PEOPLE):
            world.person(f"n{number}", home="cross")
            if vast == "directive":
                world.direct(f"n{number}", "sup", rank=1e250)
        return world

    recorded, pruned = crossroads(), crossroads()
    pruned.palantir.enabled = False

    recorded.advance(6)
    pruned.advance(6)

    assert len({person.place for person in recorded.people()}) > 1
    assert recorded.hash() == pruned.hash()


@pytest.mark.parametrize("seed", range(100, 103))
def test_in_a_large_world_the_unwatched_keep_the_same_finalists_as_the_watched(bare, seed):
    watched, unwatched = (with_a_crowd(random_world(bare, seed)) for _ in range(2))
    watched.focus([region.id for region in watched.regions()])

    for _ in range(12):
        watched.advance(HOUR)
        unwatched.advance(HOUR)
        for number in range(PEOPLE):
            whole, finalists = watched.why(f"n{number}"), unwatched.why(f"n{number}")
            assert (whole.full, finalists.full) == (True, False)
            assert finalists.reason == whole.reason
            kept = [(c.id, c.place, c.target, c.weight) for c in finalists.candidates]
            assert kept == [
                (c.id, c.place, c.target, c.weight) for c in whole.candidates[: len(kept)]
            ]

    assert unwatched.why("n0", full=True) == watched.why("n0")
    assert watched.hash() == unwatched.hash()


def test_the_finalists_of_the_unwatched_travel_with_them_between_workers(create):
    def two_banks(workers):
        world = create("banks", modules=[], workers=workers)
        world.need("fun", rise=0.5)
        world.action("dance", at="tag:hall", minutes=20, relieves={"fun": 0.3}, cooldown=15)
        for bank in ("east", "west"):
            world.place(bank, region=bank, tags=["hall"])
            for number in range(CROWD // 2 + 1):
                world.person(f"{bank}{number}", home=bank)
        world.link("east", "west", 9)
        world.advance(5)
        return world

    alone, shared = two_banks(0), two_banks(2)

    crossers = [p.id for p in shared.people() if p.doing.kind == "walk"]
    assert len({region.pid for region in shared.regions() if region.people}) == 2
    assert len(crossers) > 20
    assert [shared.why(id) for id in crossers] == [alone.why(id) for id in crossers]
    assert len(shared.why(crossers[0]).candidates) == 2


@pytest.mark.parametrize("seed", range(200, 206))
def test_looking_at_a_world_never_changes_the_run(bare, seed):
    ignored, studied = random_world(bare, seed), random_world(bare, seed)
    draw = random.Random(seed)

    ignored.advance(6 * HOUR)
    while studied.now < ignored.now:
        person = f"n{draw.randrange(PEOPLE)}"
        studied.describe(person)
        studied.lang.test(draw.choice(CONDITIONS), person=person)
        studied.ring.crowd(f"p{draw.randrange(10)}")
        for number in range(9):
            studied.why_not(person, f"a{number}")
        studied.advance_to(min(ignored.now, studied.now + draw.uniform(0, 40)))

    assert studied.hash() == ignored.hash()
