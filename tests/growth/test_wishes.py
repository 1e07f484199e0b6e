import json

import pytest
from growth_scenes import factors, news, studio

from tyrell_actors import DAY, HOUR, DefinitionError, InputError


def test_wishes_come_at_the_wish_hours_up_to_two_and_then_fade(create):
    world = studio(create, {"wish_chance": 1})
    for id in ("boat", "hat", "pony"):
        world.growth.wish(id, on_fade="let_down+=1")
    events = news(world)
    world.advance(2 * DAY + 8 * HOUR)
    assert [(time / HOUR, event) for time, event, _ in events] == [
        (8, "wished"),
        (13, "wished"),
        (44, "wish_faded"),
        (49, "wish_faded"),
        (56, "wished"),
    ]
    assert events[0][2] != events[1][2]
    assert world.get("ida").vars == {"let_down": 2}


def test_half_of_people_wish_and_they_draw_by_weight_among_the_eligible(create):
    world = studio(create, start=7.9 * HOUR)
    world.growth.wish("boat", weight=3).wish("hat")
    world.growth.wish("crown", when="is:royal").wish("gift", weight=0)
    world.growth.wish("air", granted_when="hour>0")
    for number in range(599):
        world.person(f"p{number}", home="studio")
    events = news(world)
    world.advance(10)
    drawn = [wish for _, _, wish in events]
    assert set(drawn) == {"boat", "hat"}
    assert len(drawn) / 600 == pytest.approx(0.5, abs=0.05)
    assert drawn.count("boat") / len(drawn) == pytest.approx(0.75, abs=0.06)


def test_nobody_wishes_with_their_knob_at_zero_or_while_away(create):
    world = studio(create, {"wishes": 2}, tune={"core": {"wishes": 0}})
    world.person("bo", home="studio")
    world.growth.wish("boat")
    world.advance(1)
    world.away("bo", until=10 * HOUR)
    events = news(world)
    world.advance(DAY)
    assert events == [(13 * HOUR, "wished", "boat")]
    assert world.growth.wishes("ida") == []


def test_the_wish_hours_can_change_in_play(create):
    world = studio(create, {"wish_chance": 1})
    world.advance(HOUR)
    world.growth.wish("boat", minutes=1)
    events = news(world)
    world.advance(HOUR)
    world.tune("core", {"wish_hours": [9.5]})
    world.advance(DAY)
    assert [time for time, event, _ in events if event == "wished"] == [9.5 * HOUR]


def test_wishes_pull_once_and_a_dream_adds_its_own_pull(create):
    world = studio(create, dream="fame")
    world.action("paint", minutes=30, base=1, tags=["art"])
    world.action("doze", minutes=30, base=1)
    world.growth.wish("mural", toward="paint").wish("show", toward="tag:art")
    world.growth.wish("fame", toward="paint", pull=1.1, weight=0)
    world.growth.give_wish("ida", "mural")
    world.growth.give_wish("ida", "show")
    world.advance(1)
    assert factors(world, "paint") == {"wish": 1.35, "dream": 1.1}
    assert factors(world, "doze") == {}
    assert world.lang.test(["wishes==2", "wish:show", "dream:fame", "dream==fame"], person="ida")


def test_a_wish_and_a_dream_together_win_even_when_nobody_watches(create):
    world = studio(create, dream="fame")
    world.palantir.enabled = False
    world.action("doze", minutes=30, base=1)
    world.action("paint", minutes=30, base=0.005)
    world.growth.wish("mural", toward="paint", pull=30).wish("fame", toward="paint", pull=40)
    world.growth.give_wish("ida", "mural")
    world.advance(1)
    assert world.get("ida").doing.action == "paint"


