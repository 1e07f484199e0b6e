"""Going away, following, leaving, joining and changing."""

import pytest
from rules_scenes import DAY, HOUR, doing, starts
from society_scenes import heard


def test_nobody_starves_off_stage(bare):
    world = bare()
    world.need("hunger", rise=0.08)
    world.place("hut")
    returns = heard(world, "back")
    for name, hunger in {"carter": 0.7, "miller": 0.1}.items():
        world.person(name, home="hut", needs={"hunger": hunger})
        world.away(name, 10 * DAY, "at the fair")

    world.advance(10 * DAY)
    assert [p.needs["hunger"] for p in world.people()] == pytest.approx([0.4, 0.1])
    world.advance(HOUR)

    assert [p.needs["hunger"] for p in world.people()] == pytest.approx([0.48, 0.18])
    assert [(e.time, e.id, e.summary) for e in returns] == [
        (10 * DAY, "carter", "at the fair"),
        (10 * DAY, "miller", "at the fair"),
    ]


@pytest.mark.parametrize(("place", "returns_to"), [(None, "hut"), ("moor", "moor")])
def test_someone_away_is_nowhere_until_they_return_on_the_dot(hamlet, place, returns_to):
    world = hamlet()
    world.redefine("ann", routine=None)
    world.relocate("ann", "well")
    world.advance(1)

    world.away("ann", 100.5, place=place)
    world.advance(99)
    ann = world.get("ann")
    assert (ann.status, ann.place, ann.doing, world.body("ann")) == ("away", None, None, None)
    assert (world.people(), world.ring.occupants(returns_to)) == ([], [])

    world.advance(0.5)
    assert (world.get("ann").status, doing(world)) == ("active", ("wait", None, returns_to))


def test_someone_away_for_good_can_be_brought_back_and_finds_their_orders(hamlet):
    world = hamlet()
    world.away("ann", None)
    world.advance(3 * DAY)
    world.direct("ann", "dig")

    world.bring_back("ann")

    assert doing(world) == ("action", "dig", "hut")


def test_going_away_again_moves_the_return(hamlet):
    world = hamlet()
    returns = heard(world, "back")
    world.away("ann", 50)
    world.advance(10)
    world.away("ann", 80)
    world.advance(100)

    assert [event.time for event in returns] == [80]


@pytest.mark.parametrize(("place", "walk"), [("well", 15), ("moor", 20)])
@pytest.mark.parametrize("follower", ["al", "bob"])
def test_a_follower_copies_each_walk_and_action(hamlet, place, walk, follower):
    world = hamlet(strict=True)
    world.place(place, slots={"spade": 2}, region=world.ring.region_of(place))
    world.person(follower, home="hut")
    world.follow(follower, "ann")
    world.advance(5)
    world.direct("ann", "dig", at=place)

    world.advance(walk + 1)
    copy = world.get(follower)
    assert (copy.leader, copy.slot, copy.doing.layer) == ("ann", "spade", "follow")
    assert (copy.doing.rank, copy.doing.end) == (3, world.get("ann").doing.end)

    world.advance(80)
    assert starts(world, follower) == starts(world, "ann")
    assert world.get(follower).vars == {"holes": 1}


def test_a_follower_goes_without_a_slot_when_none_is_free(hamlet):
    world = hamlet()
    world.place("hut", slots={"spade": 1})
    world.person("bob", home="hut")
    world.follow("bob", "ann")
    world.direct("ann", "dig")

    world.advance(1)

    assert (doing(world, "bob"), world.ring.holders("hut", "spade")) == (doing(world), ["ann"])


def test_a_follower_keeps_to_their_own_higher_duty_and_copies_are_not_passed_on(hamlet):
    world = hamlet()
    for name, leader in {"bob": "ann", "cy": "bob", "dot": "ann"}.items():
        world.person(name, home="hut")
        world.follow(name, leader)
    world.direct("dot", "dig", repeat=True)
    world.advance(1)

    world.interrupt("ann")

    assert [person.doing.action for person in world.people()] == ["read", "read", None, "dig"]


@pytest.mark.parametrize("follower", ["al", "bob"])
def test_a_follower_starts_a_shift_that_begins_as_the_leader_moves_on(hamlet, follower):
    world = hamlet()
    world.redefine("ann", routine=[(0, None, "read"), (1, "well", "read")])
    world.person(follower, home="hut", job={"id": "digger", "action": "dig", "shifts": [(1, 2)]})
    world.follow(follower, "ann")

    world.advance(90)

    assert starts(world, follower) == [(0, "read"), (60, "dig")]


