"""Whatever the engine works out once and keeps must follow a change made in play."""

import pytest
from society_scenes import heard, two_shores

from tyrell_actors import DAY, HOUR

SOCIETY = ["reverie", "fellowship", "wormtongue"]


def by_input(world, id, trait, level):
    world.redefine(id, traits={trait: level})


def by_callback(world, id, trait, level):
    world.input("become", {trait: level}, person=id)


def by_effect(world, id, trait, level):
    world.direct(id, f"{trait} {level}")
    world.advance(1)


@pytest.fixture(params=[by_input, by_callback, by_effect])
def set_trait(request):
    return request.param


def with_lessons(world, trait, *levels):
    """Declares the ways to change a trait beforehand, since a declaration clears what is kept."""
    world.define_input("become", lambda ctx, traits: ctx.person.traits.update(traits))
    world.effect("become", lambda ctx, name, _, level: ctx.person.traits.update({name: level}))
    for level in levels:
        world.action(f"{trait} {level}", minutes=1, rank=-1, then=f"become:{trait}={level}")
    return world


@pytest.fixture(params=["recorded", "unrecorded"])
def shores(create, request):
    """Makes `two_shores`. Only a decision that is not recorded in full takes the short cuts."""

    def shores(*modules, **settings):
        world = two_shores(create, modules, **settings)
        world.palantir.enabled = request.param == "recorded"
        return world

    return shores


def pick(world, id="oda"):
    """What someone does when made to think again; None if they only wait.

    It keeps clear of `world.get`, which reads their traits and so drops what follows from them.
    """
    world.interrupt(id)
    world.advance(0.001)
    return world.lang.value("doing", id)


def village(create, **settings):
    """Everyone is at the mill, and passes on something at every meeting."""
    world = two_shores(create, SOCIETY, wormtongue={"gossip": 100} | settings)
    world.action("sit", minutes=5)
    world.wormtongue.crime("theft", 0.5)
    world.fellowship.group("watch", kind="authority")
    for id in ("oda", "bram"):
        world.person(id, home="mill")
    return world


def tells(world, key):
    """Whether Oda tells Bram her only news. It declares nothing."""
    world.reverie.forget("bram", key)
    world.reverie.believe("oda", key, True, "saw")
    for id in ("bram", "oda"):
        world.direct(id, "sit")
    world.advance(5)
    was_told = world.reverie.belief("bram", key) is True
    for id in ("oda", "bram"):
        world.reverie.forget(id, key)
    return was_told


def test_eagerness_to_gossip_follows_a_trait(create, set_trait):
    world = with_lessons(village(create, gossip=1, gossip_chance=1), "talkative", -0.5, 0.5)
    for level in (0.5, -0.5, 0.5):
        set_trait(world, "oda", "talkative", level)
        assert [tells(world, "news") for _ in range(3)] == [level > 0] * 3


def test_the_sting_of_a_price_follows_thrift(create, set_trait):
    world = with_lessons(two_shores(create, ["ceres"]), "thrift", 0, 1)
    world.action("feast", minutes=30, base=0.1, price=50)
    world.action("doze", minutes=30, base=100)
    world.person("oda", home="mill", vars={"money": 100})
    for thrift in (0, 1, 0):
        set_trait(world, "oda", "thrift", thrift)
        assert pick(world) == "doze"
        (feast,) = (each for each in world.why("oda").candidates if each.id == "feast")
        assert dict(feast.parts)["price"] == pytest.approx(1 - 0.5 * (0.4 + thrift * 0.8))


def test_a_condition_and_a_consideration_follow_a_trait(shores, set_trait):
    world = with_lessons(shores(), "wit", 0, 0.25, 1)
    world.action("quip", minutes=30, base=100, who="trait.wit>0.5")
    world.action("pun", minutes=30, base=1, considerations=[{"input": "trait.wit"}])
    world.person("oda", home="mill")
    for wit, expected in ((1, "quip"), (0, None), (0.25, "pun"), (1, "quip")):
        set_trait(world, "oda", "wit", wit)
        assert world.lang.value("trait.wit", "oda") == wit
        assert pick(world) == expected


