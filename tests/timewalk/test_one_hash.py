"""Random small worlds and inputs, played plainly and then with every kind of disturbance."""

import json
import os
import signal
from contextlib import suppress

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import tyrell_actors as tyrell

PLACES = [f"place{n}" for n in range(6)]
PEOPLE = [f"p{n}" for n in range(8)]
NEEDS = ["hunger", "fun"]
ACTIONS = [f"action{n}" for n in range(4)]

place, person, need, action = map(st.sampled_from, (PLACES, PEOPLE, NEEDS, ACTIONS))
share = st.integers(1, 20).map(lambda n: n / 20)
minutes = st.sampled_from([0.25, 0.5, 1, 2.4, 5, 7.77, 15, 40])


def each(ids, **fields):
    return st.fixed_dictionaries(dict.fromkeys(ids, st.fixed_dictionaries(fields)))


worlds = st.fixed_dictionaries(
    {
        "settings": st.fixed_dictionaries(
            {
                "seed": st.integers(0, 999),
                "start": st.sampled_from([0, 475.3, 1400]),
                "config": st.fixed_dictionaries({"window": st.sampled_from([1, 0.5, 15])}),
                "modules": st.sampled_from([[], None]),
            }
        ),
        "needs": each(NEEDS, rise=share, start=share),
        "places": st.tuples(
            *[
                st.fixed_dictionaries(
                    {
                        "region": st.sampled_from([f"r{n % 4}", "r0", "world"]),
                        "tags": st.sampled_from([["open"], ["open", "quiet"], ["quiet"]]),
                        "slots": st.fixed_dictionaries({"seat": st.integers(1, 3)}),
                        "hours": st.sampled_from([None, None, (8, 1)]),
                    }
                )
                for n in range(len(PLACES))
            ]
        ),
        "links": st.tuples(*[minutes] * len(PLACES)),
        "actions": each(
            ACTIONS,
            at=st.sampled_from(["tag:open", "tag:quiet", "home", None, *PLACES]),
            minutes=st.sampled_from([(3, 20), 1, 10, (0.5, 2)]),
            slot=st.sampled_from(["seat", None]),
            relieves=st.dictionaries(need, share, min_size=1),
            when=st.sampled_from([[], ["chance:0.6"], ["fact:count < 30"]]),
            then=st.sampled_from([["fact:count += 1"], ["write:on"], ["money += 1"], []]),
        ),
        "people": each(PEOPLE, home=place),
    }
)


def build(plan, **settings):
    """The content alone, as a game declares it each time it starts."""
    world = tyrell.create(**plan["settings"], **settings)

    def receive(region, id, sender):
        region.people[id].vars["letters"] = [
            *region.people[id].vars.get("letters", [])[-3:],
            sender,
        ]

    def write(ctx, *_):
        to = f"p{int(ctx.stream().between(0, 8))}"
        ctx.world.send(to, "receive", to, ctx.person.id)

    world.define_message("receive", receive)
    world.effect("write", write)
    world.define_input("write", write)
    for id, fields in plan["needs"].items():
        world.need(id, **fields)
    for n, (fields, walk) in enumerate(zip(plan["places"], plan["links"], strict=True)):
        world.place(PLACES[n], **fields)
        world.link(PLACES[n], PLACES[n - 1], walk)
    for id, fields in plan["actions"].items():
        world.action(id, **fields)
    for id, fields in plan["people"].items():
        world.person(id, **fields)
    return world


def call(name, *args, **keywords):
    return st.tuples(st.just(name), st.tuples(*args), st.fixed_dictionaries(keywords))


inputs = st.one_of(
    call("direct", person, action, place),
    call("relocate", person, place),
    call("set_need", person, need, share),
    call("interrupt", person),
    call("report", person, st.sampled_from(["done", "failed"])),
    call("fact", st.sampled_from(["count", "closed:place1"]), st.integers(0, 2)),
    call("input", st.just("write"), person=person),
    call("away", person, st.sampled_from([None, 30, 520, 1500])),
    call("bring_back", person),
    call("follow", person, person),
    call("remove", person),
    call("at", st.sampled_from([10.5, 500, 1441.25]), st.just("bell")),
    call("tune", st.just("core"), st.fixed_dictionaries({"needs": share})),
    call("redefine", person, home=place),
    call("person", st.sampled_from(["late", "later"]), home=place),
    call("action", action, minutes=minutes, at=place, base=share),
    call("place", place, region=st.sampled_from(["r1", "new"]), tags=st.just(["open"])),
)

disturbances = st.tuples(
    st.sampled_from(["focus", "look", "reload", "rewind", "frames", "slice", "listen"]),
    st.integers(0, 99),
)
steps = st.lists(
    st.tuples(
        st.one_of(minutes, st.just(0)), inputs, st.lists(disturbances, min_size=1, max_size=3)
    ),
    min_size=8,
    max_size=14,
)


class Player:
    """Gets to each input's time by a roundabout way, none of which may show in the state."""

    def __init__(self, world):
        self.world = world

    def focus(self, n, _):
        regions = [row.id for row in self.world.regions()]
        self.world.focus([id for bit, id in enumerate(regions) if n >> bit & 1])

    def look(self, n, _):
        world, id = self.world, PEOPLE[n % len(PEOPLE)]
        world.hash(), world.bodies(), world.people(), world.fact("count")
        world.describe(id), world.why_not(id, "action0"), world.why(id, full=True)
        world.lang.test("chance:0.5", person=id)

    def reload(self, n, _):
        self.world.load(json.dumps(self.world.save(with_history=n % 2 == 0), sort_keys=n % 3 == 0))

    def rewind(self, n, _):
        now = self.world.now
        self.world.rewind(n / 3)
        self.world.seek(now)

    def kill(self, n, _):
        pids = sorted({row.pid for row in self.world.regions()} - {os.getpid()})
        os.kill(pids[n % len(pids)], signal.SIGKILL)

    def frames(self, n, target):
        world = self.world
        world.budget_ms = 0.001 + n / 100
        world.advance(0)
        for _ in range(5):
            world.tick(max(0.0, target - world.now - 0.001) / 30)

    def slice(self, n, target):
        self.world.advance(max(0.0, target - self.world.now) * n / 100)

    def listen(self, *_):
        self.world.on("*", lambda _: None)


def play(plan, script, *, disturbed, **settings):
    with build(plan, **settings) as world:
        player, time = Player(world), world.now + 1
        world.advance_to(time)
        for wait, (name, args, keywords), meanwhile in script:
            time += wait
            for disturbance, n in meanwhile if disturbed else ():
                getattr(player, disturbance)(n, time)
            world.advance_to(time)
            if name in ("action", "place"):
                world.prepare()  # Straight after a load, a declaration would count as set-up.
            with suppress(tyrell.InputError):
                getattr(world, name)(*args, **keywords)
        world.advance(60)
        return world.hash()


# Shrinking a whole world takes minutes, and the failing one is small enough to read.
@settings(max_examples=15, phases=[Phase.generate])
@given(worlds, steps)
def test_no_disturbance_changes_the_hash(plan, script):
    assert play(plan, script, disturbed=True) == play(plan, script, disturbed=False)


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="uses POSIX signals")
@settings(max_examples=3, phases=[Phase.generate])
@given(worlds, steps, st.integers(0, 7))
def test_nor_do_workers_or_their_deaths(plan, script, n):
    wait, input, meanwhile = script[n]
    script[n] = wait, input, [("focus", 0), ("kill", n), *meanwhile]
    hashes = {play(plan, script, disturbed=workers > 0, workers=workers) for workers in (0, 1, 3)}
    assert len(hashes) == 1
