import math
import os
import random

import pytest
from streaming_scenes import Screen, commute, three_wards

from tyrell_actors import DefinitionError, InputError, Shell, TyrellError


def test_someone_comes_into_view_mid_walk(create):
    world = commute(create)
    screen = Screen(world)
    world.advance(4)
    world.focus(["quay"])

    oda = screen.bodies["oda"]
    assert (oda.name, oda.data, oda.place) == ("Oda", {"coat": "red"}, None)
    assert (oda.action, oda.pose, oda.next, oda.progress) == ("travel", "walk", "eat", 0.4)
    assert (oda.travel.origin, oda.travel.to, oda.travel.fraction) == ("loft", "canteen", 0.4)
    assert (oda.start, oda.end) == (480, 490)


def test_someone_comes_into_view_mid_meal(create):
    world = commute(create)
    world.advance(25)
    world.focus(["quay"])

    (oda,) = world.bodies()
    assert (oda.action, oda.pose, oda.place) == ("eat", "sit", "canteen")
    assert (oda.slot, oda.seat, oda.progress, oda.travel) == ("seat", 0, 0.5, None)


@pytest.mark.parametrize("workers", [0, 2])
def test_a_body_lasts_from_setting_out_for_a_region_to_arriving_elsewhere(create, workers):
    world = commute(create, workers=workers)
    screen = Screen(world)
    world.focus(["quay"])
    world.advance(90)

    assert screen.heard == [
        (480, "embody", "travel"),
        (490, "step", "eat"),
        (520, "step", "travel"),
        (530, "disembody", None),
    ]


def test_crossing_between_two_focused_regions_keeps_the_body(create):
    world = commute(create)
    screen = Screen(world)
    world.focus(["hill", "quay"])
    world.advance(90)

    assert [event for _, event, _ in screen.heard] == ["embody"] + ["step"] * 4


def test_the_far_have_bodies_too_but_the_away_and_the_gone_have_none(create):
    world = commute(create)
    world.advance(15)
    assert world.bodies() == []
    assert world.body("oda").action == "eat"
    assert world.body("nobody") is None

    screen = Screen(world)
    world.focus(["quay"])
    world.away("oda", 500, place="canteen")
    assert (world.body("oda"), screen.bodies) == (None, {})
    world.advance(10)
    assert list(screen.bodies) == ["oda"]
    world.remove("oda")
    assert (world.body("oda"), screen.bodies) == (None, {})


def test_a_seat_stays_put_when_a_neighbour_leaves(create):
    world = commute(create)
    for id in ("pim", "quin"):
        world.person(id, home="canteen", routine=[(8, "canteen", "eat")])
    world.focus(["quay"])
    world.advance(5)
    assert (world.body("pim").seat, world.body("quin").seat) == (0, 1)

    world.remove("pim")
    world.advance(10)
    world.load(world.save())
    assert {body.id: body.seat for body in world.bodies()} == {"oda": 0, "quin": 1}


def test_rewinding_puts_the_bodies_back(create):
    world = commute(create)
    screen = Screen(world)
    world.focus(["quay"])
    world.advance(60)
    screen.heard.clear()

    for time in (500, 485):
        world.seek(time)
    assert screen.heard == [(500, "embody", "eat"), (485, "step", "travel")]


def test_focused_regions_move_into_the_callers_process(create):
    world = commute(create, workers=2)
    for ward in ("quay", "hill"):
        world.focus([ward])
        world.advance(12)
        assert [row.id for row in world.regions() if row.pid == os.getpid()] == [ward]

    unwatched = commute(create)
    unwatched.advance(24)
    assert world.hash() == unwatched.hash()


def test_a_misspelt_region_is_refused(create):
    world = commute(create)
    world.focus(["quai"])
    with pytest.raises(DefinitionError, match=r"focus.*'quai'.*'quay'"):
        world.advance(1)
    world.focus(["quay"])
    world.advance(1)
    with pytest.raises(InputError, match=r"'hil'.*'hill'"):
        world.focus(["hil"])
    assert [body.id for body in world.bodies()] == ["oda"]