def test_finishing_an_action_grants_a_wish(create):
    world = studio(create)
    world.action("sail", minutes=30, base=1)
    world.growth.wish("boat", weight=0, by="sail", then="money+=5", label="a day at sea")
    events = news(world)
    world.growth.give_wish("ida", "boat")
    world.advance(10)
    world.interrupt("ida")
    world.advance(2 * HOUR)
    assert "had a wish granted (a day at sea)" in world.irulan.day("ida")
    world.advance(2 * DAY)
    assert events == [(0, "wished", "boat"), (40, "granted", "boat")]
    assert world.lang.test(["granted:boat==1", "money==5", "!wish:boat"], person="ida")


def test_conditions_and_progress_grant_wishes(create):
    world = studio(create)
    world.action("busk", minutes=10, base=1, then="money+=1")
    world.growth.wish("coins", granted_when="money>=2")
    world.growth.wish("purse", progress={"input": "money", "range": (0, 4)})
    world.growth.give_wish("ida", "coins")
    world.growth.give_wish("ida", "purse")
    events = news(world)
    world.advance(30)
    assert [(w.id, w.progress, w.until) for w in world.growth.wishes("ida")] == [
        ("purse", 0.75, 2160)
    ]
    world.advance(10)
    assert events == [(20, "granted", "coins"), (40, "granted", "purse")]


def test_a_wish_made_again_lasts_its_full_time(create):
    world = studio(create)
    world.growth.wish("boat", weight=0, minutes=100)
    world.action("muse", minutes=30, rank=-1, then=["grant:boat", "wish:boat"])
    world.growth.give_wish("ida", "boat")
    world.direct("ida", "muse")
    events = news(world)
    world.advance(200)
    assert events == [(30, "granted", "boat"), (30, "wished", "boat"), (130, "wish_faded", "boat")]


def test_a_dream_never_fades_or_recurs(create):
    world = studio(create, {"wish_chance": 1}, dream="mastery")
    world.growth.wish("mastery", progress="skill.art")
    events = news(world)
    world.advance(3 * DAY)
    assert [(w.id, w.dream, w.until) for w in world.growth.wishes("ida")] == [
        ("mastery", True, None)
    ]
    world.growth.set_skill("ida", "art", 1)
    world.advance(HOUR)
    world.growth.set_skill("ida", "art", 0)
    world.advance(3 * DAY)
    assert [event for _, event, _ in events] == ["granted"]
    assert (world.growth.wishes("ida"), world.growth.granted("ida")) == ([], {"mastery": 1})


def test_an_unknown_wish_is_refused(create):
    world = studio(create)
    world.growth.wish("boat")
    world.advance(1)
    with pytest.raises(InputError, match=r"unknown wish, 'bot'.*boat"):
        world.growth.set_dream("ida", "bot")
    with pytest.raises(DefinitionError, match="toward names an unknown action"):
        world.growth.wish("hat", toward="shop")


def test_growth_has_one_hash_across_regions_workers_saves_and_rewinds(create):
    def town(workers=0):
        world = studio(
            create, {"wish_chance": 0.8}, workers=workers, skills={"art": 0.1}, dream="z"
        )
        world.place("pier", region="coast")
        world.link("studio", "pier", 15)
        world.action("paint", at="home", minutes=(30, 90), base=1, trains={"art": 1}, palls=True)
        world.action("fish", at="pier", minutes=(30, 90), base=1.5, palls=True)
        world.growth.wish("catch", toward="fish", by="fish").wish("hat", minutes=400)
        world.growth.wish("z", weight=0, toward="paint", progress="skill.art")
        return world

    alone, shared, loaded = town(), town(workers=2), town()
    events = news(alone)
    alone.advance(14 * HOUR)
    loaded.load(json.dumps(alone.save()))
    for world in (alone, shared, loaded):
        world.advance_to(3 * DAY)
    shared.rewind(20 * HOUR)
    shared.seek(3 * DAY)
    assert {event for _, event, _ in events} == {"wished", "granted", "wish_faded"}
    assert alone.hash() == shared.hash() == loaded.hash()
    assert alone.palantir.inspect("ida")["modules"] == loaded.palantir.inspect("ida")["modules"]