@pytest.mark.parametrize("home", ["mill", "inn"])
def test_an_action_for_the_single_follows_marrying_parting_and_a_departure(shores, home):
    world = shores("fellowship", "cradle", cradle={"births": 0})
    world.action("flirt", minutes=30, base=1, who="!married")
    world.person("oda", home="mill")
    world.person("bram", home=home)
    world.person("cass", home="inn")

    def flirts(ids=("bram", "cass", "oda")):
        return [id for id in ids if pick(world, id) == "flirt"]

    assert flirts() == ["bram", "cass", "oda"]
    world.fellowship.set_partner("oda", "bram")
    assert flirts() == ["cass"]
    world.fellowship.set_partner("cass", "bram")
    assert flirts() == ["oda"]
    world.fellowship.set_partner("cass", None)
    assert flirts() == ["bram", "cass", "oda"]
    world.fellowship.set_partner("oda", "bram")
    assert flirts() == ["cass"]
    world.remove("bram")
    world.advance(HOUR)
    assert flirts(["cass", "oda"]) == ["cass", "oda"]


def test_hearsay_is_reported_only_while_the_listener_is_of_the_authority(create):
    world = village(create)
    reports = heard(world, "report")
    for thief, is_member in (("ash", False), ("birch", True), ("cedar", False), ("deal", True)):
        world.fellowship.join("watch", "bram", on=is_member)
        assert tells(world, f"did:{thief}:theft")
    world.advance(HOUR)
    assert [report.actor for report in reports] == ["birch", "deal"]


def test_hearsay_is_reported_once_the_authority_is_declared_with_the_listener(create):
    world = village(create)
    reports = heard(world, "report")
    for thief, members in (("ash", []), ("birch", ["bram"]), ("cedar", [])):
        world.fellowship.group("watch", kind="authority", members=members)
        assert tells(world, f"did:{thief}:theft")
    world.advance(HOUR)
    assert [report.actor for report in reports] == ["birch"]


def test_what_was_common_talk_is_kept_quiet_once_it_is_a_secret(create):
    world = village(create)
    world.person("cass", home="inn")
    assert tells(world, "cass drinks")
    world.wormtongue.secret("drink", "cass", "cass drinks", known_by=["oda"])
    assert not tells(world, "cass drinks")
    world.fellowship.adjust("oda", "cass", -0.5)
    assert tells(world, "cass drinks")
    world.advance(HOUR)
    assert list(world.wormtongue.secrets()[0].known_by) == ["oda", "bram"]


@pytest.mark.parametrize("condition", ["!fact:rain", "!rain"])
def test_a_condition_follows_a_fact_that_the_game_sets_and_clears(shores, condition):
    world = shores()
    world.action("stroll", minutes=30, base=1, when=condition)
    world.person("oda", home="mill")
    for rain in (None, True, None, True, False, 1):
        world.fact("rain", rain)
        for _ in range(2):  # Before the barrier and after it.
            assert pick(world) == (None if rain else "stroll")
            world.advance(HOUR)


