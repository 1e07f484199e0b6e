import math

import pytest

from tyrell_actors import HOUR, DefinitionError, InputError, Shell, from_dict

SHOPPING = {"origin": "hut", "to": "quay", "action": "haggle", "minutes": 30}


def harbour(create, errands=(SHOPPING,), per_hour=1, data=None, **settings):
    world = create(**{"seed": "harbour", "start": 9 * HOUR, "modules": [], **settings})
    world.place("hut", region="hill")
    for id in ("mill", "quay", "isle"):
        world.place(id, region="port")
    world.link("hut", "mill", 7)
    world.link("mill", "quay", 4)
    world.link("hut", "quay", 15)
    world.link("quay", "isle", 20, one_way=True)
    world.action("haggle", minutes=5, pose="point", rank=-1)
    world.strangers.define("port", per_hour=per_hour, errands=errands, data=data)
    return world


def setting_out(world, hour):
    found = (world.strangers.find(f"~port:{hour}:{number}", 0) for number in range(300))
    return [body for body in found if body is not None]


def test_a_stranger_walks_in_stays_and_walks_back(create):
    world = harbour(create)
    start = world.strangers.find("~port:9:0", 0).start
    assert 540 <= start < 600

    def after(minutes):
        body = world.strangers.find("~port:9:0", start + minutes)
        assert (body in world.strangers.at("port", start + minutes)) == (body.action != "gone")
        return body.action, body.pose, body.place, body.next, round(body.progress, 6)

    assert after(-0.01)[0] == "gone"
    assert after(5) == ("travel", "walk", None, "haggle", 0.454545)
    assert after(11) == ("haggle", "point", "quay", None, 0)
    assert after(26) == ("haggle", "point", "quay", None, 0.5)
    assert after(41) == ("travel", "walk", None, "leave", 0)
    assert after(51.99)[0] == "travel"
    assert after(52)[0] == "gone"


def test_with_no_stay_a_stranger_only_passes_through(create):
    world = harbour(create, [{"origin": "quay", "to": "isle"}])
    start = world.strangers.find("~port:9:0", 0).start
    assert world.strangers.find("~port:9:0", start + 19).next == "pass"
    assert world.strangers.find("~port:9:0", start + 20).action == "gone"


def test_a_long_errand_is_still_under_way_hours_later(create):
    world = harbour(create, [{**SHOPPING, "minutes": 300}], per_hour=[0] * 9 + [1] + [0] * 14)
    assert [body.id for body in world.strangers.at("port", 14 * HOUR)] == ["~port:9:0"]


def test_the_crowds_knob_multiplies_the_count_and_halves_round_up(create):
    world = harbour(create, per_hour=5)
    assert len(setting_out(world, 9)) == 5
    world.tune("core", {"crowds": 0.5})
    assert len(setting_out(world, 9)) == 3


def test_errands_are_drawn_by_weight_within_their_hours(create):
    errands = [
        {"origin": "hut", "to": "quay", "weight": 3, "hours": (22, 2)},
        {"origin": "hut", "to": "mill", "hours": (22, 3)},
    ]
    world = harbour(create, errands, per_hour=200)

    def to_the_quay(hour):
        return sum(round(body.end - body.start) == 11 for body in setting_out(world, hour))

    assert 130 < to_the_quay(25) < 170
    assert (to_the_quay(26), len(setting_out(world, 26))) == (0, 200)
    assert setting_out(world, 27) == []


def test_strangers_depend_on_the_seed_alone_and_leave_no_state(create):
    def coat(stream, id):
        return {"coat": stream.choice(["red", "blue"]), "ticket": id}

    here, there = (harbour(create, per_hour=20, data=coat, workers=n) for n in (0, 2))
    here.advance(30)
    there.advance(30)
    before, crowd = here.hash(), here.strangers.at("port")
    assert crowd == there.strangers.at("port")
    assert {body.data["coat"] for body in crowd} == {"red", "blue"}
    assert here.hash() == before
    assert crowd != harbour(create, per_hour=20, data=coat, seed=2).strangers.at("port", 570)

    crowd[0].data.clear()
    assert here.strangers.at("port")[0].data["ticket"] == crowd[0].id