def meddle(world, dice):
    wards = ["north", "south", "east"]
    who = dice.choice(world.people()).id
    dice.choice(
        [
            lambda: world.advance(dice.uniform(0, 9)),
            lambda: world.advance(dice.randint(1, 3)),
            lambda: world.rewind(dice.uniform(0, 3)),
            lambda: world.relocate(who, dice.choice(wards)),
            lambda: world.away(who, world.now + dice.choice([0, 2]), place=dice.choice(wards)),
            lambda: world.report(who, dice.choice(["done", "failed"])),
            lambda: world.interrupt(who),
            lambda: world.person(f"new{dice.randrange(6)}", home=dice.choice(wards)),
        ]
    )()


@pytest.mark.parametrize("workers", [0, 2])
def test_the_events_alone_keep_a_game_in_step_whatever_happens(create, workers):
    world, dice = three_wards(create, workers=workers), random.Random(workers)
    screen, focus = Screen(world), []
    world.advance(60)
    for _ in range(250):
        if dice.random() < 0.1:
            focus = dice.sample(["north", "south", "east"], dice.randint(1, 2))
            world.focus(focus)
        meddle(world, dice)

        near = {}
        for body in (world.body(person.id) for person in world.people()):
            places = [body.place] if body.travel is None else [body.travel.origin, body.travel.to]
            if any(place.removesuffix("_hall") in focus for place in places):
                near[body.id] = body
        assert world.bodies() == list(near.values())
        told = {id: (body.serial, body.action) for id, body in screen.bodies.items()}
        assert told == {id: (body.serial, body.action) for id, body in near.items()}


def test_the_shells_near_replaces_focus_and_follows_the_player(create):
    player = {"at": "canteen"}
    world = commute(create, shell=Shell(near=lambda body, _: body.place == player["at"]))
    screen = Screen(world)
    world.focus(["hill"])
    world.advance(15)
    player["at"] = "loft"
    world.tick(1)

    assert screen.heard == [(490, "embody", "eat"), (496, "disembody", None)]
    unwatched = commute(create)
    unwatched.advance(16)
    assert world.hash() == unwatched.hash()


def test_a_near_that_raises_loses_no_events(create):
    def near(body, _):
        return 1 / (body.action != "eat")

    world, arrivals = commute(create, shell=Shell(near=near)), []
    world.on("arrive", lambda event: arrivals.append(event.place))
    with pytest.raises(ZeroDivisionError):
        world.advance(60)
    assert arrivals == ["canteen", "loft"]
    assert [body.action for body in world.bodies()] == ["rest"]


@pytest.mark.parametrize("workers", [0, 2])
def test_the_shells_travel_prices_walks_from_the_facts(create, workers):
    def travel(origin, to, ctx):
        return math.inf if ctx.world.fact("flood") else 3 * ctx.person.trait("slow")

    world = commute(create, shell=Shell(travel=travel), workers=workers)
    world.redefine("oda", traits={"slow": 2})
    world.advance(1)
    assert world.body("oda").end == 486

    world.fact("flood", True)
    world.advance(120)
    assert world.get("oda").place == "canteen"


def test_the_shells_check_answers_only_for_unset_facts(create):
    world = commute(create, shell=Shell(check=lambda key, ctx: key == "raining" or None))
    assert world.lang.test("fact:raining", person="oda")
    assert not world.lang.test("fact:snowing", person="oda")
    world.fact("raining", False)
    assert not world.lang.test("fact:raining", person="oda")


def test_a_repeated_query_still_notices_what_a_rewind_undeclared(create):
    world = commute(create)
    world.advance(10)
    world.need("thirst", rise=0, start=0.25)
    assert world.need_of("oda", "thirst") == world.need_of("oda", "thirst") == 0.25

    world.rewind(5)
    with pytest.raises(InputError, match="unknown need"):
        world.need_of("oda", "thirst")
    world.close()
    with pytest.raises(TyrellError, match="closed"):
        world.get("oda")
