import pytest
from cityspeak_scenes import street
from society_scenes import heard

from tyrell_actors import DAY, HOUR, DefinitionError, InputError


def test_a_room_is_the_mean_mood_of_the_whole_building_plus_its_tone(create):
    world = street(create, "reverie")
    world.place("hall", region="east")
    world.place("gallery", inside="hall")
    world.cityspeak.practice("dance", at="hall", tone=0.1, hours=(0, 2))
    assert world.cityspeak.room("hall") == 0.6
    for id, place, mood in (("a", "hall", 0.4), ("b", "hall", 0.55), ("c", "gallery", 0.85)):
        world.person(id, home=place)
        world.reverie.feeling(id, weight=mood - 0.6, minutes=DAY)
        world.reverie.feel(id, id)
    assert world.cityspeak.room("hall") == world.lang.value("room", person="c") == 0.7
    assert world.lang.value("room", person="wren", place="hall") == 0.6
    assert world.lang.value("room") == 0.5
    world.advance(2 * HOUR)
    assert (world.cityspeak.room("gallery"), world.cityspeak.active_at("hall")) == (0.6, [])
    world.tune("cityspeak", {"room_sample": 1})
    assert world.cityspeak.room("hall") == 0.85


def test_without_reverie_a_room_has_only_its_tone(create):
    talk = street(create).cityspeak
    talk.practice("wake", at="mill", tone=-0.9)
    assert (talk.room("mill"), talk.room("inn")) == (0, 0.5)


def test_a_practice_boosts_its_roles_once_even_from_another_region(create):
    world = street(create)
    world.place("hall", region="west", tags="public")
    world.place("stage", inside="hall")
    world.link("mill", "hall", 5)
    world.action("sing", at="stage", minutes=30, base=1)
    roles = {
        "elder": {"actions": "sing", "who": "is:old"},
        "lead": {"actions": "sing", "job": "smith"},
    }
    world.cityspeak.practice("choir", at="tag:public", roles=roles)
    world.cityspeak.practice("fair", at="stage", roles={"any": {"actions": "sing"}}, boost=2)
    world.cityspeak.practice("vigil", at="hall", roles=roles, hours=(20, 22))
    world.advance(1)

    def boosts(id):
        return {name: by for name, by in world.why(id).picked.parts if ": " in name}

    assert boosts("oda") == {"choir: elder": 1.5, "fair: any": 2}
    assert boosts("bram") == {"fair: any": 2}
    assert not world.cityspeak.role_of("oda", "lead")
    world.advance(10)
    assert world.cityspeak.active_at("stage") == ["choir", "fair"]
    assert [world.cityspeak.role_of(id, "lead") for id in ("oda", "bram")] == [True, False]
    assert world.lang.test(["practice:choir", "!practice:vigil", "role:elder"], person="oda")
    assert "roles: choir: elder, choir: lead, fair: any" in world.describe("oda")


def test_a_boost_is_not_lost_on_those_whose_decisions_are_not_recorded(create):
    world = street(create)
    world.palantir.enabled = False
    world.tune("core", {"top": 1})
    world.action("rest", minutes=30, base=1)
    world.action("sing", minutes=30, base=0.2)
    for id in ("choir", "fair"):
        world.cityspeak.practice(id, at="mill", roles={"any": {"actions": "sing"}}, boost=3)
    world.advance(1)
    assert [world.get(id).doing.action for id in ("oda", "wren")] == ["sing", "rest"]


def test_the_score_is_a_threshold_or_else_a_chance(create):
    world = street(create, "fellowship")
    accept = [
        {"input": "regard", "range": (-1, 1), "out": (0.1, 0.9)},
        {"input": lambda ctx: 0.8},
    ]
    talk = world.cityspeak
    world.fellowship.adjust("bram", "oda", 0.5)
    for threshold, answer in ((0.6, False), (0.561, False), (0.56, True)):
        talk.act("dance", accept=accept, threshold=threshold)
        assert talk.resolve("dance", "oda", "bram") is answer
    talk.act("dance", accept=accept)
    yeses = sum(talk.resolve("dance", "oda", "bram") for _ in range(600))
    assert yeses / 600 == pytest.approx(0.56, abs=0.05)
    assert len(talk.recent_acts()) == 100


def courting(create, *others, **settings):
    world = street(create, *others, **settings)
    world.cityspeak.act(
        "dance",
        accept_if="!var.shy",
        on_accept=["dances+=1", "fact:dances+=1"],
        on_refuse="snubs+=1",
        feelings={"accepted": "helped", "refused": "wronged", "target": "scared"},
        regard=(0.2, -0.1),
    )
    world.person("ivo", home="inn", vars={"shy": True})
    return world


