import pytest
from cityspeak_scenes import street
from society_scenes import busy_village, hashes_every_way, heard, together

from tyrell_actors import DAY, HOUR


def chatty(world, **fields):
    world.cityspeak.line("well", topic="chat", reply="topic:chat", **{"cooldown": 0, **fields})
    return world


@pytest.mark.parametrize(("chatter", "count"), [(0, 0), (0.1, 1), (0.5, 2), (1.5, 5), (1e9, 64)])
def test_chatter_sets_how_long_an_exchange_is(create, chatter, count):
    world = chatty(street(create, cityspeak={"chatter": chatter}))
    lines = world.cityspeak.converse("oda", "bram")
    assert [line.who for line in lines] == (["oda", "bram"] * 32)[:count]
    assert [line.after for line in lines[:5]] == pytest.approx([0, 2.2, 4.4, 6.6, 8.8][:count])


def test_each_persons_own_chatter_multiplies_the_worlds(create):
    world = chatty(street(create))
    world.tune("cityspeak", {"chatter": 3}, person="oda")
    world.tune("cityspeak", {"chatter": 0.5}, person="bram")
    assert len(world.cityspeak.converse("oda", "bram")) == 5
    assert world.cityspeak.converse("oda", "wren") == []


def test_people_bark_only_in_view_and_it_has_no_effects(create):
    world = chatty(street(create), then="talked+=1")
    barks = heard(world, "bark")
    world.focus(["west"])
    together(world, "oda", "bram", 30)
    assert barks == []
    world.focus(["east"])
    together(world, "oda", "bram", 30)
    (bark,) = barks
    assert [line.who for line in bark.lines] == [bark.a, bark.b, bark.a]
    assert (world.get("oda").vars, world.westmarch.find(kind="said")) == ({}, [])
    world.rewind(20)
    assert len(barks) == 1


def test_a_shell_that_judges_nearness_hears_only_those_with_bodies(create):
    world = chatty(create(seed=1, shell={"near": lambda body, _: body.id == "oda"}))
    world.place("mill")
    world.place("inn")
    for id, home in (("oda", "mill"), ("bram", "mill"), ("wren", "inn"), ("ivo", "inn")):
        world.person(id, home=home)
    barks = heard(world, "bark")
    together(world, "wren", "ivo", 30)
    together(world, "oda", "bram", 30)
    assert [{bark.a, bark.b} for bark in barks] == [{"oda", "bram"}]


def test_the_quiet_start_an_exchange_only_now_and_then(create):
    world = chatty(street(create, cityspeak={"chatter": 0.3}))
    barks = heard(world, "bark")
    world.focus(["east"])
    for _ in range(100):
        together(world, "oda", "bram", 30)
    assert 18 <= len(barks) <= 42


def test_a_barked_line_rests_until_its_cooldown_a_rewind_or_a_load(create):
    world = street(create)
    world.cityspeak.line("well", topic="chat")

    def talks():
        return bool(world.cityspeak.converse("oda", "bram"))

    assert (talks(), talks()) == (True, False)
    assert world.cityspeak.converse("bram", "oda")
    world.advance(59)
    assert not talks()
    world.advance(1)
    assert talks()
    world.advance(20)
    world.rewind(10)
    assert (talks(), talks()) == (True, False)
    world.load(world.save())
    world.advance(1)
    assert talks()


def test_a_region_forgets_its_oldest_barks_first(create):
    world = street(create, cityspeak={"chatter": 1e9})
    world.cityspeak.line("first", topic="opening")
    keys = [f"k{number}" for number in range(64)]
    chain = zip(keys, [*keys[1:], None], strict=True)
    world.cityspeak.add_lines({"key": k, "topic": k, "reply": reply} for k, reply in chain)
    for number in range(65):
        world.person(f"p{number}", home="mill")
    world.cityspeak.converse("oda", "bram", "opening")
    for number in range(0, 64, 2):
        assert not world.cityspeak.converse("oda", "bram", "opening")
        world.cityspeak.converse(f"p{number}", f"p{number + 1}", "k0")
        world.cityspeak.converse(f"p{number + 1}", f"p{number}", "k0")
    assert world.cityspeak.converse("oda", "bram", "opening")


def test_talk_gives_one_hash_however_the_world_is_run_or_watched(create):
    def build(**settings):
        world = busy_village(create, ["cityspeak", "reverie", "fellowship"], **settings)
        talk = chatty(world, when="chance:0.9").cityspeak
        talk.line("hail", topic="hail", when="chance:0.7", cooldown=90, then="hails+=1")
        talk.act("treat", accept={"input": "room"}, on_accept="feel:helped", regard=(0.1, -0.1))
        world.action("treat", minutes=15, base=0.2, target="person", says="hail", social="treat")
        guest = {"actions": ["drink", "treat"], "who": "chance:0.5"}
        talk.practice("evening", at="inn", roles={"guest": guest}, tone=0.1, boost=3)
        return world

    def play(world):
        world.cityspeak.resolve("treat", "p0", "p1")

    world, hashes = hashes_every_way(build, play, 6 * HOUR)
    watched = build(workers=2)
    play(watched)
    barks = heard(watched, "bark")
    for turn in range(12):
        watched.focus(["east", "west"][turn % 2])
        watched.cityspeak.converse("p0", "p1")
        watched.cityspeak.room("inn")
        watched.advance(HOUR)
    assert len({*hashes, watched.hash()}) == 1
    assert barks
    assert {act.ok for act in world.cityspeak.recent_acts()} == {True, False}
    assert world.westmarch.find(kind="said", until=DAY)