def test_a_shell_prices_their_walks_and_may_close_the_way(create):
    shell = Shell(travel=lambda origin, to, ctx: math.inf if ctx.world.fact("fog") else 0)
    world = harbour(create, per_hour=20, shell=shell)
    body = world.strangers.find("~port:9:0", 0)
    assert body.end - body.start == pytest.approx(1 + 30 + 1)
    assert world.strangers.at("port")
    world.fact("fog", True)
    assert world.strangers.at("port") == []


@pytest.mark.parametrize(("minutes", "place"), [(5, "quay"), (20, "quay"), (45, "hut")])
def test_a_promoted_stranger_begins_where_they_are_or_are_walking_to(create, minutes, place):
    world = harbour(create, data={"coat": "red", "hat": "felt"})
    world.advance_to(world.strangers.find("~port:9:0", 0).start + minutes)
    id = world.strangers.promote("~port:9:0", name="Wren", tags=["witness"], data={"hat": None})

    wren = world.get(id)
    assert (id, wren.name, wren.place) == ("p:port:9:0", "Wren", place)
    assert (wren.tags, wren.data) == (("witness", "promoted"), {"coat": "red", "hat": None})
    assert "~port:9:0" not in [body.id for body in world.strangers.at("port")]
    assert world.strangers.promoted("~port:9:0") == id
    assert world.strangers.promote("~port:9:0", "another") == id
    assert len(world.people()) == 1


def test_a_promotion_is_the_same_on_workers_and_saves_and_rewinds(create):
    here, there, loaded = (harbour(create, per_hour=9, workers=n) for n in (0, 2, 0))
    for world in (here, there):
        world.advance(20)
        stranger = world.strangers.at("port")[0].id
        world.strangers.promote(stranger, "wren", place="hut")
        world.advance(20)
    loaded.load(there.save())
    assert here.hash() == there.hash() == loaded.hash()
    assert loaded.strangers.promoted(stranger) == "wren"

    there.rewind(21)
    assert (there.get("wren"), there.strangers.promoted(stranger)) == (None, None)
    there.advance(21)
    assert there.hash() == here.hash()


@pytest.mark.parametrize(
    ("stranger", "fields", "complaint"),
    [
        ("~port:9:1", {}, "no stranger '~port:9:1'"),
        ("~port:09:0", {}, "no stranger"),
        ("oda", {}, "no stranger 'oda'"),
        ("~port:9:0", {"id": "oda"}, "'oda' is already a person"),
        ("~port:9:0", {"home": "hutt"}, "home.*'hutt'.*'hut'"),
        ("~port:9:0", {"nmae": "Wren"}, "'nmae'.*'name'"),
    ],
)
def test_a_bad_promotion_changes_nothing(create, stranger, fields, complaint):
    world = harbour(create)
    world.person("oda", home="hut")
    world.advance(1)
    before = world.hash()
    with pytest.raises(InputError, match=complaint):
        world.strangers.promote(stranger, **fields)
    assert world.hash() == before


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"errands": [{**SHOPPING, "to": "isle"}]}, "no way from 'isle' to 'hut'"),
        ({"errands": [{**SHOPPING, "to": "key"}]}, "unknown place, 'key'"),
        ({"errands": [{**SHOPPING, "action": "hagle"}]}, "'hagle'.*'haggle'"),
        ({"errands": [SHOPPING], "per_hour": [1, 2]}, "per_hour must be a number, or a list of 24"),
    ],
)
def test_a_bad_crowd_is_refused_at_set_up_and_in_play(create, fields, complaint):
    with pytest.raises(DefinitionError, match=complaint):
        harbour(create, **fields).advance(1)

    world = harbour(create)
    world.advance(1)
    with pytest.raises(DefinitionError, match=complaint):
        world.strangers.define("port", **{"per_hour": 1, **fields})
    world.advance(1)


def test_a_world_file_declares_crowds():
    content = {
        "places": [{"id": "gate"}, {"id": "well"}],
        "links": [["gate", "well", 90]],
        "strangers": [
            {"region": "world", "per_hour": 4, "errands": [{"origin": "gate", "to": "well"}]}
        ],
    }
    with from_dict(content, modules=[]) as world:
        assert len(world.strangers.at("world", 59.9999)) == 4