def test_a_fact_set_by_an_effect_shows_at_once_at_home_and_elsewhere_after_the_barrier(shores):
    world = shores()
    world.action("stroll", minutes=30, base=1, when="!fact:rain")
    world.action("summon", minutes=0.5, rank=-1, then="fact:rain")
    world.action("banish", minutes=0.5, rank=-1, then="fact:rain=null")
    for id, home in (("oda", "mill"), ("bram", "mill"), ("cass", "inn")):
        world.person(id, home=home)
    for spell, before, after in (("summon", "stroll", None), ("banish", None, "stroll")):
        world.advance_to((world.now // HOUR + 1) * HOUR + 0.001)
        world.direct("bram", spell)
        world.advance(0.6)
        assert (pick(world, "oda"), pick(world, "cass")) == (after, before)
        world.advance(HOUR / 2)
        assert (pick(world, "oda"), pick(world, "cass")) == (after, after)


def test_a_game_that_replaces_the_need_term_is_asked_about_needs(shores):
    world = shores()
    world.need("thirst", rise=0, start=0.1)
    world.action("drink", minutes=30, base=1, when="need.thirst>0.5")
    world.person("oda", home="mill")
    assert pick(world) is None
    world.term("need", lambda ctx, need: 1 - ctx.world.need_of(ctx.person, need), steady=True)
    assert pick(world) == "drink"
    world.set_need("oda", "thirst", 0.7)
    assert pick(world) is None


def test_a_mood_read_twice_in_one_instant_follows_the_needs_and_their_curve(create):
    world = two_shores(create, ["reverie"])
    world.need("thirst", rise=0, start=0.25)
    world.person("oda", home="mill")
    world.advance(1)

    def assert_urgency(urgency):
        moods = [world.reverie.mood("oda") for _ in range(2)]
        assert moods == pytest.approx([0.6 - 0.5 * urgency] * 2, abs=1e-4)

    assert_urgency(0.25**1.5)
    world.set_need("oda", "thirst", 0.64)
    assert_urgency(0.64**1.5)
    world.need("thirst", rise=0, curve="linear")
    assert_urgency(0.64)
    world.need("thirst", rise=0)
    assert_urgency(0.64**1.5)
    world.tune("core", {"need_curve": "quadratic"})
    assert_urgency(0.64**2)
    world.tune("core", {"need_curve": "pow1.5"})
    assert_urgency(0.64**1.5)
    world.need("hunger", rise=0, start=0.16)
    assert_urgency((0.64**1.5 + 0.16**1.5) / 2)


def test_an_effect_reads_the_mood_that_the_effect_before_it_left(create):
    def note(ctx):
        ctx.person.vars.setdefault("moods", []).append(ctx.world.reverie.mood("oda"))

    world = two_shores(create, ["reverie"])
    world.need("thirst", rise=0, start=0.25)
    world.action("run", minutes=5, then=[note, "need.thirst=0.64", note])
    world.person("oda", home="mill")
    world.direct("oda", "run")
    world.advance(5)
    assert list(world.get("oda").vars["moods"]) == pytest.approx([0.5375, 0.344], abs=1e-4)


@pytest.mark.parametrize("at", ["mill", "loft"])
def test_a_practice_follows_the_tags_of_a_place_and_of_the_one_around_it(shores, at):
    world = shores("cityspeak")
    world.place("loft", inside="mill")
    world.action("sing", at=at, minutes=30, base=0.01)
    world.action("sweep", at=at, minutes=30, base=1)
    world.cityspeak.practice("glee", at="tag:hall", boost=1e4, roles={"alto": {"actions": "sing"}})
    world.person("oda", home=at)
    for tags, expected in (([], "sweep"), (["hall"], "sing"), (["barn"], "sweep")):
        world.place("mill", region="east", tags=tags)
        assert pick(world) == expected


def test_everyone_is_in_order_as_people_cross_join_and_are_forgotten(create):
    world = two_shores(create, ["cradle"], cradle={"births": 0, "departed_cap": 1})
    world.define_input("roll", lambda ctx, _: [person.id for person in ctx.world.everyone()])
    places = {f"p{number:02}": "mill" for number in range(2, 40, 2)}
    for id in reversed(places):
        world.person(id, home="mill")

    def move(id, place):
        world.relocate(id, place)
        places[id] = place

    def join(id):
        world.person(id, home="mill")
        places[id] = "mill"

    def assert_in_order():
        for place in ("mill", "inn"):
            there = sorted(id for id in places if places[id] == place)
            assert list(world.input("roll", place=place)) == there

    assert_in_order()
    move("p10", "inn")
    assert_in_order()
    move("p10", "mill")
    assert_in_order()
    for place in ("inn", "mill", "inn", "mill"):  # Nobody looks in between.
        move("p20", place)
    for id in ("p99", "p00", "p11"):
        join(id)
    move("p11", "inn")
    assert_in_order()

    for id in ("p04", "p06", "p08"):
        world.cradle.depart(id)
        del places[id]
        world.advance(1)
    assert_in_order()
    world.advance(2 * DAY)
    assert world.get("p04") is None
    join("p04")
    assert_in_order()
    for id in list(places)[:15]:  # So many that the order is made afresh.
        move(id, "inn")
    assert_in_order()
