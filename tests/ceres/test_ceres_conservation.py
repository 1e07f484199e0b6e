"""A busy economy in three regions, shaken by seeded random inputs and faults."""

import json
import os
import random
import signal

import pytest
from ceres_scenes import DAY, audit

REGIONS = ("hill", "quay", "moor")
PEOPLE = [f"p{index}" for index in range(15)]
ACCOUNTS = [*PEOPLE, "kin0", "kin1", "kin2", "guild", "world"]


def economy(create, seed, **settings):
    """Every action is short and most are elsewhere, so people and money are always on the move."""
    modules = ["reverie", "fellowship", "ceres", "wormtongue", "mentat", "cradle"]
    world = create(seed=seed, start=DAY - 30, modules=modules, **settings)
    world.need("hunger", rise=0.5)
    world.ceres.good("fish", satisfies={"hunger": 0.3})
    for index, region in enumerate(REGIONS):
        world.place(f"home{index}", region=region)
        world.place(
            f"shop{index}",
            region=region,
            tags="shop",
            owner=("p1", "kin0", "guild")[index],
            stock={"fish": 2.5},
            restock={"fish": (1.25, 0.5)},
        )
        world.link(f"home{index}", f"shop{index}", 1)
        world.link(f"shop{index}", f"home{(index + 1) % 3}", 1.5)
        world.fellowship.group(f"kin{index}", kind="household", purse=True)
    shop = {"at": "tag:shop", "minutes": (2, 6), "base": 0.4}
    world.action("buy", **shop, price=3.33, buys={"fish": 0.75})
    world.action(
        "feast", **shop, rank=0.5, cooldown=25, price=19.99, then=["pay:p2=0.07", "give:bone*0.3"]
    )
    world.action("gut", **shop, wage=41.17, store="shop0", makes={"fish": 0.7}, gives="bone")
    world.action("gamble", **shop, then=["money*=0.93", "var.money+=0.11", "take:bone*0.5"])
    world.action("eat", at="home", minutes=4, base=0.5, uses={"fish": 0.5})
    world.task("supper", [["get:fish", "eat"]], base=0.4)
    for index, id in enumerate(PEOPLE):
        world.person(
            id,
            home=f"home{index % 3}",
            vars={"money": index * 7.01},
            inventory={"fish": index % 2},
            groups=[f"kin{index % 3}"] if index < 9 else [],
            income={"amount": 5.55, "every_days": 1, "origin": ACCOUNTS[-index]},
        )
    for a, b in zip(PEOPLE[::2], PEOPLE[1::2], strict=False):
        world.fellowship.set_partner(a, b)
    return world


def shake(world, dice):
    """One random input."""
    living = [person.id for person in world.people()]
    who, roll = dice.choice(living), dice.randrange(9)
    others = [id for id in living if id != who]
    if roll == 0 and len(living) > 8:
        dice.choice([world.remove, world.cradle.depart])(who, "died")
    elif roll == 1:
        world.fellowship.join(f"kin{dice.randrange(3)}", who, on=dice.random() < 0.6)
    elif roll == 2:
        world.relocate(who, f"shop{dice.randrange(3)}")
    elif roll == 3:
        world.away(who, world.now + dice.randrange(1, 9))
    elif roll == 4:
        world.ceres.restock(f"shop{dice.randrange(3)}", "fish", dice.uniform(-3, 3))
    elif roll == 5:
        world.follow(who, dice.choice([None, *others]))
    elif roll == 6:
        world.interrupt(who)
    elif roll == 7:
        world.reverie.believe(who, "did:player:theft", True, "saw")
        world.wormtongue.silence(who, "player", "pay", dice.uniform(0, 20), dice.choice(others))
    else:
        world.ceres.pay(dice.choice(ACCOUNTS), dice.choice(ACCOUNTS), dice.uniform(0, 30))


def play(world, seed, *, kill=False):
    """Checks the audit on both sides of every barrier; returns how often value was in the mail."""
    dice, in_the_mail = random.Random(seed), 0
    for id in PEOPLE:
        world.ceres.rent(id, dice.uniform(1, 60), 1, dice.choice(ACCOUNTS))
    for minute in range(80):
        if minute == 40:
            world.advance_to(2 * DAY - 20)  # On to the night when rent is due.
        for _ in range(2):
            world.advance(0.5)
            assert audit(world) == [], f"seed {seed}, minute {world.now}"
        in_the_mail += world.ceres.totals().money.in_flight != 0
        if dice.random() < 0.5:
            shake(world, dice)
            assert audit(world) == [], f"seed {seed}, minute {world.now}"
        if minute % 40 == 25:
            before, now = world.ceres.totals(), world.now
            world.rewind(dice.randrange(1, 20))
            assert audit(world) == [], f"seed {seed}, rewound to {world.now}"
            world.seek(now)
            assert world.ceres.totals() == before
        if kill and minute in (20, 59):
            os.kill(max({row.pid for row in world.regions()} - {os.getpid()}), signal.SIGKILL)
    return in_the_mail


@pytest.mark.parametrize("seed", [1, 2])
def test_money_and_goods_balance_at_every_barrier(create, seed):
    world = economy(create, seed)
    assert play(world, seed) > 20
    assert len(world.people()) < len(PEOPLE)
    assert set(world.stats().starts) == {"buy", "feast", "gut", "gamble", "eat"}
    assert {key for entry in world.westmarch.find("rent") for key in entry.data} == {
        "paid",
        "missed",
    }


def test_killed_workers_lose_no_payment_and_repeat_none(create):
    alone, spread = economy(create, 3), economy(create, 3, workers=2)
    play(alone, 3)
    play(spread, 3, kill=True)
    assert max(row.restarts for row in spread.regions()) > 0
    assert spread.ceres.totals() == alone.ceres.totals()
    assert spread.hash() == alone.hash()


def test_a_loaded_economy_goes_on_as_the_saved_one_does(create):
    world, loaded = economy(create, 4), economy(create, 4, config={"strict": True})
    world.advance(45.5)
    loaded.load(json.loads(json.dumps(world.save())))
    for each in (world, loaded):
        each.advance(90)
    assert loaded.hash() == world.hash()
    assert audit(loaded) == []


def test_skipping_hopeless_options_changes_nothing(create):
    recorded, unrecorded = economy(create, 5), economy(create, 5)
    unrecorded.palantir.enabled = False
    for world in (recorded, unrecorded):
        world.advance(90)
    assert unrecorded.why("p0") is None
    assert unrecorded.hash() == recorded.hash()