def felt(world, id):
    return [(feeling.id, feeling.cause) for feeling in world.reverie.feelings(id)]


@pytest.mark.parametrize(
    ("to", "ok", "counted", "feeling", "regard"),
    [
        ("bram", True, "dances", "helped", 0.2),
        ("wren", True, "dances", "helped", 0.2),
        ("ivo", False, "snubs", "wronged", -0.1),
    ],
)
def test_an_answer_touches_both_sides_near_or_far(create, to, ok, counted, feeling, regard):
    world = courting(create, "reverie", "fellowship", strict=True)
    events = heard(world, "social")
    assert world.cityspeak.resolve("dance", "oda", to) is ok
    assert world.get("oda").vars == {counted: 1}
    assert (felt(world, "oda"), felt(world, to)) == ([(feeling, to)], [("scared", "oda")])
    assert world.fellowship.regard(to, "oda") == regard
    assert [(e.act, e.origin, e.to, e.ok) for e in events] == [("dance", "oda", to, ok)]
    (entry,) = world.westmarch.find(kind="social", who="oda")
    assert entry.data == {"act": "dance", "target": to, "ok": ok}
    assert ("turned down" in world.westmarch.describe(entry)) is not ok


def test_the_player_may_ask_and_the_absent_say_no(create):
    world = courting(create, "reverie", "fellowship")
    assert world.cityspeak.resolve("dance", "player", "wren")
    assert (world.fact("dances"), world.fellowship.regard("wren", "player")) == (1, 0.2)
    world.away("bram", DAY)
    before = world.hash()
    assert not world.cityspeak.resolve("dance", "oda", "bram")
    assert world.hash() == before


def test_an_action_puts_its_act_only_if_it_is_finished(create):
    world = courting(create)
    world.action("ask", minutes=10, target="person", social="dance")
    world.direct("oda", "ask", target="bram")
    world.advance(8)
    world.interrupt("oda")
    assert world.cityspeak.recent_acts() == []
    world.advance(30)
    assert [(act.time, act.ok) for act in world.cityspeak.recent_acts()] == [(18, True)]
    assert world.get("oda").vars == {"dances": 1}


@pytest.mark.parametrize("asker_leaves", [False, True])
def test_an_act_follows_a_target_who_has_left_the_region(create, asker_leaves):
    world = courting(create, "fellowship")
    world.action("ask", minutes=10, target="person", social="dance")
    world.direct("oda", "ask", target="bram")
    world.advance(5)
    world.relocate("bram", "inn")
    world.advance(5.5)
    if asker_leaves:
        world.remove("oda")
    world.advance(5)
    assert [act.to for act in world.cityspeak.recent_acts()] == ["bram"]
    assert world.fact("dances") == (None if asker_leaves else 1)


def test_inside_a_region_only_a_local_answer_comes_back_and_barks_are_out_of_reach(create):
    world = courting(create)
    world.define_input("ask", lambda ctx, to: ctx.world.cityspeak.apply_resolve("dance", "oda", to))
    assert [world.input("ask", to, person="oda") for to in ("bram", "wren")] == [True, None]
    assert world.get("oda").vars == {"dances": 2}
    world.define_input("chat", lambda ctx, _: ctx.world.cityspeak.converse("oda", "bram"))
    with pytest.raises(InputError, match="not state"):
        world.input("chat", person="oda")


def test_bad_practices_and_acts_are_refused(create):
    world = street(create, "reverie")
    world.action("sing", minutes=5)
    world.advance(1)
    talk = world.cityspeak
    circular = {"a": {"actions": "sing", "who": "!target.role:a"}}
    for declare, fields, complaint in (
        (talk.practice, {"at": "mil"}, "unknown place, 'mil'.*mill"),
        (talk.practice, {"at": "mill", "roles": {"a": {"actions": "sng"}}}, "unknown action"),
        (talk.practice, {"at": "mill", "roles": circular}, "may not depend on a role"),
        (talk.practice, {"at": "mill", "boost": -1}, "boost must be at least 0"),
        (talk.act, {"feelings": {"refused": "wrongd"}}, "unknown feeling.*wronged"),
        (talk.act, {"regard": 0.2}, "regard must be a list"),
        (world.action, {"minutes": 5, "social": "hug"}, "unknown act"),
    ):
        with pytest.raises(DefinitionError, match=complaint):
            declare("bad", **fields)