def test_a_follower_who_is_elsewhere_catches_up_unless_in_another_region(hamlet):
    world = hamlet()
    for name, home in {"bob": "well", "cy": "moor"}.items():
        world.person(name, home=home)
        world.follow(name, "ann")

    world.advance(30)

    assert (starts(world, "bob"), starts(world, "cy")) == ([(15, "read")], [])


def test_people_who_follow_each_other_never_hang_the_clock(hamlet):
    world = hamlet()
    world.person("bob", home="hut", routine=[(0, "well", "dig")])
    world.follow("bob", "ann")
    world.follow("ann", "bob")

    world.advance(DAY)

    assert doing(world, "ann") == doing(world, "bob")


def test_following_none_ends_it(hamlet):
    world = hamlet()
    world.person("bob", home="hut")
    world.follow("bob", "ann")
    world.advance(1)

    world.follow("bob", None)
    world.direct("ann", "dig")

    assert (world.get("bob").leader, doing(world, "bob")[1]) == (None, "read")


def test_someone_removed_is_gone_for_good_and_their_followers_are_released(hamlet):
    world = hamlet()
    departures = heard(world, "gone")
    for name, home in {"bob": "hut", "cy": "moor"}.items():
        world.person(name, home=home)
        world.follow(name, "ann")
    world.advance(5)

    world.remove("ann", "drowned")
    world.remove("ann")
    world.advance(DAY)

    assert [(event.id, event.why) for event in departures] == [("ann", "drowned")]
    assert [(p.id, p.leader) for p in world.people()] == [("bob", None), ("cy", None)]
    assert world.person("ann", home="hut").status == "gone"
    assert starts(world) == [(0, "read")]


def test_someone_added_in_play_thinks_at_once_and_adding_them_again_does_nothing(hamlet):
    world = hamlet()
    world.advance(100)

    bob = world.person("bob", name="Bob", home="moor", routine=[(0, None, "read")])

    assert (bob.name, bob.doing.start, bob.needs) == ("Bob", 100, {"thirst": 0.5})
    assert world.person("bob", name="Robert") == bob
    assert world.get("nobody") is None


def test_a_need_declared_in_play_begins_at_its_start_and_rewinds_away(hamlet):
    world = hamlet()
    world.advance(60)

    world.need("fun", rise=0.1, start=0.3)
    world.advance(60)
    assert world.get("ann").needs == pytest.approx({"fun": 0.4, "thirst": 0.74})

    world.seek(30)
    assert world.get("ann").needs == pytest.approx({"thirst": 0.56})


def test_redefining_changes_only_the_fields_named(hamlet):
    world = hamlet()
    world.redefine("ann", name="Ann", traits={"wit": 0.9, "calm": 0.1}, tags=["tall"], data=[1])
    world.redefine("ann", traits={"wit": 0.2}, tags="short", data=None)

    ann = world.get("ann")
    assert (ann.name, ann.traits, ann.tags, ann.data, ann.home) == (
        "Ann",
        {"calm": 0.1, "wit": 0.2},
        ("short",),
        None,
        "hut",
    )


@pytest.mark.parametrize(
    ("fields", "now_doing"),
    [
        ({"home": "well"}, ("walk", "read", "well")),
        ({"routine": [(0, None, "dig")]}, ("action", "dig", "hut")),
        ({"routine": None}, ("wait", None, "hut")),
        ({"job": {"id": "digger", "action": "dig", "shifts": [(0, 8)]}}, ("action", "dig", "hut")),
    ],
)
def test_a_new_home_routine_or_job_applies_at_once(hamlet, fields, now_doing):
    world = hamlet()
    world.advance(10)

    world.redefine("ann", **fields)

    assert doing(world) == now_doing


def test_a_routine_at_work_follows_a_change_of_workplace(hamlet):
    world = hamlet()
    world.redefine("ann", job={"id": "clerk", "place": "hut"}, routine=[(0, "work", "read")])
    world.advance(10)

    world.redefine("ann", job={"id": "clerk", "place": "well"})

    assert doing(world) == ("walk", "read", "well")


@pytest.mark.parametrize("layer", ["story", "routine"])
def test_moving_house_does_not_disturb_what_is_done_elsewhere(hamlet, layer):
    world = hamlet()
    world.redefine("ann", routine=[(0, "forge", "dig"), (1, None, "*")])
    if layer == "story":
        world.direct("ann", "dig", at="forge", until=60)
    world.advance(20)

    world.redefine("ann", home="well")
    world.advance(50)

    assert starts(world) == [(10, "dig")]
